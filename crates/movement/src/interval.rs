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

    /// The same in one tick.
    #[inline]
    pub fn step(self, speed: f32) -> f32 {
        speed * self.tick_seconds
    }

    /// What a body measures lengths by.
    #[inline]
    pub fn gauge(self, body: &Body) -> Gauge {
        Gauge { radius: body.radius.max(LEAST_RADIUS), stride: self.stride(body.speed) }
    }

    /// The same from a radius and the length of a step.
    #[inline]
    pub fn gauge_by_step(self, radius: f32, step: f32) -> Gauge {
        Gauge { radius: radius.max(LEAST_RADIUS), stride: step * self.ticks }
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

#[cfg(test)]
mod tests {
    use super::*;

    const GAUGE: Gauge = Gauge { radius: 0.4, stride: 0.6 };

    fn stalled_after(distances: impl IntoIterator<Item = f32>, interval: Interval) -> f32 {
        let mut stall = Stall::default();
        distances.into_iter().for_each(|to_go| _ = stall.observe(to_go, 0.6, GAUGE, interval));
        stall.seconds()
    }

    #[test]
    fn everyone_has_one_turn_an_interval() {
        for (rate, ticks) in [(1, 1), (10, 2), (20, 4), (33, 6), (60, 12), (240, 48)] {
            for number in (0..200).chain([u32::MAX]) {
                let turns =
                    (7..7 + ticks).filter(|&tick| Interval::at(tick, rate).is_turn_of(number));
                assert_eq!(turns.count(), 1, "{number} at {rate} a second");
            }
        }
    }

    #[test]
    fn a_stall_is_timed_alike_at_every_tick_rate() {
        for (rate, intervals) in [(1, 3), (8, 24), (10, 15), (20, 15), (60, 15)] {
            let interval = Interval::at(0, rate);
            assert_eq!(interval.count(3.0), intervals);
            assert_eq!(stalled_after((0..=intervals).map(|_| 9.0), interval), 3.0, "at {rate}");
        }
    }

    #[test]
    fn only_a_new_best_ends_a_stall() {
        let stalled = |distances: [f32; 5]| stalled_after(distances, Interval::at(0, 20));
        assert_eq!(stalled([9.0, 9.5, 9.0, 9.5, 8.9]), 0.8);
        assert_eq!(stalled([9.0, 9.5, 9.0, 9.5, 8.5]), 0.0);
        // After a setback it is the new approach that counts.
        assert_eq!(stalled([9.0, 9.0, 13.0, 12.5, 12.5]), 0.2);
    }
}
