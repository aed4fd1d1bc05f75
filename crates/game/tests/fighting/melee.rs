//! The tiles round a target.

use warband::{Activity, Effect, Order, SquadId, Target, UnitId, Vec2};

use crate::field::*;

fn set_on(field: &mut Field, kind: &str, count: u32, from: Vec2, target: UnitId) -> SquadId {
    let squad = field.squad(kind, count, RED, from);
    field.order(squad, Order::Attack(Target::Unit(target)));
    squad
}

#[test]
fn several_squads_fill_every_tile_and_the_surplus_stands_still() {
    let mut field = Field::new();
    let post = field.spawn("post", BLUE, at(20, 12));
    let squads = [at(8, 12), at(32, 6)].map(|from| set_on(&mut field, "swordsman", 7, from, post));
    field.run(12 * SECOND);
    let units = squads.map(|squad| field.members(squad)).concat();
    let stood: Vec<_> = units.iter().map(|&unit| field.position(unit)).collect();
    assert_eq!(field.strikers_on(post, 3 * SECOND), 8);
    assert!(units.iter().map(|&unit| field.position(unit)).eq(stood));
    let waiting = units.iter().filter(|&&unit| field.unit(unit).activity() == Activity::Waiting);
    assert_eq!(waiting.count(), 6);
}

#[test]
fn one_who_waits_steps_in_when_a_tile_frees() {
    let mut field = Field::new();
    field.paint([21, 0, 1, HEIGHT], '@');
    let post = field.spawn("post", BLUE, at(20, 12));
    set_on(&mut field, "swordsman", 8, at(12, 12), post);
    field.run(10 * SECOND);
    assert_eq!(field.strikers_on(post, 2 * SECOND), 5, "a wall takes three of the eight");
    field.apply(Effect::Remove { unit: field.hits_on(post)[0].1 });
    field.run(4 * SECOND);
    assert_eq!(field.strikers_on(post, 2 * SECOND), 5);
}

#[test]
fn large_targets_have_more_tiles_and_large_attackers_take_more() {
    for (attacker, count, target, strikers) in [
        ("swordsman", 22, "keep", 18..=18),
        ("swordsman", 14, "ox", 8..=12),
        ("giant", 6, "post", 3..=4),
    ] {
        let mut field = Field::new();
        let victim =
            field.spawn(target, BLUE, Vec2::new(24.0, 12.0) + 0.5 * f32::from(target == "post"));
        let squad = set_on(&mut field, attacker, count, at(12, 12), victim);
        field.run(20 * SECOND);
        let seen = field.strikers_on(victim, 2 * SECOND);
        assert!(strikers.contains(&seen), "{seen} of {attacker} on {target}");
        assert!(field.worst_overlap(&field.members(squad)) < 0.1);
    }
}

#[test]
fn a_moving_target_is_struck_on_its_way_and_surrounded_where_it_stops() {
    let mut field = Field::new();
    let ox = field.spawn("ox", BLUE, at(10, 12));
    set_on(&mut field, "swordsman", 6, at(5, 12), ox);
    let order = field.order(ox, Order::move_to(at(42, 12)));
    field.run(8 * SECOND);
    assert!(field.hits_on(ox).len() >= 6, "{}", field.hits_on(ox).len());
    field.finish(order);
    field.run(6 * SECOND);
    assert_eq!(field.strikers_on(ox, 2 * SECOND), 6);
}

#[test]
fn a_path_budget_of_one_still_gets_everyone_round_a_wall() {
    let mut field = Field::new();
    field.game.set_budgets(Some(1), None).unwrap();
    field.paint([16, 9, 1, 7], '@');
    let post = field.spawn("post", BLUE, at(19, 12));
    set_on(&mut field, "swordsman", 3, at(13, 12), post);
    let mut work = 0;
    for _ in 0..30 * SECOND {
        field.step();
        assert!(field.game.stats().planning.path_work <= 1);
        work += field.game.stats().planning.path_work;
    }
    assert!(work > 0);
    assert_eq!(field.strikers_on(post, 2 * SECOND), 3);
}

#[test]
fn in_an_even_battle_the_rear_ranks_wait_and_all_get_their_turn() {
    let mut field = Field::new();
    let squads = [(RED, 12, 36), (BLUE, 36, 12)].map(|(team, from, to)| {
        let squad = field.squad("swordsman", 64, team, at(from, 12));
        field.order(squad, Order::attack_move_to(at(to, 12)));
        squad
    });
    let units = squads.map(|squad| field.members(squad)).concat();
    field.run(7 * SECOND);
    let count =
        |wanted| field.game.world().units().filter(|unit| unit.activity() == wanted).count();
    let counts = [Activity::Engaged, Activity::Waiting, Activity::Moving].map(count);
    assert!(counts[0] >= 20 && counts[1] > counts[2], "{counts:?}");
    field.until(|field| squads.iter().any(|&squad| field.game.world().squad(squad).is_none()));
    assert!(units.iter().filter(|&&unit| !field.attacks_by(unit).is_empty()).count() > 115);
}

#[test]
fn a_crowd_across_a_river_does_not_halt_an_attack_move() {
    let mut field = Field::new();
    field.paint([0, 10, WIDTH, 2], 'W');
    let red = field.squad("swordsman", 9, RED, at(4, 7));
    field.squad("dummy", 25, BLUE, at(24, 14));
    let order = field.order(red, Order::attack_move_to(at(44, 7)));
    assert_eq!(field.finish(order), warband::Outcome::Done);
}
