//! Scenarios from Godot's files and tile maps.

use std::io::ErrorKind;
use std::path::Path;

use godot::classes::{FileAccess, TileMapLayer};
use godot::prelude::*;
use warband::{Area, Loader, Rules, Scenario, Terrain, Tile, TileMap};

use crate::Result;

/// The custom data layer that names a tile's terrain.
const CUSTOM_DATA: &str = "terrain";

/// Also returns the cell that is the map's top left tile.
pub fn load(
    file: &GString,
    layer: Option<&Gd<TileMapLayer>>,
    empty: &GString,
) -> Result<(Scenario, Vector2i)> {
    let Some(layer) = layer else { return Ok((read(file, None)?, Vector2i::ZERO)) };
    let Rect2i { position: origin, size } = layer.get_used_rect();
    let mut map = TileMap::filled(size.x, size.y, Terrain::GROUND)?;
    // The scenario may define terrains that the tiles name.
    let rules = read(file, Some(&map))?.rules;
    for tile in map.bounds().tiles() {
        let cell = origin + Vector2i::new(tile.x, tile.y);
        let name = terrain_at(layer, cell).unwrap_or_else(|| empty.to_string());
        let terrain =
            terrain_named(&rules, &name).map_err(|error| format!("cell {cell}: {error}"))?;
        map.fill(Area::spanning(tile, tile), terrain);
    }
    Ok((read(file, Some(&map))?, origin))
}

/// Through `FileAccess`, so that an exported game finds it in its pack.
fn read(file: &GString, map: Option<&TileMap>) -> Result<Scenario> {
    let bytes = |path: &Path| {
        let path = file.get_base_dir().path_join(&*path.to_string_lossy()).simplify_path();
        let bytes = FileAccess::file_exists(&path).then(|| FileAccess::get_file_as_bytes(&path));
        bytes.map(|bytes| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    };
    let loader = Loader::new().files(bytes);
    Ok(match map {
        Some(map) if file.is_empty() => Scenario::new(map.clone()),
        Some(map) => loader.on_map(map).load(file.get_file().to_string())?,
        None if file.is_empty() => Err("it has neither a scenario nor a terrain")?,
        None => loader.load(file.get_file().to_string())?,
    })
}

fn terrain_at(layer: &Gd<TileMapLayer>, cell: Vector2i) -> Option<String> {
    let (tile, set) = (layer.get_cell_tile_data(cell)?, layer.get_tile_set()?);
    let data = (set.get_custom_data_layer_by_name(CUSTOM_DATA) >= 0)
        .then(|| tile.get_custom_data(CUSTOM_DATA));
    let name = data.map(|data| data.to_string()).filter(|name| !name.is_empty());
    let is_solid =
        || (0..set.get_physics_layers_count()).any(|it| tile.get_collision_polygons_count(it) > 0);
    Some(name.unwrap_or_else(|| if is_solid() { "rock" } else { "ground" }.into()))
}

pub fn terrain_named(rules: &Rules, name: &str) -> Result<Terrain> {
    let terrain = warband_scenario::terrain_named(rules, name);
    Ok(terrain.ok_or_else(|| format!("there is no terrain `{name}`"))?)
}

/// The tiles of the map under some cells.
pub fn area(cells: Rect2i, origin: Vector2i) -> Area {
    let first = Tile::new(
        cells.position.x.saturating_sub(origin.x),
        cells.position.y.saturating_sub(origin.y),
    );
    Area::new(first.x, first.y, cells.size.x, cells.size.y)
}
