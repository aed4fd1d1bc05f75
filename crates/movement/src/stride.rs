//! One unit's wish for one tick: from its course to a step.

use glam::Vec2;
use warband_flight::{Handling, Motion};
use warband_model::UnitId;
use warband_separation::Body;
use warband_units::World;

use crate::mover::Mover;

/// Pushed or not, a unit never covers more than this multiple of its own step.
const HASTE: f32 = 1.08;
/// The share of the gap between its last step and its wish that a unit closes each tick at 20 a
/// second. Since the last step includes pushes, one that is held back also presses less.
const RESPONSE: f32 = 0.6;

/// The precedence of bodies, lowest first.
const ASLEEP: u8 = 0;
const AT_EASE: u8 = 1;
const MAKING_WAY: u8 = 2;
const UNDERWAY: u8 = 3;

/// What a unit wants to do in this tick.
#[derive(Debug)]
pub(crate) struct Stride {
    pub body: Body,
    /// The way it wants to go, of length 1; zero if it wants to stand.
    pub heading: Vec2,
    pub facing: Vec2,
}

/// A unit as the contact solver sees it, standing.
#[inline]
pub(crate) fn standing_body(unit: UnitId, mover: &Mover, world: &World) -> Body {
    let (position, details) = (world.units.position[unit], &world.units.body[unit]);
    let mut body =
        Body::new(position, details.radius, HASTE * details.speed * world.settings.tick_seconds());
    body.last_step = position - world.units.previous[unit];
    body.side = details.team.number();
    body.layer = details.layer.map_or(0, |layer| layer.0);
    body.precedence = if mover.anchored || details.speed == 0.0 {
        Body::ANCHORED
    } else if mover.awake {
        AT_EASE
    } else {
        ASLEEP
    };
    body
}

#[inline]
pub(crate) fn stride(
    unit: UnitId,
    mover: &Mover,
    world: &World,
    handling: Option<&Handling>,
) -> Stride {
    let (details, facing) = (&world.units.body[unit], world.units.facing[unit]);
    let mut body = standing_body(unit, mover, world);
    let turned =
        |towards: Vec2| handling.map_or(towards, |handling| handling.turn_towards(facing, towards));
    let standing = Stride { body, heading: Vec2::ZERO, facing: mover.face.map_or(facing, turned) };
    let is_shuffling = mover.yielding.is_some() || mover.home.is_some();
    let Some(course) = mover.present_course().filter(|_| body.precedence != Body::ANCHORED) else {
        return standing;
    };

    let footing = world.grid.footing(details.footing);
    let cost = if footing.nodes().is_uniform() {
        footing.least_cost()
    } else {
        footing.cost_at(body.from)
    };
    let length = course.speed.min(details.speed) * world.settings.tick_seconds() / cost;
    body.max_step = body.max_step.max(body.max_step / cost);
    let is_past_aim = body.from.distance_squared(course.aim) <= length * length
        || (course.aim - body.from).dot(course.then - course.aim) < 0.0
            && body.from.distance_squared(course.aim) < 16.0 * length * length;
    let offset = if is_past_aim { course.then } else { course.aim } - body.from;
    let distance = offset.length();
    if distance < 1e-3 {
        return standing;
    }

    let heading = offset / distance;
    let veer = if is_shuffling { 0.0 } else { mover.outlook.veer };
    let direction = if veer == 0.0 {
        heading
    } else {
        Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(heading)
    };
    let (step, facing) = match handling {
        // Even a heavy unit shuffles the last bit, or aside, without turning.
        Some(handling) if !is_shuffling && distance > details.radius / 2.0 => {
            let motion = Motion { facing, speed: body.last_step.dot(facing).max(0.0) };
            let motion = handling.steer(motion, direction * distance, length, course.stops());
            (motion.facing * motion.speed, motion.facing)
        }
        _ if distance <= length => (offset, facing),
        _ => {
            let response = (RESPONSE * 20.0 * world.settings.tick_seconds()).min(1.0);
            let keeps_facing = is_shuffling || handling.is_some();
            (
                body.last_step.lerp(direction * length, response),
                if keeps_facing { facing } else { direction },
            )
        }
    };
    body.to = footing.slide(body.from, body.from + body.feasible(step), details.radius);
    if mover.yielding.is_some() {
        body.precedence = MAKING_WAY;
    } else if !mover.bearing.meek {
        body.precedence = UNDERWAY + mover.bearing.queue_rank;
    }
    Stride { body, heading, facing }
}
