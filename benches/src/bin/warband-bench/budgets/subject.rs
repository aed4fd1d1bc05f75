//! What is profiled, and one play of it.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use warband::{Event, Extensions, Game, Recording, Scenario, Tick, TickStats};
use warband_benches::clock::Clock;

use crate::Failure;

pub enum Subject {
    Scenario(Box<Scenario>),
    Recording(PathBuf, Recording),
}

/// Budgets in place of the subject's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub path: Option<u32>,
    pub field: Option<u32>,
}

/// One tick: what it did, which is the same in every run, and how long that took.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub tick: Tick,
    pub stats: TickStats,
    pub inputs: usize,
    pub spawned: usize,
    pub events: usize,
    /// The processor's time, for the inputs and the step.
    pub ms: f64,
}

impl Subject {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if !warband_save::is_container_file(path) {
            return Ok(Self::Scenario(Scenario::load(path)?.into()));
        }
        let recording = Recording::load(path).map_err(|error| about(path, error))?;
        match recording.steps() {
            0 => Err(about(path, "the recording has no ticks")),
            _ => Ok(Self::Recording(path.into(), recording)),
        }
    }

    /// The files that it was read from.
    pub fn files(&self) -> Vec<&Path> {
        match self {
            Self::Scenario(scenario) => scenario.files().iter().map(PathBuf::as_path).collect(),
            Self::Recording(path, _) => vec![path],
        }
    }

    pub fn name(&self) -> Option<&str> {
        let Self::Scenario(scenario) = self else { return None };
        Some(scenario.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn ticks(&self) -> u32 {
        match self {
            Self::Scenario(scenario) => scenario.ticks.max(1),
            Self::Recording(_, recording) => recording.steps() as u32,
        }
    }

    pub fn start(&self) -> Result<Game, Failure> {
        match self {
            Self::Scenario(scenario) => Ok(Game::new(scenario)?),
            Self::Recording(path, recording) => {
                recording.start(Extensions::default()).map_err(|error| about(path, error))
            }
        }
    }

    pub fn play(
        &self,
        budgets: Overrides,
        ticks: u32,
        bar: &ProgressBar,
    ) -> Result<Vec<Sample>, Failure> {
        let mut game = self.start()?;
        let samples = (0..ticks as usize).map(|step| {
            let (tick, mut inputs) = (game.tick(), 0);
            let seconds = Clock::Cpu.time(|| {
                if let Self::Recording(_, recording) = self {
                    inputs = recording.give_inputs(step, &mut game);
                }
                // After the inputs, since one of them may set the budgets.
                let own = game.world().settings();
                let (path, field) =
                    (budgets.path.or(own.path_budget), budgets.field.or(own.field_budget));
                game.set_budgets(path, field).expect("they are above 0");
                game.step();
            });
            bar.inc(1);
            let events = game.events();
            let spawned = events.iter().filter(|it| matches!(it, Event::Spawned { .. })).count();
            let (stats, events) = (*game.stats(), events.len());
            Sample { tick, stats, inputs, spawned, events, ms: seconds * 1e3 }
        });
        Ok(samples.collect())
    }
}

fn about(path: &Path, cause: impl std::fmt::Display) -> Failure {
    warband::FileError::new(path.display(), cause).into()
}
