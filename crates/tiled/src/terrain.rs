//! Painting the layers, each over those below it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use warband_grid::{Area, Level, Terrain, TileMap};

use crate::Result;
use crate::footprint::Footprint;
use crate::layer::Layer;
use crate::legend::{Legend, Verdict, blocks, level_of};
use crate::map::Map;
use crate::notes::{Notes, listed};
use crate::object::Object;
use crate::shape::Shape;
use crate::tileset::Gid;

/// How far one tile's picture and shapes may reach from its middle, in tiles.
const MAX_REACH: i32 = 64;

/// Runs of tiles with what they get, in the order in which they are painted.
type Stamp = Vec<(Area, Paint)>;

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Terrain(Terrain),
    Level(Level),
}

pub(crate) struct Painter<'a> {
    map: &'a Map<'a>,
    terrain: TileMap,
    /// What the current layer has done so far.
    tally: Tally,
    /// The layers with tiles, shapes or an image that gave no terrain.
    idle_layers: Vec<&'a Layer<'a>>,
    has_painted: bool,
}

#[derive(Default)]
struct Tally {
    /// Tiles and objects that gave terrain, and those of them that were outside the map.
    painted: usize,
    outside: usize,
    /// Tiles of the map that blocked until this layer was painted over them.
    opened: usize,
    has_idle_shapes: bool,
}

impl<'a> Painter<'a> {
    pub fn new(map: &'a Map<'a>) -> Result<Self> {
        let terrain = TileMap::filled(map.extent.width, map.extent.height, Terrain::GROUND);
        let terrain = terrain.map_err(|error| map.root.error(error))?;
        let (tally, idle_layers, has_painted) = Default::default();
        Ok(Self { map, terrain, tally, idle_layers, has_painted })
    }

    pub fn paint_tiles(
        &mut self,
        layer: &Layer,
        legend: &mut Legend,
        notes: &mut Notes,
    ) -> Result<()> {
        let map = self.map;
        let mut stamps = BTreeMap::new();
        layer.visit_tiles(map.is_infinite, |cell, gid| {
            let stamp = match stamps.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.tile_stamp(gid, layer, legend, notes)?),
            };
            let (x, y) = (cell.x - map.extent.x, cell.y - map.extent.y);
            if !stamp.is_empty() {
                self.press(stamp, x, y);
            }
            Ok(())
        })
    }

    pub fn paint_object(
        &mut self,
        object: &Object,
        layer: &Layer,
        legend: &mut Legend,
        notes: &mut Notes,
    ) -> Result<()> {
        let (footprint, path) = (self.map.object_footprint(object, layer)?, &layer.path);
        if object.is_text() {
            notes.add(format!("left out a text on the layer `{path}`"));
            return Ok(());
        }
        let verdict = legend.judge(&object.lineage(), layer, false)?;
        let level = level_of(&object.lineage(), layer)?.filter(|_| !footprint.outline.is_point());
        let parts = parts(&footprint, (verdict, level), layer, legend, notes)?;
        if parts.is_empty() {
            self.tally.has_idle_shapes |= !footprint.outline.is_point();
            let what = match object.name() {
                "" => "an object".into(),
                name => format!("`{name}`"),
            };
            notes.add(format!(
                "left out {what} on the layer `{path}`: it is no terrain and no kind"
            ));
            return Ok(());
        }
        if object.is_hidden()? {
            notes.add(format!("a hidden object on the layer `{path}` counts as terrain"));
        }
        self.press(&stamp(&parts, self.map.bounds()), 0, 0);
        Ok(())
    }

    pub fn finish_layer(&mut self, layer: &'a Layer, notes: &mut Notes) {
        let Tally { painted, outside, opened, has_idle_shapes } = std::mem::take(&mut self.tally);
        let path = layer.path.as_str();
        if painted > 0 {
            let hidden = if layer.is_hidden { "hidden " } else { "" };
            notes.add(format!("the {hidden}layer `{path}` gives terrain"));
            self.has_painted = true;
        } else if has_idle_shapes || layer.element().tag != "objectgroup" {
            self.idle_layers.push(layer);
        }
        if outside > 0 {
            notes.add(format!("left out {outside} of `{path}`'s tiles or shapes, outside the map"));
        }
        if opened > 0 {
            notes
                .add(format!("the layer `{path}` opens {opened} of the tiles that block below it"));
        }
    }

    /// Whether the map has tiles or shapes, and yet none of them gave any terrain.
    pub fn is_in_doubt(&self) -> bool {
        let could_block = |layer: &&Layer| layer.element().tag != "imagelayer";
        !self.has_painted && self.idle_layers.iter().any(could_block)
    }

    pub fn finish(self, notes: &mut Notes) -> TileMap {
        // Objects have had their own notes.
        let idle = self.idle_layers.iter().filter(|layer| layer.element().tag != "objectgroup");
        if let Some(names) = listed(idle.map(|layer| &layer.path)) {
            notes.add(format!("these layers give no terrain: {names}"));
        }
        self.terrain
    }

    /// What a tile paints when it is in the cell (0, 0).
    fn tile_stamp(
        &self,
        gid: Gid,
        layer: &Layer,
        legend: &mut Legend,
        notes: &mut Notes,
    ) -> Result<Stamp> {
        let sprite = self.map.tilesets.tile(gid);
        let lineage: Vec<_> = sprite.lineage().collect();
        legend.take_names_of(&lineage);
        let is_open_mask = layer.is_navigation() && sprite.is_first_of_its_set;
        let verdict = legend.judge(&lineage, layer, is_open_mask)?;
        let footprint = self.map.tile_footprint(gid, layer)?;
        let parts = parts(&footprint, (verdict, level_of(&lineage, layer)?), layer, legend, notes)?;
        let (home, centre) = (footprint.home(), footprint.outline.centre());
        if parts.iter().any(|(shape, _)| !shape.is_within(MAX_REACH.into(), centre)) {
            let cause = format!("one of its tiles is more than {} tiles across", 2 * MAX_REACH);
            return Err(layer.element().error(cause));
        }
        Ok(stamp(&parts, Area::spanning(home, home).grown(MAX_REACH)))
    }

    /// Paints a stamp, moved by that many columns and rows.
    fn press(&mut self, stamp: &Stamp, columns: i32, rows: i32) {
        let mut is_inside = false;
        for &(run, paint) in stamp {
            let run = Area { x: run.x + columns, y: run.y + rows, ..run };
            let run = run.intersection(self.terrain.bounds());
            match paint {
                Paint::Level(level) => self.terrain.fill_level(run, level),
                Paint::Terrain(terrain) => {
                    let below = run.tiles().filter_map(|tile| self.terrain.get(tile));
                    self.tally.opened += below.filter(|&it| blocks(it) && !blocks(terrain)).count();
                    self.terrain.fill(run, terrain);
                }
            }
            is_inside |= !run.is_empty();
        }
        self.tally.painted += 1;
        self.tally.outside += usize::from(!is_inside);
    }
}

/// The shapes that a tile or an object paints. Where it blocks and has collision shapes, those are
/// closer to the truth than its picture.
fn parts<'f>(
    footprint: &'f Footprint,
    (verdict, level): (Verdict, Option<Level>),
    layer: &Layer,
    legend: &mut Legend,
    notes: &mut Notes,
) -> Result<Vec<(&'f Shape, Paint)>> {
    let mut parts = Vec::new();
    for (object, shape) in &footprint.collisions {
        let lineage = object.lineage();
        legend.take_names_of(&lineage);
        parts.extend(legend.judge_shape(&lineage, verdict.collisions)?.map(|it| (shape, it)));
    }
    if let Some(terrain) = verdict.terrain.filter(|&it| parts.is_empty() || !blocks(it)) {
        parts.insert(0, (&footprint.outline, terrain));
    }
    if footprint.is_narrowed && !parts.is_empty() {
        let path = &layer.path;
        notes.add(format!("a wide picture on the layer `{path}` takes only the tile at its foot"));
    }
    let terrains = parts.into_iter().map(|(shape, terrain)| (shape, Paint::Terrain(terrain)));
    Ok(terrains.chain(level.map(|level| (&footprint.outline, Paint::Level(level)))).collect())
}

fn stamp(parts: &[(&Shape, Paint)], bounds: Area) -> Stamp {
    let runs = |&(shape, paint): &(&Shape, Paint)| {
        shape.tiles(bounds).into_iter().map(move |run| (run, paint))
    };
    let mut stamp: Stamp = parts.iter().flat_map(runs).collect();
    stamp.dedup();
    stamp
}
