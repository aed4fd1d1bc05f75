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
    fn columns(&self) -> Columns<'_> {
        let count = self.xs.len();
        Columns { xs: &self.xs, ys: &self.ys[..count], radii: &self.radii[..count] }
    }
}

impl Columns<'_> {
    #[inline(always)]
    fn lanes<const COUNT: usize>(&self, start: usize) -> [[f32; COUNT]; 3] {
        let lanes =
            |column: &[f32]| *column[start..start + COUNT].as_array().expect("the length is right");
        [lanes(self.xs), lanes(self.ys), lanes(self.radii)]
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

/// The discs that one disc overlaps, among [`LANES`] that lie side by side.
#[derive(Clone, Copy, Debug, Default)]
struct Meeting {
    place: u32,
    start: u32,
    /// A bit for each place from `start` on.
    hits: u32,
}

impl Meeting {
    #[inline(always)]
    fn others(self) -> impl Iterator<Item = usize> {
        let Self { start, mut hits, .. } = self;
        std::iter::from_fn(move || {
            let lane = (hits != 0).then(|| hits.trailing_zeros())?;
            hits &= hits - 1;
            Some((start + lane) as usize)
        })
    }
}

/// The sorted discs as slices of one length, so that one test of bounds serves all three.
#[derive(Clone, Copy)]
struct Columns<'a> {
    xs: &'a [f32],
    ys: &'a [f32],
    radii: &'a [f32],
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
    meetings: Vec<Meeting>,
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
            let [xs, ys, _] = given.columns().lanes::<4>(start);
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
        let mut meetings = std::mem::take(&mut self.meetings);
        let mut count = self.meet_common(&mut meetings);
        if self.largest_radius > self.common_radius {
            meetings.truncate(count);
            self.meet_large(&mut meetings);
            count = meetings.len();
        }
        self.meetings = meetings;
        let indices = &self.indices[..];
        self.meetings[..count].iter().flat_map(move |meeting| {
            meeting.others().map(move |other| {
                [indices[meeting.place as usize] as usize, indices[other] as usize]
            })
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
        let (width, sorted) = (top_right.saturating_sub(first), self.sorted.columns());
        while first <= bottom_left {
            let Range { mut start, end } = self.places(first, first + width);
            while start < end {
                let mut hits = sorted.overlaps(start, end, point, radius);
                while hits != 0 {
                    visit(start + hits.trailing_zeros() as usize);
                    hits &= hits - 1;
                }
                start += LANES;
            }
            first += self.cells.columns;
        }
    }

    /// Has each disc find those after it in its own row and the next. Returns how many meetings it
    /// has written.
    fn meet_common(&self, meetings: &mut Vec<Meeting>) -> usize {
        let (sorted, starts) = (self.sorted.columns(), &self.starts[..]);
        let (discs, below, mut count) = (self.indices.len(), self.cells.columns, 0);
        let mut meet = |place: usize, mut start: usize, end: usize, point: Vec2, radius: f32| loop {
            let hits = sorted.overlaps(start, end, point, radius);
            // Whether there is a hit cannot be predicted, so a meeting is written either way.
            let meeting = Meeting { place: place as u32, start: start as u32, hits };
            match meetings.get_mut(count) {
                Some(slot) => *slot = meeting,
                None => meetings.push(meeting),
            }
            count += usize::from(hits != 0);
            start += LANES;
            if start >= end {
                break;
            }
        };
        for four in (0..discs).step_by(4) {
            let [xs, ys, radii] = sorted.lanes::<4>(four);
            let windows = f32x4::from(radii) + f32x4::splat(self.common_radius);
            let firsts = self.cells.at(f32x4::from(xs) - windows, ys.into());
            let lasts = self.cells.at(f32x4::from(xs) + windows, ys.into());
            for lane in 0..(discs - four).min(4) {
                let (place, point) = (four + lane, Vec2::new(xs[lane], ys[lane]));
                let (first, end) = (firsts[lane], lasts[lane] + 1);
                let beside = [place + 1, starts[end] as usize];
                let under = [first, end].map(|cell| starts[cell + below] as usize);
                for [start, end] in [beside, under] {
                    meet(place, start, end, point, radii[lane]);
                }
            }
        }
        count
    }

    /// A large disc reaches further than the next row, so the larger of such a pair finds it anew.
    fn meet_large(&self, meetings: &mut Vec<Meeting>) {
        let Discs { xs, ys, radii } = &self.sorted;
        let is_common = |place: usize| radii[place] <= self.common_radius;
        for meeting in meetings.iter_mut() {
            for other in meeting.others() {
                if !is_common(meeting.place as usize) || !is_common(other) {
                    meeting.hits ^= 1 << (other - meeting.start as usize);
                }
            }
        }
        for place in (0..self.indices.len()).filter(|&place| !is_common(place)) {
            let radius = radii[place];
            self.search(Vec2::new(xs[place], ys[place]), radius, 2.0 * radius, |other| {
                if (radii[other], other) < (radius, place) {
                    meetings.push(Meeting { place: place as u32, start: other as u32, hits: 1 });
                }
            });
        }
    }
}
