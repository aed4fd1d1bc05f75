//! A map's nav layers: those in use, and those held in reserve for bodies that may yet come.
//!
//! A new one is derived from its nearest kin, and shares all pages that they have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::patch::Patch;
use crate::{Area, Mobility, NavLayer, NavLayerId, Occupant, SECTOR_SIDE};
use crate::{Terrain, TerrainChange, Tile, TileMap};

/// What nav layers follow from.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub terrain: &'a TileMap,
    pub occupants: &'a BTreeMap<Tile, Vec<Occupant>>,
}

impl Ground<'_> {
    /// The weight of each tile in an area of the map.
    fn weights(self, mobility: &Mobility, area: Area) -> Patch {
        let (mut weights, scale) = ([0; Terrain::COUNT], mobility.costs.whole_scale());
        for (terrain, cost) in mobility.costs.iter() {
            weights[terrain.index()] = ((cost * scale).round() as u8).max(1);
        }
        let mut patch = Patch::blank(area);
        for (row, terrains) in patch.rows_mut().zip(self.terrain.rows().skip(area.y as usize)) {
            let terrains = terrains[area.x as usize..].iter();
            row.iter_mut().zip(terrains).for_each(|(weight, it)| *weight = weights[it.index()]);
        }
        let mut block = |tile: Tile| {
            patch.values[((tile.y - area.y) * area.width + tile.x - area.x) as usize] = 0;
        };
        if !mobility.airborne && self.terrain.has_levels() {
            area.tiles().filter(|&tile| self.terrain.is_cliff(tile)).for_each(&mut block);
        }
        for x in area.x..=area.last().x {
            let column = self.occupants.range(Tile::new(x, area.y)..=Tile::new(x, area.last().y));
            column.filter(|(_, here)| is_stopped(mobility, here)).for_each(|(&it, _)| block(it));
        }
        patch
    }
}

fn is_stopped(mobility: &Mobility, occupants: &[Occupant]) -> bool {
    let stops = |occupant: &Occupant| match *occupant {
        Occupant::Solid => true,
        Occupant::Gate { lock } => mobility.keys >> (lock % 64) & 1 == 0,
    };
    !mobility.airborne && !mobility.ignores_structures && occupants.iter().any(stops)
}

#[derive(Clone, Debug)]
struct Entry {
    mobility: Mobility,
    nav_layer: Arc<NavLayer>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    /// Those in use by their ids, and then the reserve.
    entries: Vec<Entry>,
    in_use: usize,
}

impl Layers {
    #[inline(always)]
    pub fn get(&self, index: usize) -> &NavLayer {
        &self.entries[index].nav_layer
    }

    pub fn iter(&self) -> impl Iterator<Item = &NavLayer> {
        self.entries[..self.in_use].iter().map(|entry| &*entry.nav_layer)
    }

    pub fn reserve(&mut self, mobility: &Mobility, ground: Ground<'_>) {
        if self.entries.iter().all(|entry| entry.mobility != *mobility) {
            self.add(mobility, ground);
        }
    }

    /// Gives the next id to a mobility.
    pub fn take_into_use(&mut self, mobility: &Mobility, ground: Ground<'_>) {
        let reserved = self.entries[self.in_use..].iter().position(|it| it.mobility == *mobility);
        let place =
            reserved.map(|at| self.in_use + at).unwrap_or_else(|| self.add(mobility, ground));
        self.entries.swap(self.in_use, place);
        self.in_use += 1;
    }

    /// Puts all but the first `count` into the reserve.
    pub fn truncate(&mut self, count: usize) {
        self.in_use = self.in_use.min(count);
    }

    /// Catches up with an edit within an area of the map, and notes what it did to those in use.
    pub fn refresh(&mut self, area: Area, ground: Ground<'_>, changes: &mut Vec<TerrainChange>) {
        for index in 0..self.entries.len() {
            let (before, [own, ..]) = self.entries.split_at_mut(index) else { continue };
            let weights = ground.weights(&own.mobility, area);
            let Some(eased) = own.nav_layer.is_eased_by(&weights) else { continue };
            let (nav_layer, mobility) = (Arc::make_mut(&mut own.nav_layer), &own.mobility);
            nav_layer.update(&weights);
            let kin = before.iter().filter(|it| {
                is_kin(&it.mobility, mobility)
                    && it.mobility.ignores_structures == mobility.ignores_structures
            });
            let same_keys = kin.clone().find(|it| it.mobility.keys == mobility.keys);
            for other in kin
                .clone()
                .find(|it| it.mobility.size == mobility.size)
                .into_iter()
                .chain(same_keys)
            {
                nav_layer.share_with(&other.nav_layer, area);
            }
            if index < self.in_use {
                let nodes = nav_layer.nodes_over(area);
                changes.push(TerrainChange { nav_layer: NavLayerId(index as u16), nodes, eased });
            }
        }
    }

    /// Returns its place.
    fn add(&mut self, mobility: &Mobility, ground: Ground<'_>) -> usize {
        let (bounds, kin) = (
            ground.terrain.bounds(),
            self.entries.iter().filter(|it| is_kin(&it.mobility, mobility)),
        );
        let nearest = kin.min_by_key(|Entry { mobility: other, .. }| {
            let keys = (other.keys ^ mobility.keys).count_ones();
            (
                other.size != mobility.size,
                other.ignores_structures != mobility.ignores_structures,
                keys,
            )
        });
        let nav_layer = match nearest {
            None => NavLayer::new(mobility, &ground.weights(mobility, bounds)),
            Some(Entry { mobility: other, nav_layer }) => {
                let mut derived = nav_layer.resized(mobility.size);
                let differing = ground.occupants.iter();
                let differing =
                    differing.filter(|(_, it)| is_stopped(mobility, it) != is_stopped(other, it));
                let corner = |along: i32| along.div_euclid(SECTOR_SIDE) * SECTOR_SIDE;
                let sector = |tile: &Tile| Tile::new(corner(tile.x), corner(tile.y));
                for first in BTreeSet::from_iter(differing.map(|(tile, _)| sector(tile))) {
                    let area =
                        Area::new(first.x, first.y, SECTOR_SIDE, SECTOR_SIDE).intersection(bounds);
                    if !area.is_empty() {
                        derived.update(&ground.weights(mobility, area));
                    }
                }
                derived
            }
        };
        self.entries.push(Entry { mobility: mobility.clone(), nav_layer: Arc::new(nav_layer) });
        self.entries.len() - 1
    }
}

/// Whether two meet the bare terrain alike.
fn is_kin(one: &Mobility, other: &Mobility) -> bool {
    one.airborne == other.airborne && one.costs == other.costs
}
