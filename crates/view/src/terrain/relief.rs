//! Height, as it shows from above: high ground is lighter, cliffs are rock and cast a shadow, and
//! ramps are worn tracks with steps.

use glam::{Vec2, Vec4};
use warband::{Level, Tile, TileMap};

use super::ground::{edge, hex};
use super::noise::noise;

const ROCK: u32 = 0x7d6f5c;
const TRACK: u32 = 0xb09a68;
/// The way in which shadows fall, and how far.
const SHADOW: Vec2 = Vec2::new(0.45, 0.6);

/// The colour of a whole tile.
pub fn plain(map: &TileMap, tile: Tile, color: Vec4) -> Vec4 {
    match map.level(tile) {
        _ if !map.has_levels() => color,
        _ if map.is_cliff(tile) => hex(ROCK) * 0.7,
        Some(Level::RAMP) => hex(TRACK),
        _ => lit(color, map.height_at(tile.centre())),
    }
}

/// The colour at a point. `warp` roughens the edges.
pub fn shaded(map: &TileMap, point: Vec2, warp: Vec2, color: Vec4) -> Vec4 {
    let rough = map.bounds().nearest_point(point + warp);
    let (tile, height) = (Tile::containing(rough), height_near(map, rough));
    if map.is_cliff(tile) {
        return face(map, rough, height);
    }
    let mut color = lit(color, height);
    if map.level(tile) == Some(Level::RAMP) {
        let step = edge((height * 6.0).fract(), 0.8, 0.2);
        color = color.lerp(hex(TRACK) * (0.95 + 0.1 * height.fract() - 0.2 * step), 0.75);
    }
    let is_overhung = |&share: &f32| height_near(map, rough - SHADOW * share) > height + 0.45;
    color * (1.0 - 0.12 * [0.35, 0.7, 1.0].into_iter().filter(is_overhung).count() as f32)
}

/// A cliff darkens towards its foot, and is cracked along its fall.
fn face(map: &TileMap, point: Vec2, height: f32) -> Vec4 {
    let foot = |way: Vec2| {
        let steps = (1..=8).map(|step| step as f32 / 8.0);
        Some((
            steps.into_iter().find(|&far| height_near(map, point + way * far) < height - 0.1)?,
            way,
        ))
    };
    let feet = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter_map(foot);
    let (up, fall) = feet.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, Vec2::Y));
    let cracks = noise(point * (fall.abs() * 1.2 + fall.perp().abs() * 6.0)).x;
    hex(ROCK) * (0.55 + 0.6 * up + 0.2 * cracks - 0.2 * fall.dot(SHADOW))
}

/// Beyond its edge a map goes on as it ends.
fn height_near(map: &TileMap, point: Vec2) -> f32 {
    map.height_at(point.clamp(Vec2::ZERO, map.bounds().last().corner() + 0.99))
}

fn lit(color: Vec4, height: f32) -> Vec4 {
    color.lerp(hex(0xe8e6a8), 0.7 * height / (height + 2.5))
}
