//! Counters, healers, stances, turrets and garrisons.

use warband::{Effect, Event, Order, Outcome, Relation, Stance, Target, Vec2};

use crate::field::*;

#[test]
fn a_bonus_draws_fire_and_counts_towards_overkill() {
    let mut field = Field::new();
    let (plain, plated) =
        (field.spawn("dummy", BLUE, at(9, 5)), field.spawn("plated", BLUE, at(10, 6)));
    (4..8).for_each(|y| _ = field.spawn("piercer", RED, at(5, y)));
    field.until(|field| !field.is_alive(plated));
    let damage = |unit| field.hits_on(unit).iter().map(|hit| hit.2).collect::<Vec<_>>();
    assert_eq!(damage(plated), [500.0; 2]);
    assert!(damage(plain).iter().all(|&damage| damage == 10.0));
    let shots = field
        .log
        .iter()
        .filter(|it| matches!(it.1, Event::Attack { to, .. } if to == Some(plated)));
    assert_eq!(shots.count(), 2);
}

#[test]
fn a_healer_goes_to_a_wounded_ally_heals_it_whole_and_goes_back() {
    let mut field = Field::new();
    let medic = field.spawn("medic", RED, at(5, 5));
    let others = [("dummy", RED, at(12, 5)), ("dummy", BLUE, at(5, 8)), ("post", RED, at(3, 5))]
        .map(|(kind, team, point)| field.spawn(kind, team, point));
    others
        .into_iter()
        .for_each(|unit| field.apply(Effect::Damage { unit, amount: 45.0, source: None }));
    field.resumes_exactly();
    field.run(8 * SECOND);
    let lost = others.map(|unit| field.unit(unit).max_health() - field.unit(unit).health());
    assert_eq!((lost, field.attacks_by(medic).len()), ([0.0, 45.0, 45.0], 5));
    assert!(field.position(medic).distance(at(5, 5)) < 0.1);
}

#[test]
fn a_healer_keeps_behind_the_line_of_its_squad() {
    let mut field = Field::new();
    let squad = field.squad("swordsman", 3, RED, at(5, 12));
    let (fighters, medic) = (field.members(squad), field.spawn("medic", RED, at(7, 12)));
    field.game.join_squad(squad, &[medic]).unwrap();
    let thorn = field.spawn("thorn", BLUE, at(25, 12));
    field.order(thorn, Order::Hold);
    field.order(squad, Order::attack_move_to(at(45, 12)));
    field.run(30 * SECOND);
    assert!(fighters.iter().any(|&it| field.is_hurt(it)) && !field.is_hurt(medic));
    assert!(fighters.iter().all(|&it| field.unit(it).health() >= 98.0));
    assert!((2.0..6.0).contains(&(25.5 - field.position(medic).x)), "{:?}", field.unit(medic));
}

#[test]
fn return_fire_waits_for_a_blow_and_stand_ground_never_chases() {
    let mut field = Field::new();
    let (meek, firm) =
        (field.spawn("bowman", RED, at(5, 3)), field.spawn("bowman", RED, at(30, 20)));
    field.game.set_unit_stance(meek, Stance::ReturnFire).unwrap();
    field.game.set_unit_stance(firm, Stance::StandGround).unwrap();
    let (rival, beyond) =
        (field.passive("thorn", BLUE, at(8, 3)), field.spawn("dummy", BLUE, at(37, 20)));
    field.run(3 * SECOND);
    assert_eq!([field.attacks_by(meek).len(), field.attacks_by(firm).len()], [0, 0]);
    field.order(rival, Order::Attack(Target::Unit(meek)));
    field.order(beyond, Order::move_to(at(34, 20)));
    field.run(3 * SECOND);
    assert!(field.is_hurt(rival) && field.is_hurt(beyond));
    assert_eq!(field.position(firm), at(30, 20));
}

#[test]
fn only_a_forced_attack_hurts_a_friend_or_a_neutral() {
    for (kind, team) in [("swordsman", RED), ("bowman", GREEN), ("gunner", RED), ("tank", GREEN)] {
        let mut field = Field::new();
        field.game.set_relation(RED, GREEN, Relation::Neutral).unwrap();
        let unit = field.spawn(kind, RED, at(5, 5));
        let [bystander, victim] =
            [at(28, 5), at(30, 5)].map(|point| field.spawn("weakling", team, point));
        for (target, survives) in
            [(Target::Unit(victim), true), (Target::Forced(victim.into()), false)]
        {
            let order = field.order(unit, Order::Attack(target));
            assert_eq!(
                (field.finish(order), field.is_alive(victim)),
                (Outcome::Done, survives),
                "{kind}"
            );
        }
        assert!(!field.is_hurt(bystander));
    }
}

#[test]
fn a_turret_turns_at_its_rate_and_fires_without_stopping() {
    let mut field = Field::new();
    let (tank, post) = (field.spawn("tank", RED, at(10, 5)), field.spawn("post", BLUE, at(7, 5)));
    field.until(|field| field.is_hurt(post));
    assert!((2 * SECOND..3 * SECOND).contains(&field.now()), "half a turn takes 2 s");
    assert_eq!(
        (field.game.turret(tank, 0), field.unit(tank).facing()),
        (Some(Vec2::NEG_X), Vec2::X)
    );

    let wayside = field.spawn("post", BLUE, at(30, 8));
    let (order, start) = (field.order(tank, Order::move_to(at(40, 5))), field.now());
    field.resumes_exactly();
    assert_eq!(field.finish(order), Outcome::Done);
    assert!(field.hits_on(wayside).len() >= 2 && field.now() - start < 11 * SECOND);
}

#[test]
fn a_garrison_shoots_from_the_walls_is_answered_there_and_gets_out_when_they_fall() {
    let mut field = Field::new();
    let [carrier, shed] =
        [("bunker", 5), ("barracks", 18)].map(|(kind, y)| field.spawn(kind, RED, at(10, y)));
    let [unit, muffled] = [5, 18].map(|y| field.spawn("bowman", RED, at(7, y)));
    field.apply(Effect::Board { unit, carrier });
    field.apply(Effect::Board { unit: muffled, carrier: shed });
    let (raider, post) =
        (field.spawn("thorn", BLUE, at(16, 5)), field.spawn("post", BLUE, at(14, 18)));
    field.resumes_exactly();
    field.run(2 * SECOND);
    assert_eq!([raider, carrier, post].map(|it| field.is_hurt(it)), [true, true, false]);
    field.apply(Effect::Strike { unit: muffled, attack: 0, target: Target::Unit(post) });
    field.until(|field| field.is_hurt(post));
    field.apply(Effect::Damage { unit: carrier, amount: 1e6, source: None });
    assert!(field.unit(unit).is_on_map() && field.unit(unit).carrier().is_none());
}

#[test]
fn a_ferry_unloads_only_near_a_shore_and_sinks_with_all_hands() {
    let mut field = Field::new();
    field.paint([10, 0, 28, HEIGHT], 'W');
    let carrier = field.spawn("boat", RED, at(10, 12));
    let [unit, other] = [11, 13].map(|y| field.spawn("dummy", RED, at(8, y)));
    [unit, other].into_iter().for_each(|unit| field.apply(Effect::Board { unit, carrier }));
    for (x, lands) in [(24, false), (36, true), (24, true)] {
        let order = field.order(carrier, Order::move_to(at(x, 12)));
        field.finish(order);
        let near = field.position(other);
        field.game.apply(Effect::EnterMapWithin { unit, near, distance: 3.0 }).ok();
        field.step();
        assert_eq!(field.unit(unit).is_on_map(), lands, "at {x}");
    }
    field.apply(Effect::Damage { unit: carrier, amount: 1e6, source: None });
    assert!(field.position(unit).x > 38.0 && !field.is_alive(other));
}

#[test]
fn a_structure_that_returns_fire_lets_the_peaceful_pass() {
    let mut field = Field::new();
    let (tower, passer) =
        (field.spawn("tower", RED, at(10, 5)), field.passive("thorn", BLUE, at(14, 5)));
    field.game.set_unit_stance(tower, Stance::ReturnFire).unwrap();
    assert_eq!(field.strikers_on(passer, 3 * SECOND), 0);
    field.order(passer, Order::Attack(Target::Unit(tower)));
    assert_eq!(field.strikers_on(passer, 3 * SECOND), 1);
}

#[test]
fn a_turret_whose_target_falls_in_the_wind_up_must_turn_to_the_next() {
    let mut field = Field::new();
    let tank = field.spawn("tank", RED, at(10, 5));
    let front = field.spawn("post", BLUE, at(13, 5));
    field.until(|field| field.game.reload(tank, 0) > Some(0.0));
    let rear = field.spawn("post", BLUE, at(7, 5));
    field.apply(Effect::Remove { unit: front });
    assert_eq!([SECOND, 2 * SECOND].map(|ticks| field.strikers_on(rear, ticks)), [0, 1]);
}

#[test]
fn a_patient_beyond_the_water_does_not_keep_a_healer_from_another() {
    let mut field = Field::new();
    field.paint([11, 0, 6, HEIGHT], 'W');
    field.spawn("medic", RED, at(10, 5));
    let [far, near] = [at(17, 5), at(3, 5)].map(|point| field.spawn("dummy", RED, point));
    for (unit, amount) in [(far, 900.0), (near, 20.0)] {
        field.apply(Effect::Damage { unit, amount, source: None });
    }
    field.run(5 * SECOND);
    assert_eq!([far, near].map(|unit| field.unit(unit).health()), [100.0, 1000.0]);
}
