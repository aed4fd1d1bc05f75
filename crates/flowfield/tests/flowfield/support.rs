//! Seeded maps and the independent answer.

use std::collections::HashMap;

use fastrand::Rng;
use warband_flowfield::{Field, FlowFields};
use warband_grid::{Area, CostMap, Tile};

/// Open ground strewn with walls, blocks, and patches that weigh up to `heaviest`.
pub fn landscape(random: &mut Rng, width: i32, height: i32, heaviest: u8) -> CostMap {
    let mut costs = CostMap::new(width, height, |_| 1);
    for _ in 0..width * height / 250 {
        let (long, short) = (random.i32(1..30), random.i32(1..6));
        let (across, down) = if random.bool() { (long, short) } else { (short, long) };
        let weight = if random.bool() { 0 } else { random.u8(1..=heaviest) };
        costs.update(Area::new(random.i32(0..width), random.i32(0..height), across, down), |_| {
            weight
        });
    }
    costs
}

pub fn open_tile(random: &mut Rng, costs: &CostMap) -> Tile {
    let Area { width, height, .. } = costs.bounds();
    costs.nearest_open(Tile::new(random.i32(0..width), random.i32(0..height)), None).unwrap()
}

/// In twelfths of a tile, as fields count.
pub fn step_cost(costs: &CostMap, from: Tile, to: Tile) -> Option<u64> {
    let length = [None, Some(12), Some(17)].get(from.distance_squared(to) as usize).copied()??;
    let allowed = Area::spanning(from, to).tiles().all(|tile| costs.is_open(tile));
    allowed.then(|| length * u64::from(costs.weight(from)))
}

/// The lowest cost to the goal from every tile that has a way.
pub fn dijkstra(costs: &CostMap, goal: Tile) -> HashMap<Tile, u64> {
    let before = |&to: &Tile| {
        let around = Area::spanning(to, to).grown(1).rim();
        around.filter_map(move |from| Some((from, step_cost(costs, from, to)?)))
    };
    let reached = pathfinding::prelude::dijkstra_all(&goal, before);
    reached.into_iter().map(|(tile, (_, cost))| (tile, cost)).chain([(goal, 0)]).collect()
}

/// Follows a field to its goal, checking each step, and returns what the walk cost.
pub fn walk(field: &Field, costs: &CostMap, mut tile: Tile) -> u64 {
    let mut total = 0;
    for _ in costs.bounds().tiles() {
        let Some(next) = field.next(costs, tile) else { break };
        total += step_cost(costs, tile, next).expect("a legal step");
        tile = next;
    }
    assert_eq!(tile, field.goal());
    total
}

pub fn finish(fields: &mut FlowFields, costs: &CostMap, budget: u32) {
    while fields.pending() > 0 {
        fields.work(budget, &|_| costs);
    }
}

pub fn bytes(fields: &FlowFields) -> Vec<u8> {
    postcard::to_stdvec(fields).unwrap()
}

/// Sets a random small area to one weight, and returns it with whether that eased anything.
pub fn edit(random: &mut Rng, costs: &mut CostMap) -> (Area, bool) {
    let Tile { x, y } = open_tile(random, costs);
    let area = Area::new(x - 3, y - 3, random.i32(1..20), random.i32(1..6));
    let weight: u8 = random.choice([0, 0, 1, 5]).unwrap();
    let eased = weight != 0 && area.tiles().any(|tile| !(1..=weight).contains(&costs.weight(tile)));
    costs.update(area, |_| weight);
    (area, eased)
}
