//! Sectors of the map: where they lie and what they weigh.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile};

pub(crate) const SIDE: usize = SECTOR_SIDE as usize;
/// The cost of a straight step at weight 1.
pub(crate) const STRAIGHT: u16 = 12;
/// The cost of a diagonal step at weight 1: 17/12 is within 0.2% of the root of 2.
pub(crate) const DIAGONAL: u16 = 17;
/// North, south, west and east, then the diagonals.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The cost of a step between neighbours, or `None` if the map does not allow it.
pub(crate) fn step_cost(costs: &CostMap, from: Tile, to: Tile) -> Option<u64> {
    let length = if from.x == to.x || from.y == to.y { STRAIGHT } else { DIAGONAL };
    let allowed = Area::spanning(from, to).tiles().all(|tile| costs.is_open(tile));
    allowed.then(|| u64::from(length) * u64::from(costs.weight(from)))
}

/// A tile's column and row within its sector.
#[inline]
pub(crate) fn within_sector(tile: Tile) -> (usize, usize) {
    (tile.x as usize % SIDE, tile.y as usize % SIDE)
}

/// Where a sector lies, counted in sectors. Any place left of or above the map wraps far outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    pub row: u32,
    pub column: u32,
}

impl Place {
    #[inline]
    pub fn of(tile: Tile) -> Self {
        Self { row: tile.y as u32 / SIDE as u32, column: tile.x as u32 / SIDE as u32 }
    }

    /// The sectors that hold any tile of an area of the map.
    pub fn under(area: Area) -> impl Iterator<Item = Self> + Clone {
        let sectors = area.coarsened(SECTOR_SIDE).tiles();
        sectors.map(|sector| Self { row: sector.y as u32, column: sector.x as u32 })
    }

    #[inline]
    pub fn beside(self, (columns, rows): (i32, i32)) -> Self {
        Self {
            row: self.row.wrapping_add_signed(rows),
            column: self.column.wrapping_add_signed(columns),
        }
    }

    #[inline]
    pub fn area(self) -> Area {
        let (x, y) = (self.column as i32 * SECTOR_SIDE, self.row as i32 * SECTOR_SIDE);
        Area::new(x, y, SECTOR_SIDE, SECTOR_SIDE)
    }
}

/// A row of [`Ground`] is copied and stored as one vector, so that any part of it can be read back
/// at once. Only its first 18 weights count.
const PADDED: usize = 32;

/// The weights of a sector and of the ring of tiles around it: `[1][1]` is its first tile.
#[repr(align(32))]
pub(crate) struct Ground(pub [[u8; PADDED]; SIDE + 2]);

impl Ground {
    #[inline(always)]
    pub fn of(costs: &CostMap, place: Place) -> Self {
        let rows =
            &costs.weights_around(place.area().first())[..(SIDE + 1) * CostMap::STRIDE + PADDED];
        let mut ground = Self([[0; PADDED]; SIDE + 2]);
        for (y, row) in ground.0.iter_mut().enumerate() {
            row.copy_from_slice(&rows[y * CostMap::STRIDE..][..PADDED]);
        }
        ground
    }

    /// Sixteen weights eastwards from `[y][x]`.
    #[inline(always)]
    pub fn row(&self, x: usize, y: usize) -> &[u8; SIDE] {
        self.0[y][x..].first_chunk().expect("a row starts at most two tiles in")
    }

    /// Sixteen weights southwards from `[1][x]`.
    #[inline(always)]
    pub fn column(&self, x: usize) -> [u8; SIDE] {
        std::array::from_fn(|y| self.0[y + 1][x])
    }
}
