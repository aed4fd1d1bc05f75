//! The cells of the neighbour grid.
//!
//! Rows are about one disc high. Cells widen until there are only a few for each disc, so the cost
//! follows the number of discs and not the size of the map.

use glam::Vec2;
use wide::f32x4;

use crate::points::{LANES, Points};

const CELLS_PER_DISC: usize = 5;
/// Cells are numbered in floats, which count exactly to twice this.
const MOST_CELLS: usize = 1 << 22;

/// Cells are numbered row by row. A point outside counts as in the nearest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cells {
    origin: Vec2,
    per_unit: Vec2,
    /// The last column and the last row.
    last: Vec2,
    pub columns: usize,
    pub rows: usize,
}

impl Cells {
    /// For `count` discs between two corners, in rows of at least `height`.
    pub fn new([low, high]: [Vec2; 2], count: usize, height: f32) -> Self {
        let span = (high - low).max(Vec2::ZERO);
        let cells = (CELLS_PER_DISC * count.max(1)).min(MOST_CELLS);
        let height = height.max(span.y / cells as f32);
        let rows = (span.y / height) as usize + 1;
        let width = (height / 2.0).max(span.x / cells.div_ceil(rows) as f32);
        let columns = (span.x / width) as usize + 1;
        let last = Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        Self { origin: low, per_unit: Vec2::new(width, height).recip(), last, columns, rows }
    }

    /// At least the area of a row's cells that lie within `reach` of a point.
    pub fn area_of_run(&self, reach: f32) -> f32 {
        let size = self.per_unit.recip();
        2.0 * (reach + size.x) * size.y
    }

    /// The cells of four points.
    #[inline(always)]
    pub fn at(&self, points: Points) -> [u32; LANES] {
        let along = |coordinates: f32x4, axis: usize| {
            let cells =
                (coordinates - f32x4::splat(self.origin[axis])) * f32x4::splat(self.per_unit[axis]);
            cells.fast_max(f32x4::ZERO).fast_min(f32x4::splat(self.last[axis])).fast_trunc_int()
        };
        // Baseline x86-64 cannot multiply four whole numbers at once.
        let first = along(points.y, 1).round_float() * f32x4::splat(self.last.x + 1.0);
        (first.fast_trunc_int() + along(points.x, 0)).to_array().map(i32::cast_unsigned)
    }
}
