//! Opening whatever can be played: a showcase, a scenario, a bare or Tiled map, a save or a recording.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use warband::{Extensions, FileError, Game, Recording, Scenario, Team};
use warband_save::{Container, FileKind};
use warband_tiled::Import;

use crate::Showcase;

/// The section of a save in which the window keeps its [`Billing`]. The engine passes over it.
pub(crate) const BILLING_SECTION: &str = "demo";

/// Where a game comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A built-in scenario.
    Showcase(&'static Showcase),
    /// A file, whose contents say what it is.
    File(PathBuf),
    /// A Tiled map, and what the names in it mean.
    Tiled(PathBuf, warband_tiled::Options),
}

/// How a game is presented. A scenario's `[meta.demo]` may set all from `fog` on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Billing {
    pub title: String,
    pub description: String,
    pub player: Team,
    pub fog: bool,
    pub isometric: bool,
    /// The area to show at first.
    pub view: Option<[u16; 4]>,
    pub overlays: Vec<String>,
    /// Whether the budget panel is open at first.
    pub budgets: bool,
    /// The same for the sandbox.
    pub sandbox: bool,
    /// Whether each try in the window has a seed of its own.
    pub reseed: bool,
    /// What the hero's buttons do, in words.
    pub buttons: Vec<String>,
    pub builds: Vec<Blueprint>,
}

/// A structure that the player may build.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Blueprint {
    pub kind: String,
    /// How many may stand on the first day, and how many more on each later one.
    pub first: u32,
    pub daily: u32,
}

pub(crate) struct Opened {
    pub game: Game,
    pub billing: Billing,
    /// The recording that the game starts, if it is one.
    pub recording: Option<Recording>,
    /// How many steps a run without a window takes.
    pub steps: u32,
    /// The files that were read.
    pub files: Vec<PathBuf>,
    /// What an import assumed or left out.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub notes: Vec<String>,
}

impl Source {
    /// A file, or else the showcase of that name.
    pub(crate) fn named(name: PathBuf, tiled: warband_tiled::Options) -> Result<Self, FileError> {
        if is_tiled_map(&name) {
            return Ok(Self::Tiled(name, tiled));
        }
        tiled.check_unused(&name)?;
        Ok(Showcase::named(&name).map_or(Self::File(name), Self::Showcase))
    }

    /// A name for files that are made from it.
    pub(crate) fn stem(&self) -> String {
        match self {
            Self::Showcase(showcase) => showcase.stem.into(),
            Self::File(path) | Self::Tiled(path, _) => {
                path.file_stem().unwrap_or_default().to_string_lossy().into()
            }
        }
    }

    /// The error names the file and the cause.
    pub(crate) fn open(&self) -> Result<Opened, String> {
        self.open_with_seed(None)
    }

    /// The seed is used if the scenario asks for a new one on each try.
    pub(crate) fn open_with_seed(&self, seed: Option<u64>) -> Result<Opened, String> {
        let mut notes = Vec::new();
        let (scenario, text) = match self {
            Self::Showcase(showcase) => (showcase.scenario(), showcase.text.into()),
            Self::Tiled(path, options) => {
                let import =
                    warband_tiled::import(path, options).map_err(|error| error.to_string())?;
                notes = import.notes;
                (Ok(import.scenario), String::new())
            }
            Self::File(path) if is_tiled_map(path) => {
                return Self::Tiled(path.clone(), Default::default()).open_with_seed(seed);
            }
            Self::File(path) if warband_save::is_container_file(path) => {
                return self.resume(path).map_err(|error| format!("{}: {error}", path.display()));
            }
            Self::File(path) => {
                let scenario = Scenario::load(path);
                let source =
                    scenario.iter().find_map(|_| warband_scenario::Source::read(path).ok());
                (scenario, source.map_or(String::new(), |source| source.text().into()))
            }
        };
        let mut scenario = scenario.map_err(|error| error.to_string())?;
        // `[meta]` is free-form, so what cannot be understood there is no error.
        let hints =
            || text.parse::<toml::Table>().ok()?.get("meta")?.get("demo")?.clone().try_into().ok();
        let sandbox = scenario.squads.is_empty()
            && scenario.spawners.is_empty()
            && scenario.random_spawners.is_empty();
        let hints = hints().unwrap_or(Billing { sandbox, ..Billing::default() });
        scenario.seed = seed.filter(|_| hints.reseed).unwrap_or(scenario.seed);
        let game = Game::new(&scenario).map_err(|error| error.to_string())?;
        crate::warnings::warn(&game);
        let files = scenario.files().into();
        let Scenario { name, description, player, ticks: steps, .. } = scenario;
        let title = if name.is_empty() { self.stem() } else { name };
        let billing = Billing { title, description, player, ..hints };
        Ok(Opened { game, billing, recording: None, steps, files, notes })
    }

    fn resume(&self, path: &Path) -> Result<Opened, Box<dyn Error>> {
        let file = Container::read(path)?;
        let recording =
            (file.kind() == FileKind::Recording).then(|| Recording::load(path)).transpose()?;
        let game = match &recording {
            Some(recording) => recording.start(Extensions::default())?,
            None => Game::load(path, Extensions::default())?,
        };
        let billing =
            file.section(BILLING_SECTION).and_then(|bytes| serde_json::from_slice(bytes).ok());
        let billing = billing.unwrap_or_else(|| {
            let player = game.world().squads().map(|squad| squad.team()).min();
            Billing {
                title: self.stem(),
                player: player.unwrap_or(Team::new(1)),
                ..Billing::default()
            }
        });
        let a_minute = game.world().settings().ticks(60.0);
        let steps = recording.as_ref().map_or(a_minute, |recording| recording.steps() as u32);
        Ok(Opened { game, billing, recording, steps, files: vec![path.into()], notes: Vec::new() })
    }
}

/// A save may have any name, even one that Tiled uses.
fn is_tiled_map(path: &Path) -> bool {
    warband_tiled::is_tiled(path) && !warband_save::is_container_file(path)
}

/// Reads a Tiled map, and tells standard error what was assumed or left out.
pub(crate) fn import(path: &Path, options: &warband_tiled::Options) -> Result<Import, FileError> {
    let import = warband_tiled::import(path, options)?;
    for note in &import.notes {
        writeln!(std::io::stderr(), "note: {note}").ok();
    }
    Ok(import)
}
