//! Sectors of the map: where they lie, what they weigh and how they fall into pieces.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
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

/// A set of one sector's tiles, a row to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TileSet(pub [u16; SIDE]);

impl TileSet {
    pub const ALL: Self = Self([u16::MAX; SIDE]);

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        let (x, y) = within_sector(tile);
        self.0[y] >> x & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    /// The tiles of this set that are joined to its first, or `None` if it is empty.
    fn first_piece(self) -> Option<Self> {
        let first_row = self.0.iter().position(|&row| row != 0)?;
        let mut piece = Self::default();
        piece.0[first_row] = 1 << self.0[first_row].trailing_zeros();
        loop {
            let rows = piece.0;
            let grown = Self(std::array::from_fn(|y| {
                let vertical = rows[y.saturating_sub(1)] | rows[(y + 1).min(SIDE - 1)];
                (rows[y] | rows[y] << 1 | rows[y] >> 1 | vertical) & self.0[y]
            }));
            if grown == piece {
                return Some(piece);
            }
            piece = grown;
        }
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
        let (area, stride) = (place.area(), costs.stride());
        let mut ground = Self([[0; PADDED]; SIDE + 2]);
        if costs.bounds().contains(area.last())
            && let rows = &costs.bordered_weights()[costs.index(area.first().offset(-1, -1))..]
            && rows.len() >= (SIDE + 1) * stride + PADDED
        {
            for (y, row) in ground.0.iter_mut().enumerate() {
                row.copy_from_slice(&rows[y * stride..][..PADDED]);
            }
        } else {
            ground.fill_at_edge(costs, area.grown(1));
        }
        ground
    }

    #[cold]
    fn fill_at_edge(&mut self, costs: &CostMap, area: Area) {
        let inside = area.intersection(costs.bounds());
        for y in inside.y..inside.y + inside.height {
            let source = &costs.bordered_weights()[costs.index(Tile::new(inside.x, y))..];
            let row = &mut self.0[(y - area.y) as usize][(inside.x - area.x) as usize..];
            row[..inside.width as usize].copy_from_slice(&source[..inside.width as usize]);
        }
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

    pub fn is_blocked(&self) -> bool {
        (1..=SIDE).all(|y| *self.row(1, y) == [0; SIDE])
    }

    /// The sets of open tiles that are joined without leaving the sector.
    pub fn pieces(&self) -> SmallVec<[TileSet; 1]> {
        let bits = |row: &[u8; SIDE]| (0..SIDE).map(|x| u16::from(row[x] != 0) << x).sum();
        let mut rest = TileSet(std::array::from_fn(|y| bits(self.row(1, y + 1))));
        std::iter::from_fn(|| rest.first_piece().inspect(|&piece| rest = rest.without(piece)))
            .collect()
    }
}
