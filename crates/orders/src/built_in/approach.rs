//! Get near a unit or structure.

use serde::{Deserialize, Serialize};
use warband_model::UnitId;
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Approach {
    pub target: UnitId,
    pub range: f32,
}

impl Persistent for Approach {
    const NAME: &'static str = "approach";
}

impl Command for Approach {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::Approach { target: self.target, range: self.range });
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        super::progress_of_intent(context)
    }
}
