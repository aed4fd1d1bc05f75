//! Recordings: a start state and every input since, with hashes along the way.

use std::path::Path;

use serde::{Deserialize, Serialize};
use warband_model::{Error, Tick};
use warband_orders::Extensions;
use warband_save::{Container, FileKind};

use crate::game::State;
use crate::input::Input;
use crate::saving::{decode, encode};
use crate::{Game, RULES_VERSION, StorageError};

const LOG: &str = "log";

/// What happened before one step, and what the state came to after it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Frame {
    inputs: Vec<Input>,
    /// One for each part of the state; none on a tick that is not checked.
    hashes: Vec<u64>,
}

/// A game that can be played again, to the bit.
#[derive(Clone)]
pub struct Recording {
    start: Container,
    frames: Vec<Frame>,
    /// Inputs since the last step.
    pending: Vec<Input>,
    check_every: u32,
}

/// Where a replay left its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay differs from the recording at tick {tick}, in `{part}`")]
#[non_exhaustive]
pub struct Divergence {
    /// The first checked tick that differs.
    pub tick: Tick,
    /// The first part of the state that differs, or `inputs` if one was refused.
    pub part: &'static str,
}

/// Why a recording was not replayed to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It cannot be read.
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// Other rules made it, so a difference would prove nothing.
    #[error(
        "it was recorded under version {0} of the simulation's rules, and this is version {RULES_VERSION}"
    )]
    OtherRules(u32),
    /// The same inputs led to another state.
    #[error(transparent)]
    Diverged(#[from] Divergence),
}

impl Game {
    /// Starts recording from here. The state is hashed after every `check_every` ticks, which costs
    /// as much as [`Self::hash`]; with 1, a replay can name the very tick that differs.
    pub fn start_recording(&mut self, check_every: u32) -> Result<(), Error> {
        let start = self.state.pack(FileKind::Recording)?;
        self.recording = Some(Recording {
            start,
            frames: Vec::new(),
            pending: Vec::new(),
            check_every: check_every.max(1),
        });
        Ok(())
    }

    /// Ends the recording, if one is in progress, as of the last step.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        self.recording.take()
    }

    pub(crate) fn note_input(&mut self, input: Input) {
        if let Some(recording) = &mut self.recording {
            recording.pending.push(input);
        }
    }

    pub(crate) fn note_step(&mut self) {
        let Some(recording) = &mut self.recording else { return };
        let is_checked = self.state.world.tick.number().is_multiple_of(recording.check_every);
        let hashes = is_checked
            .then(|| self.state.section_hashes())
            .into_iter()
            .flatten()
            .map(|(_, hash)| hash)
            .collect();
        recording.frames.push(Frame { inputs: std::mem::take(&mut recording.pending), hashes });
    }
}

impl Recording {
    /// Writes it. If that fails or is killed, an older file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), StorageError> {
        Ok(self.start.clone().with(LOG, encode(&self.frames)?).write(path)?)
    }

    /// Reads one, whichever rules made it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, StorageError> {
        let start = Container::read(path)?.of_kind(FileKind::Recording)?;
        Ok(Self { frames: decode(&start, LOG)?, start, pending: Vec::new(), check_every: 1 })
    }

    /// The [`RULES_VERSION`] that made it.
    pub fn rules_version(&self) -> u32 {
        self.start.rules_version()
    }

    /// How many steps it holds.
    pub fn steps(&self) -> usize {
        self.frames.len()
    }

    /// The game as it was when the recording began.
    pub fn start(&self, extensions: Extensions) -> Result<Game, StorageError> {
        State::unpack(&self.start, extensions).map(Game::from_state)
    }

    /// Gives a game that came from [`Self::start`] the inputs of one step, counted from 0, takes
    /// that step and checks it. Past the last step it does nothing.
    pub fn play_step(&self, step: usize, game: &mut Game) -> Result<(), ReplayError> {
        if self.rules_version() != RULES_VERSION {
            return Err(ReplayError::OtherRules(self.rules_version()));
        }
        let Some(frame) = self.frames.get(step) else { return Ok(()) };
        for input in &frame.inputs {
            game.state.take(input).map_err(|_| Divergence { tick: game.tick(), part: "inputs" })?;
        }
        game.step();
        let hashes = if frame.hashes.is_empty() { Vec::new() } else { game.state.section_hashes() };
        match hashes
            .into_iter()
            .zip(&frame.hashes)
            .find(|((_, found), recorded)| found != *recorded)
        {
            Some(((part, _), _)) => Err(Divergence { tick: game.tick(), part }.into()),
            None => Ok(()),
        }
    }

    /// Plays it from start to end, and returns the game as it then is.
    pub fn replay(&self, extensions: Extensions) -> Result<Game, ReplayError> {
        let mut game = self.start(extensions)?;
        (0..self.steps()).try_for_each(|step| self.play_step(step, &mut game))?;
        Ok(game)
    }
}
