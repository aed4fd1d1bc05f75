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
