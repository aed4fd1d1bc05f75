//! Terrain and structures, with every nav layer kept in step.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::bit_plane::BitPlane;
use crate::{Area, CostMap, Mobility, NavLayer, Terrain, Tile, TileMap, line_passes};

/// Names one of a grid's nav layers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NavLayerId(u16);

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

/// A map in play. Clones share their large parts until one of them is edited.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Facts", into = "Facts")]
pub struct Grid {
    facts: Facts,
    nav_layers: Vec<Arc<NavLayer>>,
    /// The tiles that are opaque.
    screens: Arc<BitPlane>,
}

/// What is stored. The rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Facts {
    terrain: Arc<TileMap>,
    /// One bit for each terrain.
    opaque: u128,
    /// Structures may overlap, so a tile frees only when its last occupant leaves.
    occupants: Arc<BTreeMap<Tile, Vec<Occupant>>>,
    mobilities: Vec<Mobility>,
    changes: Vec<TerrainChange>,
}

impl Facts {
    fn weigher(&self, mobility: &Mobility) -> impl Fn(Tile) -> u8 {
        let mut weights = [0; Terrain::COUNT];
        let scale = mobility.costs.whole_scale();
        for (terrain, cost) in mobility.costs.iter() {
            weights[terrain.index()] = ((cost * scale).round() as u8).max(1);
        }
        let stops = |occupant: &Occupant| match *occupant {
            Occupant::Solid => true,
            Occupant::Gate { lock } => mobility.keys >> (lock % 64) & 1 == 0,
        };
        move |tile| {
            let is_built_on = !mobility.ignores_structures
                && self.occupants.get(&tile).is_some_and(|here| here.iter().any(stops));
            let stopped = !mobility.airborne && (is_built_on || self.terrain.is_cliff(tile));
            self.terrain
                .get(tile)
                .filter(|_| !stopped)
                .map_or(0, |terrain| weights[terrain.index()])
        }
    }

    fn nav_layer(&self, mobility: &Mobility) -> Arc<NavLayer> {
        Arc::new(NavLayer::new(self.terrain.bounds(), mobility, self.weigher(mobility)))
    }
}

impl From<Facts> for Grid {
    fn from(facts: Facts) -> Self {
        let mut grid = Self {
            nav_layers: facts.mobilities.iter().map(|mobility| facts.nav_layer(mobility)).collect(),
            screens: Arc::new(BitPlane::new(facts.terrain.width(), facts.terrain.height())),
            facts,
        };
        grid.note_screens(grid.bounds());
        grid
    }
}

impl From<Grid> for Facts {
    fn from(grid: Grid) -> Self {
        grid.facts
    }
}

impl Grid {
    /// A grid with no structures, on which trees and rock stop sight.
    pub fn new(terrain: TileMap) -> Self {
        let opaque =
            Terrain::BUILT_IN.iter().copied().filter(|terrain| terrain.is_opaque_by_default());
        Self::from(Facts {
            terrain: Arc::new(terrain),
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
    #[inline]
    pub fn obstructs(&self, tile: Tile, level: u8) -> bool {
        let slope = self.terrain().slope(tile);
        slope.foot > level
            || self.is_opaque(tile) && (slope.eye_level() >= level || !self.bounds().contains(tile))
    }

    /// Whether one who stands at a point has a view of another. Structures do not stop sight.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        if !self.terrain().has_levels() {
            return self.is_in_the_open(from, to)
                || line_passes(from, to, |tile| self.is_opaque(tile));
        }
        let level = self.eye_level(Tile::containing(from));
        !self.is_above(Tile::containing(to), level)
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

    /// The nav layer for a mobility. The first call for each takes time in proportion to the map.
    pub fn nav_layer_for(&mut self, mobility: &Mobility) -> NavLayerId {
        let known = self.facts.mobilities.iter().position(|known| known == mobility);
        NavLayerId(known.unwrap_or_else(|| {
            self.nav_layers.push(self.facts.nav_layer(mobility));
            self.facts.mobilities.push(mobility.clone());
            self.nav_layers.len() - 1
        }) as u16)
    }

    /// A nav layer that [`Self::nav_layer_for`] named.
    #[inline]
    pub fn nav_layer(&self, id: NavLayerId) -> &NavLayer {
        &self.nav_layers[id.index()]
    }

    /// Forgets all nav layers but the first `count`. The ids of the others must not be used again.
    pub fn truncate_nav_layers(&mut self, count: usize) {
        self.nav_layers.truncate(count);
        self.facts.mobilities.truncate(count);
        self.facts.changes.retain(|change| change.nav_layer.index() < count);
    }

    /// The graph of each nav layer by its [index](NavLayerId::index), which is how planners name maps.
    pub fn cost_maps<'a>(&'a self) -> impl Fn(usize) -> &'a CostMap + Sync {
        |index| self.nav_layers[index].nodes()
    }

    /// Every nav layer made so far.
    pub fn nav_layers(&self) -> impl Iterator<Item = (NavLayerId, &NavLayer)> {
        (0..).map(NavLayerId).zip(self.nav_layers.iter().map(Arc::as_ref))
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

    /// Whether two points are near each other, with nothing opaque in the rectangle that they span.
    #[inline]
    fn is_in_the_open(&self, from: Vec2, to: Vec2) -> bool {
        let mut rows = [0; 16];
        let [first, last] = [from.min(to), from.max(to)].map(Tile::containing);
        let is_inside = self.bounds().contains(first) && self.bounds().contains(last);
        is_inside && last.x - first.x < u64::BITS as i32 && {
            let Some(rows) = rows.get_mut(..=(last.y - first.y) as usize) else { return false };
            self.screens.read(first.x, first.y, rows);
            rows.iter().fold(0, |any, row| any | row) << (63 - (last.x - first.x)) == 0
        }
    }

    fn note_screens(&mut self, area: Area) {
        let (screens, Facts { terrain, opaque, .. }) =
            (Arc::make_mut(&mut self.screens), &self.facts);
        area.intersection(terrain.bounds()).tiles().for_each(|tile| {
            let is_opaque = terrain.get(tile).is_some_and(|it| opaque >> it.index() & 1 == 1);
            screens.set(tile.x, tile.y, is_opaque);
        });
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
        for (index, nav_layer) in self.nav_layers.iter_mut().enumerate() {
            let weight = self.facts.weigher(&self.facts.mobilities[index]);
            let eased = Arc::make_mut(nav_layer).update(area, weight);
            let (nav_layer, nodes) = (NavLayerId(index as u16), nav_layer.nodes_over(area));
            self.facts.changes.extend(eased.map(|eased| TerrainChange { nav_layer, nodes, eased }));
        }
    }
}
