//! Get near some tiles.

use serde::{Deserialize, Serialize};
use warband_grid::Area;
use warband_units::Intent;

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ApproachArea {
    pub area: Area,
    pub range: f32,
}

impl Persistent for ApproachArea {
    const NAME: &'static str = "approach_area";
}

impl Command for ApproachArea {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        super::pursue(context, Intent::ApproachArea { area: self.area, range: self.range });
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        super::progress_of_intent(context)
    }
}
