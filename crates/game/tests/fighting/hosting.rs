//! What a host needs to know: endings, events, bulk reads and queries.

use fastrand::Rng;
use warband::{Activity, Area, Effect, Error, Event, Order, Outcome, Target, Tile, Vec2};
use warband_model::report;

use crate::field::*;

#[test]
fn every_ending_is_reported_by_id_dropped_orders_too() {
    let mut field = Field::new();
    let unit = field.spawn("weakling", RED, at(5, 5));
    let [done, cancelled, taken_out, dropped] =
        [0.1, 9.0, 9.0, 9.0].map(|seconds| field.append(unit, Order::Wait(seconds)));
    field.game.cancel(unit, taken_out).unwrap();
    assert_eq!(field.game.cancel(unit, taken_out), Err(Error::NoSuchOrder(taken_out)));
    field.run(SECOND);
    let [last, never] = [field.order(unit, Order::Hold), field.append(unit, Order::Hold)];
    field.apply(Effect::Damage { unit, amount: 10.0, source: None });
    use Outcome::{Cancelled, Done, Dropped};
    assert_eq!(
        [done, cancelled, taken_out, dropped, last, never].map(|order| field.outcome(order)),
        [Done, Cancelled, Dropped, Dropped, Cancelled, Dropped].map(Some)
    );
}

#[test]
fn events_carry_the_tag_the_killer_and_the_place() {
    let mut field = Field::new();
    let red = field.spawn("swordsman", RED, at(5, 5));
    field.game.set_tag(red, u64::MAX).unwrap();
    let kind = field.game.world().rules().kind_id("weakling").unwrap();
    field.apply(Effect::Spawn { kind, team: BLUE, at: at(9, 5), tag: 42 });
    let Some(&Event::Spawned { unit, tag: 42, .. }) = field.game.events().last() else {
        panic!("{:?}", field.game.events())
    };
    field.until(|field| !field.is_alive(unit));
    let died = report::died(unit, kind, BLUE, Some(red), at(9, 5), 42);
    assert!(field.game.events().contains(&died));

    let bytes = field.game.to_bytes().unwrap();
    field.game = warband::Game::from_bytes(&bytes, Default::default()).unwrap();
    field.apply(Effect::Remove { unit: red });
    assert!(matches!(field.game.events(), [Event::Removed { team: RED, tag: u64::MAX, .. }]));
}

#[test]
fn a_unit_reads_as_what_it_does() {
    let mut field = Field::new();
    let (red, blue) =
        (field.passive("swordsman", RED, at(5, 5)), field.spawn("post", BLUE, at(5, 12)));
    assert_eq!(field.unit(red).activity(), Activity::Idle);
    field.order(red, Order::Attack(Target::Unit(blue)));
    for _ in 0..4 * SECOND {
        let before = field.position(red);
        field.step();
        let unit = field.unit(red);
        assert_eq!(unit.previous_position(), before);
        assert_eq!(unit.activity() == Activity::Moving, unit.position() != before);
    }
    assert_eq!(field.unit(red).activity(), Activity::Engaged);
    assert!(field.unit(red).facing().distance(Vec2::Y) < 0.01);
    field.apply(Effect::Remove { unit: blue });
    field.order(red, Order::Hold);
    field.run(SECOND);
    assert_eq!(field.unit(red).activity(), Activity::Holding);
}

/// The octile length from one tile to every other, by relaxing until nothing changes.
fn lengths(from: Tile, is_open: impl Fn(Tile) -> bool) -> impl Fn(Tile) -> f32 {
    let index = |tile: Tile| (tile.y * WIDTH + tile.x) as usize;
    let (mut lengths, mut pending) = (vec![f32::INFINITY; (WIDTH * HEIGHT) as usize], vec![from]);
    lengths[index(from)] = 0.0;
    while !pending.is_empty() {
        for tile in std::mem::take(&mut pending) {
            for next in Area::spanning(tile, tile).grown(1).tiles() {
                let length = lengths[index(tile)] + tile.centre().distance(next.centre());
                if Area::spanning(tile, next).tiles().all(&is_open)
                    && length < lengths[index(next)] - 1e-4
                {
                    lengths[index(next)] = length;
                    pending.push(next);
                }
            }
        }
    }
    move |tile| lengths[index(tile)]
}

#[test]
fn reachability_route_lengths_and_free_spots_agree_with_brute_force() {
    let (mut cut_off, mut detours) = (0, 0);
    for seed in 0..6 {
        let (mut field, mut random) = (Field::new(), Rng::with_seed(seed));
        for _ in 0..330 {
            field.paint([random.i32(0..WIDTH), random.i32(0..HEIGHT), 1, 1], '@');
        }
        let unit = field.spawn("dummy", RED, at(24, 12));
        let (map, unit) = (field.game.world().map(), field.unit(unit));
        let is_open = |tile| map.get(tile).is_some_and(|terrain| terrain.symbol() == '.');
        let length_to = lengths(Tile::containing(unit.position()), is_open);
        for tile in map.bounds().tiles().step_by(3) {
            let (point, best) = (tile.centre(), length_to(tile));
            assert_eq!(unit.can_reach(point), best.is_finite(), "seed {seed}, {tile:?}");
            let said = unit.route_length(point).unwrap_or(f32::INFINITY);
            let is_straight = said == unit.position().distance(point) && said <= best + 1e-3;
            assert!(said == best || (said - best).abs() < 1e-3 || is_straight, "{said} for {best}");
            cut_off += usize::from(is_open(tile) && best.is_infinite());
            detours += usize::from(best.is_finite() && !is_straight);

            let spot = unit.nearest_free_spot(point).unwrap();
            let open = map.bounds().tiles().filter(|&tile| is_open(tile));
            let nearest = open.map(|tile| tile.centre().distance(point)).fold(f32::MAX, f32::min);
            assert!(is_open(Tile::containing(spot)) && spot.distance(point) <= nearest + 1e-3);
        }
    }
    assert!(cut_off > 10 && detours > 500, "{cut_off}, {detours}");
}
