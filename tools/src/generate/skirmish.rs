//! A fair map: every team finds the same land around it.

use fastrand::Rng;
use glam::Vec2;
use warband_grid::{Area, Level, Terrain, Tile, TileMap};

use super::{Generated, Start, require_side};
use crate::lengths::walkable;
use crate::shapes::{Symmetry, blank_map, brush, line, single};
use crate::{Error, Result};

const BASE_WIDTH: i32 = 19;
/// Wide enough for every built-in kind.
const ROAD_WIDTH: i32 = 4;

/// Lakes, swamps, woods and crags around the bases of 2 or 4 teams, with roads between them.
pub fn skirmish(width: i32, height: i32, teams: u8, seed: u64) -> Result<Generated> {
    settle(width, height, teams, seed, false)
}

/// The same, with each base on high ground, and a ramp wherever a road leaves that.
pub fn highlands(width: i32, height: i32, teams: u8, seed: u64) -> Result<Generated> {
    settle(width, height, teams, seed, true)
}

fn settle(width: i32, height: i32, teams: u8, seed: u64, is_raised: bool) -> Result<Generated> {
    let symmetry = match teams {
        2 => Symmetry::HalfTurn,
        4 if width == height => Symmetry::QuarterTurn,
        4 => Symmetry::BothWays,
        _ => return Err(Error::refused(format!("a skirmish is for 2 or 4 teams, not {teams}"))),
    };
    let map = blank_map(width, height, Terrain::GROUND)?;
    require_side(&map, 48, "a skirmish")?;
    let bounds = map.bounds();
    let mut land = Land { map, symmetry, random: Rng::with_seed(seed) };
    land.grow();

    let hall = (bounds.centre() / 4.0).max(Vec2::splat(9.0)).round();
    let army = hall + 4.5;
    land.paint(brush(Tile::containing(hall + 1.0), BASE_WIDTH), |_| Terrain::GROUND);
    let corner = Symmetry::LeftRight.points(army, bounds).last().unwrap_or(army);
    let other_corner = Symmetry::TopBottom.points(army, bounds).last().unwrap_or(army);
    let roads = [bounds.centre(), corner, other_corner].map(|end| land.road(army, end)).concat();
    if is_raised {
        land.raise(Area::around(hall + 1.0, BASE_WIDTH as f32 / 2.0 + 1.0), &roads);
    }
    land.overgrow_pockets(Tile::containing(army));

    let places = symmetry.points(army, bounds).zip(symmetry.points(hall, bounds));
    let starts = places.map(|(army, hall)| Start { army, soldiers: 9, hall: Some(hall) }).collect();
    Ok(Generated { map: land.map, starts })
}

struct Land {
    map: TileMap,
    symmetry: Symmetry,
    random: Rng,
}

impl Land {
    fn paint(&mut self, tiles: impl IntoIterator<Item = Tile>, over: impl Fn(Terrain) -> Terrain) {
        let (symmetry, bounds) = (self.symmetry, self.map.bounds());
        for tile in tiles.into_iter().flat_map(|tile| symmetry.tiles(tile, bounds)) {
            if let Some(old) = self.map.get(tile) {
                self.map.fill(single(tile), over(old));
            }
        }
    }

    fn grow(&mut self) {
        let (symmetry, bounds) = (self.symmetry, self.map.bounds());
        let (height_seed, growth_seed) = (self.random.u64(..), self.random.u64(..));
        let twins = symmetry.points(Vec2::ZERO, bounds).count() as f32;
        for tile in bounds.tiles().filter(|&tile| symmetry.tiles(tile, bounds).min() == Some(tile))
        {
            // A sum over the twins has no seams where they meet.
            let sample = |seed: u64, scale: f32| {
                let octaves = |point: Vec2| {
                    noise(seed, point / scale) + 0.4 * noise(!seed, point * 2.7 / scale)
                };
                symmetry.points(tile.centre(), bounds).map(octaves).sum::<f32>() / twins.sqrt()
            };
            let terrain = match (sample(height_seed, 17.0), sample(growth_seed, 9.0)) {
                (..-0.6, _) => Terrain::WATER,
                (..-0.45, _) => Terrain::SWAMP,
                (0.68.., _) => Terrain::ROCK,
                (_, 0.35..) => Terrain::TREES,
                _ => continue,
            };
            self.paint([tile], |_| terrain);
        }
    }

    /// Makes a plateau, with ramps on those `roads` and their twins that cross its edge.
    fn raise(&mut self, plateau: Area, roads: &[Tile]) {
        let (symmetry, bounds) = (self.symmetry, self.map.bounds());
        let twins = |tile| symmetry.tiles(tile, bounds);
        let is_on_edge =
            |tile: &Tile| plateau.grown(1).contains(*tile) && !plateau.grown(-2).contains(*tile);
        let ramps = roads.iter().copied().flat_map(twins).filter(is_on_edge);
        let high = plateau.tiles().map(|tile| (tile, Level::new(1).unwrap_or_default()));
        for (tile, level) in high.chain(ramps.map(|tile| (tile, Level::RAMP))) {
            twins(tile).for_each(|twin| self.map.fill_level(single(twin), level));
        }
    }

    /// Clears a winding way, and returns its tiles. Where it meets water it makes a ford.
    fn road(&mut self, from: Vec2, to: Vec2) -> Vec<Tile> {
        let legs = (from.distance(to) / 12.0).ceil() as u32;
        let (mut at, mut tiles) = (Tile::containing(from), Vec::new());
        for leg in 1..=legs {
            let sway = if leg == legs { 0.0 } else { 8.0 * (self.random.f32() - 0.5) };
            let aside = (to - from).normalize().perp() * sway;
            let next = Tile::containing(from.lerp(to, leg as f32 / legs as f32) + aside);
            tiles.extend(line(at, next, ROAD_WIDTH));
            at = next;
        }
        self.paint(tiles.iter().copied(), |old| match old {
            Terrain::WATER | Terrain::SWAMP => Terrain::SWAMP,
            _ => Terrain::GROUND,
        });
        tiles
    }

    fn overgrow_pockets(&mut self, start: Tile) {
        let costs = walkable(&self.map);
        let is_cut_off = |&tile: &Tile| costs.is_open(tile) && !costs.connected(tile, start);
        self.paint(costs.bounds().tiles().filter(is_cut_off), |_| Terrain::TREES);
    }
}

/// Smooth value noise from -1 to 1, with features about 1 across.
fn noise(seed: u64, point: Vec2) -> f32 {
    let cell = Tile::containing(point);
    let corner = |x, y| {
        let Tile { x, y } = cell.offset(x, y);
        let place = ((x as u64) << 32 | y as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        2.0 * Rng::with_seed(seed ^ place).f32() - 1.0
    };
    let within = point - cell.corner();
    let eased = within * within * (3.0 - 2.0 * within);
    let rows =
        Vec2::new(corner(0, 0), corner(0, 1)).lerp(Vec2::new(corner(1, 0), corner(1, 1)), eased.x);
    rows.x + (rows.y - rows.x) * eased.y
}
