//! Which friendly shooters must make room for a unit that is held up, and how.

use glam::Vec2;
use smallvec::SmallVec;
use warband_melee::TilePurpose;
use warband_model::UnitId;
use warband_units::MoveOverride;

use super::situation::Situation;
use crate::tuning::*;

impl Situation<'_> {
    /// The shooters that stand firm just before the unit and could fight on if it pushed them, each
    /// with what it should do instead.
    pub fn room_to_ask_for(&self) -> SmallVec<[(UnitId, MoveOverride); 8]> {
        let Some(MoveOverride::Go(goal)) = self.movement() else { return SmallVec::new() };
        let (world, radius) = (self.world, self.body.radius);
        let heading = (goal - self.position).normalize_or_zero();
        let largest = world.largest_near(self.position, 2.0 * ROOM_AHEAD * radius).radius();
        let half = ROOM_AHEAD / 2.0 * (radius + largest);
        let (middle, allies) =
            (self.position + heading * half, world.relations().allies(self.body.team));
        let passes =
            self.roster.slots.of(self.unit).is_some_and(|slot| slot.purpose == TilePurpose::Strike);
        let mut asked = SmallVec::new();
        world.for_each_near(middle, ROOM_ASIDE * half, allies, |other, _| {
            let shooter = Situation::of(world, self.battle, self.roster, other);
            if shooter.bars(self, heading) && shooter.can_give_way(heading, radius) {
                let spot = || MoveOverride::Go(shooter.spot_to_let_pass(self, heading));
                asked.push((other, if passes { spot() } else { MoveOverride::Wait }));
            }
        });
        asked
    }

    fn bars(&self, asker: &Self, heading: Vec2) -> bool {
        let (offset, contact) =
            (self.position - asker.position, self.body.radius + asker.body.radius);
        (0.0..ROOM_AHEAD * contact).contains(&offset.dot(heading))
            && offset.perp_dot(heading).abs() < ROOM_ASIDE * contact
            && self.movement() == Some(MoveOverride::Anchor)
            && self.body.layer == asker.body.layer
    }

    /// Whether the unit is a shooter that would still be in range and safe if one of a radius pushed it.
    fn can_give_way(&self, heading: Vec2, radius: f32) -> bool {
        let target = self.roster.target_of(self.world, self.unit).filter(|_| !self.is_fixed());
        target.and_then(|target| Some((target, self.reach_of(&target)?))).is_some_and(
            |(target, reach)| {
                let pushed = self.position + heading * (radius + self.body.radius);
                !reach.is_melee()
                    && reach.extends(self.world, self.unit, pushed, &target)
                    && !self.hazards(&target, &reach).cover(pushed, self.body.radius)
            },
        )
    }

    /// A shooter keeps to its spot while a striker passes, so that it is not swept along. With a wall
    /// at its side it cannot be shouldered aside, and falls back behind the striker instead.
    fn spot_to_let_pass(&self, asker: &Self, heading: Vec2) -> Vec2 {
        let (nav_layer, radius) = (self.world.nav_layer_of(self.unit), self.body.radius);
        let contact = radius + asker.body.radius;
        let has_room = |aside: f32| nav_layer.fits(self.position + heading.perp() * aside, radius);
        let behind = self.position - heading * ROOM_AHEAD * contact;
        let falls_back =
            !(has_room(contact) && has_room(-contact)) && nav_layer.fits(behind, radius);
        if falls_back { behind } else { self.position }
    }
}
