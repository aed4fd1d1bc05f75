//! Cancel everything. It always replaces the queue, so there is nothing left for it to do.

use serde::{Deserialize, Serialize};
use warband_model::Outcome;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stop;

impl Persistent for Stop {
    const NAME: &'static str = "stop";
}

impl Command for Stop {
    fn update(&mut self, _context: &mut CommandContext<'_>) -> Progress {
        Progress::Finished(Outcome::Done)
    }
}
