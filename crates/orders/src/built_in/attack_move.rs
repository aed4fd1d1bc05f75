//! Go there, fighting what is met on the way.

use serde::{Deserialize, Serialize};
use warband_model::Destination;
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct AttackMove(pub Destination);

impl Persistent for AttackMove {
    const NAME: &'static str = "attack_move";
}

impl Command for AttackMove {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::AttackMove(self.0));
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        super::progress_of_intent(context)
    }
}
