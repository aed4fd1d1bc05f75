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

    /// From the pursuer to where it should be when it has caught up, given where the target will be by then.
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
