//! Shields and timed modifiers. Only units that have some are listed, so the rest pay nothing.

use warband_model::limits::{MAX_AMOUNT, MAX_REACH, MAX_SECONDS, MAX_SPEED};
use warband_model::{Error, InvalidValue, Modifier, Stat, UnitId};

use crate::{Notice, World};

impl World {
    /// One of a unit's figures with its modifiers, given the kind's own.
    #[inline]
    pub fn modified(&self, unit: UnitId, stat: Stat, base: f32) -> f32 {
        let Some(conditions) = self.conditions.get(&unit) else { return base };
        let modifiers = conditions
            .modifiers
            .iter()
            .map(|(modifier, _)| modifier)
            .filter(|modifier| modifier.stat == stat);
        let (scaled, bonus) = modifiers.fold((base, 0.0), |(scaled, bonus), modifier| {
            ((scaled * modifier.factor).min(MAX_AMOUNT), bonus + modifier.bonus)
        });
        let most = match stat {
            Stat::Speed => MAX_SPEED,
            Stat::Sight | Stat::Range => MAX_REACH,
            _ => MAX_AMOUNT,
        };
        (scaled + bonus).clamp(0.0, most)
    }

    /// How much damage a unit's shield can still take.
    pub fn shield_of(&self, unit: UnitId) -> f32 {
        self.conditions
            .get(&unit)
            .and_then(|conditions| conditions.shield)
            .map_or(0.0, |(amount, _)| amount)
    }

    pub(crate) fn check_conditions(&self) -> Result<(), Error> {
        self.conditions.iter().try_for_each(|(&unit, conditions)| {
            self.check_unit(unit)?;
            conditions.modifiers.iter().try_for_each(|(modifier, _)| check_modifier(modifier))?;
            Ok(InvalidValue::check("shield", self.shield_of(unit), 0.0..=MAX_AMOUNT)?)
        })
    }

    pub(crate) fn add_modifier(&mut self, unit: UnitId, modifier: Modifier) {
        let lapses = self.tick.after(self.settings.ticks(modifier.seconds));
        self.conditions.entry(unit).or_default().modifiers.push((modifier, lapses));
        self.refresh_figures(unit);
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
        let (now, mut changed) = (self.tick, Vec::new());
        self.conditions.retain(|&unit, conditions| {
            conditions.shield.take_if(|(amount, lapses)| *amount <= 0.0 || *lapses <= now);
            if conditions.modifiers.extract_if(.., |(_, lapses)| *lapses <= now).count() > 0 {
                changed.push(unit);
            }
            conditions.shield.is_some() || !conditions.modifiers.is_empty()
        });
        changed.into_iter().for_each(|unit| self.refresh_figures(unit));
    }

    fn refresh_figures(&mut self, unit: UnitId) {
        if !self.units.body[unit].structure {
            self.units.body[unit].speed =
                self.modified(unit, Stat::Speed, self.kind_of(unit).speed);
        }
        self.notices.push(Notice::Disturbed(unit));
    }
}

pub(crate) fn check_modifier(modifier: &Modifier) -> Result<(), InvalidValue> {
    InvalidValue::check("factor", modifier.factor, 0.0..=MAX_AMOUNT)?;
    InvalidValue::check("bonus", modifier.bonus, -MAX_AMOUNT..=MAX_AMOUNT)?;
    InvalidValue::check("seconds", modifier.seconds, 0.0..=MAX_SECONDS)
}
