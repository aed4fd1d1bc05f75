//! Where fields lead.

use fastrand::Rng;
use warband_flowfield::{Field, FlowFields};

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
        let mut ratios = Vec::new();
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
                    ratios.push(walk(field, &costs, start) as f64 / best as f64);
                }
            }
        }
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        assert!(ratios.len() > 250 && (1.0..1.01).contains(&mean), "{mean}");
    }
}
