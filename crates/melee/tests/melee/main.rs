//! Places and reservations, against brute force.

mod slots;

use std::collections::BTreeMap;

use fastrand::Rng;
use warband_melee::{Area, Outline, Table, Tile, Vec2, outbids, waiting_line};

fn any_square(random: &mut Rng) -> Area {
    let size = random.i32(1..4);
    Area::new(random.i32(-10..10), random.i32(-10..10), size, size)
}

#[test]
fn open_ground_has_a_full_ring_of_places() {
    let count = |outline: Outline| outline.places(1, |_| true).count();
    assert_eq!(count(Outline::rectangle(Area::new(3, 3, 1, 1))), 8);
    assert_eq!(count(Outline::rectangle(Area::new(3, 3, 2, 3))), 14);
    assert_eq!(count(Outline::disc(Vec2::new(3.5, 3.5), 0.4)), 8);
    assert_eq!(count(Outline::disc(Vec2::new(3.5, 3.5), 0.6)), 16, "round a cross of five");
}

#[test]
fn the_places_are_the_open_squares_beside_the_target_and_never_across_a_seam() {
    let mut seams = 0;
    for seed in 0..500 {
        let mut random = Rng::with_seed(seed);
        let outline = if random.bool() {
            Outline::rectangle(Area::new(0, 0, random.i32(1..5), random.i32(1..5)))
        } else {
            Outline::disc(Vec2::new(random.f32(), random.f32()), 0.1 + 2.5 * random.f32())
        };
        let (size, ground) = (random.i32(1..4), Area::new(-8, -8, 17, 17));
        let walls: Vec<Tile> = ground.tiles().filter(|_| random.u8(..) < 50).collect();
        let is_open = |tile: Tile| !walls.contains(&tile) && !outline.covers(tile);
        let covered: Vec<Tile> = ground.tiles().filter(|&tile| outline.covers(tile)).collect();

        let mut expected = Vec::new();
        for place in ground.tiles().map(|corner| Area::new(corner.x, corner.y, size, size)) {
            let pairs = place.tiles().flat_map(|own| covered.iter().map(move |&its| (own, its)));
            let mut beside = pairs.filter(|(own, its)| own.distance_squared(*its) <= 2).peekable();
            if place.tiles().all(is_open) && beside.peek().is_some() {
                let is_reached = |(own, its): (Tile, Tile)| {
                    own.distance_squared(its) == 1
                        || is_open(Tile::new(own.x, its.y))
                        || is_open(Tile::new(its.x, own.y))
                };
                if beside.any(is_reached) { expected.push(place) } else { seams += 1 }
            }
        }
        assert_eq!(outline.places(size, is_open).collect::<Vec<_>>(), expected, "seed {seed}");
    }
    assert!(seams > 20);
}

#[test]
fn no_tile_has_two_holders_and_whoever_is_outbid_is_told() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let (mut table, mut places) = (Table::default(), BTreeMap::<u8, Area>::new());
        for _ in 0..100 {
            let (bidder, place) = (random.u8(..30), any_square(&mut random));
            places.remove(&bidder);
            let overlaps = |held: &Area| !held.intersection(place).is_empty();
            let rivals: Vec<u8> =
                places.keys().copied().filter(|id| overlaps(&places[id])).collect();
            let is_weaker = |holder: u8| holder < bidder;
            assert_eq!(
                table.can_take(bidder, place, is_weaker),
                rivals.iter().all(|&id| is_weaker(id))
            );
            if random.u8(..4) == 0 {
                table.release(bidder);
            } else {
                let mut outbid = Vec::new();
                table.take(bidder, place, |loser| outbid.push(loser));
                outbid.sort_unstable();
                assert_eq!(outbid, rivals, "seed {seed}");
                places.retain(|_, held| !overlaps(held));
                places.insert(bidder, place);
            }
            assert!((0..30).all(|id| table.place(id) == places.get(&id).copied()), "seed {seed}");
        }
        for tile in Area::new(-11, -11, 25, 25).tiles() {
            let holders = places.iter().filter(|(_, held)| held.contains(tile)).map(|(&id, _)| id);
            assert!(holders.eq(table.holder(tile)), "seed {seed}, {tile:?}");
        }
    }
}

#[test]
fn two_never_outbid_each_other() {
    let distances = || (0..60).map(|tenths| tenths as f32 / 10.0);
    assert!(distances().all(|one| distances().all(|other| !outbids(one, other) || one < other)));
    assert!(outbids(1.0, 4.0) && !outbids(3.9, 4.0));
}

#[test]
fn the_waiting_line_runs_back_towards_the_attacker() {
    let line = |attacker, spacing| waiting_line(Vec2::ZERO, Vec2::new(attacker, 0.0), 3.0, spacing);
    let expected = [[3.0, 0.0], [3.0, 1.0], [3.0, -1.0], [4.0, 0.0], [4.0, 1.0], [4.0, -1.0]];
    assert!(line(5.5, 1.0).eq(expected.map(Vec2::from)));
    assert_eq!((line(2.0, 1.0).count(), line(9.0, 0.0).count()), (0, 0));
}
