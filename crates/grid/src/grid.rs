//! Terrain and structures, with every nav layer kept in step.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize, Serializer};
use warband_digest::Digested;

use crate::layers::{Ground, Layers};
use crate::screens::{Screen, Screens};
use crate::{Area, CostMap, Mobility, NavLayer, Terrain, Tile, TileMap, line_passes};

/// Names one of a grid's nav layers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NavLayerId(pub(crate) u16);

impl NavLayerId {
    /// Nav layers are numbered from 0 in the order they were first asked for.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Occupant {
    /// Stops all but the airborne.
    Solid,
    /// Also lets through those who hold its key: see [`Mobility::keys`].
    Gate {
        /// From 0 to 63.
        lock: u8,
    },
}

/// Tells planners that part of a nav layer is no longer what they planned on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TerrainChange {
    /// The nav layer that changed.
    #[serde(alias = "footing")]
    pub nav_layer: NavLayerId,
    /// The nodes that may have changed.
    pub nodes: Area,
    /// Whether anything opened or became cheaper, so that a better way may now exist.
    pub eased: bool,
}

/// A map in play. Clones share all but the pages in which one of them is edited.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Facts")]
pub struct Grid {
    facts: Facts,
    layers: Layers,
    screens: Arc<Screens>,
}

/// What is stored. The rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Facts {
    terrain: Arc<Digested<TileMap>>,
    /// One bit for each terrain.
    opaque: u128,
    /// Structures may overlap, so a tile frees only when its last occupant leaves.
    occupants: Arc<Digested<BTreeMap<Tile, Vec<Occupant>>>>,
    mobilities: Vec<Mobility>,
    changes: Vec<TerrainChange>,
}

impl Facts {
    fn ground(&self) -> Ground<'_> {
        Ground { terrain: &self.terrain, occupants: &self.occupants }
    }
}

impl From<Facts> for Grid {
    fn from(facts: Facts) -> Self {
        let mut layers = Layers::default();
        facts.mobilities.iter().for_each(|mobility| layers.take_into_use(mobility, facts.ground()));
        Self { layers, screens: Arc::new(Screens::new(&facts.terrain, facts.opaque)), facts }
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.facts.serialize(serializer)
    }
}

impl Grid {
    /// A grid with no structures, on which trees and rock stop sight.
    pub fn new(terrain: TileMap) -> Self {
        let opaque =
            Terrain::BUILT_IN.iter().copied().filter(|terrain| terrain.is_opaque_by_default());
        Self::from(Facts {
            terrain: Arc::new(Digested::new(terrain)),
            opaque: opaque.map(|terrain| 1 << terrain.index()).sum(),
            occupants: Arc::default(),
            mobilities: Vec::new(),
            changes: Vec::new(),
        })
    }

    /// The terrain, without structures.
    #[inline]
    pub fn terrain(&self) -> &TileMap {
        &self.facts.terrain
    }

    /// All of the map.
    #[inline]
    pub fn bounds(&self) -> Area {
        self.terrain().bounds()
    }

    /// Says whether a terrain stops sight and shots.
    pub fn set_opaque(&mut self, terrain: Terrain, opaque: bool) {
        if (self.facts.opaque >> terrain.index() & 1 == 1) != opaque {
            self.facts.opaque ^= 1 << terrain.index();
            self.note_screens(self.bounds());
        }
    }

    /// Whether a tile stops sight and shots, as everything outside the map does.
    #[inline]
    pub fn is_opaque(&self, tile: Tile) -> bool {
        self.terrain().get(tile).is_none_or(|terrain| self.facts.opaque >> terrain.index() & 1 == 1)
    }

    /// The level from which one who stands on a tile sees.
    #[inline]
    pub fn eye_level(&self, tile: Tile) -> u8 {
        self.terrain().slope(tile).eye_level()
    }

    /// Whether a tile lies too high to be seen from a level. A ramp is seen from its foot.
    #[inline]
    pub fn is_above(&self, tile: Tile, level: u8) -> bool {
        self.terrain().slope(tile).foot > level
    }

    /// Whether a tile stops sight and shots that pass at a level: it is higher, or as high and opaque.
    /// Everything outside the map does.
    #[inline]
    pub fn obstructs(&self, tile: Tile, level: u8) -> bool {
        !self.bounds().contains(tile)
            || self.screen(level).is_some_and(|screen| screen.obstructing.get(tile.x, tile.y))
    }

    #[inline(always)]
    pub(crate) fn screen(&self, level: u8) -> Option<&Screen> {
        self.screens.at(level)
    }

    /// Whether one who stands at a point has a view of another. Structures do not stop sight.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let has_levels = self.terrain().has_levels();
        let level = if has_levels { self.eye_level(Tile::containing(from)) } else { 0 };
        self.is_in_the_open(from, to, level)
            || !(has_levels && self.is_above(Tile::containing(to), level))
                && line_passes(from, to, |tile| self.obstructs(tile, level))
    }

    /// The level at which a shot between two points passes: that of the higher one.
    pub fn level_of_fire(&self, from: Vec2, to: Vec2) -> u8 {
        self.eye_level(Tile::containing(from)).max(self.eye_level(Tile::containing(to)))
    }

    /// Whether a structure stands on a tile.
    pub fn is_occupied(&self, tile: Tile) -> bool {
        self.facts.occupants.contains_key(&tile)
    }

    /// Makes the nav layer for a mobility ahead of need, which takes time in proportion to the map.
    /// It gets no id, and is not stored.
    pub fn reserve_nav_layer(&mut self, mobility: &Mobility) {
        self.layers.reserve(mobility, self.facts.ground());
    }

    /// The nav layer for a mobility. If there is one of the same costs and size, in use or
    /// [in reserve](Self::reserve_nav_layer), a new one costs only what the two differ in.
    pub fn nav_layer_for(&mut self, mobility: &Mobility) -> NavLayerId {
        let known = self.facts.mobilities.iter().position(|known| known == mobility);
        NavLayerId(known.unwrap_or_else(|| {
            self.layers.take_into_use(mobility, self.facts.ground());
            self.facts.mobilities.push(mobility.clone());
            self.facts.mobilities.len() - 1
        }) as u16)
    }

    /// A nav layer that [`Self::nav_layer_for`] named.
    #[inline]
    pub fn nav_layer(&self, id: NavLayerId) -> &NavLayer {
        self.layers.get(id.index())
    }

    /// Takes back the ids of all nav layers but the first `count`.
    pub fn truncate_nav_layers(&mut self, count: usize) {
        self.layers.truncate(count);
        self.facts.mobilities.truncate(count);
        self.facts.changes.retain(|change| change.nav_layer.index() < count);
    }

    /// The graph of each nav layer by its [index](NavLayerId::index), which is how planners name maps.
    pub fn cost_maps<'a>(&'a self) -> impl Fn(usize) -> &'a CostMap + Sync {
        |index| self.layers.get(index).nodes()
    }

    /// Every nav layer that has an id.
    pub fn nav_layers(&self) -> impl Iterator<Item = (NavLayerId, &NavLayer)> {
        (0..).map(NavLayerId).zip(self.layers.iter())
    }

    /// Changes the terrain of the part of `area` that is on the map.
    pub fn paint(&mut self, area: Area, terrain: Terrain) {
        Arc::make_mut(&mut self.facts.terrain).fill(area, terrain);
        self.note_screens(area);
        self.refresh(area);
    }

    /// Puts a structure on some tiles.
    pub fn occupy(&mut self, tiles: impl IntoIterator<Item = Tile>, occupant: Occupant) {
        self.edit_occupants(tiles, |here| here.push(occupant));
    }

    /// Undoes [`Self::occupy`].
    pub fn vacate(&mut self, tiles: impl IntoIterator<Item = Tile>, occupant: Occupant) {
        self.edit_occupants(tiles, |here| {
            if let Some(place) = here.iter().position(|&present| present == occupant) {
                here.remove(place);
            }
        });
    }

    /// The changes to nav layers since [`Self::forget_changes`], oldest first.
    pub fn changes(&self) -> &[TerrainChange] {
        &self.facts.changes
    }

    /// Empties [`Self::changes`].
    pub fn forget_changes(&mut self) {
        self.facts.changes.clear();
    }

    /// Whether two points are on the map, with no obstruction in the rectangle that they span.
    #[inline]
    fn is_in_the_open(&self, from: Vec2, to: Vec2, level: u8) -> bool {
        let [first, last] = Tile::containing_both(from.min(to), from.max(to));
        self.bounds().contains(first)
            && self.bounds().contains(last)
            && self.screen(level).is_none_or(|screen| screen.obstructing.is_clear(first, last))
    }

    fn note_screens(&mut self, area: Area) {
        Arc::make_mut(&mut self.screens).update(&self.facts.terrain, self.facts.opaque, area);
    }

    fn edit_occupants(
        &mut self,
        tiles: impl IntoIterator<Item = Tile>,
        edit: impl Fn(&mut Vec<Occupant>),
    ) {
        let bounds = self.bounds();
        let occupants = Arc::make_mut(&mut self.facts.occupants);
        let mut corners: Option<(Tile, Tile)> = None;
        for tile in tiles.into_iter().filter(|&tile| bounds.contains(tile)) {
            let here = occupants.entry(tile).or_default();
            edit(here);
            if here.is_empty() {
                occupants.remove(&tile);
            }
            let (first, last) = corners.unwrap_or((tile, tile));
            corners =
                Some((Area::spanning(first, tile).first(), Area::spanning(last, tile).last()));
        }
        if let Some((first, last)) = corners {
            self.refresh(Area::spanning(first, last));
        }
    }

    fn refresh(&mut self, area: Area) {
        let area = area.intersection(self.bounds());
        let Facts { terrain, occupants, changes, .. } = &mut self.facts;
        if !area.is_empty() {
            self.layers.refresh(area, Ground { terrain, occupants }, changes);
        }
    }
}
