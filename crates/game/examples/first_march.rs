//! Nine footmen march round a wall.

use warband::{Area, Event, Game, Order, Scenario, SquadPlan, Team, Terrain, TileMap, Vec2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = TileMap::filled(40, 20, Terrain::GROUND)?;
    map.fill(Area::new(19, 0, 2, 14), Terrain::ROCK);
    let mut game = Game::new(&Scenario::new(map))?;

    let squad =
        game.spawn_squad(&SquadPlan::new(Team::new(1), Vec2::new(5.0, 5.0)).with("footman", 9))?;
    game.order(squad, Order::move_to(Vec2::new(35.0, 5.0)))?;

    while !game.events().iter().any(|event| matches!(event, Event::OrderEnded { .. })) {
        game.step();
    }
    for unit in game.world().units() {
        println!("{} {} stands at {:.1}", unit.kind().name, unit.id(), unit.position());
    }
    Ok(())
}
