//! Attack-move between two points until replaced. A leg that cannot be finished turns back where it ends.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::Destination;
use warband_units::{Intent, Status};

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Patrol {
    to: Vec2,
    /// The other end. It is where the patrol starts, not where it was queued.
    from: Option<Vec2>,
}

impl Patrol {
    pub fn to(point: Vec2) -> Self {
        Self { to: point, from: None }
    }
}

impl Persistent for Patrol {
    const NAME: &'static str = "patrol";
}

impl Command for Patrol {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        self.from = self.from.or_else(|| context.world().centre_of(context.actor()));
        super::pursue(context, Intent::AttackMove(Destination::new(self.to)));
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        if context.status() != Status::Underway {
            if let Some(from) = &mut self.from {
                std::mem::swap(from, &mut self.to);
            }
            self.init(context);
        }
        Progress::Running
    }
}
