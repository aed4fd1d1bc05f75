//! A Tiled map with all its files read, and where its tiles and objects are on the ground.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{DAffine2, DVec2};
use warband_grid::{Area, Tile};
use warband_scenario::FileError;

use crate::Result;
use crate::element::Element;
use crate::footprint::Footprint;
use crate::layer::Layer;
use crate::notes::{Notes, listed};
use crate::object::{Object, Template, Templates};
use crate::projection::Projection;
use crate::tileset::{Gid, Tilesets};

pub(crate) struct Map<'a> {
    pub root: &'a Element,
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Tilesets,
    pub projection: Projection,
    /// The cells that become the scenario's map.
    pub extent: Area,
    pub is_infinite: bool,
    templates: Templates,
}

impl<'a> Map<'a> {
    pub fn read(root: &'a mut Element, notes: &mut Notes) -> Result<Self> {
        let tilesets = Tilesets::take(root)?;
        let root = &*root;
        let layers = Layer::all(root, notes)?;
        let uses_pixels = |layer: &Layer| !layer.has_tiles() || layer.offset != DVec2::ZERO;
        let uses_pixels = !tilesets.is_empty() || layers.iter().any(uses_pixels);
        let mut map = Self {
            root,
            projection: Projection::read(root, uses_pixels)?,
            extent: Area::new(0, 0, root.whole("width")?, root.whole("height")?),
            is_infinite: root.flag("infinite")? == Some(true),
            templates: Template::all(&layers)?,
            layers,
            tilesets,
        };
        if map.is_infinite {
            map.extent = map.drawn_cells()?.unwrap_or(map.extent);
        }
        Ok(map)
    }

    /// The scenario's map.
    pub fn bounds(&self) -> Area {
        Area { x: 0, y: 0, ..self.extent }
    }

    pub fn objects(&self, layer: &Layer<'a>) -> impl Iterator<Item = Result<Object<'_>>> {
        layer.element().all("object").map(|own| Object::new(own, &self.tilesets, &self.templates))
    }

    /// Where a tile is that a layer has in the cell (0, 0).
    pub fn tile_footprint(&self, gid: Gid, layer: &Layer) -> Result<Footprint<'_>> {
        Footprint::in_cell(self.tilesets.tile(gid), layer.offset, &self.projection)
    }

    /// Where an object is on the scenario's map.
    pub fn object_footprint<'o>(
        &self,
        object: &Object<'o>,
        layer: &Layer,
    ) -> Result<Footprint<'o>> {
        let origin = DVec2::new(self.extent.x.into(), self.extent.y.into());
        let shift = DAffine2::from_translation(self.projection.in_tiles(layer.offset) - origin);
        Footprint::of_object(object, shift, &self.projection)
    }

    pub fn all_tilesets(&self) -> impl Iterator<Item = &Tilesets> {
        [&self.tilesets].into_iter().chain(self.templates.values().map(|it| &it.tilesets))
    }

    pub fn unread_tilesets(&self) -> impl Iterator<Item = &FileError> {
        self.all_tilesets().flat_map(Tilesets::unread)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let roots = [self.root].into_iter().chain(self.templates.values().map(|it| &it.root));
        let tilesets = self.all_tilesets().flat_map(Tilesets::files);
        roots.map(|root| root.file.path.clone()).chain(tilesets).collect()
    }

    pub fn listed_layers(&self) -> String {
        let names = listed(self.layers.iter().map(|layer| &layer.path));
        names.map_or("it has no layers".into(), |names| format!("its layers are {names}"))
    }

    /// The smallest area around all the tiles that are drawn.
    fn drawn_cells(&self) -> Result<Option<Area>> {
        let mut drawn: Option<Area> = None;
        for layer in &self.layers {
            let mut shifts = BTreeMap::new();
            layer.visit_tiles(true, |cell, gid| {
                let shift: &Tile = match shifts.get(&gid) {
                    Some(known) => known,
                    None => shifts.entry(gid).or_insert(self.tile_footprint(gid, layer)?.home()),
                };
                let tile = cell.offset(shift.x, shift.y);
                let area = drawn.unwrap_or(Area::spanning(tile, tile));
                let first = Area::spanning(area.first(), tile).first();
                drawn = Some(Area::spanning(first, Area::spanning(area.last(), tile).last()));
                Ok(())
            })?;
        }
        Ok(drawn)
    }
}
