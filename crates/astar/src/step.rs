//! What a step costs, and which steps the map allows.

use warband_grid::{CostMap, Tile};

/// The toll of a tile that cannot be entered.
pub const IMPASSABLE: u8 = u8::MAX;

/// The cost of a straight step at weight 1.
pub(crate) const STRAIGHT: u64 = 408;
/// 577/408 is the root of 2 to two parts in a million, and whole numbers make ties exact.
pub(crate) const DIAGONAL: u64 = 577;
/// The diagonals, then north, south, west and east.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)];

/// The cost at weight 1 of the shortest way over that many columns and rows.
#[inline]
pub(crate) fn octile(columns: u32, rows: u32) -> u64 {
    u64::from(columns.max(rows)) * STRAIGHT + u64::from(columns.min(rows)) * (DIAGONAL - STRAIGHT)
}

#[inline]
pub(crate) fn distance(one: Tile, other: Tile) -> u64 {
    octile(one.x.abs_diff(other.x), one.y.abs_diff(other.y))
}

/// The weight of a tile of the map, and a bit for each of the [`STEPS`] that may be taken from it.
#[inline(always)]
pub(crate) fn ways_out(costs: &CostMap, tile: Tile) -> (u8, u8) {
    let stride = costs.stride();
    let around = &costs.bordered_weights()[costs.index(tile) - stride - 1..][..2 * stride + 3];
    let open = |x: usize, y: usize| u8::from(around[y * stride + x] != 0);
    let (north, south, west, east) = (open(1, 0), open(1, 2), open(0, 1), open(2, 1));
    let diagonals = (open(0, 0) & north & west)
        | (open(2, 0) & north & east) << 1
        | (open(0, 2) & south & west) << 2
        | (open(2, 2) & south & east) << 3;
    (around[stride + 1], diagonals | north << 4 | south << 5 | west << 6 | east << 7)
}

/// The toll of the tile entered, plus that for squeezing between two tolled tiles on a diagonal.
/// `None` if either is impassable.
#[inline(always)]
pub(crate) fn step_toll(toll: &impl Fn(Tile) -> u8, from: Tile, to: Tile) -> Option<u64> {
    let entry = toll(to);
    let is_diagonal = from.x != to.x && from.y != to.y;
    let squeeze = match is_diagonal.then(|| toll(Tile::new(from.x, to.y))) {
        None | Some(0) => 0,
        Some(one_side) => one_side.min(toll(Tile::new(to.x, from.y))),
    };
    (entry.max(squeeze) != IMPASSABLE).then(|| u64::from(entry) + u64::from(squeeze))
}
