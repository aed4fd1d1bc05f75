//! Cuts a large crowd into patches that fit the cache and can be stepped side by side.
//!
//! Each patch also lists those just beyond its edges, whose steps it works out and then discards.
//! The cuts depend on the positions alone, so the number of threads changes nothing.

use std::ops::Range;

use glam::Vec2;
use warband_model::UnitId;
use warband_units::Column;

use super::workbench::Results;

const UNITS_A_PATCH: usize = 4000;
/// One in this many units is sample enough to place the cuts.
const SAMPLE: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Patch {
    pub own: Vec<UnitId>,
    pub border: Vec<UnitId>,
    pub results: Results,
    /// The corners of the part that no other patch needs to see.
    heart: [Vec2; 2],
    /// The axis and the coordinate of the cut between the patches before it and those from it on.
    cut: (usize, f32),
}

/// The leaves of a k-d tree, in which each range of patches is cut at its middle one.
#[derive(Debug, Default)]
pub(super) struct Patches {
    all: Vec<Patch>,
    /// How many are in use.
    count: usize,
    sample: Vec<Vec2>,
    /// How many tiles a patch sees beyond its edges.
    halo: f32,
}

impl Patches {
    /// Deals units out to patches of about equal counts.
    pub fn deal(&mut self, units: &[UnitId], positions: &Column<Vec2>, halo: f32) -> &mut [Patch] {
        let count = (units.len() / UNITS_A_PATCH).max(1);
        self.all.resize_with(self.all.len().max(count), Patch::default);
        (self.count, self.halo) = (count, halo);
        let mut sample = std::mem::take(&mut self.sample);
        sample.clear();
        sample.extend(units.iter().step_by(SAMPLE).map(|&unit| positions[unit]));
        self.cut(0..count, &mut sample, [Vec2::MIN, Vec2::MAX]);
        self.sample = sample;

        // Neighbours in the list are mostly neighbours on the map.
        let mut last = 0;
        for &unit in units {
            let (position, patch) = (positions[unit], &mut self.all[last]);
            if (position.cmpge(patch.heart[0]) & position.cmplt(patch.heart[1])).all() {
                patch.own.push(unit);
            } else {
                last = self.descend(0..count, unit, position, true);
            }
        }
        &mut self.all[..count]
    }

    /// The patches of this tick.
    pub fn iter(&self) -> impl Iterator<Item = &Patch> {
        self.all[..self.count].iter()
    }

    /// Ends the tick.
    pub fn clear(&mut self) {
        for patch in &mut self.all[..std::mem::take(&mut self.count)] {
            patch.own.clear();
            patch.border.clear();
            patch.results.clear();
        }
    }

    fn cut(&mut self, patches: Range<usize>, sample: &mut [Vec2], [low, high]: [Vec2; 2]) {
        if patches.len() == 1 {
            self.all[patches.start].heart = [low + self.halo, high - self.halo];
            return;
        }
        let corners =
            sample.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &at| (a.min(at), b.max(at)));
        let axis = (corners.1 - corners.0).max_position();
        let middle = patches.start.midpoint(patches.end);
        let share = sample.len() * (middle - patches.start) / patches.len();
        let at = sample.select_nth_unstable_by(share, |a, b| a[axis].total_cmp(&b[axis])).1[axis];
        self.all[middle].cut = (axis, at);
        let (mut end, mut start) = (high, low);
        (end[axis], start[axis]) = (at, at);
        let (before, after) = sample.split_at_mut(share);
        self.cut(patches.start..middle, before, [low, end]);
        self.cut(middle..patches.end, after, [start, high]);
    }

    /// Lists a unit in those of some patches that can see it, and returns the nearest of them.
    fn descend(&mut self, patches: Range<usize>, unit: UnitId, at: Vec2, is_inside: bool) -> usize {
        if patches.len() == 1 {
            let patch = &mut self.all[patches.start];
            if is_inside { &mut patch.own } else { &mut patch.border }.push(unit);
            return patches.start;
        }
        let middle = patches.start.midpoint(patches.end);
        let (axis, cut) = self.all[middle].cut;
        let mut halves = [patches.start..middle, middle..patches.end];
        if at[axis] >= cut {
            halves.reverse();
        }
        let [near, far] = halves;
        if (at[axis] - cut).abs() < self.halo {
            self.descend(far, unit, at, false);
        }
        self.descend(near, unit, at, is_inside)
    }
}
