//! What a step costs, and which steps the map allows.

use warband_grid::{Area, CostMap, Tile};

/// The penalty of a tile that cannot be entered.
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
    let around = costs.weights_around(tile);
    let row =
        |y: usize| *around[y * CostMap::STRIDE..].first_chunk::<3>().expect("the map has a border");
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

/// For each of the [`STEPS`] that is `allowed`, the penalty of the tile entered plus that for
/// squeezing between two penalised tiles on a diagonal. With them, a bit for each step where
/// neither is impassable.
#[inline(always)]
pub(crate) fn penalties_around(
    penalty: &impl Fn(Tile) -> u8,
    from: Tile,
    allowed: u8,
) -> ([u16; 8], u8) {
    const SIDES: [[usize; 2]; 4] = [[NORTH, WEST], [NORTH, EAST], [SOUTH, WEST], [SOUTH, EAST]];
    // Written out, so that the eight share their arithmetic.
    macro_rules! entries {
        ($($step:literal)*) => {
            [$(if allowed >> $step & 1 == 1 { penalty(from.offset(STEPS[$step].0, STEPS[$step].1)) } else { 0 }),*]
        };
    }
    let entries = entries!(0 1 2 3 4 5 6 7);
    let (mut penalties, mut payable) = ([0; 8], allowed);
    for step in 0..STEPS.len() {
        let entry = entries[step];
        let squeeze = SIDES.get(step).map_or(0, |&[one, other]| entries[one].min(entries[other]));
        penalties[step] = u16::from(entry) + u16::from(squeeze);
        payable &= !(u8::from(entry.max(squeeze) == IMPASSABLE) << step);
    }
    (penalties, payable)
}

/// Whether a step has no penalty.
#[inline(always)]
pub(crate) fn is_free(penalty: &impl Fn(Tile) -> u8, from: Tile, to: Tile) -> bool {
    let is_straight = from.x == to.x || from.y == to.y;
    let sides = [Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
    penalty(to) == 0 && (is_straight || sides.into_iter().any(|side| penalty(side) == 0))
}
