//! The plan phase: fields, routes and paths within their budgets, and a course for every unit.

use warband_flowfield::FlowFields;
use warband_grid::SECTOR_SIDE;
use warband_units::World;

use crate::interval::Interval;
use crate::march::{Edit, March};
use crate::movement::Movement;
use crate::tuning::{EDIT_WORK, FIELD_BUDGET, FIELD_LIFETIME, FORM_UP_WORK, MARCH_BUDGET};
use crate::way::Penalties;

/// The work of one plan phase, and what is left waiting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlanningWork {
    /// A* expansions.
    pub path_work: u32,
    /// A* searches that are not finished.
    pub paths_pending: u32,
    /// Work on edits, evictions, fields, routes and final spots, in cells.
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

        let (mut work, interval) = (self.draw_routes(world, edit_work), Interval::now(world));
        while let Some(answered) = self.scratch.keys.pop() {
            self.detach(world, answered);
        }
        if interval.is_turn_of(0) {
            self.direct_traffic(world, interval);
        }
        work.field_work = work.field_work.saturating_add(self.guide_marches(world, interval));
        self.guide_walks(world, interval);
        work
    }

    /// Runs the search phase, and adds its work to that of the plan phase.
    pub fn search(&mut self, world: &mut World, work: &mut PlanningWork) {
        let asked = self.paths.pending();
        if asked == 0 {
            return;
        }
        let budget = world.path_budget().saturating_sub(work.path_work);
        work.paths_requested = self.paths.waits().filter(|&wait| wait == 0).count() as u32;
        let penalties = |packed| Penalties::unpacked(packed).on(world, &self.standing);
        work.path_work +=
            self.paths.work_with_tolls_for(budget, &world.grid().cost_maps(), penalties);
        work.paths_pending = self.paths.pending() as u32;
        work.paths_answered = asked as u32 - work.paths_pending;
        work.longest_path_wait = self.paths.waits().max().unwrap_or(0);
        for march in self.marches.iter_mut().filter(|march| march.detour.is_searching()) {
            let (paths, draft) = (&mut self.paths, &mut self.scratch.draft);
            let drawn = march.collect_detour(world, &self.standing, paths, draft);
            work.field_work = work.field_work.saturating_add(drawn);
        }
        let (searchers, interval) =
            (std::mem::take(&mut self.scratch.searchers), Interval::now(world));
        for &unit in &searchers {
            let Some(walk) = &mut self.walks[unit] else { continue };
            walk.collect(unit, world, &mut self.paths);
            if walk.is_urgent {
                self.guide_walk(unit, world, interval);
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
            for March { routing, group, shape, .. } in self.marches.iter_mut() {
                edit.tell(routing, group, shape.extent, &mut self.fields);
            }
            let reach = change.nodes.grown(SECTOR_SIDE);
            work = work
                .saturating_add(EDIT_WORK[0] * (reach.width * reach.height) as u32)
                .saturating_add(EDIT_WORK[1] * self.marches.len() as u32);
        }
        world.forget_terrain_changes();
        work
    }

    /// Shares the field budget between routes and the fields they are drawn from. The march that
    /// has waited longest goes first. Edits and forming up cannot wait, so their work comes off the
    /// budget, though an eighth always remains.
    fn draw_routes(&mut self, world: &World, edit_work: u32) -> PlanningWork {
        let Self { marches, fields, scratch, .. } = self;
        let by_units = FIELD_BUDGET[0] + FIELD_BUDGET[1] * world.units().count() as u32;
        let usual = by_units.max(MARCH_BUDGET.0 * marches.len().min(MARCH_BUDGET.1) as u32);
        let whole = world.settings().field_budget.unwrap_or(usual);
        let urgent = edit_work.saturating_add(FORM_UP_WORK * scratch.setting_out as u32);
        let (budget, waiting) =
            (whole.saturating_sub(urgent).max(whole.div_ceil(8)), &mut scratch.marches);
        waiting.clear();
        waiting.extend((0..marches.len()).filter(|&at| marches[at].routing.wanted_since.is_some()));
        waiting.sort_unstable_by_key(|&at| (marches[at].routing.wanted_since, marches[at].number));
        let mut draw = |fields: &mut FlowFields, allowance: u32| {
            waiting.iter().fold(0_u32, |spent, &place| {
                let march = &mut marches[place];
                let tries = spent < allowance && march.routing.is_worth_a_try(fields);
                let work = tries.then(|| march.try_route(world, fields, &mut scratch.draft));
                spent.saturating_add(work.unwrap_or(0))
            })
        };
        let mut spent = draw(fields, budget.div_ceil(2));
        let for_fields = budget.saturating_sub(spent).max(budget.div_ceil(4));
        spent = spent.saturating_add(fields.work(for_fields, &world.grid().cost_maps()));
        // One leg is drawn even from a spent budget, or the next edit might break its field first.
        spent = spent.saturating_add(draw(fields, budget.saturating_sub(spent).max(budget.min(1))));
        fields.grow_older(world.settings().ticks(FIELD_LIFETIME));
        let asked = waiting.len();
        let answered = waiting.extract_if(.., |&mut at| marches[at].routing.wanted_since.is_none());
        scratch.keys.extend(answered.map(|place| marches[place].group.key()));
        let oldest = waiting.first().and_then(|&place| marches[place].routing.wanted_since);
        let without_route =
            waiting.iter().map(|&at| &marches[at]).filter(|it| it.routing.leg.is_none());
        PlanningWork {
            field_work: spent.saturating_add(urgent),
            routes_pending: waiting.len() as u32,
            routes_answered: (asked - waiting.len()) as u32,
            longest_route_wait: oldest.map_or(0, |asked| world.tick().since(asked) + 1),
            units_without_route: without_route.map(|march| march.group.members.len() as u32).sum(),
            ..PlanningWork::default()
        }
    }
}
