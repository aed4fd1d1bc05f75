//! One unit's wish for one tick: from its course to a step.

use glam::Vec2;
use warband_flight::{Handling, Motion};
use warband_model::UnitId;
use warband_separation::Body;
use warband_units::World;

use crate::mover::{Course, Mover};
use crate::traffic::Current;

/// Pushed or not, a unit never covers more than this multiple of its own step.
const HASTE: f32 = 1.08;
/// The share of the gap between its last step and its wish that a unit closes, a second. Since the
/// last step includes pushes, one that is held back also presses less.
const RESPONSE: f32 = 12.0;

/// The precedence of bodies, lowest first. A place in a queue adds to the last.
const ASLEEP: u8 = 0;
const AT_EASE: u8 = 1;
const MAKING_WAY: u8 = 2;
pub(crate) const UNDERWAY: u8 = 3;

/// What the rest of the tick needs to know of a unit besides its body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    /// The way it wants to go, of length 1; zero if it wants to stand.
    pub heading: Vec2,
    pub facing: Vec2,
    pub current: Current,
    /// No step of this tick can bring it to a wall.
    pub is_in_the_open: bool,
    /// It just walks on, so its mover needs no attention after the step.
    pub is_routine: bool,
    /// It must look around even if everyone near goes its way.
    pub is_wary: bool,
    pub is_stalled: bool,
}

/// A structure on the ground is a wall rather than a body.
#[inline]
pub(crate) fn collides(world: &World, unit: UnitId) -> bool {
    let body = &world.units.body[unit];
    body.layer.is_some() && (!body.structure || body.flying)
}

/// A unit that wants to stand.
#[inline]
pub(crate) fn standing_body(
    unit: UnitId,
    mover: &Mover,
    is_awake: bool,
    world: &World,
    seconds: f32,
) -> (Body, Wish) {
    let (position, details) = (world.units.position[unit], &world.units.body[unit]);
    let mut body = Body::new(position, details.radius, HASTE * details.speed * seconds);
    body.last_step = position - world.units.previous[unit];
    body.side = details.team.number();
    body.layer = details.layer.filter(|_| collides(world, unit)).map(|layer| layer.0);
    body.precedence = match is_awake {
        _ if mover.anchored || details.speed == 0.0 => Body::ANCHORED,
        true => AT_EASE,
        false => ASLEEP,
    };
    (
        body,
        Wish {
            facing: world.units.facing[unit],
            current: Current::of(Vec2::ZERO, body.side),
            ..Wish::default()
        },
    )
}

#[inline]
pub(crate) fn stride(
    unit: UnitId,
    mover: &Mover,
    world: &World,
    handling: Option<&Handling>,
    seconds: f32,
) -> (Body, Wish) {
    let details = &world.units.body[unit];
    let (mut body, mut wish) = standing_body(unit, mover, true, world, seconds);
    if mover.is_driven {
        return crate::drive::stride(unit, (body, wish), world, seconds);
    }
    let footing = world.grid.footing(details.footing);
    let ease = footing.ease_at(body.from);
    body.max_step *= if ease > 1.0 { ease } else { 1.0 };
    wish.is_in_the_open = footing.is_open_around(body.from, details.radius + body.max_step);

    let course = mover.present_course().filter(|_| body.precedence != Body::ANCHORED);
    let length =
        course.map_or(
            0.0,
            |course| if course.speed < details.speed { course.speed } else { details.speed },
        ) * seconds
            * ease;
    let offset = course.map_or(Vec2::ZERO, |course| target(course, body.from, length) - body.from);
    let distance = offset.length();
    if distance < 1e-3 {
        let turned =
            |face: Vec2| handling.map_or(face, |handling| handling.turn_towards(wish.facing, face));
        wish.facing = mover.face.map_or(wish.facing, turned);
        return (body, wish);
    }

    wish.heading = offset * distance.recip();
    // A unit shuffles aside and back without turning, and even a heavy one shuffles the last bit.
    let is_shuffling = mover.yielding.is_some() || mover.home.is_some();
    let veer = if is_shuffling { 0.0 } else { mover.outlook.veer };
    let direction = if veer == 0.0 {
        wish.heading
    } else {
        Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(wish.heading)
    };
    let step = match handling {
        Some(handling) if !is_shuffling && distance > details.radius / 2.0 => {
            let motion =
                Motion { facing: wish.facing, speed: body.last_step.dot(wish.facing).max(0.0) };
            let motion = handling.steer(
                motion,
                direction * distance,
                length,
                course.is_some_and(|course| course.stops()),
            );
            wish.facing = motion.facing;
            motion.facing * motion.speed
        }
        _ if distance <= length => offset,
        _ => {
            if !is_shuffling && handling.is_none() {
                wish.facing = direction;
            }
            body.last_step
                + (direction * length - body.last_step)
                    * if RESPONSE * seconds < 1.0 { RESPONSE * seconds } else { 1.0 }
        }
    };
    body.to = body.from + body.feasible(step);
    if !wish.is_in_the_open {
        body.to = footing.slide(body.from, body.to, details.radius);
    }

    if mover.yielding.is_some() {
        body.precedence = MAKING_WAY;
    } else if !mover.bearing.meek {
        body.precedence = UNDERWAY + mover.bearing.queue_rank;
    }
    wish.is_routine = mover.yielding.is_none() && mover.stamp.is_none() && !mover.bearing.stalled;
    wish.is_wary = is_shuffling || !mover.outlook.is_blank();
    wish.is_stalled = mover.bearing.stalled;
    if !is_shuffling && !mover.bearing.meek {
        wish.current = Current::of(wish.heading, body.side);
    }
    (body, wish)
}

/// The course's aim, or the point after it once the aim is reached or just passed.
#[inline]
fn target(course: Course, position: Vec2, step: f32) -> Vec2 {
    let (to_aim, step_squared) = (course.aim - position, step * step);
    let is_near = to_aim.length_squared() < 16.0 * step_squared;
    if is_near
        && (to_aim.length_squared() <= step_squared || to_aim.dot(course.then - course.aim) < 0.0)
    {
        course.then
    } else {
        course.aim
    }
}
