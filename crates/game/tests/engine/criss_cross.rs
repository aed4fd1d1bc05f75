//! Seeded random traffic: squads swap camps across rooms and rocks, and all must arrive.

use std::collections::VecDeque;

use fastrand::Rng;
use warband::{Area, Formation, Order, Scenario, ScriptedOrder, Terrain, Tile, TileMap};
use warband::{Tick, TimedOrder};

use crate::field_day::{map, plan};
use crate::referee::{Expectation, Match, Symmetry};

const SIDE: i32 = 48;
const ROOM: i32 = 16;

fn rooms(random: &mut Rng) -> TileMap {
    let mut map = map(SIDE, SIDE, &[]);
    for wall in (ROOM..SIDE).step_by(ROOM as usize) {
        map.fill(Area::new(wall, 0, 1, SIDE), Terrain::ROCK);
        map.fill(Area::new(0, wall, SIDE, 1), Terrain::ROCK);
    }
    for wall in (ROOM..SIDE).step_by(ROOM as usize) {
        for room in (0..SIDE).step_by(ROOM as usize) {
            let mut door = || (room + random.i32(1..12), random.i32(1..4));
            let ((top, height), (left, width)) = (door(), door());
            map.fill(Area::new(wall, top, 1, height), Terrain::GROUND);
            map.fill(Area::new(left, wall, width, 1), Terrain::GROUND);
        }
    }
    map
}

fn rocks(random: &mut Rng) -> TileMap {
    let mut rock =
        |_| Area::new(random.i32(0..SIDE - 5), random.i32(0..SIDE - 5), random.i32(1..6), 3);
    map(SIDE, SIDE, &(0..70).map(&mut rock).collect::<Vec<_>>())
}

/// The fewest straight steps between two tiles, by breadth-first search.
fn steps(map: &TileMap, from: Tile, to: Tile) -> Option<usize> {
    let (mut map, mut queue) = (map.clone(), VecDeque::from([(from, 0)]));
    while let Some((tile, steps)) = queue.pop_front() {
        if tile == to {
            return Some(steps);
        }
        if map.get(tile) == Some(Terrain::GROUND) {
            map.fill(Area::spanning(tile, tile), Terrain::ROCK);
            queue.extend(
                [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| (tile.offset(x, y), steps + 1)),
            );
        }
    }
    None
}

/// A scenario and what it expects, unless the rocks cut a camp off.
fn criss_cross(seed: u64) -> Option<(Scenario, Vec<Expectation>)> {
    let mut random = Rng::with_seed(seed);
    let mut map = if seed.is_multiple_of(2) { rooms(&mut random) } else { rocks(&mut random) };
    let mut camps: Vec<Tile> = Area::new(0, 0, 3, 3)
        .tiles()
        .map(|at| Tile::new(8 + ROOM * at.x, 8 + ROOM * at.y))
        .collect();
    random.shuffle(&mut camps);
    camps.truncate(7);
    camps.iter().for_each(|&camp| map.fill(Area::spanning(camp, camp).grown(4), Terrain::GROUND));

    let mut scenario = Scenario::new(map);
    let (mut marchers, mut longest) = (0, 0);
    let goals = || camps.iter().cycle().skip(1 + seed as usize % 6);
    for (index, (&camp, &goal)) in camps.iter().zip(goals()).enumerate() {
        let (footmen, archers) = (random.u32(1..14), random.u32(1..5));
        let mut squad = plan(camp.centre().into(), &[("footman", footmen), ("archer", archers)]);
        squad.name = index.to_string();
        if footmen < 5 {
            squad.formation =
                random.choice([Formation::Line, Formation::Column, Formation::Wedge])?;
        }
        let order = ScriptedOrder::Plain(Order::move_to(goal.centre()));
        let tick = Tick::from_number(random.u32(0..40));
        scenario.orders.push(TimedOrder::new(tick, index, order));
        scenario.squads.push(squad);
        marchers += (footmen + archers) as usize;
        longest = longest.max(steps(&scenario.map, camp, goal)?);
    }
    // Time for the longest walk behind everyone else in single file, half as much again, and ten seconds.
    let by = 10 * (longest + marchers) + 200;
    scenario.ticks = by as u32 + 100;
    let arrivals = scenario.squads.iter().zip(goals()).flat_map(|(squad, goal)| {
        let (squad, near) = (squad.name.clone(), goal.centre());
        [
            Expectation::Outcomes { squad: squad.clone(), are: vec!["done".into()] },
            Expectation::Arrive { squad, near, within: 7.0, by, count: None },
        ]
    });
    let expectations = arrivals.chain([Expectation::Rest]).collect();
    Some((scenario, expectations))
}

#[test]
fn squads_that_swap_camps_all_arrive_and_come_to_rest() {
    let trials = (0..).filter_map(|seed| Some((seed, criss_cross(seed)?)));
    for (seed, (scenario, expectations)) in trials.take(12) {
        let faults = Match::play(&scenario, Symmetry(0), &[]).against(&expectations);
        assert!(faults.is_empty(), "seed {seed}: {faults:#?}");
    }
}
