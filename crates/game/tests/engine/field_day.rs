//! Small games built in code.

use warband::{
    Area, Event, Game, OrderId, Outcome, Scenario, SquadId, SquadPlan, Team, Terrain, TileMap, Vec2,
};

pub const HOME: Team = Team::new(1);

pub fn map(width: i32, height: i32, rocks: &[Area]) -> TileMap {
    let mut map = TileMap::filled(width, height, Terrain::GROUND).unwrap();
    rocks.iter().for_each(|&rock| map.fill(rock, Terrain::ROCK));
    map
}

pub fn game(width: i32, height: i32, rocks: &[Area]) -> Game {
    Game::new(&Scenario::new(map(width, height, rocks))).unwrap()
}

pub fn plan(at: [f32; 2], units: &[(&str, u32)]) -> SquadPlan {
    units
        .iter()
        .fold(SquadPlan::new(HOME, at.into()), |plan, &(kind, count)| plan.with(kind, count))
}

pub fn positions(game: &Game, squad: SquadId) -> Vec<Vec2> {
    game.world().squad(squad).unwrap().members().map(|unit| unit.position()).collect()
}

/// The width and height of the box round some points.
pub fn extent(points: &[Vec2]) -> Vec2 {
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| points.iter().copied().reduce(pick).unwrap();
    corner(Vec2::max) - corner(Vec2::min)
}

/// Steps until all these orders are done, showing each tick to `watch`.
pub fn carry_out(game: &mut Game, orders: &[OrderId], mut watch: impl FnMut(&Game)) {
    let mut open = orders.to_vec();
    for _ in 0..4000 {
        game.step();
        watch(game);
        for event in game.events() {
            if let Event::OrderEnded { order, outcome, .. } = *event
                && open.contains(&order)
            {
                assert_eq!(outcome, Outcome::Done);
                open.retain(|&other| other != order);
            }
        }
        if open.is_empty() {
            return;
        }
    }
    panic!("the orders {open:?} never ended");
}
