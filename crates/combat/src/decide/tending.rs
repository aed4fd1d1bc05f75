//! Where a healer goes: within range of the wounded, and behind them. The healing itself is in
//! [`free_fire`](crate::free_fire).

use glam::Vec2;
use warband_melee::TilePurpose;
use warband_model::{Attack, Stance, UnitId};
use warband_units::MoveOverride;

use super::plan::{Choice, Decision, Plan};
use super::situation::Situation;
use crate::fighter::{Duty, State};
use crate::reasons::{Cause, Reason};
use crate::target::{Reach, Target, is_enemy};
use crate::tuning::BEHIND_THE_LINE;

impl Situation<'_> {
    /// The share of its health that another unit has, if it is an ally whom an attack could heal.
    pub fn need_of(&self, other: UnitId, attack: &Attack) -> Option<f32> {
        let (world, units) = (self.world, self.world.units());
        let is_patient = other != self.unit
            && units.is_present(other)
            && !units.body[other].structure
            && attack.hits.includes(units.body[other].flying)
            && world.relations().allies(self.body.team).contains(units.body[other].team);
        is_patient.then(|| units.health[other] / world.max_health_of(other)).filter(|&it| it < 1.0)
    }

    /// Whom a healer should stay with or go to: the worst off within reach, or else within sight,
    /// and last of all one to whom it has no way.
    /// On the march that is only one who fights, since the rest are healed as they go.
    pub fn patient(&self) -> Option<(Target, Reach)> {
        let Situation { world, unit, fighter, position, .. } = *self;
        let attack = world.kind_of(unit).attacks.iter().find(|attack| attack.heals)?;
        let is_free = matches!(fighter.duty, Duty::Guard | Duty::Advance | Duty::Attack(_));
        if !is_free || self.is_fixed() || world.stance_of(unit) == Stance::Passive {
            return None;
        }
        let (reach, anchor) =
            (Reach::of(world, unit, attack), fighter.chase.map_or(position, |chase| chase.anchor));
        let is_its_concern = |&other: &UnitId| match fighter.duty {
            Duty::Guard => {
                world.units().position[other].distance(anchor)
                    <= fighter.leash(world, unit) + reach.range.most
            }
            _ => self.foe_of(other).is_some(),
        };
        let look = world.sight_of(unit).max(reach.range.most);
        let near = world.units_near(position, look, world.relations().allies(self.body.team));
        let ranked = near.filter(is_its_concern).filter_map(|other| {
            let (share, patient) = (self.need_of(other, attack)?, Target::unit(world, other));
            let is_far = !reach.range.spans(self.gap_to(&patient));
            let is_cut_off = is_far && !self.attacker().ground.leads_to(patient.centre());
            Some(((is_far, is_cut_off), share, patient))
        });
        let first = ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        first.map(|(.., patient)| (patient, reach))
    }

    pub(super) fn tend(&self) -> Option<Decision> {
        let (patient, reach) = self.patient()?;
        let danger = patient.unit.and_then(|it| self.foe_of(it)).map(|foe| {
            let shape = Target::unit(self.world, foe).shape;
            let behind = shape.gap(patient.centre(), 0.0) + BEHIND_THE_LINE * self.place();
            (shape, self.safe_gap(foe).unwrap_or(0.0).max(behind), behind)
        });
        let reaches = |spot| reach.extends(self.world, self.unit, spot, &patient);
        let plan_for = |least_gap: f32| {
            let is_clear = |spot: Vec2| {
                danger.is_none_or(|(shape, ..)| shape.gap(spot, self.body.radius) >= least_gap)
            };
            if is_clear(self.position) && reaches(self.position) {
                return Some((self.slot_underfoot(TilePurpose::Wait), MoveOverride::Wait));
            }
            let suits = |spot| is_clear(spot) && reaches(spot);
            let slot = self.attacker().in_range(&patient.shape, reach.range, suits).ok()?;
            Some((Some(slot), MoveOverride::Go(slot.spot)))
        };
        let gaps = danger.map_or([0.0; 2], |(_, safe, behind)| [safe, behind]);
        let (slot, movement) = gaps.into_iter().chain([f32::MIN]).find_map(plan_for)?;
        let choice = self.choice(&patient, Plan { state: State::Tending, slot, movement }, false);
        Some(Decision::Engage(Choice { cause: Cause::Called, reason: Reason::Wounded, ..choice }))
    }

    fn foe_of(&self, ally: UnitId) -> Option<UnitId> {
        self.roster.targets[ally].filter(|&foe| is_enemy(self.world, self.unit, foe))
    }
}
