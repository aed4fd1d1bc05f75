//! All that one unit decides from, and the questions that every part of deciding asks of it.

use glam::Vec2;
use warband_melee::{Attacker, Slot, TilePurpose};
use warband_model::UnitId;
use warband_units::{Body, MoveOverride, Status, World};

use super::plan::{Choice, Plan};
use crate::battle::Battle;
use crate::fighter::{Failures, Fighter, Obstacle, State};
use crate::ground::{Surroundings, attacker};
use crate::roster::{Roster, review_interval};
use crate::target::{Reach, Target, is_slower_than};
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

    /// A plan with all that is noted of it.
    pub fn choice(&self, target: &Target, plan: Plan, is_pitched: bool) -> Choice {
        let near = match plan.state {
            State::InReach => f32::MAX,
            State::Waiting(Obstacle::Full) if is_pitched => IN_RESERVE * self.place(),
            _ => CHASING_TIME * self.body.speed + self.place(),
        };
        let is_far = target.centre().distance(self.position) > near;
        Choice {
            target: target.unit,
            target_at: target.centre(),
            plan,
            shortfall: self.shortfall(target, self.reach_of(target)),
            lasts: if is_far { 2.0 * SECOND_THOUGHTS } else { SECOND_THOUGHTS },
        }
    }

    /// How to stand, once in reach. A striker first steps to the middle of its tile, which leaves
    /// room on the tiles beside it.
    pub fn stand(&self, target: &Target, reach: &Reach) -> Plan {
        let purpose = if reach.is_melee() { TilePurpose::Strike } else { TilePurpose::Shoot };
        let (mut slot, attacker) = (self.slot_underfoot(purpose), self.attacker());
        let was_in_reach = self.fighter.state == State::InReach;
        let is_still = was_in_reach && is_slower_than(self.world, self.unit, SHUFFLING / 2.0);
        let spot = (reach.is_melee() && !is_still)
            .then(|| attacker.spot_on(attacker.place(), &target.shape, reach.range))
            .flatten();
        let movement = match (self.movement(), spot.filter(|&spot| !self.is_on(spot))) {
            _ if self.is_fixed() => MoveOverride::Anchor,
            (Some(MoveOverride::Anchor), _) if was_in_reach => MoveOverride::Anchor,
            _ if reach.is_melee() && self.is_left_by(target) => {
                MoveOverride::Go(self.lead(target, self.position))
            }
            (_, Some(spot)) => {
                slot.iter_mut().for_each(|slot| slot.spot = spot);
                MoveOverride::Go(spot)
            }
            (Some(MoveOverride::Wait), _) if was_in_reach && !is_still => MoveOverride::Wait,
            _ if attacker.ground.is_squeezed() => MoveOverride::Wait,
            _ => MoveOverride::Anchor,
        };
        Plan { state: State::InReach, slot, movement }
    }

    /// Where to walk so as to be on a spot beside a target, which may be running away, at the next review.
    pub fn lead(&self, target: &Target, spot: Vec2) -> Vec2 {
        let seconds =
            (review_interval(self.world) + 1) as f32 * self.world.settings().tick_seconds();
        let ahead = spot + target.velocity(self.world) * seconds;
        let is_better = self.is_left_by(target)
            && self.world.nav_layer_of(self.unit).fits(ahead, self.body.radius);
        if is_better { ahead } else { spot }
    }

    fn is_left_by(&self, target: &Target) -> bool {
        let away = (target.centre() - self.position).normalize_or_zero();
        target.unit.is_some_and(|target| self.world.units().move_override[target].is_none())
            && target.velocity(self.world).dot(away) > SHUFFLING * self.body.speed
    }
}
