//! Shields, modifiers and upgrades. Only those who have some are listed, so the rest pay nothing.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_model::limits::{MAX_AMOUNT, MAX_REACH, MAX_SECONDS, MAX_SPEED};
use warband_model::{
    Attack, Error, InvalidValue, KindId, Modifier, ModifierKey, Stat, Team, Tick, UnitId,
};

use crate::{Notice, World};

/// The least health that a unit can have when whole, as for a kind.
const LEAST_HEALTH: f32 = 0.001;

/// Modifiers, the oldest first, each with the tick at whose end it lapses unless it is permanent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Modifiers(Vec<(Modifier, Tick)>);

/// A unit's own modifiers, and its shield with the tick at whose end that lapses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conditions {
    modifiers: Modifiers,
    shield: Option<(f32, Tick)>,
}

/// Whose modifiers are meant.
#[derive(Clone, Copy)]
pub(crate) enum Bearer {
    Unit(UnitId),
    Kind(Team, KindId),
}

impl Modifiers {
    fn add(&mut self, new: Modifier, lapses: Tick) {
        let is_alike =
            |old: &Modifier| new.key.is_some() && (old.key, old.stat) == (new.key, new.stat);
        let alike = self.iter().filter(|old| is_alike(old)).count();
        let mut surplus = (alike + 1).saturating_sub(new.stacks.into());
        self.0.retain_mut(|(old, until)| {
            let is_replaced = is_alike(old) && surplus > 0;
            if is_alike(old) {
                (old.seconds, *until, surplus) = (new.seconds, lapses, surplus.saturating_sub(1));
            }
            !is_replaced
        });
        self.0.push((new, lapses));
    }

    fn iter(&self) -> impl Iterator<Item = &Modifier> {
        self.0.iter().map(|(modifier, _)| modifier)
    }
}

fn has_lapsed((modifier, lapses): &(Modifier, Tick), now: Tick) -> bool {
    *lapses <= now && !modifier.is_permanent()
}

impl World {
    /// One of a living unit's figures with its modifiers, given the kind's own.
    #[inline]
    pub fn modified(&self, unit: UnitId, stat: Stat, base: f32) -> f32 {
        if self.conditions.is_empty() && self.upgrades.is_empty() {
            return base;
        }
        figure(stat, base, self.modifiers_of(unit))
    }

    /// The upgrades of a living unit's kind, and then its own modifiers.
    pub fn modifiers_of(&self, unit: UnitId) -> impl Iterator<Item = &Modifier> {
        let upgrades =
            self.upgrades.get(&(self.units.body[unit].team, self.units.identity[unit].kind));
        let own = self.conditions.get(&unit).map(|conditions| &conditions.modifiers);
        upgrades.into_iter().chain(own).flat_map(Modifiers::iter)
    }

    /// A living unit's health when whole.
    #[inline]
    pub fn max_health_of(&self, unit: UnitId) -> f32 {
        self.modified(unit, Stat::MaxHealth, self.kind_of(unit).hp)
    }

    /// The range of one of a living unit's attacks.
    #[inline]
    pub fn range_of(&self, unit: UnitId, attack: &Attack) -> f32 {
        if attack.melee { attack.range } else { self.modified(unit, Stat::Range, attack.range) }
    }

    /// The seconds of its wind-up and of its cooldown.
    #[inline]
    pub fn timing_of(&self, unit: UnitId, attack: &Attack) -> [f32; 2] {
        let cooldown = self.modified(unit, Stat::Cooldown, attack.cooldown);
        let share = if attack.cooldown > 0.0 { cooldown / attack.cooldown } else { 1.0 };
        [(attack.wind_up * share).min(MAX_SECONDS), cooldown]
    }

    /// A living unit's speed without passing spells, and unrooted: the least that its march goes by.
    pub fn usual_speed_of(&self, unit: UnitId) -> f32 {
        let (own, lasting) = (self.kind_of(unit).speed, |it: &&Modifier| it.is_permanent());
        Some(figure(Stat::Speed, own, self.modifiers_of(unit).filter(lasting)))
            .filter(|&speed| speed > 0.0)
            .unwrap_or(own)
    }

    /// Whether a living unit can do nothing.
    #[inline]
    pub fn is_stunned(&self, unit: UnitId) -> bool {
        self.modified(unit, Stat::Stunned, 0.0) > 0.0
    }

    /// Whether a living unit uses no attack by itself, as when it is stunned.
    #[inline]
    pub fn is_disarmed(&self, unit: UnitId) -> bool {
        self.modified(unit, Stat::Disarmed, 0.0) > 0.0 || self.is_stunned(unit)
    }

    /// How much damage a unit's shield can still take.
    pub fn shield_of(&self, unit: UnitId) -> f32 {
        self.conditions
            .get(&unit)
            .and_then(|conditions| conditions.shield)
            .map_or(0.0, |(amount, _)| amount)
    }

    pub(crate) fn check_conditions(&self) -> Result<(), Error> {
        self.upgrades.values().flat_map(Modifiers::iter).try_for_each(Modifier::validate)?;
        self.conditions.iter().try_for_each(|(&unit, conditions)| {
            self.check_unit(unit)?;
            conditions.modifiers.iter().try_for_each(Modifier::validate)?;
            Ok(InvalidValue::check("shield", self.shield_of(unit), 0.0..=MAX_AMOUNT)?)
        })
    }

    pub(crate) fn add_modifier(&mut self, bearer: Bearer, modifier: Modifier) {
        let lapses = self.tick.after(self.settings.ticks(modifier.seconds.min(MAX_SECONDS)));
        self.change_modifiers(bearer, |modifiers| modifiers.add(modifier, lapses));
    }

    pub(crate) fn remove_modifiers(&mut self, bearer: Bearer, key: ModifierKey) {
        self.change_modifiers(bearer, |all| {
            all.0.retain(|(modifier, _)| modifier.key != Some(key))
        });
    }

    pub(crate) fn set_shield(&mut self, unit: UnitId, amount: f32, seconds: f32) {
        self.conditions.entry(unit).or_default().shield =
            Some((amount, self.tick.after(self.settings.ticks(seconds))));
    }

    /// Wears down the unit's shield, and returns the damage that gets past it.
    pub(crate) fn past_shield(&mut self, unit: UnitId, damage: f32) -> f32 {
        let Some((shield, _)) =
            self.conditions.get_mut(&unit).and_then(|conditions| conditions.shield.as_mut())
        else {
            return damage;
        };
        let absorbed = damage.min(*shield);
        *shield -= absorbed;
        damage - absorbed
    }

    pub(crate) fn lapse_conditions(&mut self) {
        let now = self.tick;
        let of_units =
            self.conditions.iter().map(|(&unit, it)| (Bearer::Unit(unit), &it.modifiers));
        let of_kinds =
            self.upgrades.iter().map(|(&(team, kind), it)| (Bearer::Kind(team, kind), it));
        let due =
            of_units.chain(of_kinds).filter(|(_, all)| all.0.iter().any(|it| has_lapsed(it, now)));
        for bearer in due.map(|(bearer, _)| bearer).collect::<Vec<_>>() {
            self.change_modifiers(bearer, |all| all.0.retain(|it| !has_lapsed(it, now)));
        }
        self.upgrades.retain(|_, modifiers| !modifiers.0.is_empty());
        self.conditions.retain(|_, conditions| {
            conditions.shield.take_if(|(amount, lapses)| *amount <= 0.0 || *lapses <= now);
            conditions.shield.is_some() || !conditions.modifiers.0.is_empty()
        });
    }

    /// Makes a change that may alter some units' figures, and brings what follows from those in step.
    pub(crate) fn refigure(&mut self, units: &[UnitId], change: impl FnOnce(&mut Self)) {
        let figures = |&unit: &UnitId| (self.max_health_of(unit), self.usual_speed_of(unit));
        let before: SmallVec<[(f32, f32); 1]> = units.iter().map(figures).collect();
        change(self);
        for (&unit, (whole, usual_speed)) in units.iter().zip(before) {
            let now_whole = self.max_health_of(unit);
            if now_whole != whole {
                self.units.health[unit] = self.units.health[unit] / whole * now_whole;
            }
            if self.usual_speed_of(unit) != usual_speed {
                self.notices.push(Notice::Directed(self.director_of(unit)));
            }
            self.take_up_figures(unit);
            self.notices.push(Notice::Disturbed(unit));
            self.changes.note(unit);
        }
    }

    /// Copies a living unit's figures to where the inner loops look for them.
    pub(crate) fn take_up_figures(&mut self, unit: UnitId) {
        let is_rooted = self.units.body[unit].structure || self.is_stunned(unit);
        self.units.body[unit].speed = if is_rooted {
            0.0
        } else {
            self.modified(unit, Stat::Speed, self.kind_of(unit).speed)
        };
        self.note_senses(unit);
    }

    fn change_modifiers(&mut self, bearer: Bearer, change: impl FnOnce(&mut Modifiers)) {
        match bearer {
            Bearer::Unit(unit) => self.refigure(&[unit], |world| {
                change(&mut world.conditions.entry(unit).or_default().modifiers);
            }),
            Bearer::Kind(team, kind) => {
                let units = &self.units;
                let is_meant = |&unit: &UnitId| {
                    (units.body[unit].team, units.identity[unit].kind) == (team, kind)
                };
                let meant: Vec<UnitId> = units.ids().filter(is_meant).collect();
                self.refigure(&meant, |world| {
                    change(world.upgrades.entry((team, kind)).or_default())
                });
            }
        }
    }
}

fn figure<'a>(stat: Stat, base: f32, modifiers: impl Iterator<Item = &'a Modifier>) -> f32 {
    let modifiers = modifiers.filter(|modifier| modifier.stat == stat);
    let (scaled, bonus) = modifiers.fold((base, 0.0), |(scaled, bonus), modifier| {
        ((scaled * modifier.factor).min(MAX_AMOUNT), bonus + modifier.bonus)
    });
    let (least, most) = match stat {
        Stat::Speed => (0.0, MAX_SPEED),
        Stat::Sight | Stat::Range | Stat::Detection => (0.0, MAX_REACH),
        Stat::MaxHealth => (LEAST_HEALTH, MAX_AMOUNT),
        Stat::Cooldown => (0.0, MAX_SECONDS),
        _ => (0.0, MAX_AMOUNT),
    };
    (scaled + bonus).clamp(least, most)
}
