//! Has marches and walks renew their courses, and hands those to the movers.

use rayon::prelude::*;
use warband_avoidance::{Bearing, Party, Seniority, is_same_point};
use warband_model::UnitId;
use warband_units::{Key, LOOK_AHEAD, MoveOverride, Status, World, prefetch};

use crate::interval::Interval;
use crate::march::{Guidance, March, Scene};
use crate::movement::Movement;
use crate::state::{Headway, Home, Task};
use crate::tuning::{HELD_UP, NEAR_HOME, RETURN_PATIENCE, STALLED, THERE};

/// Marches are guided in batches of about this many members, which are still in the cache when
/// their guidance is handed out. A march sees what earlier batches handed out, so the batches must
/// not depend on the number of threads.
const BATCH: usize = 3000;
/// With fewer members due than this, starting threads costs more than it saves.
const WORTH_THREADS: usize = 1024;

impl Movement {
    /// Once an interval: settles which marches wait for which, and how they pass each other.
    pub(crate) fn direct_traffic(&mut self, world: &World, interval: Interval) {
        let (marches, passing) = (&mut *self.marches, &mut self.scratch.passing);
        for March { traffic, group, routing, .. } in &mut *marches {
            traffic.report(group, routing.objective.as_ref());
        }
        self.right_of_way.arbitrate(marches, interval.seconds());
        let platoons = marches.iter().map(|march| &march.traffic.platoons[..]);
        passing.arrange(platoons, |(one, here), (other, there)| {
            must_pass(&marches[one], &marches[other], world) && world.grid().sees(here, there)
        });
        (0..).zip(marches).for_each(|(place, march)| march.traffic.shift = passing.shift(place));
    }

    /// Returns the work of the searches for final spots.
    pub(crate) fn guide_marches(&mut self, world: &mut World, interval: Interval) -> u32 {
        let is_due = |march: &March| march.is_urgent || interval.is_turn_of(march.number);
        let mut marches = std::mem::take(&mut self.marches);
        let mut due = std::mem::take(&mut self.scratch.marches);
        due.clear();
        for (place, march) in marches.iter().enumerate() {
            if is_due(march) {
                due.push(place);
            } else if march.arrival.run_on.is_some() && march.is_passing_waypoint(world) {
                self.scratch.keys.push(march.group.key());
            }
        }
        let (mut rest, mut work) = (&due[..], 0_u32);
        while !rest.is_empty() {
            let (mut members, batch) = (0, rest);
            let has_room = |&&place: &&usize| {
                let has_room = members < BATCH;
                members += if has_room { marches[place].group.members.len() } else { 0 };
                has_room
            };
            let batch = &batch[..rest.iter().take_while(has_room).count()];
            rest = &rest[batch.len()..];
            let Self { movers, standing, fields, .. } = &*self;
            let scene = Scene { world, movers, standing, fields, interval };
            if members > WORTH_THREADS {
                let span = marches[batch[0]..=batch[batch.len() - 1]].par_iter_mut();
                span.filter(|march| is_due(march)).for_each(|march| march.guide(scene));
            } else {
                batch.iter().for_each(|&place| marches[place].guide(scene));
            }
            for &place in batch {
                work = work.saturating_add(std::mem::take(&mut marches[place].arrival.work));
                self.hand_out_guidance(&mut marches[place], world);
                let Self { movers, standing, fields, paths, .. } = self;
                marches[place]
                    .consider_detour(Scene { world, movers, standing, fields, interval }, paths);
            }
        }
        let due_marches = due.iter().map(|&place| &marches[place]);
        let over = due_marches.filter(|march| march.outcome(world).is_some());
        self.scratch.keys.extend(over.map(|march| march.group.key()));
        (self.marches, self.scratch.marches) = (marches, due);
        while let Some(key) = self.scratch.keys.pop() {
            self.conclude(world, key);
        }
        work
    }

    fn hand_out_guidance(&mut self, march: &mut March, world: &World) {
        let party =
            if march.group.members.len() > 1 { Party::March(march.number) } else { Party::Alone };
        // Nobody stays at a waypoint, so there is no crowd to join.
        let destination = march.destination().filter(|_| march.arrival.run_on.is_none());
        let turn = &march.traffic.turn;
        let seniority = turn.ticket().unwrap_or(Seniority::Underway(march.number));
        for member in &mut march.group.members {
            let (unit, guidance) = (member.unit, std::mem::take(&mut member.guidance));
            let (course, mut task): (_, fn(Headway) -> Task) = match guidance {
                Guidance::AsBefore => continue,
                Guidance::Cover(node) => {
                    march
                        .routing
                        .field
                        .into_iter()
                        .for_each(|field| self.fields.cover(field, node));
                    continue;
                }
                Guidance::Steer(course) => (Some(course), Task::Marching),
                Guidance::Wait => (None, Task::Waiting),
                Guidance::Settle(_) => (None, |_| Task::Idle),
                Guidance::Walk(_) => (self.movers[unit].state.headway().course, Task::Walking),
            };
            // A march decides for itself when to give up, so a walk that has done so starts afresh.
            let walk = self.walks[unit].as_ref();
            if walk.is_some_and(|walk| {
                walk.status == Status::Blocked || !matches!(guidance, Guidance::Walk(_))
            }) {
                self.end_walk(unit);
            }
            if member.progress().is_some_and(|progress| turn.wait(progress).is_some()) {
                task = Task::Waiting;
            }
            let mover = self.movers.wake(unit);
            let (queue_rank, is_crowded_out) = (member.queue_rank, member.is_crowded_out);
            mover.bearing = Bearing { seniority, party, queue_rank, is_crowded_out, destination };
            mover
                .state
                .assign(task(Headway { course, is_stalled: member.stall.seconds() >= STALLED }));
            mover.reserve_line = march.reserve_line;
            mover.face = march.arrival.facing.filter(|_| matches!(guidance, Guidance::Settle(_)));
            match guidance {
                Guidance::Walk(goal) => self.start_walk(unit, goal, world),
                Guidance::Settle(Some(spot)) => self.movers.send_home(unit, spot, world),
                _ => {}
            }
        }
    }

    /// Renews the course of each walker whose turn it is.
    pub(crate) fn guide_walks(&mut self, world: &mut World, interval: Interval) {
        let mut roll = std::mem::take(&mut self.scratch.units);
        roll.extend(self.movers.due(interval, world));
        self.scratch.searchers.clear();
        for (index, &unit) in roll.iter().enumerate() {
            self.prefetch(&roll[index..], world);
            let is_turn = interval.is_turn_of(unit.row() as u32);
            if is_turn {
                self.return_to_position(unit, world, interval);
                let has_need =
                    self.walks[unit].is_some() || self.movers[unit].state.home().is_some();
                self.movers.attended.set(unit, has_need);
            }
            if self.walks[unit].as_ref().is_some_and(|walk| is_turn || walk.is_urgent) {
                self.guide_walk(unit, world, interval);
            }
            let is_searching = self.walks[unit].as_ref().is_some_and(|walk| walk.is_searching());
            self.movers.hurried.set(unit, is_searching);
            self.scratch.searchers.extend(is_searching.then_some(unit));
        }
        roll.clear();
        self.scratch.units = roll;
    }

    pub(crate) fn guide_walk(&mut self, unit: UnitId, world: &mut World, interval: Interval) {
        let Some(walk) = &mut self.walks[unit] else { return };
        let course = walk.guide(
            (unit, &self.movers[unit]),
            world,
            interval,
            &self.standing,
            &mut self.paths,
        );
        let is_there =
            walk.status == Status::Arrived && self.movers[unit].state.headway().course == course;
        let mover = if is_there { &mut self.movers[unit] } else { self.movers.wake(unit) };
        mover.state.steer(course);
        if let Some(MoveOverride::Go(_)) = world.units().move_override[unit] {
            world.report_move(unit, walk.status);
            let is_stalled = walk.status == Status::Underway && walk.stall.seconds() >= HELD_UP;
            mover.state.assign(Task::Walking(Headway { course, is_stalled }));
            let (seniority, party) = (Seniority::Underway(u32::MAX), mover.bearing.party);
            mover.bearing = Bearing { seniority, party, ..Bearing::default() };
        }
    }

    /// Starts, interrupts or ends the walk of an idle unit back to where it stood.
    fn return_to_position(&mut self, unit: UnitId, world: &World, interval: Interval) {
        let state = &self.movers[unit].state;
        let Some(home) = state.home() else { return };
        let distance = home.point.distance(world.units().position[unit]);
        let is_near = distance < NEAR_HOME.of(interval.gauge(&world.units().body[unit]));
        let is_over = distance < THERE
            || home.walked > interval.count(RETURN_PATIENCE[usize::from(!is_near)])
            || self.walks[unit].as_ref().is_some_and(|walk| {
                walk.status != Status::Underway || is_near && walk.stall.seconds() >= HELD_UP
            });
        let task = match is_over {
            _ if world.tick() < home.leave_at || state.yielding().is_some() => {
                Task::Displaced(home)
            }
            true => Task::Idle,
            false => Task::Returning(Home { walked: home.walked + 1, ..home }, state.headway()),
        };
        match task {
            Task::Returning(..) => self.start_walk(unit, home.point, world),
            _ => self.end_walk(unit),
        }
        self.movers[unit].state.assign(task);
    }

    /// Prefetches for a loop that has these units yet to go.
    #[inline(always)]
    pub(crate) fn prefetch(&self, units: &[UnitId], world: &World) {
        if let Some(&unit) = units.get(LOOK_AHEAD) {
            world.units().prefetch(unit);
            self.movers.prefetch(unit);
            self.walks.prefetch(unit);
        }
        if let Some(Some(walk)) = units.get(LOOK_AHEAD / 2).and_then(|&unit| self.walks.get(unit)) {
            prefetch(&**walk);
        }
    }
}

/// Enemies, and friends who are making for the same point, are meant to meet.
fn must_pass(one: &March, other: &March, world: &World) -> bool {
    let (Some(own), Some(theirs)) = (&one.routing.objective, &other.routing.objective) else {
        return false;
    };
    !world.relations().enemies(own.body.team).contains(theirs.body.team)
        && own.body.layer.is_some()
        && own.body.layer == theirs.body.layer
        && !is_same_point(one.destination(), other.destination())
}
