//! How a march answers what happens on the way.

use warband::{
    Area, Effect, Formation, Game, Modifier, Order, OrderId, Queueing, SquadId, Stat, UnitId, Vec2,
};

use crate::field_day::{carry_out, extent, game, plan, positions};

fn play(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.step());
}

fn send(game: &mut Game, squad: SquadId, to: [f32; 2]) -> OrderId {
    game.queue_order(squad, Order::move_to(to.into()), Queueing::Append).unwrap()
}

fn last_member(game: &Game, squad: SquadId) -> UnitId {
    game.world().squad(squad).unwrap().members().last().unwrap().id()
}

/// The share of its kind's speed at which a unit went in the last tick.
fn pace(game: &Game, unit: UnitId) -> f32 {
    let unit = game.world().unit(unit).unwrap();
    20.0 * unit.position().distance(unit.previous_position()) / unit.kind().speed
}

#[test]
fn a_line_becomes_a_column_on_the_march() {
    let (mut game, mut line) = (game(140, 40, &[]), plan([8.0, 20.0], &[("footman", 32)]));
    line.formation = Formation::Line;
    let squad = game.spawn_squad(&line).unwrap();
    send(&mut game, squad, [130.0, 20.0]);
    play(&mut game, 40);
    game.set_formation(squad, Formation::Column).unwrap();
    play(&mut game, 500);
    let size = extent(&positions(&game, squad));
    assert!(size.x > 12.0 && size.y < 2.5, "{size}");
}

#[test]
fn a_slowed_member_falls_behind_and_catches_up() {
    let mut game = game(100, 20, &[]);
    let squad = game.spawn_squad(&plan([6.0, 10.0], &[("footman", 9)])).unwrap();
    let (unit, modifier) = (last_member(&game, squad), Modifier::times(Stat::Speed, 0.2, 4.0));
    send(&mut game, squad, [95.0, 10.0]);
    game.apply(Effect::Modify { unit, modifier }).unwrap();
    play(&mut game, 80);
    assert!(extent(&positions(&game, squad)).x > 8.0);
    play(&mut game, 300);
    assert!(extent(&positions(&game, squad)).x < 3.0);
}

#[test]
fn a_squad_that_is_hit_runs_and_forms_up_again_once_clear() {
    let mut game = game(100, 20, &[]);
    let squad = game.spawn_squad(&plan([6.0, 10.0], &[("knight", 4), ("ballista", 1)])).unwrap();
    let (unit, knight) = (last_member(&game, squad), game.world().units().next().unwrap().id());
    send(&mut game, squad, [95.0, 10.0]);
    play(&mut game, 40);
    assert!(pace(&game, knight) < 0.6);
    game.apply(Effect::Damage { unit, amount: 1.0, source: Some(unit) }).unwrap();
    play(&mut game, 40);
    assert!(pace(&game, knight) > 0.95);
    play(&mut game, 500);
    assert!(extent(&positions(&game, squad)).x < 4.0);
}

#[test]
fn waypoints_are_passed_at_speed_and_a_lone_unit_passes_through_them() {
    for (kind, count) in [("footman", 1), ("footman", 9), ("dragon", 1)] {
        let mut game = game(60, 30, &[]);
        let squad = game.spawn_squad(&plan([5.0, 10.0], &[(kind, count)])).unwrap();
        let (unit, points) =
            (last_member(&game, squad), [[15.0, 10.0], [25.0, 12.0], [35.0, 12.0]]);
        let orders = points.map(|point| send(&mut game, squad, point));
        send(&mut game, squad, [55.0, 12.0]);
        play(&mut game, 30);
        for (order, point) in orders.into_iter().zip(points) {
            carry_out(&mut game, &[order], |game| {
                assert!(pace(game, unit) > 0.55, "{kind} at {}", game.tick())
            });
            let miss = game.world().centre_of(squad).unwrap().distance(point.into());
            // It is reported in the tick after, which makes up to two steps.
            assert!(miss < 0.5, "{count} {kind}: {miss}");
        }
    }
}

#[test]
fn a_waypoint_is_a_goal_again_when_what_followed_is_cancelled() {
    let mut game = game(40, 20, &[]);
    let squad = game.spawn_squad(&plan([5.0, 10.0], &[("footman", 4)])).unwrap();
    let [first, second] = [[15.0, 10.0], [35.0, 10.0]].map(|point| send(&mut game, squad, point));
    play(&mut game, 58);
    game.cancel(squad, second).unwrap();
    carry_out(&mut game, &[first], |_| {});
    play(&mut game, 20);
    assert!(game.world().centre_of(squad).unwrap().distance(Vec2::new(15.0, 10.0)) < 0.1);
}

#[test]
fn each_goes_as_far_as_it_can_and_follows_when_the_way_opens() {
    let wall = Area::new(30, 0, 2, 20);
    let mut game = game(90, 20, &[wall]);
    let squad = game.spawn_squad(&plan([6.0, 10.0], &[("footman", 6), ("dragon", 1)])).unwrap();
    let order = send(&mut game, squad, [50.0, 10.0]);
    carry_out(&mut game, &[order], |_| {});
    let places = positions(&game, squad);
    assert!(places[..6].iter().all(|at| (26.0..30.0).contains(&at.x)), "{places:?}");
    assert!(places[6].distance(Vec2::new(50.0, 10.0)) < 0.1);

    let order = send(&mut game, squad, [80.0, 10.0]);
    play(&mut game, 20);
    game.paint(wall, warband::Terrain::GROUND).unwrap();
    carry_out(&mut game, &[order], |_| {});
    assert!(positions(&game, squad).iter().all(|at| at.distance(Vec2::new(80.0, 10.0)) < 4.0));
}

#[test]
fn a_crowd_fills_the_ground_round_a_goal_just_beyond_a_gate() {
    let mut game = game(60, 40, &[Area::new(30, 0, 2, 19), Area::new(30, 21, 2, 19)]);
    let goal = Vec2::new(36.0, 20.0);
    let mut march = |index: u8| {
        let at = [24.0 - 5.0 * f32::from(index / 3), 15.0 + 5.0 * f32::from(index % 3)];
        let squad = game.spawn_squad(&plan(at, &[("footman", 10)])).unwrap();
        send(&mut game, squad, goal.into())
    };
    let orders: Vec<OrderId> = (0..9).map(&mut march).collect();
    carry_out(&mut game, &orders, |_| {});
    // Ninety stand within 6 tiles if they are packed as in a formation.
    for at in game.world().units().map(|unit| unit.position()) {
        assert!(at.x > 32.0 && at.distance(goal) < 9.0, "{at}");
    }
}

#[test]
fn lone_units_round_a_corner_several_abreast() {
    let mut game = game(60, 40, &[Area::new(26, 0, 8, 19)]);
    for tile in Area::new(14, 4, 10, 6).tiles() {
        let squad = game.spawn_squad(&plan(tile.centre().into(), &[("footman", 1)])).unwrap();
        send(&mut game, squad, [2.0 * tile.centre().x + 10.0, 2.0 * tile.centre().y - 6.0]);
    }
    // The first is round in 7 s, and in single file the last would be 16 s later.
    play(&mut game, 320);
    assert_eq!(game.world().units().filter(|unit| unit.position().x < 34.0).count(), 0);
}
