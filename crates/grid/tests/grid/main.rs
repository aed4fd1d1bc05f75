//! The grid against brute force, on seeded maps.

mod geometry;
mod levels;
mod maps;
mod nav_layers;
mod regions;
mod views;

use fastrand::Rng;
use glam::Vec2;
use warband_grid::{Area, Grid, Mobility, Terrain, TerrainCosts, Tile, TileMap};

const TERRAINS: [Terrain; 4] = [Terrain::GROUND, Terrain::SWAMP, Terrain::WATER, Terrain::ROCK];

/// From nearly empty to nearly choked, and seldom a whole number of sectors or pages.
fn any_grid(random: &mut Rng) -> Grid {
    let mut map = TileMap::filled(random.i32(1..90), random.i32(1..90), Terrain::GROUND).unwrap();
    let (tiles, longest) = (map.width() * map.height(), random.choice([1, 6]).unwrap());
    for _ in 0..tiles / longest / random.choice([2, 8, 300]).unwrap() {
        map.fill(any_area(random, map.bounds(), longest), random.choice(TERRAINS).unwrap());
    }
    Grid::new(map)
}

fn any_tile(random: &mut Rng, within: Area) -> Tile {
    within.first().offset(random.i32(0..within.width), random.i32(0..within.height))
}

/// It may hang over the edge of `bounds`.
fn any_area(random: &mut Rng, bounds: Area, longest: i32) -> Area {
    let Tile { x, y } = any_tile(random, bounds.grown(1));
    Area::new(x, y, random.i32(1..=longest), random.i32(1..=longest))
}

/// Half of all points lie on the centres, edges and corners of tiles, where ties are.
fn any_point(random: &mut Rng, within: Area) -> Vec2 {
    let inside = Vec2::new(random.f32(), random.f32());
    any_tile(random, within).corner() + if random.bool() { inside } else { inside.round() / 2.0 }
}

fn walker(size: u8) -> Mobility {
    Mobility::new(TerrainCosts::walking(), f32::from(size) / 2.0)
}
