//! Fight a target until it is dead or cannot be harmed.

use serde::{Deserialize, Serialize};
use warband_model::{Actor, Outcome, Target};
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attack(pub Target);

impl Persistent for Attack {
    const NAME: &'static str = "attack";
}

impl Command for Attack {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::Attack(self.0));
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let gone = self.0.actor().is_some_and(|actor| match actor {
            Actor::Unit(unit) => context.world().unit(unit).is_none(),
            Actor::Squad(squad) => context.world().squad(squad).is_none(),
        });
        if gone { Progress::Finished(Outcome::Done) } else { super::progress_of_intent(context) }
    }
}
