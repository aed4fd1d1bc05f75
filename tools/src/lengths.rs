//! Path lengths as the Moving AI benchmarks count them, found by the engine's own planners.

use std::iter::successors;

use warband_astar::{PathFinder, path_length};
use warband_flowfield::Field;
use warband_grid::{CostMap, TerrainCosts, Tile, TileMap};

/// Which planner finds the paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// A*, which gives the shortest length
    #[default]
    Astar,
    /// The route that follows the whole map's flow field, at most 1% longer
    Field,
}

/// The octile length from each start to its goal, or infinity. All walkable tiles cost 1.
pub fn lengths(
    map: &TileMap,
    queries: impl IntoIterator<Item = (Tile, Tile)>,
    method: Method,
) -> impl Iterator<Item = f64> {
    let costs = walkable(map);
    let mut finder = PathFinder::default();
    queries.into_iter().map(move |(start, goal)| match method {
        _ if !costs.connected(start, goal) => f64::INFINITY,
        Method::Astar => {
            finder.find(&costs, start, [goal]).map_or(f64::INFINITY, |path| path_length(&path))
        }
        Method::Field => path_length(&route(&Field::whole(&costs, goal), &costs, start)),
    })
}

/// The tiles along which a field leads from `start`.
pub(crate) fn route(field: &Field, costs: &CostMap, start: Tile) -> Vec<Tile> {
    successors(Some(start), |&tile| field.next(costs, tile)).collect()
}

/// Weight 1 wherever the built-in class `ground` can walk.
pub(crate) fn walkable(map: &TileMap) -> CostMap {
    let walking = TerrainCosts::walking();
    let is_open = |tile| {
        map.get(tile).and_then(|terrain| walking.get(terrain)).is_some() && !map.is_cliff(tile)
    };
    CostMap::new(map.width(), map.height(), |tile| is_open(tile).into())
}
