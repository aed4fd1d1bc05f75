//! The effect phase: every queued change, and then the deaths.

use glam::Vec2;
use warband_model::limits::{MAX_AMOUNT, MAX_REACH, MAX_SECONDS};
use warband_model::{Effect, Error, InvalidValue, SquadId, Target, Team, UnitId, report};

use crate::conditions::Bearer;
use crate::world::Casualties;
use crate::{Identity, Squad, World};

impl World {
    /// Checks an effect and queues it for the next effect phase.
    pub fn queue(&mut self, effect: Effect) -> Result<(), Error> {
        let amount = |amount| InvalidValue::check("amount", amount, 0.0..=MAX_AMOUNT);
        let seconds = |seconds| InvalidValue::check("seconds", seconds, 0.0..=MAX_SECONDS);
        subject(&effect).map_or(Ok(()), |unit| self.check_unit(unit))?;
        match effect {
            Effect::Damage { amount: given, .. } | Effect::Heal { amount: given, .. } => {
                amount(given)?
            }
            Effect::Shield { amount: given, seconds: lasts, .. } => {
                amount(given).and(seconds(lasts))?
            }
            Effect::Teleport { unit, to } => self.check_movable(unit).and(self.check_point(to))?,
            Effect::KnockBack { unit, by } => {
                self.check_movable(unit)?;
                InvalidValue::check("by", by.length(), 0.0..=MAX_REACH)?;
            }
            Effect::Spawn { kind, at, .. } => self.check_kind(kind).and(self.check_point(at))?,
            Effect::Modify { modifier, .. } => modifier.validate()?,
            Effect::Upgrade { kind, modifier, .. } => {
                self.check_kind(kind)?;
                modifier.validate()?;
            }
            Effect::Downgrade { kind, .. } | Effect::Transform { kind, .. } => {
                self.check_kind(kind)?;
            }
            Effect::Board { unit, carrier } if unit == carrier => return Err(Error::TargetsItself),
            Effect::Board { unit, carrier } => {
                self.check_movable(unit).and(self.check_unit(carrier))?;
                self.units.is_present(carrier).then_some(()).ok_or(Error::OffMap(carrier))?;
            }
            Effect::LeaveMap { unit } => self.check_movable(unit)?,
            Effect::EnterMap { unit, .. } | Effect::EnterMapWithin { unit, .. }
                if self.units.body[unit].on_map =>
            {
                return Err(Error::OnMap(unit));
            }
            Effect::EnterMap { near, .. } => self.check_point(near)?,
            Effect::EnterMapWithin { near, distance, .. } => {
                self.check_point(near)?;
                InvalidValue::check("distance", distance, 0.0..=MAX_REACH)?;
            }
            Effect::Strike { unit, attack, target } => {
                if usize::from(attack) >= self.kind_of(unit).attacks.len() {
                    return Err(InvalidValue::new("attack", "is not one of the unit's").into());
                }
                if let Target::Ground(point) = target {
                    self.check_point(point)?;
                }
            }
            _ => {}
        }
        self.effects.push(effect);
        Ok(())
    }

    /// Queues the damage of a blow that has landed on a living unit.
    #[inline]
    pub fn queue_damage(&mut self, unit: UnitId, amount: f32, source: UnitId) {
        debug_assert!((0.0..=MAX_AMOUNT).contains(&amount));
        self.effects.push(Effect::Damage { unit, amount, source: Some(source) });
    }

    /// The effects that the next effect phase applies.
    pub fn queued_effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Takes the strikes out of the queue, for combat to carry out.
    pub fn take_strikes(&mut self) -> Vec<Effect> {
        self.effects.extract_if(.., |effect| matches!(effect, Effect::Strike { .. })).collect()
    }

    /// Applies the queued effects in order. Nobody dies until all have landed, so a heal in the
    /// same tick still counts, and so does a dying unit's blow.
    pub fn apply_effects(&mut self) {
        let late_strikes = self.take_strikes();
        let mut effects = std::mem::take(&mut self.effects);
        let Casualties { mut falling, mut thinned } = std::mem::take(&mut self.casualties);
        for effect in effects.drain(..) {
            if subject(&effect).is_none_or(|unit| self.units.contains(unit)) {
                self.apply(effect, &mut falling, &mut thinned);
            }
        }
        self.effects = effects;
        for (unit, killer) in falling.drain(..) {
            if self.units.contains(unit) && self.units.health[unit] <= 0.0 {
                thinned.push(self.fell(unit, killer));
            }
        }
        self.carry(|world, unit| thinned.push(world.fell(unit, None)));
        self.call_roll(&mut thinned);
        thinned.clear();
        self.casualties = Casualties { falling, thinned };
        self.lapse_conditions();
        self.evict();
        // A damage rule's come too late for this tick. Those who have fallen since are refused.
        late_strikes.into_iter().for_each(|strike| drop(self.queue(strike)));
    }

    /// Returns the squad whose roll must be called.
    fn fell(&mut self, unit: UnitId, killer: Option<UnitId>) -> SquadId {
        let Identity { kind, squad, tag, .. } = self.units.identity[unit];
        let (team, at) = (self.units.body[unit].team, self.units.position[unit]);
        self.events.push(report::died(unit, kind, team, killer, at, tag));
        self.retire(unit);
        squad
    }

    fn apply(
        &mut self,
        effect: Effect,
        falling: &mut Vec<(UnitId, Option<UnitId>)>,
        thinned: &mut Vec<SquadId>,
    ) {
        subject(&effect).inspect(|&unit| self.changes.note(unit));
        let on_map = subject(&effect).is_some_and(|unit| self.units.body[unit].on_map);
        // It may have turned into a structure since the effect was queued.
        let can_move =
            on_map && subject(&effect).is_some_and(|unit| !self.units.body[unit].structure);
        match effect {
            Effect::Damage { unit, amount, source } => {
                self.units.health[unit] -= self.past_shield(unit, amount);
                if self.units.health[unit] <= 0.0 {
                    falling.push((unit, source));
                }
            }
            Effect::Heal { unit, amount } => {
                self.units.health[unit] =
                    (self.units.health[unit] + amount).min(self.max_health_of(unit))
            }
            Effect::Shield { unit, amount, seconds } => self.set_shield(unit, amount, seconds),
            Effect::Modify { unit, modifier } => self.add_modifier(Bearer::Unit(unit), modifier),
            Effect::Unmodify { unit, key } => self.remove_modifiers(Bearer::Unit(unit), key),
            Effect::Upgrade { team, kind, modifier } => {
                self.add_modifier(Bearer::Kind(team, kind), modifier)
            }
            Effect::Downgrade { team, kind, key } => {
                self.remove_modifiers(Bearer::Kind(team, kind), key)
            }
            Effect::Transform { unit, kind } => self.transform(unit, kind),
            Effect::Board { unit, carrier } if can_move && self.units.is_present(carrier) => {
                self.board(unit, carrier)
            }
            Effect::EnterMapWithin { unit, near, distance } if !on_map => {
                let has_entered = self.enter_map_within(unit, near, distance);
                self.events.extend((!has_entered).then(|| report::no_room(unit, near)));
            }
            Effect::Teleport { unit, to } if can_move => {
                if let Some(spot) = self.free_spot_for(unit, to) {
                    self.jump_to(unit, spot);
                    self.disturb(unit);
                }
            }
            Effect::KnockBack { unit, by } if can_move => {
                self.jump_to(unit, self.end_of_throw(unit, by))
            }
            Effect::Spawn { kind, team, at, tag } => {
                let refusal = self.spawn_unit(kind, team, at, tag).err();
                self.events.extend(refusal.map(|_| report::spawn_failed(kind, team, at, tag)));
            }
            Effect::Remove { unit } => {
                let Identity { kind, squad, tag, .. } = self.units.identity[unit];
                let (team, at) = (self.units.body[unit].team, self.units.position[unit]);
                self.events.push(report::removed(unit, kind, team, at, tag));
                self.retire(unit);
                thinned.push(squad);
            }
            Effect::LeaveMap { unit } if can_move => {
                self.leave_map(unit);
                self.disturb(unit);
            }
            Effect::EnterMap { unit, near } if !on_map => {
                self.enter_map(unit, self.free_spot_for(unit, near).unwrap_or(near));
                self.disturb(unit);
            }
            Effect::ChangeTeam { unit, team } if self.units.body[unit].team != team => {
                thinned.push(self.units.identity[unit].squad);
                self.change_team(unit, team);
            }
            _ => {}
        }
    }

    fn change_team(&mut self, unit: UnitId, team: Team) {
        let (on_map, stance) = (self.units.body[unit].on_map, self.squad_of(unit).stance);
        self.leave_map(unit);
        self.units.identity[unit].squad = self.squads.found(Squad {
            team,
            members: vec![unit],
            commander: unit,
            stance,
            ..Squad::default()
        });
        let from = self.units.body[unit].team;
        self.refigure(&[unit], |world| world.units.body[unit].team = team);
        self.events.push(report::team_changed(unit, from, team));
        self.units.body[unit].nav_layer = self.nav_layer_for(self.units.identity[unit].kind, team);
        if on_map {
            self.enter_map(unit, self.units.position[unit]);
        }
        self.disturb(unit);
    }

    /// How far a unit flies before it meets a wall, found by halving.
    fn end_of_throw(&self, unit: UnitId, by: Vec2) -> Vec2 {
        let (from, body) = (self.units.position[unit], &self.units.body[unit]);
        let nav_layer = self.grid.nav_layer(body.nav_layer);
        let (mut end, mut leg) = (from, by);
        for _ in 0..16 {
            if nav_layer.is_clear(end, end + leg, body.radius) {
                end += leg;
                if leg == by {
                    break;
                }
            }
            leg /= 2.0;
        }
        end
    }

    fn check_movable(&self, unit: UnitId) -> Result<(), Error> {
        match &self.units.body[unit] {
            body if body.structure => Err(Error::Immovable(unit)),
            body if !body.on_map => Err(Error::OffMap(unit)),
            _ => Ok(()),
        }
    }
}

/// The unit that an effect acts on.
fn subject(effect: &Effect) -> Option<UnitId> {
    match *effect {
        Effect::Damage { unit, .. }
        | Effect::Heal { unit, .. }
        | Effect::Shield { unit, .. }
        | Effect::Teleport { unit, .. }
        | Effect::KnockBack { unit, .. }
        | Effect::Remove { unit }
        | Effect::Strike { unit, .. }
        | Effect::Modify { unit, .. }
        | Effect::Unmodify { unit, .. }
        | Effect::Transform { unit, .. }
        | Effect::Board { unit, .. }
        | Effect::EnterMapWithin { unit, .. }
        | Effect::LeaveMap { unit }
        | Effect::EnterMap { unit, .. }
        | Effect::ChangeTeam { unit, .. } => Some(unit),
        _ => None,
    }
}
