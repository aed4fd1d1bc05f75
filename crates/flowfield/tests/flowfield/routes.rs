//! Where fields lead.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;

use fastrand::Rng;
use warband_flowfield::{Breadth, Field, FlowFields, PortalGraph, simd_name};
use warband_grid::{CostMap, MAX_MAP_SIDE, Tile};

use crate::support::*;

#[test]
fn a_whole_field_has_the_costs_of_dijkstra() {
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let (width, height) = (random.i32(1..100), random.i32(1..100));
        let costs = landscape(random, width, height, [1, 4, 255][seed as usize % 3]);
        let goal = open_tile(random, &costs);
        let (field, best) = (Field::whole(&costs, goal), dijkstra(&costs, goal));
        for tile in costs.bounds().grown(20).tiles() {
            let best = best.get(&tile).copied();
            assert_eq!(field.cost(tile), best.map(|cost| cost as f32 / 12.0), "{seed} {tile:?}");
            assert_eq!(field.is_ready(tile).then(|| walk(&field, &costs, tile)), best);
        }
    }
}

#[test]
fn routes_limited_to_sectors_are_within_one_percent_of_dijkstra_on_average() {
    for heaviest in [1, 3] {
        let (mut ratios, mut worst_excess) = (Vec::new(), 0);
        for seed in 0..5 {
            let random = &mut Rng::with_seed(seed);
            let costs = landscape(random, 300, 300, heaviest);
            let goal = open_tile(random, &costs);
            let best = dijkstra(&costs, goal);
            let mut fields = FlowFields::new(0);
            let mut id = fields.acquire(0, goal);
            for _ in 0..60 {
                // Some routes have a field to themselves, and the others join one.
                if random.u8(0..4) == 0 {
                    fields.release(id);
                    id = fields.acquire(0, goal);
                }
                let start = open_tile(random, &costs);
                fields.cover(id, start);
                finish(&mut fields, &costs, 10_000);
                let field = fields.get(id).unwrap();
                assert_eq!(field.is_ready(start), best.contains_key(&start));
                if let Some(&best) = best.get(&start).filter(|&&best| best > 0) {
                    let walked = walk(field, &costs, start);
                    ratios.push(walked as f64 / best as f64);
                    worst_excess = worst_excess.max(walked - best);
                }
            }
        }
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        assert!(ratios.len() > 250 && (1.0..1.01).contains(&mean), "{mean}");
        assert!(worst_excess < 40 * 12 * u64::from(heaviest), "{worst_excess}");
    }
}

#[test]
fn a_tile_in_the_margin_of_a_route_is_covered_by_its_own_best_way() {
    // The goal lies behind a wall with a way round each end. The starts go from one end to the other.
    let is_wall =
        |Tile { x, y }| y == 100 && (8..200).contains(&x) || x == 8 && (100..200).contains(&y);
    let costs = CostMap::new(256, 256, |tile| u8::from(!is_wall(tile)));
    let (goal, mut fields) = (Tile::new(60, 120), FlowFields::new(0));
    let (best, id) = (dijkstra(&costs, goal), fields.acquire(0, goal));
    let mut corrected = 0;
    for x in (20..200).step_by(8) {
        let start = Tile::new(x, 96);
        let before = fields.get(id).unwrap().cost(start);
        fields.cover(id, start);
        finish(&mut fields, &costs, 10_000);
        let field = fields.get(id).unwrap();
        assert!(field.is_covered(start));
        assert!(walk(field, &costs, start) < best[&start] + 32 * 12, "from {start:?}");
        corrected +=
            u32::from(before.is_some_and(|before| field.cost(start).unwrap() < before - 10.0));
    }
    assert!(corrected > 0);
}

#[test]
fn a_route_by_the_portal_graph_is_legal_and_within_three_percent_on_average() {
    let random = &mut Rng::with_seed(3);
    let costs = landscape(random, 300, 300, 3);
    let (graph, goal) = (PortalGraph::new(&costs), open_tile(random, &costs));
    let (best, mut walked, mut shortest) = (dijkstra(&costs, goal), 0, 0);
    for _ in 0..100 {
        let start = open_tile(random, &costs);
        let route = graph.route(&costs, start, goal);
        assert_eq!(route.is_some(), best.contains_key(&start));
        let Some(route) = route else { continue };
        assert_eq!((route[0], route[route.len() - 1]), (start, goal));
        walked +=
            route.windows(2).map(|step| step_cost(&costs, step[0], step[1]).unwrap()).sum::<u64>();
        shortest += best[&start];
    }
    assert!(shortest > 0 && walked * 100 < shortest * 103, "{walked} for {shortest}");
}

/// One corridor of the highest weight that winds over the whole map from its first tile, with its
/// far end and its cost.
fn heavy_maze(height: i32) -> (CostMap, Tile, u64) {
    let last = MAX_MAP_SIDE - 1;
    let is_open = |Tile { x, y }| y % 2 == 0 || x == if y % 4 == 1 { last } else { 0 };
    let costs = CostMap::new(MAX_MAP_SIDE, height, |tile| if is_open(tile) { 255 } else { 0 });
    let steps = costs.bounds().tiles().filter(|&tile| is_open(tile)).count() as u64 - 1;
    (costs, Tile::new(last, height - 1), steps * 255 * 12)
}

#[test]
fn a_route_through_a_heavy_maze_does_not_overflow() {
    let ((costs, start, expected), mut fields) = (heavy_maze(41), FlowFields::new(0));
    let id = fields.acquire(0, Tile::new(0, 0));
    fields.cover(id, start);
    finish(&mut fields, &costs, 1_000_000);
    assert_eq!(walk(fields.get(id).unwrap(), &costs, start), expected);
}

#[test]
fn costs_may_pass_32_bits() {
    let (costs, start, expected) = heavy_maze(701);
    assert!(expected > u64::from(u32::MAX));
    let field = Field::whole(&costs, Tile::new(0, 0));
    assert_eq!(field.cost(start), Some(expected as f32 / 12.0));
}

#[test]
fn open_ground_is_crossed_along_the_straight_line_in_few_sectors() {
    let (costs, goal) = (CostMap::new(512, 512, |_| 1), Tile::new(250, 260));
    for start in costs.bounds().rim().step_by(37) {
        let mut fields = FlowFields::new(0);
        let id = fields.acquire(0, goal);
        fields.cover(id, start);
        finish(&mut fields, &costs, u32::MAX);
        let field = fields.get(id).unwrap();
        assert!(field.sectors().count() < 90, "of 1024 sectors");
        let along = (goal.centre() - start.centre()).normalize();
        for tile in std::iter::successors(Some(start), |&tile| field.next(&costs, tile)) {
            let off_line = along.perp_dot(tile.centre() - start.centre()).abs();
            assert!(off_line < 6.0, "{start:?}: {tile:?} is {off_line} off");
            // A squad ten tiles wide has the field under all of it.
            let abreast =
                [-5.0, 5.0].map(|side| Tile::containing(tile.centre() + along.perp() * side));
            assert!(abreast.iter().all(|&tile| field.is_ready(tile) || !costs.is_open(tile)));
        }
    }
}

#[test]
fn a_narrow_route_takes_fewer_sectors_and_is_nearly_as_short() {
    let random = &mut Rng::with_seed(5);
    let costs = landscape(random, 500, 400, 1);
    let goal = costs.nearest_open(Tile::new(10, 10), None).unwrap();
    let starts = [(); 20].map(|()| {
        costs.nearest_open(Tile::new(490, random.i32(0..400)), costs.region(goal)).unwrap()
    });
    let [broad, narrow, bare] = [Breadth::Broad, Breadth::Narrow, Breadth::Bare].map(|breadth| {
        starts.into_iter().fold((0, 0), |(sectors, cost), start| {
            let mut fields = FlowFields::new(0);
            let id = fields.acquire(0, goal);
            fields.cover_with(id, start, breadth);
            finish(&mut fields, &costs, 10_000);
            let field = fields.get(id).unwrap();
            (sectors + field.sectors().count(), cost + walk(field, &costs, start))
        })
    });
    assert!(narrow.0 * 4 < broad.0 * 3 && narrow.1 * 100 < broad.1 * 101, "{narrow:?} {broad:?}");
    assert!(bare.0 * 2 < broad.0 && bare.1 * 100 < broad.1 * 102, "{bare:?} {broad:?}");
}

#[test]
fn a_tile_with_no_way_to_the_goal_is_dropped_without_a_flood() {
    let costs = CostMap::new(200, 200, |tile| u8::from(tile.x != 100));
    let (outside, wall) = (Tile::new(i32::MIN, i32::MAX), Tile::new(100, 5));
    for goal in [Tile::new(5, 5), wall, outside] {
        let mut fields = FlowFields::new(0);
        let id = fields.acquire(0, goal);
        for tile in [Tile::new(150, 5), wall, outside] {
            fields.cover(id, tile);
        }
        fields.work(1, &|_| &costs);
        assert_eq!((fields.pending(), fields.get(id).unwrap().sectors().count()), (0, 0));
        assert_eq!(Field::whole(&costs, goal).next(&costs, outside), None);
    }
}

/// Runs itself again with the wider instructions turned off, and compares what both print.
#[test]
fn simd_and_portable_sweeps_give_the_same_bits() {
    let random = &mut Rng::with_seed(7);
    let mut hasher = DefaultHasher::new();
    for heaviest in [1, 9, 255] {
        let costs = landscape(random, 150, 90, heaviest);
        let field = Field::whole(&costs, open_tile(random, &costs));
        let mut fields = FlowFields::new(0);
        let id = fields.acquire(0, field.goal());
        fields.cover(id, open_tile(random, &costs));
        let spent = fields.work(u32::MAX, &|_| &costs);
        postcard::to_stdvec(&(field, fields, spent)).unwrap().hash(&mut hasher);
    }
    let report = format!("baseline {:x}", hasher.finish());
    if simd_name() == "baseline" {
        return println!("{report}");
    }
    let portable = Command::new(std::env::current_exe().unwrap())
        .args(["simd_and_portable", "--nocapture"])
        .env("WARBAND_SIMD", "baseline")
        .output();
    assert!(String::from_utf8(portable.unwrap().stdout).unwrap().contains(&report));
}
