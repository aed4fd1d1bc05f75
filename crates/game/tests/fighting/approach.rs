//! Getting near a unit or structure.

use std::collections::BTreeSet;

use warband::{Effect, Error, Order, Outcome, Tile, Vec2};

use crate::field::*;

#[test]
fn an_approach_ends_within_its_range_of_anything() {
    for kind in ["post", "keep", "dummy", "ox", "tower"] {
        for range in [0.0, 0.3, 0.75, 1.5, 6.0] {
            let mut field = Field::new();
            field.paint([20, 4, 1, 16], '@');
            let (unit, target) =
                (field.spawn("dummy", RED, at(3, 11)), field.spawn(kind, RED, at(38, 12)));
            let stood = field.position(target);
            let order = field.order(unit, Order::Approach { target, range });
            assert_eq!(field.finish(order), Outcome::Done, "{kind} within {range}");
            let gap = field.gap(unit, target);
            assert!(
                (range - 1.6..f32::max(range, 0.75) + 0.05).contains(&gap),
                "{gap} from {kind} for {range}"
            );
            assert!(field.position(target).distance(stood) < 0.5, "{kind} within {range}");
        }
    }
}

#[test]
fn workers_share_out_the_tiles_round_a_building_though_they_could_stack() {
    let mut field = Field::new();
    let target = field.spawn("barracks", RED, Vec2::new(25.0, 12.5));
    let squad = field.squad("worker", 20, RED, at(8, 12));
    let order = field.order(squad, Order::Approach { target, range: 0.75 });
    assert_eq!(field.finish(order), Outcome::Done);
    let near = field.members(squad).into_iter().filter(|&unit| field.gap(unit, target) < 0.8);
    let tiles: Vec<_> = near.map(|unit| Tile::containing(field.position(unit))).collect();
    assert_eq!((tiles.len(), BTreeSet::from_iter(&tiles).len()), (14, 14));
}

#[test]
fn an_approach_catches_up_with_a_mover_and_strikes_no_enemy() {
    let mut field = Field::new();
    let (unit, target) =
        (field.passive("swordsman", RED, at(3, 3)), field.spawn("ox", BLUE, at(10, 10)));
    field.order(target, Order::move_to(at(45, 10)));
    let order = field.order(unit, Order::Approach { target, range: 0.75 });
    assert_eq!(field.finish(order), Outcome::Done);
    assert!(field.gap(unit, target) < 1.5 && field.position(target).x < 40.0);
    assert!(!field.is_hurt(target));
}

#[test]
fn an_approach_ends_when_there_is_no_way_or_no_target() {
    let mut field = Field::new();
    field.paint([30, 0, 3, HEIGHT], 'W');
    let (unit, target) = (field.spawn("dummy", RED, at(3, 9)), field.spawn("post", RED, at(36, 9)));
    let order = field.order(unit, Order::Approach { target, range: 1.0 });
    assert_eq!(field.finish(order), Outcome::Unreachable);
    assert!(field.position(unit).x > 28.0);

    let target = field.spawn("post", RED, at(3, 9));
    let order = field.order(unit, Order::Approach { target, range: 1.0 });
    field.apply(Effect::Remove { unit: target });
    field.run(SECOND);
    assert_eq!(field.outcome(order), Some(Outcome::Done));
    let itself = Order::Approach { target: unit, range: 1.0 };
    assert_eq!(field.game.order(unit, itself), Err(Error::TargetsItself));
}
