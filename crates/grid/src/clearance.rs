//! How far each tile is from the nearest blocked one.

use crate::patch::Patch;
use crate::raster::Raster;
use crate::{Area, Tile};

/// Clearance is counted no further, which bounds the reach of an edit.
const MAX_CLEARANCE: u8 = 16;
const BLOCK_SIDE: i32 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    tiles: Raster,
    /// The least in each block of tiles. It stays in the cache where `tiles` does not.
    blocks: Raster,
}

impl Clearance {
    /// That of a map that is blocked all over.
    pub fn new(bounds: Area) -> Self {
        let blocks = bounds.coarsened(BLOCK_SIDE);
        let [tiles, blocks] = [bounds, blocks].map(|area| Raster::new(area.width, area.height));
        Self { tiles, blocks }
    }

    #[inline(always)]
    pub fn at(&self, tile: Tile) -> u8 {
        self.tiles.get(tile)
    }

    /// At most the clearance of a tile.
    #[inline(always)]
    pub fn roughly_at(&self, tile: Tile) -> u8 {
        self.blocks.get(Tile::new(tile.x >> BLOCK_SIDE.ilog2(), tile.y >> BLOCK_SIDE.ilog2()))
    }

    /// Catches up with a change to the tiles of `area`, by a two-pass distance transform. Tiles
    /// beyond its reach are already right, and serve as the boundary.
    pub fn update(&mut self, area: Area, weights: &Raster) {
        let reach = self.reach_of(area);
        let (mut patch, width) = (self.tiles.copy(reach.grown(BLOCK_SIDE)), reach.width as usize);
        let (margin, weights) = (BLOCK_SIDE as usize - 1, weights.copy(reach));
        let mut rows = Vec::from_iter(patch.rows_mut().map(|row| &mut row[margin..][..width + 2]));
        let rows = &mut rows[margin..][..reach.height as usize + 2];
        for (y, weights) in weights.rows().enumerate() {
            let [above, row, ..] = &mut rows[y..] else { continue };
            for (value, &weight) in row[1..].iter_mut().zip(weights) {
                *value = if weight == 0 { 0 } else { MAX_CLEARANCE };
            }
            relax_across(&mut row[1..=width], above);
            relax_along(row[..=width].iter_mut());
        }
        for y in (1..=reach.height as usize).rev() {
            let [row, below, ..] = &mut rows[y..] else { continue };
            relax_across(&mut row[1..=width], below);
            relax_along(row[1..].iter_mut().rev());
        }
        self.tiles.paste(&patch, reach);
        let blocks = least_of_blocks(&patch, reach.coarsened(BLOCK_SIDE));
        self.blocks.paste(&blocks, blocks.area);
    }

    pub fn share_with(&mut self, other: &Self, area: Area) {
        let reach = self.reach_of(area);
        self.tiles.share_with(&other.tiles, reach);
        self.blocks.share_with(&other.blocks, reach.coarsened(BLOCK_SIDE));
    }

    fn reach_of(&self, edit: Area) -> Area {
        edit.grown(MAX_CLEARANCE.into()).intersection(self.tiles.bounds())
    }
}

/// Lets each value fall to one more than the three nearest of `beside`, which is two longer.
fn relax_across(row: &mut [u8], beside: &[u8]) {
    let threes = beside.iter().zip(&beside[1..]).zip(&beside[2..]);
    for (value, ((left, middle), right)) in row.iter_mut().zip(threes) {
        *value = (*value).min(left.min(middle).min(right) + 1);
    }
}

/// Lets each value fall to one more than the one before it.
fn relax_along<'a>(values: impl Iterator<Item = &'a mut u8>) {
    values.fold(MAX_CLEARANCE, |before, value| {
        *value = (*value).min(before + 1);
        *value
    });
}

fn least_of_blocks(tiles: &Patch, blocks: Area) -> Patch {
    const SIDE: usize = BLOCK_SIDE as usize;
    let mut least = Patch::from_fn(blocks, |_| MAX_CLEARANCE);
    let (left, width) = (blocks.x * BLOCK_SIDE, blocks.width * BLOCK_SIDE);
    for (y, least) in (blocks.y..).zip(least.rows_mut()) {
        for row in tiles.rows_of(Area::new(left, y * BLOCK_SIDE, width, BLOCK_SIDE)) {
            for (least, block) in least.iter_mut().zip(row.as_chunks::<SIDE>().0) {
                *least = block.iter().copied().fold(*least, u8::min);
            }
        }
    }
    least
}
