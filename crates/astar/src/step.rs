//! What a step costs, and which steps the map allows.

use warband_grid::{Area, CostMap, Tile};

/// The toll of a tile that cannot be entered.
pub const IMPASSABLE: u8 = u8::MAX;

/// The cost of a straight step at weight 1.
pub(crate) const STRAIGHT: u64 = 408;
/// 577/408 is the root of 2 to two parts in a million, and whole numbers make ties exact.
pub(crate) const DIAGONAL: u64 = 577;
/// The diagonals, then north, south, west and east.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)];
pub(crate) const NORTH: usize = 4;
pub(crate) const SOUTH: usize = 5;
pub(crate) const WEST: usize = 6;
pub(crate) const EAST: usize = 7;

/// Given a bit for each straight step that is open, the steps that pass no blocked corner.
const WITHOUT_CUT_CORNERS: [u8; 16] = {
    let (mut table, mut open) = ([0; 16], 0);
    while open < 16 {
        let (north_south, west, east) = (open & 1 | (open & 2) << 1, open >> 2 & 1, open >> 3);
        table[open as usize] = 0xf0 | (north_south * (west | east << 1));
        open += 1;
    }
    table
};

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
    let around = &costs.bordered_weights()[costs.index(tile) - stride - 1..];
    let row = |y: usize| *around[y * stride..].first_chunk::<3>().expect("the map has a border");
    let rows = [row(0), row(1), row(2)];
    let is_open = |(x, y): (i32, i32)| rows[(y + 1) as usize][(x + 1) as usize] != 0;
    let open = STEPS.into_iter().rev().fold(0, |bits, step| bits + bits + u8::from(is_open(step)));
    (rows[1][1], open & WITHOUT_CUT_CORNERS[usize::from(open >> 4)])
}

/// How many tiles from the start of a path can be walked on the map as it is now.
pub(crate) fn walkable_length(costs: &CostMap, path: &[Tile]) -> usize {
    let is_open =
        |step: &&[Tile]| Area::spanning(step[0], step[1]).tiles().all(|tile| costs.is_open(tile));
    1 + path.windows(2).take_while(is_open).count()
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
