//! The interval at which decisions are renewed, and how lack of progress is measured in it.

use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_units::{Body, World};

use crate::tuning::{LEAST_GAIN, LEAST_RADIUS, REPLANS_A_SECOND, SETBACK};

/// The replan interval, and this tick's place in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    ticks: f32,
    tick_seconds: f32,
    /// This tick's share of all scattered numbers.
    first: u32,
    last: u32,
}

impl Interval {
    pub fn now(world: &World) -> Self {
        Self::at(world.tick().number(), world.settings().tick_rate)
    }

    pub fn at(tick: u32, tick_rate: u32) -> Self {
        let ticks = (tick_rate / REPLANS_A_SECOND).max(1);
        let start = |turn: u32| ((u64::from(turn) << u32::BITS) / u64::from(ticks)) as u32;
        let (first, last) = (start(tick % ticks), start(tick % ticks + 1).wrapping_sub(1));
        Self { ticks: ticks as f32, tick_seconds: 1.0 / tick_rate as f32, first, last }
    }

    /// Whether this number's turn is in this tick. It scatters the numbers by multiplying rather
    /// than dividing, since every unit asks in every tick.
    #[inline]
    pub fn is_turn_of(self, number: u32) -> bool {
        number.wrapping_mul(0x9E37_79B9).wrapping_sub(self.first) <= self.last - self.first
    }

    pub fn seconds(self) -> f32 {
        self.stride(1.0)
    }

    /// How many intervals make that many seconds.
    pub fn count(self, seconds: f32) -> u16 {
        (seconds / self.seconds() + 0.5) as u16
    }

    /// How far a unit of this speed goes in one.
    #[inline]
    pub fn stride(self, speed: f32) -> f32 {
        speed * self.ticks * self.tick_seconds
    }

    /// What a body measures lengths by.
    #[inline]
    pub fn gauge(self, _body: &Body) -> Gauge {
        Gauge { radius: LEAST_RADIUS, stride: 0.0 }
    }
}

/// The time since a distance was last clearly bettered. Being jostled does not reset it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stall {
    best: Option<f32>,
    /// Whole, so that intervals add up to exactly the times they are compared with.
    milliseconds: u32,
}

impl Stall {
    #[inline]
    pub fn seconds(&self) -> f32 {
        self.milliseconds as f32 / 1000.0
    }

    /// Measures to a new target from now on. That alone is no progress.
    pub fn retarget(&mut self) {
        self.best = None;
    }

    /// Notes the distance to go, an interval after the last time, for a unit that could have
    /// covered `reach`. Says whether that is a gain.
    #[inline]
    pub fn observe(&mut self, to_go: f32, reach: f32, gauge: Gauge, interval: Interval) -> bool {
        match self.best {
            Some(best) if to_go <= best - LEAST_GAIN * reach => {
                *self = Self { best: Some(to_go), milliseconds: 0 };
                return true;
            }
            Some(best) if to_go <= best + SETBACK.of(gauge) => {
                let more = (1000.0 * interval.seconds() + 0.5) as u32;
                self.milliseconds = self.milliseconds.saturating_add(more);
            }
            _ => self.best = Some(to_go),
        }
        false
    }
}
