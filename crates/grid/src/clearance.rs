//! How far each tile is from the nearest blocked one.

use crate::raster::Raster;
use crate::{Area, Tile};

/// Clearance is counted no further, which bounds the reach of an edit.
pub(crate) const MAX_CLEARANCE: u8 = 16;
pub(crate) const BLOCK_SIDE: i32 = 4;

/// Brings the clearance up to date after the tiles of `area` changed, by a two-pass distance
/// transform. Tiles beyond the edit's reach are already right, and serve as its boundary.
pub(crate) fn update(clearance: &mut Raster<u8>, area: Area, is_open: impl Fn(Tile) -> bool) {
    let reach = area.grown(MAX_CLEARANCE.into()).intersection(clearance.bounds());
    let (columns, rows) = (reach.x..reach.x + reach.width, reach.y..reach.y + reach.height);
    let stride = clearance.stride();
    for tile in reach.tiles() {
        clearance.set(tile, if is_open(tile) { MAX_CLEARANCE } else { 0 });
    }
    let mut relax = |tile: Tile| {
        let (index, values) = (clearance.index(tile), clearance.values());
        let lowest = |middle: usize| values[middle - 1].min(values[middle]).min(values[middle + 1]);
        let nearest = lowest(index - stride).min(lowest(index)).min(lowest(index + stride));
        clearance.set(tile, values[index].min(nearest + 1));
    };
    for y in rows.clone() {
        columns.clone().for_each(|x| relax(Tile::new(x, y)));
    }
    for y in rows.rev() {
        columns.clone().rev().for_each(|x| relax(Tile::new(x, y)));
    }
}

/// Brings the least clearance of each block up to date after [`update`].
pub(crate) fn update_blocks(blocks: &mut Raster<u8>, clearance: &Raster<u8>, area: Area) {
    let reach = area.grown(MAX_CLEARANCE.into()).intersection(clearance.bounds());
    for block in reach.coarsened(BLOCK_SIDE).tiles() {
        let tiles =
            Area::new(block.x * BLOCK_SIDE, block.y * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE).tiles();
        blocks.set(block, tiles.map(|tile| clearance.get(tile)).min().unwrap_or(0));
    }
}
