//! The end of a march.

use glam::Vec2;
use warband_formation::{Approach, Arriver, Closing, Grade, Latecomer, Role, trade_on_arrival};

fn approach(remaining: f32) -> Approach {
    Approach { extent: 3.0, radius: 0.4, stride: 0.6, remaining }
}

#[test]
fn a_member_leaves_its_lane_when_its_slot_is_in_view_or_the_route_ends() {
    let cases = [(9.0, true, false), (4.5, true, true), (4.5, false, false), (1.5, false, true)];
    for (remaining, is_in_view, leaves) in cases {
        assert_eq!(approach(remaining).leaves_lane(|| is_in_view), leaves, "at {remaining}");
    }
}

#[test]
fn slots_are_laid_out_before_anyone_needs_one_at_any_speed() {
    for stride in [0.1, 0.6, 3.0, 40.0] {
        for remaining in (0..1000).map(|tenths| tenths as f32 / 10.0) {
            let at = |remaining| Approach { stride, ..approach(remaining) };
            assert!(at(remaining + 0.99 * stride).needs_slots() || !at(remaining).is_running_in());
        }
    }
}

#[test]
fn closing_in_steers_searches_or_settles() {
    let cases = [
        (0.01, 0.0, false, true, Closing::Settle),
        (0.3, 0.2, false, true, Closing::Steer),
        (0.3, 0.8, false, true, Closing::Settle),
        (2.0, 0.0, false, false, Closing::Search),
        (2.0, 0.2, true, true, Closing::Steer),
        (2.0, 1.0, true, true, Closing::Search),
        (2.0, 4.0, true, true, Closing::Settle),
        (2.0, 4.0, false, true, Closing::Steer),
        (2.0, 9.0, false, true, Closing::Settle),
    ];
    for case @ (distance, stalled, is_obstructed, is_in_view, expected) in cases {
        let closing = approach(0.0).close_in(distance, stalled, is_obstructed, || is_in_view);
        assert_eq!(closing, expected, "{case:?}");
    }
}

#[test]
fn being_carried_off_is_judged_by_the_members_size() {
    assert!(approach(0.0).is_carried_off(15.0) && !approach(0.0).is_carried_off(9.0));
    assert!(!Approach { radius: 2.0, ..approach(0.0) }.is_carried_off(15.0));
}

/// Whether one who stands on the near slot gives it to one who comes behind.
fn trade(change: impl Fn(&mut [Arriver; 2])) -> bool {
    let grade = Grade { role: Role::Melee, size: 1 };
    let at = |x, stalled| Arriver { position: Vec2::X * x, grade, stalled, is_fixed: false };
    let (mut members, mut slots) = ([at(0.0, None), at(-1.0, Some(0.0))], [Vec2::ZERO, Vec2::X]);
    change(&mut members);
    trade_on_arrival(&members, &mut slots, 0);
    slots == [Vec2::X, Vec2::ZERO]
}

#[test]
fn the_first_to_come_moves_on_to_the_far_slot() {
    assert!(trade(|_| {}));
    assert!(!trade(|[first, _]| first.is_fixed = true));
    assert!(!trade(|[_, second]| second.stalled = None));
}

#[test]
fn only_one_who_is_stuck_takes_a_slot_in_another_rank() {
    let stuck =
        |second: &mut Arriver| (second.grade.role, second.stalled) = (Role::Ranged, Some(1.0));
    assert!(!trade(|[_, second]| second.grade.role = Role::Ranged));
    assert!(trade(|[_, second]| stuck(second)));
    assert!(!trade(|[first, second]| {
        first.grade.size = 2;
        stuck(second);
    }));
}

/// For one who has met a crowd this far west of its goal.
fn vacancy(distance: f32, way_in: Option<Vec2>, is_free: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let offset = Vec2::NEG_X * distance;
    Latecomer { offset, remaining: distance, radius: 0.4, way_in }.vacancy(is_free)
}

#[test]
fn a_latecomer_joins_a_round_crowd_where_it_meets_it() {
    for radius in [1.0, 4.0, 30.0] {
        assert_eq!(vacancy(radius + 0.4, None, |at| at.length() > radius), None);
    }
}

#[test]
fn it_leaves_a_tail_for_the_nearest_edge_of_the_crowd() {
    let is_free = |at: Vec2| at.length() > 3.0 && (at.x > 0.0 || at.y.abs() > 1.0);
    let spot = vacancy(12.0, None, is_free).unwrap();
    assert!(is_free(spot) && spot.length() < 4.5 && spot.x < -2.0, "{spot}");
}

#[test]
fn in_a_gate_it_takes_even_further_ground_but_none_behind_it() {
    let is_free = |at: Vec2| at.length() > 6.0;
    assert_eq!(vacancy(4.0, None, is_free), None);
    let spot = vacancy(4.0, Some(Vec2::X), is_free).unwrap();
    assert!(spot.length() < 6.5 && spot.x > -3.5, "{spot}");
}

#[test]
fn one_that_sees_the_crowd_from_afar_closes_up_to_it() {
    let spot = vacancy(6.0, None, |at| at.length() > 4.0).unwrap();
    assert!(spot.y == 0.0 && (-4.41..-4.0).contains(&spot.x), "{spot}");
}
