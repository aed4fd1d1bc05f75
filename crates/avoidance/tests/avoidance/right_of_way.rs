//! Marches of one member, which come at a passage from either end.

use warband_avoidance::{Gauge, NavLayer, RightOfWay, Turn, Vec2};

use crate::{GAUGE, passage};

/// It enters the passage after about 14 tiles and leaves it after 24.
fn turn(ground: &NavLayer, is_eastward: bool, length: u8) -> Turn {
    let (x, heading) = if is_eastward { (1.5, Vec2::X) } else { (38.5, Vec2::NEG_X) };
    let start = Vec2::new(x, 20.0 + ground.size() as f32 / 2.0);
    let route = (0..=length).map(f32::from).map(|gone| (start + heading * gone, heading, gone));
    let mut turn = Turn::default();
    turn.set_route(route, ground, Gauge { radius: 0.4 * ground.size() as f32, ..GAUGE });
    turn
}

/// Says who must wait, among marches that have come this far.
fn round(
    right_of_way: &mut RightOfWay,
    turns: &mut [Turn],
    places: &[f32],
    is_stalled: bool,
) -> Vec<bool> {
    turns
        .iter_mut()
        .zip(places)
        .for_each(|(turn, &at)| turn.report([(at, is_stalled)].into_iter(), Some(0)));
    right_of_way.arbitrate(turns, 0.2);
    turns.iter().zip(places).map(|(turn, &at)| turn.wait(at).is_some()).collect()
}

fn waits(mut turns: Vec<Turn>) -> Vec<bool> {
    round(&mut RightOfWay::default(), &mut turns, &[10.0; 9], false)
}

#[test]
fn only_a_passage_too_tight_for_two_columns_makes_anyone_wait() {
    for (width, radius, is_narrow) in
        [(1, 0.4, true), (2, 0.4, true), (3, 0.4, false), (4, 0.9, true), (5, 0.9, false)]
    {
        let ground = passage(width, radius);
        let turns = vec![turn(&ground, true, 37), turn(&ground, false, 37)];
        assert_eq!(waits(turns), [false, is_narrow], "{width} wide");
    }
}

#[test]
fn those_who_go_the_same_way_follow_on() {
    assert_eq!(waits(vec![turn(&passage(1, 0.4), true, 37); 3]), [false; 3]);
}

#[test]
fn one_who_means_to_stop_inside_lets_the_others_through_first() {
    let ground = passage(1, 0.4);
    assert_eq!(waits(vec![turn(&ground, true, 18), turn(&ground, false, 37)]), [true, false]);
}

#[test]
fn layers_do_not_wait_for_each_other() {
    let mut turns = [true, false].map(|is_eastward| turn(&passage(1, 0.4), is_eastward, 37));
    (0..)
        .zip(&mut turns)
        .for_each(|(layer, turn)| turn.report([(10.0, false)].into_iter(), Some(layer)));
    RightOfWay::default().arbitrate(&mut turns, 0.2);
    assert!(turns.iter().all(|turn| turn.ticket().is_some() && turn.wait(10.0).is_none()));
}

#[test]
fn any_number_get_through_and_never_meet_inside() {
    let ground = passage(1, 0.4);
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ways: Vec<bool> = (0..random.usize(2..12)).map(|_| random.bool()).collect();
        let mut turns: Vec<Turn> = ways.iter().map(|&way| turn(&ground, way, 37)).collect();
        let mut places: Vec<f32> = ways.iter().map(|_| -30.0 * random.f32()).collect();
        let mut right_of_way = RightOfWay::default();
        for _ in 0..500 {
            round(&mut right_of_way, &mut turns, &places, false);
            for (place, turn) in places.iter_mut().zip(&turns) {
                *place = (*place + 0.6).min(turn.wait(*place).map_or(37.0, |wait| wait.line));
            }
            let is_inside = |way| {
                ways.iter().zip(&places).any(|(&it, at)| it == way && (13.5..23.5).contains(at))
            };
            assert!(!(is_inside(true) && is_inside(false)), "seed {seed}");
        }
        assert!(places.iter().all(|&place| place == 37.0), "seed {seed}");
    }
}

#[test]
fn one_who_is_stuck_gives_up_its_right_after_three_seconds() {
    for is_stalled in [false, true] {
        let mut turns = [true, false].map(|is_eastward| turn(&passage(1, 0.4), is_eastward, 37));
        let mut right_of_way = RightOfWay::default();
        let first_waits = (0..30)
            .position(|_| round(&mut right_of_way, &mut turns, &[16.0, 10.0], is_stalled)[0]);
        assert_eq!(first_waits, is_stalled.then_some(15));
    }
}

#[test]
fn whoever_is_nearer_the_mouth_ranks_higher() {
    let turn = turn(&passage(1, 0.4), true, 37);
    let rank = |gone: f32| turn.queue_rank(Vec2::new(1.5 + gone, 20.5), gone);
    assert_eq!([rank(2.0), rank(20.0), rank(30.0)], [0, 250, 0]);
    assert!(0 < rank(8.0) && rank(8.0) < rank(12.0) && rank(12.0) < 250);
}

#[test]
fn a_gate_is_jammed_only_for_those_behind_a_long_queue() {
    for (ahead, is_jammed) in [(10, false), (40, true)] {
        let mut turns = vec![turn(&passage(1, 0.4), true, 37); 2];
        turns.iter_mut().for_each(|turn| turn.report((0..ahead).map(|_| (10.0, false)), Some(0)));
        RightOfWay::default().arbitrate(&mut turns, 0.2);
        assert_eq!(
            [0, 1].map(|index| turns[index].jammed_gate(10.0).is_some()),
            [false, is_jammed]
        );
    }
}
