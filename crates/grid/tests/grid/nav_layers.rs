//! Clearance and nodes, through edits and saving.

use fastrand::Rng;
use warband_grid::{Area, Grid, NavLayer, Occupant, Terrain, TerrainCosts, Tile};

use crate::{TERRAINS, any_area, any_grid, walker};

/// Paints, builds or demolishes.
fn edit(random: &mut Rng, grid: &mut Grid, built: &mut Vec<Area>) {
    let area = any_area(random, grid.bounds(), 5);
    match random.u8(0..3) {
        0 => grid.paint(area, random.choice(TERRAINS).unwrap()),
        1 if !built.is_empty() => {
            grid.vacate(built.swap_remove(random.usize(..built.len())).tiles(), Occupant::Solid);
        }
        _ => {
            grid.occupy(area.tiles(), Occupant::Solid);
            built.push(area);
        }
    }
}

fn facts(nav_layer: &NavLayer) -> Vec<(u8, u8)> {
    let tiles = nav_layer.nodes().bounds().grown(1).tiles();
    tiles.map(|tile| (nav_layer.clearance(tile), nav_layer.nodes().weight(tile))).collect()
}

#[test]
fn clearance_and_nodes_match_brute_force_after_any_edits() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut built) = (any_grid(random), Vec::new());
        let ids = [1, 2, 3].map(|size| grid.nav_layer_for(&walker(size)));
        (0..seed % 12).for_each(|_| edit(random, &mut grid, &mut built));

        let walking = TerrainCosts::walking();
        let weight = |tile: Tile| {
            let free =
                grid.terrain().get(tile).filter(|_| !built.iter().any(|area| area.contains(tile)));
            free.and_then(|terrain| walking.get(terrain)).map(|cost| cost as u8)
        };
        for tile in grid.bounds().grown(1).tiles() {
            let has_wall = |&ring: &u8| {
                Area::spanning(tile, tile)
                    .grown(ring.into())
                    .rim()
                    .any(|tile| weight(tile).is_none())
            };
            let clearance = (0..16).find(has_wall).unwrap_or(16);
            for (size, id) in (1..).zip(ids) {
                let under: Option<Vec<u8>> =
                    Area::new(tile.x, tile.y, size, size).tiles().map(weight).collect();
                let dearest = under.and_then(|weights| weights.into_iter().max()).unwrap_or(0);
                assert_eq!(grid.nav_layer(id).nodes().weight(tile), dearest, "seed {seed}");
                assert_eq!(grid.nav_layer(id).clearance(tile), clearance, "seed {seed}");
            }
        }
    }
}

#[test]
fn every_changed_node_is_reported_and_so_is_easing() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut built) = (any_grid(random), Vec::new());
        let id = grid.nav_layer_for(&walker(random.u8(1..=3)));
        for _ in 0..10 {
            let before = grid.clone();
            grid.forget_changes();
            edit(random, &mut grid, &mut built);
            let changes = grid.changes();
            for tile in grid.bounds().tiles() {
                let [old, new] =
                    [&before, &grid].map(|grid| grid.nav_layer(id).nodes().weight(tile));
                let eased = new != 0 && (old == 0 || new < old);
                let mut reports = changes.iter().filter(|change| change.nodes.contains(tile));
                assert!(old == new || reports.any(|change| change.eased || !eased), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_restored_grid_is_built_afresh_and_equals_the_edited_one() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut built) = (any_grid(random), Vec::new());
        let ids = [1, 2, 3].map(|size| grid.nav_layer_for(&walker(size)));
        (0..15).for_each(|_| edit(random, &mut grid, &mut built));
        grid.set_opaque(Terrain::WATER, true);

        let bytes = postcard::to_stdvec(&grid).unwrap();
        let restored: Grid = postcard::from_bytes(&bytes).unwrap();
        assert_eq!(postcard::to_stdvec(&restored).unwrap(), bytes);
        assert!(ids.iter().all(|&id| facts(grid.nav_layer(id)) == facts(restored.nav_layer(id))));
        assert!(grid.bounds().tiles().all(|tile| grid.is_opaque(tile) == restored.is_opaque(tile)));
        assert_eq!(restored.changes(), grid.changes());
        assert!(postcard::from_bytes::<Grid>(&bytes[..random.usize(..bytes.len())]).is_err());
    }
}

#[test]
fn a_gate_stops_only_walkers_without_its_key() {
    let mut grid = Grid::new(warband_grid::TileMap::from_rows("...").unwrap());
    let ids = [(0b01, false), (0b10, false), (0, true)].map(|(keys, airborne)| {
        let mut mobility = walker(1);
        (mobility.keys, mobility.airborne) = (keys, airborne);
        grid.nav_layer_for(&mobility)
    });
    grid.occupy([Tile::new(1, 0)], Occupant::Gate { lock: 1 });
    let passes =
        ids.map(|id| grid.nav_layer(id).nodes().connected(Tile::new(0, 0), Tile::new(2, 0)));
    assert_eq!(passes, [false, true, true]);
}

#[test]
fn a_nav_layer_that_is_derived_or_reserved_equals_one_made_alone() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let (mut bare, mut built) = (any_grid(random), Vec::new());
        let (mut grid, mut mobilities) = (bare.clone(), Vec::new());
        for _ in 0..8 {
            let mut mobility = walker(random.u8(1..=7));
            (mobility.keys, mobility.ignores_structures) = (random.u64(..4), random.u8(..4) == 0);
            match random.bool() {
                true => grid.reserve_nav_layer(&mobility),
                false => _ = grid.nav_layer_for(&mobility),
            }
            mobilities.push(mobility);
            let (gate, lock) = (any_area(random, grid.bounds(), 3), random.u8(..2));
            let (twin, twin_built) = (&mut random.clone(), &mut built.clone());
            edit(twin, &mut bare, twin_built);
            edit(random, &mut grid, &mut built);
            for grid in [&mut bare, &mut grid] {
                grid.occupy(gate.tiles(), Occupant::Gate { lock });
            }
        }
        for mobility in &mobilities {
            let mut alone = bare.clone();
            let ids = [&mut grid, &mut alone].map(|grid| grid.nav_layer_for(mobility));
            assert!(facts(grid.nav_layer(ids[0])) == facts(alone.nav_layer(ids[1])), "seed {seed}");
        }
    }
}
