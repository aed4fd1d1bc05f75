//! Discs as columns, tested four at a time.

use glam::Vec2;
use wide::f32x4;

use crate::points::{LANES, Points};

/// Four discs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Discs {
    pub centres: Points,
    pub radii: f32x4,
}

impl Discs {
    /// They are too far off to overlap anything, and too small to overlap each other.
    pub const NOWHERE: Self = Self {
        centres: Points { x: f32x4::splat(f32::MAX), y: f32x4::splat(f32::MAX) },
        radii: f32x4::ZERO,
    };

    /// One disc in every lane.
    #[inline(always)]
    pub fn splat((centre, radius): (Vec2, f32)) -> Self {
        Self { centres: Points::splat(centre), radii: f32x4::splat(radius) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (Vec2, f32) {
        (self.centres.get(lane), self.radii.as_array()[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, (centre, radius): (Vec2, f32)) {
        self.centres.set(lane, centre);
        self.radii.as_mut_array()[lane] = radius;
    }

    /// A bit for each lane in which these and the others overlap.
    #[inline(always)]
    pub fn overlaps(self, others: Self) -> u32 {
        let reach = self.radii + others.radii;
        (self.centres - others.centres).length_squared().simd_lt(reach * reach).to_bitmask()
    }
}

/// Any number of discs. The columns are of one length, so that one test of bounds serves all three.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a>([&'a [f32]; 3]);

impl<'a> Columns<'a> {
    #[inline(always)]
    pub fn new([xs, ys, radii]: &'a [Vec<f32>; 3]) -> Self {
        Self([xs, &ys[..xs.len()], &radii[..xs.len()]])
    }

    /// Those from `start` on. That is 32 bits wide, so the compiler need not mind an overflow.
    #[inline(always)]
    pub fn part<const COUNT: usize>(self, start: u32) -> Self {
        let ([xs, ys, radii], part) = (self.0, start as usize..start as usize + COUNT);
        Self([&xs[part.clone()], &ys[part.clone()], &radii[part]])
    }

    #[inline(always)]
    pub fn four(self, start: u32) -> Discs {
        let lanes = |column: &[f32]| f32x4::from(*column.as_array().expect("there are four"));
        let [xs, ys, radii] = self.part::<LANES>(start).0;
        Discs { centres: Points { x: lanes(xs), y: lanes(ys) }, radii: lanes(radii) }
    }

    /// A bit for each of eight discs from `start` on that overlaps one in every lane.
    #[inline(always)]
    pub fn overlaps_of_eight(self, start: u32, disc: Discs) -> u32 {
        let eight = self.part::<{ 2 * LANES }>(start);
        eight.four(0).overlaps(disc) | eight.four(LANES as u32).overlaps(disc) << LANES
    }

    #[inline(always)]
    pub fn get(self, place: u32) -> (Vec2, f32) {
        let ([xs, ys, radii], place) = (self.0, place as usize);
        (Vec2::new(xs[place], ys[place]), radii[place])
    }
}
