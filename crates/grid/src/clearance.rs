//! How far each tile is from the nearest blocked one.

use crate::raster::Raster;
use crate::{Area, Tile};

/// Clearance is counted no further, which bounds the reach of an edit.
pub(crate) const MAX_CLEARANCE: u8 = 16;
pub(crate) const BLOCK_SIDE: i32 = 4;

/// Brings the clearance up to date after the tiles of `area` changed, by a two-pass distance
/// transform. Tiles beyond the edit's reach are already right, and serve as its boundary.
pub(crate) fn update(clearance: &mut Raster<u8>, area: Area, weights: &Raster<u8>) {
    let reach = area.grown(MAX_CLEARANCE.into()).intersection(clearance.bounds());
    let (rows, width) = (reach.y..reach.y + reach.height, reach.width as usize);
    for y in rows.clone() {
        let (row, above) = clearance.run_beside(Tile::new(reach.x - 1, y), reach.width + 2, true);
        for (value, &weight) in
            row[1..].iter_mut().zip(weights.run(Tile::new(reach.x, y), reach.width))
        {
            *value = if weight == 0 { 0 } else { MAX_CLEARANCE };
        }
        relax_across(&mut row[1..=width], above);
        relax_along(row[..=width].iter_mut());
    }
    for y in rows.rev() {
        let (row, below) = clearance.run_beside(Tile::new(reach.x - 1, y), reach.width + 2, false);
        relax_across(&mut row[1..=width], below);
        relax_along(row[1..].iter_mut().rev());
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

/// Brings the least clearance of each block up to date after [`update`].
pub(crate) fn update_blocks(blocks: &mut Raster<u8>, clearance: &Raster<u8>, area: Area) {
    let reach = area.grown(MAX_CLEARANCE.into()).intersection(clearance.bounds());
    reach.coarsened(BLOCK_SIDE).tiles().for_each(|block| {
        let tiles = Area::new(block.x * BLOCK_SIDE, block.y * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE);
        let rows = (0..BLOCK_SIDE).map(|y| clearance.run(tiles.first().offset(0, y), BLOCK_SIDE));
        let is_inside = clearance.bounds().contains(tiles.last());
        blocks.set(
            block,
            if is_inside { rows.flatten().fold(MAX_CLEARANCE, |a, &b| a.min(b)) } else { 0 },
        );
    });
}
