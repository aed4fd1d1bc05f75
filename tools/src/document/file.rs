//! Opening and saving.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Value};
use warband_grid::TileMap;
use warband_scenario::{Source, moving_ai, rows_of};

use super::{Document, loader, tree};
use crate::files::{self, beside, extension, relative_name};
use crate::{Error, Result};

/// The document as the disk has it.
pub(super) struct Stored {
    map: TileMap,
    /// The inline terrain as it was written, which is kept for as long as it is true.
    rows: Option<Value>,
    /// Whether the file is a bare `.map`.
    bare: bool,
    /// The bytes of the file, and of its terrain file if it has one.
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Document {
    /// Opens a scenario or a bare `.map`, in which a game's own `custom_orders` may appear.
    pub fn open(path: impl Into<PathBuf>, custom_orders: &[String]) -> Result<Self> {
        let path: PathBuf = path.into();
        let scenario = loader(custom_orders).load(&path)?;
        let bytes = files::read(&path)?;
        let source = Source::decode(path.display(), &bytes)?;
        let mut document = Self::new(&path, scenario.map.clone());
        let bare = moving_ai::is_map(source.text());
        let mut rows = None;
        if !bare {
            document.tree = source.text().parse().map_err(|error| Error::in_file(&path, error))?;
            rows = document.tree["map"].get("rows").and_then(Item::as_value).cloned();
            if rows.is_some() {
                set_rows(&mut document.tree, "".into());
            }
        }
        let mut files = vec![(path, bytes)];
        if let Some(terrain) = document.terrain_file() {
            files.push((terrain.clone(), files::read(&terrain)?));
        }
        let stored = Some(Stored { map: scenario.map.clone(), rows, bare, files });
        Ok(Self { scenario, custom_orders: custom_orders.into(), stored, ..document })
    }

    /// The separate `.map` that holds the terrain, if the scenario names one.
    pub fn terrain_file(&self) -> Option<PathBuf> {
        Some(beside(&self.path, self.tree["map"].get("file")?.as_str()?))
    }

    /// Whether the terrain differs from what the disk has.
    pub fn is_terrain_modified(&self) -> bool {
        self.stored.as_ref().is_none_or(|stored| stored.map != *self.map())
    }

    /// Whether another program has written the files since they were opened or saved.
    pub fn is_changed_on_disk(&self) -> bool {
        let Some(stored) = &self.stored else { return self.path.exists() };
        stored.files.iter().any(|(path, bytes)| files::read(path).is_ok_and(|now| now != *bytes))
    }

    /// Writes the file, and its terrain file if the terrain has changed, each in one step.
    pub fn save(&mut self) -> Result<()> {
        let bare = self.stored.as_ref().map_or(extension(&self.path) == "map", |old| old.bare);
        if bare && self.is_more_than_terrain() {
            let cause = "a .map holds only terrain; save it as a .toml";
            return Err(Error::in_file(&self.path, cause));
        }
        let mut rows = self.stored.as_ref().and_then(|stored| stored.rows.clone());
        let mut files = Vec::new();
        let mut tree = self.tree.clone();
        match self.terrain_file() {
            Some(path) if self.is_terrain_modified() && !bare => {
                files.push(self.write(path, moving_ai::write_map(self.map()))?);
            }
            Some(_) => files.extend(self.stored_bytes(|path| path != self.path)),
            None => {
                let kept = rows.take().filter(|_| !self.is_terrain_modified());
                set_rows(&mut tree, rows.insert(kept.unwrap_or_else(|| self.rows())).clone());
            }
        }
        let text = if bare { moving_ai::write_map(self.map()) } else { tree.to_string() };
        files.push(self.write(self.path.clone(), text)?);
        self.stored = Some(Stored { map: self.map().clone(), rows, bare, files });
        self.history.mark();
        self.discard_recovery();
        Ok(())
    }

    /// Writes a copy with the terrain inside it, and returns that copy, with no history.
    pub fn save_as(&self, path: impl Into<PathBuf>) -> Result<Self> {
        let mut copy = Self::new(path, self.map().clone());
        (copy.tree, copy.scenario) = (self.tree.clone(), self.scenario.clone());
        copy.custom_orders.clone_from(&self.custom_orders);
        if let Some(map) = copy.tree["map"].as_table_like_mut()
            && let Some(file) = map.remove("file")
        {
            map.insert("rows", file);
            set_rows(&mut copy.tree, "".into());
        }
        tree::visit_file_names(&mut copy.tree, |file| {
            let target = file.as_str().map(|name| beside(&self.path, name));
            if let Some(name) = target.and_then(|target| relative_name(&copy.path, &target)) {
                tree::overwrite(file, name.into());
            }
        });
        copy.save()?;
        Ok(copy)
    }

    /// Saves as [`Self::save_as`] does, and goes on as that file, with a new history.
    pub fn move_to(&mut self, path: impl Into<PathBuf>) -> Result<()> {
        let copy = self.save_as(path)?;
        self.discard_recovery();
        *self = Self { revision: self.revision + 1, ..copy };
        Ok(())
    }

    /// Whether it has squads, or anything else that was added to a bare `.map`.
    fn is_more_than_terrain(&self) -> bool {
        let is_added_to = |stored: &Stored| {
            self.tree.to_string() != Self::new(&self.path, stored.map.clone()).tree.to_string()
        };
        !(self.scenario.squads.is_empty() && self.scenario.spawners.is_empty())
            || self.stored.as_ref().is_some_and(is_added_to)
    }

    fn rows(&self) -> Value {
        rows_of(self.map()).into()
    }

    fn stored_bytes(&self, wanted: impl Fn(&Path) -> bool) -> Option<(PathBuf, Vec<u8>)> {
        self.stored.as_ref()?.files.iter().find(|(path, _)| wanted(path)).cloned()
    }

    /// Writes a file with the line ends that it had.
    fn write(&self, path: PathBuf, mut text: String) -> Result<(PathBuf, Vec<u8>)> {
        if self.stored_bytes(|known| known == path).is_some_and(|(_, old)| old.contains(&b'\r')) {
            text = text.replace('\n', "\r\n");
        }
        files::write(&path, text.as_bytes())?;
        Ok((path, text.into()))
    }
}

fn set_rows(tree: &mut DocumentMut, rows: Value) {
    if let Some(map) = tree["map"].as_table_like_mut() {
        tree::set(map, "rows", rows);
    }
}
