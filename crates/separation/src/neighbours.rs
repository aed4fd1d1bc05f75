//! Who is near whom.
//!
//! A counting sort puts discs into rows about one disc high, cut into cells. Cells widen until
//! there are only a few for each disc, so the cost follows the number of discs and not the size of
//! the map. The cells of a row lie together in memory, and are tested eight discs at a time.

use std::ops::Range;

use glam::Vec2;

use wide::{f32x4, f32x8};

const LANES: usize = 8;
const CELLS_PER_DISC: usize = 4;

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
    pairs: Vec<[u32; 2]>,
    /// The discs as they were given.
    given: Vec<(Vec2, f32)>,
}

impl NeighbourGrid {
    /// Sorts discs, given as finite centres and radii. Queries name them by their place in this order.
    pub fn rebuild(&mut self, discs: impl IntoIterator<Item = (Vec2, f32)>) {
        self.given.clear();
        self.given.extend(discs);
        let count = self.given.len();
        self.lay_out_cells();
        self.starts.clear();
        // An empty row at the end gives the last one a neighbour.
        self.starts.resize(self.columns * (self.rows + 1) + 2, 0);
        let mut cell_of = std::mem::take(&mut self.cell_of);
        cell_of.clear();
        cell_of.extend(
            self.given.iter().map(|(centre, _)| {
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
        for (index, (&(centre, radius), &cell)) in self.given.iter().zip(&cell_of).enumerate() {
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
        let (mut pairs, mut count) = (std::mem::take(&mut self.pairs), 0);
        for place in 0..self.indices.len() {
            count = self.pair_up(place, &mut pairs, count);
        }
        self.pairs = pairs;
        let is_common = |place: u32| self.radii[place as usize] <= self.common_radius;
        let all_common = self.largest_radius <= self.common_radius;
        // A common disc's sweep may also have found a large one, which finds that pair itself.
        let pairs = self.pairs[..count]
            .iter()
            .filter(move |&&[finder, found]| all_common || !is_common(finder) || is_common(found));
        pairs.map(|pair| pair.map(|place| self.indices[place as usize]))
    }

    fn lay_out_cells(&mut self) {
        let count = self.given.len().max(1);
        let (mut low, mut high, mut sum) =
            (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN), f32x4::ZERO);
        for &(centre, radius) in &self.given {
            let disc = f32x4::from([centre.x, centre.y, radius, 0.0]);
            (low, high, sum) = (low.fast_min(disc), high.fast_max(disc), sum + disc);
        }
        let ([left, top, ..], [right, bottom, largest, _]) = (low.to_array(), high.to_array());
        let outsized = 1.5 * sum.to_array()[2] / count as f32;
        let common =
            self.given.iter().map(|&(_, radius)| radius).filter(|&radius| radius <= outsized);
        self.largest_radius = largest.max(0.0);
        self.common_radius =
            if largest <= outsized { largest.max(1e-3) } else { common.fold(1e-3, f32::max) };

        let (span, cells) =
            (Vec2::new(right - left, bottom - top).max(Vec2::ZERO), CELLS_PER_DISC * count);
        let height = (2.001 * self.common_radius).max(span.y / cells as f32);
        self.rows = (span.y / height) as usize + 1;
        let width = height.max(span.x / cells.div_ceil(self.rows) as f32);
        self.columns = (span.x / width) as usize + 1;
        (self.origin, self.cells_per_unit) =
            (Vec2::new(left, top), Vec2::new(width, height).recip());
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
        for start in places.clone().step_by(LANES) {
            let mut hits = self.overlaps(start, places.end, point, radius);
            while hits != 0 {
                visit(start + hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
        }
    }

    /// A bit for each of the next discs from `start`, up to `end`, that a disc overlaps.
    #[inline(always)]
    fn overlaps(&self, start: usize, end: usize, point: Vec2, radius: f32) -> u32 {
        let lanes = |values: &[f32]| {
            f32x8::from(*values[start..].first_chunk::<LANES>().expect("the arrays are padded"))
        };
        let (across, down) =
            (lanes(&self.xs) - f32x8::splat(point.x), lanes(&self.ys) - f32x8::splat(point.y));
        let reach = lanes(&self.radii) + f32x8::splat(radius);
        (across * across + down * down).simd_lt(reach * reach).to_bitmask()
            & ((1 << (end - start).min(LANES)) - 1)
    }

    /// Writes the pairs of places that one disc finds after the first `count`, and returns the new
    /// count. Of two common discs the earlier finds the pair; otherwise the larger does.
    #[inline]
    fn pair_up(&self, place: usize, pairs: &mut Vec<[u32; 2]>, mut count: usize) -> usize {
        let (point, radius) = (Vec2::new(self.xs[place], self.ys[place]), self.radii[place]);
        if radius > self.common_radius {
            pairs.truncate(count);
            self.search(point, radius, 2.0 * radius, |other| {
                if (self.radii[other], other) < (radius, place) {
                    pairs.push([place as u32, other as u32]);
                }
            });
            return pairs.len();
        }
        let window = radius + self.common_radius;
        let (row, first, last) =
            (self.row(point.y), self.column(point.x - window), self.column(point.x + window));
        for Range { mut start, end } in
            [place + 1..self.places(row, first, last).end, self.places(row + 1, first, last)]
        {
            loop {
                if pairs.len() < count + LANES {
                    pairs.resize(2 * count + LANES, [0; 2]);
                }
                // A disc has up to two partners in a row but rarely more, so those are written
                // whether or not they exist, which saves branches that cannot be predicted.
                let mut hits = self.overlaps(start, end, point, radius);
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
                    break;
                }
            }
        }
        count
    }
}
