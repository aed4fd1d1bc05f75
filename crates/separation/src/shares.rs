//! Who gives way to whom: the part of a push that the first body of a pair takes, for four pairs.

use wide::{f32x4, i32x4};

use crate::bodies::{precedences, ways};
use crate::points::{LANES, Points};
use crate::{Body, Surroundings};

/// The part that the one who gives way takes, among friends. An even split would let a crowd build
/// up pressure and arch across a door; this way it forms a queue.
const GIVING_WAY: f32 = 0.85;

pub(crate) struct Shares {
    pub first: f32x4,
    /// A mask of the pairs that are friends and both on the move.
    pub walk_together: f32x4,
}

impl Shares {
    /// For bodies that have come to these points.
    #[inline(always)]
    pub fn new(
        [ones, others]: [[&Body; LANES]; 2],
        [here, there]: [Points; 2],
        surroundings: &impl Surroundings,
    ) -> Self {
        let ([from, to], [other_from, other_to]) = (ways(ones), ways(others));
        let (precedence, other_precedence) = (precedences(ones), precedences(others));
        let (step, other_step) = (to - from, other_to - other_from);
        let are_friends = i32x4::from(std::array::from_fn(|lane| {
            i32::from(surroundings.are_friends(ones[lane].side, others[lane].side))
        }));
        let are_friends = are_friends.round_float().simd_gt(f32x4::ZERO);
        let inferiority = other_precedence - precedence;
        let is_free =
            precedence.fast_max(other_precedence).simd_lt(f32x4::splat(Body::ANCHORED.into()));

        let advances = [(from - here).dot(here - there), (there - other_from).dot(here - there)];
        let free = are_friends.select(
            among_friends(inferiority, other_from - from, step + other_step),
            among_strangers(inferiority, advances),
        );
        // Two that were anchored in mid-squeeze share alike, or they would overlap for good.
        let first = is_free.select(free, by_sign(inferiority, 0.5));
        Self { first, walk_together: is_free & are_friends & step.is_some() & other_step.is_some() }
    }
}

/// The lower gives way, and of equals the one behind.
#[inline(always)]
fn among_friends(inferiority: f32x4, to_other: Points, common_heading: Points) -> f32x4 {
    // Of two abreast the left one counts as behind, or they would wedge each other in a door.
    let behind = to_other.dot(common_heading + common_heading.perp() * f32x4::splat(0.1));
    by_sign(inferiority.simd_eq(f32x4::ZERO).select(behind, inferiority), GIVING_WAY - 0.5)
}

/// Strangers do not push each other: each backs off in proportion to how far it came at the other.
/// If neither did in this tick, the one with more precedence is taken to have, being the more active.
#[inline(always)]
fn among_strangers(inferiority: f32x4, advances: [f32x4; 2]) -> f32x4 {
    let [own, other] = advances.map(|advance| advance & advance.simd_gt(f32x4::ZERO));
    (own + other).simd_gt(f32x4::ZERO).select(own / (own + other), by_sign(inferiority, -0.5))
}

/// A half, and `more` than that where a value is positive or as much less where it is negative.
#[inline(always)]
fn by_sign(values: f32x4, more: f32) -> f32x4 {
    f32x4::splat(0.5) + (f32x4::splat(more).flipsign(values) & values.simd_ne(f32x4::ZERO))
}
