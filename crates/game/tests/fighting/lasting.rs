//! Keyed and permanent modifiers, upgrades, conditions and changes of kind.

use warband::{Effect, Event, Modifier, ModifierKey, Order, Outcome, Stat, Target};

use crate::field::*;

const SPELL: ModifierKey = ModifierKey(7);

#[test]
fn a_key_renews_stacks_and_removes() {
    let mut field = Field::new();
    let unit = field.spawn("dummy", RED, at(5, 5));
    let armour = Modifier::plus(Stat::Defense, 1.0, 2.0);
    for (modifier, most) in
        [(armour, 4.0), (armour.keyed(SPELL), 1.0), (armour.stacking(SPELL, 3), 3.0)]
    {
        (0..4).for_each(|_| field.modify(unit, modifier));
        assert_eq!(field.unit(unit).defense(), most);
        field.run(3 * SECOND);
        assert_eq!(field.unit(unit).defense(), 0.0);
    }
    for _ in 0..3 {
        field.modify(unit, armour.stacking(SPELL, 5));
        field.run(SECOND + SECOND / 2);
    }
    assert_eq!(field.unit(unit).defense(), 3.0, "each renews the earlier ones");
    field.modify(unit, Modifier::plus(Stat::Defense, 10.0, Modifier::FOREVER));
    field.apply(Effect::Unmodify { unit, key: SPELL });
    field.resumes_exactly();
    assert_eq!(field.unit(unit).defense(), 10.0);
}

#[test]
fn an_upgrade_is_for_one_teams_units_of_one_kind_present_and_future() {
    let mut field = Field::new();
    let spawn = |field: &mut Field, kind, team| field.spawn(kind, team, at(5, 5));
    let [early, other, foreign] = [("dummy", RED), ("scout", RED), ("dummy", BLUE)]
        .map(|(kind, team)| spawn(&mut field, kind, team));
    let (team, kind) = (RED, field.kind("dummy"));
    let modifier = Modifier::times(Stat::MaxHealth, 2.0, Modifier::FOREVER).keyed(SPELL);
    field.apply(Effect::Damage { unit: early, amount: 500.0, source: None });
    field.apply(Effect::Upgrade { team, kind, modifier });
    let late = spawn(&mut field, "dummy", RED);
    field.resumes_exactly();
    let health = |field: &Field| [early, late, other, foreign].map(|it| field.unit(it).health());
    assert_eq!(health(&field), [1000.0, 2000.0, 1000.0, 1000.0]);
    field.apply(Effect::ChangeTeam { unit: foreign, team });
    assert_eq!(field.unit(foreign).max_health(), 2000.0);
    field.apply(Effect::Downgrade { team, kind, key: SPELL });
    assert_eq!(health(&field), [500.0, 1000.0, 1000.0, 1000.0]);
}

#[test]
fn a_squad_on_the_march_takes_up_a_lasting_speed() {
    let mut field = Field::new();
    let (squad, kind) = (field.squad("dummy", 9, RED, at(3, 12)), field.kind("dummy"));
    field.order(squad, Order::move_to(at(45, 12)));
    field.run(SECOND);
    let modifier = Modifier::times(Stat::Speed, 2.0, Modifier::FOREVER);
    field.apply(Effect::Upgrade { team: RED, kind, modifier });
    let start = field.game.world().centre_of(squad).unwrap().x;
    field.run(4 * SECOND);
    assert!(field.game.world().centre_of(squad).unwrap().x - start > 21.0);
}

#[test]
fn a_shorter_cooldown_gives_more_blows() {
    let mut field = Field::new();
    let (sniper, _) = (field.spawn("sniper", RED, at(5, 5)), field.spawn("post", BLUE, at(8, 5)));
    field.modify(sniper, Modifier::times(Stat::Cooldown, 0.5, Modifier::FOREVER));
    let attack = field.unit(sniper).attack(0).unwrap();
    assert_eq!((attack.wind_up, attack.cooldown), (0.25, 1.0));
    field.until(|field| field.attacks_by(sniper).len() == 3);
    let attacks = field.attacks_by(sniper);
    assert_eq!(attacks[2].0 - attacks[1].0, SECOND);
    assert!((field.game.reload(sniper, 0).unwrap() - 0.7).abs() < 1e-4);
}

#[test]
fn the_stunned_do_nothing_and_the_disarmed_only_walk_and_both_then_go_on() {
    for (stat, walks) in [(Stat::Stunned, false), (Stat::Disarmed, true)] {
        let mut field = Field::new();
        let [unit, walker] = [5, 15].map(|y| field.passive("bowman", RED, at(5, y)));
        let victim = field.spawn("weakling", BLUE, at(8, 5));
        [unit, walker].into_iter().for_each(|it| field.modify(it, Modifier::plus(stat, 1.0, 3.0)));
        let attack = field.order(unit, Order::Attack(Target::Unit(victim)));
        let march = field.order(walker, Order::move_to(at(10, 15)));
        field.run(2 * SECOND);
        assert_eq!((field.attacks_by(unit).len(), field.position(walker).x > 6.0), (0, walks));
        assert_eq!([field.finish(attack), field.finish(march)], [Outcome::Done; 2]);
        assert!(!field.is_alive(victim));
    }
}

#[test]
fn a_unit_of_a_new_kind_keeps_its_id_tag_orders_and_share_of_health() {
    let mut field = Field::new();
    field.paint([20, 0, 2, HEIGHT], 'W');
    let unit = field.spawn("dummy", RED, at(5, 5));
    field.game.set_tag(unit, 42).unwrap();
    field.apply(Effect::Damage { unit, amount: 250.0, source: None });
    let order = field.order(unit, Order::attack_move_to(at(40, 5)));
    field.run(SECOND);
    field.apply(Effect::Transform { unit, kind: field.kind("hawk") });
    assert!(matches!(field.log.last(), Some((_, Event::Transformed { .. }))));
    let victim = field.spawn("weakling", BLUE, at(30, 7));
    field.resumes_exactly();
    assert_eq!((field.finish(order), field.is_alive(victim)), (Outcome::Done, false));
    assert_eq!((field.unit(unit).tag(), field.unit(unit).health()), (42, 75.0));
}

#[test]
fn a_unit_becomes_a_structure_only_where_there_is_room_and_can_get_up_again() {
    let mut field = Field::new();
    field.paint([4, 4, 1, 1], '@');
    let [cramped, free] = [at(5, 5), at(15, 5)].map(|point| field.spawn("dummy", RED, point));
    for unit in [free, cramped] {
        field.apply(Effect::Transform { unit, kind: field.kind("keep") });
    }
    assert!(matches!(field.log.last(), Some((_, Event::NoRoom { unit, .. })) if *unit == cramped));
    assert_eq!([cramped, free].map(|it| field.unit(it).footprint().is_some()), [false, true]);
    assert!(!field.unit(cramped).can_reach(at(15, 5)));
    field.apply(Effect::Transform { unit: free, kind: field.kind("ox") });
    let order = field.order(free, Order::move_to(at(25, 15)));
    assert_eq!(field.finish(order), Outcome::Done);
    assert!(field.unit(cramped).can_reach(at(15, 5)));
}
