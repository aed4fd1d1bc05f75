//! Four bodies at a time.

use glam::Vec2;
use wide::{f32x4, i32x4};

use crate::Body;
use crate::points::{LANES, Points};

/// Where four bodies start, and where they wish to end.
#[inline(always)]
pub fn ways(bodies: [&Body; LANES]) -> [Points; 2] {
    Points::unzip(bodies.map(|body| [body.from, body.to]))
}

#[inline(always)]
pub(crate) fn precedences(bodies: [&Body; LANES]) -> f32x4 {
    i32x4::from(bodies.map(|body| i32::from(body.precedence))).round_float()
}

/// What limits the steps of four bodies.
#[derive(Clone, Copy)]
pub struct Limits {
    /// See [`Body::last_step`].
    pub last_step: Points,
    /// See [`Body::radius`].
    pub radius: f32x4,
    /// See [`Body::max_step`].
    pub max_step: f32x4,
}

impl Limits {
    /// Those of these bodies.
    #[inline(always)]
    pub fn of(bodies: [&Body; LANES]) -> Self {
        let [last_step, Points { x: radius, y: max_step }] = Points::unzip(
            bodies.map(|body| [body.last_step, Vec2::new(body.radius, body.max_step)]),
        );
        Self { last_step, radius, max_step }
    }

    /// [`Body::feasible`] for each.
    #[inline(always)]
    pub fn feasible(&self, step: Points) -> Points {
        let Self { last_step, max_step, .. } = *self;
        let (against, momentum) = (step.dot(last_step), last_step.length_squared());
        let brakes = against.simd_lt(f32x4::ZERO)
            & momentum.simd_gt(f32x4::splat(Body::CREEP * Body::CREEP));
        let step = step - last_step * (brakes & (against / momentum));
        let squared = step.length_squared();
        step * squared.simd_gt(max_step * max_step).select(max_step / squared.sqrt(), f32x4::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_steps_are_limited_as_each_would_be_alone() {
        let point =
            |number: i32| Vec2::new((number % 7 - 3) as f32, (number / 7 - 3) as f32) * 0.017;
        for (last, first) in (0..49).flat_map(|last| (0..49).map(move |first| (last, first))) {
            let mut body = Body::new(Vec2::ZERO, 0.4, 0.06);
            body.last_step = point(last);
            let steps = std::array::from_fn(|lane| point(first + lane as i32));
            let together = Limits::of([&body; LANES]).feasible(Points::new(steps));
            assert_eq!(together.to_array(), steps.map(|step| body.feasible(step)));
        }
    }
}
