//! Opening and saving.

use std::path::{Path, PathBuf};

use toml_edit::Item;
use warband_grid::TileMap;
use warband_save::{OverwriteGuard, is_same_file};
use warband_scenario::{Scenario, decode_text, levels_of, moving_ai, read_file, rows_of};

use super::rows::{self, Written};
use super::toml::{Splice, Toml, overwrite, spanned};
use super::{Document, loader, values};
use crate::files::{self, beside, extension, relative_name};
use crate::{Error, Result};

/// What stands for inline rows while a document is open.
const NO_ROWS: &str = "\"\"";
/// The keys of `[map]` that hold rows, and what those are of a map.
const GRIDS: [(&str, Rows); 2] = [("rows", rows_of), ("levels", levels_of)];

type Rows = fn(&TileMap) -> String;

/// The document as the disk has it.
#[derive(Clone)]
pub(super) struct Stored {
    map: TileMap,
    /// Each of the [`GRIDS`] as it is written.
    grids: [Option<String>; 2],
    /// The scenario, unless the document is a bare `.map`.
    scenario: Option<TextFile>,
    /// That bare `.map`, or the one that the scenario names.
    terrain: Option<TextFile>,
    /// Whether the work in hand was begun on other contents than these.
    pub has_moved_on: bool,
}

#[derive(Clone)]
pub(super) struct TextFile {
    path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Stored {
    pub fn files(&self) -> impl Iterator<Item = &TextFile> {
        self.scenario.iter().chain(&self.terrain)
    }
}

impl TextFile {
    fn read(path: PathBuf) -> Result<Self> {
        Ok(Self { bytes: files::read(&path)?, path })
    }

    /// Writes `text` in the encoding of the `old` file, with its byte order mark if it has one.
    fn write(path: PathBuf, text: &str, old: Option<&Self>) -> Result<Self> {
        let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
        let bytes = match old.map_or(&[][..], |old| &old.bytes) {
            [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
            [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
            [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
            _ => Vec::from(text),
        };
        files::write(&path, &bytes)?;
        Ok(Self { path, bytes })
    }

    fn text(&self) -> Result<String> {
        Ok(decode_text(self.path.display(), &self.bytes)?)
    }
}

impl Document {
    /// Opens a scenario or a bare `.map`, in which a game's own `custom_orders` may appear.
    pub fn open(path: impl Into<PathBuf>, custom_orders: &[String]) -> Result<Self> {
        let file = TextFile::read(path.into())?;
        let read =
            |path: &Path| if path == file.path { Ok(file.bytes.clone()) } else { read_file(path) };
        let scenario = loader(custom_orders).files(read).load(&file.path)?;
        let (text, map) = (file.text()?, scenario.map.clone());
        let mut document = Self::new(&file.path, map.clone());
        let mut stored = Stored {
            map,
            grids: Default::default(),
            scenario: None,
            terrain: None,
            has_moved_on: false,
        };
        if moving_ai::is_map(&text) {
            stored.terrain = Some(file);
        } else {
            let toml = &mut document.toml;
            *toml = Toml::parse(text).map_err(|error| Error::in_file(&file.path, error))?;
            for ((key, _), written) in GRIDS.iter().zip(&mut stored.grids) {
                if let Some(rows) = toml.in_map(key).map(|(_, rows)| spanned(rows.span())) {
                    *written = Some(toml.text()[rows.clone()].into());
                    toml.splice([(rows, NO_ROWS.into())])?;
                }
            }
            stored.terrain = document.terrain_file().map(TextFile::read).transpose()?;
            stored.scenario = Some(file);
        }
        let (inputs, custom_orders) = (scenario.files().into(), custom_orders.into());
        Ok(Self { scenario, inputs, custom_orders, stored: Some(stored), ..document })
    }

    /// The separate `.map` that holds the terrain, if the scenario names one.
    pub fn terrain_file(&self) -> Option<PathBuf> {
        Some(beside(&self.path, self.toml.in_map("file")?.1.as_str()?))
    }

    /// Whether the terrain, levels aside, differs from what the disk has.
    pub fn is_terrain_modified(&self) -> bool {
        self.stored.as_ref().is_none_or(|stored| !stored.map.rows().eq(self.map().rows()))
    }

    /// Whether another program has written the files since the work in hand was begun on them.
    pub fn is_changed_on_disk(&self) -> bool {
        let Some(stored) = &self.stored else { return self.path.exists() };
        let differs = |file: &TextFile| files::read(&file.path).is_ok_and(|now| now != file.bytes);
        stored.has_moved_on || stored.files().any(differs)
    }

    /// Writes the file, and its terrain file if the terrain has changed, each in one step.
    pub fn save(&mut self) -> Result<()> {
        let is_bare = |stored: &Stored| stored.scenario.is_none();
        let is_bare = self.stored.as_ref().map_or(extension(&self.path) == "map", is_bare);
        if is_bare {
            self.check_is_only_terrain(&self.path)?;
        }
        self.write(is_bare)?;
        if std::mem::take(&mut self.owns_recovery) {
            self.discard_recovery();
        }
        Ok(())
    }

    /// Writes a copy with the terrain inside it, and returns that copy, with no history. It is
    /// refused in the place of any file that was read. A `.map` takes all but
    /// [what is left out](Self::beyond_terrain), unless there are squads.
    pub fn save_as(&self, path: impl Into<PathBuf>) -> Result<Self> {
        self.write_copy(path.into(), self.guard())
    }

    /// Saves as [`Self::save_as`] does, and goes on as that file, with a new history. It may be
    /// the document's own file, but no `.map` that would leave something out.
    pub fn move_to(&mut self, path: impl Into<PathBuf>) -> Result<()> {
        let (path, mut guard): (PathBuf, _) = (path.into(), self.guard());
        if extension(&path) == "map" {
            self.check_is_only_terrain(&path)?;
        }
        if self.stored.is_some() {
            guard.release(&self.path);
        }
        let copy = self.write_copy(path, guard)?;
        self.discard_recovery();
        *self = Self { revision: self.revision + 1, ..copy };
        Ok(())
    }

    /// Protects the files that were read for it.
    pub(crate) fn guard(&self) -> OverwriteGuard {
        OverwriteGuard::new(self.inputs.iter().chain(self.scenario.files()))
    }

    /// What it holds that a `.map` or a PNG cannot, by the keys of a scenario file.
    pub fn beyond_terrain(&self) -> Vec<String> {
        let (top, blank) = (self.toml.top().table, Self::new(&self.path, self.map().clone()));
        let Scenario { name, ticks, rules, .. } = &self.scenario;
        let describe = |(key, item): (&str, &Item)| match key {
            "format" | "map" | "terrains" => None,
            "name" if *name == blank.scenario.name => None,
            "ticks" if *ticks == blank.scenario.ticks => None,
            _ => match self.toml.entries(key).len() {
                0 if item.as_array().is_some_and(|list| list.is_empty()) => None,
                0 => Some(key.into()),
                count => Some(format!("{key} ({count})")),
            },
        };
        let mut parts: Vec<String> = top.iter().filter_map(describe).collect();
        let of_map =
            top.get("map").and_then(Item::as_table_like).into_iter().flat_map(|it| it.iter());
        let of_map = of_map.filter(|(key, _)| !["file", "rows", "levels"].contains(key));
        parts.extend(self.map().has_levels().then(|| "map.levels".into()));
        parts.extend(of_map.map(|(key, _)| format!("map.{key}")));
        for added in rules.terrains() {
            parts.push(format!(
                "the meaning of {:?} as the terrain `{}`",
                added.terrain, added.name
            ));
        }
        parts.extend(self.toml.layout().has_comments().then(|| "comments".into()));
        parts
    }

    fn check_is_only_terrain(&self, path: &Path) -> Result<()> {
        let parts = self.beyond_terrain().join(", ");
        let cause =
            format!("a .map holds only terrain, and would lose {parts}; save it as a .toml");
        if parts.is_empty() { Ok(()) } else { Err(Error::in_file(path, cause)) }
    }

    fn write_copy(&self, path: PathBuf, mut guard: OverwriteGuard) -> Result<Self> {
        files::claim(&mut guard, &path)?;
        let is_bare = extension(&path) == "map";
        if is_bare && !(self.scenario.squads.is_empty() && self.scenario.spawners.is_empty()) {
            self.check_is_only_terrain(&path)?;
        }
        let mut copy = Self::new(path, self.map().clone());
        copy.custom_orders.clone_from(&self.custom_orders);
        // The copy is laid out as the original is.
        copy.stored.clone_from(&self.stored);
        if !is_bare {
            (copy.toml, copy.scenario) = (self.toml.clone(), self.scenario.clone());
            copy.toml.splice(self.changes_for(&copy.path))?;
        }
        copy.write(is_bare)?;
        Ok(copy)
    }

    /// What has to change in a copy at `path`: the terrain moves in, and files are named from there.
    fn changes_for(&self, path: &Path) -> Vec<Splice> {
        let renamed = values::file_names(&self.toml).into_iter().filter_map(|file| {
            let target = beside(&self.path, file.as_str()?);
            let is_found = is_same_file(&beside(path, file.as_str()?), &target);
            overwrite(file, &relative_name(path, &target).filter(|_| !is_found)?.into())
        });
        let inlined = self.toml.in_map("file").into_iter().flat_map(|(key, file)| {
            [(spanned(key.span()), "rows".into()), (spanned(file.span()), NO_ROWS.into())]
        });
        renamed.chain(inlined).collect()
    }

    fn write(&mut self, is_bare: bool) -> Result<()> {
        let (old, map) = (self.stored.as_ref(), self.map());
        let old_terrain = old.and_then(|old| old.terrain.as_ref());
        let written = |text| Some(Written { text, map: &old?.map });
        let terrain = match if is_bare { Some(self.path.clone()) } else { self.terrain_file() } {
            None => None,
            Some(path) => Some(match old_terrain {
                Some(old) if !is_bare && old.path == path && !self.is_terrain_modified() => {
                    old.clone()
                }
                _ => {
                    let text = old_terrain.map(TextFile::text).transpose()?;
                    let old =
                        old.zip(text.as_deref()).map(|(old, text)| Written { text, map: &old.map });
                    TextFile::write(path, &rows::map_file(old, map), old_terrain)?
                }
            }),
        };
        let (mut scenario, mut grids) = (None, [None, None]);
        if !is_bare {
            let mut toml = self.toml.clone();
            if map.has_levels() && toml.in_map("levels").is_none() {
                toml.splice(toml.add_to_map("levels", &"".into()))?;
            }
            let mut splices = Vec::new();
            for (index, (key, rows_of)) in GRIDS.into_iter().enumerate() {
                if let Some((_, place)) = toml.in_map(key) {
                    let old = old.and_then(|old| written(old.grids[index].as_deref()?));
                    let new =
                        grids[index].insert(rows::inline(old, map, &rows_of(map), toml.layout()));
                    splices.push((spanned(place.span()), new.clone()));
                }
            }
            let old_file = old.and_then(|old| old.scenario.as_ref());
            scenario = Some(TextFile::write(self.path.clone(), &toml.spliced(splices), old_file)?);
        }
        self.stored =
            Some(Stored { map: map.clone(), grids, scenario, terrain, has_moved_on: false });
        self.history.mark();
        Ok(())
    }
}
