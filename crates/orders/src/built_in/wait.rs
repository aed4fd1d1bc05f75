//! Pause the queue. Time spent suspended does not count.

use serde::{Deserialize, Serialize};
use warband_model::Outcome;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wait {
    seconds: f32,
    ticks_waited: u32,
}

impl Wait {
    pub fn seconds(seconds: f32) -> Self {
        Self { seconds, ticks_waited: 0 }
    }
}

impl Persistent for Wait {
    const NAME: &'static str = "wait";
}

impl Command for Wait {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        if self.ticks_waited >= context.world().settings().ticks(self.seconds) {
            return Progress::Finished(Outcome::Done);
        }
        self.ticks_waited += 1;
        Progress::Running
    }
}
