//! Maps made in Tiled, as TMX or JSON.
//!
//! The `tiled` crate reads neither JSON nor tiles written as XML elements, so both syntaxes are
//! read here, into one tree.

mod element;
mod layer;
mod object;
mod terrain;
mod tileset;

use std::path::Path;

use glam::Vec2;
use warband_grid::{Area, Terrain, Tile, TileMap};
use warband_scenario::built_in_rules;

use self::element::Element;
use self::layer::Layer;
use self::object::{Frame, Object};
use self::tileset::Tilesets;
use crate::shapes::blank_map;
use crate::{Error, Fields, Names, Result, point_value, units_value};

/// The terrain, and a squad for each object that names a kind.
pub(super) fn import(
    path: &Path,
    blocked_layers: &[String],
    notes: &mut Vec<String>,
) -> Result<(TileMap, Vec<Fields>)> {
    read(path, blocked_layers, notes).map_err(|error| match error {
        Error::Refused(cause) => Error::in_file(path, cause),
        placed => placed,
    })
}

fn read(
    path: &Path,
    blocked_layers: &[String],
    notes: &mut Vec<String>,
) -> Result<(TileMap, Vec<Fields>)> {
    let root = Element::read(path)?;
    if root.tag != "map" {
        return Err(Error::refused(format!("is no Tiled map, but a {}", root.tag)));
    }
    let isometric = match root.get("orientation") {
        "" | "orthogonal" | "oblique" => false,
        "isometric" => true,
        other => {
            let cause =
                format!("{other} maps cannot be converted, since their tiles are no squares");
            return Err(Error::refused(cause));
        }
    };
    let mut tilesets = Tilesets::read(&root, path)?;
    for error in tilesets.unread.drain(..) {
        if blocked_layers.is_empty() {
            let cause = format!("a tileset is needed unless --blocked-layer is given: {error}");
            return Err(Error::refused(cause));
        }
        notes.push(format!("went without a tileset's properties: {error}"));
    }
    let layers = Layer::all(&root)?;
    let extent = extent(&root, &layers)?;
    let mut map = blank_map(extent.width, extent.height, Terrain::GROUND)?;
    let tile_size = Vec2::new(root.number("tilewidth")?, root.number("tileheight")?).max(Vec2::ONE);
    let frame = Frame { path, tilesets: &tilesets, isometric, tile_size, origin: extent.first() };
    terrain::paint(&mut map, &frame, &layers, blocked_layers, notes)?;

    let (rules, mut names, mut squads) = (built_in_rules(), Names::default(), Vec::new());
    for layer in &layers {
        for object in frame.objects(layer)? {
            let Some(kind) = object.kind(&rules) else { continue };
            if object.centre().is_finite() && map.get(Tile::containing(object.centre())).is_some() {
                squads.push(squad(&object, kind, layer, &mut names)?);
            } else {
                notes.push(format!("left out a {kind} that is outside the map"));
            }
        }
    }
    Ok((map, squads))
}

/// The map's tiles; of an infinite map, the smallest area around all that are drawn.
fn extent(root: &Element, layers: &[Layer]) -> Result<Area> {
    let mut drawn: Option<Area> = None;
    for layer in layers.iter().filter(|_| matches!(root.get("infinite"), "1" | "true")) {
        layer.visit_tiles(|tile, _| {
            let (first, last) = drawn.map_or((tile, tile), |area| (area.first(), area.last()));
            let (first, last) =
                (Area::spanning(first, tile).first(), Area::spanning(last, tile).last());
            drawn = Some(Area::spanning(first, last));
            Ok(())
        })?;
    }
    Ok(drawn.unwrap_or(Area::new(0, 0, root.number("width")?, root.number("height")?)))
}

fn squad(object: &Object, kind: String, layer: &Layer, names: &mut Names) -> Result<Fields> {
    let stem = if object.name().is_empty() { &kind } else { object.name() };
    let name = names.claim(stem);
    let whole = |property: &str| {
        let text = object.property(property).or(layer.element.property(property)).unwrap_or("1");
        text.trim().parse::<u32>().map_err(|_| {
            Error::refused(format!("`{property}` of `{stem}` must be a whole number, not `{text}`"))
        })
    };
    Ok(vec![
        ("name", name.into()),
        ("team", i64::from(whole("team")?).into()),
        ("units", units_value(&[(kind.clone(), whole("count")?)])),
        ("at", point_value(object.centre())),
    ])
}
