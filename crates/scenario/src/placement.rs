//! Where a squad's members stand, as far as the file alone decides that.

use std::iter::repeat_n;

use warband_grid::{Area, Tile, TileMap};
use warband_model::{Kind, Rules, SquadPlan};

/// The kind of each member of a squad, in the order in which they are placed.
pub fn members<'r>(squad: &SquadPlan, rules: &'r Rules) -> impl Iterator<Item = &'r Kind> {
    let batches = squad.units.iter().filter_map(|(name, count)| {
        Some(repeat_n(rules.kind(rules.kind_id(name)?)?, *count as usize))
    });
    batches.flatten()
}

/// A tile of `area` for each member while there are any: row by row, skipping blocked ones.
pub fn places_in<'r>(
    area: Area,
    members: impl Iterator<Item = &'r Kind>,
    map: &TileMap,
    rules: &Rules,
) -> impl Iterator<Item = (&'r Kind, Tile)> {
    let mut tiles = area.tiles();
    members.map_while(move |kind| {
        let class = rules.class(&kind.class)?;
        let is_open = |&tile: &Tile| {
            map.get(tile).and_then(|terrain| class.costs.get(terrain)).is_some()
                && (class.flying || !map.is_cliff(tile))
        };
        Some((kind, tiles.find(is_open)?))
    })
}
