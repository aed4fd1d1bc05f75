//! What a player does in mid-game costs what is near and what changed. Work and memory are counted,
//! never time.

use std::collections::BTreeSet;

use warband::minds::{MindPlan, TreeSource};
use warband::{Area, Effect, Game, Order, Scenario, Team, Terrain, Tile, TileMap, Vec2};

use crate::field_day::{HOME, carry_out, extent, map, plan, positions};

const KINDS: &str = r#"
map.rows = "."
[kinds]
titan = { radius = 8, speed = 2, hp = 9 }
racer = { radius = 0.4, speed = 150, hp = 9 }
scout = { like = "footman", sight = 40 }
"#;

fn scenario(map: TileMap) -> Scenario {
    let mut scenario = Scenario::parse(KINDS, "kinds", "").unwrap();
    scenario.map = map;
    scenario
}

fn start(map: TileMap) -> Game {
    Game::new(&scenario(map)).unwrap()
}

/// A map with a rock in every page of it, no two of them alike.
fn rocky(side: i32) -> TileMap {
    let pages = Area::new(0, 0, side / 64, side / 64).tiles().skip(1);
    let rock = |page: Tile| Area::new(page.x * 64 + 20 + page.y, page.y * 64 + 20 + page.x, 2, 2);
    map(side, side, &pages.map(rock).collect::<Vec<_>>())
}

fn bytes_of(act: impl FnOnce()) -> u64 {
    allocation_counter::measure(act).bytes_total
}

/// What each tick of some counts.
fn each_tick<T>(game: &mut Game, ticks: usize, count: impl Fn(&Game) -> T) -> Vec<T> {
    let tick = |_| {
        game.step();
        count(game)
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_new_size_a_first_gate_and_an_edit_after_a_snapshot_copy_little_of_a_large_map() {
    const SIDE: i32 = 1024;
    let mut game = start(rocky(SIDE));
    game.spawn_unit("footman", HOME, Vec2::splat(50.5)).unwrap();
    game.step();
    let acts: [fn(&mut Game); 4] = [
        |game| _ = game.spawn_unit("titan", HOME, Vec2::splat(12.0)).unwrap(),
        |game| _ = game.spawn_unit("gate", HOME, Vec2::splat(40.5)).unwrap(),
        |game| game.paint(Area::new(500, 500, 2, 2), Terrain::ROCK).unwrap(),
        |game| _ = game.spawn_unit("tower", HOME, Vec2::splat(300.0)).unwrap(),
    ];
    for (number, act) in acts.into_iter().enumerate() {
        let snapshot = game.snapshot();
        let bytes = bytes_of(|| {
            act(&mut game);
            game.step();
        });
        // One nav layer has more than four bytes for each tile, and there are several.
        assert!(bytes < (SIDE * SIDE) as u64, "act {number}: {bytes}");
        drop(snapshot);
    }
}

#[test]
fn the_first_route_of_a_new_size_is_sought_within_the_budget() {
    let mut game = start(map(1024, 1024, &[Area::new(500, 0, 4, 900)]));
    game.set_budgets(None, Some(50_000)).unwrap();
    let titan = game.spawn_unit("titan", HOME, Vec2::splat(20.0)).unwrap();
    game.order(titan, Order::move_to(Vec2::new(1000.0, 20.0))).unwrap();
    let ticks = each_tick(&mut game, 100, |game| game.stats().planning);
    assert!(ticks.iter().all(|tick| tick.field_work < 150_000));
    assert!(ticks[3].routes_pending == 1 && ticks[99].routes_pending == 0);
}

#[test]
fn a_flooded_crowd_is_moved_to_free_ground_for_a_like_work_each() {
    for (side, kind) in [(24, "footman"), (72, "footman"), (48, "catapult")] {
        let (mut game, count) =
            (start(map(200, 200, &[])), side * side / if kind == "footman" { 1 } else { 4 });
        game.spawn_squad(&plan([100.0, 100.0], &[(kind, count as u32)])).unwrap();
        game.step();
        let lake = Area::new(100 - side / 2, 100 - side / 2, side, side).grown(2);
        game.paint(lake, Terrain::WATER).unwrap();
        game.step();
        let work = game.stats().planning.field_work as i32;
        assert!((30 * count..150 * side * side).contains(&work), "{work} for {count}");
        let places = Vec::from_iter(game.world().units().map(|unit| unit.position()));
        let tiles = BTreeSet::from_iter(places.iter().map(|&at| Tile::containing(at)));
        assert_eq!(tiles.len(), places.len());
        assert!(
            tiles.iter().all(|&it| !lake.contains(it) && lake.grown(side / 2 + 8).contains(it))
        );
    }
}

#[test]
fn a_wall_through_a_crowd_looks_for_room_only_nearby() {
    let mut game = start(map(200, 200, &[]));
    game.spawn_squad(&plan([100.0, 100.0], &[("footman", 10_000)])).unwrap();
    game.step();
    game.paint(Area::new(100, 100, 1, 1), Terrain::ROCK).unwrap();
    game.step();
    assert!(game.stats().planning.field_work < 50_000, "{:?}", game.stats().planning);
    assert!(game.world().units().all(|it| Tile::containing(it.position()) != Tile::new(100, 100)));
}

fn minded(tree: &str) -> Game {
    let (mut scenario, mut mind) =
        (scenario(map(128, 128, &[Area::new(90, 30, 2, 60)])), MindPlan::default());
    mind.tree = Some(TreeSource::parse(tree).unwrap());
    scenario.minds.insert("grunt".into(), mind);
    scenario.squads =
        vec![plan([110.0, 60.0], &[("footman", 1)]), plan([50.0, 60.0], &[("grunt", 900)])];
    scenario.hero = Some(0);
    Game::new(&scenario).unwrap()
}

#[test]
fn minds_that_look_or_plan_too_much_take_turns_and_none_is_left_out() {
    for tree in ["(REPEAT (IF-SEES FRIEND (HURT THEM 0)) (MOVE UP))", "(FOLLOW-PLAN HERO 30)"] {
        let mut game = minded(tree);
        game.set_budgets(Some(8000), None).unwrap();
        let before = Vec::from_iter(game.world().units().map(|unit| unit.position()));
        let mut has_moved = vec![false; before.len()];
        let mut waited = 0;
        for _ in 0..200 {
            game.step();
            let stats = game.stats();
            assert!(stats.look_work < 280_000 && stats.planning.path_work <= 8000, "{stats:?}");
            waited += stats.minds_postponed;
            for (unit, has_moved) in game.world().units().zip(&mut has_moved) {
                *has_moved |=
                    game.insight().doing(unit.id()) == Some(warband::insight::Doing::Driven);
            }
        }
        assert!(waited > 0 && has_moved[1..].iter().all(|&it| it), "{tree}");
    }
}

#[test]
fn a_look_whose_finds_are_not_used_ends_with_the_first() {
    let mut game = minded("(REPEAT (IF-SEES FRIEND (MOVE UP)))");
    let ticks = each_tick(&mut game, 10, |game| *game.stats());
    assert!(
        ticks.iter().all(|it| (900..40 * 900).contains(&it.look_work) && it.minds_postponed == 0)
    );
}

#[test]
fn fog_keeps_to_its_budget_and_catches_up() {
    let mut game = start(map(256, 256, &[]));
    game.track_fog(HOME, true).unwrap();
    game.spawn_squad(&plan([128.0, 128.0], &[("scout", 600)])).unwrap();
    let last = game.spawn_unit("footman", HOME, Vec2::splat(5.5)).unwrap();
    let sees_last = |game: &Game| game.fog(HOME).unwrap().is_visible(Tile::new(5, 5));
    let ticks = each_tick(&mut game, 6, |game| (game.stats().fog_work, sees_last(game)));
    assert!(ticks.iter().all(|&(work, _)| work < 1_250_000), "{ticks:?}");
    assert_eq!([ticks[0].1, ticks[5].1, ticks[5].0 == 0], [false, true, true]);
    game.apply(Effect::Remove { unit: last }).unwrap();
    game.step();
    assert!(!sees_last(&game));
}

#[test]
fn a_lone_unit_holds_no_field_and_still_minds_an_edit_far_ahead() {
    let walls = [Area::new(30, 0, 2, 30), Area::new(300, 10, 2, 20)];
    let mut game = start(map(400, 40, &walls));
    let unit = game.spawn_unit("footman", HOME, Vec2::new(5.5, 5.5)).unwrap();
    let order = game.order(unit, Order::move_to(Vec2::new(390.5, 22.5))).unwrap();
    each_tick(&mut game, 5, |_| ());
    assert!(game.insight().route(unit).count() > 30);
    assert_eq!(game.insight().field_sectors(unit).count(), 0);
    game.paint(Area::new(300, 30, 2, 10), Terrain::ROCK).unwrap();
    carry_out(&mut game, &[order], |_| {});
}

#[test]
fn a_save_does_not_grow_with_the_orders_that_are_over() {
    let mut game = start(map(200, 60, &[Area::new(40, 0, 2, 50)]));
    let squad = game.spawn_squad(&plan([10.0, 10.0], &[("footman", 4)])).unwrap();
    let mut sizes = Vec::new();
    for round in 0..40 {
        game.order(squad, Order::move_to(Vec2::new(150.0 + round as f32, 5.0))).unwrap();
        each_tick(&mut game, 3, |_| ());
        game.order(squad, Order::Stop).unwrap();
        each_tick(&mut game, 70, |_| ());
        sizes.push(game.to_bytes().unwrap().len());
    }
    assert!(sizes[39] < sizes[0] * 5 / 4, "{sizes:?}");
}

#[test]
fn a_giant_or_a_racer_wakes_nobody_far_from_it() {
    let awake_beside = |kinds: &[&str]| {
        let mut game = start(map(256, 256, &[]));
        for (place, kind) in (1..).zip(kinds) {
            game.spawn_unit(kind, HOME, Vec2::new(30.0 * place as f32, 230.0)).unwrap();
        }
        game.spawn_squad(&plan([50.0, 50.0], &[("footman", 2500)])).unwrap();
        let walker = game.spawn_unit("footman", Team::new(1), Vec2::new(76.5, 40.5)).unwrap();
        game.order(walker, Order::move_to(Vec2::new(76.5, 60.5))).unwrap();
        each_tick(&mut game, 20, |game| game.stats().awake_units)[19]
    };
    assert_eq!(awake_beside(&["titan", "racer"]), awake_beside(&[]));
    assert!((1..50).contains(&awake_beside(&[])));
}

#[test]
fn reserves_halt_behind_a_full_front_and_come_up_as_it_thins() {
    let mut game = start(map(160, 14, &[]));
    let mut rear = Vec::new();
    for (team, onwards) in [(HOME, 1.0), (Team::new(2), -1.0)] {
        for line in 0..4 {
            let mut squad =
                plan([80.0 - onwards * (10.0 + 11.0 * line as f32), 7.0], &[("footman", 100)]);
            squad.team = team;
            let squad = game.spawn_squad(&squad).unwrap();
            game.order(squad, Order::attack_move_to(Vec2::new(80.0 + onwards * 70.0, 7.0)))
                .unwrap();
            rear.extend((line == 3).then_some(squad));
        }
    }
    let is_halted = |game: &Game, squad| {
        let members = game.world().squad(squad).unwrap().members();
        members.filter(|it| it.position() == it.previous_position()).count() >= 80
    };
    let halts = each_tick(&mut game, 400, |game| rear.iter().all(|&squad| is_halted(game, squad)));
    assert!(halts[200..].iter().filter(|&&halted| halted).count() > 50);
    assert!(rear.iter().all(|&squad| extent(&positions(&game, squad)).x > 8.0));
    let teams =
        |game: &Game| BTreeSet::from_iter(game.world().units().map(|unit| unit.team())).len();
    let has_ended = (0..12_000).any(|_| each_tick(&mut game, 1, teams)[0] < 2);
    assert!(has_ended);
}
