//! Steps at a velocity that is given outright, with no route and no courtesy.

use glam::Vec2;
use warband_separation::Body;
use warband_units::{Intent, Row, World};

use crate::gait::UNDERWAY;
use crate::mover::Mover;
use crate::stride::Wish;

/// Notes whether a unit is driven. One that is driven at no speed only turns.
pub(crate) fn take_up(mover: &mut Mover, intent: &Intent) {
    mover.is_driven = false;
    if let Intent::Drive { velocity, facing } = *intent {
        mover.is_driven = velocity != Vec2::ZERO;
        mover.face = Some(facing).filter(|_| !mover.is_driven);
    }
}

/// The step of a unit that is driven. It has no momentum.
pub(crate) fn stride(row: Row, body: &mut Body, wish: &mut Wish, world: &World) {
    if let Some(unit) = world.units().in_row(row)
        && let Intent::Drive { velocity, facing } = *world.intent_of(unit)
        && world.units().body[unit].speed > 0.0
    {
        let step = velocity * world.settings().tick_seconds();
        body.max_step = body.max_step.max(step.length());
        (body.to, body.last_step, body.precedence) = (body.from + step, Vec2::ZERO, UNDERWAY);
        wish.is_in_the_open = false;
        (wish.heading, wish.facing) = (velocity.normalize_or_zero(), facing);
    }
}
