//! Who is near whom.
//!
//! A counting sort puts discs into cells. The cells of a row lie together in memory, and are
//! tested eight discs at a time.

use std::ops::Range;

use glam::Vec2;
use wide::{f32x4, f32x8};

use crate::cells::Cells;

const LANES: usize = 8;

/// Discs as columns, each followed by [`LANES`] values of padding.
#[derive(Clone, Debug, Default)]
struct Discs {
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
}

impl Discs {
    fn resize(&mut self, count: usize) {
        for column in [&mut self.xs, &mut self.ys, &mut self.radii] {
            column.resize(count + LANES, 0.0);
        }
    }

    #[inline(always)]
    fn lanes<const COUNT: usize>(&self, start: usize) -> [[f32; COUNT]; 3] {
        let lanes =
            |column: &[f32]| *column[start..start + COUNT].as_array().expect("the length is right");
        [lanes(&self.xs), lanes(&self.ys), lanes(&self.radii)]
    }

    /// A bit for each of the next discs from `start`, up to `end`, that a disc overlaps.
    #[inline(always)]
    fn overlaps(&self, start: usize, end: usize, point: Vec2, radius: f32) -> u32 {
        let [xs, ys, radii] = self.lanes::<LANES>(start);
        let across = f32x8::from(xs) - f32x8::splat(point.x);
        let down = f32x8::from(ys) - f32x8::splat(point.y);
        let reach = f32x8::from(radii) + f32x8::splat(radius);
        (across * across + down * down).simd_lt(reach * reach).to_bitmask()
            & ((1 << (end - start).min(LANES)) - 1)
    }
}

/// Discs sorted by place. Rebuilding it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct NeighbourGrid {
    cells: Cells,
    /// Discs up to this radius meet only within adjacent rows. Larger ones search for themselves.
    common_radius: f32,
    largest_radius: f32,
    given: Discs,
    cell_of: Vec<u32>,
    sorted: Discs,
    /// Which of the given discs each sorted one is.
    indices: Vec<u32>,
    /// Where each cell starts among the sorted discs, and where the last one ends.
    starts: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

impl NeighbourGrid {
    /// Sorts discs, given as finite centres and radii. Queries name them by their place in this order.
    pub fn rebuild(
        &mut self,
        discs: impl IntoIterator<Item = (Vec2, f32), IntoIter: ExactSizeIterator>,
    ) {
        let discs = discs.into_iter();
        let count = discs.len();
        self.take_in(discs);
        let Self { cells, given, cell_of, sorted, indices, starts, .. } = self;
        cell_of.resize(count.next_multiple_of(4), 0);
        for (four, start) in cell_of.as_chunks_mut::<4>().0.iter_mut().zip((0..).step_by(4)) {
            let [xs, ys, _] = given.lanes::<4>(start);
            *four = cells.at(xs.into(), ys.into()).map(|cell| cell as u32);
        }
        starts.clear();
        // An empty row at the end gives the last one a neighbour.
        starts.resize(cells.columns * (cells.rows + 1) + 2, 0);
        // Counted two places on, so that handing out places leaves each cell's start in its own.
        cell_of[..count].iter().for_each(|&cell| starts[cell as usize + 2] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        sorted.resize(count);
        indices.resize(count, 0);
        let (starts, indices) = (&mut starts[1..], &mut indices[..count]);
        let (xs, ys, radii) =
            (&mut sorted.xs[..count], &mut sorted.ys[..count], &mut sorted.radii[..count]);
        let discs = given.xs.iter().zip(&given.ys).zip(&given.radii);
        for (index, (&cell, ((&x, &y), &radius))) in (0..).zip(cell_of[..count].iter().zip(discs)) {
            let place = starts[cell as usize] as usize;
            starts[cell as usize] += 1;
            (xs[place], ys[place], radii[place], indices[place]) = (x, y, radius, index);
        }
    }

    /// Visits every disc whose edge is less than `reach` from `point`.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        self.search(point, reach, reach + self.largest_radius, |place| {
            visit(self.indices[place] as usize)
        });
    }

    /// Every pair of overlapping discs, once.
    pub fn overlapping_pairs(&mut self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let mut pairs = std::mem::take(&mut self.pairs);
        let count = self.pair_up_common(&mut pairs);
        pairs.truncate(count);
        if self.largest_radius > self.common_radius {
            self.pair_up_large(&mut pairs);
        }
        self.pairs = pairs;
        self.pairs.iter().map(|&[one, other]| {
            [self.indices[one as usize] as usize, self.indices[other as usize] as usize]
        })
    }

    /// Copies the discs, and lays out cells that suit them.
    fn take_in(&mut self, discs: impl ExactSizeIterator<Item = (Vec2, f32)>) {
        let count = discs.len();
        self.given.resize(count);
        let (mut low, mut high, mut sum) =
            (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN), f32x4::ZERO);
        let columns = self.given.xs.iter_mut().zip(&mut self.given.ys).zip(&mut self.given.radii);
        for ((centre, size), ((x, y), radius)) in discs.zip(columns) {
            (*x, *y, *radius) = (centre.x, centre.y, size);
            let disc = f32x4::from([centre.x, centre.y, size, 0.0]);
            (low, high, sum) = (low.fast_min(disc), high.fast_max(disc), sum + disc);
        }
        let ([left, top, ..], [right, bottom, largest, _]) = (low.to_array(), high.to_array());
        let outsized = 1.5 * sum.to_array()[2] / count.max(1) as f32;
        let common = self.given.radii[..count].iter().copied().filter(|&radius| radius <= outsized);
        self.largest_radius = largest.max(0.0);
        self.common_radius =
            if largest <= outsized { largest.max(1e-3) } else { common.fold(1e-3, f32::max) };
        let corners = [Vec2::new(left, top), Vec2::new(right, bottom)];
        self.cells = Cells::new(corners, count, 2.001 * self.common_radius);
    }

    /// The places of the discs from one cell to another of its row.
    #[inline]
    fn places(&self, first: usize, last: usize) -> Range<usize> {
        self.starts[first] as usize..self.starts[last + 1] as usize
    }

    /// Visits the discs that a disc of `radius` at `point` overlaps, among those centred within `window`.
    #[inline]
    fn search(&self, point: Vec2, radius: f32, window: f32, mut visit: impl FnMut(usize)) {
        if self.indices.is_empty() {
            return;
        }
        let (low, high) = (point - window, point + window);
        let [mut first, top_right, bottom_left, _] = self
            .cells
            .at([low.x, high.x, low.x, low.x].into(), [low.y, low.y, high.y, low.y].into());
        let width = top_right.saturating_sub(first);
        while first <= bottom_left {
            let Range { mut start, end } = self.places(first, first + width);
            while start < end {
                let mut hits = self.sorted.overlaps(start, end, point, radius);
                while hits != 0 {
                    visit(start + hits.trailing_zeros() as usize);
                    hits &= hits - 1;
                }
                start += LANES;
            }
            first += self.cells.columns;
        }
    }

    /// Has each disc find those after it in its own row and the next. Returns how many pairs of
    /// places it has written.
    fn pair_up_common(&self, pairs: &mut Vec<[u32; 2]>) -> usize {
        let (discs, below, mut count) = (self.indices.len(), self.cells.columns, 0);
        for four in (0..discs).step_by(4) {
            let [xs, ys, radii] = self.sorted.lanes::<4>(four);
            let windows = f32x4::from(radii) + f32x4::splat(self.common_radius);
            let firsts = self.cells.at(f32x4::from(xs) - windows, ys.into());
            let lasts = self.cells.at(f32x4::from(xs) + windows, ys.into());
            for lane in 0..(discs - four).min(4) {
                let (place, point) = (four + lane, Vec2::new(xs[lane], ys[lane]));
                let beside = place + 1..self.starts[lasts[lane] + 1] as usize;
                let under = self.places(firsts[lane] + below, lasts[lane] + below);
                count = self.pair_with(beside, place, point, radii[lane], pairs, count);
                count = self.pair_with(under, place, point, radii[lane], pairs, count);
            }
        }
        count
    }

    #[inline(always)]
    fn pair_with(
        &self,
        Range { mut start, end }: Range<usize>,
        place: usize,
        point: Vec2,
        radius: f32,
        pairs: &mut Vec<[u32; 2]>,
        mut count: usize,
    ) -> usize {
        loop {
            if pairs.len() < count + LANES {
                pairs.resize(count + 64 * LANES, [0; 2]);
            }
            // A disc has up to two partners in a row but rarely more, so those are written
            // whether or not they exist, which saves branches that cannot be predicted.
            let mut hits = self.sorted.overlaps(start, end, point, radius);
            loop {
                for _ in 0..2 {
                    pairs[count] = [place as u32, start as u32 + hits.trailing_zeros()];
                    count += usize::from(hits != 0);
                    hits &= hits.wrapping_sub(1);
                }
                if hits == 0 {
                    break;
                }
            }
            start += LANES;
            if start >= end {
                return count;
            }
        }
    }

    /// A large disc reaches further than the next row, so the larger of such a pair finds it anew.
    fn pair_up_large(&self, pairs: &mut Vec<[u32; 2]>) {
        let Discs { xs, ys, radii } = &self.sorted;
        let is_common = |place: usize| radii[place] <= self.common_radius;
        pairs.retain(|&[one, other]| is_common(one as usize) && is_common(other as usize));
        for place in (0..self.indices.len()).filter(|&place| !is_common(place)) {
            let radius = radii[place];
            self.search(Vec2::new(xs[place], ys[place]), radius, 2.0 * radius, |other| {
                if (radii[other], other) < (radius, place) {
                    pairs.push([place as u32, other as u32]);
                }
            });
        }
    }
}
