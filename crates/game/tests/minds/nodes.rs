//! The nodes one at a time, and what is said of a faulty tree.

use warband::{Area, Game, Order, Scenario, Terrain, UnitId, Vec2};

use crate::{Play, assert_near, field, legs, start};

const CAST: &str = "
places.well = [16.5, 3.5]
day = { day = 1, night = 1 }
kinds.dummy = { radius = 0.4, speed = 2, hp = 50 }
kinds.actor = { like = 'archer', radius = 0.4, speed = 2, hp = 10, sight = 5 }
squads = [{ team = 1, units = { actor = 1 }, at = [8.5, 8.5], stance = 'passive' }]
";

fn scenario(tree: &str) -> Scenario {
    field(&format!("{CAST}minds.actor.tree = '''{tree}'''"))
}

/// A unit at (8.5, 8.5) that walks 0.1 tiles a tick.
fn acting(tree: &str) -> (Game, UnitId) {
    let game = start(&scenario(tree));
    let actor = game.all("actor")[0];
    (game, actor)
}

/// Whether a condition holds in the first tick, with an enemy at a point.
fn holds(condition: &str, enemy: [f32; 2], prepare: impl Fn(&mut Game)) -> bool {
    let (mut game, actor) = acting(&format!("(IF {condition} (HURT SELF 1) (HURT SELF 2))"));
    game.add("dummy", 2, enemy);
    prepare(&mut game);
    game.step();
    assert!(game.health(actor) < 10.0, "one branch runs");
    game.health(actor) == 9.0
}

#[test]
fn motion_nodes_take_the_unit_where_they_say() {
    for (tree, end) in [
        ("(MOVE FORWARD)", [8.6, 8.5]),
        ("(MOVE UP 1)", [8.5, 6.5]),
        ("(MOVE BACKWARD 1)", [6.5, 8.5]),
        ("(MOVE PLAYER 1)", [8.5, 10.5]),
        ("(MOVE AWAY dummy 1)", [8.5, 6.5]),
        ("(SET-VELOCITY X -1.3)", [5.9, 8.5]),
        ("(SEQUENCE (SET-VELOCITY 1 1) (WAIT 1.0) (SET-VELOCITY Y 0))", [10.5, 9.5]),
        ("(SEQUENCE (SET-VELOCITY 1 -1) (FLIP-DIRECTION VERTICAL))", [10.5, 10.5]),
        ("(SEQUENCE (FLIP-DIRECTION) (DASH 3 20))", [5.5, 8.5]),
        ("(SEQUENCE (FACE-PLAYER) (WAIT 1) (DASH 2 5))", [8.5, 10.5]),
        ("(REPEAT 3 (STEP LEFT 0.25))", [5.5, 8.5]),
        (r#"["SEQUENCE", [["MOVE", "FORWARD"], ["WAIT", 1.0], ["MOVE", "DOWN"]]]"#, [8.6, 8.6]),
    ] {
        let (mut game, actor) = acting(tree);
        game.add("dummy", 2, [8.5, 14.5]);
        game.add("dummy", 2, [23.5, 0.5]);
        game.run(40);
        assert!(game.at(actor).distance(end.into()) < 0.01, "{tree}: {}", game.at(actor));
    }
}

#[test]
fn a_parallel_ends_when_its_until_holds() {
    let fall = "(PARALLEL (UNTIL (IF-COLLIDED-VERTICAL WALL BOTTOM)) (REPEAT (MOVE DOWN)))";
    let (mut game, actor) = acting(&format!("(SEQUENCE {fall} (MOVE LEFT 1))"));
    game.run(200);
    assert_near(game.at(actor), [6.5, 15.6], 0.02);

    let (mut game, actor) =
        acting(&format!("(SEQUENCE {} (MOVE LEFT 1))", fall.replace("DOWN", "UP")));
    game.run(200);
    assert_near(game.at(actor), [8.5, 0.4], 0.02);
}

#[test]
fn a_mask_says_which_collisions_count() {
    for (mask, blocker, turns) in [
        ("WALL", "rock", true),
        ("WALL", "tower", false),
        ("OBSTACLE", "rock", false),
        ("OBSTACLE", "tower", true),
        ("WALL|OBSTACLE", "dummy", false),
        ("ENEMY&UNIT", "dummy", true),
        ("FRIEND", "dummy", false),
    ] {
        let (mut game, actor) =
            acting(&format!("(REPEAT (FLIP-DIRECTION-IF-COLLIDED {mask}) (MOVE FORWARD))"));
        match blocker {
            "rock" => game.paint(Area::new(10, 7, 1, 3), Terrain::ROCK).unwrap(),
            "tower" => drop(game.add("town_hall", 2, [12.0, 8.0])),
            _ => drop(game.add("dummy", 2, [10.5, 8.5])),
        }
        game.run(50);
        assert_eq!(game.at(actor).x < 8.0, turns, "{mask} at a {blocker}");
    }
}

#[test]
fn a_velocity_bounces_round_the_map() {
    let (mut game, actor) =
        acting("(SEQUENCE (SET-VELOCITY 5 5) (REPEAT (FLIP-DIRECTION-IF-COLLIDED)))");
    let long = legs(&game.trail(actor, 150)).into_iter().filter(|&(_, steps)| steps > 2);
    assert_eq!(long.map(|(way, _)| way).collect::<Vec<_>>(), [[1, 1], [1, -1], [-1, -1], [-1, 1]]);
}

#[test]
fn conditions_answer_as_the_world_stands() {
    for (condition, enemy, wanted) in [
        ("(IF-FACING-DIRECTION RIGHT)", [1.5, 8.5], true),
        ("(IF-FACING-DIRECTION LEFT)", [1.5, 8.5], false),
        ("(IF-FACING-DIRECTION PLAYER)", [14.5, 9.5], true),
        ("(IF-HEALTH-BELOW 10)", [1.5, 8.5], false),
        ("(IF-HEALTH-BELOW 10.5)", [1.5, 8.5], true),
        ("(IF-WOUNDED)", [1.5, 8.5], false),
        ("(IF-NEAR PLAYER 2.3)", [11.5, 8.5], true),
        ("(IF-NEAR PLAYER 2.1)", [11.5, 8.5], false),
        ("(IF-NEAR FRIEND 9)", [11.5, 8.5], false),
        ("(IF-NEAR well 10)", [1.5, 8.5], true),
        ("(IF-NEAR well 9)", [1.5, 8.5], false),
        ("(IF-TOUCHING dummy)", [9.3, 8.5], true),
        ("(IF-TOUCHING dummy)", [9.5, 8.5], false),
        ("(IF-SEES ENEMY)", [4.5, 8.5], true),
        ("(IF-SEES ENEMY)", [1.5, 8.5], false),
        ("(IF-SEES ENEMY 9 90)", [12.5, 11.5], true),
        ("(IF-SEES ENEMY 9 90)", [11.5, 12.5], false),
        ("(IF-TIME DAWN|DAY)", [1.5, 8.5], true),
        ("(IF-TIME NIGHT)", [1.5, 8.5], false),
        ("(IF-CHANCE 0 1)", [1.5, 8.5], false),
        ("(IF-CHANCE 1 1)", [1.5, 8.5], true),
    ] {
        assert_eq!(holds(condition, enemy, |_| {}), wanted, "{condition} with {enemy:?}");
    }
    for (terrain, wanted) in [(Terrain::ROCK, false), (Terrain::WATER, true)] {
        let screen = |game: &mut Game| game.paint(Area::new(6, 6, 1, 5), terrain).unwrap();
        assert_eq!(holds("(IF-SEES ENEMY)", [4.5, 8.5], screen), wanted);
    }
}

#[test]
fn the_nearest_enemy_is_the_one_that_brute_force_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    // Few enemies are listed, many are looked for, and many who are often asked for are sorted.
    for (askers, enemies) in [(40, 1), (40, 16), (2, 17), (2, 80), (100, 17), (100, 80)] {
        let (mut game, _) = acting("(HURT PLAYER 0.25)");
        // On whole tiles, so that there are ties.
        let mut within = |x| [random.u8(x).into(), random.u8(1..16).into()];
        for _ in 0..askers {
            game.add("actor", 1, within(1..12));
        }
        let all: Vec<_> = (0..enemies).map(|_| game.add("dummy", 2, within(16..24))).collect();
        let mut wanted = vec![50.0; enemies];
        for asker in game.all("actor") {
            let distance = |index: &usize| game.at(all[*index]).distance_squared(game.at(asker));
            wanted[(0..enemies).min_by_key(|index| distance(index).to_bits()).unwrap()] -= 0.25;
        }
        game.step();
        assert_eq!(all.into_iter().map(|unit| game.health(unit)).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_tree_gives_every_order() {
    for (order, name) in [
        ("move well", "move"),
        ("ATTACK-MOVE well", "attack_move"),
        ("patrol PLAYER", "patrol"),
        ("attack PLAYER", "attack"),
        ("attack well", "attack"),
        ("follow dummy", "follow"),
        ("approach dummy 1", "approach"),
        ("hold", "hold"),
        ("wait 3", "wait"),
    ] {
        let (mut game, actor) = acting(&format!("(ORDER {order})"));
        game.add("dummy", 2, [20.5, 14.5]);
        game.run(3);
        assert_eq!(game.current_order(actor).map(|queued| queued.name), Some(name));
    }
    let (mut game, actor) = acting("(SEQUENCE (WAIT 1) (ORDER stop))");
    game.order(actor, Order::Hold).unwrap();
    game.run(23);
    assert!(game.current_order(actor).is_none());
}

#[test]
fn an_order_succeeds_or_fails_as_it_ends() {
    for (is_walled_in, health) in [(false, 9.0), (true, 8.0)] {
        let (mut game, actor) =
            acting("(SELECTOR (SEQUENCE (ORDER move well) (HURT SELF 1)) (HURT SELF 2))");
        let wall = Area::new(12, 0, 1, if is_walled_in { 16 } else { 12 });
        game.paint(wall, Terrain::ROCK).unwrap();
        game.until(400, |game| game.health(actor) < 10.0);
        assert_eq!(game.health(actor), health);
        assert_eq!(game.at(actor).distance(Vec2::new(16.5, 3.5)) < 0.1, !is_walled_in);
    }
}

#[test]
fn an_interrupted_order_is_taken_back() {
    let (mut game, actor) = acting("(PARALLEL (UNTIL (IF-TIME NIGHT)) (ORDER move well))");
    game.run(19);
    assert!(game.current_order(actor).is_some());
    game.run(5);
    assert!(game.current_order(actor).is_none());
    assert_eq!(legs(&game.trail(actor, 10)), [([0, 0], 9)]);
}

#[test]
fn a_loop_that_never_waits_runs_once_a_tick() {
    let (mut game, actor) = acting("(REPEAT (REPEAT (HURT SELF 1)))");
    game.run(4);
    assert_eq!(game.health(actor), 6.0);
}

#[test]
fn a_fault_is_named_at_its_line_and_column_of_the_scenario() {
    for (tree, column, cause) in [
        ("(MOOVE UP)", 2, "unknown node `MOOVE`; did you mean `MOVE`?"),
        ("(MOVE PLAYR)", 7, "did you mean `PLAYER`?"),
        ("(ORDER move wel)", 13, "did you mean `well`?"),
        ("(ORDER move 3 4)", 8, "name the point in `[places]`"),
        ("(ORDER dance)", 8, "unknown order `dance`"),
        ("(STRIKE axe PLAYER)", 9, "`actor` has no attack `axe`"),
        ("(DASH 4 -1)", 9, "DASH needs tiles a second from 0.1 to 200, not `-1`"),
        ("(IF-TIME NOON)", 10, "the times of day are"),
        ("(FACE-PLAYER now)", 14, "FACE-PLAYER has no use for `now`"),
    ] {
        let error = Game::new(&scenario(&format!("(REPEAT\n{tree})"))).expect_err(tree);
        assert_eq!((error.line(), error.column()), (Some(26), Some(column)), "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
}
