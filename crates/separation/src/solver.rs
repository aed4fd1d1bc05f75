//! Pushes overlapping bodies apart, in as many passes as their contacts need.

use std::cmp::Ordering;

use glam::Vec2;

use crate::{Body, NeighbourGrid, Surroundings};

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

#[derive(Clone, Copy, Debug, Default)]
struct Pair {
    bodies: [u32; 2],
    /// Nearer than this, the two are pushed apart.
    touching: f32,
}

/// A body's state between passes, kept small because every pair reads two.
#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    position: Vec2,
    push: Vec2,
    /// The sum of its shares of this pass's pushes.
    load: f32,
}

/// The contact solver. It keeps nothing from one call to the next but memory to reuse.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    grid: NeighbourGrid,
    pairs: Vec<Pair>,
    /// The pairs that overlap in this pass.
    overlapping: Vec<u32>,
    trials: Vec<Trial>,
    pushed: Vec<u32>,
}

impl Solver {
    /// Corrects each body's `to`, which must be finite and already clear of walls.
    pub fn separate(&mut self, bodies: &mut [Body], surroundings: &impl Surroundings) {
        self.find_pairs(bodies);
        self.trials.clear();
        self.trials
            .extend(bodies.iter().map(|body| Trial { position: body.to, ..Trial::default() }));
        for _ in 0..MAX_PASSES {
            if self.find_overlaps() == 0 {
                break;
            }
            self.gather_pushes(bodies, surroundings);
            for index in self.pushed.drain(..).map(|index| index as usize) {
                let (body, trial) = (&bodies[index], &mut self.trials[index]);
                // Pushes from several neighbours add up to an overshoot unless they are averaged.
                let step =
                    body.feasible(trial.position + trial.push / trial.load.max(1.0) - body.from);
                *trial = Trial {
                    position: surroundings.slide(index, body.from, body.from + step),
                    ..Trial::default()
                };
            }
        }
        for (body, trial) in bodies.iter_mut().zip(&self.trials) {
            let only_nudged = body.to == body.from
                && trial.position.distance_squared(body.from) < LEAST_PUSH * LEAST_PUSH;
            body.to = if only_nudged { body.from } else { trial.position };
        }
        if self.refuse_deep_overlaps(bodies) {
            // A pair that has come to rest can get no deeper.
            self.pairs.retain(|pair| {
                pair.bodies
                    .iter()
                    .any(|&body| bodies[body as usize].to != bodies[body as usize].from)
            });
            while self.refuse_deep_overlaps(bodies) {}
        }
    }

    /// The bodies of the last call, each a little larger and about where it ended.
    pub fn neighbours(&self) -> &NeighbourGrid {
        &self.grid
    }

    fn find_pairs(&mut self, bodies: &[Body]) {
        // In a march bodies end where they wish, and in a crush they stay where they are. Momentum
        // foretells both, and the further it is from the wish the wider the watch.
        self.grid.rebuild(bodies.iter().map(|body| {
            let expected = body.from + body.last_step;
            let doubt = (body.to - expected).abs();
            (
                expected,
                WATCH * body.radius + 0.6 * if doubt.x > doubt.y { doubt.x } else { doubt.y },
            )
        }));
        self.pairs.clear();
        self.grid.overlapping_pairs().for_each(|pair| {
            let [one, other] = pair.map(|body| &bodies[body]);
            if one.layer == other.layer && one.layer.is_some() {
                self.pairs.push(Pair {
                    bodies: pair.map(|body| body as u32),
                    touching: (one.radius + other.radius) * (1.0 - SLOP),
                });
            }
        });
    }

    /// Whether a pair overlaps is a coin toss to the branch predictor, so this has no branch.
    fn find_overlaps(&mut self) -> usize {
        self.overlapping.resize(self.pairs.len() + 1, 0);
        let mut count = 0;
        let (trials, overlapping) = (&self.trials[..], &mut self.overlapping[..]);
        for (index, pair) in (0..).zip(&self.pairs) {
            let [one, other] = pair.bodies.map(|body| trials[body as usize].position);
            overlapping[count] = index;
            count += usize::from(one.distance_squared(other) < pair.touching * pair.touching);
        }
        self.overlapping.truncate(count);
        count
    }

    fn gather_pushes(&mut self, bodies: &[Body], surroundings: &impl Surroundings) {
        self.pushed.resize(2 * self.overlapping.len() + 1, 0);
        let mut count = 0;
        let (pairs, pushed, trials) =
            (&mut self.pairs[..], &mut self.pushed[..], &mut self.trials[..bodies.len()]);
        for &index in &self.overlapping {
            let pair = &mut pairs[index as usize];
            let [one, other] = pair.bodies.map(|body| &bodies[body as usize]);
            let [here, there] = pair.bodies.map(|body| trials[body as usize].position);
            let (reach, distance) = (one.radius + other.radius, here.distance(there));
            let normal = if distance > 1e-5 {
                (here - there) * distance.recip()
            } else {
                any_direction(pair.bodies)
            };
            let share = match [one, other].map(|body| body.precedence == Body::ANCHORED) {
                [false, false] if surroundings.are_friends(one.side, other.side) => {
                    if one.to != one.from && other.to != other.from {
                        pair.touching = reach * (1.0 - SQUEEZE);
                    }
                    one.share_with_friend(other)
                }
                [false, false] => share_of_blame(
                    [(one.from - here).dot(normal), (there - other.from).dot(normal)],
                    [one.precedence, other.precedence],
                ),
                [true, false] => 0.0,
                [false, true] => 1.0,
                // Two that were anchored in mid-squeeze would overlap for good.
                [true, true] => 0.5,
            };
            let push = normal * (reach - distance);
            for (body, share, push) in
                [(pair.bodies[0], share, push), (pair.bodies[1], 1.0 - share, -push)]
            {
                let trial = &mut trials[body as usize];
                pushed[count] = body;
                count += usize::from((trial.load == 0.0) & (share > 0.0));
                trial.push += push * share;
                trial.load += share;
            }
        }
        self.pushed.truncate(count);
    }

    /// Sends back whoever presses too deep, and says whether anyone was. Each body can go back
    /// only once, so repeating this ends.
    fn refuse_deep_overlaps(&mut self, bodies: &mut [Body]) -> bool {
        let mut refused = false;
        for pair in &self.pairs {
            let [one, other] = pair.bodies.map(|body| &bodies[body as usize]);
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
            let culprit = &mut bodies[pair.bodies[usize::from(other_is_culprit)] as usize];
            refused |= culprit.to != culprit.from;
            culprit.to = culprit.from;
        }
        refused
    }
}

/// Strangers do not push each other: each backs off in proportion to how far it came at the other.
/// If neither did in this tick, the one with more precedence is taken to have, being the more active.
fn share_of_blame(advances: [f32; 2], [own_precedence, other_precedence]: [u8; 2]) -> f32 {
    let [own, other] = advances.map(|advance| advance.max(0.0));
    match own_precedence.cmp(&other_precedence) {
        _ if own + other > 0.0 => own / (own + other),
        Ordering::Less => 0.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 1.0,
    }
}

/// A way for two bodies on one point to part, different for each pair.
fn any_direction([one, other]: [u32; 2]) -> Vec2 {
    let mixed = (one.wrapping_mul(0x9E37_79B9) ^ other).wrapping_mul(0x85EB_CA6B);
    Vec2::new(f32::from((mixed >> 24) as u8) - 127.5, f32::from((mixed >> 16) as u8) - 127.5)
        .normalize()
}
