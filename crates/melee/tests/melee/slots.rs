//! The allocator, against brute force over every place of a small field.

use fastrand::Rng;
use warband_melee::*;

const FIELD: Area = Area::new(-12, -12, 25, 25);
const SWORD: Range = Range { least: f32::MIN, most: 0.75 };

#[derive(Default)]
struct Yard {
    walls: Vec<Tile>,
    claims: Vec<Claim>,
}

impl Ground for &Yard {
    type Id = usize;

    fn is_open(&self, tile: Tile) -> bool {
        FIELD.contains(tile) && !self.walls.contains(&tile)
    }

    fn holder(&self, tile: Tile) -> Option<usize> {
        self.claims.iter().position(|claim| claim.slot.place.contains(tile))
    }

    fn claim(&self, holder: usize) -> Option<Claim> {
        Some(self.claims[holder])
    }
}

fn slot(tile: Tile, purpose: TilePurpose) -> Slot {
    Slot { place: Area::spanning(tile, tile), spot: tile.centre(), purpose }
}

fn standing(tile: Tile, purpose: TilePurpose, is_friendly: bool) -> Claim {
    Claim { slot: slot(tile, purpose), position: tile.centre(), is_friendly }
}

fn post() -> Target {
    Target::round_structure(Vec2::splat(0.5), 0.4)
}

fn ring() -> impl Iterator<Item = Tile> {
    Area::new(-1, -1, 3, 3).rim()
}

/// Walls and strikers on some tiles, and a point to come from.
fn any_yard(random: &mut Rng) -> (Yard, Vec2) {
    let mut yard = Yard { walls: vec![Tile::new(0, 0)], ..Yard::default() };
    for tile in Area::new(-7, -7, 15, 15).tiles().filter(|&tile| tile != Tile::new(0, 0)) {
        match random.u8(..10) {
            0 => yard.walls.push(tile),
            1..4 => yard.claims.push(standing(tile, TilePurpose::Strike, true)),
            _ => {}
        }
    }
    (yard, Vec2::new(-10.0, 20.0 * random.f32() - 10.0))
}

fn is_free(yard: &Yard, tile: Tile) -> bool {
    yard.is_open(tile) && yard.holder(tile).is_none()
}

#[test]
fn a_striker_gets_the_nearest_free_tile_that_adjoins_the_target() {
    for seed in 0..200 {
        let (yard, from) = any_yard(&mut Rng::with_seed(seed));
        let is_open = |tile| (&yard).is_open(tile);
        let has_entrance = |tile: Tile| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|&(x, y)| is_open(tile.offset(x, y)))
        };
        let is_usable = |&tile: &Tile| {
            is_free(&yard, tile)
                && post().adjoins(Area::spanning(tile, tile), is_open)
                && has_entrance(tile)
        };
        let nearest =
            ring().filter(is_usable).map(|tile| tile.centre().distance(from)).reduce(f32::min);
        let found = Attacker::new(&yard, from, 0.4).beside(&post(), SWORD, f32::MAX);
        assert_eq!(found.ok().map(|(distance, _)| distance), nearest, "seed {seed}");
    }
}

#[test]
fn a_refusal_says_who_has_the_places() {
    let held = |is_friendly| Yard {
        claims: ring().map(|tile| standing(tile, TilePurpose::Strike, is_friendly)).collect(),
        ..Yard::default()
    };
    let walled = Yard { walls: ring().collect(), ..Yard::default() };
    for (yard, refusal) in
        [(held(true), Refusal::Full), (held(false), Refusal::Blocked), (walled, Refusal::NoWay)]
    {
        assert_eq!(
            Attacker::new(&yard, Vec2::splat(6.0), 0.4).beside(&post(), SWORD, f32::MAX),
            Err(refusal)
        );
    }
}

#[test]
fn a_claim_gives_way_only_while_its_holder_waits_or_is_far_off() {
    let tile = Tile::new(0, 0);
    let coming =
        Claim { position: Vec2::new(5.5, 0.5), ..standing(tile, TilePurpose::Strike, true) };
    for (claim, distance, gives_way) in [
        (standing(tile, TilePurpose::Strike, true), None, false),
        (standing(tile, TilePurpose::Shoot, true), Some(1.0), false),
        (standing(tile, TilePurpose::Wait, true), Some(9.0), true),
        (standing(tile, TilePurpose::Wait, false), Some(1.0), false),
        (coming, None, true),
        (coming, Some(1.0), true),
        (coming, Some(4.8), false),
    ] {
        assert_eq!(claim.gives_way(distance), gives_way, "{claim:?} to {distance:?}");
    }
}

#[test]
fn an_attacker_keeps_its_slot_for_one_a_little_nearer_but_not_if_it_failed_to_get_there() {
    let (yard, own) = (Yard::default(), slot(Tile::new(-1, 1), TilePurpose::Strike));
    let mut attacker = Attacker::new(&yard, Vec2::new(-5.0, 0.5), 0.4);
    attacker.held = Some(&own);
    assert_eq!(attacker.beside(&post(), SWORD, f32::MAX).unwrap().1, own);
    attacker.shunned = Some(own.place.first());
    assert_eq!(
        attacker.beside(&post(), SWORD, f32::MAX).unwrap().1.place.first(),
        Tile::new(-1, 0)
    );
}

#[test]
fn every_spot_is_on_its_place_and_in_range_for_any_sizes() {
    let mut found = 0;
    for seed in 0..500 {
        let (yard, mut random) = (Yard::default(), Rng::with_seed(seed));
        let [radius, theirs] = [(); 2].map(|()| 0.1 + 1.6 * random.f32());
        let target = Target::unit(Vec2::new(random.f32(), random.f32()), theirs);
        if let Ok((_, slot)) =
            Attacker::new(&yard, Vec2::new(-9.0, 3.0), radius).beside(&target, SWORD, f32::MAX)
        {
            assert!(slot.holds(slot.spot) && target.adjoins(slot.place, |_| true), "seed {seed}");
            assert!((-0.03..0.8).contains(&target.gap(slot.spot, radius)), "seed {seed}");
            assert_eq!(slot.place.width, (2.0 * radius).ceil() as i32);
            found += 1;
        }
    }
    assert!(found > 490, "{found}");
}

#[test]
fn a_shooter_gets_a_free_tile_in_range_that_suits_it_about_as_near_as_any() {
    let range = Range { least: 2.0, most: 6.0 };
    for seed in 0..200 {
        let (yard, from) = any_yard(&mut Rng::with_seed(seed));
        let suits = |spot: Vec2| spot.y > -2.0;
        let slot = Attacker::new(&yard, from, 0.4).in_range(&post(), range, suits).unwrap();
        assert!(
            is_free(&yard, slot.place.first())
                && suits(slot.spot)
                && range.spans(post().gap(slot.spot, 0.4)),
            "seed {seed}"
        );
        let is_usable = |&tile: &Tile| {
            is_free(&yard, tile)
                && suits(tile.centre())
                && (2.6..5.4).contains(&post().gap(tile.centre(), 0.4))
        };
        let nearest = FIELD
            .tiles()
            .filter(is_usable)
            .map(|tile| tile.centre().distance(from))
            .fold(f32::MAX, f32::min);
        assert!(slot.spot.distance(from) < nearest + 2.0, "seed {seed}");
    }
}

#[test]
fn a_file_closes_up_to_whoever_is_before_it() {
    let yard = Yard {
        claims: vec![standing(Tile::new(-5, 0), TilePurpose::Wait, true)],
        ..Yard::default()
    };
    let file = |x, has_stopped| {
        Attacker::new(&yard, Tile::new(x, 0).centre(), 0.4)
            .in_file(&post(), has_stopped)
            .unwrap()
            .place
            .x
    };
    assert_eq!([file(-10, false), file(-7, false), file(-7, true)], [-6, -6, -7]);
    let is_behind =
        |x| Attacker::new(&yard, Tile::new(x, 0).centre(), 0.4).is_behind_ranks(post().centre());
    assert_eq!([is_behind(-7), is_behind(-8)], [true, false]);
}

#[test]
fn a_blow_gets_to_a_disc_that_shares_its_tile_but_not_through_a_seam() {
    let (target, place) = (Target::unit(Vec2::new(0.8, 0.8), 0.2), |x, y| Area::new(x, y, 1, 1));
    assert!(target.adjoins(place(0, 0), |_| true) && target.adjoins(place(1, 1), |_| true));
    assert!(
        !target.adjoins(place(2, 0), |_| true)
            && !target.adjoins(place(1, 1), |tile| tile.x == tile.y)
    );
}

/// The steps from the middle of a window to each tile, over the tiles that are `open`.
fn steps(open: impl Fn(Tile) -> bool) -> std::collections::BTreeMap<Tile, usize> {
    let mut steps = std::collections::BTreeMap::from([(Tile::new(7, 7), 0)]);
    let mut queue = std::collections::VecDeque::from([Tile::new(7, 7)]);
    while let Some(tile) = queue.pop_front() {
        for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| tile.offset(x, y)) {
            if Area::new(0, 0, 15, 15).contains(next) && open(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&tile] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn the_mask_shuts_what_bodies_put_more_than_four_steps_out_of_the_way() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut open: [u16; 16] =
            std::array::from_fn(|_| random.u16(..) | random.u16(..) | random.u16(..));
        let mut bodies: [u16; 16] = std::array::from_fn(|_| random.u16(..) & random.u16(..));
        (open[7], bodies[7]) = (open[7] | 1 << 7, bodies[7] & !(1 << 7));
        let has = |rows: &[u16; 16], tile: Tile| rows[tile.y as usize] >> tile.x & 1 == 1;
        let (past_walls, past_bodies) =
            (steps(|tile| has(&open, tile)), steps(|tile| has(&open, tile) && !has(&bodies, tile)));
        let mask = OccupancyMask::new(Tile::new(7, 7), &open, &bodies);
        for (&tile, &direct) in past_walls.iter().filter(|&(_, &steps)| steps <= 10) {
            assert_eq!(
                mask.shuts(tile),
                past_bodies.get(&tile).is_none_or(|&round| round > direct + 4),
                "seed {seed}, {tile:?}"
            );
        }
    }
}
