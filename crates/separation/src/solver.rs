//! Pushes overlapping bodies apart, in as many passes as their contacts need.

use std::cmp::Ordering;

use glam::Vec2;

use crate::{Body, NeighbourGrid, Surroundings};

/// Pairs are watched from this multiple of their radii, since a push may bring them together.
const WATCH: f32 = 1.15;
/// Overlap below this share of two radii is left alone, which is what lets a crowd come to rest.
const SLOP: f32 = 0.02;
/// A step that would deepen an overlap beyond this share is not taken at all.
const DEEPEST: f32 = 0.28;
/// A marching block needs one pass and a pressing crowd all of them.
const MAX_PASSES: usize = 6;
/// A push shorter than this is dropped, so that a crowd with no room to spread rests too.
const LEAST_PUSH: f32 = 0.002;

#[derive(Clone, Copy, Debug)]
struct Pair {
    bodies: [u32; 2],
    /// The sum of the radii.
    reach: f32,
    /// The first body's part of a push, or `None` between strangers, where it depends on who moves.
    share: Option<f32>,
}

/// A body's state between passes, kept small because every pair reads two.
#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    position: Vec2,
    push: Vec2,
    /// The sum of its shares of this pass's pushes.
    load: f32,
    /// The last pass before which it moved. Only pairs with a body that moved are tested again.
    stirred: u32,
}

/// The contact solver. It keeps nothing from one call to the next but memory to reuse.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    grid: NeighbourGrid,
    pairs: Vec<Pair>,
    trials: Vec<Trial>,
    pushed: Vec<u32>,
}

impl Solver {
    /// Corrects each body's `to`, which must already be clear of walls.
    pub fn separate(&mut self, bodies: &mut [Body], surroundings: &impl Surroundings) {
        self.find_pairs(bodies, surroundings);
        self.trials.clear();
        self.trials
            .extend(bodies.iter().map(|body| Trial { position: body.to, ..Trial::default() }));
        for pass in 0..MAX_PASSES as u32 {
            self.gather_pushes(bodies, pass);
            if self.pushed.is_empty() {
                break;
            }
            self.apply_pushes(bodies, surroundings, pass);
        }
        for (body, trial) in bodies.iter_mut().zip(&self.trials) {
            let only_nudged = body.to == body.from
                && trial.position.distance_squared(body.from) < LEAST_PUSH * LEAST_PUSH;
            if !only_nudged {
                body.to = trial.position;
            }
        }
        while self.refuse_deep_overlaps(bodies) {}
    }

    /// The bodies of the last call, sorted by about where they ended, with a little margin.
    pub fn neighbours(&self) -> &NeighbourGrid {
        &self.grid
    }

    /// The pairs of the last call that touched or nearly did.
    pub fn close_pairs(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.pairs.iter().map(|pair| pair.bodies.map(|body| body as usize))
    }

    fn find_pairs(&mut self, bodies: &[Body], surroundings: &impl Surroundings) {
        // In a march bodies end where they wish, and in a crush they stay where they are. Momentum
        // foretells both, and the further it is from the wish the wider the watch.
        self.grid.rebuild(bodies.iter().map(|body| {
            let expected = body.from + body.last_step;
            let doubt = (body.to - expected).abs().max_element();
            (expected, WATCH * body.radius + 0.75 * doubt)
        }));
        self.pairs.clear();
        self.grid.overlapping_pairs().for_each(|pair| {
            let [one, other] = pair.map(|body| &bodies[body as usize]);
            let share = match [one, other].map(|body| body.precedence == Body::ANCHORED) {
                [true, false] => Some(0.0),
                [false, true] => Some(1.0),
                // Two that were anchored in mid-squeeze would overlap for good.
                [true, true] => Some(0.5),
                _ => surroundings
                    .are_friends(one.side, other.side)
                    .then(|| one.share_with_friend(other)),
            };
            if one.layer == other.layer {
                self.pairs.push(Pair { bodies: pair, reach: one.radius + other.radius, share });
            }
        });
    }

    fn gather_pushes(&mut self, bodies: &[Body], pass: u32) {
        self.pushed.clear();
        for pair in &self.pairs {
            let [one, other] = pair.bodies.map(|body| &self.trials[body as usize]);
            let apart = one.position - other.position;
            let touching = pair.reach * (1.0 - SLOP);
            if (apart.length_squared() >= touching * touching)
                | (one.stirred.max(other.stirred) < pass)
            {
                continue;
            }
            let distance = apart.length();
            let normal =
                if distance > 1e-5 { apart / distance } else { any_direction(pair.bodies) };
            let share = pair.share.unwrap_or_else(|| {
                let [first, second] = pair.bodies.map(|body| &bodies[body as usize]);
                let advances = [
                    (first.from - one.position).dot(normal),
                    (other.position - second.from).dot(normal),
                ];
                share_of_blame(advances, [first.precedence, second.precedence])
            });
            let push = normal * (pair.reach - distance);
            for (body, share, push) in
                [(pair.bodies[0], share, push), (pair.bodies[1], 1.0 - share, -push)]
            {
                let trial = &mut self.trials[body as usize];
                if trial.load == 0.0 && share > 0.0 {
                    self.pushed.push(body);
                }
                trial.push += push * share;
                trial.load += share;
            }
        }
    }

    fn apply_pushes(&mut self, bodies: &[Body], surroundings: &impl Surroundings, pass: u32) {
        for &index in &self.pushed {
            let (body, trial) = (&bodies[index as usize], &mut self.trials[index as usize]);
            // Pushes from several neighbours add up to an overshoot unless they are averaged.
            let step = body.feasible(trial.position + trial.push / trial.load.max(1.0) - body.from);
            let position = surroundings.slide(index as usize, body.from, body.from + step);
            *trial = Trial { position, stirred: pass + 1, ..Trial::default() };
        }
    }

    /// Sends back whoever presses too deep, and says whether anyone was. Each body can go back
    /// only once, so repeating this ends.
    fn refuse_deep_overlaps(&self, bodies: &mut [Body]) -> bool {
        let mut refused = false;
        for pair in &self.pairs {
            let [one, other] = pair.bodies.map(|body| &bodies[body as usize]);
            let (before, after) = (one.from - other.from, one.to - other.to);
            let closest = pair.reach * (1.0 - DEEPEST);
            // Bodies that start deep in each other, as when spawned on one point, must be free to mill about.
            let is_stacked = before.length_squared() < 0.25 * pair.reach * pair.reach;
            if after.length_squared() >= (closest * closest).min(before.length_squared())
                || is_stacked
            {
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
