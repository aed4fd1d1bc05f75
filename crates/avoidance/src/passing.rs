//! Marches that meet head on pass each other as wholes.
//!
//! Units that only dodge one by one are pulled back into their lanes, and two blocks end up in a
//! scrum. So each march is summed up as a few platoons, and shifts its lanes while another's are
//! in its way: to the right, unless the other is well over on that side.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_separation::NeighbourGrid;

use crate::gauge::Gauge;
use crate::tuning::{HEAD_ON, PASSING_GAP, PASSING_NOTICE, PLATOON_LENGTH, WRONG_SIDE};

/// The box round a part of a march.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Platoon {
    centre: Vec2,
    heading: Vec2,
    /// Half of its length and of its width.
    half: Vec2,
    /// How far it is to the right of where its lanes would be with nobody about.
    offset: f32,
    gauge: Gauge,
}

impl Platoon {
    /// Sums up members of a `radius`, each given as how far along the route and how far right of
    /// it it is. None is behind `tail`. `route` gives the point and direction at a distance.
    pub fn gather(
        members: impl Iterator<Item = Vec2>,
        tail: f32,
        (radius, gauge): (f32, Gauge),
        route: impl Fn(f32) -> (Vec2, Vec2),
    ) -> impl Iterator<Item = Self> {
        let mut boxes = [[Vec2::MAX, Vec2::MIN]; 8];
        for at in members {
            let [low, high] =
                &mut boxes[(((at.x - tail) / PLATOON_LENGTH.of(gauge)) as usize).min(7)];
            (*low, *high) = (low.min(at), high.max(at));
        }
        boxes.into_iter().filter(|[low, high]| low.x <= high.x).map(move |[low, high]| {
            let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0 + radius);
            let ((point, heading), offset) = (route(middle.x), middle.y);
            Self { centre: point + heading.perp() * offset, heading, half, offset, gauge }
        })
    }

    fn reach(&self) -> f32 {
        self.half.x + 2.0 * self.half.y + PASSING_NOTICE.of(self.gauge)
    }

    /// How near the other is and the shift that clears it, if it is coming this way.
    fn shift_to_pass(&self, other: &Self) -> Option<(f32, f32)> {
        let axis = (self.heading - other.heading).normalize_or_zero();
        let gap = PASSING_GAP.of(self.gauge).max(PASSING_GAP.of(other.gauge));
        let (between, width) = (other.centre - self.centre, self.half.y + other.half.y + gap);
        let (ahead, aside) = (between.dot(axis), axis.perp_dot(between));
        if self.heading.dot(other.heading) > HEAD_ON || ahead < -(self.half.x + other.half.x) {
            return None;
        }
        let side = if aside > WRONG_SIDE * width { -1.0 } else { 1.0 };
        // The narrower shifts more.
        let shift = self.offset + side * (width + side * aside) * other.half.y / (width - gap);
        (shift * side > 0.0).then_some((ahead.abs(), shift))
    }
}

/// Works out how far marches shift their lanes.
#[derive(Debug, Default)]
pub struct Passing {
    platoons: Vec<(usize, Platoon)>,
    grid: NeighbourGrid,
    /// For each march, how far off the nearest that it must pass is, and the shift that clears it.
    nearest: Vec<(f32, f32)>,
}

impl Passing {
    /// Takes each march's platoons. `must_pass` is asked of two marches that meet, each given as
    /// its index and its platoon's centre.
    pub fn arrange<'a>(
        &mut self,
        marches: impl Iterator<Item = &'a [Platoon]>,
        must_pass: impl Fn((usize, Vec2), (usize, Vec2)) -> bool,
    ) {
        let Self { platoons, grid, nearest } = self;
        platoons.clear();
        nearest.clear();
        for (march, own) in marches.enumerate() {
            platoons.extend(own.iter().map(|&platoon| (march, platoon)));
            nearest.push((f32::MAX, 0.0));
        }
        grid.rebuild(platoons.iter().map(|(_, platoon)| (platoon.centre, platoon.reach())));
        for pair in grid.overlapping_pairs() {
            let [one, other] = pair.map(|index| &platoons[index]);
            for ((march, platoon), (other_march, other)) in [(one, other), (other, one)] {
                if let Some((distance, shift)) = platoon.shift_to_pass(other)
                    && distance < nearest[*march].0
                    && must_pass((*march, platoon.centre), (*other_march, other.centre))
                {
                    nearest[*march] = (distance, shift);
                }
            }
        }
    }

    /// How far to the right the march with this index should move its lanes.
    pub fn shift(&self, march: usize) -> f32 {
        self.nearest.get(march).map_or(0.0, |&(_, shift)| shift)
    }
}
