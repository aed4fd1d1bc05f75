//! Units' wishes for one tick: from a gait to a step, four units at a time.

use std::array::from_fn;

use glam::Vec2;
use warband_flight::{Handling, Motion};
use warband_model::UnitId;
use warband_separation::Body;
use warband_units::World;
use wide::f32x4;

use crate::drive;
use crate::gait::{Gait, Gaits, Manner, Quirk};
use crate::mover::Movers;
use crate::points::{LANES, Points};

/// The share of the gap between its last step and its wish that a unit closes, a second. Since the
/// last step includes pushes, one that is held back also presses less.
const RESPONSE: f32 = 12.0;
/// This near its aim, in tiles, a unit stands.
const THERE: f32 = 1e-3;

/// What the rest of the tick needs to know of a unit besides its body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    /// The way it wants to go, of length 1; zero if it wants to stand.
    pub heading: Vec2,
    /// The way it will face; zero if as before.
    pub facing: Vec2,
    pub manner: Manner,
    /// No step of this tick can bring it to a wall.
    pub is_in_the_open: bool,
}

/// What all strides of one tick go by.
#[derive(Clone, Copy)]
pub(crate) struct Strider<'a> {
    world: &'a World,
    movers: &'a Movers,
    gaits: &'a Gaits,
    /// For each kind.
    handlings: &'a [Handling],
    response: f32,
}

/// What a unit has in mind, before its weight has a say.
#[derive(Clone, Copy)]
struct Aim {
    /// From the unit to the point it makes for; zero if it wants to stand.
    offset: Vec2,
    /// The way it sets out, after veering.
    direction: Vec2,
    /// The longest step it wants.
    length: f32,
}

impl<'a> Strider<'a> {
    pub fn new(
        world: &'a World,
        movers: &'a Movers,
        gaits: &'a Gaits,
        handlings: &'a [Handling],
    ) -> Self {
        let response = (RESPONSE * world.settings.tick_seconds()).min(1.0);
        Self { world, movers, gaits, handlings, response }
    }

    /// Describes each unit's body, with the step that it wants.
    #[inline(always)]
    pub fn stride(
        &self,
        units: &[UnitId; LANES],
        bodies: &mut [Body; LANES],
        wishes: &mut [Wish; LANES],
    ) {
        let Self { world, response, .. } = *self;
        let gaits: [_; LANES] = from_fn(|lane| self.gaits.of(units[lane]));
        let starts = from_fn(|lane| world.units.position[units[lane]]);
        let from = Points::new(starts);
        let last_step = from - Points::new(from_fn(|lane| world.units.previous[units[lane]]));
        let [length, veer, radius, max_step] =
            f32x4::transpose(from_fn(|lane| gaits[lane].figures));
        let at_rest = |lane: usize, max_step: f32x4| {
            let gait = gaits[lane];
            let mut body =
                Body::new(starts[lane], radius.as_array()[lane], max_step.as_array()[lane]);
            (body.last_step, body.precedence) = (last_step.to_array()[lane], gait.precedence[0]);
            (body.layer, body.side) = (gait.layer, gait.side);
            body
        };
        if !length.simd_gt(f32x4::ZERO).any() && gaits.iter().all(|gait| gait.quirk.is_none()) {
            (0..LANES).for_each(|lane| bodies[lane] = at_rest(lane, max_step));
            return wishes.fill(Wish::default());
        }

        let footings: [_; LANES] = from_fn(|lane| world.grid.footing(gaits[lane].footing));
        let ease = f32x4::from(from_fn(|lane| footings[lane].ease_at(starts[lane])));
        let (length, max_step) = (
            length * ease,
            length.simd_gt(f32x4::ZERO).select(max_step * ease.fast_max(f32x4::ONE), max_step),
        );

        let offset = offset_to_target(from_fn(|lane| gaits[lane].course), from, length);
        let squared = offset.length_squared();
        let goes = squared.simd_ge(f32x4::splat(THERE * THERE)) & length.simd_gt(f32x4::ZERO);
        let (offset, distance) = (offset.masked(goes), squared.sqrt());
        let heading = (offset * (f32x4::ONE / distance)).masked(goes);
        let direction = heading.rotated((f32x4::ONE - veer * veer).sqrt(), veer);
        let is_far = goes & distance.simd_gt(length);
        let eased = last_step + (direction * length - last_step) * f32x4::splat(response);
        let to = from + feasible(eased.where_else(is_far, offset), last_step, max_step);

        let (to, heading) = (to.to_array(), heading.to_array());
        let (facing, goes) = (direction.masked(is_far).to_array(), goes.to_bitmask());
        for (lane, (body, wish)) in bodies.iter_mut().zip(wishes).enumerate() {
            let (gait, goes) = (gaits[lane], goes >> lane & 1 == 1);
            *body = at_rest(lane, max_step);
            (body.to, body.precedence) = (to[lane], gait.precedence[usize::from(goes)]);
            (wish.heading, wish.is_in_the_open) = (heading[lane], false);
            wish.facing = if gait.is_shuffling { Vec2::ZERO } else { facing[lane] };
            wish.manner = if goes { gait.manner } else { Manner::default() };
            if gait.quirk.is_some() {
                let (offset, direction) = (offset.to_array()[lane], direction.to_array()[lane]);
                let aim = Aim { offset, direction, length: length.as_array()[lane] };
                self.humour(units[lane], gait, aim, body, wish);
            }
        }
    }

    /// Slides a step along any wall in its way. In a loop of its own, the processor can wait for the
    /// ground under several units at once.
    #[inline(always)]
    pub fn mind_walls(&self, unit: UnitId, body: &mut Body, wish: &mut Wish) {
        if body.to != body.from {
            let footing = self.world.grid.footing(self.gaits.of(unit).footing);
            wish.is_in_the_open = footing.is_open_around(body.from, body.radius + body.max_step);
            if !wish.is_in_the_open {
                body.to = footing.slide(body.from, body.to, body.radius);
            }
        }
    }

    /// Corrects the common step for a unit's quirk.
    #[inline(never)]
    fn humour(&self, unit: UnitId, gait: &Gait, aim: Aim, body: &mut Body, wish: &mut Wish) {
        let (mover, facing) = (&self.movers.of[unit], self.world.units.facing[unit]);
        let handling = (gait.quirk == Some(Quirk::Heavy))
            .then(|| &self.handlings[usize::from(self.world.units.identity[unit].kind.number())]);
        if gait.quirk == Some(Quirk::Driven) {
            drive::stride(unit, body, wish, self.world);
        } else if aim.offset == Vec2::ZERO {
            let turned =
                |face| handling.map_or(face, |handling| handling.turn_towards(facing, face));
            wish.facing = mover.face.map_or(Vec2::ZERO, turned);
        } else if let Some(handling) = handling {
            wish.facing = Vec2::ZERO;
            let distance = aim.offset.length();
            // Even a heavy unit shuffles the last bit.
            if !gait.is_shuffling && distance > body.radius / 2.0 {
                let stops = mover.course.is_some_and(|course| course.stops());
                let motion = Motion { facing, speed: body.last_step.dot(facing).max(0.0) };
                let motion = handling.steer(motion, aim.direction * distance, aim.length, stops);
                wish.facing = motion.facing;
                body.to = body.from + body.feasible(motion.facing * motion.speed);
            }
        }
    }
}

/// To each course's aim, or to the point after it once the aim is reached or just passed.
#[inline(always)]
fn offset_to_target(courses: [f32x4; LANES], position: Points, step: f32x4) -> Points {
    let [x, y, then_x, then_y] = f32x4::transpose(courses);
    let (aim, then) = (Points { x, y }, Points { x: then_x, y: then_y });
    let (to_aim, step_squared) = (aim - position, step * step);
    let is_near = to_aim.length_squared().simd_lt(f32x4::splat(16.0) * step_squared);
    let is_passed =
        to_aim.length_squared().simd_le(step_squared) | to_aim.dot(then - aim).simd_lt(f32x4::ZERO);
    (then - position).where_else(is_near & is_passed, to_aim)
}

/// [`Body::feasible`] for four bodies.
#[inline(always)]
fn feasible(step: Points, last_step: Points, max_step: f32x4) -> Points {
    let (against, momentum) = (step.dot(last_step), last_step.length_squared());
    let brakes =
        against.simd_lt(f32x4::ZERO) & momentum.simd_gt(f32x4::splat(Body::CREEP * Body::CREEP));
    let step = step - last_step * (brakes & (against / momentum));
    let squared = step.length_squared();
    step * squared.simd_gt(max_step * max_step).select(max_step / squared.sqrt(), f32x4::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_steps_are_limited_as_each_would_be_alone() {
        let point =
            |number: i32| Vec2::new((number % 7 - 3) as f32, (number / 7 - 3) as f32) * 0.017;
        for (last, first) in (0..49).flat_map(|last| (0..49).map(move |first| (last, first))) {
            let mut body = Body::new(Vec2::ZERO, 0.4, 0.06);
            body.last_step = point(last);
            let steps = from_fn(|lane| point(first + lane as i32));
            let last_steps = Points::new([body.last_step; LANES]);
            let together = feasible(Points::new(steps), last_steps, f32x4::splat(body.max_step));
            assert_eq!(together.to_array(), steps.map(|step| body.feasible(step)));
        }
    }
}
