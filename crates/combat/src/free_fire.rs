//! Attacks that pick their own targets, wherever their unit is going: turrets, healing, and the
//! shots of passengers. None of them moves anybody.

use glam::Vec2;
use smallvec::SmallVec;
use warband_model::{Attack, Stance, UnitId};
use warband_units::{Intent, Key, World};

use crate::battle::Battle;
use crate::decide::Situation;
use crate::roster::{Roster, review_interval};
use crate::score::Prospect;
use crate::target::{Reach, Target, aims_itself, is_enemy};
use crate::volley::committed;

/// One attack of a unit, on the `platform` that it is used from: the unit itself, or its carrier.
struct Gun<'a> {
    now: Situation<'a>,
    platform: UnitId,
    index: u8,
    attack: &'a Attack,
    reach: Reach,
}

/// Lets all such attacks turn and fire for one tick. `units` is memory to reuse.
pub(crate) fn free_fire(
    world: &mut World,
    battle: &mut Battle,
    roster: &mut Roster,
    units: &mut Vec<UnitId>,
) {
    let may_fire = |&(_, carrier): &(UnitId, UnitId)| {
        world.units().is_present(carrier) && world.kind_of(carrier).passengers_fire
    };
    let on_map = roster.self_aiming.rows().filter_map(|row| world.units().in_row(row));
    units.clear();
    units.extend(on_map.filter(|&unit| world.units().is_present(unit)));
    units.extend(world.passengers().filter(may_fire).map(|(passenger, _)| passenger));
    units.retain(|&unit| {
        !world.is_disarmed(unit) && !matches!(world.intent_of(unit), Intent::Drive { .. })
    });
    for &unit in &*units {
        let is_turn = (world.tick().number() as usize + unit.row())
            .is_multiple_of(review_interval(world) as usize);
        for index in 0..world.kind_of(unit).attacks.len() as u8 {
            work(world, battle, roster, (unit, index), is_turn);
        }
        if is_turn
            && !roster.enlisted.contains(unit)
            && Situation::of(world, battle, roster, unit).patient().is_some()
        {
            roster.enlist(unit, world.tick());
        }
    }
}

fn work(
    world: &mut World,
    battle: &mut Battle,
    roster: &Roster,
    (unit, index): (UnitId, u8),
    is_turn: bool,
) {
    let (attack, platform) =
        (&world.kind_of(unit).attacks[usize::from(index)], world.carrier_of(unit).unwrap_or(unit));
    if !if platform == unit { aims_itself(attack) } else { !attack.melee } {
        return;
    }
    let (now, reach) = (Situation::of(world, battle, roster, unit), Reach::of(world, unit, attack));
    let targets = Gun { now, platform, index, attack, reach }.targets(is_turn);
    let (first, turret) = (targets.first(), attack.turret);
    let bearing =
        first.and_then(|it| (it.centre() - world.units().position[platform]).try_normalize());
    let is_trained =
        turret.is_none_or(|rate| battle.turn_turret(world, (unit, index), bearing, rate));
    let weapon = battle.weapons(unit)[usize::from(index)];
    battle.aim(unit, index, first.and_then(|target| target.unit));
    let Some(first) = first.filter(|_| weapon.due <= world.tick()) else { return };
    if turret.is_none() {
        world.turn_to(unit, first.centre());
    }
    let lands = weapon.is_raised && weapon.due == world.tick() && weapon.aimed_at == first.unit;
    if (is_trained || lands) && battle.swing(world, unit, index, first.unit) {
        let is_forced = roster.fighters[unit].duty.forced().is_some();
        targets.iter().for_each(|target| battle.strike(world, unit, index, target, is_forced));
    }
}

/// A direction turned towards another by at most some degrees.
pub(crate) fn turned(facing: Vec2, wanted: Vec2, degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(degrees.min(180.0).to_radians());
    match facing.dot(wanted) >= cosine {
        true => wanted,
        false => Vec2::new(cosine, sine.copysign(facing.perp_dot(wanted)))
            .rotate(facing)
            .normalize_or(wanted),
    }
}

impl Gun<'_> {
    /// Whom it is on. It looks round when it is about to be raised, when it has lost its target, and
    /// while it has none, in its turn.
    fn targets(&self, is_turn: bool) -> SmallVec<[Target; 1]> {
        let Situation { world, battle, roster, unit, .. } = self.now;
        let weapon = battle.weapons(unit)[usize::from(self.index)];
        let is_winding_up = weapon.is_raised && weapon.due > world.tick();
        let assigned = || {
            let target = roster
                .target_of(world, unit)
                .filter(|_| self.now.fighter.duty.approach_range().is_none());
            target.filter(|target| target.is_open_to(self.attack) && self.reaches(target))
        };
        let last = weapon.aimed_at.and_then(|last| self.now.present(last));
        if is_winding_up {
            return last
                .or_else(|| assigned().filter(|it| it.unit.is_none()))
                .into_iter()
                .collect();
        }
        let kept = last.filter(|last| self.cost_of(last).is_some());
        let looks = if kept.is_some() {
            weapon.due <= world.tick()
        } else {
            is_turn || weapon.aimed_at.is_some()
        };
        let first = committed(&self.now, self.platform, self.index).or_else(assigned);
        let wanted = if weapon.due <= world.tick() { self.attack.targets.into() } else { 1 };
        let mut targets = SmallVec::from_iter(first.or(kept.filter(|_| !looks)));
        if targets.len() < wanted && (looks || first.is_some()) {
            let others = self.ranked().filter(|other| first.is_none_or(|it| it.unit != other.unit));
            targets.extend(others.take(wanted - usize::from(first.is_some())));
        }
        targets
    }

    /// All that it could be used on, the best first.
    fn ranked(&self) -> impl Iterator<Item = Target> {
        let (world, team) = (self.now.world, self.now.body.team);
        let teams = if self.attack.heals {
            world.relations().allies(team)
        } else {
            world.relations().enemies(team)
        };
        let at = world.units().position[self.platform];
        let reach = self.reach.range.most + world.units().body[self.platform].radius;
        let near = world.units_near(at, reach + world.largest_near(at, reach).extent(), teams);
        let priced = near
            .map(|other| Target::unit(world, other))
            .filter_map(|it| Some((self.cost_of(&it)?, it)));
        let mut priced: SmallVec<[(f32, Target); 8]> = priced.collect();
        priced.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.unit.cmp(&b.1.unit)));
        priced.into_iter().map(|(_, target)| target)
    }

    /// The lower the better; `None` for one that it cannot or may not pick.
    fn cost_of(&self, target: &Target) -> Option<f32> {
        let (now @ Situation { world, unit, .. }, other) = (self.now, target.unit?);
        let is_willing = match (world.stance_of(unit), world.intent_of(unit)) {
            (_, Intent::AttackMove(_) | Intent::Hold) => true,
            (_, Intent::Attack(_)) if self.attack.heals => true,
            (Stance::Passive, _) => false,
            (Stance::ReturnFire, _) if !self.attack.heals => {
                Situation::of(world, now.battle, now.roster, self.platform).has_a_grudge(target)
            }
            _ => true,
        };
        if !is_willing || self.attack.heals {
            return now.need_of(other, self.attack).filter(|_| is_willing && self.reaches(target));
        }
        let is_known = || {
            let distance = target.centre().distance(world.units().position[self.platform]);
            distance <= world.sight_of(unit) || now.is_spotted(target)
        };
        let is_prey = is_enemy(world, unit, other)
            && target.is_open_to(self.attack)
            && world.kind_of(other).target_priority > 0.0;
        (is_prey && self.reaches(target) && is_known()).then(|| {
            let is_current =
                now.battle.weapons(unit)[usize::from(self.index)].aimed_at == Some(other);
            let prospect = now.prospect(target, Some(self.attack), None);
            Prospect { seconds: 0.0, is_current, ..prospect }.score().cost
        })
    }

    fn reaches(&self, target: &Target) -> bool {
        let world = self.now.world;
        self.reach.extends(world, self.platform, world.units().position[self.platform], target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turret_goes_the_short_way_round_in_as_many_steps_as_its_rate_allows() {
        let at = |degrees: f32| {
            let (sine, cosine) = libm::sincosf(degrees.to_radians());
            Vec2::new(cosine, sine)
        };
        for (angle, steps) in [(5.0, 1), (95.0, 10), (-95.0, 10), (265.0, 10), (179.0, 18)] {
            let mut facings =
                std::iter::successors(Some(Vec2::X), |&it| Some(turned(it, at(angle), 10.0)));
            assert_eq!(facings.position(|facing| facing == at(angle)), Some(steps), "{angle}");
        }
    }
}
