//! Four points at a time. Every operation is IEEE's own, so the bits are the same on any processor.
#![expect(missing_docs, reason = "names are those of `Vec2`")]

use std::ops::{Add, Mul, Neg, Sub};

use glam::Vec2;
use wide::f32x4;

/// How many go at a time.
pub const LANES: usize = 4;

/// Four points or vectors, with the methods of one.
#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub x: f32x4,
    pub y: f32x4,
}

impl Points {
    #[inline(always)]
    pub fn new(points: [Vec2; LANES]) -> Self {
        Self::unzip(points.map(|point| [point, Vec2::ZERO]))[0]
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec2; LANES] {
        let ([a, b, c, d], [e, f, g, h]) =
            (self.x.interleave_low(self.y).to_array(), self.x.interleave_high(self.y).to_array());
        [Vec2::new(a, b), Vec2::new(c, d), Vec2::new(e, f), Vec2::new(g, h)]
    }

    #[inline(always)]
    pub fn splat(point: Vec2) -> Self {
        Self { x: f32x4::splat(point.x), y: f32x4::splat(point.y) }
    }

    /// The first and the second points of four pairs. It is quickest if each pair lies together.
    #[inline(always)]
    pub fn unzip(pairs: [[Vec2; 2]; LANES]) -> [Self; 2] {
        let [x, y, other_x, other_y] = f32x4::transpose(pairs.map(|[one, other]| pack(one, other)));
        [Self { x, y }, Self { x: other_x, y: other_y }]
    }

    /// The reverse of [`Self::unzip`].
    #[inline(always)]
    pub fn zip(self, others: Self) -> [[Vec2; 2]; LANES] {
        f32x4::transpose([self.x, self.y, others.x, others.y])
            .map(|pair| pair.to_array())
            .map(|[x, y, other_x, other_y]| [Vec2::new(x, y), Vec2::new(other_x, other_y)])
    }

    /// From each start to its end.
    #[inline(always)]
    pub fn between(starts: [Vec2; LANES], ends: [Vec2; LANES]) -> Self {
        let two =
            |lane: usize| pack(ends[lane], ends[lane + 1]) - pack(starts[lane], starts[lane + 1]);
        let ([a, b, c, d], [e, f, g, h]) = (two(0).to_array(), two(2).to_array());
        Self { x: [a, c, e, g].into(), y: [b, d, f, h].into() }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: Vec2) {
        (self.x.as_mut_array()[lane], self.y.as_mut_array()[lane]) = (point.x, point.y);
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.fast_min(other.x), y: self.y.fast_min(other.y) }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.fast_max(other.x), y: self.y.fast_max(other.y) }
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// A mask of those that are not zero.
    #[inline(always)]
    pub fn is_some(self) -> f32x4 {
        self.x.simd_ne(f32x4::ZERO) | self.y.simd_ne(f32x4::ZERO)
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

#[inline(always)]
fn pack(one: Vec2, other: Vec2) -> f32x4 {
    [one.x, one.y, other.x, other.y].into()
}

impl Neg for Points {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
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
