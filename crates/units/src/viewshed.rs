//! The tiles that can be seen from one tile.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{Area, Grid, Tile};
use warband_model::limits::MAX_REACH;

/// All that decides what a unit sees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Eye {
    pub tile: Tile,
    pub sight: f32,
    pub flying: bool,
}

impl Eye {
    pub fn square(&self) -> Area {
        Area::spanning(self.tile, self.tile).grown(self.sight as i32)
    }
}

/// It is kept, so that it can be taken back after the terrain has changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Viewshed {
    pub eye: Eye,
    /// One bit for each tile of the eye's square, row by row.
    seen: SmallVec<[u64; 6]>,
    /// Whether the terrain in its square has changed since.
    #[serde(default)]
    pub is_stale: bool,
}

impl Viewshed {
    /// Sight runs from tile centre to tile centre, and an opaque tile is itself seen. Higher ground is not.
    pub fn new(grid: &Grid, eye: Eye) -> Self {
        let mut seen = SmallVec::from_elem(0, (eye.square().width as usize).pow(2).div_ceil(64));
        grid.view_from(eye.tile, eye.sight, eye.flying, &mut seen);
        Self { eye, seen, is_stale: false }
    }

    /// Whether one that was read from a file has a bit for each tile, and none set outside `bounds`.
    pub fn is_within(&self, bounds: Area) -> bool {
        (0.0..=MAX_REACH).contains(&self.eye.sight)
            && bounds.grown(MAX_REACH as i32).contains(self.eye.tile)
            && self.seen.len() == (self.eye.square().width as usize).pow(2).div_ceil(64)
            && self
                .eye
                .square()
                .tiles()
                .all(|it| bounds.contains(it) || self.word_from(it) & 1 == 0)
    }

    /// A bit for each of 64 tiles from one eastwards.
    #[inline(always)]
    pub fn word_from(&self, first: Tile) -> u64 {
        let square = self.eye.square();
        let (left, right) = (first.x.max(square.x), (first.x + 64).min(square.x + square.width));
        if left >= right || !(0..square.height).contains(&(first.y - square.y)) {
            return 0;
        }
        let bit = ((first.y - square.y) * square.width + left - square.x) as usize;
        let (low, high) = (self.seen[bit / 64], self.seen.get(bit / 64 + 1).copied().unwrap_or(0));
        let bits = low >> (bit % 64) | high << 1 << (63 - bit % 64);
        (bits & u64::MAX >> (64 - (right - left))) << (left - first.x)
    }
}
