//! The connected parts of a map.

use std::cmp::Reverse;
use std::collections::HashMap;

use warband_grid::{CostMap, RegionId, Tile};

use super::problem::{Fault, Problem};

/// Open tiles that are all joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its id in the [`CostMap`].
    pub id: RegionId,
    /// Its first tile, row by row.
    pub first: Tile,
    /// How many tiles it has.
    pub tiles: usize,
}

/// Every region, from the largest.
pub fn regions(costs: &CostMap) -> Vec<Region> {
    let mut by_id = HashMap::new();
    for first in costs.bounds().tiles() {
        if let Some(id) = costs.region(first) {
            by_id.entry(id).or_insert(Region { id, first, tiles: 0 }).tiles += 1;
        }
    }
    let mut regions: Vec<Region> = by_id.into_values().collect();
    regions.sort_by_key(|region| (Reverse(region.tiles), region.first));
    regions
}

/// A warning for each of the largest regions but the first, and one for all the rest.
pub(super) fn cut_off(costs: &CostMap) -> Vec<Problem> {
    const LISTED: usize = 10;
    let regions = regions(costs);
    let others = regions.get(1..).unwrap_or_default();
    let (listed, rest) = others.split_at(others.len().min(LISTED));
    let warning = |at: &Region, text| Problem::new(Fault::CutOff, at.first.centre(), None, text);
    let single = |region: &Region| match region.tiles {
        1 => warning(region, "an open tile is cut off from the largest region".into()),
        tiles => warning(region, format!("{tiles} open tiles are cut off from the largest region")),
    };
    let summary = |first| warning(first, format!("{} smaller regions are cut off too", rest.len()));
    listed.iter().map(single).chain(rest.first().map(summary)).collect()
}
