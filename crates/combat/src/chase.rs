//! How a chase is going, and when it is over.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::Tick;

use crate::tuning::{FRUITLESS, GAINING};

/// From when a unit first goes for a target until it is dismissed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chase {
    /// Where its leash is tied.
    pub anchor: Vec2,
    pub began: Tick,
    /// The fewest tiles that it has been out of range of this target.
    best: Option<f32>,
    gained_at: Tick,
}

impl Chase {
    pub fn new(anchor: Vec2, now: Tick) -> Self {
        Self { anchor, began: now, best: None, gained_at: now }
    }

    /// Measures to a new target from now on. That alone is no gain, or two baits could take turns.
    pub fn retarget(&mut self) {
        self.best = None;
    }

    /// Notes that the unit is `shortfall` tiles behind one who runs. Less than `step` is no gain.
    pub fn observe(&mut self, now: Tick, shortfall: f32, step: f32) {
        match self.best {
            Some(best) if shortfall <= best - step => {
                (self.best, self.gained_at) = (Some(shortfall), now)
            }
            Some(_) => {}
            None => self.best = Some(shortfall),
        }
    }

    /// Notes that nobody is getting away: the target stands, or is in reach.
    pub fn hold(&mut self, now: Tick) {
        (self.best, self.gained_at) = (None, now);
    }

    /// Whether to give up. The leash is no limit while the unit gains on one who has hit its squad.
    pub fn is_over(
        &self,
        now: Tick,
        tick_seconds: f32,
        is_beyond_leash: bool,
        has_a_grudge: bool,
    ) -> bool {
        let fruitless = now.since(self.gained_at) as f32 * tick_seconds;
        fruitless > FRUITLESS || is_beyond_leash && !(has_a_grudge && fruitless <= GAINING)
    }
}
