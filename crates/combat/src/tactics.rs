//! Combat's two phases, and how its plans keep up with the world.

use serde::{Deserialize, Serialize};
use warband_model::{Actor, Blow, UnitId};
use warband_units::{LOOK_AHEAD, Notice, Row, RowSet, World};

use crate::battle::Battle;
use crate::decide::{Decision, Notes, Situation, review};
use crate::fighter::Duty;
use crate::free_fire::free_fire;
use crate::lookout::Lookout;
use crate::mission::Missions;
use crate::roster::Roster;
use crate::volley::Gunnery;

/// So many decide before their decisions are applied, while all that they read is still in the cache.
const BATCH: usize = 128;

/// All of combat's planning in progress. It holds no lasting fact: [`Tactics::new`] takes up every
/// intent of a world from the start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tactics {
    pub(crate) roster: Roster,
    pub(crate) missions: Missions,
    lookout: Lookout,
    #[serde(skip)]
    scratch: Scratch,
}

/// Memory to reuse. Nothing in it outlasts a tick, so a snapshot copies none of it.
#[derive(Debug, Default)]
struct Scratch {
    notes: Notes,
    gunnery: Gunnery,
    /// Those who are yet to have their turn in this phase.
    called: RowSet,
    due: Vec<UnitId>,
    decisions: Vec<Decision>,
    engaged: Vec<UnitId>,
    directed: Vec<Actor>,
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
            tactics.roster.enrol(unit);
            tactics.roster.fighters[unit].duty = Duty::of(world, unit);
            tactics.lookout.note_sight(world, &mut tactics.roster, unit);
            tactics.missions.note(world, world.director_of(unit));
        }
        tactics
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        self.roster.rebuild_indexes();
    }

    /// The engage phase: all who are due have their turn, in the order of their rows. Returns the A*
    /// expansions that it spent, of an `allowance`.
    pub fn engage(
        &mut self,
        world: &mut World,
        battle: &Battle,
        notices: &[Notice],
        allowance: u32,
    ) -> u32 {
        self.listen(world, notices);
        let path_work = self.missions.review(world, &mut self.roster, allowance);
        let (roster, called) = (&self.roster, &mut self.scratch.called);
        let rows = roster.enlisted.rows_that(roster.review_at.rows(), |&due| due <= world.tick());
        rows.for_each(|row| called.set(row, true));
        self.lookout.watchers(world, roster, |unit| called.set(unit, true));
        let mut due = std::mem::take(&mut self.scratch.due);
        while self.scratch.called.count() > 0 {
            due.clear();
            due.extend(self.scratch.called.rows().filter_map(|row| world.units().in_row(row)));
            self.scratch.called.clear();
            for first in (0..due.len()).step_by(BATCH) {
                self.review_batch(world, battle, &due[first..]);
            }
            self.scratch.called.subtract(&self.roster.enlisted);
            for unit in self.scratch.engaged.drain(..) {
                self.lookout.report_contact(world, &mut self.roster, unit);
            }
        }
        self.scratch.due = due;
        path_work
    }

    /// The first of those who are `due` decide from the world as it stands, and then their decisions
    /// are applied.
    fn review_batch(&mut self, world: &mut World, battle: &Battle, due: &[UnitId]) {
        let (roster, Scratch { notes, called, decisions, engaged, .. }) =
            (&mut self.roster, &mut self.scratch);
        decisions.extend(due.iter().take(BATCH).enumerate().map(|(index, &unit)| {
            roster.prefetch(world, battle, &due[index..]);
            review(&Situation::of(world, battle, roster, unit), notes)
        }));
        for (&unit, decision) in due.iter().zip(decisions.iter_mut()) {
            if !roster.allows(world, unit, decision) {
                *decision = review(&Situation::of(world, battle, roster, unit), notes);
            }
            if !matches!(decision, Decision::Rest) || roster.enlisted.contains(unit) {
                roster.apply(world, battle, unit, decision);
            }
            if !matches!(decision, Decision::Engage(_) | Decision::Keep(_)) {
                continue;
            }
            engaged.push(unit);
            // One that was just picked looks about in the same tick, so that whose turn came first
            // decides no duel.
            if let Some(target) = roster.targets[unit].filter(|&it| world.units().is_present(it))
                && !roster.enlisted.contains(target)
                && roster.fighters[target].duty.is_watchful()
            {
                called.set(target, true);
            }
        }
        decisions.clear();
    }

    /// The fight phase: projectiles fly on, and units strike and shoot. Returns the blows that
    /// landed, which have yet to do their damage.
    pub fn fight<'a>(&mut self, world: &mut World, battle: &'a mut Battle) -> &'a [Blow] {
        battle.begin_tick(world);
        let (roster, Scratch { notes, gunnery, due, .. }) = (&mut self.roster, &mut self.scratch);
        let rows = roster.enlisted.rows_that(roster.strike_at.rows(), |&due| due <= world.tick());
        due.clear();
        due.extend(rows.filter_map(|row| world.units().in_row(row)));
        for (index, &unit) in due.iter().enumerate() {
            roster.prefetch(world, battle, &due[index..]);
            due.get(index + LOOK_AHEAD).inspect(|&&later| battle.prefetch_weapons(later));
            // Each aims after the last has fired, or all would shoot at one who is as good as dead.
            if battle.ready_at(unit).is_some_and(|ready| ready <= world.tick()) {
                gunnery
                    .aim(&Situation::of(world, battle, roster, unit), notes)
                    .loose(world, battle, roster, unit);
            }
            roster.strike_at[unit] = battle.ready_at(unit).unwrap_or(world.tick());
        }
        free_fire(world, battle, roster, due);
        notes.clear();
        battle.end_tick();
        battle.blows().iter().for_each(|blow| self.lookout.answer(world, roster, blow));
        battle.blows()
    }

    /// Frees the tiles of those who have just left the map, and of those who went for them, so that
    /// no reservation outlives either by a tick.
    pub fn bury(&mut self, world: &World) {
        let (roster, departed) = (&mut self.roster, &mut self.scratch.called);
        for notice in world.notices() {
            if let Notice::Removed(unit) | Notice::Disturbed(unit) = *notice
                && !world.units().is_present(unit)
            {
                roster.slots.release(unit);
                departed.set(unit, true);
            }
        }
        if departed.count() > 0 {
            let is_gone = |&target: &Row| departed.contains(target);
            roster.enlisted.rows_that(roster.target_rows.rows(), is_gone).for_each(|row| {
                if roster.targets[row].is_some() {
                    roster.slots.release(row);
                    roster.review_at[row] = world.tick();
                }
            });
            departed.clear();
        }
    }

    fn listen(&mut self, world: &mut World, notices: &[Notice]) {
        let (roster, directed) = (&mut self.roster, &mut self.scratch.directed);
        for &notice in notices {
            match notice {
                Notice::Spawned(unit) | Notice::Removed(unit) => roster.enrol(unit),
                Notice::Directed(actor) => directed.push(actor),
                _ => {}
            }
        }
        for &notice in notices {
            if let Notice::Spawned(unit) | Notice::Disturbed(unit) = notice
                && world.units().contains(unit)
            {
                self.lookout.note_sight(world, roster, unit);
                self.missions.note_structure(world, unit);
                roster.refresh_duty(world, unit);
                roster.unsettle(world, unit);
            }
        }
        directed.sort_unstable();
        directed.dedup();
        for actor in directed.drain(..) {
            self.missions.note(world, actor);
            roster.refresh_duties(world, actor);
        }
    }
}
