//! Ramps that lead nowhere.

use std::collections::HashSet;

use warband_grid::{CostMap, TileMap};

use super::problem::{Fault, Problem};
use super::regions;

/// A warning for each of the largest ramps of which no tile has two different levels at its ends.
pub(super) fn flat_ramps(map: &TileMap) -> Vec<Problem> {
    const LISTED: usize = 10;
    if !map.has_levels() {
        return Vec::new();
    }
    let ramps =
        CostMap::new(map.width(), map.height(), |tile| map.ramp_ends(tile).is_some().into());
    let climbs = |&tile: &_| map.ramp_ends(tile).is_some_and(|[foot, top]| foot < top);
    let sound: HashSet<_> =
        map.bounds().tiles().filter(climbs).filter_map(|tile| ramps.region(tile)).collect();
    let flat = regions(&ramps).into_iter().filter(|ramp| !sound.contains(&ramp.id));
    let message = "this ramp does not join two different levels";
    flat.take(LISTED)
        .map(|it| Problem::new(Fault::FlatRamp, it.first.centre(), None, message.into()))
        .collect()
}
