//! Who is near whom.
//!
//! A counting sort puts discs into cells. The cells of a row lie together in memory, and are
//! tested several discs at a time.

use glam::Vec2;
use wide::{f32x4, u32x4};

use crate::Shortlist;
use crate::cells::Cells;
use crate::discs::{Columns, Discs};
use crate::pairs::Pairs;
use crate::points::{LANES, Points};

/// A test may read this far beyond the last disc.
const PADDING: usize = 5 * LANES;

/// Discs sorted by place. Rebuilding it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct NeighbourGrid {
    given: Vec<Discs>,
    cell_of: Vec<[u32; LANES]>,
    sorted: Sorted,
    pairs: Pairs,
}

/// The discs in the order of their cells. A disc's *place* is its number in this order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sorted {
    pub cells: Cells,
    /// Discs up to this radius meet only within adjacent rows. Larger ones search for themselves.
    pub common_radius: f32,
    pub largest_radius: f32,
    pub columns: [Vec<f32>; 3],
    /// Which of the given discs each sorted one is.
    pub indices: Vec<u32>,
    /// Where each cell starts among the sorted discs, and where the last one ends.
    pub starts: Vec<u32>,
}

impl NeighbourGrid {
    /// Sorts discs, given as finite centres and radii. Queries name them by their place in this order.
    pub fn rebuild(
        &mut self,
        discs: impl IntoIterator<Item = (Vec2, f32), IntoIter: ExactSizeIterator>,
    ) {
        let mut discs = discs.into_iter();
        let count = discs.len();
        self.rebuild_by_fours(count, |_| {
            let mut four = Discs::NOWHERE;
            (0..LANES).zip(&mut discs).for_each(|(lane, disc)| four.set(lane, disc));
            four
        });
    }

    /// Asks for the discs from each fourth index on. What is in the spare lanes does not matter.
    #[inline]
    pub(crate) fn rebuild_by_fours(&mut self, count: usize, four: impl FnMut(usize) -> Discs) {
        self.given.clear();
        self.given.extend((0..count.div_ceil(LANES)).map(|block| block * LANES).map(four));
        if let Some(last) = self.given.last_mut() {
            ((count - 1) % LANES + 1..LANES).for_each(|lane| last.set(lane, last.get(0)));
        }
        self.lay_out_cells(count);
        self.count_into_cells(count);
        self.deal_into_cells(count);
    }

    /// Visits every disc whose edge is less than `reach` from `point`.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        self.sorted.search((point, reach), self.sorted.largest_radius, |start, hits| {
            set_bits(hits)
                .for_each(|bit| visit(self.sorted.indices[(start + bit) as usize] as usize));
            true
        });
    }

    /// Lists the discs that [`Self::for_each_near`] would visit, or about the first `most` of them.
    #[doc(hidden)]
    #[inline]
    pub fn list_near(&self, point: Vec2, reach: f32, most: usize, near: &mut Shortlist<u32>) {
        let indices = &self.sorted.indices[..];
        let mut places = near.refill(indices.len() + LANES);
        self.sorted.search((point, reach), self.sorted.largest_radius, |start, hits| {
            places.push_lanes(start, hits);
            places.push_lanes(start + LANES as u32, hits >> LANES);
            places.len() < most
        });
        drop(places);
        near.iter_mut().for_each(|place| *place = indices[*place as usize]);
    }

    /// Every pair of overlapping discs, once.
    pub fn overlapping_pairs(&mut self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.pairs.find(&self.sorted, |_, _| false);
        self.pairs.found.iter().map(|pair| pair.map(|disc| disc as usize))
    }

    /// The same pairs as a list, with only a sample of each [pile](Pairs::find).
    pub(crate) fn list_pairs(
        &mut self,
        pairs: &mut Shortlist<[u32; 2]>,
        is_pile: impl FnMut(&[u32], f32) -> bool,
    ) {
        std::mem::swap(pairs, &mut self.pairs.found);
        self.pairs.find(&self.sorted, is_pile);
        std::mem::swap(pairs, &mut self.pairs.found);
    }

    fn lay_out_cells(&mut self, count: usize) {
        let (mut low, mut high) = (Points::splat(Vec2::MAX), Points::splat(Vec2::MIN));
        let (mut largest, mut sum) = (f32x4::ZERO, f32x4::ZERO);
        for &Discs { centres, radii } in &self.given {
            (low, high) = (low.min(centres), high.max(centres));
            (largest, sum) = (largest.fast_max(radii), sum + radii);
        }
        let greatest = |lanes: f32x4| lanes.to_array().into_iter().fold(0.0, f32::max);
        let outsized = 1.5 * sum.to_array().iter().sum::<f32>() / count.max(1) as f32;
        let common = if greatest(largest) <= outsized {
            largest
        } else {
            let common = |four: &Discs| four.radii & four.radii.simd_le(f32x4::splat(outsized));
            self.given.iter().map(common).fold(f32x4::ZERO, f32x4::fast_max)
        };
        let corners = [
            low.to_array().into_iter().fold(Vec2::MAX, Vec2::min),
            high.to_array().into_iter().fold(Vec2::MIN, Vec2::max),
        ];
        let sorted = &mut self.sorted;
        (sorted.largest_radius, sorted.common_radius) =
            (greatest(largest), greatest(common).max(1e-3));
        sorted.cells = Cells::new(corners, count, 2.001 * sorted.common_radius);
    }

    /// Leaves each cell's start in the slot after its own, so that handing out its places moves it
    /// on to the start of the next.
    #[inline(never)]
    fn count_into_cells(&mut self, count: usize) {
        let Self { given, cell_of, sorted: Sorted { cells, starts, .. }, .. } = self;
        let cells = *cells;
        cell_of.clear();
        cell_of.extend(given.iter().map(|four| cells.at(four.centres)));
        starts.clear();
        // An empty row at the end gives the last one a neighbour.
        let beyond = cells.columns * (cells.rows + 1);
        cell_of.as_flattened_mut()[count..].fill(beyond as u32);
        starts.resize((beyond + 2).next_multiple_of(LANES), 0);
        let counts = &mut starts[2..];
        cell_of.as_flattened()[..count].iter().for_each(|&cell| counts[cell as usize] += 1);
        let mut total = u32x4::ZERO;
        for four in starts.as_chunks_mut().0 {
            let [a, b, c, _] = *four;
            let pairs = u32x4::from(*four) + u32x4::from([0, a, b, c]);
            let [a, b, ..] = pairs.to_array();
            *four = (pairs + u32x4::from([0, 0, a, b]) + total).to_array();
            total = u32x4::splat(four[LANES - 1]);
        }
    }

    #[inline(never)]
    fn deal_into_cells(&mut self, count: usize) {
        let Sorted { columns, indices, starts, .. } = &mut self.sorted;
        columns.iter_mut().for_each(|column| column.resize(count + PADDING, 0.0));
        indices.resize(count + PADDING, 0);
        let (starts, places) = (&mut starts[1..], &mut indices[..count + PADDING]);
        let [xs, ys, radii] = columns;
        let (xs, ys, radii) =
            (&mut xs[..places.len()], &mut ys[..places.len()], &mut radii[..places.len()]);
        for (block, (four, cells)) in self.given.iter().zip(&self.cell_of).enumerate() {
            for (lane, &cell) in cells.iter().enumerate() {
                let place = starts[cell as usize] as usize;
                starts[cell as usize] += 1;
                places[place] = (block * LANES + lane) as u32;
                (Vec2 { x: xs[place], y: ys[place] }, radii[place]) = four.get(lane);
            }
        }
        let (Vec2 { x, y }, radius) = Discs::NOWHERE.get(0);
        for (column, padding) in [(xs, x), (ys, y), (radii, radius)] {
            column[count..].fill(padding);
        }
        indices.truncate(count);
    }
}

impl Sorted {
    /// Finds the discs that one overlaps, among those up to a `largest` radius. It hands them over
    /// as a place, and a bit for each of eight places from there on, for as long as `visit` says yes.
    #[inline(always)]
    pub fn search(&self, disc: (Vec2, f32), largest: f32, mut visit: impl FnMut(u32, u32) -> bool) {
        if self.indices.is_empty() {
            return;
        }
        let (low, high) = (disc.0 - (disc.1 + largest), disc.0 + (disc.1 + largest));
        let [mut first, top_right, bottom_left, _] =
            self.cells.at(Points::new([low, high.with_y(low.y), low.with_y(high.y), low]));
        let width = top_right.saturating_sub(first) as usize;
        let (columns, disc) = (Columns::new(&self.columns), Discs::splat(disc));
        while first <= bottom_left {
            let end = self.starts[first as usize + width + 1];
            let mut start = self.starts[first as usize];
            loop {
                let in_row = (1 << (end - start).min(8)) - 1;
                if !visit(start, columns.overlaps_of_eight(start, disc) & in_row) {
                    return;
                }
                start += 8;
                if start >= end {
                    break;
                }
            }
            first += self.cells.columns as u32;
        }
    }
}

#[inline(always)]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}
