//! Starts, divides and ends marches, as intents come and go.
//!
//! Members who have no way to a march's goal form a *detachment*: a march of their own, to as near
//! as they can get. The intent ends when all of them have, with the outcome of the main body.

use warband_formation::PerMember;
use warband_model::{Actor, Effect, UnitId};
use warband_units::{Intent, MarchGoal, World};

use crate::march::MarchKey;
use crate::movement::Movement;
use crate::tuning::{MARCH_WEIGHT, MOST_DETACHMENTS, RUNNING, SETTING_OUT};

impl Movement {
    /// Has the squads that are hit under a plain move run. Call it before the effects are applied.
    pub fn notice_hits(&mut self, world: &World) {
        for effect in world.queued_effects() {
            if let Effect::Damage { unit, source: Some(_), .. } = *effect
                && world.units().contains(unit)
                && matches!(world.intent_of(unit), Intent::Move(_))
            {
                let until = world.tick().after(world.settings().ticks(RUNNING));
                for detachment in 0..MOST_DETACHMENTS {
                    let key = (world.director_of(unit), detachment);
                    let Some(march) = self.marches.get_mut(key) else { break };
                    march.shape.runs_until = until;
                }
            }
        }
    }

    /// Takes up the intents of these actors, and empties the list.
    pub(crate) fn take_up_intents(&mut self, world: &World, directed: &mut Vec<Actor>) {
        directed.extend(self.postponed.iter().map(|&(actor, _)| actor));
        directed.sort_unstable();
        directed.dedup();
        let overdue =
            self.postponed.first().and_then(|(first, _)| directed.binary_search(first).ok());
        directed.rotate_left(overdue.unwrap_or(0));
        let mut waiting = std::mem::take(&mut self.postponed);
        waiting.sort_unstable();
        // Every march lets go of its leavers before any takes them on. An order that is given
        // again as it stands changes nothing, so clicking on costs no time.
        for &actor in &*directed {
            if self
                .marches
                .of(actor)
                .is_some_and(|it| Some(it.group.goal) != world.march_goal(actor))
            {
                self.disband(world, (actor, 0));
            }
        }
        self.marches.reserve(directed.len().min(SETTING_OUT));
        self.scratch.setting_out = 0;
        for actor in directed.drain(..) {
            let (goal, marches_on) = (world.march_goal(actor), self.marches.of(actor).is_some());
            let place = waiting.binary_search_by_key(&actor, |&(actor, _)| actor);
            let waits_since = place.ok().filter(|_| !marches_on).map(|place| waiting[place].1);
            if goal.is_some() && !marches_on {
                if self.scratch.setting_out >= SETTING_OUT {
                    self.postponed.push((actor, waits_since.unwrap_or(world.tick())));
                    continue;
                }
                self.scratch.setting_out += MARCH_WEIGHT + world.members_of(&actor).len();
            }
            if let Some(goal) = goal {
                let can_march = |&unit: &UnitId| !world.units().body[unit].structure;
                let units: PerMember<UnitId> = world.followers(&actor).filter(can_march).collect();
                self.form_up(world, (actor, 0), goal, &units);
                if let Some((since, march)) = waits_since.zip(self.marches.get_mut((actor, 0))) {
                    march.routing.wanted_since.iter_mut().for_each(|asked| *asked = since);
                }
            }
            // A squad that loses a member marches on, which is nothing new to those who are fighting.
            for &unit in world.members_of(&actor) {
                if !marches_on || world.units().move_override[unit].is_none() {
                    self.review(world, unit);
                }
            }
        }
    }

    fn form_up(&mut self, world: &World, key: MarchKey, goal: MarchGoal, units: &[UnitId]) {
        let spare = || self.scratch.spare_marches.take(units.len());
        self.marches.start(key, goal, spare).form_up(units, world);
        self.detach(world, key);
    }

    /// Makes those whom a march leaves behind, and only those, the next detachment.
    pub(crate) fn detach(&mut self, world: &World, key @ (actor, detachment): MarchKey) {
        let Some(march) = self.marches.get(key) else { return };
        let left: PerMember<UnitId> = march.group.left_behind().collect();
        let next = (actor, detachment.saturating_add(1));
        // A march without a field has found nowhere to go, nor would the next.
        if left.is_empty() || march.routing.field.is_none() || next.1 >= MOST_DETACHMENTS {
            self.disband(world, next);
        } else {
            self.form_up(world, next, march.group.goal, &left);
        }
    }

    /// Ends a march if it is over, and its detachments are.
    pub(crate) fn conclude(&mut self, world: &mut World, key @ (actor, detachment): MarchKey) {
        let is_last = self.marches.get((actor, detachment.saturating_add(1))).is_none();
        let Some(march) = self.marches.get_mut(key).filter(|_| is_last) else { return };
        let Some(status) = march.outcome(world) else { return };
        if march.is_passing_waypoint(world) {
            // They keep their courses for the tick until the next order starts.
            march.group.members.clear();
        }
        self.disband(world, key);
        if detachment == 0 {
            world.report_march(actor, status);
        }
    }

    /// Ends a march and its detachments, and halts those of their members that still live.
    fn disband(&mut self, world: &World, key @ (actor, detachment): MarchKey) {
        let Some(mut march) = self.marches.remove(key) else { return };
        march.release(&mut self.fields, &mut self.paths);
        for unit in march.group.members.iter().map(|member| member.unit) {
            if world.units().contains(unit) && world.units().move_override[unit].is_none() {
                self.end_walk(unit);
                self.movers[unit].halt();
            }
        }
        self.scratch.spare_marches.keep(march);
        self.disband(world, (actor, detachment.saturating_add(1)));
    }
}
