//! Allies, neutrals and enemies.

use warband::{Effect, Error, Order, Outcome, Relation, Target};
use warband_model::report;

use crate::field::*;

const ALLIED: Relation = Relation::Allied { shared_sight: false };

#[test]
fn peace_stops_a_fight_at_once_and_war_starts_it_again() {
    for peace in [ALLIED, Relation::Neutral] {
        let mut field = Field::new();
        let (red, blue) =
            (field.spawn("bowman", RED, at(5, 5)), field.spawn("dummy", BLUE, at(10, 5)));
        let order = field.order(red, Order::Attack(Target::Unit(blue)));
        field.run(2);
        assert_eq!(field.game.projectiles().len(), 1);
        field.game.set_relation(BLUE, RED, peace).unwrap();
        assert_eq!(field.game.world().relation(RED, BLUE), peace);
        field.run(3 * SECOND);
        assert_eq!((field.is_hurt(blue), field.outcome(order)), (false, Some(Outcome::Done)));

        field.game.set_relation(RED, BLUE, Relation::Hostile).unwrap();
        field.run(SECOND);
        assert!(field.is_hurt(blue));
    }
    assert!(matches!(Field::new().game.set_relation(RED, RED, ALLIED), Err(Error::Invalid(_))));
}

#[test]
fn only_allies_make_way() {
    for (relation, outcome) in [
        (ALLIED, Outcome::Done),
        (Relation::Neutral, Outcome::Blocked),
        (Relation::Hostile, Outcome::Blocked),
    ] {
        let mut field = Field::new();
        field.game.set_relation(RED, GREEN, relation).unwrap();
        field.paint([10, 0, 1, HEIGHT], '@');
        field.paint([10, 5, 1, 1], '.');
        let (red, green) =
            (field.spawn("dummy", RED, at(5, 5)), field.spawn("dummy", GREEN, at(10, 5)));
        let order = field.order(red, Order::move_to(at(18, 5)));
        assert_eq!(field.finish(order), outcome, "{relation:?}");
        assert!(relation == ALLIED || field.position(green) == at(10, 5));
    }
}

#[test]
fn only_allies_come_to_help() {
    for (relation, helps) in [(ALLIED, true), (Relation::Neutral, false)] {
        let mut field = Field::new();
        field.game.set_relation(BLUE, GREEN, relation).unwrap();
        let (mortar, victim) =
            (field.passive("mortar", RED, at(10, 5)), field.spawn("dummy", BLUE, at(16, 5)));
        let helper = field.spawn("swordsman", GREEN, at(19, 5));
        field.order(mortar, Order::Attack(Target::Unit(victim)));
        field.run(6 * SECOND);
        assert_eq!(!field.attacks_by(helper).is_empty(), helps, "{relation:?}");
    }
}

#[test]
fn splash_hurts_only_enemies() {
    for relation in [ALLIED, Relation::Neutral, Relation::Hostile] {
        let mut field = Field::new();
        field.game.set_relation(RED, GREEN, relation).unwrap();
        let mortar = field.passive("mortar", RED, at(10, 5));
        let [victim, bystander] =
            [(BLUE, 5), (GREEN, 6)].map(|(team, y)| field.spawn("dummy", team, at(16, y)));
        field.order(mortar, Order::Attack(Target::Unit(victim)));
        field.until(|field| field.is_hurt(victim));
        assert_eq!(field.is_hurt(bystander), relation == Relation::Hostile);
    }
}

#[test]
fn a_unit_that_changes_team_drops_its_orders_and_turns_on_its_old_squad() {
    let mut field = Field::new();
    let squad = field.squad("swordsman", 2, RED, at(10, 10));
    let [loyal, turncoat] = field.members(squad)[..] else { unreachable!() };
    let order = field.order(turncoat, Order::move_to(at(40, 10)));
    field.apply(Effect::ChangeTeam { unit: turncoat, team: BLUE });
    assert!(field.game.events().contains(&report::team_changed(turncoat, RED, BLUE)));
    assert_eq!((field.unit(turncoat).team(), field.members(squad)), (BLUE, vec![loyal]));
    field.run(2 * SECOND);
    assert_eq!(field.outcome(order), Some(Outcome::Cancelled));
    assert!(field.is_hurt(loyal) && field.is_hurt(turncoat));
    assert_eq!(field.game.join_squad(squad, &[turncoat]), Err(Error::MixedTeams));
}
