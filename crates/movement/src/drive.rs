//! Steps at a velocity that is given outright, with no route and no courtesy.

use glam::Vec2;
use warband_model::UnitId;
use warband_separation::Body;
use warband_units::{Intent, World};

use crate::mover::Mover;
use crate::stride::{UNDERWAY, Wish};

/// Notes whether a unit is driven. One that is driven at no speed only turns.
pub(crate) fn take_up(mover: &mut Mover, intent: &Intent) {
    mover.is_driven = false;
    if let Intent::Drive { velocity, facing } = *intent {
        mover.is_driven = velocity != Vec2::ZERO;
        mover.face = Some(facing).filter(|_| !mover.is_driven);
    }
}

/// The step of a unit that is driven. It slides along walls, and has no momentum.
pub(crate) fn stride(
    unit: UnitId,
    (mut body, wish): (Body, Wish),
    world: &World,
    seconds: f32,
) -> (Body, Wish) {
    let details = &world.units.body[unit];
    let Intent::Drive { velocity, facing } = *world.intent_of(unit) else { return (body, wish) };
    if details.speed == 0.0 {
        return (body, wish);
    }
    let (footing, step) = (world.grid.footing(details.footing), velocity * seconds);
    body.max_step = body.max_step.max(step.length());
    (body.to, body.last_step, body.precedence) = (body.from + step, Vec2::ZERO, UNDERWAY);
    let is_in_the_open = footing.is_open_around(body.from, details.radius + body.max_step);
    if !is_in_the_open {
        body.to = footing.slide(body.from, body.to, details.radius);
    }
    (body, Wish { heading: velocity.normalize_or_zero(), facing, is_in_the_open, ..wish })
}
