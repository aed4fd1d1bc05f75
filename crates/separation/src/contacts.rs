//! Bodies that overlap, four pairs at a time, and the pushes that part them.

use std::array::from_fn;

use glam::Vec2;
use wide::f32x4;

use crate::points::{LANES, Points};
use crate::shares::Shares;
use crate::shortlist::Writer;
use crate::{Body, Surroundings};

/// After their first push, bodies get further ones only for this share of their two radii,
const SQUEEZE: f32 = 0.05;
/// and friends who are both on the move for this. All are tested again in the next tick.
const SQUEEZE_WALKING: f32 = 0.1;

/// What stays the same for four pairs from pass to pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contacts {
    ones: [u32; LANES],
    others: [u32; LANES],
    /// The sum of the two radii; 0 in a spare lane.
    reach: f32x4,
    /// The distance below which they get a further push.
    squeezed: f32x4,
    /// The part of a push that the one takes.
    share: f32x4,
}

impl Contacts {
    #[inline(always)]
    pub fn new(
        pairs: [[u32; 2]; LANES],
        reach: f32x4,
        bodies: &[Body],
        positions: &[Vec2],
        surroundings: &impl Surroundings,
    ) -> Self {
        let (ones, others): ([u32; LANES], [u32; LANES]) =
            (from_fn(|lane| pairs[lane][0]), from_fn(|lane| pairs[lane][1]));
        let bodies_of = |ends: [u32; LANES]| from_fn(|lane| &bodies[ends[lane] as usize]);
        let points_of =
            |ends: [u32; LANES]| Points::new(from_fn(|lane| positions[ends[lane] as usize]));
        let shares = Shares::new(
            [bodies_of(ones), bodies_of(others)],
            [points_of(ones), points_of(others)],
            surroundings,
        );
        let squeeze =
            shares.walk_together.select(f32x4::splat(SQUEEZE_WALKING), f32x4::splat(SQUEEZE));
        Self { ones, others, reach, squeezed: reach * (f32x4::ONE - squeeze), share: shares.first }
    }

    /// Adds to each body's sum of pushes, which is followed by the sum of its shares in them. Lists
    /// those that had none yet.
    #[inline(always)]
    pub fn push(
        &self,
        is_first: bool,
        positions: &[Vec2],
        sums: &mut [f32x4],
        pushed: &mut Writer<'_, u32>,
    ) {
        let points_of = |ends: [u32; LANES]| from_fn(|lane| positions[ends[lane] as usize]);
        let apart = Points::between(points_of(self.others), points_of(self.ones));
        let distance = apart.length_squared().sqrt();
        let overlap = distance.simd_lt(if is_first { self.reach } else { self.squeezed });
        let mut normal = apart * (f32x4::ONE / distance);
        let are_apart = distance.simd_gt(f32x4::splat(1e-5));
        if !are_apart.all() {
            normal = normal.where_else(are_apart, self.any_directions());
        }
        let push = normal * (self.reach - distance);
        for (bodies, push, share) in
            [(self.ones, push, self.share), (self.others, -push, f32x4::ONE - self.share)]
        {
            let share = share & overlap;
            let (push, takes_any) = (push * share, share.simd_gt(f32x4::ZERO).to_bitmask());
            let parts = f32x4::transpose([push.x, push.y, share, f32x4::ZERO]);
            for lane in 0..LANES {
                let sum = &mut sums[bodies[lane] as usize];
                let had_none = sum.as_array()[2].to_bits() == 0;
                pushed.push_if(had_none & (takes_any >> lane & 1 == 1), bodies[lane]);
                *sum += parts[lane];
            }
        }
    }

    /// Ways for two bodies on one point to part, different for each pair.
    #[cold]
    fn any_directions(&self) -> Points {
        Points::new(from_fn(|lane| {
            let mixed = (self.ones[lane].wrapping_mul(0x9E37_79B9) ^ self.others[lane])
                .wrapping_mul(0x85EB_CA6B);
            Vec2::new(
                f32::from((mixed >> 24) as u8) - 127.5,
                f32::from((mixed >> 16) as u8) - 127.5,
            )
            .normalize()
        }))
    }
}
