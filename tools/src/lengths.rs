//! Path lengths as the Moving AI benchmarks count them, found by the engine's own planners.

use std::iter::successors;

use warband::{Event, Game, Order, Outcome, Scenario, Snapshot, SquadPlan, Team, UnitView, Vec2};
use warband_astar::{PathFinder, path_length};
use warband_flowfield::Field;
use warband_grid::{Area, CostMap, Terrain, TerrainCosts, Tile, TileMap};

/// Which planner finds the paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// A*, which gives the shortest length
    #[default]
    Astar,
    /// The route that follows the whole map's flow field, at most 1% longer
    Field,
    /// The way that one footman really walks in a game, at any angle
    Lone,
    /// The same for a squad of nine, as the mean of its members
    Squad,
}

/// The length from each start to its goal, or infinity. All walkable tiles cost 1.
pub fn lengths(
    map: &TileMap,
    queries: impl IntoIterator<Item = (Tile, Tile)>,
    method: Method,
) -> impl Iterator<Item = f64> {
    let costs = walkable(map);
    let (mut finder, mut ground) = (PathFinder::default(), None);
    queries.into_iter().map(move |(start, goal)| match method {
        _ if !costs.connected(start, goal) => f64::INFINITY,
        Method::Astar => {
            finder.find(&costs, start, [goal]).map_or(f64::INFINITY, |path| path_length(&path))
        }
        Method::Field => path_length(&route(&Field::whole(&costs, goal), &costs, start)),
        Method::Lone | Method::Squad => {
            let game = Game::from(ground.get_or_insert_with(|| empty_game(&costs)).clone());
            let members = if method == Method::Lone { 1 } else { 9 };
            walk(game, members, [start, goal].map(Tile::centre)).unwrap_or(f64::INFINITY)
        }
    })
}

/// A game on the same open tiles, in which no route has to wait.
fn empty_game(costs: &CostMap) -> Snapshot {
    let bounds = costs.bounds();
    let mut map =
        TileMap::filled(bounds.width, bounds.height, Terrain::GROUND).expect("it is a map");
    let blocked = bounds.tiles().filter(|&tile| !costs.is_open(tile));
    blocked.for_each(|tile| map.fill(Area::spanning(tile, tile), Terrain::ROCK));
    let mut scenario = Scenario::new(map);
    scenario.settings.field_budget = Some(u32::MAX);
    Game::new(&scenario).expect("nothing is on it").snapshot()
}

/// The mean way of a squad's members, unless there is no room for it or it does not get there.
fn walk(mut game: Game, members: u32, [start, goal]: [Vec2; 2]) -> Option<f64> {
    let squad = SquadPlan::new(Team::new(1), start).with("footman", members);
    let (squad, mut walked) = (game.spawn_squad(&squad).ok()?, 0.0);
    game.order(squad, Order::move_to(goal)).ok()?;
    loop {
        game.step();
        let step = |unit: UnitView| f64::from(unit.position().distance(unit.previous_position()));
        walked += game.world().units().map(step).sum::<f64>();
        for event in game.events() {
            if let Event::OrderEnded { outcome, .. } = *event {
                return (outcome == Outcome::Done).then_some(walked / f64::from(members));
            }
        }
    }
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
