//! One order for a list of units.

use warband::{Actor, Extensions, Order, Outcome, Queueing, Stance, Target, UnitId, Vec2};

use crate::field::*;

fn select(
    field: &mut Field,
    units: &[UnitId],
    order: Order,
    queueing: Queueing,
) -> Vec<(Actor, warband::OrderId)> {
    field.game.order_selection(units, order, queueing).unwrap()
}

#[test]
fn groups_stand_side_by_side_with_shooters_behind_and_the_rest_stay() {
    let mut field = Field::new();
    let squads = [("bowman", 12, 12), ("swordsman", 6, 5), ("swordsman", 6, 19)]
        .map(|(kind, x, y)| field.squad(kind, 9, RED, at(x, y)));
    let [bows, north, south] = squads.map(|squad| field.members(squad));
    let (stayer, stood) = (south[8], field.position(south[8]));
    field.game.start_recording(1).unwrap();
    let given = select(
        &mut field,
        &[&bows, &north, &south[..4], &north].concat(),
        Order::move_to(at(36, 12)),
        Queueing::Replace,
    );
    assert!(given.iter().all(|&(_, order)| field.finish(order) == Outcome::Done));
    let [bows, north, south] =
        [0, 1, 2].map(|group| field.game.world().centre_of(given[group].0).unwrap());
    assert!(
        north.y + 2.5 < south.y && bows.x + 2.5 < north.x.min(south.x),
        "{bows} {north} {south}"
    );
    assert!(
        north.midpoint(south).distance(at(36, 12)) < 1.0
            && field.position(stayer).distance(stood) < 1.0
    );
    let recording = field.game.stop_recording().unwrap();
    assert_eq!(recording.replay(Extensions::default()).unwrap().hash(), field.game.hash());
}

#[test]
fn those_split_off_by_an_append_first_do_what_their_squad_was_told() {
    for selected in [1, 3] {
        let mut field = Field::new();
        let squad = field.squad("dummy", 6, RED, at(5, 5));
        let units = field.members(squad);
        field.order(squad, Order::move_to(at(25, 5)));
        field.run(SECOND);
        let [(_, order)] =
            select(&mut field, &units[..selected], Order::move_to(at(5, 20)), Queueing::Append)[..]
        else {
            panic!("one group")
        };
        field.until(|field| field.position(units[0]).distance(at(25, 5)) < 4.0);
        assert_eq!(field.finish(order), Outcome::Done);
        let is_at = |point: Vec2, unit: &UnitId| field.position(*unit).distance(point) < 3.0;
        assert!(
            units[..selected].iter().all(|unit| is_at(at(5, 20), unit))
                && units[selected..].iter().all(|unit| is_at(at(25, 5), unit))
        );
    }
}

#[test]
fn no_group_is_sent_behind_a_wall_or_off_the_map() {
    let mut field = Field::new();
    field.paint([0, 3, WIDTH, 1], '@');
    let units: Vec<_> = (0..9).map(|x| field.spawn("dummy", RED, at(2 + x, 1))).collect();
    let given = select(&mut field, &units, Order::move_to(at(40, 1)), Queueing::Replace);
    assert!(
        given.len() == 9 && given.iter().all(|&(_, order)| field.finish(order) == Outcome::Done)
    );
}

#[test]
fn who_cannot_obey_is_left_out_and_a_refusal_changes_nothing() {
    let mut field = Field::new();
    let squad = field.squad("swordsman", 4, RED, at(5, 5));
    let (members, post) = (field.members(squad), field.spawn("post", RED, at(9, 9)));
    let before = field.game.hash();
    assert!(
        field
            .game
            .order_selection(&members[..2], Order::move_to(Vec2::NAN), Queueing::Replace)
            .is_err()
    );
    assert_eq!(
        select(
            &mut field,
            &[post, UnitId::from_number(99)],
            Order::move_to(at(1, 1)),
            Queueing::Replace
        ),
        []
    );
    assert_eq!(
        select(&mut field, &members, Order::Attack(Target::Squad(squad)), Queueing::Replace),
        []
    );
    assert_eq!(field.game.hash(), before);
    let given =
        select(&mut field, &members[..2], Order::Follow(members[0].into()), Queueing::Replace);
    assert_eq!(given.iter().map(|&(actor, _)| actor).collect::<Vec<_>>(), [members[1].into()]);
}

#[test]
fn a_units_own_stance_lasts_until_its_squads_is_set() {
    let mut field = Field::new();
    let squad = field.squad("bowman", 2, RED, at(5, 5));
    let members = field.members(squad);
    field.game.set_unit_stance(members[0], Stance::Passive).unwrap();
    let post = field.spawn("post", BLUE, at(9, 5));
    assert_eq!(field.strikers_on(post, 2 * SECOND), 1);
    field.game.set_stance(squad, Stance::Aggressive).unwrap();
    assert_eq!(
        (field.strikers_on(post, 2 * SECOND), field.unit(members[0]).stance()),
        (2, Stance::Aggressive)
    );
}
