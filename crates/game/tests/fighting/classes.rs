//! Movement classes and terrains that a game adds.

use warband::{Error, Kind, Order, Outcome, Target, Terrain, Tile, UnitId};

use crate::field::*;

/// Walks a unit to the end of an order, and returns the terrain under each of its steps.
fn trail(field: &mut Field, unit: UnitId, order: Order) -> String {
    let (order, mut trail) = (field.order(unit, order), String::new());
    field.until(|field| {
        let tile = Tile::containing(field.position(unit));
        trail.push(field.game.world().map().get(tile).unwrap().symbol());
        field.outcome(order).is_some()
    });
    trail
}

#[test]
fn a_boat_sails_round_a_cape_and_never_lands() {
    let mut field = Field::new();
    field.paint([0, 0, 40, 16], 'W');
    field.paint([18, 0, 4, 12], '.');
    let boat = field.spawn("boat", RED, at(4, 3));
    assert!(field.unit(boat).can_reach(at(36, 3)) && !field.unit(boat).can_reach(at(19, 3)));
    assert!(trail(&mut field, boat, Order::move_to(at(36, 3))).chars().all(|tile| tile == 'W'));
    assert!(field.position(boat).distance(at(36, 3)) < 0.1);

    let order = field.order(boat, Order::move_to(at(46, 3)));
    assert_eq!(field.finish(order), Outcome::Unreachable);
    assert!((39.0..40.0).contains(&field.position(boat).x));
}

#[test]
fn an_amphibian_swims_where_a_walker_cannot_and_slowly() {
    let mut field = Field::new();
    field.paint([20, 0, 6, HEIGHT], 'W');
    let (frog, walker) =
        (field.spawn("frog", RED, at(10, 5)), field.spawn("dummy", RED, at(10, 15)));
    let order = field.order(walker, Order::move_to(at(35, 15)));
    let swum = trail(&mut field, frog, Order::move_to(at(35, 5))).matches('W').count();
    assert!((76..=84).contains(&swum), "6 tiles at 1.5 a second took {swum} ticks");
    assert_eq!(field.outcome(order), Some(Outcome::Unreachable));
}

#[test]
fn a_road_is_worth_a_detour_to_marches_and_to_fighters() {
    let mut field = Field::new();
    field.paint([3, 7, 42, 2], '=');
    let walker = field.spawn("dummy", RED, at(3, 4));
    let marched = trail(&mut field, walker, Order::move_to(at(44, 4)));
    assert!(marched.contains('=') && marched.len() < 200, "the straight way takes 273: {marched}");

    let mut field = Field::new();
    field.paint([9, 3, 7, 5], 'S');
    let (red, blue) =
        (field.passive("swordsman", RED, at(7, 5)), field.spawn("weakling", BLUE, at(18, 5)));
    let charged = trail(&mut field, red, Order::Attack(Target::Unit(blue)));
    assert!(charged.matches('S').count() < 10, "{charged}");
}

#[test]
fn workers_pass_through_everyone_in_a_corridor() {
    let mut field = Field::new();
    field.paint([10, 0, 20, HEIGHT], '@');
    field.paint([10, 5, 20, 1], '.');
    let guard = field.spawn("dummy", BLUE, at(20, 5));
    let orders = [(5, 35), (35, 5)].map(|(from, to)| {
        let worker = field.spawn("worker", RED, at(from, 5));
        field.order(worker, Order::move_to(at(to, 5)))
    });
    field.run(11 * SECOND);
    assert_eq!(orders.map(|order| field.outcome(order)), [Some(Outcome::Done); 2]);
    assert_eq!(field.position(guard), at(20, 5));
}

#[test]
fn an_unknown_class_or_terrain_is_refused() {
    let mut kind = Kind::new("zeppelin", 1.0, 1.0, 1.0);
    kind.class = "blimp".into();
    assert_eq!(Field::scenario().rules.add_kind(kind), Err(Error::NoSuchClass("blimp".into())));
    let lava = Terrain::from_symbol('L').unwrap();
    let painted = Field::new().game.paint(warband::Area::new(0, 0, 1, 1), lava);
    assert_eq!(painted, Err(Error::NoSuchTerrain(lava)));
}
