//! The rhythm at which decisions are renewed, and how lack of progress is measured in it.

use serde::{Deserialize, Serialize};
use warband_units::World;

const BEATS_A_SECOND: u32 = 5;

/// The number of beats in that many seconds.
pub(crate) const fn beats(seconds: f32) -> u16 {
    (seconds * BEATS_A_SECOND as f32 + 0.5) as u16
}

pub(crate) fn ticks_per_beat(world: &World) -> u32 {
    (world.settings().tick_rate / BEATS_A_SECOND).max(1)
}

/// Whose turn it is in this tick. Turns are spread over the beat by number.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// This tick's share of all scattered numbers.
    first: u32,
    last: u32,
}

impl Turns {
    pub fn now(world: &World) -> Self {
        let (ticks, now) = (ticks_per_beat(world), world.tick().number() % ticks_per_beat(world));
        let start = |turn: u32| ((u64::from(turn) << u32::BITS) / u64::from(ticks)) as u32;
        Self { first: start(now), last: start(now + 1).wrapping_sub(1) }
    }

    /// It scatters the numbers by multiplying rather than dividing, since every unit asks in every tick.
    #[inline]
    pub fn include(self, number: u32) -> bool {
        number.wrapping_mul(0x9E37_79B9).wrapping_sub(self.first) <= self.last - self.first
    }
}

/// How far a unit of this speed goes in a beat.
pub(crate) fn reach_of_beat(world: &World, speed: f32) -> f32 {
    speed * ticks_per_beat(world) as f32 * world.settings().tick_seconds()
}

/// Counts the beats since a distance was last clearly bettered. Being jostled back and forth does
/// not reset it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stall {
    best: Option<f32>,
    pub beats: u16,
}

impl Stall {
    /// Measures to a new target from now on. That alone is no progress.
    pub fn retarget(&mut self) {
        self.best = None;
    }

    /// Notes this beat's distance to go, for a unit that could cover `reach` in a beat.
    /// Says whether that is a gain.
    pub fn observe(&mut self, remaining: f32, reach: f32) -> bool {
        /// Going back this far starts a new approach, as after giving way.
        const SETBACK: f32 = 2.0;
        match self.best {
            Some(best) if remaining <= best - 0.25 * reach => {
                *self = Self { best: Some(remaining), beats: 0 };
                return true;
            }
            Some(best) if remaining <= best + SETBACK => self.beats = self.beats.saturating_add(1),
            _ => self.best = Some(remaining),
        }
        false
    }
}
