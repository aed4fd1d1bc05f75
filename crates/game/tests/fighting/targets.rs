//! Sight, the choice of a target, the leash and calls for help.

use warband::{Effect, Order, Target};

use crate::field::*;

#[test]
fn trees_rock_and_a_games_own_terrain_block_sight_but_water_does_not() {
    for (symbol, is_seen) in [('T', false), ('@', false), ('r', false), ('W', true)] {
        let mut field = Field::new();
        field.paint([7, 0, 1, HEIGHT], symbol);
        field.spawn("bowman", RED, at(5, 5));
        let (walker, bird) =
            (field.spawn("dummy", BLUE, at(9, 5)), field.spawn("bird", BLUE, at(10, 6)));
        field.run(3 * SECOND);
        assert_eq!((field.is_hurt(walker), field.is_hurt(bird)), (is_seen, !is_seen), "{symbol}");
        assert_eq!(field.game.world().has_line_of_sight(at(5, 5), at(9, 5)), is_seen);
    }
}

#[test]
fn a_target_is_kept_when_a_nearer_one_turns_up() {
    let mut field = Field::new();
    let (red, first) =
        (field.spawn("bowman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(10, 5)));
    field.run(SECOND);
    field.spawn("dummy", BLUE, at(5, 7));
    field.run(4 * SECOND);
    assert!(field.attacks_by(red).iter().map(|&(_, to)| to).eq([Some(first); 5]));
}

#[test]
fn no_arrow_is_spent_on_one_who_is_as_good_as_dead() {
    let mut field = Field::new();
    let bowmen = [4, 5, 6].map(|y| field.spawn("bowman", RED, at(5, y)));
    let victims = [at(8, 5), at(9, 4), at(9, 6)].map(|at| field.spawn("weakling", BLUE, at));
    field.run(SECOND);
    assert_eq!(bowmen.map(|bowman| field.attacks_by(bowman).len()), [1; 3]);
    assert_eq!(victims.map(|victim| field.is_alive(victim)), [false; 3]);
}

#[test]
fn an_unordered_chase_ends_at_the_leash_and_an_ordered_one_does_not() {
    for is_ordered in [false, true] {
        let mut field = Field::new();
        let (red, blue) =
            (field.spawn("swordsman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(9, 5)));
        field.order(blue, Order::move_to(at(45, 5)));
        if is_ordered {
            field.order(red, Order::Attack(Target::Unit(blue)));
        }
        let mut furthest = 0.0_f32;
        for _ in 0..20 * SECOND {
            field.step();
            furthest = furthest.max(field.position(red).distance(at(5, 5)));
        }
        assert_eq!(field.is_hurt(blue), is_ordered);
        if !is_ordered {
            assert!((7.0..9.0).contains(&furthest), "{furthest}");
            assert!(field.position(red).distance(at(5, 5)) < 0.1);
        }
    }
}

#[test]
fn a_guard_that_is_teleported_out_of_a_fight_stays_where_it_lands() {
    let mut field = Field::new();
    let (red, blue) =
        (field.spawn("swordsman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(7, 5)));
    field.until(|field| field.is_hurt(blue));
    field.apply(Effect::Teleport { unit: red, to: at(40, 20) });
    field.run(3 * SECOND);
    assert_eq!(field.position(red), at(40, 20));
}

#[test]
fn idle_allies_answer_an_attack_they_cannot_see_unless_passive_or_far() {
    let mut field = Field::new();
    let (raider, victim) =
        (field.passive("bowman", BLUE, at(20, 5)), field.spawn("dummy", RED, at(15, 5)));
    let helper = field.spawn("swordsman", RED, at(11, 5));
    let idlers =
        [field.passive("swordsman", RED, at(14, 7)), field.spawn("swordsman", RED, at(4, 5))];
    field.order(raider, Order::Attack(Target::Unit(victim)));
    field.run(6 * SECOND);
    assert!(!field.attacks_by(helper).is_empty());
    assert_eq!(idlers.map(|unit| field.position(unit)), [at(14, 7), at(4, 5)]);
}
