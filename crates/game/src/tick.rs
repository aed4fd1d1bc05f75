//! The tick: its phases, in their one order.

use std::time::Duration;

use warband_movement::PlanningWork;
use warband_units::World;

use crate::Game;
use crate::game::State;
use crate::stopwatch::timed;

/// A part of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The scenario's timed orders, edits and spawners.
    Inputs,
    /// Tasks and behaviour trees run.
    Think,
    /// Every queue of commands runs, and sets intents.
    Command,
    /// Units choose whom to fight and where to stand for it.
    Engage,
    /// Flow fields and routes, within the field budget, and a course for every unit.
    Plan,
    /// A* searches, within the path budget.
    Search,
    /// Each unit works out its step, with bodies kept apart.
    Steer,
    /// The steps are taken.
    Advance,
    /// Strikes, projectiles and all other effects land; then the deaths.
    Fight,
    /// Endings and the game's own hooks.
    Report,
}

impl Phase {
    /// Every phase, in the order they run.
    pub const ALL: &[Self] = &[
        Self::Inputs,
        Self::Think,
        Self::Command,
        Self::Engage,
        Self::Plan,
        Self::Search,
        Self::Steer,
        Self::Advance,
        Self::Fight,
        Self::Report,
    ];
}

/// The time and the work of one step. Times are measured around the simulation and never enter it.
/// In WebAssembly they are 0, unless the feature `web-clock` reads the browser's clock.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TickStats {
    times: [Duration; Phase::ALL.len()],
    /// The planners' work, and what they have left waiting.
    pub planning: PlanningWork,
    /// How many units were not asleep.
    pub awake_units: usize,
    /// The units and tiles that minds looked at.
    pub look_work: u32,
    /// The minds that had to wait for the budget, to look or to plan.
    pub minds_postponed: u32,
    /// The tiles that were looked at for fog.
    pub fog_work: u32,
}

impl TickStats {
    /// How long a phase took.
    pub fn time(&self, phase: Phase) -> Duration {
        self.times[phase as usize]
    }

    /// How long the whole step took.
    pub fn total_time(&self) -> Duration {
        self.times.iter().sum()
    }

    fn timed<T>(&mut self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(work);
        self.times[phase as usize] += time;
        result
    }
}

impl Game {
    /// Advances the game by one tick.
    pub fn step(&mut self) {
        let State { world, orders, script, minds, battle, tactics, movement } = &mut self.state;
        let mut stats = TickStats::default();

        stats.timed(Phase::Inputs, || {
            script.play(world, orders);
            world.evict();
        });
        // Minds and then surveys may each have half of what is left of the path budget.
        let half_after =
            |spent: u32, world: &World| world.path_budget().saturating_sub(spent).div_ceil(2);
        let thinking = minds.as_mut().map_or_else(Default::default, |minds| {
            stats.timed(Phase::Think, || minds.think(world, orders, half_after(0, world)))
        });
        stats.timed(Phase::Command, || {
            orders.run(world);
            world.evict();
        });
        let notices = world.take_notices();
        let path_work = stats.timed(Phase::Engage, || {
            battle.listen(world, &notices);
            tactics.engage(world, battle, &notices, half_after(thinking.path_work, world))
        });
        let mut planning = stats.timed(Phase::Plan, || {
            movement.listen(world, &notices);
            movement.plan(world)
        });
        planning.path_work = thinking.path_work + path_work;
        stats.timed(Phase::Search, || movement.search(world, &mut planning));
        stats.timed(Phase::Steer, || movement.steer(world));
        stats.timed(Phase::Advance, || movement.advance(world));
        stats.timed(Phase::Fight, || {
            let blows = tactics.fight(world, battle);
            orders.deal_damage(world, blows);
            movement.notice_hits(world);
            world.apply_effects();
            tactics.bury(world);
        });
        stats.fog_work = stats.timed(Phase::Report, || {
            orders.bury(world);
            let fog_work = world.update_fogs(&notices);
            world.recycle_notices(notices);
            world.end_tick();
            minds.iter_mut().for_each(|minds| minds.follow_up(world));
            script.judge(world, |team| minds.as_ref().is_some_and(|minds| minds.expects(team)));
            self.events.clear();
            world.hand_over_events(&mut self.events);
            orders.run_hooks(world, &self.events);
            world.hand_over_events(&mut self.events);
            fog_work
        });

        planning.field_work = planning.field_work.saturating_add(world.take_eviction_work());
        (stats.look_work, stats.minds_postponed) = (thinking.look_work, thinking.postponed);
        stats.planning = planning;
        stats.awake_units = movement.awake_count();
        self.stats = stats;
        self.note_step();
    }
}
