//! Stay near a unit or squad for as long as it is on the map.

use serde::{Deserialize, Serialize};
use warband_model::Actor;
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Follow(pub Actor);

impl Persistent for Follow {
    const NAME: &'static str = "follow";
}

impl Command for Follow {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::Follow(self.0));
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        super::progress_of_intent(context)
    }
}
