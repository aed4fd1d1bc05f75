//! Seeded kinds from the whole range that is allowed, at several tick rates: every order ends right.

use fastrand::Rng;
use warband::{Area, Event, Game, Kind, MovementClass, Order, Outcome, Scenario, Vec2};

use crate::field_day::{map, plan, positions};

/// Each doubling is as likely as the next.
fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    let doubled = least * (1 << random.u32(0..=((most / least) as u32).ilog2())) as f32;
    (doubled * (1.0 + random.f32())).min(most)
}

fn kind(random: &mut Rng, name: &str) -> Kind {
    let mut kind = Kind::new(name, between(random, 0.05, 8.0), between(random, 0.25, 200.0), 1.0);
    if random.u8(..3) == 0 {
        kind.turn_rate = Some(between(random, 1.0, 1000.0));
        kind.acceleration = Some(between(random, 0.01, 1000.0));
    }
    if random.u8(..6) == 0 {
        kind.class = MovementClass::AIR.into();
    }
    kind
}

/// Two squads swap sides of a wall, whose gate fits the larger kind or is shut.
fn swap_sides(seed: u64, tick_rate: u32) -> Result<(), String> {
    let mut random = Rng::with_seed(seed);
    let kinds = [kind(&mut random, "west"), kind(&mut random, "east")];
    let size = (2.0 * kinds[0].radius.max(kinds[1].radius)).ceil() as i32;
    let gate = if random.u8(..5) == 0 { 0 } else { size * random.i32(1..=3) };
    let walls = [
        Area::new(14 * size, 0, size, 4 * size),
        Area::new(14 * size, 4 * size + gate, size, 12 * size - gate),
    ];
    let mut scenario = Scenario::new(map(29 * size, 16 * size, &walls));
    scenario.settings.tick_rate = tick_rate;
    kinds.iter().for_each(|kind| _ = scenario.rules.add_kind(kind.clone()).unwrap());
    let mut game = Game::new(&scenario).unwrap();

    let (scale, mut open, mut seconds) = (size as f32, Vec::new(), 30.0);
    for (kind, [from, to]) in kinds.iter().zip([[5.0, 24.0], [24.0, 5.0]]) {
        let squad = plan([from * scale, 11.0 * scale], &[(&kind.name, random.u32(1..=6))]);
        let (squad, goal) = (game.spawn_squad(&squad).unwrap(), Vec2::new(to, 11.0) * scale);
        let has_way = gate > 0 || kind.class == MovementClass::AIR;
        open.push((game.order(squad, Order::move_to(goal)).unwrap(), squad, goal, has_way));
        // One squad after the other: three times the way, with stops and whole turns.
        let way = 30.0 * scale;
        seconds += 3.0 * way / kind.speed
            + kind.turn_rate.map_or(0.0, |rate| 1500.0 / rate)
            + kind.acceleration.map_or(0.0, |gain| 8.0 * (way / gain).sqrt());
    }
    for _ in 0..(seconds * tick_rate as f32) as u32 {
        game.step();
        for event in game.events() {
            let Event::OrderEnded { order, outcome, .. } = *event else { continue };
            let (_, squad, goal, has_way) = open.extract_if(.., |it| it.0 == order).next().unwrap();
            let (expected, end) = match has_way {
                true => (Outcome::Done, goal),
                false => (Outcome::Unreachable, Vec2::new(14.5 * scale, goal.y)),
            };
            let places = positions(&game, squad);
            if outcome != expected || places.iter().any(|at| at.distance(end) > 5.0 * scale) {
                return Err(format!("{outcome:?} at {places:?}, not {expected:?} at {end}"));
            }
        }
        if open.is_empty() {
            return Ok(());
        }
    }
    Err(format!("after {seconds} s, these have not ended: {open:?}"))
}

#[test]
fn every_order_ends_right_for_any_kind_at_any_tick_rate() {
    let seeds = std::env::var("WARBAND_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let cases = (0..seeds).flat_map(|seed| [10, 20, 60].map(|rate| (seed, rate)));
    let fault =
        |(seed, rate)| Some(format!("seed {seed} at {rate}: {}", swap_sides(seed, rate).err()?));
    let faults: Vec<String> = cases.filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
