//! The check that saves most searches: is the straight line free?

use warband_grid::{CostMap, Tile};

use crate::step::step_toll;

/// The longest line that is tried, in steps. The check cannot pause, so it has to be short.
const LONGEST_LINE: usize = 63;

/// The tiles along the line, if no path can be cheaper: all lightest, and free of tolls.
pub(crate) fn free_line(
    costs: &CostMap,
    toll: &impl Fn(Tile) -> u8,
    start: Tile,
    goal: Tile,
) -> Option<Vec<Tile>> {
    let (columns, rows) = (goal.x - start.x, goal.y - start.y);
    let (long, short) = (columns.abs().max(rows.abs()), columns.abs().min(rows.abs()));
    let diagonal = (columns.signum(), rows.signum());
    let straight = if columns.abs() > rows.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };

    let mut buffer = [start; LONGEST_LINE + 1];
    let line = buffer.get_mut(..=long as usize)?;
    let (mut from, mut drift) = (start, long / 2);
    let weight = |x, y| costs.bordered_weights()[costs.index(Tile::new(x, y))];
    for tile in &mut line[1..] {
        drift += short;
        let (across, down) = if drift >= long { diagonal } else { straight };
        drift -= if drift >= long { long } else { 0 };
        let to = from.offset(across, down);
        // The last two are the corners of a diagonal step, or the ends of a straight one.
        let lightest = weight(from.x, from.y) == costs.cheapest();
        let open = weight(to.x, to.y).min(weight(from.x, to.y)).min(weight(to.x, from.y)) != 0;
        if !(lightest && open && step_toll(toll, from, to) == Some(0)) {
            return None;
        }
        (*tile, from) = (to, to);
    }
    Some(line.to_vec())
}
