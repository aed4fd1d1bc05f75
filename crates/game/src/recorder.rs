//! A recording while it is being made, and its way back.

use std::sync::atomic::{AtomicU64, Ordering};

use warband_model::Error;
use warband_orders::Input;
use warband_save::{Container, FileKind};

use crate::game::State;
use crate::recording::{Frame, Log};
use crate::{Game, RULES_VERSION, Recording, ReplayError};

pub(crate) struct Recorder {
    recording: Recording,
    check_every: u32,
    /// One for the start, and for each input and step. No two moments in a process share one, so
    /// they tell a moment of this recording from the same tick of another or of an abandoned past.
    serials: Vec<u64>,
}

/// A moment of a recording.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    steps: usize,
    inputs: usize,
    entry: usize,
    serial: u64,
    was_whole: bool,
}

fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Recorder {
    fn new(start: Result<Container, Error>, check_every: u32) -> Self {
        let fault = start.as_ref().err().cloned();
        let start = start.unwrap_or_else(|_| Container::new(FileKind::Recording, RULES_VERSION));
        let recording = Recording { start, log: Log::default(), fault };
        Self { recording, check_every, serials: vec![next_serial()] }
    }

    pub fn mark(&self) -> Mark {
        let (Log { steps, tail }, entry) = (&self.recording.log, self.serials.len() - 1);
        let (serial, was_whole) = (self.serials[entry], self.recording.fault.is_none());
        Mark { steps: steps.len(), inputs: tail.inputs.len(), entry, serial, was_whole }
    }

    /// Cut back to a mark, or if that is none of its own, a new one that starts from `state`.
    pub fn rewound(mut self, mark: Option<Mark>, state: &State) -> Self {
        let Some(mark) = mark.filter(|mark| self.serials.get(mark.entry) == Some(&mark.serial))
        else {
            return Self::new(state.pack(FileKind::Recording), self.check_every);
        };
        let Log { steps, tail } = &mut self.recording.log;
        let mut inputs = steps.drain(mark.steps..).next().unwrap_or(std::mem::take(tail)).inputs;
        inputs.truncate(mark.inputs);
        *tail = Frame { inputs, hashes: Vec::new() };
        self.recording.fault.take_if(|_| mark.was_whole);
        self.serials.truncate(mark.entry + 1);
        self
    }
}

impl Recording {
    fn note_hashes(&mut self, state: &State) {
        let Self { log, fault, .. } = self;
        match state.section_hashes() {
            Ok(parts) => log.tail.hashes = parts.into_iter().map(|(_, hash)| hash).collect(),
            Err(error) => *fault = Some(error),
        }
    }
}

impl Game {
    /// Starts recording from here. The state is hashed after every `check_every` ticks, which costs
    /// as much as [`Self::hash`]; with 1, a replay can name the very tick that differs. 0 counts as 1.
    pub fn start_recording(&mut self, check_every: u32) -> Result<(), Error> {
        let start = self.state.pack(FileKind::Recording)?;
        self.recording = Some(Recorder::new(Ok(start), check_every.max(1)));
        Ok(())
    }

    /// Goes on with a recording in whose end this game stands, as after its replay.
    pub fn resume_recording(
        &mut self,
        mut recording: Recording,
        check_every: u32,
    ) -> Result<(), ReplayError> {
        if !recording.is_checked() {
            return Err(ReplayError::OtherRules(recording.rules_version()));
        }
        recording.check(&recording.log.tail, self)?;
        recording.log.tail.hashes.clear();
        self.recording = Some(Recorder {
            recording,
            check_every: check_every.max(1),
            serials: vec![next_serial()],
        });
        Ok(())
    }

    /// Ends the recording, if one is in progress. Its replay ends in the state as it is now.
    /// If a state [could not be hashed](Self::try_hash), saving or replaying it gives that error.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        let mut recorder = self.recording.take()?;
        recorder.recording.note_hashes(&self.state);
        Some(recorder.recording)
    }

    /// What [`Self::stop_recording`] would return, while the recording goes on.
    pub fn recording(&self) -> Option<Recording> {
        let mut recording = self.recording.as_ref()?.recording.clone();
        recording.note_hashes(&self.state);
        Some(recording)
    }

    pub(crate) fn note_input(&mut self, input: Input) {
        if let Some(recorder) = &mut self.recording {
            recorder.recording.log.tail.inputs.push(input);
            recorder.serials.push(next_serial());
        }
    }

    pub(crate) fn note_step(&mut self) {
        let Some(recorder) = &mut self.recording else { return };
        if self.state.world.tick().number().is_multiple_of(recorder.check_every) {
            recorder.recording.note_hashes(&self.state);
        }
        let Log { steps, tail } = &mut recorder.recording.log;
        steps.push(std::mem::take(tail));
        recorder.serials.push(next_serial());
    }
}
