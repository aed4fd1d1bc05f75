//! What a map's tilesets say about each tile.

use std::collections::BTreeMap;
use std::path::Path;

use warband_grid::Terrain;
use warband_model::Rules;
use warband_scenario::terrain_named;

use super::element::Element;
use crate::files::beside;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Tilesets {
    /// The number of each tileset's first tile, and how its tiles hang on an object's position.
    alignments: BTreeMap<u32, String>,
    /// The tiles that have a class or properties, by number.
    tiles: BTreeMap<u32, Element>,
    /// Why a tileset's own file could not be read.
    pub unread: Vec<Error>,
}

impl Tilesets {
    /// The tilesets of a map or a template, which is the file at `path`.
    pub fn read(owner: &Element, path: &Path) -> Result<Self> {
        let mut tilesets = Self::default();
        for reference in owner.all("tileset") {
            let first: u32 = reference.number("firstgid")?;
            let tileset = match reference.get("source") {
                "" => reference.clone(),
                name => Element::read(&beside(path, name)).unwrap_or_else(|error| {
                    tilesets.unread.push(error);
                    Element::default()
                }),
            };
            tilesets.alignments.insert(first, tileset.get("objectalignment").into());
            for tile in tileset.children.into_iter().filter(|child| child.tag == "tile") {
                tilesets.tiles.insert(first.saturating_add(tile.number("id")?), tile);
            }
        }
        Ok(tilesets)
    }

    pub fn tile(&self, number: u32) -> Option<&Element> {
        self.tiles.get(&number)
    }

    pub fn is_first_of_its_set(&self, number: u32) -> bool {
        self.alignments.contains_key(&number)
    }

    pub fn alignment(&self, number: u32) -> &str {
        self.alignments.range(..=number).next_back().map_or("", |(_, alignment)| alignment)
    }

    /// The terrain of every tile whose properties give one.
    pub fn terrains(&self) -> BTreeMap<u32, Terrain> {
        self.tiles.iter().filter_map(|(&number, tile)| Some((number, terrain_of(tile)?))).collect()
    }
}

/// The terrain that the properties of a tile or a layer ask for.
pub(super) fn terrain_of(element: &Element) -> Option<Terrain> {
    const BLOCKING: [&str; 6] = ["blocked", "blocks", "collides", "collision", "solid", "wall"];
    const OPEN: [&str; 2] = ["walkable", "passable"];
    let flag = |name: &str| match element.property(name)?.to_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    };
    let named = element.property("terrain").and_then(|name| {
        let rules = Rules::default();
        terrain_named(&rules, name).or_else(|| terrain_named(&rules, &name.to_lowercase()))
    });
    // `collides = false` on a decoration says nothing about the wall beneath it.
    let blocks = BLOCKING.into_iter().any(|name| flag(name) == Some(true));
    let open = if blocks { Some(false) } else { OPEN.into_iter().find_map(flag) };
    named.or(open.map(|open| if open { Terrain::GROUND } else { Terrain::ROCK }))
}
