//! Pace and lanes.

use fastrand::Rng;
use warband_formation::{Flanks, OpenOrder, Pace, Role, Shape, Slot, draw_up};

#[test]
fn the_slowest_sets_the_pace_unless_it_has_been_slowed() {
    let pace = |last: (f32, f32)| {
        Pace::of([(4.0, 4.0, Some(9.0)), (last.0, last.1, Some(0.0))].into_iter())
    };
    let leader = |last| pace(last).speed_for(9.0, 0.4, 0.6);
    assert_eq!(
        [(2.5, 2.5), (4.0, 1.0), (4.0, 0.0), (2.0, 5.0)].map(|it| pace(it).speed),
        [2.5, 4.0, 4.0, 4.0]
    );
    assert_eq!([leader((4.0, 4.0)), leader((4.0, 1.0))], [2.4, 4.0]);
    assert!(Pace::FREE.speed_for(50.0, 0.4, 0.6) > 200.0);
}

#[test]
fn a_strung_out_squad_closes_up_at_any_size_and_speed() {
    for (radius, speed) in [(0.4, 1.0), (0.4, 3.0), (0.4, 30.0), (3.0, 3.0)] {
        let stride = 0.2 * speed;
        let scale = f32::max(2.5 * radius, stride);
        let mut places = [0.0, 2.0 * scale, 5.0 * scale];
        for _ in 0..600 {
            let pace = Pace::of(places.iter().map(|&place| (speed, speed, Some(place))));
            for place in &mut places {
                let wanted = pace.speed_for(*place, radius, stride).min(speed);
                assert!(wanted >= 0.599 * speed);
                *place += 0.2 * wanted;
            }
        }
        assert!(places.iter().all(|place| (place - places[0]).abs() < 0.15 * scale), "{places:?}");
        assert!(places[0] > 599.0 * stride, "the last must never be slowed");
    }
}

#[test]
fn lanes_keep_their_order_and_stay_within_the_room() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let offsets = [-4.0 * random.f32(), 0.0, 4.0 * random.f32()];
        let (room, shift) = ([5.0 * random.f32(), 5.0 * random.f32()], random.i8(-3..=3).into());
        let lanes = offsets.map(|y| Flanks::of(offsets.into_iter(), 0.4).lane(room, y, shift));
        assert!(lanes.is_sorted() && lanes[0] > -room[0] - 1e-3 && lanes[2] < room[1] + 1e-3);
    }
}

#[test]
fn a_formation_moves_from_one_wall_and_narrows_between_two() {
    let flanks = Flanks::of([-2.0, 2.0].into_iter(), 0.4);
    let cases = [([9.0, 9.0], [-2.0, 2.0]), ([0.5, 9.0], [-0.5, 3.5]), ([0.5, 1.5], [-0.5, 1.5])];
    for (room, lanes) in cases {
        assert_eq!([-2.0, 2.0].map(|offset| flanks.lane(room, offset, 0.0)), lanes);
        assert_eq!(flanks.is_squeezed(room), room[1] < 9.0);
    }
}

#[test]
fn files_open_only_while_the_ranks_are_in_the_wrong_order() {
    let members = [[(Role::Melee, 0.4); 4], [(Role::Ranged, 0.4); 4]].concat();
    let slots = draw_up(Shape::Width(3.8), members.into_iter());
    let lanes = |sense: f32| {
        let order = OpenOrder::of(slots.iter().map(|slot| (slot, sense * slot.offset.x)), 0.4);
        slots.iter().map(|slot| order.offset(slot)).collect::<Vec<_>>()
    };
    assert!(lanes(1.0).into_iter().eq(slots.iter().map(|slot: &Slot| slot.offset.y)));
    let mut open = lanes(-1.0);
    open.sort_by(f32::total_cmp);
    assert!(open.windows(2).all(|pair| pair[1] - pair[0] >= 0.8), "{open:?}");
}
