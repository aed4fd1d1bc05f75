//! The check that saves most searches: is the straight line free?

use warband_grid::{CostMap, Tile};

use crate::step::step_toll;

/// The longest line that is tried, in steps. The check cannot pause, so it has to be short.
const LONGEST_LINE: i32 = 63;

/// The tiles along the line, if no path can be cheaper: all lightest, and free of tolls.
pub(crate) fn free_line(
    costs: &CostMap,
    toll: &impl Fn(Tile) -> u8,
    start: Tile,
    goal: Tile,
) -> Option<Vec<Tile>> {
    let (columns, rows) = (goal.x - start.x, goal.y - start.y);
    let (long, short) = (columns.abs().max(rows.abs()), columns.abs().min(rows.abs()));
    (long <= LONGEST_LINE).then_some(())?;
    let diagonal = (columns.signum(), rows.signum());
    let straight = if columns.abs() > rows.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };
    // The share of the steps that are diagonal, in 65,536ths.
    let slope = (short << 16) / long.max(1);
    let tile = |count: i32| {
        let diagonals = (count * slope + (1 << 15)) >> 16;
        let along = |diagonal, straight| diagonals * diagonal + (count - diagonals) * straight;
        start.offset(along(diagonal.0, straight.0), along(diagonal.1, straight.1))
    };

    let (weights, stride) = (costs.bordered_weights(), costs.stride() as isize);
    let (mut from, mut index) = (start, costs.index(start));
    for to in (1..=long).map(tile) {
        let (across, down) = ((to.x - from.x) as isize, (to.y - from.y) as isize * stride);
        let weight = |offset: isize| weights[index.wrapping_add_signed(offset)];
        // The last two are the corners of a diagonal step, or the ends of a straight one.
        let is_open = (weight(across + down) != 0) & (weight(across) != 0) & (weight(down) != 0);
        if !(is_open & (weight(0) == costs.cheapest()) && step_toll(toll, from, to) == Some(0)) {
            return None;
        }
        (from, index) = (to, index.wrapping_add_signed(across + down));
    }
    Some((0..long + 1).map(tile).collect())
}
