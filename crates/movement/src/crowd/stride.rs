//! Units' wishes for one tick: from a steering input to a step, four units at a time.

use std::array::from_fn;
use std::hint::select_unpredictable;

use glam::Vec2;
use warband_flight::{Handling, Motion, is_within_shuffle};
use warband_grid::Tile;
use warband_separation::{Body, LANES, Limits, Points, ways};
use warband_units::{Intent, Key, LOOK_AHEAD, Row, World, prefetch};
use wide::{f32x4, i32x4};

use super::input::{Manner, Quirk, SteeringInput, SteeringInputs, UNDERWAY};
use crate::interval::Interval;
use crate::movers::Movers;
use crate::tuning::RESPONSE;

/// This near its aim, in tiles, a unit stands.
const THERE: f32 = 1e-3;

/// What the rest of the tick needs to know of a unit besides its body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Wish {
    /// The way it wants to go, of length 1; zero if it wants to stand.
    pub heading: Vec2,
    /// The way it will face; zero if as before.
    pub facing: Vec2,
    pub manner: Manner,
    /// No step of this tick can bring it to a wall.
    pub is_in_the_open: bool,
    pub is_fighting: bool,
    pub may_spread: bool,
}

/// What all strides of one tick go by.
#[derive(Clone, Copy)]
pub(crate) struct Strider<'a> {
    pub world: &'a World,
    pub movers: &'a Movers,
    inputs: &'a [SteeringInput],
    positions: &'a [Vec2],
    previous: &'a [Vec2],
    /// For each kind.
    handlings: &'a [Handling],
    response: f32,
    /// The steps in a stride, squared.
    stride_squared: f32,
    /// No terrain changes any speed.
    is_all_plain: bool,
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
        inputs: &'a SteeringInputs,
        handlings: &'a [Handling],
    ) -> Self {
        let response = (RESPONSE * world.settings().tick_seconds()).min(1.0);
        let steps = Interval::now(world).gauge_by_step(0.0, 1.0).stride;
        let stride_squared = steps * steps;
        let (positions, previous) = (world.units().position.rows(), world.units().previous.rows());
        let (inputs, is_all_plain) =
            (inputs.rows(), world.grid().nav_layers().all(|(_, it)| it.is_plain()));
        Self {
            world,
            movers,
            inputs,
            positions,
            previous,
            handlings,
            response,
            stride_squared,
            is_all_plain,
        }
    }

    /// Describes each unit's body as if it stood still.
    #[inline(never)]
    pub fn describe(&self, rows: &[Row], bodies: &mut [Body], wishes: &mut [Wish]) {
        // With columns of one length, one test of bounds serves all.
        let count = self.inputs.len().min(self.positions.len()).min(self.previous.len());
        let (inputs, positions, previous) =
            (&self.inputs[..count], &self.positions[..count], &self.previous[..count]);
        let Some(first) = rows.first() else { return };
        let mut nav_layer = (
            inputs[first.row()].nav_layer,
            self.world.grid().nav_layer(inputs[first.row()].nav_layer),
        );
        for (index, (row, (body, wish))) in
            rows.iter().map(|row| row.row()).zip(bodies.iter_mut().zip(wishes)).enumerate()
        {
            if let Some(&later) = rows.get(index + 4 * LOOK_AHEAD) {
                inputs.get(later.row()).inspect(|input| prefetch(&input.figures));
                self.world.units().position.prefetch(later);
                self.world.units().previous.prefetch(later);
            }
            let (input, position) = (&inputs[row], positions[row]);
            let [.., radius, max_step] = input.figures.to_array();
            *body = Body::new(position, radius, max_step);
            body.last_step = position - previous[row];
            (body.layer, body.side, body.precedence) =
                (input.layer, input.side, input.precedence[0]);
            if input.nav_layer != nav_layer.0 {
                nav_layer = (input.nav_layer, self.world.grid().nav_layer(input.nav_layer));
            }
            let [x, y, ..] =
                f32x4::from([position.x, position.y, 0.0, 0.0]).fast_trunc_int().to_array();
            let is_in_the_open = nav_layer.1.rough_clearance(Tile::new(x, y)) >= input.clearance;
            let SteeringInput { is_fighting, may_spread, .. } = *input;
            *wish = Wish { is_in_the_open, is_fighting, may_spread, ..Wish::default() };
        }
    }

    /// Gives each of those bodies the step that its unit wants.
    #[inline(never)]
    pub fn stride(
        &self,
        rows: &[[Row; LANES]],
        bodies: &mut [[Body; LANES]],
        wishes: &mut [[Wish; LANES]],
    ) {
        for (rows, (bodies, wishes)) in rows.iter().zip(bodies.iter_mut().zip(wishes)) {
            self.stride_four(rows, bodies, wishes);
        }
    }

    /// Whether no step of this tick can bring a unit to a wall. [`Self::describe`] errs towards no.
    #[inline]
    pub fn is_in_the_open(&self, row: Row, body: &Body) -> bool {
        let nav_layer = self.world.grid().nav_layer(self.inputs[row.row()].nav_layer);
        nav_layer.free_radius(body.from) >= body.radius + body.max_step
    }

    /// Where a unit ends if it tries a step.
    #[inline]
    pub fn slide(&self, row: Row, from: Vec2, to: Vec2) -> Vec2 {
        let input = &self.inputs[row.row()];
        self.world.grid().nav_layer(input.nav_layer).slide(from, to, input.figures.as_array()[2])
    }

    #[inline(always)]
    fn stride_four(
        &self,
        rows: &[Row; LANES],
        bodies: &mut [Body; LANES],
        wishes: &mut [Wish; LANES],
    ) {
        let inputs: [_; LANES] = from_fn(|lane| &self.inputs[rows[lane].row()]);
        let ([from, _], mut limits) = (ways(bodies.each_ref()), Limits::of(bodies.each_ref()));
        let [mut length, veer, ..] = f32x4::transpose(from_fn(|lane| inputs[lane].figures));
        let (last_step, is_willing) = (limits.last_step, length.simd_gt(f32x4::ZERO));
        if !self.is_all_plain {
            let ease = f32x4::from(from_fn(|lane| {
                self.world.grid().nav_layer(inputs[lane].nav_layer).ease_at(bodies[lane].from)
            }));
            length *= ease;
            limits.max_step *= (ease & is_willing).fast_max(f32x4::ONE);
            for (lane, (body, wish)) in bodies.iter_mut().zip(&mut *wishes).enumerate() {
                wish.is_in_the_open &= limits.max_step.as_array()[lane] == body.max_step;
                body.max_step = limits.max_step.as_array()[lane];
            }
        }

        let offset = offset_to_target(
            from_fn(|lane| inputs[lane].course),
            from,
            length,
            self.stride_squared,
        );
        let squared = offset.length_squared();
        let goes = squared.simd_ge(f32x4::splat(THERE * THERE)) & is_willing;
        let (offset, distance) = (offset.masked(goes), squared.sqrt());
        let heading = (offset * (f32x4::ONE / distance)).masked(goes);
        let direction = heading.rotated((f32x4::ONE - veer * veer).sqrt(), veer);
        let is_far = goes & distance.simd_gt(length);
        let eased = last_step + (direction * length - last_step) * f32x4::splat(self.response);
        let to = from + limits.feasible(eased.where_else(is_far, offset));

        let shuffles = i32x4::from(from_fn(|lane| i32::from(inputs[lane].is_shuffling)));
        let turns = is_far & shuffles.round_float().simd_eq(f32x4::ZERO);
        let (to, looks, goes) =
            (to.to_array(), heading.zip(direction.masked(turns)), goes.to_bitmask());
        for (lane, (body, wish)) in bodies.iter_mut().zip(&mut *wishes).enumerate() {
            let (input, goes) = (inputs[lane], goes >> lane & 1 == 1);
            (body.to, body.precedence) = (to[lane], input.precedence[usize::from(goes)]);
            [wish.heading, wish.facing] = looks[lane];
            wish.manner = *select_unpredictable(goes, &input.manner, &Manner::STANDING);
        }
        if inputs.iter().any(|input| input.quirk.is_some()) {
            let (offset, direction) = (offset.to_array(), direction.to_array());
            for lane in (0..LANES).filter(|&lane| inputs[lane].quirk.is_some()) {
                let aim = Aim {
                    offset: offset[lane],
                    direction: direction[lane],
                    length: length.as_array()[lane],
                };
                self.correct(rows[lane], aim, &mut bodies[lane], &mut wishes[lane]);
            }
        }
    }

    /// Corrects the common step for a unit's quirk.
    #[inline(never)]
    fn correct(&self, unit: Row, aim: Aim, body: &mut Body, wish: &mut Wish) {
        let input = &self.inputs[unit.row()];
        let (mover, facing) = (&self.movers[unit], self.world.units().facing[unit]);
        let handling = (input.quirk == Some(Quirk::Heavy))
            .then(|| &self.handlings[usize::from(self.world.units().identity[unit].kind.number())]);
        if input.quirk == Some(Quirk::Driven) {
            drive(unit, body, wish, self.world);
        } else if aim.offset == Vec2::ZERO {
            let turned =
                |face| handling.map_or(face, |handling| handling.turn_towards(facing, face));
            wish.facing = mover.face.map_or(Vec2::ZERO, turned);
        } else if let Some(handling) = handling {
            wish.facing = Vec2::ZERO;
            let distance = aim.offset.length();
            if !input.is_shuffling && !is_within_shuffle(distance, body.radius) {
                let stops = mover.state.course().is_some_and(|course| course.stops());
                // Grinding along a wall would take its speed faster than it gains any.
                let ahead = body.from + aim.direction * distance.min(body.radius / 2.0);
                let slid =
                    if wish.is_in_the_open { ahead } else { self.slide(unit, body.from, ahead) };
                let direction = if slid == ahead {
                    aim.direction
                } else {
                    (slid - body.from).normalize_or(aim.direction)
                };
                let motion = Motion::after_step(facing, body.last_step);
                let motion = handling.steer(motion, direction * distance, aim.length, stops);
                wish.facing = motion.facing;
                body.to = body.from + body.feasible(motion.facing * motion.speed);
            }
        }
    }
}

/// The step of a unit whose velocity is given outright. It has no momentum.
fn drive(row: Row, body: &mut Body, wish: &mut Wish, world: &World) {
    if let Some(unit) = world.units().in_row(row)
        && let Intent::Drive { velocity, facing } = *world.intent_of(unit)
        && world.units().body[unit].speed > 0.0
    {
        let step = velocity * world.settings().tick_seconds();
        body.max_step = body.max_step.max(step.length());
        (body.to, body.last_step, body.precedence) = (body.from + step, Vec2::ZERO, UNDERWAY);
        (wish.heading, wish.facing, wish.is_in_the_open) =
            (velocity.normalize_or_zero(), facing, false);
    }
}

/// To each course's aim, or to the point after it once the aim is reached, or passed by less
/// than a stride.
#[inline(always)]
fn offset_to_target(
    courses: [f32x4; LANES],
    position: Points,
    step: f32x4,
    stride_squared: f32,
) -> Points {
    let [x, y, then_x, then_y] = f32x4::transpose(courses);
    let (aim, then) = (Points { x, y }, Points { x: then_x, y: then_y });
    let (to_aim, step_squared) = (aim - position, step * step);
    let is_near = to_aim.length_squared().simd_lt(f32x4::splat(stride_squared) * step_squared);
    let is_passed =
        to_aim.length_squared().simd_le(step_squared) | to_aim.dot(then - aim).simd_lt(f32x4::ZERO);
    (then - position).where_else(is_near & is_passed, to_aim)
}
