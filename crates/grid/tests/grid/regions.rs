//! Regions and the nearest open tile.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use warband_grid::{Area, CostMap, Tile};

use crate::{any_area, any_tile};

/// Names each open tile by the first tile of its region, flooding by legal steps to 8 neighbours.
fn flood(costs: &CostMap) -> BTreeMap<Tile, Tile> {
    let mut names = BTreeMap::new();
    for seed in costs.bounds().tiles().filter(|&tile| costs.is_open(tile)) {
        let mut pending = vec![seed];
        while let Some(tile) = pending.pop() {
            if let Entry::Vacant(name) = names.entry(tile) {
                name.insert(seed);
                let legal = |&next: &Tile| {
                    Area::spanning(tile, next).tiles().all(|tile| costs.is_open(tile))
                };
                pending.extend(Area::spanning(tile, tile).grown(1).rim().filter(legal));
            }
        }
    }
    names
}

/// Checks seeded maps when new, and after each of a few edits.
fn for_each_map(check: impl Fn(&mut Rng, &CostMap)) {
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let walls = random.choice([0, 20, 42, 99]).unwrap();
        let (width, height) = (random.i32(1..150), random.i32(1..150));
        let mut costs = CostMap::new(width, height, |_| u8::from(random.u8(0..100) >= walls));
        for _ in 0..6 {
            check(random, &costs);
            let (area, weight) = (any_area(random, costs.bounds(), 20), random.u8(0..4));
            costs.update(area, |_| weight * random.u8(0..3));
        }
    }
}

#[test]
fn regions_are_what_a_flood_finds() {
    for_each_map(|_, costs| {
        let (names, mut regions) = (flood(costs), BTreeSet::new());
        for tile in costs.bounds().grown(1).tiles() {
            assert_eq!(costs.region(tile).is_some(), names.contains_key(&tile));
            assert!(names.get(&tile).is_none_or(|&first| costs.connected(tile, first)));
            regions.extend(costs.region(tile));
        }
        assert_eq!(regions.len(), names.values().collect::<BTreeSet<_>>().len());
    });
}

#[test]
fn the_nearest_open_tile_is_the_nearest_of_all() {
    for_each_map(|random, costs| {
        for _ in 0..20 {
            let target = any_tile(random, costs.bounds());
            let region = costs.region(any_tile(random, costs.bounds()));
            let wanted = |&tile: &Tile| {
                costs.is_open(tile) && (region.is_none() || costs.region(tile) == region)
            };
            let nearest = costs
                .bounds()
                .tiles()
                .filter(wanted)
                .min_by_key(|&tile| (tile.distance_squared(target), tile));
            assert_eq!(costs.nearest_open(target, region), nearest);
        }
    });
}

#[test]
fn the_extreme_weights_follow_edits() {
    for_each_map(|_, costs| {
        let weights = costs.bounds().tiles().map(|tile| costs.weight(tile));
        let present: BTreeSet<_> = weights.filter(|&weight| weight != 0).collect();
        assert_eq!(costs.cheapest(), present.first().copied().unwrap_or(1));
        assert_eq!(costs.is_uniform(), present.len() <= 1);
    });
}

#[test]
fn rows_and_columns_of_bits_show_the_open_tiles() {
    for_each_map(|random, costs| {
        let first = any_tile(random, costs.bounds().grown(70));
        let [mut rows, mut columns] = [[u64::MAX; 40]; 2];
        costs.open_rows(first, &mut rows);
        costs.open_columns(first, &mut columns);
        for Tile { x: bit, y: line } in Area::new(0, 0, 64, 40).tiles() {
            assert_eq!(rows[line as usize] >> bit & 1 == 1, costs.is_open(first.offset(bit, line)));
            assert_eq!(
                columns[line as usize] >> bit & 1 == 1,
                costs.is_open(first.offset(line, bit))
            );
        }
    });
}
