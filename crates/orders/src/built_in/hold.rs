//! Stand until replaced.

use serde::{Deserialize, Serialize};
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hold;

impl Persistent for Hold {
    const NAME: &'static str = "hold";
}

impl Command for Hold {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::Hold);
    }

    fn update(&mut self, _context: &mut CommandContext<'_>) -> Progress {
        Progress::Running
    }
}
