//! Which ways units are heading in each part of the map.
//!
//! Looking around is dear, and finds nothing while everyone near goes about the same way. This
//! tells a mover in a few reads that it need not look.

use std::array::from_fn;
use std::hint::select_unpredictable;

use glam::Vec2;
use warband_separation::{Body, LANES, Points};
use wide::{f32x4, u32x4};

use super::stride::Wish;

const CELL_SIDE: f32 = 2.0;
/// The cells repeat after this many. Far parts of a map that share one at worst cause a needless look.
const CELLS_A_SIDE: usize = 128;

/// A bit for each of eight directions, one for those who stand, and one for each of a few sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Headings(u32);

impl Headings {
    const STANDING: u32 = 1 << 8;
    /// Sides beyond the bits there are count as strangers to everyone, their own too.
    const OF_SIDE: [u32; 256] = {
        let (mut bits, mut side) = ([Self::STANDING; _], 0);
        while side < Self::STANDING.leading_zeros() as usize {
            bits[side] = Self::STANDING << (1 + side);
            side += 1;
        }
        bits
    };

    /// The bit of each heading's octant, counted round the circle.
    #[inline(always)]
    fn ways(headings: Points) -> [u32; LANES] {
        let (left, up) = (headings.x.simd_lt(f32x4::ZERO), headings.y.simd_lt(f32x4::ZERO));
        let steep = headings.y.abs().simd_gt(headings.x.abs());
        // Baseline x86-64 cannot shift four numbers by different counts, but floats multiply.
        let shift =
            |mask: f32x4, by: u32| f32x4::ONE + (mask & f32x4::splat(((1 << by) - 1) as f32));
        let ways = shift(up, 4) * shift(up ^ left, 2) * shift(up ^ left ^ steep, 1);
        ways.fast_trunc_int().to_array().map(i32::cast_unsigned)
    }

    /// Whether a unit with these `own` headings can ignore all of these: they are of its side, and up to
    /// two octants off its way, or only one if it is stalled.
    #[inline]
    pub fn go_along(self, own: Self, is_stalled: bool) -> bool {
        let near = if is_stalled { widened(own.0 as u8) } else { widened(widened(own.0 as u8)) };
        self.0 & !(own.0 & !Self::STANDING | u32::from(near)) == 0
    }
}

#[inline]
fn widened(ways: u8) -> u8 {
    ways | ways.rotate_left(1) | ways.rotate_right(1)
}

#[derive(Debug)]
pub(crate) struct HeadingGrid {
    cells: Box<[Headings; CELLS_A_SIDE * CELLS_A_SIDE]>,
    /// For each body.
    own: Vec<[Headings; LANES]>,
}

impl Default for HeadingGrid {
    fn default() -> Self {
        Self { cells: Box::new([Headings::default(); _]), own: Vec::new() }
    }
}

impl HeadingGrid {
    /// Starts afresh with these bodies.
    #[inline(never)]
    pub fn survey(&mut self, bodies: &[[Body; LANES]], wishes: &[[Wish; LANES]]) {
        let cells = &mut *self.cells;
        cells.fill(Headings::default());
        self.own.resize(bodies.len(), Default::default());
        for ((bodies, wishes), own) in bodies.iter().zip(wishes).zip(&mut self.own) {
            let at = Points::new(from_fn(|lane| bodies[lane].to));
            let places = (lines(at.y) << CELLS_A_SIDE.ilog2() | lines(at.x)).to_array();
            let ways = Headings::ways(Points::new(from_fn(|lane| wishes[lane].heading)));
            for lane in 0..LANES {
                let way = select_unpredictable(
                    wishes[lane].manner.is_traffic,
                    ways[lane],
                    Headings::STANDING,
                );
                own[lane] = Headings(way | Headings::OF_SIDE[usize::from(bodies[lane].side)]);
                cells[places[lane] as usize % cells.len()].0 |= own[lane].0;
            }
        }
    }

    /// What the body with this index adds to its cell.
    #[inline(always)]
    pub fn of(&self, body: usize) -> Headings {
        self.own.as_flattened()[body]
    }

    /// Those of everyone centred within `reach` of a point, and perhaps of a few more.
    #[inline(always)]
    pub fn around(&self, point: Vec2, reach: f32) -> Headings {
        let (low, high) = (point - reach, point + reach);
        let [first, top, last, bottom] =
            lines([low.x, low.y, high.x, high.y].into()).to_array().map(|line| line as usize);
        let at = |column: usize, row: usize| {
            self.cells[row % CELLS_A_SIDE * CELLS_A_SIDE + column % CELLS_A_SIDE].0
        };
        let length = |first: usize, last: usize| last.wrapping_sub(first) % CELLS_A_SIDE;
        Headings(if reach < CELL_SIDE {
            // Reading some cells twice is quicker than loops whose lengths cannot be predicted.
            let (column, row) = (first + length(first, last) / 2, top + length(top, bottom) / 2);
            let across = |row| at(first, row) | at(column, row) | at(last, row);
            across(top) | across(row) | across(bottom)
        } else {
            let across =
                |row| (first..=first + length(first, last)).map(move |column| at(column, row));
            (top..=top + length(top, bottom)).flat_map(across).fold(0, |all, cell| all | cell)
        })
    }
}

/// The columns or the rows of four coordinates.
#[inline(always)]
fn lines(coordinates: f32x4) -> u32x4 {
    // Between 2^23 and 2^24 a float's low bits are the whole number it rounds to, which is quicker than a cast.
    const WHOLE: f32 = 12_582_912.0;
    (coordinates * f32x4::splat(CELL_SIDE.recip()) + f32x4::splat(WHOLE)).to_bits()
        & u32x4::splat(CELLS_A_SIDE as u32 - 1)
}
