//! Orders that fight.

use warband::{Order, Outcome, Queueing, SquadId, Target};

use crate::field::*;

/// The sides of the smallest upright box that holds a squad's centres.
fn extent(field: &Field, squad: SquadId) -> warband::Vec2 {
    let places = || field.members(squad).into_iter().map(|unit| field.position(unit));
    places().reduce(|a, b| a.max(b)).unwrap() - places().reduce(|a, b| a.min(b)).unwrap()
}

#[test]
fn a_fight_interrupts_a_queue_which_resumes_in_formation() {
    let mut field = Field::new();
    let red = field.squad("swordsman", 9, RED, at(4, 12));
    let shape = extent(&field, red);
    let enemies = [at(16, 8), at(17, 16)].map(|at| field.spawn("swordsman", BLUE, at));
    let first = field.order(red, Order::attack_move_to(at(32, 12)));
    let second = field.append(red, Order::move_to(at(42, 12)));
    field.until(|field| !enemies.iter().any(|&enemy| field.is_alive(enemy)));
    assert_eq!(field.outcome(first), None);
    assert_eq!([field.finish(first), field.finish(second)], [Outcome::Done; 2]);
    assert!(field.game.world().centre_of(red).unwrap().distance(at(42, 12)) < 0.5);
    assert!(extent(&field, red).distance(shape) < 0.7, "{}", extent(&field, red));
}

#[test]
fn an_attack_put_in_front_of_a_move_is_done_first() {
    let mut field = Field::new();
    let (red, blue) =
        (field.squad("swordsman", 4, RED, at(4, 4)), field.squad("weakling", 3, BLUE, at(20, 20)));
    let march = field.order(red, Order::move_to(at(42, 4)));
    field.run(SECOND);
    let attack = Order::Attack(Target::Squad(blue));
    let attack = field.game.queue_order(red, attack, Queueing::Interrupt).unwrap();
    assert_eq!((field.finish(attack), field.outcome(march)), (Outcome::Done, None));
    assert!(field.game.world().squad(blue).is_none());
    assert_eq!(field.finish(march), Outcome::Done);
    assert!(field.game.world().centre_of(red).unwrap().distance(at(42, 4)) < 0.5);
}

#[test]
fn a_patrol_fights_and_goes_on_while_a_move_walks_by() {
    let mut field = Field::new();
    let (red, blue) =
        (field.spawn("swordsman", RED, at(4, 4)), field.spawn("weakling", BLUE, at(14, 7)));
    let order = field.order(red, Order::move_to(at(26, 4)));
    field.finish(order);
    assert!(!field.is_hurt(blue));
    let patrol = field.order(red, Order::Patrol(at(4, 4)));
    for end in [at(4, 4), at(26, 4), at(4, 4)] {
        field.until(|field| field.position(red).distance(end) < 0.3);
    }
    assert_eq!((field.is_alive(blue), field.outcome(patrol)), (false, None));
}

#[test]
fn an_attack_across_water_goes_to_the_shore_and_ends_unreachable_unless_in_range() {
    for (kind, outcome) in [("swordsman", Outcome::Unreachable), ("bowman", Outcome::Done)] {
        let mut field = Field::new();
        field.paint([30, 0, 3, HEIGHT], 'W');
        let (red, blue) =
            (field.spawn(kind, RED, at(2, 9)), field.spawn("weakling", BLUE, at(33, 9)));
        let order = field.order(red, Order::Attack(Target::Unit(blue)));
        assert_eq!(field.finish(order), outcome);
        assert!(field.position(red).x > 27.0);
    }
}

#[test]
fn a_holder_strikes_what_is_in_reach_and_never_moves() {
    let mut field = Field::new();
    let red = field.spawn("swordsman", RED, at(5, 5));
    let [near, far] = [at(6, 5), at(5, 8)].map(|at| field.spawn("weakling", BLUE, at));
    field.order(red, Order::Hold);
    field.run(4 * SECOND);
    assert_eq!((field.is_alive(near), field.is_hurt(far)), (false, false));
    assert_eq!(field.position(red), at(5, 5));
}
