//! How units that are not fighting learn that they should be: by sight, or by a call for help.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Blow, SquadId, TeamSet, Tick, UnitId};
use warband_units::{Column, World};

use crate::fighter::{Duty, Obstacle, State, Tip};
use crate::reasons::Cause;
use crate::roster::{LastBlow, Roster, review_interval, ticks_past_turn, turn_within};
use crate::score::Threat;
use crate::target::{Target, is_enemy, shot_of};
use crate::tuning::{BETWEEN_CALLS, DISTRICT, GRUDGE, TIP_LASTS};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lookout {
    /// Of any armed unit so far. They bound every search for watchers.
    longest_sight: f32,
    longest_shot: f32,
    /// When each squad may next be called to a fight, and when to avenge a blow.
    call_at: Column<[Tick; 2]>,
}

impl Lookout {
    pub fn note_sight(&mut self, world: &World, roster: &mut Roster, unit: UnitId) {
        roster.note_weapons(world, unit);
        if !world.kind_of(unit).attacks.is_empty() {
            self.longest_sight = self.longest_sight.max(world.sight_of(unit));
            self.longest_shot = self.longest_shot.max(shot_of(world, unit).unwrap_or(0.0));
        }
    }

    /// Names those who should look about in this tick: each once a review interval, in the chunks
    /// that have enemies near. Elsewhere no unit is so much as read.
    pub fn watchers(&self, world: &World, roster: &Roster, mut name: impl FnMut(UnitId)) {
        if self.longest_sight.max(self.longest_shot) == 0.0 {
            return;
        }
        let (index, shot) = (world.index(), self.longest_shot + world.index().largest().extent());
        let margin = self.longest_sight.max(shot).ceil() as i32;
        let districts = world.grid().bounds().coarsened(DISTRICT).tiles();
        let districts =
            districts.map(|it| Area::new(it.x * DISTRICT, it.y * DISTRICT, DISTRICT, DISTRICT));
        let due = districts.filter(|it| ticks_past_turn(world, it.first(), world.tick()) == 0);
        for chunk in due.flat_map(|district| index.chunks_in(district)) {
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
                    && !world.kind_of(resident.unit).attacks.is_empty()
                {
                    name(resident.unit);
                }
            }
        }
    }

    /// Tells the victim of a blow of its attacker, and its squad and the allies that see it too.
    pub fn answer(&mut self, world: &World, roster: &mut Roster, blow: &Blow) {
        let (units, now) = (world.units(), world.tick());
        let attacker = world.carrier_of(blow.from).unwrap_or(blow.from);
        if !is_enemy(world, blow.to, attacker) {
            return;
        }
        let (squad, team) = (units.identity[blow.to].squad, units.body[blow.to].team);
        let cooldown = world
            .kind_of(blow.from)
            .attacks
            .get(usize::from(blow.attack))
            .map_or(0.0, |attack| attack.cooldown);
        roster.last_blows[attacker] =
            LastBlow { squad, team, until: now.after(world.settings().ticks(cooldown + GRUDGE)) };
        let tip = tip_of(world, attacker, Cause::Provoked);
        if roster.targets[blow.to] != Some(attacker) {
            tell(world, roster, blow.to, tip, Threat::Active);
        }
        self.call_squad(world, roster, squad, tip);
        if now < roster.fighters[blow.to].call_at {
            return;
        }
        roster.fighters[blow.to].call_at = now.after(world.settings().ticks(BETWEEN_CALLS));
        let (victim, reach) = (Target::unit(world, blow.to), self.longest_sight);
        let near = world
            .index()
            .candidates(Area::around(victim.centre(), reach), world.relations().allies(team));
        near.for_each(|ally| {
            if roster.targets[ally].is_none()
                && roster.fighters[ally].duty.is_watchful()
                && units.position[ally].distance(victim.centre()) <= world.sight_of(ally)
                && victim.is_seen_from(world, units.position[ally], units.body[ally].flying)
            {
                tell(world, roster, ally, tip, Threat::Able);
            }
        });
    }

    /// Tells the squad of a unit on an attack-move whom it is fighting.
    #[inline]
    pub fn report_contact(&mut self, world: &World, roster: &mut Roster, unit: UnitId) {
        let fighter = &roster.fighters[unit];
        let is_fighting = matches!(fighter.state, State::Closing | State::Chasing | State::InReach);
        if let Some(enemy) =
            roster.targets[unit].filter(|_| is_fighting && fighter.duty == Duty::Advance)
        {
            self.call_squad(
                world,
                roster,
                world.units().identity[unit].squad,
                tip_of(world, enemy, Cause::Called),
            );
        }
    }

    #[inline]
    fn call_squad(&mut self, world: &World, roster: &mut Roster, squad: SquadId, tip: Tip) {
        if self.call_at.get(squad).is_none() {
            self.call_at.put(squad, [Tick::ZERO; 2]);
        }
        let call_at = &mut self.call_at[squad][usize::from(tip.cause == Cause::Provoked)];
        if *call_at <= world.tick() {
            *call_at = world.tick().after(world.settings().ticks(BETWEEN_CALLS));
            world
                .members_of(&squad.into())
                .iter()
                .for_each(|&member| tell(world, roster, member, tip, Threat::Able));
        }
    }
}

fn tip_of(world: &World, enemy: UnitId, cause: Cause) -> Tip {
    Tip { enemy, cause, until: world.tick().after(world.settings().ticks(TIP_LASTS)) }
}

/// Has a unit that picks its own targets weigh an enemy, unless the one it has is already that much
/// of a threat.
#[inline]
fn tell(world: &World, roster: &mut Roster, unit: UnitId, tip: Tip, enough: Threat) {
    let fighter = &mut roster.fighters[unit];
    let is_busy = match fighter.state {
        State::BreakingOff => true,
        State::Waiting(Obstacle::CannotHarm) => tip.cause != Cause::Called,
        _ => roster.targets[unit]
            .is_some_and(|target| fighter.threat >= enough || target == tip.enemy),
    };
    if fighter.duty.is_watchful() && !is_busy && is_enemy(world, unit, tip.enemy) {
        fighter.tip = Some(tip);
        let tile = Tile::containing(world.units().position[unit]);
        roster.rouse(unit, turn_within(world, tile, review_interval(world)));
    }
}
