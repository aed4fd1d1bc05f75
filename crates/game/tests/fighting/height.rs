//! Cliffs, ramps and high ground.

use warband::{Extensions, Order, Outcome, Target, Tile};

use crate::field::*;

#[test]
fn walkers_go_round_by_the_ramp_and_flyers_straight_over() {
    let mut field = Field::with_plateau(Extensions::default());
    let [walker, bird] = ["dummy", "bird"].map(|kind| field.spawn(kind, RED, at(20, 3)));
    let orders = [walker, bird].map(|unit| field.order(unit, Order::move_to(at(28, 3))));
    let mut furthest = [0.0_f32; 2];
    field.until(|field| {
        furthest = [0, 1].map(|it| furthest[it].max(field.position([walker, bird][it]).y));
        orders.iter().all(|&order| field.outcome(order) == Some(Outcome::Done))
    });
    assert!(furthest[0] > 20.0 && furthest[1] < 4.0, "{furthest:?}");
    assert!(!field.game.world().can_place(field.kind("barracks"), at(24, 8)));
}

#[test]
fn a_shooter_below_needs_a_spotter_and_one_above_does_not() {
    for kind in ["bowman", "gunner"] {
        let mut field = Field::with_plateau(Extensions::default());
        let (low, high) =
            (field.spawn(kind, RED, at(21, 5)), field.spawn("bowman", BLUE, at(25, 5)));
        field.order(low, Order::Hold);
        field.game.track_fog(RED, true).unwrap();
        let is_visible = |field: &Field| field.game.fog(RED).unwrap().is_visible(Tile::new(25, 5));
        field.run(3 * SECOND);
        assert_eq!(
            (field.is_hurt(low), field.is_hurt(high), is_visible(&field)),
            (true, false, false)
        );
        let bird = field.spawn("bird", RED, at(20, 3));
        field.order(bird, Order::Hold);
        field.resumes_exactly();
        assert!(field.is_hurt(high) && is_visible(&field), "{kind}");
    }
}

#[test]
fn those_ordered_on_an_unseen_target_climb_to_it() {
    for kind in ["swordsman", "bowman"] {
        let mut field = Field::with_plateau(Extensions::default());
        let (unit, target) =
            (field.spawn(kind, RED, at(23, 5)), field.spawn("post", BLUE, at(25, 5)));
        field.order(unit, Order::Attack(Target::Unit(target)));
        field.until(|field| field.is_hurt(target));
        assert_eq!(field.game.world().map().height_at(field.position(unit)), 1.0, "{kind}");
    }
}

#[test]
fn the_damage_rule_is_told_the_difference_in_height() {
    let rule = Extensions::default().damage_rule(|_, blow| 10.0 - 5.0 * blow.uphill);
    let mut field = Field::with_plateau(rule);
    let (low, high) = (field.spawn("hawk", RED, at(21, 5)), field.spawn("bowman", BLUE, at(25, 5)));
    field.run(2 * SECOND);
    assert_eq!([low, high].map(|unit| field.hits_on(unit)[0].2), [15.0, 5.0]);
}
