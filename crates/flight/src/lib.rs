//! Steering with weight: a limited turn rate and acceleration, for flyers and siege engines.
//!
//! Distances may be in any one unit.
//!
//! ```
//! use warband_flight::{Handling, Motion, Vec2};
//!
//! // 90 degrees a second at 20 ticks a second: a right angle takes 20 ticks.
//! let handling = Handling::new(Some(90.0), None, 0.05);
//! let mut motion = Motion { facing: Vec2::X, speed: 0.0 };
//! let mut ticks = 0;
//! while motion.facing.y < 0.9999 {
//!     motion = handling.steer(motion, Vec2::Y * 100.0, 0.2, true);
//!     ticks += 1;
//! }
//! assert_eq!(ticks, 20);
//! ```
#![forbid(unsafe_code)]

mod tuning;

#[doc(no_inline)]
pub use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::tuning::{BRAKES, SHUFFLE};

/// Which way a body points and how fast it goes that way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Of length 1.
    pub facing: Vec2,
    /// Distance a tick, from 0.
    pub speed: f32,
}

impl Motion {
    /// That of a body which faces one way and, pushes included, last took this step.
    pub fn after_step(facing: Vec2, step: Vec2) -> Self {
        Self { facing, speed: step.dot(facing).max(0.0) }
    }
}

/// Whether a body is so near a point that it slides there, however heavy it is, without turning.
pub fn is_within_shuffle(distance: f32, radius: f32) -> bool {
    distance <= SHUFFLE * radius
}

/// How much a body's motion can change in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// In radians.
    turn: f32,
    /// The cosine and sine of `turn`.
    rotation: Vec2,
    /// Distance a tick, gained or lost in a tick.
    acceleration: f32,
}

impl Handling {
    /// From degrees a second and distance a second squared, where `None` is instant. All three are
    /// over 0.
    pub fn new(turn_rate: Option<f32>, acceleration: Option<f32>, tick_seconds: f32) -> Self {
        let turn = turn_rate.map_or(180.0, |rate| (rate * tick_seconds).min(180.0)).to_radians();
        Self {
            turn,
            rotation: Vec2::new(libm::cosf(turn), libm::sinf(turn)),
            acceleration: acceleration
                .map_or(f32::INFINITY, |rate| rate * tick_seconds * tick_seconds),
        }
    }

    /// `facing` after one tick of turning towards `wanted`. Both have length 1.
    pub fn turn_towards(&self, facing: Vec2, wanted: Vec2) -> Vec2 {
        if facing.dot(wanted).max(-1.0) >= self.rotation.x {
            return wanted;
        }
        let side = if facing.perp_dot(wanted) < 0.0 { -1.0 } else { 1.0 };
        (self.rotation * Vec2::new(1.0, side)).rotate(facing).normalize()
    }

    /// One tick of making for a point `offset` away at up to `top_speed`, braking in time if it
    /// `stops` there. A body slows until its turning circle passes through the point, so that it
    /// never orbits it. `top_speed` is a distance a tick, from 0.
    pub fn steer(&self, motion: Motion, offset: Vec2, top_speed: f32, stops: bool) -> Motion {
        let distance = offset.length();
        let Some(wanted) = offset.try_normalize() else { return Motion { speed: 0.0, ..motion } };
        let facing = self.turn_towards(motion.facing, wanted);
        let mut limit = top_speed.min(distance);
        if facing != wanted {
            let on_circle = self.turn * distance / (2.0 * facing.perp_dot(wanted).abs()).max(1e-6);
            limit = limit.min(on_circle) * facing.dot(wanted).max(0.0);
        }
        if stops {
            limit = limit.min((2.0 * self.acceleration * distance).sqrt());
        }
        let speed = limit
            .clamp(motion.speed - BRAKES * self.acceleration, motion.speed + self.acceleration);
        Motion { facing, speed: speed.clamp(0.0, distance) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most speed, and the speed at the end, of a run at a point 30 tiles off.
    fn run(stops: bool) -> (f32, f32) {
        let handling = Handling::new(None, Some(2.0), 0.05);
        let (mut gone, mut most, mut motion) =
            (0.0, 0.0_f32, Motion { facing: Vec2::X, speed: 0.0 });
        while gone < 29.7 {
            motion = handling.steer(motion, Vec2::X * (30.0 - gone), 0.25, stops);
            (gone, most) = (gone + motion.speed, most.max(motion.speed));
        }
        (most, motion.speed)
    }

    #[test]
    fn a_body_brakes_only_for_a_point_at_which_it_stops() {
        assert_eq!(run(false), (0.25, 0.25));
        assert!(matches!(run(true), (0.25, ..0.07)), "{:?}", run(true));
    }

    #[test]
    fn a_turn_takes_the_short_way_and_the_same_time_at_any_tick_rate() {
        for (rate, wanted) in [(10, Vec2::Y), (20, Vec2::NEG_Y), (60, Vec2::Y)] {
            let handling = Handling::new(Some(45.0), None, 1.0 / rate as f32);
            let turned = (0..rate).fold(Vec2::X, |facing, _| handling.turn_towards(facing, wanted));
            assert!(turned.abs_diff_eq((Vec2::X + wanted).normalize(), 1e-3), "at {rate}");
        }
    }

    #[test]
    fn a_body_without_weight_goes_at_once() {
        let motion = Motion { facing: Vec2::X, speed: 0.0 };
        let next = Handling::new(None, None, 0.05).steer(motion, Vec2::NEG_X * 5.0, 0.2, true);
        assert_eq!(next, Motion { facing: Vec2::NEG_X, speed: 0.2 });
    }

    #[test]
    fn a_shove_counts_as_speed_only_along_the_facing() {
        let speed = |step| Motion::after_step(Vec2::X, step).speed;
        assert_eq!([Vec2::new(0.1, 0.3), Vec2::Y, Vec2::NEG_X].map(speed), [0.1, 0.0, 0.0]);
    }

    #[test]
    fn a_heavy_body_reaches_any_point_within_its_limits() {
        let handling = Handling::new(Some(60.0), Some(2.0), 0.05);
        for goal in
            (-4..=4).flat_map(|x| (-4..=4).map(move |y| Vec2::new(x as f32, y as f32) * 0.7 + 0.1))
        {
            let (mut position, mut motion) = (Vec2::ZERO, Motion { facing: Vec2::X, speed: 0.2 });
            for _ in 0..300 {
                let next = handling.steer(motion, goal - position, 0.2, true);
                assert!(next.facing.dot(motion.facing) >= libm::cosf(3.01_f32.to_radians()));
                assert!(next.speed <= motion.speed + 2.0 * 0.05 * 0.05 + 1e-6);
                (position, motion) = (position + next.facing * next.speed, next);
            }
            assert!(position.distance(goal) < 0.01, "ended at {position}, not {goal}");
        }
    }
}
