//! One unit's wish for one tick: from its course to a step.
//!
//! It is worked out in three stages, each a loop over all units. A short loop lets the processor
//! wait for several units' memory or square roots at once.

use glam::Vec2;
use warband_flight::{Handling, Motion};
use warband_model::{KindId, UnitId};
use warband_separation::Body;
use warband_units::World;

use crate::drive;
use crate::mover::{Course, Mover};
use crate::traffic::Current;

/// Pushed or not, a unit never covers more than this multiple of its own step.
const HASTE: f32 = 1.08;
/// The share of the gap between its last step and its wish that a unit closes, a second. Since the
/// last step includes pushes, one that is held back also presses less.
const RESPONSE: f32 = 12.0;
/// This near its aim, in tiles, a unit stands.
const THERE: f32 = 1e-3;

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

/// The step that a unit has in mind, before weight and momentum have their say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    /// From the unit to the point it makes for; zero if there is no step to work out.
    offset: Vec2,
    /// The longest step it wants.
    length: f32,
    veer: f32,
    kind: KindId,
    stops: bool,
    /// It goes aside or back, which it does without turning.
    is_shuffling: bool,
    is_meek: bool,
}

/// What all strides of one tick go by.
#[derive(Clone, Copy)]
pub(crate) struct Strider<'a> {
    world: &'a World,
    /// For each kind that does not turn and start at once.
    handlings: &'a [Option<Handling>],
    seconds: f32,
    response: f32,
}

/// A structure on the ground is a wall rather than a body.
#[inline]
pub(crate) fn collides(world: &World, unit: UnitId) -> bool {
    let body = &world.units.body[unit];
    body.layer.is_some() && (!body.structure || body.flying)
}

impl<'a> Strider<'a> {
    pub fn new(world: &'a World, handlings: &'a [Option<Handling>]) -> Self {
        let seconds = world.settings.tick_seconds();
        Self { world, handlings, seconds, response: (RESPONSE * seconds).min(1.0) }
    }

    /// The first stage: a unit as it stands, and what it has in mind.
    #[inline(always)]
    pub fn aim(
        &self,
        unit: UnitId,
        mover: &Mover,
        is_awake: bool,
        body: &mut Body,
        wish: &mut Wish,
    ) -> Aim {
        let units = &self.world.units;
        let (position, details) = (units.position[unit], &units.body[unit]);
        let is_anchored = mover.anchored || details.speed == 0.0;
        *body = Body::new(position, details.radius, HASTE * details.speed * self.seconds);
        body.last_step = position - units.previous[unit];
        body.side = details.team.number();
        body.layer = details.layer.filter(|_| collides(self.world, unit)).map(|layer| layer.0);
        body.precedence = if is_anchored {
            Body::ANCHORED
        } else if is_awake {
            AT_EASE
        } else {
            ASLEEP
        };
        *wish = Wish {
            facing: units.facing[unit],
            current: Current::of(Vec2::ZERO, body.side),
            ..Wish::default()
        };
        if !is_awake {
            return Aim::default();
        }
        if mover.is_driven {
            drive::stride(unit, body, wish, self.world);
            return Aim::default();
        }
        let ease = self.world.grid.footing(details.footing).ease_at(position);
        body.max_step *= if ease > 1.0 { ease } else { 1.0 };
        let Some(course) = mover.present_course().filter(|_| !is_anchored) else {
            return self.stand(mover, wish);
        };
        let speed = if course.speed < details.speed { course.speed } else { details.speed };
        let length = speed * self.seconds * ease;
        let offset = target(course, position, length) - position;
        if offset.length_squared() < THERE * THERE {
            return self.stand(mover, wish);
        }

        let is_shuffling = mover.yielding.is_some() || mover.home.is_some();
        if mover.yielding.is_some() {
            body.precedence = MAKING_WAY;
        } else if !mover.bearing.meek {
            body.precedence = UNDERWAY + mover.bearing.queue_rank;
        }
        wish.is_routine = mover.yielding.is_none() & mover.stamp.is_none() & !mover.bearing.stalled;
        wish.is_wary = is_shuffling | !mover.outlook.is_blank();
        wish.is_stalled = mover.bearing.stalled;
        Aim {
            offset,
            length,
            veer: if is_shuffling { 0.0 } else { mover.outlook.veer },
            kind: mover.kind,
            stops: course.stops(),
            is_shuffling,
            is_meek: mover.bearing.meek,
        }
    }

    /// The second stage: the step that comes of an aim.
    #[inline(always)]
    pub fn step(&self, aim: &Aim, body: &mut Body, wish: &mut Wish) {
        if aim.offset == Vec2::ZERO {
            return;
        }
        let distance = aim.offset.length();
        wish.heading = aim.offset * distance.recip();
        let direction =
            Vec2::new((1.0 - aim.veer * aim.veer).sqrt(), aim.veer).rotate(wish.heading);
        let step = match self.handling(aim.kind) {
            // Even a heavy unit shuffles the last bit.
            Some(handling) if !aim.is_shuffling && distance > body.radius / 2.0 => {
                let motion =
                    Motion { facing: wish.facing, speed: body.last_step.dot(wish.facing).max(0.0) };
                let motion = handling.steer(motion, direction * distance, aim.length, aim.stops);
                wish.facing = motion.facing;
                motion.facing * motion.speed
            }
            _ if distance <= aim.length => aim.offset,
            handling => {
                if !aim.is_shuffling && handling.is_none() {
                    wish.facing = direction;
                }
                body.last_step + (direction * aim.length - body.last_step) * self.response
            }
        };
        body.to = body.from + body.feasible(step);
        if !aim.is_shuffling && !aim.is_meek {
            wish.current = Current::of(wish.heading, body.side);
        }
    }

    /// The third stage: the step slides along any wall in its way.
    #[inline(always)]
    pub fn mind_walls(&self, unit: UnitId, body: &mut Body, wish: &mut Wish) {
        if body.to != body.from {
            let footing = self.world.grid.footing(self.world.units.body[unit].footing);
            wish.is_in_the_open = footing.is_open_around(body.from, body.radius + body.max_step);
            if !wish.is_in_the_open {
                body.to = footing.slide(body.from, body.to, body.radius);
            }
        }
    }

    fn stand(&self, mover: &Mover, wish: &mut Wish) -> Aim {
        if let Some(face) = mover.face {
            let handling = self.handling(mover.kind);
            wish.facing =
                handling.map_or(face, |handling| handling.turn_towards(wish.facing, face));
        }
        Aim::default()
    }

    #[inline]
    fn handling(&self, kind: KindId) -> Option<&'a Handling> {
        self.handlings[usize::from(kind.number())].as_ref()
    }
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
