//! Buildings and gates.

use warband::{Area, Effect, Error, Order, Outcome, Relation, Target, Tile, UnitId, Vec2};
use warband_model::report;

use crate::field::*;

/// A wall across the map, with a gap two tiles high.
fn walled() -> Field {
    let mut field = Field::new();
    field.paint([20, 0, 1, HEIGHT], '@');
    field.paint([20, 11, 1, 2], '.');
    field
}

const GAP: Vec2 = Vec2::new(20.5, 12.0);

fn crosses(field: &mut Field, unit: UnitId) -> Outcome {
    let order = field.order(unit, Order::move_to(at(41 - field.position(unit).x as i32, 6)));
    field.finish(order)
}

#[test]
fn a_structure_can_be_placed_just_where_all_its_tiles_suit_it() {
    let mut field = Field::new();
    field.paint([10, 10, 6, 5], 'W');
    field.paint([30, 4, 1, 1], 'T');
    let standing = field.spawn("barracks", BLUE, Vec2::new(5.2, 5.4));
    let taken = Area::new(4, 4, 2, 3);
    assert_eq!(field.unit(standing).footprint(), Some(taken));
    field.spawn("dummy", BLUE, at(20, 20));

    let world = field.game.world();
    for (kind, symbol) in [("barracks", '.'), ("dock", 'W')] {
        for corner in Area::new(-2, -2, WIDTH + 4, HEIGHT + 4).tiles() {
            let plot = Area::new(corner.x, corner.y, 2, 3);
            let suits = |tile: Tile| {
                !taken.contains(tile) && world.map().get(tile).is_some_and(|t| t.symbol() == symbol)
            };
            let said = world.can_place(world.rules().kind_id(kind).unwrap(), plot.centre());
            assert_eq!(said, plot.tiles().all(suits), "{kind} on {plot:?}");
        }
    }
    assert_eq!(world.structures_in(Area::new(5, 6, 9, 9)).count(), 1);
    assert_eq!(field.game.spawn_unit("barracks", RED, at(5, 6)), Err(Error::NoRoom(at(5, 6))));

    let kind = field.unit(standing).kind_id();
    field.apply(Effect::Spawn { kind, team: RED, at: at(5, 6), tag: 7 });
    let failed = report::spawn_failed(kind, RED, at(5, 6), 7);
    assert_eq!(field.game.events().last(), Some(&failed));
}

#[test]
fn units_under_a_new_building_are_moved_to_free_ground_and_not_into_a_pocket() {
    let mut field = Field::new();
    // The keep seals a nook off, which is nearer than the open field to those at its back.
    field.paint([19, 5, 6, 5], '@');
    field.paint([20, 7, 4, 3], '.');
    field.paint([21, 6, 2, 1], '.');
    let units: Vec<_> = (20..24)
        .flat_map(|x| [at(x, 7), at(x, 8)])
        .map(|at| field.spawn("dummy", RED, at))
        .collect();
    let keep = field.spawn("keep", BLUE, Vec2::new(22.0, 8.5));
    field.step();
    for &unit in &units {
        assert!(
            field.gap(unit, keep) > -0.01 && field.unit(unit).can_reach(at(2, 2)),
            "{:?}",
            field.unit(unit)
        );
    }
    assert!(field.worst_overlap(&units) < 0.01);
}

#[test]
fn a_building_blocks_the_way_until_it_is_destroyed() {
    let mut field = walled();
    let barracks = field.spawn("barracks", BLUE, Vec2::new(19.0, 11.5));
    let red = field.passive("swordsman", RED, at(10, 12));
    assert_eq!(crosses(&mut field, red), Outcome::Unreachable);
    let order = field.order(red, Order::Attack(Target::Unit(barracks)));
    assert_eq!((field.finish(order), field.is_alive(barracks)), (Outcome::Done, false));
    assert_eq!(crosses(&mut field, red), Outcome::Done);
}

#[test]
fn a_gate_passes_its_team_and_its_allies_only() {
    let mut field = walled();
    let [red, green] =
        [(RED, 6), (GREEN, 18)].map(|(team, y)| field.spawn("dummy", team, at(12, y)));
    let gate = field.spawn("gate", RED, GAP);
    assert_eq!(crosses(&mut field, red), Outcome::Done);
    for (relation, outcome) in [
        (Relation::Neutral, Outcome::Unreachable),
        (Relation::Allied { shared_sight: false }, Outcome::Done),
        (Relation::Hostile, Outcome::Unreachable),
    ] {
        field.game.set_relation(RED, GREEN, relation).unwrap();
        assert_eq!(crosses(&mut field, green), outcome, "{relation:?}");
    }
    field.apply(Effect::ChangeTeam { unit: gate, team: GREEN });
    assert!(field.unit(green).can_reach(at(2, 2)) && !field.unit(red).can_reach(at(2, 2)));
}

#[test]
fn one_who_stands_in_a_gate_when_the_alliance_ends_is_put_outside() {
    let mut field = walled();
    field.game.set_relation(RED, GREEN, Relation::Allied { shared_sight: false }).unwrap();
    let (gate, green) = (field.spawn("gate", RED, GAP), field.spawn("dummy", GREEN, at(15, 12)));
    let order = field.order(green, Order::move_to(GAP));
    assert_eq!(field.finish(order), Outcome::Done);
    field.game.set_relation(RED, GREEN, Relation::Hostile).unwrap();
    field.step();
    assert!((-0.01..1.0).contains(&field.gap(green, gate)));
}

#[test]
fn enemies_break_a_gate_down_and_go_through() {
    let mut field = walled();
    let gate = field.spawn("gate", RED, GAP);
    let blue = field.squad("swordsman", 4, BLUE, at(10, 12));
    field.order(blue, Order::Attack(Target::Unit(gate)));
    let order = field.append(blue, Order::move_to(at(30, 12)));
    assert_eq!(field.finish(order), Outcome::Done);
}

#[test]
fn a_unit_sent_to_the_middle_of_a_building_stops_on_its_own_side() {
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let mut field = Field::new();
        field.paint([19, 11, 3, 3], '@');
        let walker = field.spawn("dummy", RED, at(20, 12) + 8.0 * side);
        let order = field.order(walker, Order::move_to(at(20, 12)));
        field.finish(order);
        assert!(field.position(walker).distance(at(20, 12) + 2.0 * side) < 0.1, "{side}");
    }
}
