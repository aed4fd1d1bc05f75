//! The cells of the neighbour grid.
//!
//! Rows are about one disc high. Cells widen until there are only a few for each disc, so the cost
//! follows the number of discs and not the size of the map.

use glam::Vec2;
use wide::f32x4;

const CELLS_PER_DISC: usize = 3;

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
        let (span, cells) = ((high - low).max(Vec2::ZERO), CELLS_PER_DISC * count.max(1));
        let height = height.max(span.y / cells as f32);
        let rows = (span.y / height) as usize + 1;
        let width = height.max(span.x / cells.div_ceil(rows) as f32);
        let columns = (span.x / width) as usize + 1;
        let last = Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        Self { origin: low, per_unit: Vec2::new(width, height).recip(), last, columns, rows }
    }

    /// The cells of four points.
    #[inline]
    pub fn at(&self, xs: f32x4, ys: f32x4) -> [usize; 4] {
        let along = |coordinates: f32x4, axis: usize| {
            let cells =
                (coordinates - f32x4::splat(self.origin[axis])) * f32x4::splat(self.per_unit[axis]);
            cells
                .fast_max(f32x4::ZERO)
                .fast_min(f32x4::splat(self.last[axis]))
                .fast_trunc_int()
                .to_array()
        };
        let (columns, rows) = (along(xs, 0), along(ys, 1));
        std::array::from_fn(|lane| rows[lane] as usize * self.columns + columns[lane] as usize)
    }
}
