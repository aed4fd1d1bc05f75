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
}

impl Viewshed {
    /// Sight runs from tile centre to tile centre, and an opaque tile is itself seen. Higher ground is not.
    pub fn new(grid: &Grid, eye: Eye) -> Self {
        let (square, reach) = (eye.square(), eye.sight as i32);
        let level = grid.eye_level(eye.tile);
        let mut seen = SmallVec::from_elem(0, (square.width as usize).pow(2).div_ceil(64));
        for (right, down) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
            // Up to this column, nothing obstructs in the rectangle between the eye and a tile.
            let mut open_columns = reach + 1;
            for row in 0..=reach {
                for column in 0..=reach {
                    let tile = eye.tile.offset(right * column, down * row);
                    let is_too_far = tile.distance_squared(eye.tile) as f32 > eye.sight * eye.sight;
                    if is_too_far || !grid.bounds().contains(tile) {
                        break;
                    }
                    let is_open =
                        column < open_columns && (eye.flying || !grid.is_above(tile, level));
                    if is_open || grid.sees(eye.tile.centre(), tile.centre()) {
                        let bit = ((tile.y - square.y) * square.width + tile.x - square.x) as usize;
                        seen[bit / 64] |= 1 << (bit % 64);
                    }
                    if !eye.flying && grid.obstructs(tile, level) {
                        open_columns = open_columns.min(column);
                    }
                }
            }
        }
        Self { eye, seen }
    }

    /// Whether one that was read from a file has a bit for each tile, and none set outside `bounds`.
    pub fn is_within(&self, bounds: Area) -> bool {
        let mut is_inside = true;
        let is_whole = (0.0..=MAX_REACH).contains(&self.eye.sight)
            && bounds.grown(MAX_REACH as i32).contains(self.eye.tile)
            && self.seen.len() == (self.eye.square().width as usize).pow(2).div_ceil(64);
        if is_whole {
            self.for_each_tile(|tile| is_inside &= bounds.contains(tile));
        }
        is_whole && is_inside
    }

    #[inline]
    pub fn for_each_tile(&self, mut visit: impl FnMut(Tile)) {
        for (bit, tile) in self.eye.square().tiles().enumerate() {
            if self.seen[bit / 64] >> (bit % 64) & 1 == 1 {
                visit(tile);
            }
        }
    }
}
