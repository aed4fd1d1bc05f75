//! Tiles and rectangles of tiles.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// The most tiles a map may have along either side.
pub const MAX_MAP_SIDE: i32 = 4096;

/// The side, in tiles, of the squares into which regions and flow fields cut a map.
pub const SECTOR_SIDE: i32 = 16;

/// The square `[x, x + 1) x [y, y + 1)`. It may lie outside the map, where everything is blocked.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tile {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
}

impl Tile {
    /// The tile in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile that holds a point. A coordinate that is NaN counts as far outside any map.
    #[inline]
    pub fn containing(point: Vec2) -> Self {
        Self::containing_both(point, Vec2::ZERO)[0]
    }

    /// `f32::floor` is a library call on baseline x86-64, and this runs for every unit in every tick.
    #[inline(always)]
    pub(crate) fn containing_both(one: Vec2, other: Vec2) -> [Self; 2] {
        /// Far outside any map, yet near enough that the span of two tiles cannot overflow.
        const FAR: f32 = (1 << 29) as f32;
        // Processors differ in the greater of a number and NaN, but not in a comparison.
        let bounded = |value: f32| if value > -FAR { value } else { -FAR };
        let values = f32x4::from([one.x, one.y, other.x, other.y].map(bounded));
        let values = values.fast_min(f32x4::splat(FAR));
        let truncated = values.fast_trunc_int();
        // A mask is -1 where it holds.
        let too_high = values.simd_lt(truncated.round_float()).to_bits().cast_signed();
        let [x, y, other_x, other_y] = (truncated + too_high).to_array();
        [Self::new(x, y), Self::new(other_x, other_y)]
    }

    /// The top left corner.
    #[inline]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> Vec2 {
        self.corner() + 0.5
    }

    /// The tile that many columns to the right and rows down.
    #[inline]
    #[must_use]
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.x + columns, self.y + rows)
    }

    /// The point of this tile that is nearest to `point`.
    #[inline]
    pub fn nearest_point(self, point: Vec2) -> Vec2 {
        point.max(self.corner()).min(self.corner() + 1.0)
    }

    /// The square of the straight distance between two tiles' centres.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }
}

/// A rectangle of whole tiles. It is empty when either side is 0 or less.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Area {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Area {
    /// The area whose top left tile is `(x, y)`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest area that holds both tiles.
    #[inline]
    pub fn spanning(one: Tile, other: Tile) -> Self {
        let (x, y) = (one.x.min(other.x), one.y.min(other.y));
        Self::new(x, y, one.x.max(other.x) - x + 1, one.y.max(other.y) - y + 1)
    }

    /// The tiles under the square that reaches `reach` to each side of `centre`.
    #[inline]
    pub fn around(centre: Vec2, reach: f32) -> Self {
        let [first, last] = Tile::containing_both(centre - reach.abs(), centre + reach.abs());
        Self::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
    }

    /// The top left tile.
    #[inline]
    pub const fn first(self) -> Tile {
        Tile::new(self.x, self.y)
    }

    /// The bottom right tile.
    #[inline]
    pub const fn last(self) -> Tile {
        Tile::new(self.x + self.width - 1, self.y + self.height - 1)
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> Vec2 {
        (self.first().centre() + self.last().centre()) / 2.0
    }

    /// The point of this area that is nearest to `point`.
    pub fn nearest_point(self, point: Vec2) -> Vec2 {
        point.max(self.first().corner()).min(self.last().corner() + 1.0)
    }

    /// Whether it holds no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether it holds the tile.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        let (x, y) = (tile.x as i64 - self.x as i64, tile.y as i64 - self.y as i64);
        (x >= 0) & (x < self.width as i64) & (y >= 0) & (y < self.height as i64)
    }

    /// This area with `margin` more tiles on every side.
    #[inline]
    #[must_use]
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The tiles that both areas hold.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let end = |start: i32, length: i32| i64::from(start) + i64::from(length);
        let right = end(self.x, self.width).min(end(other.x, other.width));
        let bottom = end(self.y, self.height).min(end(other.y, other.height));
        let length = |start: i32, end: i64| (end - i64::from(start)).max(0) as i32;
        Self::new(x, y, length(x, right), length(y, bottom))
    }

    /// The squares of `side` tiles that this area touches, numbered as the tiles of a coarser map.
    #[inline]
    #[must_use]
    pub fn coarsened(self, side: i32) -> Self {
        let coarse = |tile: Tile| Tile::new(tile.x.div_euclid(side), tile.y.div_euclid(side));
        if self.is_empty() {
            Self::default()
        } else {
            Self::spanning(coarse(self.first()), coarse(self.last()))
        }
    }

    /// Every tile, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        // Written out, as the compiler makes a slower loop of `flat_map`.
        let end = self.first().offset(self.width, if self.width > 0 { self.height } else { 0 });
        let mut next = self.first();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let tile = (next.y < end.y).then_some(next)?;
                next = if tile.x + 1 < end.x {
                    tile.offset(1, 0)
                } else {
                    Tile::new(self.x, tile.y + 1)
                };
                Some(tile)
            },
        )
    }

    /// The tiles along the inside of the edge, row by row.
    pub fn rim(self) -> impl Iterator<Item = Tile> + Clone {
        let last = self.last();
        (self.y..=last.y).flat_map(move |y| {
            let step = if y == self.y || y == last.y { 1 } else { (self.width - 1).max(1) };
            (self.x..=last.x).step_by(step as usize).map(move |x| Tile::new(x, y))
        })
    }
}
