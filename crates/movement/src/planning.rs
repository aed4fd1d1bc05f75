//! The plan phase: fields, routes and paths within their budgets, and a course for every unit.

use rayon::prelude::*;
use warband_flowfield::FlowFields;
use warband_grid::{CostMap, Grid, SECTOR_SIDE};
use warband_model::UnitId;
use warband_units::{Key, LOOK_AHEAD, MoveOverride, Status, World, prefetch};

use crate::Movement;
use crate::beat::{Turns, beats};
use crate::march::{Edit, Guidance, March, Scene};
use crate::mover::Bearing;
use crate::traffic::{Home, Seniority};
use crate::way::Penalties;

/// The default field budget: this much, and a little more for each unit.
const FIELD_BUDGET: u32 = 320_000;
const FIELD_BUDGET_A_UNIT: u32 = 6;
/// What an edit costs, in the field budget's unit: for each tile within a sector's side of it, where
/// clearance and portals are made again, and for each march that is told.
const EDIT_WORK_A_TILE: u32 = 8;
const EDIT_WORK_A_MARCH: u32 = 4;
/// What it costs a tick to muster and wake a unit for a new march.
const MUSTER_WORK_A_UNIT: u32 = 30;

/// The work of one plan phase, and what is left waiting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanningWork {
    /// A* expansions.
    pub path_work: u32,
    /// A* searches that are not finished.
    pub paths_pending: u32,
    /// Work on edits, fields and routes, in cells.
    pub field_work: u32,
    /// Marches that wait for a route.
    pub routes_pending: u32,
    /// A* searches that were asked for.
    pub paths_requested: u32,
    /// A* searches that ended.
    pub paths_answered: u32,
    /// Marches that got the route they waited for.
    pub routes_answered: u32,
    /// For how many ticks the oldest unfinished search has waited.
    pub longest_path_wait: u32,
    /// For how many ticks the march that has waited longest for a route has done so.
    pub longest_route_wait: u32,
    /// Members of marches that have no route yet.
    pub units_without_route: u32,
}

impl Movement {
    /// Runs the plan phase.
    pub fn plan(&mut self, world: &mut World) -> PlanningWork {
        let edit_work = self.notice_terrain(world);
        for (index, &unit) in world.new_overrides().iter().enumerate() {
            self.prefetch(&world.new_overrides()[index..], world);
            if world.units().contains(unit) {
                self.review(world, unit);
            }
        }
        world.forget_new_overrides();

        let work = self.draw_routes(world, edit_work);
        if Turns::now(world).include(0) {
            self.right_of_way.arbitrate(&mut self.marches);
            self.scratch.passing.arrange(&mut self.marches, world);
        }
        self.guide_marches(world);
        self.guide_walks(world);
        work
    }

    /// Runs the search phase, and adds its work to that of the plan phase.
    pub fn search(&mut self, world: &mut World, work: &mut PlanningWork) {
        let asked = self.paths.pending();
        if asked == 0 {
            return;
        }
        let budget =
            world.settings().path_budget.unwrap_or(2000 + world.units().count() as u32 / 2);
        work.paths_requested = self.paths.waits().filter(|&wait| wait == 0).count() as u32;
        let penalties = |packed| Penalties::unpacked(packed).on(world, &self.standing);
        work.path_work = self.paths.work_with_tolls_for(budget, &maps(world.grid()), penalties);
        work.paths_pending = self.paths.pending() as u32;
        work.paths_answered = asked as u32 - work.paths_pending;
        work.longest_path_wait = self.paths.waits().max().unwrap_or(0);
        for march in self.marches.iter_mut() {
            march.collect_detour(world, &self.standing, &mut self.paths, &mut self.scratch.draft);
        }
        let searchers = std::mem::take(&mut self.scratch.searchers);
        for &unit in &searchers {
            let Some(walk) = &mut self.walks[unit] else { continue };
            walk.collect(unit, world, &mut self.paths);
            if walk.is_urgent {
                self.guide_walk(unit, world);
            }
        }
        self.scratch.searchers = searchers;
    }

    /// Tells the planners and the marches of each edit, and returns what the edits have cost.
    fn notice_terrain(&mut self, world: &mut World) -> u32 {
        let mut work = 0_u32;
        for &change in world.grid().changes() {
            let (map, nodes) =
                (change.nav_layer.index(), world.grid().nav_layer(change.nav_layer).nodes());
            self.fields.terrain_changed(map, nodes, change.nodes, change.eased);
            self.paths.terrain_changed(map, change.nodes);
            let edit = Edit::new(world, change);
            for march in self.marches.iter_mut() {
                march.notice_terrain(world, &edit, &mut self.fields);
            }
            let reach = change.nodes.grown(SECTOR_SIDE);
            work = work
                .saturating_add(EDIT_WORK_A_TILE * (reach.width * reach.height) as u32)
                .saturating_add(EDIT_WORK_A_MARCH * self.marches.len() as u32);
        }
        world.forget_terrain_changes();
        work
    }

    /// Shares the field budget between routes and the fields they are drawn from. The march that
    /// has waited longest goes first. Edits and musters cannot wait, so their work comes off the
    /// budget, though an eighth always remains.
    fn draw_routes(&mut self, world: &World, edit_work: u32) -> PlanningWork {
        let whole = world
            .settings()
            .field_budget
            .unwrap_or(FIELD_BUDGET + FIELD_BUDGET_A_UNIT * world.units().count() as u32);
        let muster_work = MUSTER_WORK_A_UNIT * self.scratch.mustered as u32;
        let budget =
            whole.saturating_sub(edit_work.saturating_add(muster_work)).max(whole.div_ceil(8));
        let (marches, waiting) = (&mut self.marches, &mut self.scratch.marches);
        waiting.clear();
        waiting.extend((0..marches.len()).filter(|&place| marches[place].wants_route.is_some()));
        waiting.sort_unstable_by_key(|&place| (marches[place].wants_route, marches[place].number));
        let mut draw = |fields: &mut FlowFields, allowance: u32| {
            let mut spent = 0_u32;
            for &place in waiting.iter() {
                let march = &mut marches[place];
                if spent < allowance && march.wants_route.is_some() && !march.awaits_field(fields) {
                    spent = spent.saturating_add(march.try_route(
                        world,
                        fields,
                        &mut self.scratch.draft,
                    ));
                }
            }
            spent
        };
        let mut spent = draw(&mut self.fields, budget.div_ceil(2));
        spent = spent.saturating_add(
            self.fields
                .work(budget.saturating_sub(spent).max(budget.div_ceil(4)), &maps(world.grid())),
        );
        // One leg is drawn even from a spent budget, or the next edit might break its field first.
        let left = budget.saturating_sub(spent).max(budget.min(1));
        spent = spent.saturating_add(draw(&mut self.fields, left));
        let asked = waiting.len();
        waiting.retain(|&place| marches[place].wants_route.is_some());
        let oldest = waiting.first().and_then(|&place| marches[place].wants_route);
        let without_route =
            waiting.iter().map(|&place| &marches[place]).filter(|march| march.leg.is_none());
        PlanningWork {
            field_work: spent.saturating_add(edit_work),
            routes_pending: waiting.len() as u32,
            routes_answered: (asked - waiting.len()) as u32,
            longest_route_wait: oldest.map_or(0, |asked| world.tick().since(asked) + 1),
            units_without_route: without_route.map(|march| march.members.len() as u32).sum(),
            ..PlanningWork::default()
        }
    }

    fn guide_marches(&mut self, world: &mut World) {
        /// Marches are guided in batches of about this many members, which are still in the cache
        /// when their guidance is handed out. No march reads another, so the batches change no result.
        const BATCH: usize = 3000;
        /// With fewer members due than this, starting threads costs more than it saves.
        const WORTH_THREADS: usize = 1024;
        let turns = Turns::now(world);
        let is_due = |march: &March| march.is_urgent || turns.include(march.number);
        let mut marches = std::mem::take(&mut self.marches);
        let mut due = std::mem::take(&mut self.scratch.marches);
        due.clear();
        due.extend((0..marches.len()).filter(|&place| is_due(&marches[place])));
        // Threads gain more by meeting only once.
        let full = if rayon::current_num_threads() == 1 { BATCH } else { usize::MAX };
        let mut rest = &due[..];
        while !rest.is_empty() {
            let mut members = 0;
            let is_full = |&place: &usize| {
                members += marches[place].members.len();
                members >= full
            };
            let batch;
            (batch, rest) =
                rest.split_at(rest.iter().position(is_full).map_or(rest.len(), |last| last + 1));
            let scene = Scene {
                world,
                movers: &self.movers,
                standing: &self.standing,
                fields: &self.fields,
            };
            if members > WORTH_THREADS {
                let span = &mut marches[batch[0]..=batch[batch.len() - 1]];
                span.par_iter_mut()
                    .filter(|march| is_due(march))
                    .for_each(|march| march.guide(scene));
            } else {
                batch.iter().for_each(|&place| marches[place].guide(scene));
            }
            for &place in batch {
                self.hand_out_guidance(&mut marches[place], world);
                marches[place].consider_detour(
                    world,
                    &self.movers,
                    &self.standing,
                    &mut self.paths,
                );
            }
        }
        self.marches = marches;
        // From the back, since the last march takes the place of one that ends.
        for &place in due.iter().rev() {
            let actor = self.marches[place].actor;
            if let Some(status) = self.marches[place].outcome(world) {
                self.disband(world, actor);
                world.report_march(actor, status);
            }
        }
        self.scratch.marches = due;
    }

    fn hand_out_guidance(&mut self, march: &mut March, world: &World) {
        let (seniority, destination) = (march.turn.seniority(march.number), march.destination());
        for member in &mut march.members {
            let (unit, guidance) = (member.unit, std::mem::take(&mut member.guidance));
            match guidance {
                Guidance::AsBefore => continue,
                Guidance::Cover(node) => {
                    march.field.into_iter().for_each(|field| self.fields.cover(field, node));
                    continue;
                }
                Guidance::Walk(goal) => {
                    // A march decides for itself when to give up, so a walk that has done so starts afresh.
                    if self.walks[unit].as_ref().is_some_and(|walk| walk.status == Status::Blocked)
                    {
                        self.end_walk(unit);
                    }
                    self.start_walk(unit, goal);
                }
                _ => self.end_walk(unit),
            }
            let mover = self.movers.wake(unit);
            let meek = member
                .progress()
                .is_some_and(|progress| march.turn.waits.iter().any(|wait| progress < wait.end));
            mover.bearing = Bearing {
                seniority,
                march: Some(march.number),
                meek,
                stalled: member.stall.beats >= beats(0.6),
                is_crowded_out: member.is_crowded_out,
                queue_rank: member.queue_rank,
                destination,
            };
            (mover.home, mover.face) = (None, None);
            match guidance {
                Guidance::Steer(course) => mover.course = Some(course),
                Guidance::Settle(spot) => {
                    (mover.course, mover.face) = (None, march.final_facing);
                    self.movers.attend(unit).home = spot.map(|spot| Home::at(spot, world));
                }
                Guidance::Wait => mover.course = None,
                _ => {}
            }
        }
    }

    /// Renews the course of each walker whose turn it is.
    fn guide_walks(&mut self, world: &mut World) {
        let (turns, mut roll) = (Turns::now(world), std::mem::take(&mut self.scratch.units));
        roll.extend(self.movers.due(turns, world));
        self.scratch.searchers.clear();
        for (index, &unit) in roll.iter().enumerate() {
            self.prefetch(&roll[index..], world);
            let is_turn = turns.include(unit.row() as u32);
            if is_turn {
                self.bring_home(unit, world);
                self.movers.discharge(unit);
            }
            if self.walks[unit].as_ref().is_some_and(|walk| is_turn || walk.is_urgent) {
                self.guide_walk(unit, world);
            }
            let is_searching = self.walks[unit].as_ref().is_some_and(|walk| walk.is_searching());
            self.movers.hurried.set(unit, is_searching);
            self.scratch.searchers.extend(is_searching.then_some(unit));
        }
        roll.clear();
        self.scratch.units = roll;
    }

    /// Prefetches for a loop that has these units yet to go.
    #[inline(always)]
    fn prefetch(&self, units: &[UnitId], world: &World) {
        if let Some(&unit) = units.get(LOOK_AHEAD) {
            world.units().prefetch(unit);
            self.movers.prefetch(unit);
            self.walks.prefetch(unit);
        }
        if let Some(Some(walk)) = units.get(LOOK_AHEAD / 2).and_then(|&unit| self.walks.get(unit)) {
            prefetch(&**walk);
        }
    }

    fn guide_walk(&mut self, unit: UnitId, world: &mut World) {
        let Some(walk) = &mut self.walks[unit] else { return };
        let (course, status) = walk.guide(unit, world, &self.standing, &mut self.paths);
        let is_there = status == Status::Arrived && self.movers.of[unit].course == course;
        let mover = if is_there { &mut self.movers.of[unit] } else { self.movers.wake(unit) };
        (mover.course, walk.status) = (course, status);
        if let Some(MoveOverride::Go(_)) = world.units().move_override[unit] {
            world.report_move(unit, status);
            let stalled = status == Status::Underway && walk.stall.beats >= beats(0.4);
            mover.bearing =
                Bearing { seniority: Seniority::Underway(u32::MAX), stalled, ..Bearing::default() };
        }
    }
}

/// The planners name a map by its nav layer's index.
fn maps<'a>(grid: &'a Grid) -> impl Fn(usize) -> &'a CostMap + Sync {
    move |map| {
        grid.nav_layers()
            .nth(map)
            .expect("planners are asked only about nav layers that exist")
            .1
            .nodes()
    }
}
