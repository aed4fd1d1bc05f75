//! Edits of the terrain and its levels.

use glam::IVec2;
use toml_edit::Item;
use warband_grid::{Area, Terrain, Tile, TileMap};

use super::history::Patch;
use super::{Document, List, values};
use crate::shapes::{Ink, Symmetry, blank_map};
use crate::{Error, Result};

impl Document {
    /// Paints tiles and their twins. Those outside the map are skipped.
    pub fn paint(
        &mut self,
        tiles: impl IntoIterator<Item = Tile>,
        ink: impl Into<Ink>,
        symmetry: Symmetry,
    ) {
        let ink = ink.into();
        self.set_tiles(tiles.into_iter().map(|tile| (tile, ink)), symmetry);
    }

    /// The terrain of the part of `area` that is on the map, if there is any.
    pub fn copy(&self, area: Area) -> Option<TileMap> {
        let area = area.intersection(self.map().bounds());
        let mut piece = TileMap::filled(area.width, area.height, Terrain::GROUND).ok()?;
        stamp(&mut piece, self.map(), -IVec2::new(area.x, area.y));
        Some(piece)
    }

    /// Puts a piece of terrain down with its top left tile at `corner`.
    pub fn paste(&mut self, piece: &TileMap, corner: Tile, symmetry: Symmetry) {
        let placed =
            |tile: Tile| inks(piece, tile).map(move |ink| (corner.offset(tile.x, tile.y), ink));
        self.set_tiles(piece.bounds().tiles().flat_map(placed), symmetry);
    }

    /// Changes the size, and moves the terrain and everything on it by `shift`. New tiles are
    /// `fill`. It is refused if a squad, an order, an edit or a place would fall off the map.
    pub fn resize(&mut self, size: IVec2, shift: IVec2, fill: Terrain) -> Result<()> {
        let mut map = blank_map(size.x, size.y, fill)?;
        stamp(&mut map, self.map(), shift);
        let (mut splices, by) = (Vec::new(), shift.as_vec2());
        for list in List::ALL.map(List::key) {
            for entry in self.toml.entries(list) {
                let keys = ["at", "area", "positions", "to"];
                splices.extend(values::shift_places(entry.table, &keys, by));
            }
        }
        if let Some(places) = self.toml.top().table.get("places").and_then(Item::as_table_like) {
            let names: Vec<&str> = self.scenario.places.keys().map(String::as_str).collect();
            splices.extend(values::shift_places(places, &names, by));
        }
        let mut toml = self.toml.clone();
        toml.splice(splices)?;
        self.replace(toml, Some(&map))
            .map_err(|error| Error::refused(format!("something would fall off the map: {error}")))
    }

    fn set_tiles(&mut self, tiles: impl Iterator<Item = (Tile, Ink)>, symmetry: Symmetry) {
        let bounds = self.map().bounds();
        let twins = |(tile, ink)| symmetry.tiles(tile, bounds).map(move |twin| (twin, ink));
        let tiles: Vec<_> =
            tiles.filter(|(tile, _)| bounds.contains(*tile)).flat_map(twins).collect();
        if tiles.iter().any(|&(tile, ink)| ink.under(self.map(), tile) != Some(ink)) {
            self.apply(Patch::Tiles(tiles));
        }
    }
}

fn stamp(map: &mut TileMap, piece: &TileMap, shift: IVec2) {
    let shifted = Area { x: shift.x, y: shift.y, ..piece.bounds() };
    for tile in shifted.intersection(map.bounds()).tiles() {
        inks(piece, tile.offset(-shift.x, -shift.y)).for_each(|ink| ink.put(map, tile));
    }
}

fn inks(map: &TileMap, tile: Tile) -> impl Iterator<Item = Ink> + use<> {
    map.get(tile).map(Ink::from).into_iter().chain(map.level(tile).map(Ink::from))
}
