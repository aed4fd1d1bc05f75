//! A war without end. `WARBAND_TICKS` sets its length.

use warband::{
    Area, Effect, Event, Game, Order, Scenario, SquadPlan, Team, Terrain, TileMap, Vec2,
};

use crate::{on_threads, setting};

/// Keeps about 40 units a side fighting, while walls come and go. Returns how many fell.
fn wage_war(game: &mut Game, dice: &mut fastrand::Rng, ticks: u32) -> usize {
    let mut fallen = 0;
    for _ in 0..ticks {
        // With few places to go to, the cache of fields is full early on.
        let mut point = |x: f32| Vec2::new(x, 4.5 + 8.0 * f32::from(dice.u8(..4)));
        let now = game.tick().number();
        let side = now as usize % 2;
        let (team, home, goal) = (Team::new(side as u8), point([4.5, 43.5][side]), point(21.5));
        if game.world().units_of(team).count() < 36 {
            let plan = SquadPlan::new(team, home).with("grunt", 3).with("archer", 2);
            let extra = ["catapult", "dragon", "knight"][dice.usize(..3)];
            let squad = game.spawn_squad(&plan.with(extra, 1)).unwrap();
            game.order(squad, Order::Patrol(goal)).unwrap();
        }
        if now.is_multiple_of(100) {
            let terrain = if now.is_multiple_of(200) { Terrain::ROCK } else { Terrain::GROUND };
            game.paint(Area::new(23, 10, 2, 12), terrain).unwrap();
            let unit = game.world().units().next().unwrap().id();
            game.apply(Effect::Shield { unit, amount: 10.0, seconds: 1e6 }).unwrap();
        }
        game.step();
        fallen += game.events().iter().filter(|event| matches!(event, Event::Died { .. })).count();
    }
    fallen
}

#[test]
fn memory_and_the_size_of_a_save_stay_flat() {
    let mut scenario = Scenario::new(TileMap::filled(48, 32, Terrain::GROUND).unwrap());
    scenario.settings.field_cache_mb = 1;
    let tenth = setting("WARBAND_TICKS", 8000) / 10;
    // The counter sees one thread.
    let tenths = on_threads(1).install(|| {
        let (mut game, mut dice) = (Game::new(&scenario).unwrap(), fastrand::Rng::with_seed(1));
        game.track_fog(Team::new(0), true).unwrap();
        let mut held = 0;
        [(); 10].map(|()| {
            let mut fallen = 0;
            held += allocation_counter::measure(|| fallen = wage_war(&mut game, &mut dice, tenth))
                .bytes_current;
            let (tick, saved) = (game.tick(), game.to_bytes().unwrap().len() as i64);
            println!("tick {tick}: {fallen} more fell, {held} bytes held, {saved} bytes saved");
            assert!(fallen > tenth as usize / 40, "the war has died down");
            [held, saved]
        })
    });
    for (index, what) in ["memory", "the save"].into_iter().enumerate() {
        let most = |tenths: &[[i64; 2]]| tenths.iter().map(|sizes| sizes[index]).max().unwrap();
        let (early, late) = (most(&tenths[..5]), most(&tenths[5..]));
        assert!(late < early + early / 5, "{what} grew from {early} to {late} bytes");
    }
}
