//! Effects, and leaving the map.

use warband::{
    Activity, Effect, Error, Event, Modifier, Order, Outcome, Stat, Target, UnitId, Vec2,
};

use crate::field::*;

fn damage(unit: UnitId, amount: f32) -> Effect {
    Effect::Damage { unit, amount, source: None }
}

fn modify(unit: UnitId, modifier: Modifier) -> Effect {
    Effect::Modify { unit, modifier }
}

#[test]
fn effects_wait_for_the_step_and_all_land_before_anyone_dies() {
    let mut field = Field::new();
    let unit = field.spawn("weakling", RED, at(5, 5));
    field.game.apply(damage(unit, 12.0)).unwrap();
    assert_eq!(field.unit(unit).health(), 10.0);
    field.apply(Effect::Heal { unit, amount: 5.0 });
    assert_eq!(field.unit(unit).health(), 3.0);
    field.apply(Effect::Heal { unit, amount: 500.0 });
    assert_eq!(field.unit(unit).health(), 10.0);
}

#[test]
fn a_shield_takes_damage_first_and_lapses() {
    let mut field = Field::new();
    let unit = field.spawn("dummy", RED, at(5, 5));
    let figures = |field: &Field| (field.unit(unit).shield(), field.unit(unit).health());
    field.apply(Effect::Shield { unit, amount: 30.0, seconds: 1.0 });
    field.apply(damage(unit, 20.0));
    assert_eq!(figures(&field), (10.0, 1000.0));
    field.apply(damage(unit, 20.0));
    assert_eq!(figures(&field), (0.0, 990.0));
    field.apply(Effect::Shield { unit, amount: 30.0, seconds: 1.0 });
    field.run(SECOND - 1);
    assert_eq!(figures(&field), (30.0, 990.0));
    field.step();
    assert_eq!(figures(&field), (0.0, 990.0));
}

#[test]
fn a_teleport_finds_free_ground_and_a_march_goes_on_from_there() {
    let mut field = Field::new();
    field.paint([20, 0, 3, 20], '@');
    let [unit, other] = [at(5, 5), at(10, 15)].map(|at| field.spawn("dummy", RED, at));
    for to in [at(10, 15), at(21, 5)] {
        field.apply(Effect::Teleport { unit, to });
        let lands = field.position(unit);
        assert!(lands.distance(to) < 2.1 && !(19.6..23.4).contains(&lands.x), "{lands}");
        assert!(field.gap(unit, other) >= 0.0 && field.unit(unit).previous_position() == lands);
    }
    let order = field.order(other, Order::move_to(at(40, 5)));
    field.run(SECOND);
    field.apply(Effect::Teleport { unit: other, to: at(36, 3) });
    field.run(3 * SECOND);
    assert_eq!(field.outcome(order), Some(Outcome::Done));
    assert!(field.position(other).distance(at(40, 5)) < 0.1);
}

#[test]
fn a_knock_back_stops_at_walls_water_buildings_and_the_edge() {
    for (obstacle, ends_at) in [(".", 15.5), ("@", 12.6), ("W", 12.6), ("post", 12.6)] {
        let mut field = Field::new();
        match obstacle.parse() {
            Ok(symbol) => field.paint([13, 5, 1, 1], symbol),
            Err(_) => drop(field.spawn(obstacle, BLUE, at(13, 5))),
        }
        let unit = field.spawn("dummy", RED, at(10, 5));
        field.apply(Effect::KnockBack { unit, by: Vec2::new(5.0, 0.0) });
        field.run(SECOND);
        assert!(field.position(unit).distance(Vec2::new(ends_at, 5.5)) < 0.03, "{obstacle}");
        field.apply(Effect::KnockBack { unit, by: Vec2::new(-100.0, 0.0) });
        assert!(field.position(unit).distance(Vec2::new(0.4, 5.5)) < 0.03, "{obstacle}");
    }
}

#[test]
fn nobody_is_left_lying_on_another_after_a_knock_back() {
    for (team, order) in [(RED, Order::Stop), (RED, Order::Hold), (BLUE, Order::Stop)] {
        let mut field = Field::new();
        let units = [field.spawn("dummy", RED, at(10, 5)), field.spawn("dummy", team, at(13, 5))];
        units.into_iter().for_each(|unit| _ = field.order(unit, order));
        field.apply(Effect::KnockBack { unit: units[0], by: Vec2::new(3.0, 0.0) });
        field.run(SECOND);
        assert!(field.worst_overlap(&units) < 0.04, "{team} {order:?}");
    }
}

#[test]
fn modifiers_stack_and_lapse_one_by_one() {
    let mut field = Field::new();
    let unit = field.spawn("dummy", RED, at(2, 5));
    field.order(unit, Order::move_to(at(46, 5)));
    field.game.apply(modify(unit, Modifier::times(Stat::Speed, 0.5, 2.0))).unwrap();
    field.apply(modify(unit, Modifier::plus(Stat::Speed, 3.0, 4.0)));
    for speed in [4.5, 6.0, 3.0] {
        field.run(SECOND);
        let from = field.position(unit);
        assert_eq!(field.unit(unit).speed(), speed);
        field.run(SECOND);
        let walked = field.position(unit).distance(from);
        assert!((walked - speed).abs() < 0.1, "{walked} at {speed}");
    }
}

#[test]
fn sight_range_and_damage_are_modified_too() {
    let mut field = Field::new();
    let (red, blue) = (field.spawn("bowman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(19, 5)));
    field.order(red, Order::Hold);
    for stat in [Stat::Damage, Stat::Range, Stat::Sight] {
        assert!(!field.is_hurt(blue));
        field.apply(modify(red, Modifier::times(stat, 3.0, 9.0)));
        field.run(2 * SECOND);
    }
    assert_eq!(field.hits_on(blue)[0].2, 30.0);
    field.run(10 * SECOND);
    assert_eq!((field.strikers_on(blue, 2 * SECOND), field.unit(red).sight()), (0, 8.0));
}

#[test]
fn a_rooted_unit_is_no_building_and_goes_on_when_it_is_free() {
    for attacks in [false, true] {
        let mut field = Field::new();
        let (unit, blue) =
            (field.passive("swordsman", RED, at(5, 5)), field.spawn("weakling", BLUE, at(15, 8)));
        field.apply(modify(unit, Modifier::times(Stat::Speed, 0.0, 15.0)));
        let order =
            if attacks { Order::Attack(Target::Unit(blue)) } else { Order::move_to(at(15, 5)) };
        let order = field.order(unit, order);
        field.run(14 * SECOND);
        assert_eq!((field.position(unit), field.outcome(order)), (at(5, 5), None));
        assert!(field.unit(unit).footprint().is_none() && field.unit(blue).can_reach(at(5, 5)));
        assert_eq!(field.finish(order), Outcome::Done);
        assert!(field.position(unit).x > 13.0);
    }
}

#[test]
fn a_unit_off_the_map_is_out_of_harms_way_and_comes_back_as_it_was() {
    let mut field = Field::new();
    let (unit, enemy) =
        (field.spawn("dummy", RED, at(5, 5)), field.spawn("bowman", BLUE, at(9, 5)));
    let orders = [at(5, 20), at(30, 20)].map(|to| field.append(unit, Order::move_to(to)));
    field.until(|field| field.game.projectiles().len() == 1);
    field.game.apply(damage(unit, 1.0)).unwrap();
    field.apply(Effect::LeaveMap { unit });
    field.run(15 * SECOND);
    assert_eq!(field.unit(unit).activity(), Activity::OffMap);
    assert!(field.game.world().units_near(at(5, 5), 9.0).map(|unit| unit.id()).eq([enemy]));
    assert!(field.game.orders(unit).map(|order| order.id).eq(orders));

    field.apply(Effect::Remove { unit: enemy });
    field.apply(Effect::EnterMap { unit, near: at(20, 10) });
    assert_eq!((field.position(unit), field.unit(unit).health()), (at(20, 10), 999.0));
    assert_eq!(orders.map(|order| field.finish(order)), [Outcome::Done; 2]);
    assert!(field.position(unit).distance(at(30, 20)) < 0.1);
}

#[test]
fn a_squad_comes_back_side_by_side_and_takes_up_its_march() {
    let mut field = Field::new();
    let squad = field.squad("dummy", 12, RED, at(6, 6));
    let (units, order) = (field.members(squad), field.order(squad, Order::move_to(at(40, 6))));
    field.run(SECOND);
    units.iter().for_each(|&unit| field.game.apply(Effect::LeaveMap { unit }).unwrap());
    field.run(10 * SECOND);
    assert_eq!((field.outcome(order), field.game.world().centre_of(squad)), (None, None));
    let near = at(20, 20);
    units.iter().for_each(|&unit| field.game.apply(Effect::EnterMap { unit, near }).unwrap());
    field.step();
    assert!(units.iter().all(|&unit| field.position(unit).distance(near) < 2.5));
    assert_eq!((field.worst_overlap(&units), field.finish(order)), (0.0, Outcome::Done));
    assert!(field.game.world().centre_of(squad).unwrap().distance(at(40, 6)) < 0.5);
}

#[test]
fn a_misused_effect_is_refused_with_its_reason() {
    let mut field = Field::new();
    let [unit, post, away, gone] = [("dummy", 1), ("post", 3), ("dummy", 5), ("dummy", 7)]
        .map(|(kind, x)| field.spawn(kind, RED, at(x, 1)));
    field.apply(Effect::LeaveMap { unit: away });
    field.apply(Effect::Remove { unit: gone });
    assert!(matches!(field.game.events(), [Event::Removed { unit, .. }] if *unit == gone));
    let (before, to) = (field.game.hash(), at(9, 9));
    for (effect, error) in [
        (damage(gone, 1.0), Error::NoSuchUnit(gone)),
        (Effect::Teleport { unit: post, to }, Error::Immovable(post)),
        (Effect::LeaveMap { unit: post }, Error::Immovable(post)),
        (Effect::KnockBack { unit: away, by: to }, Error::OffMap(away)),
        (Effect::EnterMap { unit, near: to }, Error::OnMap(unit)),
        (Effect::Teleport { unit, to: -to }, Error::OutsideMap(-to)),
    ] {
        assert_eq!(field.game.apply(effect), Err(error));
    }
    for (effect, name) in [
        (damage(unit, -1.0), "amount"),
        (Effect::KnockBack { unit, by: Vec2::NAN }, "by"),
        (modify(unit, Modifier::times(Stat::Speed, f32::INFINITY, 1.0)), "factor"),
        (Effect::Shield { unit, amount: 1.0, seconds: -1.0 }, "seconds"),
    ] {
        assert!(matches!(field.game.apply(effect), Err(Error::Invalid(bad)) if bad.field == name));
    }
    assert_eq!(field.game.hash(), before);
}
