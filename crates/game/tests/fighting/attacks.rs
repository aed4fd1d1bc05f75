//! Attacks as data, projectiles and volleys.

use warband::{Effect, Event, Extensions, Modifier, Order, Outcome, Stat, Target, UnitId};
use warband_model::report;

use crate::field::*;

fn attack(target: UnitId) -> Order {
    Order::Attack(Target::Unit(target))
}

#[test]
fn a_hit_does_its_damage_less_defense_once_a_cooldown() {
    let mut field = Field::new();
    let (red, blue) =
        (field.spawn("swordsman", RED, at(5, 5)), field.spawn("armoured", BLUE, at(6, 5)));
    field.order(red, attack(blue));
    field.run(3 * SECOND);
    assert_eq!(field.hits_on(blue), [(1, red, 6.0), (21, red, 6.0), (41, red, 6.0)]);
    assert_eq!(field.unit(blue).health(), 982.0);

    field.apply(Effect::Modify { unit: blue, modifier: Modifier::plus(Stat::Defense, 50.0, 9.0) });
    field.run(SECOND);
    assert_eq!(field.hits_on(blue).last(), Some(&(81, red, 1.0)), "never less than 1");
}

#[test]
fn new_orders_do_not_reset_a_cooldown() {
    let mut field = Field::new();
    let (red, blue) =
        (field.spawn("swordsman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(6, 5)));
    for tick in 0..2 * SECOND {
        field.order(red, if tick % 2 == 0 { attack(blue) } else { Order::Stop });
        field.step();
    }
    assert_eq!(field.hits_on(blue).len(), 2);
}

#[test]
fn equals_kill_each_other_in_one_tick() {
    let mut field = Field::new();
    let (red, blue) =
        (field.spawn("swordsman", RED, at(5, 5)), field.spawn("swordsman", BLUE, at(6, 5)));
    field.until(|field| !field.is_alive(red));
    assert!(!field.is_alive(blue));
}

#[test]
fn a_wind_up_delays_the_blow_and_is_a_part_of_the_cooldown() {
    let mut field = Field::new();
    let (red, blue) = (field.spawn("sniper", RED, at(5, 5)), field.spawn("dummy", BLUE, at(9, 5)));
    field.order(red, attack(blue));
    field.run(5 * SECOND);
    assert_eq!(field.hits_on(blue), [(11, red, 10.0), (51, red, 10.0), (91, red, 10.0)]);
}

#[test]
fn a_wind_up_is_lost_when_the_target_gets_away() {
    let mut field = Field::new();
    let (red, blue) = (field.spawn("sniper", RED, at(5, 5)), field.spawn("dummy", BLUE, at(9, 5)));
    field.order(red, Order::Hold);
    field.run(6);
    field.apply(Effect::Teleport { unit: blue, to: at(30, 5) });
    field.run(SECOND);
    field.apply(Effect::Teleport { unit: blue, to: at(9, 5) });
    let back = field.now();
    field.until(|field| field.is_hurt(blue));
    assert!(field.now() >= back + 10, "it winds up again from the start");
}

#[test]
fn a_minimum_range_makes_a_shooter_back_off_or_hold_its_fire() {
    let mut field = Field::new();
    let (red, blue) = (field.spawn("mortar", RED, at(9, 9)), field.spawn("post", BLUE, at(11, 9)));
    field.order(red, Order::Hold);
    field.run(3 * SECOND);
    assert!(field.attacks_by(red).is_empty());

    field.order(red, attack(blue));
    field.until(|field| !field.attacks_by(red).is_empty());
    assert!((3.0..4.5).contains(&field.gap(red, blue)), "{}", field.gap(red, blue));
}

#[test]
fn only_what_hits_air_hurts_a_flyer_and_flyers_fight_too() {
    let mut field = Field::new();
    let hawk = field.spawn("hawk", BLUE, at(8, 5));
    let (swordsman, mortar) =
        (field.spawn("swordsman", RED, at(8, 6)), field.spawn("mortar", RED, at(3, 5)));
    let order = field.order(swordsman, attack(hawk));
    assert_eq!(field.finish(order), Outcome::Done, "it cannot be harmed");
    field.run(3 * SECOND);
    assert!(!field.is_hurt(hawk) && (field.is_hurt(swordsman) || field.is_hurt(mortar)));

    let bowman = field.spawn("bowman", RED, at(12, 5));
    field.until(|field| field.is_hurt(hawk));
    assert_eq!(field.hits_on(hawk)[0].1, bowman);
}

#[test]
fn an_arrow_flies_a_parabola_and_lands_once() {
    let mut field = Field::new();
    let (red, blue) = (field.spawn("bowman", RED, at(5, 5)), field.spawn("post", BLUE, at(10, 5)));
    field.order(red, attack(blue));
    field.step();
    let Some(&Event::Attack { projectile: Some(id), .. }) = field.game.events().last() else {
        panic!("no shot in {:?}", field.game.events())
    };
    let mut heights = Vec::new();
    field.until(|field| {
        heights
            .extend(field.game.projectiles().filter(|shot| shot.id == id).map(|shot| shot.height));
        field.is_hurt(blue)
    });
    assert_eq!(heights.len(), 10, "5 tiles at 10 a second");
    let bends: Vec<f32> = heights.windows(3).map(|h| h[0] - 2.0 * h[1] + h[2]).collect();
    assert!(bends.iter().all(|&bend| bend < 0.0 && (bend - bends[0]).abs() < 1e-4), "{bends:?}");

    field.order(red, Order::move_to(at(1, 1)));
    field.run(SECOND);
    let impact = report::impact(Some(id), at(10, 5), 0.0);
    assert_eq!(field.log.iter().filter(|(_, event)| *event == impact).count(), 1);
    assert_eq!((field.hits_on(blue).len(), field.game.projectiles().len()), (1, 0));
}

#[test]
fn an_arrow_at_a_dead_unit_does_not_hit_whoever_is_made_next() {
    let mut field = Field::new();
    let (red, blue) =
        (field.passive("bowman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(10, 5)));
    field.order(red, attack(blue));
    field.apply(Effect::Remove { unit: blue });
    let heir = field.spawn("dummy", BLUE, at(10, 5));
    assert_eq!(field.game.projectiles().len(), 1);
    field.run(SECOND);
    assert!(heir != blue && !field.is_hurt(heir));
}

#[test]
fn a_straight_shot_passes_allies_and_hurts_the_first_enemy_once() {
    let mut field = Field::new();
    let gunner = field.passive("gunner", RED, at(5, 5));
    let [friend, shield, target] =
        [(RED, 7), (BLUE, 10), (BLUE, 13)].map(|(team, x)| field.spawn("dummy", team, at(x, 5)));
    field.order(gunner, attack(target));
    field.run(3);
    assert!(field.game.projectiles().all(|shot| shot.height == 0.0 && shot.from == gunner));
    field.run(2 * SECOND);
    assert_eq!([friend, shield, target].map(|unit| field.hits_on(unit).len()), [0, 1, 0]);
    assert_eq!(field.game.projectiles().len(), 0);
}

#[test]
fn a_straight_shot_stops_at_rock_crosses_water_and_can_be_dodged() {
    for (symbol, dodges, hits) in [('@', false, 0), ('W', false, 1), ('.', true, 0)] {
        let mut field = Field::new();
        let (gunner, target) =
            (field.passive("gunner", RED, at(5, 5)), field.spawn("dummy", BLUE, at(14, 5)));
        field.order(gunner, attack(target));
        field.step();
        field.paint([10, 4, 1, 3], symbol);
        if dodges {
            field.order(target, Order::move_to(at(14, 8)));
        }
        assert_eq!(field.game.projectiles().len(), 1);
        field.run(2 * SECOND);
        assert_eq!((field.hits_on(target).len(), field.game.projectiles().len()), (hits, 0));
    }
}

#[test]
fn an_attack_on_the_ground_goes_on_and_splashes_enemies_only() {
    let mut field = Field::new();
    let mortar = field.passive("mortar", RED, at(2, 9));
    let [near, far, friend] = [(BLUE, at(31, 9)), (BLUE, at(30, 11)), (RED, at(30, 8))]
        .map(|(team, point)| field.spawn("dummy", team, point));
    let order = field.order(mortar, Order::Attack(Target::Ground(at(30, 9))));
    field.until(|field| field.hits_on(near).len() == 3);
    assert!(!field.is_hurt(far) && !field.is_hurt(friend));
    assert!(field.attacks_by(mortar).iter().all(|&(_, to)| to.is_none()));
    assert_eq!(field.outcome(order), None);
}

#[test]
fn the_juggernaut_blasts_the_nearest_and_shoots_the_next_two() {
    let places = [at(14, 10), at(10, 15), at(4, 10), at(10, 3)];
    let volleys: [&[(u8, usize)]; 4] = [
        &[(0, 0), (1, 0)],
        &[(0, 0), (1, 1), (1, 0)],
        &[(0, 0), (1, 1), (1, 2)],
        &[(0, 0), (1, 1), (1, 2)],
    ];
    for (count, expected) in (1..).zip(volleys) {
        let mut field = Field::new();
        let juggernaut = field.spawn("juggernaut", RED, at(10, 10));
        let enemies: Vec<_> =
            places[..count].iter().map(|&at| field.spawn("post", BLUE, at)).collect();
        field.until(|field| !field.attacks_by(juggernaut).is_empty());
        let picks = field.game.events().iter().filter_map(|event| match *event {
            Event::Attack { attack, to, .. } => {
                Some((attack, enemies.iter().position(|&enemy| Some(enemy) == to)?))
            }
            _ => None,
        });
        assert_eq!(picks.collect::<Vec<_>>(), expected, "against {count}");
    }
}

#[test]
fn every_armed_built_in_kind_kills_a_weakling() {
    let rules = warband::built_in_rules();
    let armed: Vec<_> = rules.kinds().iter().filter(|kind| !kind.attacks.is_empty()).collect();
    assert_eq!((rules.kinds().len().min(12), armed.len().min(11)), (12, 11));
    for kind in armed {
        let mut field = Field::new();
        field.spawn(&kind.name, RED, at(10, 10));
        let victim = field.spawn("weakling", BLUE, at(16, 10));
        field.run(10 * SECOND);
        assert!(!field.is_alive(victim), "{}", kind.name);
    }
}

#[test]
fn a_games_own_damage_rule_decides_every_hit_and_may_add_effects() {
    let rule = Extensions::default().damage_rule(|context, blow| {
        context.apply(Effect::Heal { unit: blow.from, amount: 2.0 }).unwrap();
        assert_eq!(blow.team, RED);
        if blow.defense > 0.0 { blow.damage * blow.defense } else { f32::NAN }
    });
    let mut field = Field::with(rule);
    let red = field.passive("swordsman", RED, at(5, 5));
    field.apply(Effect::Damage { unit: red, amount: 50.0, source: None });
    for (kind, x, damage) in [("armoured", 6, 40.0), ("dummy", 4, 0.0)] {
        let blue = field.spawn(kind, BLUE, at(x, 5));
        field.order(red, attack(blue));
        field.until(|field| field.is_hurt(blue));
        assert_eq!(
            (field.hits_on(blue)[0].2, field.unit(blue).health()),
            (damage, 1000.0 - damage)
        );
    }
    assert_eq!(field.unit(red).health(), 54.0);
}
