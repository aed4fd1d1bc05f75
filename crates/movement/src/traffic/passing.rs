//! Marches that meet head on pass each other as wholes.
//!
//! Units that only dodge one by one are pulled back into their lanes, and two blocks end up in a
//! scrum. So each march is summed up as a few platoons, and shifts its lanes while another's are
//! in its way: to the right, unless the other is well over on that side. The smaller shifts more.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_separation::NeighbourGrid;
use warband_units::World;

use super::outlook::is_same_point;
use crate::march::{March, Stage};

/// A platoon is the members within this many tiles of route.
const PLATOON_LENGTH: f32 = 12.0;
/// The gap left between two marches.
const BERTH: f32 = 0.3;
/// How far ahead marches are heeded, besides twice the width they must clear.
const NOTICE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Platoon {
    centre: Vec2,
    heading: Vec2,
    half_width: f32,
    half_length: f32,
    /// How far it is to the right of where its lanes would be with nobody about.
    offset: f32,
}

impl March {
    /// Sums up the members that are in their lanes.
    pub fn muster_platoons(&mut self, world: &World) {
        let mut platoons = std::mem::take(&mut self.platoons);
        Platoon::muster(self, world, &mut platoons);
        self.platoons = platoons;
    }
}

impl Platoon {
    fn muster(march: &March, world: &World, platoons: &mut Vec<Self>) {
        #[derive(Clone, Copy)]
        struct Extent {
            count: u32,
            /// Along the route and across it.
            low: Vec2,
            high: Vec2,
            station: u32,
        }
        platoons.clear();
        let (Some(leg), Some((tail, _)), Some(body)) =
            (&march.leg, march.span(), march.lead_body())
        else {
            return;
        };
        let mut extents = [Extent { count: 0, low: Vec2::MAX, high: Vec2::MIN, station: 0 }; 8];
        for member in march.members.iter().filter(|member| member.stage == Stage::InLane) {
            let Some(place) = member.place else { continue };
            let at = Vec2::new(
                place.progress,
                leg.route.offset_of(world.units().position[member.unit], place),
            );
            let extent = &mut extents[(((place.progress - tail) / PLATOON_LENGTH) as usize).min(7)];
            *extent = Extent {
                count: extent.count + 1,
                low: extent.low.min(at),
                high: extent.high.max(at),
                station: place.station,
            };
        }
        platoons.extend(extents.iter().filter(|extent| extent.count > 0).map(|extent| {
            let (middle, half) =
                ((extent.low + extent.high) / 2.0, (extent.high - extent.low) / 2.0 + body.radius);
            let place = leg.route.place_at(middle.x, extent.station);
            let heading = leg.route.station(place).tangent;
            let centre = leg.route.lane(place, 0.0, 0.0) + heading.perp() * middle.y;
            Self { centre, heading, half_width: half.y, half_length: half.x, offset: middle.y }
        }));
    }

    fn reach(&self) -> f32 {
        self.half_length + 2.0 * self.half_width + NOTICE / 2.0
    }

    /// How near the other is and the shift that clears it, if it is coming this way.
    fn shift_to_pass(&self, other: &Self) -> Option<(f32, f32)> {
        let axis = (self.heading - other.heading).normalize_or_zero();
        let (between, width) =
            (other.centre - self.centre, self.half_width + other.half_width + BERTH);
        let (ahead, aside) = (between.dot(axis), axis.perp_dot(between));
        let is_past = ahead < -(self.half_length + other.half_length);
        if self.heading.dot(other.heading) > -0.7 || is_past {
            return None;
        }
        let side = if aside > 0.4 * width { -1.0 } else { 1.0 };
        let shift =
            self.offset + side * (width + side * aside) * other.half_width / (width - BERTH);
        (shift * side > 0.0).then_some((ahead.abs(), shift))
    }
}

/// Memory to reuse.
#[derive(Debug, Default)]
pub(crate) struct Passing {
    /// Each with its march's place in the list.
    platoons: Vec<(usize, Platoon)>,
    grid: NeighbourGrid,
    /// For each march, how far off the nearest that it must pass is, and the shift that clears it.
    nearest: Vec<(f32, f32)>,
}

impl Passing {
    /// Once a beat: sets how far each march shifts its lanes.
    pub fn arrange(&mut self, marches: &mut [March], world: &World) {
        let Self { platoons, grid, nearest } = self;
        platoons.clear();
        for (place, march) in marches.iter().enumerate() {
            platoons.extend(march.platoons.iter().map(|&platoon| (place, platoon)));
        }
        grid.rebuild(platoons.iter().map(|(_, platoon)| (platoon.centre, platoon.reach())));
        nearest.resize(marches.len(), (f32::MAX, 0.0));
        for pair in grid.overlapping_pairs() {
            let [one, other] = pair.map(|index| &platoons[index]);
            for ((place, platoon), (other_place, other)) in [(one, other), (other, one)] {
                if let Some((distance, shift)) = platoon.shift_to_pass(other)
                    && distance < nearest[*place].0
                    && must_pass(&marches[*place], &marches[*other_place], world)
                    && world.grid().sees(platoon.centre, other.centre)
                {
                    nearest[*place] = (distance, shift);
                }
            }
        }
        marches
            .iter_mut()
            .zip(nearest.drain(..))
            .for_each(|(march, (_, shift))| march.shift = shift);
    }
}

/// Enemies, and friends who are making for the same point, are meant to meet.
fn must_pass(one: &March, other: &March, world: &World) -> bool {
    let Some((body, other_body)) = one.lead_body().zip(other.lead_body()) else { return false };
    let is_friend = !world.relations().enemies(body.team).contains(other_body.team);
    is_friend
        && body.layer.is_some()
        && body.layer == other_body.layer
        && !is_same_point(one.destination(), other.destination())
}
