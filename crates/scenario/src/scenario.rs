//! A game's start, as plain data.

use std::collections::BTreeMap;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use warband_grid::TileMap;
use warband_model::{Relation, Rules, Settings, SquadPlan, Team};

use crate::{
    DayCycle, Ending, FileError, Loader, MindPlan, RandomSpawner, Source, Spawner, TimedEdit,
    TimedOrder, built_in_rules,
};

/// The newest `format` of scenario and kinds files that this version reads.
pub const FORMAT: u32 = 1;

/// A map, the squads on it, and what happens when. Lists are in the order written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// Its title.
    pub name: String,
    /// A line or two on what it shows or asks.
    pub description: String,
    /// For how many ticks a run goes on, unless it is told otherwise.
    pub ticks: u32,
    /// Seeds the game's random numbers.
    pub seed: u64,
    /// The team that a person commands, and for which the endings are worded.
    pub player: Team,
    /// The terrain at the start.
    pub map: TileMap,
    /// The tick rate and the budgets.
    pub settings: Settings,
    /// The built-in kinds, with the file's own terrains, classes and kinds.
    pub rules: Rules,
    /// How teams stand to each other. Pairs that are not listed are hostile.
    pub relations: Vec<(Team, Team, Relation)>,
    /// The squads at the start.
    pub squads: Vec<SquadPlan>,
    /// Orders for those squads.
    pub orders: Vec<TimedOrder>,
    /// Changes of terrain.
    pub edits: Vec<TimedEdit>,
    /// Squads that come later.
    pub spawners: Vec<Spawner>,
    /// The ways to win and lose.
    pub endings: Vec<Ending>,
    /// The index in `squads` of the squad whose commander is the hero.
    pub hero: Option<usize>,
    /// The lengths of day and night.
    pub day: Option<DayCycle>,
    /// Points of the map, by the names that trees use for them.
    pub places: BTreeMap<String, Vec2>,
    /// How units behave by themselves, by the name of their kind.
    pub minds: BTreeMap<String, MindPlan>,
    /// Units and structures that come at random places.
    pub random_spawners: Vec<RandomSpawner>,
    pub(crate) origin: Option<Arc<Origin>>,
    pub(crate) files: Vec<PathBuf>,
}

/// Names an item of one of a scenario's lists by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Entry {
    /// In [`Scenario::squads`].
    Squad(usize),
    /// In [`Scenario::orders`].
    Order(usize),
    /// In [`Scenario::edits`].
    Edit(usize),
    /// In [`Scenario::spawners`].
    Spawner(usize),
    /// In [`Scenario::endings`].
    Ending(usize),
    /// In [`Scenario::random_spawners`].
    RandomSpawner(usize),
}

/// The file that a scenario came from, and where in it each entry starts.
#[derive(Debug)]
pub(crate) struct Origin {
    pub source: Arc<Source>,
    pub offsets: BTreeMap<Entry, usize>,
}

impl Scenario {
    /// A map with the built-in rules and nothing on it.
    pub fn new(map: TileMap) -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            ticks: 1200,
            seed: 0,
            player: Team::new(1),
            map,
            settings: Settings::default(),
            rules: built_in_rules(),
            relations: Vec::new(),
            squads: Vec::new(),
            orders: Vec::new(),
            edits: Vec::new(),
            spawners: Vec::new(),
            endings: Vec::new(),
            hero: None,
            day: None,
            places: BTreeMap::new(),
            minds: BTreeMap::new(),
            random_spawners: Vec::new(),
            origin: None,
            files: Vec::new(),
        }
    }

    /// Reads a scenario file, or a bare Moving AI `.map`. [`Loader`] has more options.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Loader::new().load(path)
    }

    /// Reads text that errors call `name`. The files it names are looked for in `folder`.
    pub fn parse(text: &str, name: &str, folder: impl AsRef<Path>) -> Result<Self, FileError> {
        Loader::new().parse(text, name, folder)
    }

    /// Reads text that is built into a program, and asks `files` for the files it names.
    pub fn parse_embedded<Bytes: AsRef<[u8]>>(
        text: &str,
        name: &str,
        files: impl Fn(&str) -> Option<Bytes>,
    ) -> Result<Self, FileError> {
        let read = |path: &Path| match files(&path.to_string_lossy()) {
            Some(bytes) => Ok(bytes.as_ref().to_vec()),
            None => Err(ErrorKind::NotFound.into()),
        };
        let scenario = Loader::new().files(read).parse(text, name, "")?;
        Ok(Self { files: Vec::new(), ..scenario })
    }

    /// The files that were read for it: its own, and its terrain, kinds and tree files.
    #[doc(hidden)]
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// This scenario, as one that was imported from those files.
    #[doc(hidden)]
    #[must_use]
    pub fn imported_from(self, files: Vec<PathBuf>) -> Self {
        Self { files, ..self }
    }

    /// Reports a fault that shows only later, such as a squad without room, at the entry's line.
    #[doc(hidden)]
    pub fn error_at(&self, entry: Entry, cause: impl fmt::Display) -> FileError {
        let place =
            self.origin.as_ref().and_then(|origin| Some((origin, origin.offsets.get(&entry)?)));
        match place {
            Some((origin, &offset)) => origin.source.error_at(offset, cause),
            None if self.name.is_empty() => FileError::new(entry, cause),
            None => FileError::new(&self.name, format!("{entry}: {cause}")),
        }
    }
}

impl Entry {
    /// The key of its list in a file, and its index there.
    pub fn address(self) -> (&'static str, usize) {
        match self {
            Self::Squad(index) => ("squads", index),
            Self::Order(index) => ("orders", index),
            Self::Edit(index) => ("edits", index),
            Self::Spawner(index) => ("spawners", index),
            Self::Ending(index) => ("endings", index),
            Self::RandomSpawner(index) => ("random_spawners", index),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, index) = self.address();
        write!(formatter, "{list}[{index}]")
    }
}
