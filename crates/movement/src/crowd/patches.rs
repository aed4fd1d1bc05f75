//! Cuts a large crowd into patches that fit the cache and can be stepped side by side.
//!
//! Each patch also lists those just beyond its edges, whose steps it works out and then discards.
//! The cuts depend on the positions alone, so the number of threads changes nothing.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;
use warband_grid::{Area, Tile};
use warband_units::{Row, RowSet, World};
use wide::f32x4;

use crate::tuning::HALO;

const UNITS_A_PATCH: usize = 4000;

/// The units of one patch among those that one thread has dealt out.
#[derive(Debug, Default)]
struct Hand {
    own: Vec<Row>,
    border: Vec<Row>,
}

/// The units of one patch.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    deals: &'a [Vec<Hand>],
    number: usize,
}

impl Patch<'_> {
    /// Appends its awake units to a list, and returns where its own are there. Its border follows.
    pub fn list_awake(&self, units: &mut Vec<Row>) -> Range<usize> {
        self.list(&self.deals[..self.deals.len() / 2], units)
    }

    /// The same for its sleepers.
    pub fn list_asleep(&self, units: &mut Vec<Row>) -> Range<usize> {
        self.list(&self.deals[self.deals.len() / 2..], units)
    }

    fn list(&self, deals: &[Vec<Hand>], units: &mut Vec<Row>) -> Range<usize> {
        let start = units.len();
        deals.iter().for_each(|hands| units.extend(&hands[self.number].own));
        let own = start..units.len();
        deals.iter().for_each(|hands| units.extend(&hands[self.number].border));
        own
    }
}

#[derive(Debug, Default)]
pub(super) struct Patches {
    cuts: Cuts,
    sample: Vec<Vec2>,
    /// Each thread's hands of the awake, and then each thread's of the sleepers.
    deals: Vec<Vec<Hand>>,
}

impl Patches {
    /// Deals out the awake and the sleepers, `count` in all, to patches of about equal counts.
    pub fn deal(&mut self, units: [&RowSet; 2], count: usize, world: &World) {
        let (patches, positions) = ((count / UNITS_A_PATCH).max(1), &world.units().position);
        self.sample.clear();
        self.sample.extend(units.iter().flat_map(|rows| rows.sample()).map(|row| positions[row]));
        self.cuts.leaves.resize(patches, Leaf::default());
        self.cuts.cut(0..patches, &mut self.sample, [[Vec2::MIN, Vec2::MAX]; 2], world);

        let threads = if patches == 1 { 1 } else { rayon::current_num_threads() };
        self.deals.resize_with(2 * threads, Vec::new);
        let deal = |(task, hands): (usize, &mut Vec<Hand>)| {
            hands.resize_with(hands.len().max(patches), Hand::default);
            let rows = units[task / threads].rows_of_part(task % threads, threads);
            self.cuts.deal(rows, positions.rows(), &mut hands[..patches]);
        };
        if threads == 1 {
            self.deals.iter_mut().enumerate().for_each(deal);
        } else {
            self.deals.par_iter_mut().enumerate().with_max_len(1).for_each(deal);
        }
    }

    pub fn len(&self) -> usize {
        self.cuts.leaves.len()
    }

    pub fn get(&self, number: usize) -> Patch<'_> {
        Patch { deals: &self.deals, number }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Leaf {
    /// The part that no other patch needs to see: its least coordinates, and its greatest negated.
    heart: f32x4,
    /// The cut between the patches before it and those from it on.
    is_cut_across: bool,
    cut: f32,
    /// How many tiles the patches see beyond that cut.
    halo: f32,
}

/// A k-d tree with a leaf for each patch, in which each range of leaves is cut at its middle one.
#[derive(Debug, Default)]
struct Cuts {
    leaves: Vec<Leaf>,
}

impl Cuts {
    /// Shares out a rectangle, which is given by its corners and those of its heart.
    fn cut(
        &mut self,
        patches: Range<usize>,
        sample: &mut [Vec2],
        [edges, heart]: [[Vec2; 2]; 2],
        world: &World,
    ) {
        if patches.len() == 1 {
            let [low, high] = heart;
            self.leaves[patches.start].heart = [low.x, low.y, -high.x, -high.y].into();
            return;
        }
        let corners =
            sample.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &at| (a.min(at), b.max(at)));
        let axis = (corners.1 - corners.0).max_position();
        let middle = patches.start.midpoint(patches.end);
        let share = sample.len() * (middle - patches.start) / patches.len();
        // No coordinate on the map is negative, so their bits are in their order.
        let at = sample.select_nth_unstable_by_key(share, |at| at[axis].to_bits()).1[axis];
        let with = |mut corners: [Vec2; 2], end: usize, at: f32| {
            corners[end][axis] = at;
            corners
        };
        let on_map = |corner: Vec2| Tile::containing(world.grid().bounds().nearest_point(corner));
        let [start, end] = with(with(edges, 0, at), 1, at).map(on_map);
        let line = || Area::spanning(start, end).grown(HALO as i32 + 2);
        let halo = HALO + 2.0 * world.index().largest_near(line).radius();
        let leaf = &mut self.leaves[middle];
        (leaf.is_cut_across, leaf.cut, leaf.halo) = (axis == 1, at, halo);
        let (before, after) = sample.split_at_mut(share);
        let (last, first) = (heart[1][axis].min(at - halo), heart[0][axis].max(at + halo));
        self.cut(patches.start..middle, before, [with(edges, 1, at), with(heart, 1, last)], world);
        self.cut(middle..patches.end, after, [with(edges, 0, at), with(heart, 0, first)], world);
    }

    #[inline(never)]
    fn deal(&self, rows: impl Iterator<Item = usize>, positions: &[Vec2], hands: &mut [Hand]) {
        for hand in &mut *hands {
            hand.own.clear();
            hand.border.clear();
        }
        // Neighbours in the list are mostly neighbours on the map.
        let (mut last, mut heart) = (0, self.leaves[0].heart);
        let mut own = std::mem::take(&mut hands[last].own);
        for row in rows {
            let at = positions[row];
            if !f32x4::from([at.x, at.y, -at.x, -at.y]).simd_gt(heart).all() {
                std::mem::swap(&mut own, &mut hands[last].own);
                last = self.descend(0..hands.len(), Row::of(row), at, hands);
                heart = self.leaves[last].heart;
                std::mem::swap(&mut own, &mut hands[last].own);
            }
            own.push(Row::of(row));
        }
        hands[last].own = own;
    }

    /// Returns the nearest of some patches to a unit, and lists it in the others that can see it.
    fn descend(&self, mut patches: Range<usize>, unit: Row, at: Vec2, hands: &mut [Hand]) -> usize {
        while patches.len() > 1 {
            let middle = patches.start.midpoint(patches.end);
            let Leaf { is_cut_across, cut, halo, .. } = self.leaves[middle];
            let beyond = select_unpredictable(is_cut_across, at.y, at.x) - cut;
            let (before, after) = (patches.start..middle, middle..patches.end);
            if beyond.abs() < halo {
                let far = if beyond >= 0.0 { before.clone() } else { after.clone() };
                let neighbour = self.descend(far, unit, at, hands);
                hands[neighbour].border.push(unit);
            }
            patches = select_unpredictable(beyond >= 0.0, after, before);
        }
        patches.start
    }
}
