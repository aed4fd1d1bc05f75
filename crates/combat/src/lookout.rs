//! How units that are not fighting learn that they should be: by sight, or by a call for help.

use warband_grid::Area;
use warband_model::{Blow, TeamSet, UnitId};
use warband_units::World;

use crate::fighter::{Cause, Duty, Effort};
use crate::mark::{Mark, Reach, is_enemy, sight_of};
use crate::tactics::beat;
use crate::{Battle, Tactics};

impl Tactics {
    /// Once a beat, has units look about in the chunks that have enemies near. Elsewhere no unit
    /// is so much as read.
    pub(crate) fn look_out(&mut self, world: &mut World, battle: &Battle) {
        if self.longest_sight == 0.0 {
            return;
        }
        let (beat, margin) = (beat(world) as usize, self.longest_sight.ceil() as i32);
        let first = world.tick().number() as usize % beat;
        for chunk in (first..world.index().chunk_count()).step_by(beat) {
            let present = world.index().teams(chunk);
            if present == TeamSet::NONE {
                continue;
            }
            let near = world.index().teams_in(world.index().tiles_of(chunk).grown(margin));
            if !present.iter().any(|team| world.relations().enemies(team).intersects(near)) {
                continue;
            }
            for index in 0..world.index().residents(chunk).len() {
                let resident = world.index().residents(chunk)[index];
                let unit = resident.unit;
                if !self.enlisted.contains(unit)
                    && world.relations().enemies(resident.team).intersects(near)
                    && self.fighters[unit].duty.is_watchful()
                {
                    self.review(world, battle, unit);
                }
            }
        }
    }

    /// Has a unit that was just picked as a target look about in the same tick, so that whose turn
    /// came first decides no duel.
    pub(crate) fn alert(&mut self, world: &World, unit: UnitId) {
        if !self.enlisted.contains(unit) && self.fighters[unit].duty.is_watchful() {
            self.enlist(unit, world.tick());
            self.scratch.due.push(unit);
        }
    }

    /// Turns the victim of a blow on its attacker, and the allies that see the victim too.
    pub(crate) fn answer(&mut self, world: &World, blow: &Blow) {
        /// A unit calls for help at most once in this many seconds.
        const BETWEEN_CALLS: f32 = 1.0;
        if !is_enemy(world, blow.to, blow.from) {
            return;
        }
        let attacker = Mark::unit(world, blow.from);
        if self.is_open_to_provocation(world, blow.to) {
            self.provoke(world, blow.to, &attacker);
        }
        if world.tick() < self.fighters[blow.to].call_at {
            return;
        }
        self.fighters[blow.to].call_at = world.tick().after(world.settings().ticks(BETWEEN_CALLS));
        let victim = Mark::unit(world, blow.to);
        let allies = world.relations().allies(world.units().body[blow.to].team);
        let near =
            world.index().candidates(Area::around(victim.centre, self.longest_sight), allies);
        near.for_each(|ally| {
            if self.targets[ally].is_none()
                && self.is_open_to_provocation(world, ally)
                && world.units().position[ally].distance(victim.centre)
                    <= sight_of(world, ally).min(self.longest_sight)
                && victim.is_seen_from(
                    world,
                    world.units().position[ally],
                    world.units().body[ally].flying,
                )
                && is_enemy(world, ally, blow.from)
            {
                self.provoke(world, ally, &attacker);
            }
        });
    }

    /// A unit leaves a target of its own choosing only if that cannot hit back.
    fn is_open_to_provocation(&self, world: &World, unit: UnitId) -> bool {
        let fighter = &self.fighters[unit];
        let is_harmless =
            |target| !world.units().contains(target) || world.kind_of(target).attacks.is_empty();
        fighter.duty.is_watchful()
            && fighter.effort != Effort::BreakingOff
            && self.targets[unit].is_none_or(is_harmless)
    }

    fn provoke(&mut self, world: &World, unit: UnitId, attacker: &Mark) {
        let (body, position) = (&world.units().body[unit], world.units().position[unit]);
        let fighter = &mut self.fighters[unit];
        let can_answer = Reach::against(world, unit, attacker).is_some_and(|reach| {
            fighter.duty != Duty::Stand || reach.extends(world, body, position, attacker)
        });
        if can_answer {
            (self.targets[unit], fighter.cause) = (attacker.unit, Cause::Provoked);
            (fighter.effort, fighter.choose_at) = (Effort::Closing, world.tick());
            self.enlist(unit, world.tick());
        }
    }
}
