//! Two blocks meet in the open.

use warband_avoidance::{Passing, Platoon, Vec2};

use crate::GAUGE;

/// A rank whose outer members are `half` to either side.
fn block(centre: [f32; 2], heading: Vec2, half: f32) -> Vec<Platoon> {
    let members = [Vec2::Y * half, Vec2::NEG_Y * half].into_iter();
    Platoon::gather(members, 0.0, (0.4, GAUGE), |_| (centre.into(), heading)).collect()
}

/// Those of a block that heads east from (20, 20), and of another.
fn shifts(other: &[Platoon], must_pass: bool) -> [f32; 2] {
    let mut passing = Passing::default();
    passing.arrange([&block([20.0, 20.0], Vec2::X, 2.0)[..], other].into_iter(), |_, _| must_pass);
    [passing.shift(0), passing.shift(1)]
}

#[test]
fn the_two_shifts_together_just_clear_both_blocks() {
    for (aside, half) in [(0.0, 2.0), (-1.0, 0.5), (1.0, 3.0), (4.0, 2.0)] {
        let [own, other] = shifts(&block([26.0, 20.0 + aside], Vec2::NEG_X, half), true);
        let gap = (aside - other - own).abs() - (2.0 + half + 0.8);
        assert!((0.1..0.5).contains(&gap), "{aside} aside: {gap}");
        assert_eq!(own > 0.0, aside < 2.0, "they keep right unless that is much further");
    }
}

#[test]
fn the_narrower_shifts_more() {
    let [wide, narrow] = shifts(&block([26.0, 20.0], Vec2::NEG_X, 0.0), true);
    assert!(narrow > 5.0 * wide && wide > 0.0);
}

#[test]
fn nobody_shifts_without_need() {
    let cases = [([26.0, 20.0], Vec2::Y), ([17.0, 20.0], Vec2::NEG_X), ([26.0, 14.0], Vec2::NEG_X)];
    for (centre, heading) in cases {
        assert_eq!(shifts(&block(centre, heading, 2.0), true), [0.0; 2], "{centre:?}");
    }
    assert_eq!(shifts(&block([26.0, 20.0], Vec2::NEG_X, 2.0), false), [0.0; 2]);
}
