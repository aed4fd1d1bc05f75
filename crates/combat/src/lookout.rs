//! How units that are not fighting learn that they should be: by sight, or by a call for help.

use serde::{Deserialize, Serialize};
use warband_grid::Area;
use warband_model::{Blow, TeamSet, UnitId};
use warband_units::World;

use crate::fighter::{Duty, State};
use crate::reasons::Cause;
use crate::roster::{Roster, review_interval};
use crate::target::{Reach, Target, is_enemy, sight_of};
use crate::tuning::BETWEEN_CALLS;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lookout {
    /// The longest sight of any armed unit so far, which bounds every search for watchers.
    longest_sight: f32,
}

impl Lookout {
    pub fn note_sight(&mut self, world: &World, unit: UnitId) {
        if !world.kind_of(unit).attacks.is_empty() {
            self.longest_sight = self.longest_sight.max(sight_of(world, unit));
        }
    }

    /// Names those who should look about in this tick: each once a review interval, in the chunks
    /// that have enemies near. Elsewhere no unit is so much as read.
    pub fn watchers(&self, world: &World, roster: &Roster, mut name: impl FnMut(UnitId)) {
        if self.longest_sight == 0.0 {
            return;
        }
        let (index, interval) = (world.index(), review_interval(world));
        let (first, margin) = (world.tick().number() % interval, self.longest_sight.ceil() as i32);
        for chunk in (first as usize..index.chunk_count()).step_by(interval as usize) {
            let present = index.teams(chunk);
            if present == TeamSet::NONE {
                continue;
            }
            let near = index.teams_in(index.tiles_of(chunk).grown(margin));
            let has_enemies_near = |team| world.relations().enemies(team).intersects(near);
            if !present.iter().any(has_enemies_near) {
                continue;
            }
            for resident in index.residents(chunk) {
                if !roster.enlisted.contains(resident.unit)
                    && has_enemies_near(resident.team)
                    && roster.fighters[resident.unit].duty.is_watchful()
                {
                    name(resident.unit);
                }
            }
        }
    }

    /// Turns the victim of a blow on its attacker, and the allies that see the victim too.
    pub fn answer(&self, world: &World, roster: &mut Roster, blow: &Blow) {
        if !is_enemy(world, blow.to, blow.from) {
            return;
        }
        let attacker = Target::unit(world, blow.from);
        if is_open_to_provocation(world, roster, blow.to) {
            provoke(world, roster, blow.to, &attacker);
        }
        if world.tick() < roster.fighters[blow.to].call_at {
            return;
        }
        roster.fighters[blow.to].call_at =
            world.tick().after(world.settings().ticks(BETWEEN_CALLS));
        let (victim, units) = (Target::unit(world, blow.to), world.units());
        let allies = world.relations().allies(units.body[blow.to].team);
        let near =
            world.index().candidates(Area::around(victim.centre(), self.longest_sight), allies);
        near.for_each(|ally| {
            if roster.targets[ally].is_none()
                && is_open_to_provocation(world, roster, ally)
                && units.position[ally].distance(victim.centre()) <= sight_of(world, ally)
                && victim.is_seen_from(world, units.position[ally], units.body[ally].flying)
                && is_enemy(world, ally, blow.from)
            {
                provoke(world, roster, ally, &attacker);
            }
        });
    }
}

/// A unit leaves a target of its own choosing only if that cannot hit back.
fn is_open_to_provocation(world: &World, roster: &Roster, unit: UnitId) -> bool {
    let fighter = &roster.fighters[unit];
    let is_harmless =
        |target| !world.units().contains(target) || world.kind_of(target).attacks.is_empty();
    fighter.duty.is_watchful()
        && !matches!(fighter.state, State::BreakingOff(_))
        && roster.targets[unit].is_none_or(is_harmless)
}

fn provoke(world: &World, roster: &mut Roster, unit: UnitId, attacker: &Target) {
    let fighter = &mut roster.fighters[unit];
    let can_answer = Reach::against(world, unit, attacker).is_some_and(|reach| {
        fighter.duty != Duty::Stand
            || reach.extends(world, unit, world.units().position[unit], attacker)
    });
    if can_answer {
        (roster.targets[unit], fighter.cause) = (attacker.unit, Cause::Provoked);
        (fighter.state, fighter.choose_at) = (State::Looking, world.tick());
        roster.enlist(unit, world.tick());
    }
}
