//! Attack a unit while the team sees it, and otherwise go to where it was last seen.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::{Destination, Outcome, Target, UnitId};
use warband_units::{Intent, Status};

use crate::{Command, CommandContext, Persistent, Progress};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hunt {
    target: UnitId,
    last_seen: Option<Vec2>,
    /// Fog is a tick behind units that are new, so the first look is not the last.
    has_looked: bool,
}

impl Hunt {
    pub fn new(target: UnitId) -> Self {
        Self { target, last_seen: None, has_looked: false }
    }
}

impl Persistent for Hunt {
    /// Not "hunt", which a game may well have taken for a command of its own.
    const NAME: &'static str = "attack_last_seen";
}

impl Command for Hunt {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let (attack, world) = (Intent::Attack(Target::Unit(self.target)), context.world());
        let Some(view) = context.unit().map(|unit| world.seen_by(unit.team())) else {
            return Progress::Finished(Outcome::Cancelled);
        };
        // Only a death that was seen ends it, or the order would tell what the fog hides.
        if context.intent() == attack && world.unit(self.target).is_none() {
            return Progress::Finished(Outcome::Done);
        }
        let seen = view.unit(self.target).map(|target| target.position());
        let landmark = || Some(view.landmarks().find(|it| it.unit == self.target)?.position);
        self.last_seen = seen.or(self.last_seen).or_else(landmark);
        let intent = match (seen, self.last_seen) {
            (Some(_), _) => attack,
            (None, Some(point)) => Intent::Move(Destination::new(point)),
            (None, None) if !std::mem::replace(&mut self.has_looked, true) => {
                return Progress::Running;
            }
            (None, None) => return Progress::Finished(Outcome::Lost),
        };
        if context.intent() != intent {
            super::pursue(context, intent);
        }
        match context.status() {
            Status::Underway => Progress::Running,
            _ if seen.is_none() => Progress::Finished(Outcome::Lost),
            _ => super::progress_of_intent(context),
        }
    }
}
