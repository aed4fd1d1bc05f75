//! Memory in games without end. `WARBAND_TICKS` sets the length of the war.

use warband::{
    Area, Effect, Event, Game, Kind, Order, Scenario, SquadPlan, Team, Terrain, TileMap, Vec2,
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

/// A squad too slow to get anywhere, with a gate on its route that flaps every few ticks.
fn flapping_gate(field_budget: Option<u32>, ticks: u32) -> (u32, u64) {
    let mut scenario = Scenario::new(TileMap::filled(200, 64, Terrain::GROUND).unwrap());
    scenario.settings.field_budget = field_budget;
    scenario.rules.add_kind(Kind::new("snail", 0.4, 0.01, 10.0)).unwrap();
    on_threads(1).install(|| {
        let mut game = Game::new(&scenario).unwrap();
        game.paint(Area::new(40, 0, 1, 40), Terrain::ROCK).unwrap();
        let squad = game
            .spawn_squad(&SquadPlan::new(Team::new(1), Vec2::new(20.0, 20.0)).with("snail", 4))
            .unwrap();
        game.order(squad, Order::move_to(Vec2::new(190.5, 20.5))).unwrap();
        let (mut routes, mut allocations) = (0, 0);
        for tick in 0..2 * ticks {
            if tick % 2 == 0 {
                let terrain = if tick % 4 == 0 { Terrain::ROCK } else { Terrain::GROUND };
                game.paint(Area::new(187, 20, 1, 1), terrain).unwrap();
                game.paint(Area::new(40, 41, 1, 1), terrain).unwrap();
            }
            let counted = allocation_counter::measure(|| game.step()).count_total;
            if tick >= ticks {
                routes += game.stats().planning.routes_answered;
                allocations += counted;
            }
        }
        (routes, allocations)
    })
}

#[test]
fn drawing_routes_again_and_again_allocates_nothing() {
    let (routes, allocations) = flapping_gate(None, 40);
    assert!(routes >= 10 && allocations == 0, "{routes} routes, {allocations} allocations");
}

#[test]
fn ceaseless_edits_and_a_tiny_budget_do_not_starve_a_march() {
    assert!(flapping_gate(Some(1), 1000).0 > 0);
}

/// Plays on, and counts the allocations and the blows.
fn allocations_and_hits(game: &mut Game, ticks: u32) -> (u64, usize) {
    (0..ticks).fold((0, 0), |(allocations, hits), _| {
        let counted = allocation_counter::measure(|| game.step()).count_total;
        let struck = game.events().iter().filter(|event| matches!(event, Event::Hit { .. }));
        (allocations + counted, hits + struck.count())
    })
}

#[test]
fn a_march_over_new_ground_allocates_nothing() {
    let scenario = Scenario::new(TileMap::filled(200, 40, Terrain::GROUND).unwrap());
    on_threads(1).install(|| {
        let mut game = Game::new(&scenario).unwrap();
        let plan = SquadPlan::new(Team::new(1), Vec2::new(10.0, 20.0)).with("footman", 100);
        let squad = game.spawn_squad(&plan).unwrap();
        game.order(squad, Order::move_to(Vec2::new(190.0, 20.0))).unwrap();
        allocations_and_hits(&mut game, 100);
        assert_eq!(allocations_and_hits(&mut game, 200), (0, 0));
        assert!(game.world().units().all(|unit| unit.position().x > 30.0));
    });
}

#[test]
fn carrying_out_order_after_order_stops_allocating() {
    let mut scenario = Scenario::new(TileMap::filled(96, 96, Terrain::GROUND).unwrap());
    scenario.settings.field_cache_mb = 1;
    on_threads(1).install(|| {
        let (mut game, mut dice) = (Game::new(&scenario).unwrap(), fastrand::Rng::with_seed(2));
        game.paint(Area::new(48, 10, 1, 76), Terrain::ROCK).unwrap();
        let squads = [20.0, 70.0].map(|y| {
            let plan = SquadPlan::new(Team::new(1), Vec2::new(20.0, y)).with("footman", 9);
            game.spawn_squad(&plan).unwrap()
        });
        let mut carry_out = |orders: usize| -> u64 {
            let allocations = squads.iter().cycle().take(orders).map(|&squad| {
                let goal = Vec2::new(dice.u8(4..92).into(), dice.u8(4..92).into());
                game.order(squad, Order::move_to(goal)).unwrap();
                allocations_and_hits(&mut game, 5).0
            });
            allocations.sum()
        };
        let (early, late) = (carry_out(1500), carry_out(200));
        // Now and then a list is still needed longer than ever before.
        assert!(early > 300 && late < 10, "{early} allocations, then {late}");
    });
}

#[test]
fn a_fight_that_has_settled_allocates_nothing() {
    let mut scenario = Scenario::new(TileMap::filled(48, 48, Terrain::GROUND).unwrap());
    for name in ["footman", "archer"] {
        let kind = scenario.rules.kinds().iter().find(|kind| kind.name == name).unwrap();
        let mut hardy = kind.clone();
        (hardy.name, hardy.hp) = (format!("hardy_{name}"), 1e5);
        scenario.rules.add_kind(hardy).unwrap();
    }
    on_threads(1).install(|| {
        let mut game = Game::new(&scenario).unwrap();
        for (team, [from, to]) in [(1, [14.0, 34.0]), (2, [34.0, 14.0])] {
            let plan = SquadPlan::new(Team::new(team), Vec2::new(from, 24.0));
            let plan = plan.with("hardy_footman", 30).with("hardy_archer", 10);
            let squad = game.spawn_squad(&plan).unwrap();
            game.order(squad, Order::attack_move_to(Vec2::new(to, 24.0))).unwrap();
        }
        allocations_and_hits(&mut game, 1500);
        let (allocations, hits) = allocations_and_hits(&mut game, 200);
        assert!(allocations == 0 && hits > 200, "{allocations} allocations, {hits} hits");
    });
}
