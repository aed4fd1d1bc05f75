//! Who fights whom and from where, and how that keeps up with the world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warband_model::{Actor, Tick, UnitId};
use warband_units::{Column, LOOK_AHEAD, Notice, RowSet, World};

use crate::Battle;
use crate::berths::Berths;
use crate::candidates::Candidates;
use crate::fighter::{Duty, Fighter};
use crate::mark::sight_of;
use crate::mission::Mission;
use crate::neighbourhood::Neighbourhood;

/// The ticks from one review of a unit to the next: a fifth of a second.
#[inline]
pub(crate) fn beat(world: &World) -> u32 {
    (world.settings().tick_rate / 5).max(1)
}

/// All of combat's planning in progress. It holds no lasting fact: [`Tactics::new`] takes up every
/// intent and move override of a world from the start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tactics {
    pub(crate) fighters: Column<Fighter>,
    /// When each enlisted unit is next reviewed.
    pub(crate) review_at: Column<Option<Tick>>,
    /// Whom each unit goes for.
    pub(crate) targets: Column<Option<UnitId>>,
    /// Before then it need not try to strike: its weapons are not ready, or its mark is too far.
    pub(crate) strike_at: Column<Tick>,
    /// Those who have a time for their next review.
    pub(crate) enlisted: RowSet,
    pub(crate) berths: Berths,
    pub(crate) missions: BTreeMap<Actor, Mission>,
    /// The longest sight of any armed unit so far, which bounds every search for watchers.
    pub(crate) longest_sight: f32,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

/// Memory to reuse. Nothing in it outlasts a tick, so a snapshot copies none of it.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub candidates: Candidates,
    pub neighbourhood: Neighbourhood,
    /// Those whose turn it is in this phase.
    pub due: Vec<UnitId>,
    directed: Vec<Actor>,
    departed: RowSet,
}

impl Scratch {
    #[inline]
    pub fn list_due(&mut self, world: &World, rows: impl Iterator<Item = usize>) {
        self.due.clear();
        rows.for_each(|row| self.due.extend(world.units().in_row(row)));
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Tactics {
    /// Tactics for a world as it stands.
    pub fn new(world: &World) -> Self {
        let mut tactics = Self::default();
        for unit in world.units().ids() {
            tactics.enrol(unit);
            tactics.note_sight(world, unit);
            tactics.fighters[unit].duty = Duty::of(world, unit);
            tactics.note_mission(world, world.director_of(unit));
            if world.units().move_override[unit].is_some() {
                tactics.enlist(unit, world.tick());
            }
        }
        tactics
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        self.berths.rebuild_tables();
    }

    /// The engage phase: units choose whom to fight and where to stand for it.
    pub fn engage(&mut self, world: &mut World, battle: &Battle, notices: &[Notice]) {
        self.listen(world, notices);
        self.review_missions(world);
        self.look_out(world, battle);
        let is_due = |review_at: Option<Tick>, now| review_at.is_some_and(|due| due <= now);
        let rows = self
            .enlisted
            .rows_that(self.review_at.rows(), |&due| due.unwrap_or(Tick::ZERO) <= world.tick());
        self.scratch.list_due(world, rows);
        // A review may alert another unit, which is then reviewed in this tick too.
        let mut index = 0;
        while let Some(&unit) = self.scratch.due.get(index) {
            self.prefetch_due(world, index);
            if is_due(self.review_at[unit], world.tick()) {
                self.review(world, battle, unit);
            }
            index += 1;
        }
    }

    /// Prefetches for a loop that has come to this index among those who are due.
    #[inline(always)]
    pub(crate) fn prefetch_due(&self, world: &World, index: usize) {
        if let Some(&unit) = self.scratch.due.get(index + LOOK_AHEAD) {
            world.units().prefetch(unit);
            self.fighters.prefetch(unit);
            self.targets.prefetch(unit);
        }
        let sooner = self.scratch.due.get(index + LOOK_AHEAD / 2);
        if let Some(target) = sooner.and_then(|&unit| self.targets[unit]) {
            world.units().prefetch(target);
        }
    }

    /// Frees the tiles of those who have just left the map, and of those who went for them, so that
    /// no reservation outlives either by a tick.
    pub fn bury(&mut self, world: &World) {
        let mut is_anyone_gone = false;
        for notice in world.notices() {
            if let Notice::Removed(unit) | Notice::Disturbed(unit) = *notice
                && !world.units().is_present(unit)
            {
                self.berths.release(unit);
                self.scratch.departed.set(unit, true);
                is_anyone_gone = true;
            }
        }
        if !is_anyone_gone {
            return;
        }
        let departed = &self.scratch.departed;
        let is_gone =
            |target: &Option<UnitId>| target.is_some_and(|target| departed.contains(target));
        self.enlisted.rows_that(self.targets.rows(), is_gone).for_each(|row| {
            self.berths.release(row);
            self.review_at[row] = Some(world.tick());
        });
        self.scratch.departed.clear();
    }

    /// Has a unit reviewed at that tick at the latest, and from then on until it is dismissed.
    #[inline]
    pub(crate) fn enlist(&mut self, unit: UnitId, due: Tick) {
        let review_at = &mut self.review_at[unit];
        if review_at.is_none() {
            self.enlisted.set(unit, true);
        }
        *review_at = Some(review_at.map_or(due, |earlier| earlier.min(due)));
    }

    /// Hands a unit back to its march or its rest.
    pub(crate) fn dismiss(&mut self, world: &mut World, unit: UnitId) {
        let Fighter { duty, is_wary, call_at, .. } = self.fighters[unit];
        self.fighters[unit] = Fighter { duty, is_wary, call_at, ..Fighter::default() };
        (self.review_at[unit], self.targets[unit]) = (None, None);
        self.enlisted.set(unit, false);
        self.berths.release(unit);
        world.override_move(unit, None);
    }

    /// Drops whatever a unit was doing if its duty has changed.
    pub(crate) fn refresh_duty(&mut self, world: &mut World, unit: UnitId) {
        let duty = Duty::of(world, unit);
        if self.fighters[unit].duty != duty {
            let was_fighting = self.targets[unit].is_some();
            self.dismiss(world, unit);
            (self.fighters[unit].duty, self.fighters[unit].is_wary) = (duty, false);
            if was_fighting && duty.is_watchful() {
                self.enlist(unit, world.tick());
            }
        }
    }

    fn listen(&mut self, world: &mut World, notices: &[Notice]) {
        let mut directed = std::mem::take(&mut self.scratch.directed);
        for &notice in notices {
            match notice {
                Notice::Spawned(unit) | Notice::Removed(unit) => self.enrol(unit),
                Notice::Directed(actor) => directed.push(actor),
                _ => {}
            }
        }
        for &notice in notices {
            if let Notice::Spawned(unit) | Notice::Disturbed(unit) = notice
                && world.units().contains(unit)
            {
                self.note_sight(world, unit);
                self.refresh_duty(world, unit);
                if self.review_at[unit].is_some() {
                    // One that was put beyond its leash has a new post, and does not walk back.
                    if self.is_at_end_of_leash(world, unit)
                        && world.units().position[unit] == world.units().previous[unit]
                    {
                        self.dismiss(world, unit);
                    }
                    self.fighters[unit].choose_at = world.tick();
                    self.enlist(unit, world.tick());
                }
            }
        }
        directed.sort_unstable();
        directed.dedup();
        for actor in directed.drain(..) {
            self.note_mission(world, actor);
            self.refresh_duties(world, actor);
        }
        self.scratch.directed = directed;
    }

    pub(crate) fn refresh_duties(&mut self, world: &mut World, actor: Actor) {
        for index in 0..world.members_of(&actor).len() {
            self.refresh_duty(world, world.members_of(&actor)[index]);
        }
    }

    /// Clears a row, whoever had it.
    fn enrol(&mut self, unit: UnitId) {
        self.berths.release(unit);
        self.berths.enrol(unit);
        self.fighters.put(unit, Fighter::default());
        self.review_at.put(unit, None);
        self.targets.put(unit, None);
        self.strike_at.put(unit, Tick::ZERO);
        self.enlisted.set(unit, false);
    }

    fn note_sight(&mut self, world: &World, unit: UnitId) {
        if !world.kind_of(unit).attacks.is_empty() {
            self.longest_sight = self.longest_sight.max(sight_of(world, unit));
        }
    }
}
