//! All that one unit decides from, and the questions that every part of deciding asks of it.

use glam::Vec2;
use warband_melee::{Attacker, Slot, TilePurpose};
use warband_model::{Stance, Tick, UnitId};
use warband_units::{Body, Intent, MoveOverride, Status, World};

use super::plan::{Choice, Plan};
use crate::battle::Battle;
use crate::fighter::{Duty, Failures, Fighter, Obstacle, State, Tip};
use crate::ground::{Surroundings, attacker};
use crate::roster::Roster;
use crate::score::Threat;
use crate::target::{Reach, Target, aims_itself, is_enemy};
use crate::tuning::*;

#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub world: &'a World,
    pub battle: &'a Battle,
    pub roster: &'a Roster,
    pub unit: UnitId,
    pub fighter: &'a Fighter,
    pub body: &'a Body,
    pub position: Vec2,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn of(world: &'a World, battle: &'a Battle, roster: &'a Roster, unit: UnitId) -> Self {
        let (body, position) = (&world.units().body[unit], world.units().position[unit]);
        Self { world, battle, roster, unit, fighter: &roster.fighters[unit], body, position }
    }

    #[inline]
    pub fn attacker(&self) -> Attacker<'a, Surroundings<'a>> {
        attacker(self.world, &self.roster.slots, self.unit)
    }

    /// The side of the square of tiles that holds it.
    #[inline]
    pub fn place(&self) -> f32 {
        self.world.nav_layer_of(self.unit).size() as f32
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.roster.is_fixed(self.world, self.unit)
    }

    #[inline]
    pub fn movement(&self) -> Option<MoveOverride> {
        self.world.units().move_override[self.unit]
    }

    /// How its walk stands, if it has one.
    #[inline]
    pub fn walk(&self) -> Option<Status> {
        matches!(self.movement(), Some(MoveOverride::Go(_)))
            .then(|| self.world.units().override_status[self.unit])
    }

    #[inline]
    pub fn reach_of(&self, target: &Target) -> Option<Reach> {
        self.roster.reach_of(self.world, self.unit, target)
    }

    #[inline]
    pub fn gap_to(&self, target: &Target) -> f32 {
        target.shape.gap(self.position, self.body.radius)
    }

    /// Tiles by which it is out of range of a target.
    #[inline]
    pub fn shortfall(&self, target: &Target, reach: Option<Reach>) -> f32 {
        reach.map_or(f32::MAX, |reach| self.gap_to(target) - reach.range.most)
    }

    /// Whether it can strike or work from where it is. A melee fighter that can walk must also be
    /// able to have the tile that it stands on.
    #[inline]
    pub fn is_in_reach(&self, target: &Target, reach: &Reach) -> bool {
        reach.extends(self.world, self.unit, self.position, target)
            && (!reach.is_melee()
                || self.is_fixed()
                || self.slot_underfoot(TilePurpose::Strike).is_some())
    }

    /// The slot that it stands on, if it can have it.
    #[inline]
    pub fn slot_underfoot(&self, purpose: TilePurpose) -> Option<Slot> {
        let attacker = self.attacker();
        let slot = Slot { place: attacker.place(), spot: self.position, purpose };
        (!self.body.structure && attacker.can_take(&slot)).then_some(slot)
    }

    /// Its failures, with that of its present walk.
    #[inline]
    pub fn failures(&self) -> Failures {
        let failures = self.fighter.failures;
        match (self.fighter.state, self.walk()) {
            (State::Closing | State::Chasing, Some(Status::Blocked | Status::Unreachable)) => {
                Failures {
                    count: failures.count.saturating_add(1),
                    place: self.roster.slots.of(self.unit).map(|slot| slot.place.first()),
                    until: self.world.tick().after(self.world.settings().ticks(SHUNNED)),
                }
            }
            _ => failures,
        }
    }

    pub fn is_on(&self, spot: Vec2) -> bool {
        spot.distance(self.position) <= ON_THE_SPOT * self.body.radius
    }

    /// Whether it is a small melee fighter that picks its own targets and walks to them.
    pub fn can_hold_a_line(&self) -> bool {
        self.fighter.duty.is_watchful()
            && !self.is_fixed()
            && self.place() == 1.0
            && self.body.layer.is_some()
            && self.world.kind_of(self.unit).attacks.iter().all(|attack| attack.melee)
    }

    /// A plan with all that is noted of it, for the reasons that the unit had before.
    pub fn choice(&self, target: &Target, plan: Plan, is_pitched: bool) -> Choice {
        let near = match plan.state {
            State::InReach | State::Waiting(Obstacle::CannotHarm) => f32::MAX,
            State::Waiting(Obstacle::Full) if is_pitched => IN_RESERVE * self.place(),
            _ => CHASING_TIME * self.body.speed + self.place(),
        };
        let remoteness = target.centre().distance(self.position) / near;
        let spans = [1.0, 2.0].into_iter().filter(|&far| remoteness > far).count();
        Choice {
            target: target.unit,
            target_at: target.centre(),
            cause: self.fighter.cause,
            reason: self.fighter.reason,
            threat: self.fighter.threat,
            plan,
            shortfall: self.shortfall(target, self.reach_of(target)),
            lasts: SECOND_THOUGHTS * (1 + if is_pitched { spans } else { spans.min(1) }) as f32,
        }
    }

    /// A unit as a target, if it is on the map.
    #[inline]
    pub fn present(&self, unit: UnitId) -> Option<Target> {
        self.world.units().is_present(unit).then(|| Target::unit(self.world, unit))
    }

    #[inline]
    pub fn is_current(&self, enemy: UnitId) -> bool {
        self.roster.targets[self.unit] == Some(enemy)
    }

    /// The enemy that it has lately been told of.
    #[inline]
    pub fn tip(&self) -> Option<(Tip, Target)> {
        let tip = self.fighter.tip.filter(|tip| self.world.tick() < tip.until)?;
        is_enemy(self.world, self.unit, tip.enemy)
            .then(|| (tip, Target::unit(self.world, tip.enemy)))
    }

    #[inline]
    pub fn threat_of(&self, enemy: UnitId) -> Threat {
        let (attacks, last) = (&self.world.kind_of(enemy).attacks, &self.roster.last_blows[enemy]);
        let is_on_our_side = || self.world.relations().allies(self.body.team).contains(last.team);
        match attacks
            .iter()
            .filter(|attack| !attack.heals)
            .map(|attack| attack.hits.includes(self.body.flying))
            .max()
        {
            None => Threat::Unarmed,
            Some(false) => Threat::ToOthers,
            Some(true) if self.world.tick() < last.until && is_on_our_side() => Threat::Active,
            Some(true) => Threat::Able,
        }
    }

    /// Whether a target has hit the unit's squad during this chase, or just before.
    #[inline]
    pub fn has_a_grudge(&self, target: &Target) -> bool {
        let since = self.fighter.chase.map_or(self.world.tick(), |chase| chase.began);
        let last = target.unit.map(|enemy| &self.roster.last_blows[enemy]);
        last.is_some_and(|last| {
            since < last.until && last.squad == self.world.units().identity[self.unit].squad
        })
    }

    /// Whether it picks no target but those who have hit its squad.
    #[inline]
    pub fn only_returns_fire(&self) -> bool {
        matches!(self.fighter.duty, Duty::Guard | Duty::Stand)
            && self.world.stance_of(self.unit) == Stance::ReturnFire
            && *self.world.intent_of(self.unit) == Intent::Idle
    }

    /// Whether anyone who shares sight with the unit sees a target.
    pub fn is_spotted(&self, target: &Target) -> bool {
        self.world.is_in_sight_of(self.body.team, target.centre(), target.flying)
    }

    /// When the blow falls that it must stand for.
    #[inline]
    pub fn wind_up_ends(&self) -> Option<Tick> {
        let weapons =
            self.battle.weapons(self.unit).iter().zip(&self.world.kind_of(self.unit).attacks);
        let raised = weapons.filter(|(weapon, attack)| weapon.is_raised && !aims_itself(attack));
        raised.map(|(weapon, _)| weapon.due).filter(|&due| due >= self.world.tick()).min()
    }
}
