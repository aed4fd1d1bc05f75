//! Shapes, and slot assignment against plain geometry.

mod arrival;
mod marching;
mod slots;

use fastrand::Rng;
use glam::Vec2;
use warband_formation::{Shape, lay_out, match_slots, pace, pacemaker};

/// How many stand in each rank, from the front.
fn ranks(shape: Shape<'_>, count: usize) -> Vec<usize> {
    lay_out(shape, &vec![0.4; count]).chunk_by(|a, b| a.x == b.x).map(<[Vec2]>::len).collect()
}

#[test]
fn each_shape_has_its_ranks() {
    assert_eq!(ranks(Shape::Box, 9), [3, 3, 3]);
    assert_eq!(ranks(Shape::Box, 10), [4, 4, 2]);
    assert_eq!(ranks(Shape::Line, 20), [16, 4]);
    assert_eq!(ranks(Shape::Column, 5), [2, 2, 1]);
    assert_eq!(ranks(Shape::Wedge, 8), [1, 2, 3, 2]);
    assert_eq!(ranks(Shape::Width(4.8), 7), [5, 2]);
    assert_eq!(ranks(Shape::Width(0.0), 2), [1, 1]);
    assert_eq!(ranks(Shape::Box, 0), [0; 0]);
}

#[test]
fn slots_of_any_sizes_never_overlap() {
    let custom = [Vec2::new(0.0, -3.0), Vec2::new(-1.0, 3.0)];
    let shapes = [
        Shape::Box,
        Shape::Line,
        Shape::Column,
        Shape::Wedge,
        Shape::Width(6.0),
        Shape::Custom(&custom),
    ];
    for (seed, shape) in (0..120).zip(shapes.iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let radii: Vec<f32> = (0..random.usize(1..50)).map(|_| 0.2 + random.f32()).collect();
        let slots = lay_out(*shape, &radii);
        assert_eq!(slots.len(), radii.len());
        for (one, other) in (0..slots.len()).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            assert!(slots[one].distance(slots[other]) > radii[one] + radii[other], "seed {seed}");
        }
    }
}

#[test]
fn members_who_walk_straight_to_their_slots_never_meet() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(2..=36);
        let turn = Vec2::new(random.f32() - 0.5, random.f32() - 0.5).normalize();
        let mut members = lay_out(Shape::Wedge, &vec![0.4; count]);
        members.iter_mut().for_each(|member| *member = turn.rotate(*member) + 7.0);
        random.shuffle(&mut members);
        let mut slots = lay_out(Shape::Box, &vec![0.4; count]);
        match_slots(&members, &mut slots);
        for moment in (0..=20).map(|step| step as f32 / 20.0) {
            let at = |member: usize| members[member].lerp(slots[member], moment);
            // Both ends keep a tile between members, and the best assignment 1 / sqrt 2 of that.
            let are_apart =
                (0..count).all(|one| (0..one).all(|other| at(one).distance(at(other)) > 0.69));
            assert!(are_apart, "seed {seed}");
        }
    }
}

#[test]
fn leaders_slow_for_the_last_but_never_stop() {
    assert_eq!(pacemaker(&mut [5.0, 2.0, 9.0]), Some(2.0));
    let mut army: Vec<f32> = (0..100).rev().map(|progress| progress as f32).collect();
    assert_eq!(pacemaker(&mut army), Some(9.0));
    assert_eq!(pacemaker(&mut []), None);
    assert_eq!([pace(0.0), pace(50.0)], [1.0, 0.6]);
    assert!(pace(-1.0) > 1.0);
}
