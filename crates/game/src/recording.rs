//! Recordings: a start state and every input since, with hashes along the way.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use warband_model::{Error, Tick};
use warband_orders::{Extensions, Input};
use warband_save::{Container, FileKind};
use warband_units::facts;

use crate::game::State;
use crate::saving::{LOG, decode};
use crate::{Game, RULES_VERSION, StorageError};

/// Some inputs, and what the state came to after them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub inputs: Vec<Input>,
    /// One for each part of the state; none on a tick that is not checked.
    pub hashes: Vec<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    /// Each has a step between its inputs and its hashes.
    pub steps: Vec<Frame>,
    /// From the last step to the end.
    pub tail: Frame,
}

/// A game that can be played again, to the bit.
#[derive(Clone)]
pub struct Recording {
    pub(crate) start: Container,
    pub(crate) log: Log,
    /// Why a state could not be hashed. A recording with such a gap would prove nothing.
    pub(crate) fault: Option<Error>,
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

impl fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Recording").field("steps", &self.steps()).finish_non_exhaustive()
    }
}

impl Recording {
    /// Writes it. If that fails or is killed, an older file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), StorageError> {
        Ok(self.pack()?.write(path)?)
    }

    /// The bytes that [`Self::save`] would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, StorageError> {
        Ok(self.pack()?.to_bytes()?)
    }

    /// Reads one, whichever rules made it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, StorageError> {
        Self::unpack(Container::read(path)?)
    }

    /// The reverse of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        Self::unpack(Container::from_bytes(bytes)?)
    }

    /// The [`RULES_VERSION`] that made it.
    pub fn rules_version(&self) -> u32 {
        self.start.rules_version()
    }

    /// Whether these rules made it. If not, its inputs can be played but may lead elsewhere.
    pub fn is_checked(&self) -> bool {
        self.rules_version() == RULES_VERSION
    }

    /// How many steps it holds.
    pub fn steps(&self) -> usize {
        self.log.steps.len()
    }

    /// The game as it was when the recording began.
    pub fn start(&self, extensions: Extensions) -> Result<Game, StorageError> {
        self.check_whole()?;
        State::unpack(&self.start, extensions).map(Game::from_state)
    }

    /// Gives a game that came from [`Self::start`] the inputs of one step, counted from 0, takes
    /// that step and, if the recording [is checked](Self::is_checked), checks it. Past the last
    /// step it does nothing.
    pub fn play_step(&self, step: usize, game: &mut Game) -> Result<(), ReplayError> {
        let frame = self.log.steps.get(step);
        frame.map_or(Ok(()), |frame| self.play(frame, game, Game::step))
    }

    /// Gives a game the inputs of one step, and neither takes that step nor checks anything. It is
    /// for asking how a match would have gone otherwise. Returns how many the game took.
    pub fn give_inputs(&self, step: usize, game: &mut Game) -> usize {
        let inputs = self.log.steps.get(step).into_iter().flat_map(|frame| &frame.inputs);
        inputs.filter(|&input| game.input(input.clone()).is_ok()).count()
    }

    /// After the last step: gives the game the inputs that followed it, and checks the end.
    pub fn play_end(&self, game: &mut Game) -> Result<(), ReplayError> {
        self.play(&self.log.tail, game, |_| ())
    }

    /// Plays and checks it from start to end, and returns the game as it then is.
    pub fn replay(&self, extensions: Extensions) -> Result<Game, ReplayError> {
        if !self.is_checked() {
            return Err(ReplayError::OtherRules(self.rules_version()));
        }
        let mut game = self.start(extensions)?;
        (0..self.steps()).try_for_each(|step| self.play_step(step, &mut game))?;
        self.play_end(&mut game).map(|()| game)
    }

    fn play(&self, frame: &Frame, game: &mut Game, then: fn(&mut Game)) -> Result<(), ReplayError> {
        for input in &frame.inputs {
            if game.input(input.clone()).is_err() && self.is_checked() {
                return Err(Divergence { tick: game.tick(), part: "inputs" }.into());
            }
        }
        then(game);
        self.check(frame, game)
    }

    pub(crate) fn check(&self, frame: &Frame, game: &Game) -> Result<(), ReplayError> {
        if frame.hashes.is_empty() || !self.is_checked() {
            return Ok(());
        }
        let found = game.state.section_hashes().map_err(StorageError::from)?;
        match frame.hashes.iter().zip(found).find(|(recorded, (_, found))| *recorded != found) {
            Some((_, (part, _))) => Err(Divergence { tick: game.tick(), part }.into()),
            None => Ok(()),
        }
    }

    fn check_whole(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    fn pack(&self) -> Result<Container, Error> {
        self.check_whole()?;
        Ok(self.start.clone().with(LOG, facts::encode(LOG, &self.log)?))
    }

    fn unpack(file: Container) -> Result<Self, StorageError> {
        let file = file.of_kind(FileKind::Recording)?;
        let log = decode(&file, LOG)?;
        Ok(Self { log, start: file.with(LOG, Vec::new()), fault: None })
    }
}
