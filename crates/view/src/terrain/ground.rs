//! The colour of the ground at every point.

use glam::{Vec2, Vec4};
use warband::{Area, Tile, TileMap};

use super::Material;
use super::noise::{chance, noise};
use super::relief;
use crate::Color;

/// How many tiles away a change of terrain can alter the ground's colour.
pub const INFLUENCE: i32 = 5;

/// How much of each thing there is at a point, from 0 to 1.
#[derive(Clone, Copy)]
struct Cover {
    /// Water, swamp, road, forest.
    soft: Vec4,
    /// Stone, and the share of water in the tiles around.
    hard: Vec2,
}

/// Paints one area of a map.
pub struct Ground<'a> {
    map: &'a TileMap,
    area: Area,
    covers: Vec<Cover>,
    /// How much of the finest grain shows, from 0 to 1. From afar it would only flicker.
    detail: f32,
}

impl<'a> Ground<'a> {
    pub fn new(map: &'a TileMap, area: Area, pixels_per_tile: i32) -> Self {
        let detail = (pixels_per_tile as f32 / 24.0).min(1.0);
        let mut ground = Self { map, area: area.grown(2), covers: Vec::new(), detail };
        ground.covers = ground.area.tiles().map(|tile| ground.cover_of(tile)).collect();
        ground
    }

    /// The colour of a whole tile, where tiles are too small for more.
    pub fn plain(map: &TileMap, tile: Tile) -> Color {
        let light = 1.0 + 0.07 * noise(tile.centre() / 9.0).x + 0.05 * (chance(tile) - 0.5);
        let color = relief::plain(map, tile, material_at(map, tile).color().vector() * light);
        Color::from_vector(color.with_w(255.0))
    }

    pub fn color_at(&self, point: Vec2) -> Color {
        let (broad, patches) = (noise(point / 9.0), noise(point * 0.6));
        let (clumps, grain) =
            (noise(point * 2.3), noise(point * Vec2::new(13.0, 8.0)) * self.detail);
        let warp = Vec2::new(clumps.z + patches.z, clumps.w + patches.w) * 0.11;
        let cover = self.cover_at(point + warp + Vec2::new(grain.z, grain.w) * 0.035);
        let ([water, swamp, road, forest], [stone, depth]) = (cover.soft.into(), cover.hard.into());

        let dryness = 0.45 + 0.4 * broad.x + 0.2 * patches.x + 0.1 * clumps.x;
        let mut color = hex(0x55853c).lerp(hex(0x83a34b), dryness) * (1.0 + 0.06 * grain.x);
        let flowers = edge(grain.y, 0.86, 0.08) * edge(patches.y + broad.y, 0.55, 0.2);
        color = color.lerp(hex(0xf2ecb0), flowers * 0.8);
        if road > 0.0 {
            let dirt = hex(0xae9566) * (1.0 + 0.05 * (clumps.y + grain.y + patches.x));
            color = color.lerp(dirt, edge(road + 0.12 * grain.x, 0.48, 0.2));
        }
        if swamp > 0.0 {
            let pool = edge(clumps.x * 0.6 + patches.y * 0.5 + swamp - 1.0, 0.1, 0.07);
            let mud = hex(0x565c34) * (1.0 + 0.13 * grain.x + 0.08 * clumps.y);
            color = color.lerp(mud.lerp(hex(0x3d5f57), pool), edge(swamp, 0.45, 0.2));
        }
        color = color.lerp(hex(0x2a4c2b) * (1.0 + 0.15 * clumps.x), edge(forest, 0.42, 0.4));
        color =
            color.lerp(hex(0x66645f) * (1.0 + 0.1 * (clumps.y + grain.x)), edge(stone, 0.42, 0.15));
        if water > 0.0 {
            let sand = hex(0xc4b27c) * (1.0 + 0.05 * grain.y - 0.3 * edge(water, 0.48, 0.12));
            color = color.lerp(sand, edge(water, 0.2, 0.14) * (1.0 - 0.7 * swamp));
            let ripple = edge(noise(point * Vec2::new(1.4, 5.0) + warp * 5.0).x, 0.68, 0.2);
            let open = hex(0x4aa0ae).lerp(hex(0x245f8c), edge(depth + 0.1 * patches.x, 0.68, 0.34));
            let foam = 0.55 * (1.0 - edge(water, 0.62, 0.09)) + 0.13 * ripple * self.detail;
            color = color.lerp(open.lerp(hex(0xe2f4f2), foam), edge(water, 0.52, 0.04));
        }
        color = match material_at(self.map, Tile::containing(point)) {
            Material::Bridge => self.planks(point) * (1.0 + 0.04 * grain.x),
            other @ Material::Other(_) => {
                other.color().vector() * (1.0 + 0.04 * (grain.x + clumps.x))
            }
            Material::Water if self.is_bridge(point - Vec2::splat(0.3)) => color * 0.68,
            _ => color,
        };
        if self.map.has_levels() {
            color = relief::shaded(self.map, point, warp, color);
        }
        Color::from_vector(color.with_w(255.0))
    }

    fn is_bridge(&self, point: Vec2) -> bool {
        material_at(self.map, Tile::containing(point)) == Material::Bridge
    }

    /// Planks lie across the way, between rails on the sides that face water.
    fn planks(&self, point: Vec2) -> Vec4 {
        let is_water = |point| material_at(self.map, Tile::containing(point)) == Material::Water;
        let reach = |way: Vec2| {
            let meets_water = |&tiles: &i32| {
                is_water(point + way * tiles as f32) || is_water(point - way * tiles as f32)
            };
            (1..INFLUENCE).find(meets_water).unwrap_or(INFLUENCE)
        };
        let side = if reach(Vec2::X) < reach(Vec2::Y) { Vec2::X } else { Vec2::Y };
        let plank = point.dot(side.perp().abs()) * 3.0;
        let near_side = |gap: f32| is_water(point + side * gap) || is_water(point - side * gap);
        if near_side(0.26) {
            return hex(if near_side(0.07) || !near_side(0.2) { 0x45301c } else { 0x7d5630 });
        }
        let seam = if plank.fract() < 0.14 { 0.35 * self.detail } else { 0.0 };
        hex(0xa67c48) * (0.88 + 0.2 * chance(Tile::new(plank as i32, 7)) - seam)
    }

    fn cover_of(&self, tile: Tile) -> Cover {
        let is_wet =
            |tile| matches!(material_at(self.map, tile), Material::Water | Material::Bridge);
        let material = material_at(self.map, tile);
        let is = |wanted| f32::from(u8::from(material == wanted));
        let water = is(Material::Water) + is(Material::Bridge);
        let around = Area::spanning(tile, tile).grown(2).tiles();
        let depth = if water > 0.0 { around.filter(|&tile| is_wet(tile)).count() } else { 5 };
        Cover {
            soft: Vec4::new(water, is(Material::Swamp), is(Material::Road), is(Material::Forest)),
            hard: Vec2::new(is(Material::Rock) + is(Material::Wall), depth as f32 / 25.0),
        }
    }

    #[inline]
    fn cover_at(&self, point: Vec2) -> Cover {
        let near = Tile::containing(point - 0.5);
        let share = point - near.centre();
        let index = ((near.y - self.area.y) * self.area.width + near.x - self.area.x) as usize;
        let blend = |a: Cover, b: Cover, share: f32| Cover {
            soft: a.soft.lerp(b.soft, share),
            hard: a.hard.lerp(b.hard, share),
        };
        let row = |index: usize| blend(self.covers[index], self.covers[index + 1], share.x);
        blend(row(index), row(index + self.area.width as usize), share.y)
    }
}

/// Beyond its edge a map goes on as it ends.
#[inline]
fn material_at(map: &TileMap, tile: Tile) -> Material {
    let inside = Tile::new(tile.x.clamp(0, map.width() - 1), tile.y.clamp(0, map.height() - 1));
    map.get(inside).map_or(Material::Grass, Material::of)
}

#[inline(always)]
pub(super) fn hex(rgb: u32) -> Vec4 {
    Color::hex(rgb).vector()
}

/// Rises smoothly from 0 to 1 as `value` passes within `softness` of `middle`.
#[inline(always)]
pub(super) fn edge(value: f32, middle: f32, softness: f32) -> f32 {
    let share = ((value - middle) / (2.0 * softness) + 0.5).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
