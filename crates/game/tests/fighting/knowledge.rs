//! Hidden units, and what a team knows.

use warband::{Effect, Order, Outcome, UnitId};

use crate::field::*;

fn is_seen(field: &Field, unit: UnitId) -> bool {
    field.game.world().seen_by(RED).units().any(|seen| seen.id() == unit)
}

#[test]
fn a_hidden_unit_is_seen_and_shot_only_while_a_detector_is_near() {
    for kind in ["bowman", "tank"] {
        let mut field = Field::new();
        let (_, ghost) = (field.spawn(kind, RED, at(5, 5)), field.spawn("ghost", BLUE, at(9, 5)));
        let seer = field.spawn("seer", RED, at(9, 20));
        for (y, is_found) in [(20, false), (9, true), (20, false)] {
            field.apply(Effect::Teleport { unit: seer, to: at(9, y) });
            field.resumes_exactly();
            assert_eq!(field.strikers_on(ghost, 2 * SECOND) == 1, is_found, "{kind}, {y}");
            assert_eq!(is_seen(&field, ghost), is_found);
        }
    }
}

#[test]
fn a_structure_is_remembered_as_it_was_until_its_place_is_seen_again() {
    let mut field = Field::new();
    field.game.track_fog(RED, true).unwrap();
    let (scout, barracks) =
        (field.spawn("scout", RED, at(5, 5)), field.spawn("barracks", BLUE, at(30, 5)));
    let known = |field: &mut Field, x| {
        field.apply(Effect::Teleport { unit: scout, to: at(x, 5) });
        field.resumes_exactly();
        let healths = field.game.world().seen_by(RED).landmarks().map(|it| it.health);
        (healths.collect::<Vec<_>>(), is_seen(field, barracks))
    };
    assert_eq!(known(&mut field, 5), (vec![], false));
    assert_eq!(known(&mut field, 26), (vec![100.0], true));
    assert_eq!(known(&mut field, 5), (vec![100.0], false));
    field.apply(Effect::Remove { unit: barracks });
    assert_eq!(known(&mut field, 5), (vec![100.0], false));
    assert_eq!(known(&mut field, 26), (vec![], false));
}

#[test]
fn a_hunt_ends_where_its_quarry_was_last_seen_unless_it_is_caught() {
    let mut field = Field::new();
    let (hunter, quarry) =
        (field.passive("swordsman", RED, at(5, 5)), field.spawn("weakling", BLUE, at(12, 5)));
    let order = field.order(hunter, Order::Hunt(quarry));
    field.step();
    field.apply(Effect::Teleport { unit: quarry, to: at(40, 20) });
    assert_eq!(field.finish(order), Outcome::Lost);
    assert!(field.position(hunter).distance(at(12, 5)) < 0.1);

    field.apply(Effect::Teleport { unit: quarry, to: at(18, 5) });
    let order = field.order(hunter, Order::Hunt(quarry));
    assert_eq!((field.finish(order), field.is_alive(quarry)), (Outcome::Done, false));
}

#[test]
fn a_new_hunter_sees_its_quarry_and_the_fall_of_a_building_of_which_it_sees_one_edge() {
    let mut field = Field::new();
    field.game.track_fog(RED, true).unwrap();
    let (hunter, quarry) =
        (field.passive("bowman", RED, at(5, 5)), field.spawn("weakling", BLUE, at(8, 5)));
    let keep = field.spawn("keep", BLUE, at(14, 5));
    let order = field.order(hunter, Order::Hunt(quarry));
    assert_eq!(field.finish(order), Outcome::Done);
    let known = |field: &Field| field.game.world().seen_by(RED).landmarks().count();
    assert_eq!(known(&field), 1);
    field.apply(Effect::Remove { unit: keep });
    assert_eq!(known(&field), 0);
}
