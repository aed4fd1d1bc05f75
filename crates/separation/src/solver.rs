//! Pushes overlapping bodies apart, in as many passes as their contacts need.
//!
//! Every stage takes four pairs or bodies at a time, and has no branch on what it finds.

use std::array::from_fn;
use std::f32::consts::PI;

use glam::Vec2;
use wide::f32x4;

use crate::bodies::{Limits, ways};
use crate::contacts::Contacts;
use crate::discs::Discs;
use crate::points::{LANES, Points};
use crate::{Body, NeighbourGrid, Shortlist, Surroundings};

/// Pairs are watched from this multiple of their radii, since a push may bring them together.
const WATCH: f32 = 1.12;
/// A body whose step can be longer than this share of its radius is watched further by the rest.
/// If it is stopped or pushed, it ends that far from where it was expected.
const SLOW: f32 = 0.6;
/// Overlap below this share of two radii is left alone, which is what lets a crowd come to rest.
const SLOP: f32 = 0.02;
/// A step that would deepen an overlap beyond this share is not taken at all.
const DEEPEST: f32 = 0.28;
/// Each round lists the pairs that overlap by a share of their radii, and makes up to so many passes
/// over them. A marching block needs one pass and a pressing crowd all of them.
const ROUNDS: [(f32, usize); 2] = [(SLOP, 2), (0.06, 3)];
/// A push shorter than this is dropped, so that a crowd with no room to spread rests too.
const LEAST_PUSH: f32 = 0.002;
/// Bodies that would cover their ground this many times over are a pile, as when thousands are put on
/// one point. Each is pushed by only a few of the others, so the work stays in step with their number.
const PILE: f32 = 3.0;
/// Their size is judged by so many of them.
const PILE_SAMPLE: usize = 4;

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
    /// For each pair, the sum of the two radii; 0 if they do not meet.
    reaches: Vec<f32>,
    overlapping: Shortlist<u32>,
    contacts: Vec<Contacts>,
    /// The bodies whose steps are refused.
    culprits: Vec<u32>,
    has_met_a_pile: bool,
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
        let mut is_crowded = false;
        for (overlap, passes) in ROUNDS {
            is_crowded = self.find_overlaps(overlap);
            if !is_crowded {
                break;
            }
            self.make_contacts(bodies, surroundings);
            for pass in 0..passes {
                let first = self.pushed.len();
                self.gather_pushes(pass == 0);
                if self.pushed.len() == first {
                    break;
                }
                self.apply_pushes(first, bodies, surroundings);
            }
        }
        self.settle(bodies);
        while is_crowded && self.refuse_deep_overlaps(bodies) {}
    }

    /// The bodies of the last call, each a little larger and about where it ended.
    pub fn neighbours(&self) -> &NeighbourGrid {
        &self.grid
    }

    /// How many pairs of bodies the last call watched, which is the measure of its work.
    pub fn pair_count(&self) -> usize {
        self.pairs.len().saturating_sub(1)
    }

    /// Whether bodies lay many deep anywhere in the last call.
    #[doc(hidden)]
    pub fn has_met_a_pile(&self) -> bool {
        self.has_met_a_pile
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
            let haste =
                (limits.max_step - f32x4::splat(SLOW) * limits.radius).fast_max(f32x4::ZERO);
            let radii = f32x4::splat(WATCH) * limits.radius + f32x4::splat(0.6) * doubt + haste;
            Discs { centres: expected, radii }
        });
    }

    #[inline(never)]
    fn find_pairs(&mut self, bodies: &[Body]) {
        self.has_met_a_pile = false;
        self.grid.list_pairs(&mut self.pairs, |run, area| {
            let sample =
                (0..PILE_SAMPLE).map(|it| &bodies[run[it * run.len() / PILE_SAMPLE] as usize]);
            let squares: f32 = sample.map(|body| body.radius * body.radius).sum();
            let is_pile = PI * squares / PILE_SAMPLE as f32 * run.len() as f32 > PILE * area;
            self.has_met_a_pile |= is_pile;
            is_pile
        });
        self.pairs.append(1).push_if(true, [0, 0]);
        let blank = self.pairs.len() - 1;
        let pairs = self.pairs.fours([0, 0]).as_flattened();
        self.reaches.resize(pairs.len(), 0.0);
        for (&[one, other], reach) in pairs.iter().zip(&mut self.reaches) {
            let (one, other) = (&bodies[one as usize], &bodies[other as usize]);
            let do_meet = one.layer.is_some() && one.layer == other.layer;
            *reach = if do_meet { one.radius + other.radius } else { 0.0 };
        }
        self.reaches[blank..].fill(0.0);
    }

    /// Lists the pairs that overlap by more than a share of their radii, and says whether any do.
    #[inline(never)]
    fn find_overlaps(&mut self, share: f32) -> bool {
        let (positions, mut overlapping) =
            (&self.positions[..], self.overlapping.refill(self.pairs.len()));
        let fours = self.pairs.fours([0, 0]).iter().zip(self.reaches.as_chunks::<LANES>().0);
        for (block, (pairs, &reach)) in fours.enumerate() {
            let ends = |end: usize| from_fn(|lane| positions[pairs[lane][end] as usize]);
            let (apart, least) =
                (Points::between(ends(0), ends(1)), f32x4::from(reach) * f32x4::splat(1.0 - share));
            let hits = apart.length_squared().simd_lt(least * least).to_bitmask();
            overlapping.push_lanes((block * LANES) as u32, hits);
        }
        drop(overlapping);
        !self.overlapping.is_empty()
    }

    #[inline(never)]
    fn make_contacts(&mut self, bodies: &[Body], surroundings: &impl Surroundings) {
        let (pairs, positions) = (&self.pairs[..], &self.positions[..bodies.len()]);
        let (reaches, fours) =
            (&self.reaches[..pairs.len()], self.overlapping.fours(pairs.len() as u32 - 1));
        self.contacts.clear();
        self.contacts.reserve(pairs.len() / LANES + 1);
        for four in fours {
            let (pairs, reach) = (
                from_fn(|lane| pairs[four[lane] as usize]),
                from_fn(|lane| reaches[four[lane] as usize]),
            );
            self.contacts.push(Contacts::new(
                pairs,
                f32x4::from_array(reach),
                bodies,
                positions,
                surroundings,
            ));
        }
    }

    #[inline(never)]
    fn gather_pushes(&mut self, is_first: bool) {
        let mut pushed = self.pushed.append(2 * LANES * self.contacts.len());
        let (positions, pushes) = (&self.positions[..], &mut self.pushes[..self.positions.len()]);
        for contacts in &self.contacts {
            contacts.push(is_first, positions, pushes, &mut pushed);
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
        self.find_overlaps(DEEPEST);
        for pair in self.overlapping.iter().map(|&index| self.pairs[index as usize]) {
            let [one, other] = pair.map(|body| &bodies[body as usize]);
            let (reach, after) = (one.radius + other.radius, one.to.distance_squared(other.to));
            // Bodies that start deep in each other, as when spawned on one point, must be free to mill about.
            let before = one.from - other.from;
            if after >= before.length_squared() || before.length_squared() < 0.25 * reach * reach {
                continue;
            }
            let inward = [(one.from - one.to).dot(before), (other.to - other.from).dot(before)];
            let other_is_culprit =
                one.to == one.from || (other.to != other.from && inward[1] > inward[0]);
            self.culprits.push(pair[usize::from(other_is_culprit)]);
        }
        // All are judged before any goes back, so that the order of the pairs does not matter.
        let is_any_refused = !self.culprits.is_empty();
        for index in self.culprits.drain(..).map(|index| index as usize) {
            (bodies[index].to, self.positions[index]) = (bodies[index].from, bodies[index].from);
        }
        is_any_refused
    }
}
