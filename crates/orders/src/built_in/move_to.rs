//! Go there and ignore enemies.

use serde::{Deserialize, Serialize};
use warband_model::Destination;
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Move(pub Destination);

impl Persistent for Move {
    const NAME: &'static str = "move";
}

impl Command for Move {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::Move(self.0));
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        super::progress_of_intent(context)
    }
}
