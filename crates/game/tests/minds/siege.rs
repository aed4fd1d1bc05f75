//! What `maps/siege.toml` describes, one creature at a time.

use warband::minds::{DayCycle, TimeOfDay};
use warband::{Area, Event, Game, Scenario, Terrain, Tile, TileMap, UnitId, Vec2, Verdict};

use crate::{Play, assert_near, legs, periods, shipped, start};

const DAY: [f32; 4] = [900.0, 0.0, 0.0, 0.0];
const DUSK: [f32; 4] = [0.0, 900.0, 0.0, 0.0];
const NIGHT: [f32; 4] = [0.0, 0.0, 900.0, 0.0];
const CRYSTAL: Vec2 = Vec2::new(22.0, 22.0);

/// The crystal and the keeper alone, on open ground but for some rocks.
fn island([day, dusk, night, dawn]: [f32; 4], rocks: &[[i32; 4]]) -> Game {
    let mut scenario = shipped("siege.toml");
    scenario.map = TileMap::filled(44, 44, Terrain::GROUND).unwrap();
    for &[x, y, width, height] in rocks {
        scenario.map.fill(Area::new(x, y, width, height), Terrain::ROCK);
    }
    scenario.random_spawners.clear();
    scenario.day = Some(DayCycle { day, dusk, night, dawn });
    start(&scenario)
}

fn priorities(game: &Game, crab: UnitId) -> Vec<i32> {
    game.mind(crab).unwrap().tasks().map(|task| task.priority).collect()
}

#[test]
fn day_dusk_night_and_dawn_follow_each_other() {
    let mut scenario = shipped("siege.toml");
    scenario.random_spawners.clear();
    let mut game = start(&scenario);
    for (ticks, time) in [
        (700, TimeOfDay::Dusk),
        (120, TimeOfDay::Night),
        (800, TimeOfDay::Dawn),
        (100, TimeOfDay::Day),
    ] {
        assert_eq!(game.until(999, |game| game.hour().unwrap().time == time), ticks);
    }
    assert_eq!(game.hour().unwrap().days, 1);
}

#[test]
fn a_crab_wanders_by_day_and_pursues_at_dusk_and_night() {
    let mut game = island([20.0, 2.0, 2.0, 2.0], &[]);
    let crab = game.add("crab", 2, [6.5, 6.5]);
    let trail = game.trail(crab, 400);
    assert_eq!((game.task(crab), priorities(&game, crab)), ("wander", vec![1, 0, -1]));
    assert!(legs(&trail).len() > 6, "it goes now this way and now that");
    for _ in ["dusk", "night"] {
        let before = game.at(crab).distance(CRYSTAL);
        game.run(40);
        assert_eq!((game.task(crab), priorities(&game, crab)), ("pursue", vec![1, 2, -1]));
        assert!((before - game.at(crab).distance(CRYSTAL) - 3.2).abs() < 0.01);
    }
    game.step();
    assert_eq!(game.task(crab), "wander");
}

#[test]
fn a_crab_pursues_from_afar_and_out_of_sight() {
    let mut game = island(DUSK, &[[15, 10, 1, 20]]);
    let crab = game.add("crab", 2, [0.5, 22.0]);
    game.run(300);
    assert_near(game.at(crab), [14.65, 22.0], 0.02);
    assert_eq!(game.task(crab), "pursue", "before night it does not skirt");
}

#[test]
fn a_crab_turns_square_away_from_a_rocks_centre_and_rounds_its_corner() {
    for (y, away) in [(21.8, -1), (22.2, 1)] {
        let mut game = island(NIGHT, &[[15, 21, 1, 2]]);
        // The halves of the rock are separate tiles, whose centres are at 21.5 and 22.5.
        let crab = game.add("crab", 2, [12.5, y + away as f32 * 0.9]);
        game.until(100, |game| game.task(crab) == "skirt");
        assert_eq!(priorities(&game, crab), [1, 2, 3]);
        let mut trail = vec![game.at(crab)];
        game.until(200, |game| {
            let is_skirting = game.task(crab) == "skirt";
            trail.extend(is_skirting.then(|| game.at(crab)));
            !is_skirting
        });
        let legs = legs(&trail);
        assert_eq!((legs[0].0, legs[1]), ([0, away], ([1, 0], 12)), "{legs:?}");
        let crystal = game.all("crystal")[0];
        game.until(200, |game| game.health(crystal) < 300.0);
    }
}

#[test]
fn a_crab_that_is_stopped_again_turns_about() {
    let mut game = island(NIGHT, &[[15, 19, 1, 6], [12, 19, 3, 1]]);
    let crab = game.add("crab", 2, [13.5, 21.2]);
    game.until(100, |game| game.task(crab) == "skirt");
    let long = legs(&game.trail(crab, 90)).into_iter().filter(|&(_, steps)| steps > 2);
    assert_eq!(long.map(|(way, _)| way).take(3).collect::<Vec<_>>(), [[0, -1], [0, 1], [1, 0]]);
}

#[test]
fn by_day_no_rock_makes_a_crab_skirt() {
    let mut game = island(DAY, &[[4, 4, 3, 1], [4, 6, 3, 1], [4, 5, 1, 1], [6, 5, 1, 1]]);
    let crab = game.add("crab", 2, [5.5, 5.5]);
    for _ in 0..200 {
        game.step();
        assert_eq!(priorities(&game, crab), [1, 0, -1]);
    }
}

#[test]
fn a_crab_gnaws_through_a_wall_that_it_could_walk_round() {
    let mut game = island(NIGHT, &[]);
    let walls = [21.5, 22.5].map(|y| game.add("wall", 1, [15.5, y]));
    let crab = game.add("crab", 2, [12.5, 22.0]);
    let bites = game.attack_ticks(crab, 300);
    assert_eq!((bites.len(), periods(&bites)), (5, vec![60]));
    assert_eq!(walls.map(|wall| game.health(wall)), [70.0; 2], "it bites all that it touches");
    assert_eq!(game.task(crab), "pursue");
    let crystal = game.all("crystal")[0];
    game.until(700, |game| game.health(crystal) < 300.0);
    assert!(game.all("wall").is_empty());
}

#[test]
fn a_wandering_crab_bites_too() {
    let mut game = island(DAY, &[]);
    let wall = game.add("wall", 1, [5.5, 5.5]);
    let crab = game.add("crab", 2, [4.6, 5.5]);
    game.step();
    assert_eq!((game.task(crab), game.health(wall)), ("wander", 110.0));
}

#[test]
fn an_eel_takes_a_detour_only_within_two_steps_of_its_start() {
    // It starts 14 steps from the crystal's tile, and the way round the rock is `half` further.
    for (half, arrives) in [(1, true), (2, false)] {
        let mut game = island(DAY, &[[9, 22 - half, 1, 2 * half + 1]]);
        let eel = game.add("eel", 2, [8.5, 22.5]);
        let steps = |at: &Vec2| {
            let tile = Tile::containing(*at);
            (tile.x - 22).abs() + (tile.y - 22).abs()
        };
        let trail = game.trail(eel, 260);
        assert!(trail.iter().all(|at| steps(at) <= 16));
        assert_eq!(game.at(eel).distance(CRYSTAL) < 5.0, arrives);
    }
}

#[test]
fn an_eel_keeps_to_its_first_plan() {
    let mut game = island(DAY, &[]);
    let eel = game.add("eel", 2, [8.5, 22.5]);
    game.step();
    game.paint(Area::new(12, 22, 1, 1), Terrain::ROCK).unwrap();
    game.run(200);
    assert_near(game.at(eel), [11.65, 22.5], 0.05);
}

#[test]
fn an_eel_shoots_straight_so_a_wall_takes_the_shot() {
    let mut game = island(DAY, &[]);
    let eel = game.add("eel", 2, [17.5, 22.5]);
    game.until(10, |game| game.projectiles().len() == 1);
    let wall = game.add("wall", 1, [19.5, 22.5]);
    game.until(20, |game| {
        assert!(game.projectiles().all(|shot| shot.height == 0.0));
        game.health(wall) < 120.0
    });
    assert_eq!(game.health(game.all("crystal")[0]), 300.0);
    assert_eq!(periods(&game.attack_ticks(eel, 100)), [30]);
}

#[test]
fn a_watchtower_shoots_crabs() {
    let mut game = island(NIGHT, &[]);
    let tower = game.add("watchtower", 1, [18.5, 20.5]);
    game.add("crab", 2, [8.5, 22.5]);
    let is_its_kill =
        |event: &Event| matches!(event, Event::Died { killer, .. } if *killer == Some(tower));
    assert!(game.run(160).iter().any(is_its_kill));
    assert_eq!(game.kills(), Some(1));
}

#[test]
fn the_keeper_steps_from_tile_to_tile_at_an_interval() {
    let mut game = island(DAY, &[]);
    let keeper = game.hero().unwrap();
    game.steer([1.0, 0.0], None);
    game.run(9);
    game.steer([0.0, 0.0], None);
    game.run(20);
    assert_near(game.at(keeper), [25.5, 25.5], 1e-3);

    for (stick, end) in [
        ([1.0, 1.0], [25.5, 26.5]),
        ([-1.0, 1.0], [24.5, 26.5]),
        ([-1.0, -1.0], [24.5, 25.5]),
        ([1.0, -1.0], [25.5, 25.5]),
    ] {
        game.steer(stick, None);
        game.run(4);
        assert_near(game.at(keeper), end, 1e-3);
    }
}

#[test]
fn the_keeper_cannot_enter_an_occupied_tile() {
    let mut game = island(DAY, &[[23, 25, 1, 1]]);
    game.add("wall", 1, [21.5, 25.5]);
    game.add("footman", 1, [22.5, 26.5]);
    let keeper = game.hero().unwrap();
    for stick in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0]] {
        game.steer(stick, None);
        game.run(10);
        assert_eq!(game.at(keeper), Vec2::new(22.5, 25.5));
    }
    game.steer([0.0, -1.0], None);
    game.run(30);
    assert_near(game.at(keeper), [22.5, 23.5], 1e-3);
}

/// Plays to the end, building each morning what the demo allows, if `builds`.
fn outcome(scenario: &Scenario, builds: bool) -> Verdict {
    let mut game = start(scenario);
    let towers =
        [[20.5, 20.5], [23.5, 20.5], [23.5, 23.5], [20.5, 23.5], [21.5, 20.5], [23.5, 21.5]];
    let ring = Area::new(18, 18, 8, 9).rim().map(|tile| tile.centre().to_array());
    let ring: Vec<_> = ring.collect();
    while game.ending().is_none() {
        let hour = game.hour().unwrap();
        if builds && hour.time == TimeOfDay::Day && hour.progress == 0.0 {
            let days = hour.days as usize;
            for (kind, sites) in [
                ("watchtower", &towers[..2 + 2 * days]),
                ("wall", &ring[..ring.len().min(24 + 12 * days)]),
            ] {
                for &site in sites {
                    game.spawn_unit(kind, scenario.player, site.into()).ok();
                }
            }
        }
        game.step();
    }
    game.ending().unwrap().verdict
}

#[test]
fn the_siege_is_lost_without_building_and_won_with_it() {
    let scenario = shipped("siege.toml");
    assert_eq!(
        [false, true].map(|builds| outcome(&scenario, builds)),
        [Verdict::Defeat, Verdict::Victory]
    );
}
