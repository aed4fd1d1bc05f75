//! Traffic that the trials leave out.

use std::collections::BTreeSet;

use warband::{Area, Game, Order, Tile, Vec2};

use crate::field_day::{carry_out, game, plan, positions};

/// Sends squads from the west to a wall with a gate in line and another to the south, and says how
/// many units took the southern one.
fn by_the_second_gate(squads: usize) -> usize {
    let walls = [Area::new(40, 0, 2, 20), Area::new(40, 21, 2, 11), Area::new(40, 34, 2, 10)];
    let mut game = game(80, 44, &walls);
    let orders: Vec<_> = (0..squads)
        .map(|index| {
            let at = [32.0 - 6.0 * (index / 2) as f32, 17.0 + 6.0 * (index % 2) as f32];
            let squad = game.spawn_squad(&plan(at, &[("footman", 20)])).unwrap();
            game.order(squad, Order::move_to(Vec2::new(at[0] + 42.0, at[1]))).unwrap()
        })
        .collect();
    let mut southerners = BTreeSet::new();
    carry_out(&mut game, &orders, |game: &Game| {
        let inside = |at: Vec2| Area::new(40, 32, 2, 2).contains(Tile::containing(at));
        southerners.extend(
            game.world().units().filter(|unit| inside(unit.position())).map(|unit| unit.id()),
        );
    });
    southerners.len()
}

#[test]
fn a_second_gate_is_used_only_when_the_first_is_jammed() {
    assert_eq!(by_the_second_gate(1), 0);
    assert!(by_the_second_gate(8) >= 40);
}

#[test]
fn idle_friends_go_back_to_where_they_stood() {
    let mut game = game(50, 20, &[]);
    let idlers = game.spawn_squad(&plan([25.0, 10.0], &[("footman", 16)])).unwrap();
    let marchers = game.spawn_squad(&plan([6.0, 10.0], &[("knight", 6)])).unwrap();
    let before = positions(&game, idlers);
    let order = game.order(marchers, Order::move_to(Vec2::new(44.0, 10.0))).unwrap();
    let mut were_moved = false;
    carry_out(&mut game, &[order], |game| were_moved |= positions(game, idlers) != before);
    (0..100).for_each(|_| game.step());
    assert!(were_moved);
    let after = positions(&game, idlers);
    // One that is held up stays where it is, but still covers the point it stood on.
    assert!(before.iter().all(|spot| after.iter().any(|at| at.distance(*spot) < 0.4)), "{after:?}");
}

#[test]
fn units_at_rest_sleep() {
    let mut game = game(60, 30, &[]);
    let squad = game.spawn_squad(&plan([8.0, 15.0], &[("footman", 50)])).unwrap();
    let order = game.order(squad, Order::move_to(Vec2::new(45.0, 15.0))).unwrap();
    let mut most_awake = 0;
    carry_out(&mut game, &[order], |game| most_awake = most_awake.max(game.stats().awake_units));
    (0..40).for_each(|_| game.step());
    assert_eq!((most_awake, game.stats().awake_units), (50, 0));
}
