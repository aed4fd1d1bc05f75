//! How to keep a target that runs within reach. Distances are gaps, from edge to edge.

use glam::Vec2;
use warband_melee::Range;

use crate::tuning::*;

/// A target on the move, as its pursuer sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pursuit {
    /// From the pursuer towards the target, of length 1.
    pub bearing: Vec2,
    pub gap: f32,
    /// The target's, in tiles a second.
    pub velocity: Vec2,
    /// The pursuer's.
    pub speed: f32,
    pub range: Range,
    /// Seconds until the pursuer's weapon is ready.
    pub reload: f32,
}

impl Pursuit {
    /// Whether the pursuer may stand until its next shot. One that `is_running` first gets well inside
    /// its range, so that it does not stop and start at every step.
    pub fn can_stand(&self, is_running: bool) -> bool {
        self.gap + self.lost_by_next_shot() <= SAFELY_IN_RANGE * self.range.most
            && !(is_running && self.gap > WELL_IN_RANGE * self.range.most)
    }

    /// From the pursuer to where it should be when it has caught up, given where the target will be
    /// by then.
    pub fn way(&self) -> Vec2 {
        let widest = (SAFELY_IN_RANGE * self.range.most - self.lost_by_next_shot())
            .min(AIMS_FOR * self.range.most);
        let to_gain = self.gap - widest.max(self.range.least).max(0.0);
        let closing = (self.speed - self.velocity.dot(self.bearing)).max(CRAWL);
        let seconds = (to_gain / closing).clamp(0.0, FORESIGHT) + 2.0 * REVIEW_INTERVAL;
        self.bearing * to_gain + self.velocity * seconds
    }

    fn lost_by_next_shot(&self) -> f32 {
        self.velocity.dot(self.bearing).max(0.0) * (self.reload + REVIEW_INTERVAL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn behind(gap: f32, velocity: Vec2, most: f32) -> Pursuit {
        Pursuit {
            bearing: Vec2::X,
            gap,
            velocity,
            speed: 4.0,
            range: Range::up_to(most),
            reload: 1.0,
        }
    }

    #[test]
    fn a_pursuer_aims_ahead_of_a_target_that_crosses() {
        let way = behind(4.0, Vec2::new(0.0, 2.0), 0.75).way();
        assert!(way.x > 3.0 && way.y >= 2.0 * way.x / 4.0, "{way}");
    }

    #[test]
    fn a_shooter_stands_only_if_its_next_shot_will_be_in_range() {
        let can_stand =
            |gap, speed, is_running| behind(gap, Vec2::X * speed, 8.0).can_stand(is_running);
        assert_eq!([can_stand(6.0, 0.5, false), can_stand(6.0, 2.0, false)], [true, false]);
        assert_eq!([can_stand(6.0, 0.5, true), can_stand(4.0, 0.5, true)], [false, true]);
    }

    #[test]
    fn following_the_way_brings_any_slower_target_into_range_and_keeps_it_there() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let velocity =
                Vec2::new(random.f32(), random.f32() - 0.5).normalize() * 3.0 * random.f32();
            let (most, mut offset) = (0.75 + 8.0 * random.f32(), Vec2::new(12.0, 0.0));
            for review in 0..150 {
                let pursuit = Pursuit {
                    bearing: offset.normalize(),
                    ..behind(offset.length() - 0.8, velocity, most)
                };
                let is_ahead = pursuit.bearing.dot(velocity) < 0.0;
                assert!(
                    review < 100 || pursuit.gap <= most || is_ahead && pursuit.gap < most + 1.0,
                    "{pursuit:?}"
                );
                offset += velocity * REVIEW_INTERVAL
                    - pursuit.way().clamp_length_max(4.0 * REVIEW_INTERVAL);
                offset = offset.clamp_length_min(0.8);
            }
        }
    }
}
