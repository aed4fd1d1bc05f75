//! One unit's attacks in one tick: whom they pick, and then their use.

use smallvec::SmallVec;
use warband_melee::{Range, Slot, TilePurpose};
use warband_model::{Attack, UnitId};
use warband_multitarget::Pick;
use warband_units::World;

use crate::battle::Battle;
use crate::decide::{Notes, Situation, choose};
use crate::fighter::State;
use crate::roster::Roster;
use crate::target::{Reach, Target, aims_itself, is_enemy, is_fair_game};

/// What a unit's weapons that are due are turned on.
#[derive(Default)]
pub(crate) struct Volley {
    /// Attacks, in their order, each with a target.
    picks: SmallVec<[(u8, Target); 3]>,
    /// The unit that it goes for from now on, in place of one who is as good as dead.
    new_target: Option<UnitId>,
    /// The tile that a blow is struck from.
    slot: Option<Slot>,
    /// The unit must stop for this blow, or run on after it.
    changes_pace: bool,
}

/// Working memory for aiming.
#[derive(Debug, Default)]
pub(crate) struct Gunnery {
    volley: warband_multitarget::Volley,
    enemies: Vec<(f32, Target)>,
}

impl Gunnery {
    pub fn aim(&mut self, now: &Situation<'_>, notes: &mut Notes) -> Volley {
        if now.fighter.duty.approach_range().is_some() || now.world.is_disarmed(now.unit) {
            return Volley::default();
        }
        let (attacks, target) =
            (&now.world.kind_of(now.unit).attacks[..], now.roster.target_of(now.world, now.unit));
        let mut volley = match (attacks, target) {
            ([attack], _) if aims_itself(attack) => return Volley::default(),
            ([attack], _) if attack.targets == 1 => aim_one(now, notes, attack, target),
            (_, Some(target)) => self.aim_several(now, attacks, target),
            (_, None) => Volley::default(),
        };
        for attack in (0..attacks.len() as u8).filter(|&it| !aims_itself(&attacks[usize::from(it)]))
        {
            let place = volley.picks.partition_point(|&(picked, _)| picked < attack);
            if volley.picks.get(place).is_none_or(|&(picked, _)| picked != attack) {
                volley.picks.insert_many(
                    place,
                    committed(now, now.unit, attack).map(|target| (attack, target)),
                );
            }
        }
        volley.changes_pace = volley.picks.first().is_some_and(|(_, target)| {
            matches!(now.fighter.state, State::Closing | State::Chasing) || now.is_left_by(target)
        });
        let has_slot = || {
            now.roster
                .slots
                .of(now.unit)
                .is_some_and(|slot| slot.purpose == TilePurpose::Strike && slot.holds(now.position))
        };
        if volley.picks.iter().any(|&(attack, _)| attacks[usize::from(attack)].melee) && !has_slot()
        {
            volley.slot = now.slot_underfoot(TilePurpose::Strike);
        }
        volley
    }

    /// Several attacks share out the nearest enemies, after the one that an order names.
    fn aim_several(&mut self, now: &Situation<'_>, attacks: &[Attack], target: Target) -> Volley {
        let Situation { world, unit, body, position, .. } = *now;
        let reaches: SmallVec<[Reach; 4]> =
            attacks.iter().map(|attack| Reach::of(world, unit, attack)).collect();
        let longest = reaches.iter().map(|reach| reach.range.most).fold(0.0, f32::max);

        let enemies = &mut self.enemies;
        enemies.clear();
        enemies.push((
            if now.fighter.duty.is_watchful() { now.gap_to(&target) } else { f32::MIN },
            target,
        ));
        if target.unit.is_some() {
            let reach = longest + body.radius;
            let within = reach + world.largest_near(position, reach).extent();
            let near = world.units_near(position, within, world.relations().enemies(body.team));
            let others = near
                .filter(|&other| {
                    Some(other) != target.unit
                        && world.kind_of(other).target_priority > 0.0
                        && is_enemy(world, unit, other)
                })
                .map(|other| Target::unit(world, other));
            enemies.extend(others.map(|other| (now.gap_to(&other), other)));
        }
        enemies.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.unit.cmp(&b.1.unit)));

        let is_due = |attack: usize| now.battle.weapons(unit)[attack].due <= world.tick();
        let wanted = attacks.iter().enumerate().map(|(index, attack)| {
            if is_due(index) && !aims_itself(attack) { attack.targets } else { 0 }
        });
        let picks = self.volley.pick(wanted, enemies.len(), |attack, enemy| {
            let (_, enemy) = &enemies[enemy];
            let is_known = || {
                enemy.unit == target.unit
                    || enemy.centre().distance(position) <= world.sight_of(unit)
                    || now.is_spotted(enemy)
            };
            enemy.is_open_to(&attacks[attack])
                && now.is_in_reach(enemy, &reaches[attack])
                && is_known()
        });
        let picks =
            picks.iter().map(|&Pick { attack, enemy, .. }| (attack as u8, enemies[enemy].1));
        Volley { picks: picks.collect(), ..Volley::default() }
    }
}

/// A single attack stays on the target of its wind-up or its unit, unless shots in the air will
/// kill that anyway.
fn aim_one(
    now: &Situation<'_>,
    notes: &mut Notes,
    attack: &Attack,
    current: Option<Target>,
) -> Volley {
    let is_in_reach = |target: &Target| {
        target.is_open_to(attack)
            && now.is_in_reach(target, &Reach::of(now.world, now.unit, attack))
    };
    let Some(target) = committed(now, now.unit, 0).or_else(|| current.filter(is_in_reach)) else {
        return Volley::default();
    };
    let is_wasted = !attack.melee
        && target.unit.is_some_and(|target| now.battle.health_left(now.world, target) <= 0.0);
    let choice = is_wasted.then(|| choose(now, notes, current)).flatten();
    let new_target = choice
        .filter(|choice| choice.plan.state == State::InReach)
        .and_then(|choice| choice.target);
    let target = new_target.map_or(target, |unit| Target::unit(now.world, unit));
    Volley { picks: [(0, target)].into_iter().collect(), new_target, ..Volley::default() }
}

/// The target of a wind-up that ends now. It is struck even if it has walked out of range since,
/// but not if it is further off than the two could have walked.
#[inline]
pub(crate) fn committed(now: &Situation<'_>, platform: UnitId, attack: u8) -> Option<Target> {
    let (world, weapon) = (now.world, &now.battle.weapons(now.unit)[usize::from(attack)]);
    let other = weapon.aimed_at.filter(|_| weapon.is_raised && weapon.due == world.tick())?;
    let (details, target) =
        (&world.kind_of(now.unit).attacks[usize::from(attack)], now.present(other)?);
    let seconds = world.timing_of(now.unit, details)[0] + world.settings().tick_seconds();
    let walked = (world.units().body[platform].speed + world.units().body[other].speed) * seconds;
    let is_near = target.gap_to(world, platform) - walked
        <= world.range_of(now.unit, details) + Range::LENIENCE;
    (is_near && (details.heals || is_fair_game(world, now.unit, now.fighter.duty.forced(), other)))
        .then_some(target)
}

impl Volley {
    /// Raises or lets fall each weapon that has a target.
    pub fn loose(self, world: &mut World, battle: &mut Battle, roster: &mut Roster, unit: UnitId) {
        let Some((_, first)) = self.picks.first() else { return };
        world.turn_to(unit, first.centre());
        self.new_target.into_iter().for_each(|target| roster.set_target(unit, Some(target)));
        if let Some(slot) = self.slot {
            roster.slots.take(unit, world.units().body[unit].layer, slot);
        }
        if self.changes_pace {
            roster.enlist(unit, world.tick());
        }
        let is_forced = roster.fighters[unit].duty.forced().is_some();
        for picks in self.picks.chunk_by(|a, b| a.0 == b.0) {
            let attack = picks[0].0;
            if battle.swing(world, unit, attack, picks[0].1.unit) {
                picks
                    .iter()
                    .for_each(|(_, target)| battle.strike(world, unit, attack, target, is_forced));
            }
        }
    }
}
