//! Deciding what blocks: the layers that were asked for, else properties, else a usual name.

use warband_grid::{Terrain, TileMap};
use warband_scenario::closest_name;

use super::layer::Layer;
use super::object::Frame;
use super::tileset::terrain_of;
use crate::shapes::single;
use crate::{Error, Result};

const USUAL_NAMES: [&str; 12] = [
    "collision",
    "collisions",
    "colliders",
    "blocked",
    "blocking",
    "obstacle",
    "obstacles",
    "solid",
    "wall",
    "walls",
    "impassable",
    "walkability",
];

pub(super) fn paint(
    map: &mut TileMap,
    frame: &Frame,
    layers: &[Layer],
    asked: &[String],
    notes: &mut Vec<String>,
) -> Result<()> {
    if !asked.is_empty() {
        if let Some(name) = asked.iter().find(|name| !layers.iter().any(|l| l.answers_to(name))) {
            let names = layers.iter().flat_map(|layer| layer.names.iter().copied());
            let hint = closest_name(name, names).map(|name| format!("did you mean `{name}`? "));
            let (hint, list) = (hint.unwrap_or_default(), listed(layers));
            return Err(Error::refused(format!("there is no layer `{name}`; {hint}{list}")));
        }
        let is_asked = |layer: &&Layer| asked.iter().any(|name| layer.answers_to(name));
        return layers.iter().filter(is_asked).try_for_each(|layer| block(map, frame, layer));
    }

    let mut by_properties = false;
    for layer in layers {
        by_properties |= paint_layer(map, frame, layer, terrain_of(layer.element))?;
    }
    if by_properties {
        notes.push("the properties of tiles and layers say what blocks".into());
    }
    // Beside a layer of tiles, objects named `walls` are more likely buildings than a mask.
    let mut usual: Vec<&Layer> = (layers.iter())
        .filter(|layer| is_navigation(layer) || USUAL_NAMES.iter().any(|n| layer.answers_to(n)))
        .collect();
    if usual.iter().any(|layer| layer.has_tiles()) {
        usual.retain(|layer| layer.has_tiles());
    }
    if usual.is_empty() && !by_properties && layers.iter().any(Layer::has_tiles) {
        let cause = "it is unclear what blocks; choose with --blocked-layer NAME";
        return Err(Error::refused(format!("{cause}; {}", listed(layers))));
    }
    for layer in usual {
        notes.push(format!("the layer `{}` blocks", layer.path()));
        block(map, frame, layer)?;
    }
    Ok(())
}

fn listed(layers: &[Layer]) -> String {
    let names: Vec<String> = layers.iter().map(|layer| format!("`{}`", layer.path())).collect();
    if names.is_empty() {
        "it has no layers".into()
    } else {
        format!("its layers are {}", names.join(", "))
    }
}

/// On a layer with the property `Navigation`, the first tile of a tileset marks open ground.
fn is_navigation(layer: &Layer) -> bool {
    layer.element.property("navigation").is_some_and(|value| !matches!(value, "0" | "false"))
}

fn block(map: &mut TileMap, frame: &Frame, layer: &Layer) -> Result<()> {
    paint_layer(map, frame, layer, terrain_of(layer.element).or(Some(Terrain::ROCK))).map(drop)
}

/// Paints what is on a layer by its tiles' properties, else as `usual`. Says if it painted.
fn paint_layer(
    map: &mut TileMap,
    frame: &Frame,
    layer: &Layer,
    usual: Option<Terrain>,
) -> Result<bool> {
    let (terrains, navigation) = (frame.tilesets.terrains(), is_navigation(layer));
    let mut painted = false;
    layer.visit_tiles(|tile, number| {
        let usual = usual.filter(|_| !(navigation && frame.tilesets.is_first_of_its_set(number)));
        if let Some(terrain) = terrains.get(&number).copied().or(usual) {
            map.fill(single(tile.offset(-frame.origin.x, -frame.origin.y)), terrain);
            painted = true;
        }
        Ok(())
    })?;
    if let Some(terrain) = usual {
        for object in frame.objects(layer)? {
            object.tiles(map.bounds()).into_iter().for_each(|tile| map.fill(single(tile), terrain));
            painted = true;
        }
    }
    Ok(painted)
}
