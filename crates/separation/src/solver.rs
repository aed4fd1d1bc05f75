//! Pushes overlapping bodies apart, in as many passes as their contacts need.
//!
//! Every stage takes four pairs or bodies at a time, and has no branch on what it finds.

use std::array::from_fn;

use glam::Vec2;
use wide::f32x4;

use crate::bodies::{Limits, ways};
use crate::discs::Discs;
use crate::points::{LANES, Points};
use crate::shares::Shares;
use crate::{Body, NeighbourGrid, Shortlist, Surroundings};

/// Pairs are watched from this multiple of their radii, since a push may bring them together.
const WATCH: f32 = 1.12;
/// Overlap below this share of two radii is left alone, which is what lets a crowd come to rest.
const SLOP: f32 = 0.02;
/// Bodies on the move get further passes only for this much. They will be tested again next tick.
const SQUEEZE: f32 = 0.1;
/// A step that would deepen an overlap beyond this share is not taken at all.
const DEEPEST: f32 = 0.28;
/// A marching block needs one pass and a pressing crowd all of them.
const MAX_PASSES: usize = 5;
/// A push shorter than this is dropped, so that a crowd with no room to spread rests too.
const LEAST_PUSH: f32 = 0.002;

/// The contact solver. It keeps nothing from one call to the next but memory to reuse.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    grid: NeighbourGrid,
    /// For each body, where it is between passes.
    positions: Vec<Vec2>,
    /// For each body, the sum of this pass's pushes, and then of its shares of them. Between passes
    /// all are zero.
    pushes: Vec<f32x4>,
    /// The bodies that were pushed, pass after pass.
    pushed: Shortlist<u32>,
    /// The last pair is blank, and fills spare lanes.
    pairs: Shortlist<[u32; 2]>,
    /// For each pair, the distance below which the two are pushed apart; 0 if they do not meet.
    touching: Vec<[f32; LANES]>,
    /// The pairs that overlap in this pass.
    overlapping: Shortlist<u32>,
}

impl Solver {
    /// Corrects each body's `to`, which must be finite and already clear of walls.
    pub fn separate(&mut self, bodies: &mut [Body], surroundings: &impl Surroundings) {
        if bodies.is_empty() {
            return self.grid.rebuild([]);
        }
        self.sort(bodies);
        self.find_pairs(bodies);
        self.pushes.resize(self.pushes.len().max(bodies.len()), f32x4::ZERO);
        self.pushed.refill(0);
        for _ in 0..MAX_PASSES {
            if !self.find_overlaps(1.0) {
                break;
            }
            let first = self.pushed.len();
            self.gather_pushes(bodies, surroundings);
            self.apply_pushes(first, bodies, surroundings);
        }
        self.settle(bodies);
        while !self.overlapping.is_empty() && self.refuse_deep_overlaps(bodies) {}
    }

    /// The bodies of the last call, each a little larger and about where it ended.
    pub fn neighbours(&self) -> &NeighbourGrid {
        &self.grid
    }

    /// In a march bodies end where they wish, and in a crush they stay where they are. Momentum
    /// foretells both, and the further it is from the wish the wider the watch.
    #[inline(never)]
    fn sort(&mut self, bodies: &[Body]) {
        self.positions.clear();
        self.positions.extend(bodies.iter().map(|body| body.to));
        self.grid.rebuild_by_fours(bodies.len(), |first| {
            let four = match bodies[first..].first_chunk::<LANES>() {
                Some(four) => four.each_ref(),
                None => from_fn(|lane| &bodies[(first + lane).min(bodies.len() - 1)]),
            };
            let ([from, to], limits) = (ways(four), Limits::of(four));
            let expected = from + limits.last_step;
            let doubt = (to.x - expected.x).abs().fast_max((to.y - expected.y).abs());
            let radii = f32x4::splat(WATCH) * limits.radius + f32x4::splat(0.6) * doubt;
            Discs { centres: expected, radii }
        });
    }

    #[inline(never)]
    fn find_pairs(&mut self, bodies: &[Body]) {
        self.grid.list_pairs(&mut self.pairs);
        self.pairs.append(1).push_if(true, [0, 0]);
        let blank = self.pairs.len() - 1;
        let touching = |pair: [u32; 2]| {
            let [one, other] = pair.map(|body| &bodies[body as usize]);
            let do_meet = one.layer.is_some() && one.layer == other.layer;
            if do_meet { (one.radius + other.radius) * (1.0 - SLOP) } else { 0.0 }
        };
        self.touching.clear();
        self.touching.extend(self.pairs.fours([0, 0]).iter().map(|four| four.map(touching)));
        self.touching.as_flattened_mut()[blank..].fill(0.0);
    }

    /// Lists the pairs that are nearer than a share of their touching distance, and says whether
    /// there are any.
    #[inline(never)]
    fn find_overlaps(&mut self, share: f32) -> bool {
        let (positions, mut overlapping) =
            (&self.positions[..], self.overlapping.refill(self.pairs.len()));
        let fours = self.pairs.fours([0, 0]).iter().zip(&self.touching);
        for (block, (pairs, &touching)) in fours.enumerate() {
            let ends = |end: usize| from_fn(|lane| positions[pairs[lane][end] as usize]);
            let (apart, least) =
                (Points::between(ends(0), ends(1)), f32x4::from(touching) * f32x4::splat(share));
            let hits = apart.length_squared().simd_lt(least * least).to_bitmask();
            overlapping.push_lanes((block * LANES) as u32, hits);
        }
        drop(overlapping);
        !self.overlapping.is_empty()
    }

    #[inline(never)]
    fn gather_pushes(&mut self, bodies: &[Body], surroundings: &impl Surroundings) {
        let mut pushed = self.pushed.append(2 * self.overlapping.len());
        let (all_pairs, blank) = (&self.pairs[..], self.pairs.len() as u32 - 1);
        let touching = &mut self.touching.as_flattened_mut()[..all_pairs.len()];
        let (positions, pushes) =
            (&self.positions[..bodies.len()], &mut self.pushes[..bodies.len()]);
        for indices in self.overlapping.fours(blank) {
            let pairs: [_; LANES] = from_fn(|lane| all_pairs[indices[lane] as usize]);
            let end = |end: usize| from_fn(|lane| pairs[lane][end] as usize);
            let [ones, others]: [[usize; LANES]; 2] = [end(0), end(1)];
            let ends = [ones.map(|body| &bodies[body]), others.map(|body| &bodies[body])];
            let here = Points::new(ones.map(|body| positions[body]));
            let there = Points::new(others.map(|body| positions[body]));
            let reach = f32x4::from(ends[0].map(|body| body.radius))
                + f32x4::from(ends[1].map(|body| body.radius));
            let distance = (here - there).length_squared().sqrt();
            let mut normal = (here - there) * (f32x4::ONE / distance);
            let are_apart = distance.simd_gt(f32x4::splat(1e-5));
            if !are_apart.all() {
                normal = normal.where_else(are_apart, any_directions(pairs));
            }
            let shares = Shares::new(ends, [here, there], normal, surroundings);

            let was_touching = f32x4::from(from_fn(|lane| touching[indices[lane] as usize]));
            let is_pair = was_touching.simd_gt(f32x4::ZERO);
            let squeezed = is_pair & (reach * f32x4::splat(1.0 - SQUEEZE));
            let now_touching = shares.walk_together.select(squeezed, was_touching).to_array();
            (0..LANES).for_each(|lane| touching[indices[lane] as usize] = now_touching[lane]);

            let push = normal * (reach - distance);
            let mut share_out = |bodies: [usize; LANES], push: Points, share: f32x4| {
                let (push, takes_any) = (push * share, share.simd_gt(f32x4::ZERO).to_bitmask());
                let parts = f32x4::transpose([push.x, push.y, share, f32x4::ZERO]);
                for lane in 0..LANES {
                    let sum = &mut pushes[bodies[lane]];
                    let is_first = sum.as_array()[2].to_bits() == 0;
                    pushed.push_if(is_first & (takes_any >> lane & 1 == 1), bodies[lane] as u32);
                    *sum += parts[lane];
                }
            };
            share_out(ones, push, is_pair & shares.first);
            share_out(others, -push, is_pair & (f32x4::ONE - shares.first));
        }
    }

    /// Moves the bodies that have been listed as pushed from the `first` on.
    #[inline(never)]
    fn apply_pushes(&mut self, first: usize, bodies: &[Body], surroundings: &impl Surroundings) {
        let (positions, pushes) =
            (&mut self.positions[..bodies.len()], &mut self.pushes[..bodies.len()]);
        let (fours, rest) = self.pushed[first..].as_chunks::<LANES>();
        let last = rest.last().map(|last| from_fn(|lane| *rest.get(lane).unwrap_or(last)));
        for four in fours.iter().chain(&last) {
            let indices = four.map(|index| index as usize);
            let four = indices.map(|index| &bodies[index]);
            let [x, y, load, _] = f32x4::transpose(indices.map(|index| pushes[index]));
            let (from, position) =
                (ways(four)[0], Points::new(indices.map(|index| positions[index])));
            // Pushes from several neighbours add up to an overshoot unless they are averaged.
            let push = Points { x, y } * (f32x4::ONE / load.fast_max(f32x4::ONE));
            let to = (from + Limits::of(four).feasible(position + push - from)).to_array();
            for (lane, index) in indices.into_iter().enumerate() {
                positions[index] = surroundings.slide(index, four[lane].from, to[lane]);
                pushes[index] = f32x4::ZERO;
            }
        }
    }

    /// Tells the bodies that were pushed where they have come to.
    #[inline(never)]
    fn settle(&mut self, bodies: &mut [Body]) {
        for &index in self.pushed.iter() {
            let (body, position) =
                (&mut bodies[index as usize], &mut self.positions[index as usize]);
            if position.distance_squared(body.from) < LEAST_PUSH * LEAST_PUSH
                && body.to == body.from
            {
                *position = body.from;
            }
            body.to = *position;
        }
    }

    /// Sends back whoever presses too deep, and says whether anyone was. Each body can go back
    /// only once, so repeating this ends.
    fn refuse_deep_overlaps(&mut self, bodies: &mut [Body]) -> bool {
        self.find_overlaps((1.0 - DEEPEST) / (1.0 - SQUEEZE));
        let mut refused = false;
        for pair in self.overlapping.iter().map(|&index| self.pairs[index as usize]) {
            let [one, other] = pair.map(|body| &bodies[body as usize]);
            let (reach, after) = (one.radius + other.radius, one.to.distance_squared(other.to));
            if after >= reach * reach * ((1.0 - DEEPEST) * (1.0 - DEEPEST)) {
                continue;
            }
            // Bodies that start deep in each other, as when spawned on one point, must be free to mill about.
            let before = one.from - other.from;
            if after >= before.length_squared() || before.length_squared() < 0.25 * reach * reach {
                continue;
            }
            let inward = [(one.from - one.to).dot(before), (other.to - other.from).dot(before)];
            let other_is_culprit =
                one.to == one.from || (other.to != other.from && inward[1] > inward[0]);
            let index = pair[usize::from(other_is_culprit)] as usize;
            let culprit = &mut bodies[index];
            refused |= culprit.to != culprit.from;
            (culprit.to, self.positions[index]) = (culprit.from, culprit.from);
        }
        refused
    }
}

/// Ways for two bodies on one point to part, different for each pair.
#[cold]
fn any_directions(pairs: [[u32; 2]; LANES]) -> Points {
    Points::new(pairs.map(|[one, other]| {
        let mixed = (one.wrapping_mul(0x9E37_79B9) ^ other).wrapping_mul(0x85EB_CA6B);
        Vec2::new(f32::from((mixed >> 24) as u8) - 127.5, f32::from((mixed >> 16) as u8) - 127.5)
            .normalize()
    }))
}
