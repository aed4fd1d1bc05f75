//! Who is near whom.
//!
//! A counting sort puts discs into rows about one disc high, cut into cells. Cells widen until
//! there are only a few for each disc, so the cost follows the number of discs and not the size of
//! the map. The cells of a row lie together in memory, and are tested four discs at a time.

use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;
use wide::f32x4;

const LANES: usize = 4;
const CELLS_PER_DISC: usize = 6;
/// Discs in one job for a thread. It is fixed, so pairs come in one order on any thread count.
const BATCH: usize = 2048;

/// Discs sorted by place. Rebuilding it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct NeighbourGrid {
    origin: Vec2,
    cells_per_unit: Vec2,
    columns: usize,
    rows: usize,
    /// Discs up to this radius meet only within adjacent rows. Larger ones search for themselves.
    common_radius: f32,
    largest_radius: f32,
    /// Where each cell starts in the sorted arrays, and where the last one ends.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    indices: Vec<u32>,
    cell_of: Vec<u32>,
    batches: Vec<Vec<[u32; 2]>>,
}

impl NeighbourGrid {
    /// Sorts discs, given as finite centres and radii. Queries name them by their place in this order.
    pub fn rebuild(&mut self, discs: impl ExactSizeIterator<Item = (Vec2, f32)> + Clone) {
        let count = discs.len();
        self.lay_out_cells(discs.clone());
        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 2, 0);
        let mut cell_of = std::mem::take(&mut self.cell_of);
        cell_of.clear();
        cell_of.extend(
            discs.clone().map(|(centre, _)| {
                (self.row(centre.y) * self.columns + self.column(centre.x)) as u32
            }),
        );
        // Counted two places on, so that handing out places leaves each cell's start in its own.
        for &cell in &cell_of {
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for padded in [&mut self.xs, &mut self.ys, &mut self.radii] {
            padded.resize(count + LANES, 0.0);
        }
        self.indices.resize(count, 0);
        for (index, ((centre, radius), &cell)) in discs.zip(&cell_of).enumerate() {
            let next = &mut self.starts[cell as usize + 1];
            let place = *next as usize;
            *next += 1;
            (self.xs[place], self.ys[place], self.radii[place], self.indices[place]) =
                (centre.x, centre.y, radius, index as u32);
        }
        self.cell_of = cell_of;
    }

    /// Visits every disc whose edge is less than `reach` from `point`.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        self.search(point, reach, reach + self.largest_radius, |place| {
            visit(self.indices[place] as usize)
        });
    }

    /// Every pair of overlapping discs, once.
    pub fn overlapping_pairs(&mut self) -> impl Iterator<Item = [u32; 2]> + '_ {
        let count = self.indices.len();
        let mut batches = std::mem::take(&mut self.batches);
        batches.resize_with(count.div_ceil(BATCH), Vec::new);
        let fill = |(batch, pairs): (usize, &mut Vec<[u32; 2]>)| {
            pairs.clear();
            (batch * BATCH..count.min((batch + 1) * BATCH))
                .for_each(|place| self.pair_up(place, pairs));
        };
        if batches.len() > 1 {
            batches.par_iter_mut().enumerate().for_each(fill);
        } else {
            batches.iter_mut().enumerate().for_each(fill);
        }
        self.batches = batches;
        self.batches.iter().flatten().copied()
    }

    fn lay_out_cells(&mut self, discs: impl ExactSizeIterator<Item = (Vec2, f32)> + Clone) {
        let count = discs.len().max(1);
        let (mut low, mut high, mut radius_sum) = (Vec2::MAX, Vec2::MIN, 0.0);
        self.largest_radius = 0.0;
        for (centre, radius) in discs.clone() {
            self.largest_radius = self.largest_radius.max(radius);
            (low, high, radius_sum) = (low.min(centre), high.max(centre), radius_sum + radius);
        }
        let outsized = 1.5 * radius_sum / count as f32;
        self.common_radius = discs
            .map(|(_, radius)| radius)
            .filter(|&radius| radius <= outsized)
            .fold(1e-3, f32::max);
        let (span, cells) = ((high - low).max(Vec2::ZERO), CELLS_PER_DISC * count);
        let height = (2.001 * self.common_radius).max(span.y / cells as f32);
        self.rows = (span.y / height) as usize + 1;
        let width = height.max(span.x / cells.div_ceil(self.rows) as f32);
        self.columns = (span.x / width) as usize + 1;
        (self.origin, self.cells_per_unit) = (low, Vec2::new(width, height).recip());
    }

    #[inline]
    fn column(&self, x: f32) -> usize {
        ((((x - self.origin.x) * self.cells_per_unit.x) as i32).max(0) as usize)
            .min(self.columns - 1)
    }

    #[inline]
    fn row(&self, y: f32) -> usize {
        ((((y - self.origin.y) * self.cells_per_unit.y) as i32).max(0) as usize).min(self.rows - 1)
    }

    #[inline]
    fn places(&self, row: usize, first_column: usize, last_column: usize) -> Range<usize> {
        self.starts[row * self.columns + first_column] as usize
            ..self.starts[row * self.columns + last_column + 1] as usize
    }

    /// Visits the discs that a disc of `radius` at `point` overlaps, among those centred within `window`.
    #[inline]
    fn search(&self, point: Vec2, radius: f32, window: f32, mut visit: impl FnMut(usize)) {
        if self.indices.is_empty() {
            return;
        }
        let (first, last) = (self.column(point.x - window), self.column(point.x + window));
        for row in self.row(point.y - window)..=self.row(point.y + window) {
            self.scan(self.places(row, first, last), point, radius, &mut visit);
        }
    }

    #[inline]
    fn scan(&self, places: Range<usize>, point: Vec2, radius: f32, mut visit: impl FnMut(usize)) {
        let mut start = places.start;
        while start < places.end {
            let lanes = |values: &[f32]| {
                f32x4::from(*values[start..].first_chunk::<LANES>().expect("the arrays are padded"))
            };
            let (across, down) =
                (lanes(&self.xs) - f32x4::splat(point.x), lanes(&self.ys) - f32x4::splat(point.y));
            let reach = lanes(&self.radii) + f32x4::splat(radius);
            let in_range = (1 << (places.end - start).min(LANES)) - 1;
            let mut hits =
                (across * across + down * down).simd_lt(reach * reach).to_bitmask() & in_range;
            while hits != 0 {
                visit(start + hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
            start += LANES;
        }
    }

    /// Of two common discs the earlier finds the pair; otherwise the larger does.
    #[inline]
    fn pair_up(&self, place: usize, pairs: &mut Vec<[u32; 2]>) {
        let (point, radius) = (Vec2::new(self.xs[place], self.ys[place]), self.radii[place]);
        let mut add = |other: usize| pairs.push([self.indices[place], self.indices[other]]);
        if radius > self.common_radius {
            return self.search(point, radius, 2.0 * radius, |other| {
                if (self.radii[other], other) < (radius, place) {
                    add(other);
                }
            });
        }
        let mut add_common = |other: usize| {
            if self.radii[other] <= self.common_radius {
                add(other);
            }
        };
        let window = radius + self.common_radius;
        let (row, first, last) =
            (self.row(point.y), self.column(point.x - window), self.column(point.x + window));
        self.scan(place + 1..self.places(row, first, last).end, point, radius, &mut add_common);
        if row + 1 < self.rows {
            self.scan(self.places(row + 1, first, last), point, radius, &mut add_common);
        }
    }
}
