//! Who gets which slot.

use fastrand::Rng;
use glam::Vec2;
use warband_formation::{Role, Shape, Slot, draw_up, lay_out, match_slots, reassign, trade_slots};

fn scatter(random: &mut Rng, count: usize) -> Vec<Vec2> {
    (0..count).map(|_| Vec2::new(random.f32(), random.f32()) * 12.0).collect()
}

fn mixed(random: &mut Rng) -> Vec<(Role, f32)> {
    let roles = [Role::Melee, Role::Ranged, Role::Unarmed];
    (0..random.usize(2..40)).map(|_| (roles[random.usize(..3)], 0.2 + random.f32())).collect()
}

#[test]
fn melee_stands_before_ranged_and_the_unarmed_last() {
    for seed in 0..50 {
        let members = mixed(&mut Rng::with_seed(seed));
        let slots = draw_up(Shape::Box, members.iter().copied());
        for (one, other) in (0..members.len()).flat_map(|a| (0..members.len()).map(move |b| (a, b)))
        {
            let is_behind = slots[one].offset.x < slots[other].offset.x;
            assert!(!(is_behind && members[one].0 < members[other].0), "seed {seed}");
        }
    }
}

#[test]
fn any_member_of_a_grade_fits_any_of_its_slots() {
    for seed in 0..50 {
        let members = mixed(&mut Rng::with_seed(seed));
        let slots = draw_up(Shape::Line, members.iter().copied());
        for (own, &(_, radius)) in slots.iter().zip(&members) {
            let mut others = slots.iter().filter(|slot| slot.grade == own.grade);
            assert!(others.all(|slot| slot.radius >= radius), "seed {seed}");
        }
    }
}

#[test]
fn no_exchange_betters_an_assignment() {
    for seed in 0..50 {
        let members = scatter(&mut Rng::with_seed(seed), 20);
        let mut slots = lay_out(Shape::Box, &[0.4; 20]);
        match_slots(&members, &mut slots);
        let cost = |member: usize, slot: usize| members[member].distance_squared(slots[slot]);
        for (a, b) in (0..20).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert!(cost(a, a) + cost(b, b) < cost(a, b) + cost(b, a) + 0.05, "seed {seed}");
        }
    }
}

#[test]
fn reassignment_moves_slots_only_within_their_grades() {
    let offsets_by_grade = |slots: &[Slot]| {
        let mut all: Vec<_> =
            slots.iter().map(|it| (it.grade, it.offset.to_array().map(f32::to_bits))).collect();
        all.sort_unstable();
        all
    };
    let mut changes = 0;
    for seed in 0..50 {
        let mut random = Rng::with_seed(seed);
        let before = draw_up(Shape::Box, mixed(&mut random).into_iter());
        let mut after = before.clone();
        reassign(scatter(&mut random, before.len()).into_iter().zip(&mut after));
        assert_eq!(offsets_by_grade(&after), offsets_by_grade(&before), "seed {seed}");
        changes += usize::from(after != before);
    }
    assert!(changes > 30);
}

#[test]
fn an_about_face_swaps_no_sides() {
    let before = draw_up(Shape::Box, [(Role::Melee, 0.4); 16].into_iter());
    let mut after = before.clone();
    reassign(before.iter().map(|slot| -slot.offset).zip(&mut after));
    assert!(before.iter().zip(&after).all(|(old, new)| new.offset.abs_diff_eq(-old.offset, 1e-5)));
}

#[test]
fn a_slight_gain_changes_no_slots() {
    let before = draw_up(Shape::Line, [(Role::Melee, 0.4); 2].into_iter());
    for (crossed_by, do_swap) in [(0.06, false), (0.5, true)] {
        let mut after = before.clone();
        reassign([Vec2::Y * crossed_by, Vec2::ZERO].into_iter().zip(&mut after));
        assert_eq!(after != before, do_swap);
    }
}

#[test]
fn a_trade_needs_consent() {
    for consents in [false, true] {
        let mut slots = [Vec2::X, Vec2::ZERO];
        let traded = trade_slots(&[Vec2::ZERO, Vec2::X], &mut slots, [1], |_, _| consents);
        assert_eq!((traded, slots[0] == Vec2::ZERO), (consents, consents));
    }
}
