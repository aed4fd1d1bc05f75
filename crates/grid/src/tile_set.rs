//! Sets of one sector's tiles, and how they fall into pieces.

use serde::{Deserialize, Serialize};

use crate::{SECTOR_SIDE, Tile};

const SIDE: usize = SECTOR_SIDE as usize;

/// A set of one sector's tiles: a word for each row, with the west end in its lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileSet(pub [u16; SIDE]);

impl TileSet {
    /// The whole sector.
    pub const ALL: Self = Self([u16::MAX; SIDE]);

    /// Whether it holds a tile of its own sector.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.0[tile.y as usize % SIDE] >> (tile.x as usize % SIDE) & 1 == 1
    }

    /// A bit for each of its tiles in a column, with the north end in the lowest.
    #[inline]
    pub fn column(&self, x: usize) -> u16 {
        self.0.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1)
    }

    /// The tiles of either set.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    /// Its *pieces*, the parts that are joined without leaving it, in the order of their first tiles.
    pub fn pieces(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let piece = self.first_piece()?;
            self = Self(std::array::from_fn(|y| self.0[y] & !piece.0[y]));
            Some(piece)
        })
    }

    fn first_piece(self) -> Option<Self> {
        if self == Self::ALL {
            return Some(self);
        }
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
