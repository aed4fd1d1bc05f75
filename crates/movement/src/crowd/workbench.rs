//! Works out the steps of one patch, from wishes to contacts to looks, while it is in the cache.

use std::ops::Range;

use glam::Vec2;
use warband_model::{Team, UnitId};
use warband_separation::{Body, LANES, Shortlist, Solver, Surroundings};
use warband_units::{CHUNK_SIDE, Key, Row, RowSet, World};
use wide::f32x4;

use super::heading_grid::HeadingGrid;
use super::lookout::Lookout;
use super::patches::Patch;
use super::results::{Results, Step};
use super::stride::{Strider, Wish};
use crate::interval::Interval;
use crate::tuning::SEEN_IN_A_PILE;

/// One thread's memory to reuse.
#[derive(Debug, Default)]
pub(super) struct Workbench {
    /// The awake and then the sleepers. Of each the patch's own come before those on its border.
    units: Vec<Row>,
    /// For each of them. Both may be longer.
    bodies: Vec<Body>,
    wishes: Vec<Wish>,
    solver: Solver,
    headings: HeadingGrid,
    /// Those of the units that a stage has picked out.
    picked: Shortlist<u32>,
    /// Those near one who looks around.
    near: Shortlist<u32>,
}

impl Workbench {
    pub fn work(
        &mut self,
        patch: Patch<'_>,
        fringe: &RowSet,
        strider: Strider<'_>,
        results: &mut Results,
    ) {
        self.units.clear();
        let own_awake = patch.list_awake(&mut self.units);
        let awake = self.units.len();
        let own_asleep = patch.list_asleep(&mut self.units);
        self.wish(awake, strider);
        self.mind_walls(awake, strider);
        for (&unit, body) in self.units[awake..].iter().zip(&mut self.bodies[awake..]) {
            body.max_step *= f32::from(!fringe.contains(unit));
        }
        let walls = Walls { strider, units: &self.units, wishes: &self.wishes };
        self.solver.separate(&mut self.bodies[..self.units.len()], &walls);

        results.crossings.clear();
        self.note_steps(own_awake.clone(), strider.world, results);
        self.note_shoves(own_asleep, strider.world, results);
        self.look_around(own_awake, strider, results);
    }

    #[inline(never)]
    fn wish(&mut self, awake: usize, strider: Strider<'_>) {
        let Self { units, bodies, wishes, .. } = self;
        let room = bodies.len().max(units.len() + LANES);
        bodies.resize(room, Body::new(Vec2::ZERO, 0.0, 0.0));
        wishes.resize(room, Wish::default());
        strider.describe(units, bodies, wishes);
        // A few sleepers may fill the spare lanes, as they want no step.
        let (fours, rest) = units[..awake.next_multiple_of(LANES).min(units.len())].as_chunks();
        let (body_fours, wish_fours) = (bodies.as_chunks_mut().0, wishes.as_chunks_mut().0);
        strider.stride(fours, body_fours, wish_fours);
        if let Some(last) = rest.last() {
            let four = std::array::from_fn(|lane| *rest.get(lane).unwrap_or(last));
            let (bodies, wishes) = (&mut body_fours[fours.len()..], &mut wish_fours[fours.len()..]);
            strider.describe(&four, &mut bodies[0], &mut wishes[0]);
            strider.stride(&[four], bodies, wishes);
        }
    }

    /// Slides each step along any wall in its way.
    #[inline(never)]
    fn mind_walls(&mut self, awake: usize, strider: Strider<'_>) {
        pick(&mut self.picked, &self.wishes[..awake], |wish| !wish.is_in_the_open);
        for index in self.picked.iter().map(|&index| index as usize) {
            let (body, wish) = (&mut self.bodies[index], &mut self.wishes[index]);
            wish.is_in_the_open = strider.is_in_the_open(self.units[index], body);
            if !wish.is_in_the_open & has_moved(body) {
                body.to = strider.slide(self.units[index], body.from, body.to);
            }
        }
    }

    #[inline(never)]
    fn note_steps(&mut self, own: Range<usize>, world: &World, results: &mut Results) {
        let (units, bodies, wishes) =
            (&self.units[own.clone()], &self.bodies[own.clone()], &self.wishes[own]);
        results.steps.clear();
        results.steps.extend(units.iter().zip(bodies).zip(wishes).map(|((&unit, body), wish)| {
            note_crossing(unit, body, world, &mut results.crossings);
            Step { unit, to: body.to, facing: wish.facing }
        }));
        pick(&mut self.picked, wishes, |wish| !wish.manner.is_routine);
        let mut unsettled = results.unsettled.refill(self.picked.len());
        for index in self.picked.iter().map(|&index| index as usize) {
            // One that has only just stopped may be braking before a push takes it back.
            let is_at_rest = !has_moved(&bodies[index]) & (bodies[index].last_step == Vec2::ZERO);
            let is_still = is_at_rest & wishes[index].heading.cmpeq(Vec2::ZERO).all();
            unsettled.push_if(true, (units[index], is_still));
        }
    }

    /// Notes the steps of the sleepers who were pushed.
    #[inline(never)]
    fn note_shoves(&mut self, own: Range<usize>, world: &World, results: &mut Results) {
        let (units, bodies) = (&self.units[own.clone()], &self.bodies[own]);
        pick(&mut self.picked, bodies, has_moved);
        results.shoves.clear();
        let mut unsettled = results.unsettled.append(self.picked.len());
        for index in self.picked.iter().map(|&index| index as usize) {
            let (unit, body) = (units[index], &bodies[index]);
            note_crossing(unit, body, world, &mut results.crossings);
            results.shoves.push(Step { unit, to: body.to, facing: Vec2::ZERO });
            unsettled.push_if(true, (unit, false));
        }
    }

    #[inline(never)]
    fn look_around(&mut self, own: Range<usize>, strider: Strider<'_>, results: &mut Results) {
        let Self { units, solver, headings, picked, near, .. } = self;
        let (count, padded) = (units.len(), units.len().next_multiple_of(LANES));
        for spare in count..padded {
            (self.bodies[spare], self.wishes[spare]) =
                (self.bodies[count - 1], self.wishes[count - 1]);
        }
        headings.survey(self.bodies[..padded].as_chunks().0, self.wishes[..padded].as_chunks().0);
        let (bodies, wishes) = (&self.bodies[..count], &self.wishes[..count]);
        let Strider { world, movers, .. } = strider;
        let (interval, neighbours) = (Interval::now(world), solver.neighbours());
        let most_seen = if solver.has_met_a_pile() { SEEN_IN_A_PILE } else { usize::MAX };
        let lookout = Lookout {
            world,
            movers,
            units,
            bodies,
            wishes,
            neighbours,
            interval,
            headings,
            most_seen,
        };
        pick(picked, &units[own], |unit| interval.is_turn_of(unit.row() as u32));
        picked.retain(|&mut index| lookout.has_cause_to_look(index as usize));
        results.findings.clear();
        for (place, &index) in picked.iter().enumerate() {
            if let Some(&later) = picked.get(place + 2) {
                movers.prefetch(units[later as usize]);
                world.units().body.prefetch(units[later as usize]);
            }
            lookout.look(index as usize, near, &mut results.findings);
        }
    }
}

/// Lists the indices of the items that pass a test.
#[inline(always)]
fn pick<T>(picked: &mut Shortlist<u32>, items: &[T], passes: impl Fn(&T) -> bool) {
    let mut picked = picked.refill(items.len());
    items.iter().enumerate().for_each(|(index, item)| picked.push_if(passes(item), index as u32));
}

#[inline(always)]
fn has_moved(body: &Body) -> bool {
    body.to.cmpne(body.from).any()
}

#[inline(always)]
fn note_crossing(unit: Row, body: &Body, world: &World, crossings: &mut Vec<(UnitId, Vec2, Vec2)>) {
    let ends = f32x4::from([body.from.x, body.from.y, body.to.x, body.to.y]);
    let [x, y, next_x, next_y] = ends.fast_trunc_int().to_array();
    if ((x ^ next_x) | (y ^ next_y)) >> CHUNK_SIDE.ilog2() != 0
        && let Some(unit) = world.units().in_row(unit)
    {
        crossings.push((unit, body.from, body.to));
    }
}

struct Walls<'a> {
    strider: Strider<'a>,
    units: &'a [Row],
    wishes: &'a [Wish],
}

impl Surroundings for Walls<'_> {
    #[inline(always)]
    fn slide(&self, body: usize, from: Vec2, to: Vec2) -> Vec2 {
        if self.wishes[body].is_in_the_open {
            to
        } else {
            self.strider.slide(self.units[body], from, to)
        }
    }

    #[inline(always)]
    fn are_friends(&self, one: u8, other: u8) -> bool {
        let [one, other] = [one, other].map(|side| Team::new(side % 64));
        self.strider.world.relations().allies(one).contains(other)
    }
}
