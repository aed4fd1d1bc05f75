//! How a unit stands to a target: where it is safe, and when it must run.

use glam::Vec2;
use smallvec::SmallVec;
use warband_melee::{Range, TilePurpose};
use warband_model::UnitId;
use warband_units::{Intent, MoveOverride};

use super::plan::Plan;
use super::pursuit::Pursuit;
use super::situation::Situation;
use crate::fighter::State;
use crate::target::{Reach, Target, is_slower_than};
use crate::tuning::*;

/// The structures and holders near a shooter that it outranges, each with the gap to keep from it.
#[derive(Default)]
pub(super) struct Hazards(SmallVec<[(warband_melee::Target, f32); 4]>);

impl Hazards {
    pub fn cover(&self, spot: Vec2, radius: f32) -> bool {
        self.0.iter().any(|(shape, gap)| shape.gap(spot, radius) < *gap)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Situation<'_> {
    /// How to stand, once in reach. A striker first steps to the middle of its tile, which leaves
    /// room on the tiles beside it.
    pub(super) fn stand(&self, target: &Target, reach: &Reach) -> Plan {
        let pursuit = self.pursuit(target, reach).filter(|_| self.wind_up_ends().is_none());
        if let Some(pursuit) = pursuit.filter(|pursuit| !pursuit.can_stand(self.walk().is_some())) {
            return Plan { state: State::InReach, ..Plan::chase(self.lead(target, &pursuit)) };
        }
        let was_in_reach = self.fighter.state == State::InReach;
        let held =
            self.roster.slots.of(self.unit).copied().filter(|slot| slot.holds(self.position));
        if was_in_reach && held.is_some() && self.movement() == Some(MoveOverride::Anchor) {
            return Plan { state: State::InReach, slot: held, movement: MoveOverride::Anchor };
        }
        let purpose = if reach.is_melee() { TilePurpose::Strike } else { TilePurpose::Shoot };
        let (mut slot, attacker) = (self.slot_underfoot(purpose), self.attacker());
        let is_still = was_in_reach && is_slower_than(self.world, self.unit, STILL);
        let spot = (reach.is_melee() && !is_still && !self.is_left_by(target))
            .then(|| attacker.spot_on(attacker.place(), &target.shape, reach.range))
            .flatten();
        let movement = match (self.movement(), spot.filter(|&spot| !self.is_on(spot))) {
            _ if self.is_fixed() => MoveOverride::Anchor,
            (Some(MoveOverride::Anchor), _) if was_in_reach => MoveOverride::Anchor,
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

    /// Whether a target is on its way past the unit or away from it, and not just to a slot nearby.
    #[inline]
    pub fn is_left_by(&self, target: &Target) -> bool {
        let is_running =
            |unit| !self.roster.slots.has_one(unit) && !is_slower_than(self.world, unit, HELD_UP);
        let heading = || target.velocity(self.world).normalize_or_zero();
        target.unit.is_some_and(is_running)
            && heading().dot((target.centre() - self.position).normalize_or_zero()) > ONCOMING
    }

    /// The chase of a target that is leaving, for a unit that can follow.
    pub(super) fn pursuit(&self, target: &Target, reach: &Reach) -> Option<Pursuit> {
        (self.is_left_by(target) && !self.is_fixed()).then(|| {
            let ready_in =
                self.battle.ready_at(self.unit).map_or(0, |ready| ready.since(self.world.tick()));
            Pursuit {
                bearing: (target.centre() - self.position).normalize_or_zero(),
                gap: self.gap_to(target),
                velocity: target.velocity(self.world),
                speed: self.body.speed,
                range: reach.range,
                reload: ready_in as f32 * self.world.settings().tick_seconds(),
            }
        })
    }

    /// Where to run. A target does not go on through a wall, so then it is the target itself.
    pub(super) fn lead(&self, target: &Target, pursuit: &Pursuit) -> Vec2 {
        let (point, nav_layer) =
            (self.position + pursuit.way(), self.world.nav_layer_of(self.unit));
        let is_good = nav_layer.fits(point, self.body.radius)
            && (!nav_layer.fits(target.centre(), 0.0)
                || nav_layer.is_clear(target.centre(), point, ON_THE_SPOT * self.body.radius));
        if is_good { point } else { target.centre() }
    }

    /// The gap at which the unit is out of an enemy's reach, if that can hit it at all.
    pub(super) fn safe_gap(&self, enemy: UnitId) -> Option<f32> {
        let reach = Reach::against(self.world, enemy, &Target::unit(self.world, self.unit))?;
        Some(reach.range.most + Range::LENIENCE + STAND_OFF * self.body.radius)
    }

    /// What a shooter should keep away from while it fights a target. Nothing that can come after it
    /// is among that.
    pub(super) fn hazards(&self, target: &Target, reach: &Reach) -> Hazards {
        let (world, enemies) = (self.world, self.world.relations().enemies(self.body.team));
        let is_rooted = |unit: &UnitId| {
            world.units().body[*unit].structure || *world.intent_of(*unit) == Intent::Hold
        };
        let may_be_any = || {
            world.structure_owners().intersects(enemies)
                || target.unit.as_ref().is_some_and(is_rooted)
        };
        if reach.is_melee() || self.is_fixed() || !may_be_any() {
            return Hazards::default();
        }
        let largest = world.largest_near(target.centre(), 2.0 * reach.range.most).extent();
        let near = world.units_near(target.centre(), 2.0 * (reach.range.most + largest), enemies);
        let hazard = |unit| Some((Target::unit(world, unit).shape, self.safe_gap(unit)?));
        Hazards(
            near.filter(is_rooted)
                .filter_map(hazard)
                .filter(|&(_, gap)| gap < reach.range.most)
                .collect(),
        )
    }
}
