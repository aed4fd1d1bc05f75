//! Four points at a time. Every operation is IEEE's own, so the bits are the same on any processor.

use std::ops::{Add, Mul, Sub};

use glam::Vec2;
use wide::f32x4;

pub(crate) const LANES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Points {
    pub x: f32x4,
    pub y: f32x4,
}

impl Points {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec2; LANES]) -> Self {
        Self { x: [a.x, b.x, c.x, d.x].into(), y: [a.y, b.y, c.y, d.y].into() }
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec2; LANES] {
        let (x, y) = (self.x.to_array(), self.y.to_array());
        std::array::from_fn(|lane| Vec2::new(x[lane], y[lane]))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x4 {
        self.dot(self)
    }

    /// Turned by the angles that have these cosines and sines.
    #[inline(always)]
    pub fn rotated(self, cosine: f32x4, sine: f32x4) -> Self {
        Self { x: cosine * self.x - sine * self.y, y: sine * self.x + cosine * self.y }
    }

    /// These in the lanes of `mask`, and `others` in the rest.
    #[inline(always)]
    pub fn where_else(self, mask: f32x4, others: Self) -> Self {
        Self { x: mask.select(self.x, others.x), y: mask.select(self.y, others.y) }
    }

    /// These in the lanes of `mask`, and zero in the rest.
    #[inline(always)]
    pub fn masked(self, mask: f32x4) -> Self {
        Self { x: self.x & mask, y: self.y & mask }
    }
}

impl Add for Points {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Points {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32x4> for Points {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: f32x4) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }
}
