//! A scenario or a bare map that is being edited.

mod entries;
mod file;
mod history;
mod layout;
mod recovery;
mod rows;
mod tables;
mod terrain;
mod toml;
mod values;

use std::path::{Path, PathBuf};

use toml_edit::Value;
use warband_grid::TileMap;
use warband_scenario::{FORMAT, Loader, Scenario};

pub use self::entries::{Fields, List};
use self::file::Stored;
use self::history::{History, Patch};
pub use self::toml::Step;
use self::toml::Toml;
pub use self::values::{area_value, point_value, real_value, units_value};
use crate::files::folder_of;
use crate::{Error, Result};

/// A scenario whose text stays as it was wherever it is not edited, with every edit undoable.
///
/// It always holds a scenario that can be read: an edit that would spoil it is refused. Edits
/// gather into one step of the history until [`Self::end_step`].
///
/// ```
/// use warband_grid::{Terrain, Tile};
/// use warband_tools::{Document, shapes::{self, Symmetry}};
///
/// let mut document = Document::new("ford.toml", shapes::blank_map(8, 8, Terrain::GROUND)?);
/// let river = shapes::line(Tile::new(1, 0), Tile::new(1, 7), 1);
/// document.paint(river, Terrain::WATER, Symmetry::LeftRight);
/// assert_eq!(document.map().get(Tile::new(6, 3)), Some(Terrain::WATER));
/// document.undo();
/// assert_eq!(document.map().get(Tile::new(6, 3)), Some(Terrain::GROUND));
/// # Ok::<(), warband_tools::Error>(())
/// ```
pub struct Document {
    path: PathBuf,
    custom_orders: Vec<String>,
    /// The file's TOML. The terrain is in `scenario`, so that this stays small.
    toml: Toml,
    scenario: Scenario,
    /// The files that were read to open it.
    inputs: Vec<PathBuf>,
    history: History,
    revision: u64,
    /// `None` until the document has been on the disk.
    stored: Option<Stored>,
    /// Whether the recovery file holds this document's work, and not another's.
    owns_recovery: bool,
}

impl Document {
    /// A scenario with nothing on it, to be saved at `path`.
    pub fn new(path: impl Into<PathBuf>, map: TileMap) -> Self {
        let path: PathBuf = path.into();
        let mut scenario = Scenario::new(map);
        scenario.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let (name, ticks) = (Value::from(&scenario.name), scenario.ticks);
        let text =
            format!("format = {FORMAT}\nname = {name}\nticks = {ticks}\n\n[map]\nrows = ''\n");
        let toml = Toml::parse(text).expect("an empty scenario is TOML");
        let (custom_orders, inputs, history, revision, stored, owns_recovery) = Default::default();
        Self {
            path,
            custom_orders,
            toml,
            scenario,
            inputs,
            history,
            revision,
            stored,
            owns_recovery,
        }
    }

    /// The same, for terrain that was read from a file of another format at `path`.
    pub(crate) fn imported(path: &Path, map: TileMap) -> Self {
        Self { inputs: vec![path.into()], ..Self::new(path, map) }
    }

    /// Where it is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The scenario as it stands.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its TOML, but for the terrain.
    pub fn text(&self) -> &str {
        self.toml.text()
    }

    /// The files that were read to open it, and its own.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().chain([&self.path]).map(PathBuf::as_path)
    }

    /// Opens another file as this one was opened.
    pub fn open_another(&self, path: &Path) -> Result<Self> {
        Self::open(path, &self.custom_orders)
    }

    /// The terrain as it stands.
    pub fn map(&self) -> &TileMap {
        &self.scenario.map
    }

    /// A number that grows with every change, undo and redo included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether it has changed since it was made, opened or saved.
    pub fn is_modified(&self) -> bool {
        !self.history.is_at_mark()
    }

    /// Makes the edits so far one step for [`Self::undo`].
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.history.undo(&mut self.toml, &mut self.scenario);
        self.revision += 1;
    }

    /// Repeats the last step that was taken back, if there is one.
    pub fn redo(&mut self) {
        self.history.redo(&mut self.toml, &mut self.scenario);
        self.revision += 1;
    }

    /// This document with no history, as one that was made from `inputs` and is yet to be saved.
    pub(crate) fn started_as(self, path: PathBuf, inputs: &[PathBuf]) -> Self {
        Self { path, inputs: inputs.into(), history: History::default(), ..self }
    }

    fn apply(&mut self, patch: Patch) {
        self.history.apply(patch, &mut self.toml, &mut self.scenario);
        self.revision += 1;
    }

    /// Changes a copy of the TOML, and keeps it if it still is a scenario.
    fn edit(&mut self, change: impl FnOnce(&mut Toml) -> Result<()>) -> Result<()> {
        let mut toml = self.toml.clone();
        change(&mut toml)?;
        self.replace(toml, None)
    }

    fn replace(&mut self, toml: Toml, map: Option<&TileMap>) -> Result<()> {
        let map = map.filter(|&map| map != self.map());
        if map.is_none() && toml.text() == self.toml.text() {
            return Ok(());
        }
        let name = self.path.with_extension("toml");
        let scenario = loader(&self.custom_orders)
            .on_map(map.unwrap_or(self.map()))
            .parse(toml.text(), &name.to_string_lossy(), folder_of(&self.path))
            .map_err(Error::without_place)?;
        self.apply(Patch::whole(toml, scenario, map.is_some()));
        Ok(())
    }
}

/// The loader with which the tools read scenarios.
pub(crate) fn loader<'a>(custom_orders: &[String]) -> Loader<'a> {
    Loader::new().custom_orders(custom_orders).allow_crowded_areas()
}
