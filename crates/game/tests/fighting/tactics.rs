//! Whole fights that a good player would win without loss of time or men.

use warband::{Effect, Order, Outcome, Placement, SquadId, SquadPlan, Target, Team, UnitId, Vec2};

use crate::field::*;

fn walls(
    field: &mut Field,
    team: Team,
    tiles: impl IntoIterator<Item = (i32, i32)>,
) -> Vec<UnitId> {
    tiles.into_iter().map(|(x, y)| field.spawn("wall", team, at(x, y))).collect()
}

fn mixed(field: &mut Field, kinds: &[(&str, u32)], point: Vec2) -> SquadId {
    let plan = kinds
        .iter()
        .fold(SquadPlan::new(RED, point), |plan, &(kind, count)| plan.with(kind, count));
    field.game.spawn_squad(&plan).unwrap()
}

#[test]
fn a_wind_up_that_began_in_range_lands_unless_the_target_is_thrown_clear() {
    for is_thrown in [false, true] {
        let mut field = Field::new();
        let (sniper, runner) =
            (field.spawn("sniper", RED, at(5, 5)), field.passive("dummy", BLUE, at(10, 5)));
        field.order(sniper, Order::Hold);
        field.run(4);
        field.order(runner, Order::move_to(at(40, 5)));
        if is_thrown {
            field.apply(Effect::KnockBack { unit: runner, by: Vec2::X * 8.0 });
        }
        field.run(2 * SECOND);
        assert_eq!(field.hits_on(runner).len(), usize::from(!is_thrown));
    }
}

#[test]
fn pursuers_keep_up_their_rate_on_a_slower_runner() {
    for (kind, least) in [("swordsman", 8), ("sniper", 4), ("hawk", 8)] {
        let mut field = Field::new();
        let (hunter, ox) = (field.spawn(kind, RED, at(2, 2)), field.spawn("ox", BLUE, at(6, 4)));
        field.order(ox, Order::move_to(at(45, 21)));
        field.order(hunter, Order::Attack(Target::Unit(ox)));
        field.run(6 * SECOND);
        field.log.clear();
        field.run(10 * SECOND);
        assert!(field.hits_on(ox).len() >= least, "{kind}: {}", field.hits_on(ox).len());
    }
}

#[test]
fn a_whole_squad_answers_a_blow_at_one_end() {
    let mut field = Field::new();
    let mut plan = SquadPlan::new(RED, at(0, 0)).with("giant", 3);
    plan.placement = Placement::Positions(vec![at(8, 12), at(24, 12), at(30, 12)]);
    let red = field.game.spawn_squad(&plan).unwrap();
    let (members, raider) = (field.members(red), field.passive("thorn", BLUE, at(4, 12)));
    field.order(raider, Order::Attack(Target::Unit(members[0])));
    field.until(|field| members.iter().all(|&member| !field.attacks_by(member).is_empty()));
    assert!(field.now() < 15 * SECOND);
}

#[test]
fn shooters_make_room_until_all_in_a_lane_can_fire() {
    let mut field = Field::new();
    [[16, 0, 20, 11], [16, 13, 20, 11]].into_iter().for_each(|rock| field.paint(rock, '@'));
    let (post, bows) =
        (field.spawn("post", BLUE, at(30, 11)), field.squad("bowman", 8, RED, at(8, 12)));
    field.order(bows, Order::Attack(Target::Unit(post)));
    field.run(20 * SECOND);
    assert_eq!(field.strikers_on(post, 2 * SECOND), 8);
}

#[test]
fn swordsmen_get_through_their_own_bowmen_in_a_lane() {
    let mut field = Field::new();
    [[12, 0, 36, 11], [12, 13, 36, 11], [31, 11, 1, 2]]
        .into_iter()
        .for_each(|rock| field.paint(rock, '@'));
    let post = field.spawn("post", BLUE, at(30, 11));
    for y in [11, 12] {
        field.spawn("bowman", RED, at(25, y));
    }
    let swords = field.squad("swordsman", 2, RED, at(8, 12));
    field.order(swords, Order::Attack(Target::Unit(post)));
    field.run(20 * SECOND);
    assert_eq!(field.strikers_on(post, 2 * SECOND), 4);
}

#[test]
fn guns_and_their_baggage_stay_out_of_a_towers_reach() {
    let mut field = Field::new();
    let (tower, red) = (
        field.spawn("tower", BLUE, at(28, 12)),
        mixed(&mut field, &[("catapult", 5), ("dummy", 3)], at(6, 12)),
    );
    let (members, order) =
        (field.members(red), field.order(red, Order::attack_move_to(at(42, 12))));
    assert_eq!((field.finish(order), field.is_alive(tower)), (Outcome::Done, false));
    assert!(!members.iter().any(|&member| field.is_hurt(member)));
}

#[test]
fn a_wall_is_broken_at_one_place_unless_the_way_round_is_quicker() {
    for is_ordered in [false, true] {
        for (gap, broken) in [(None, 1), (Some(8), 0)] {
            let mut field = Field::new();
            let wall =
                walls(&mut field, BLUE, (0..HEIGHT).filter(|&y| Some(y) != gap).map(|y| (24, y)));
            let (red, prize) = (
                field.squad("swordsman", 9, RED, at(5, 12)),
                field.passive("weakling", BLUE, at(40, 12)),
            );
            let order = field.order(
                red,
                if is_ordered {
                    Order::Attack(Target::Unit(prize))
                } else {
                    Order::attack_move_to(at(40, 12))
                },
            );
            assert_eq!((field.finish(order), field.is_alive(prize)), (Outcome::Done, false));
            assert_eq!(wall.iter().filter(|&&piece| field.is_hurt(piece)).count(), broken);
        }
    }
}

#[test]
fn the_weakest_piece_is_broken_though_a_long_way_round_is_open() {
    let mut field = Field::new();
    let wall = walls(&mut field, BLUE, (1..HEIGHT).map(|y| (24, y)));
    field.apply(Effect::Damage { unit: wall[16], amount: 390.0, source: None });
    let red = field.squad("swordsman", 4, RED, at(18, 20));
    let order = field.order(red, Order::attack_move_to(at(30, 20)));
    assert_eq!(field.finish(order), Outcome::Done);
    assert!(wall.iter().all(|&piece| field.is_hurt(piece) == (piece == wall[16])));
}

#[test]
fn a_move_breaks_nothing_and_nor_does_an_attack_move_at_its_own_walls() {
    for (team, order) in
        [(BLUE, Order::move_to(at(40, 12))), (RED, Order::attack_move_to(at(40, 12)))]
    {
        let mut field = Field::new();
        let wall = walls(&mut field, team, (0..HEIGHT).map(|y| (24, y)));
        field.spawn("post", BLUE, at(46, 1));
        let red = field.squad("swordsman", 4, RED, at(5, 12));
        let order = field.order(red, order);
        assert_eq!(field.finish(order), Outcome::Unreachable);
        field.run(2 * SECOND);
        assert!(!wall.iter().any(|&piece| field.is_hurt(piece)));
    }
}

#[test]
fn a_wall_raised_on_the_way_is_broken_too() {
    let mut field = Field::new();
    let red = field.squad("swordsman", 9, RED, at(5, 12));
    let order = field.order(red, Order::attack_move_to(at(40, 12)));
    field.run(2 * SECOND);
    walls(&mut field, BLUE, (0..HEIGHT).map(|y| (24, y)));
    assert_eq!(field.finish(order), Outcome::Done);
}

#[test]
fn an_attack_move_drops_a_bait_that_it_cannot_catch() {
    let mut field = Field::new();
    let (red, bait) =
        (field.squad("swordsman", 4, RED, at(6, 12)), field.spawn("hare", BLUE, at(12, 6)));
    for corner in [at(20, 6), at(20, 18), at(10, 18), at(10, 6)].repeat(9) {
        field.append(bait, Order::move_to(corner));
    }
    let order = field.order(red, Order::attack_move_to(at(44, 12)));
    assert_eq!(field.finish(order), Outcome::Done);
    assert!(field.now() < 40 * SECOND, "{}", field.now());
}

#[test]
fn an_attack_on_one_whom_holders_ring_in_ends_blocked() {
    let mut field = Field::new();
    for tile in warband::Area::new(27, 9, 7, 7).rim() {
        let holder = field.spawn("dummy", RED, tile.centre());
        field.order(holder, Order::Hold);
    }
    let (target, red) =
        (field.passive("dummy", BLUE, at(30, 12)), field.squad("swordsman", 9, RED, at(15, 12)));
    let order = field.order(red, Order::Attack(Target::Unit(target)));
    assert_eq!(field.finish(order), Outcome::Blocked);
}

#[test]
fn idle_units_step_out_of_a_fire_that_they_cannot_answer() {
    for kind in ["swordsman", "dummy"] {
        let mut field = Field::new();
        field.paint([20, 0, 2, HEIGHT], 'W');
        let (red, bowman) =
            (field.squad(kind, 4, RED, at(18, 12)), field.spawn("bowman", BLUE, at(22, 12)));
        field.order(bowman, Order::Hold);
        field.run(5 * SECOND);
        assert!(!field.attacks_by(bowman).is_empty());
        field.log.clear();
        field.run(3 * SECOND);
        assert_eq!((field.members(red).len(), field.attacks_by(bowman).len()), (4, 0));
    }
}

#[test]
fn nobody_waits_at_one_harmless_target_while_another_has_room() {
    let mut field = Field::new();
    let posts = [at(12, 12), at(19, 5)].map(|point| field.spawn("post", BLUE, point));
    let swords = field.squad("swordsman", 12, RED, at(13, 8));
    field.order(swords, Order::attack_move_to(at(13, 9)));
    field.run(15 * SECOND);
    assert_eq!(posts.map(|post| field.strikers_on(post, 2 * SECOND)).iter().sum::<usize>(), 12);
}

#[test]
fn those_who_wait_at_a_crowded_bridge_do_not_set_off_for_a_ford_beyond_their_leash() {
    let scenario =
        warband::Scenario::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/ford.toml"));
    let mut game = warband::Game::new(&scenario.unwrap()).unwrap();
    for _ in 0..650 {
        game.step();
        let guards = game.world().squad_named("footman").unwrap().members();
        let furthest = guards.map(|unit| unit.position().y - 32.5).fold(0.0, f32::max);
        assert!(furthest < 7.0, "{furthest} tiles south of the bridge at tick {}", game.tick());
    }
    assert!(game.world().units_of(BLUE).count() < 4, "of 14 who came");
}
