//! Feeling a way round an obstacle, without a plan.

use warband_behavior::Status;

use super::collisions::SOLID;
use crate::filter::Filter;
use crate::heading::greater_axis;
use crate::memory::{Note, Skirting};
use crate::reading::Result;
use crate::{Action, Reading, Thought};

/// How far to its side, in tiles, a unit feels for the obstacle.
const FEELER: f32 = 0.6;

pub(super) fn skirt(node: &mut Reading) -> Result<Action> {
    let (filter, ticks, solid) = (node.filter_or(SOLID)?, node.ticks()?, Filter::any_of(SOLID));
    Ok(Action::new(move |thought, memory| {
        let mut skirting = match memory.note {
            Note::Skirting(skirting) => skirting,
            _ => match Skirting::begin(thought, &filter) {
                Some(skirting) => skirting,
                None => return Status::Failure,
            },
        };
        let is_stopped = memory.age > 0 && thought.stopper(&solid).is_some();
        if skirting.rounded > 0 || skirting.is_clear(thought) {
            if skirting.rounded >= ticks || skirting.rounded > 0 && is_stopped {
                return Status::Success;
            }
            skirting.rounded += 1;
            thought.walk(skirting.inwards);
        } else {
            skirting.along *= if is_stopped { -1.0 } else { 1.0 };
            thought.walk(skirting.along);
        }
        memory.note = Note::Skirting(skirting);
        Status::Running
    }))
}

impl Skirting {
    /// Walls lie along the axes, so the heading that the unit turns from is squared to them first.
    fn begin(thought: &mut Thought, filter: &Filter) -> Option<Self> {
        let contact = thought.stopper(filter)?;
        let inwards = greater_axis(contact.normal);
        let side = inwards.perp().dot(thought.position() - contact.centre).signum();
        Some(Self { inwards, along: inwards.perp() * side, rounded: 0 })
    }

    fn is_clear(&self, thought: &Thought) -> bool {
        let (here, body) = (thought.position(), thought.body());
        thought.world.grid().nav_layer(body.nav_layer).is_clear(
            here,
            here + self.inwards * FEELER,
            body.radius,
        )
    }
}
