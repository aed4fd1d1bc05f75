//! Objects: where they are in tiles, what they cover, and which kind they name.

use std::path::Path;

use glam::{Affine2, Mat2, Vec2};
use warband_grid::{Area, Tile};
use warband_model::Rules;

use super::element::Element;
use super::layer::{Layer, TILE_BITS};
use super::tileset::Tilesets;
use crate::files::beside;
use crate::{Error, Result};

/// What it takes to put a map's objects on its tiles.
pub(super) struct Frame<'a> {
    pub path: &'a Path,
    pub tilesets: &'a Tilesets,
    pub isometric: bool,
    /// In pixels.
    pub tile_size: Vec2,
    /// The tile of the Tiled map that becomes (0, 0).
    pub origin: Tile,
}

pub(super) struct Object {
    /// The object, then its template and its tile, from which it inherits.
    lineage: Vec<Element>,
    /// The corners of its shape, in tiles.
    outline: Vec<Vec2>,
}

impl Frame<'_> {
    pub fn objects(&self, layer: &Layer) -> Result<Vec<Object>> {
        layer.element.all("object").map(|object| self.object(object, layer.offset)).collect()
    }

    fn object(&self, own: &Element, offset: Vec2) -> Result<Object> {
        let mut object = Object { lineage: vec![own.clone()], outline: Vec::new() };
        let mut template_tilesets = None;
        if !own.get("template").is_empty() {
            let path = beside(self.path, own.get("template"));
            let template = Element::read(&path)?;
            object.lineage.extend(template.child("object").cloned());
            if own.get("gid").is_empty() {
                template_tilesets = Some(Tilesets::read(&template, &path)?);
            }
        }
        let tilesets = template_tilesets.as_ref().unwrap_or(self.tilesets);
        let tile = object.with("gid").number::<u32>("gid")? & TILE_BITS;
        let number = |name| object.with(name).number::<f32>(name);
        let size = Vec2::new(number("width")?, number("height")?);
        let corners = match tile {
            0 => object.corners(size)?,
            // An isometric tile stands upright, so only its foot is on the ground.
            _ if self.isometric => vec![-self.tile_size.y / 2.0 * Vec2::ONE],
            _ => rectangle(size).map(|at| at - anchor(tilesets.alignment(tile)) * size).into(),
        };
        let position = Vec2::new(number("x")?, number("y")?);
        let placed = Affine2::from_angle_translation(number("rotation")?.to_radians(), position);
        let in_tiles = |corner| self.in_tiles(placed.transform_point2(corner), offset);
        object.outline = corners.into_iter().map(in_tiles).collect();
        object.lineage.extend(tilesets.tile(tile).cloned());
        Ok(object)
    }

    /// On an isometric map both axes are measured in tile heights, and offsets on the screen.
    fn in_tiles(&self, pixels: Vec2, offset: Vec2) -> Vec2 {
        let from_screen = Mat2::from_cols(Vec2::new(1.0, -1.0), Vec2::ONE);
        let point = match self.isometric {
            true => pixels / self.tile_size.y + from_screen * (offset / self.tile_size),
            false => (pixels + offset) / self.tile_size,
        };
        point - self.origin.corner()
    }
}

impl Object {
    pub fn name(&self) -> &str {
        self.with("name").get("name")
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.lineage.iter().find_map(|element| element.property(name))
    }

    /// The kind named by its property `kind`, or else by its class or its name.
    pub fn kind(&self, rules: &Rules) -> Option<String> {
        let plain = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
        let names = ["class", "type", "name"].map(|name| plain(self.with(name).get(name)));
        let known = names.into_iter().find(|name| rules.kind_id(name).is_some());
        self.property("kind").map(plain).or(known)
    }

    pub fn centre(&self) -> Vec2 {
        self.outline.iter().sum::<Vec2>() / self.outline.len() as f32
    }

    /// The tiles of a map whose centres it covers, or else the one under its own centre.
    pub fn tiles(&self, map: Area) -> Vec<Tile> {
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| {
            let corner = self.outline.iter().copied().reduce(pick).unwrap_or_default();
            Tile::containing(map.nearest_point(corner))
        };
        let around = Area::spanning(corner(Vec2::min), corner(Vec2::max));
        let covered: Vec<Tile> = around.tiles().filter(|tile| self.covers(tile.centre())).collect();
        if covered.is_empty() && map.nearest_point(self.centre()) == self.centre() {
            return vec![Tile::containing(self.centre())];
        }
        covered
    }

    fn covers(&self, point: Vec2) -> bool {
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crosses_ray = |&(from, to): &(&Vec2, &Vec2)| {
            (from.y > point.y) != (to.y > point.y)
                && from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x > point.x
        };
        edges.filter(crosses_ray).count() % 2 == 1
    }

    /// The first of its lineage that has an attribute.
    fn with(&self, attribute: &str) -> &Element {
        let has_it = |element: &&Element| !element.get(attribute).is_empty();
        self.lineage.iter().find(has_it).unwrap_or(&self.lineage[0])
    }

    /// Its shape in pixels from its position.
    fn corners(&self, size: Vec2) -> Result<Vec<Vec2>> {
        const ELLIPSE_CORNERS: u8 = 32;
        let shape = |tag| self.lineage.iter().find_map(|element| element.child(tag));
        if let Some(polygon) = shape("polygon").or(shape("polyline")) {
            let corner = |pair: &str| {
                let (x, y) = pair.split_once(',')?;
                Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
            };
            let corners: Option<Vec<Vec2>> =
                polygon.get("points").split_whitespace().map(corner).collect();
            let corners = corners.filter(|corners| !corners.is_empty());
            return corners.ok_or_else(|| Error::refused("the points of a polygon cannot be read"));
        }
        let on_rim = |corner: u8| {
            let angle = std::f32::consts::TAU * f32::from(corner) / f32::from(ELLIPSE_CORNERS);
            (Vec2::from_angle(angle) + 1.0) * size / 2.0
        };
        Ok(match shape("ellipse") {
            Some(_) => (0..ELLIPSE_CORNERS).map(on_rim).collect(),
            None => rectangle(size).into(),
        })
    }
}

fn rectangle(size: Vec2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * size)
}

/// The place in a tile's picture, from (0, 0) to (1, 1), that is at its object's position.
fn anchor(alignment: &str) -> Vec2 {
    let along = |low: &str, high: &str| match alignment {
        _ if alignment.contains(low) => 0.0,
        _ if alignment.contains(high) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => Vec2::Y,
        _ => Vec2::new(along("left", "right"), along("top", "bottom")),
    }
}
