//! Moving units out from under new walls and structures.

use std::collections::BTreeMap;

use glam::Vec2;
use warband_grid::{Area, NavLayer, RegionId, Tile};
use warband_model::{TeamSet, UnitId};

use crate::free_ground::SPOT_WORK;
use crate::vacancies::Vacancies;
use crate::{Notice, World, fit_to_ground};

/// Up to this many under one wall each look for room on their own.
const FEW: usize = 32;
/// Each tries this many nodes, and then is rather crowded than walled in.
const MOST_TRIED: u32 = 200;

impl World {
    /// Puts every unit that stands in a wall on the nearest free ground.
    pub fn evict(&mut self) {
        let mut built_over = std::mem::take(&mut self.built_over);
        built_over.dedup();
        for area in built_over.drain(..) {
            let margin = self.index.largest_near(|| area).radius() as i32 + 1;
            let nearby = self.index.candidates(area.grown(margin), TeamSet::ALL);
            let evicted: Vec<UnitId> = nearby.filter(|&unit| self.is_in_wall(unit)).collect();
            if evicted.len() <= FEW {
                evicted.into_iter().for_each(|unit| self.move_one_out(unit, area));
            } else {
                self.move_crowd_out(evicted, area);
            }
        }
        self.built_over = built_over;
    }

    /// The work of evictions since this was last called, in cells of a flow field.
    pub fn take_eviction_work(&mut self) -> u32 {
        std::mem::take(&mut self.eviction_work)
    }

    /// Puts a unit that is on the map somewhere else on it, with no step between.
    pub(crate) fn jump_to(&mut self, unit: UnitId, to: Vec2) {
        self.index.relocate(unit, self.units.position[unit], to);
        (self.units.position[unit], self.units.previous[unit]) = (to, to);
        self.notices.push(Notice::Disturbed(unit));
        self.changes.note(unit);
    }

    pub(crate) fn check_for_wall(&mut self, unit: UnitId) {
        if self.is_in_wall(unit) {
            self.built_over.push(Area::around(self.units.position[unit], 0.0));
        }
    }

    fn is_in_wall(&self, unit: UnitId) -> bool {
        let body = &self.units.body[unit];
        let (nav_layer, at) = (self.grid.nav_layer(body.nav_layer), self.units.position[unit]);
        body.on_map
            && !body.structure
            && !(nav_layer.is_open(Tile::containing(at)) && nav_layer.fits(at, body.radius))
    }

    fn move_one_out(&mut self, unit: UnitId, built: Area) {
        let (position, body) = (self.units.position[unit], self.units.body[unit]);
        let nav_layer = self.grid.nav_layer(body.nav_layer);
        let shore = || {
            let region = main_region_around(nav_layer, built);
            let node = nav_layer.nodes().nearest_open(nav_layer.node_at(position), region);
            node.map(|node| nav_layer.node_centre(node))
        };
        let Some(near) = nav_layer.pushed_clear(position, body.radius).or_else(shore) else {
            return;
        };
        let mut spot = [(near, body.radius)];
        let is_free = |centre, radius| self.is_vacant(centre, radius, body.layer, Some(unit));
        let fit = fit_to_ground(nav_layer, near, &mut spot, MOST_TRIED, is_free);
        self.eviction_work = self.eviction_work.saturating_add(fit.work);
        self.jump_to(unit, if fit.misfits == 0 { spot[0].0 } else { near });
    }

    /// Those of one sort share a survey of the free ground, and those nearest the edge choose first.
    fn move_crowd_out(&mut self, mut crowd: Vec<UnitId>, built: Area) {
        let sort = |world: &Self, unit: UnitId| {
            let body = &world.units.body[unit];
            (body.nav_layer, body.layer)
        };
        crowd.sort_by_key(|&unit| sort(self, unit));
        let sorts = crowd.chunk_by(|&one, &other| sort(self, one) == sort(self, other));
        for units in sorts.collect::<Vec<_>>() {
            let (nav_layer, layer) = sort(self, units[0]);
            let radius = units.iter().map(|&it| self.units.body[it].radius).fold(0.0, f32::max);
            let region = main_region_around(self.grid.nav_layer(nav_layer), built);
            let mut vacancies = Vacancies::new(nav_layer, layer, radius, region);
            let chunk = |unit: &UnitId| self.index.chunk_at(self.units.position[*unit]);
            let mut bands: Vec<_> = units.chunk_by(|a, b| chunk(a) == chunk(b)).collect();
            bands.sort_by_cached_key(|band| depth_within(built, self.units.position[band[0]]));
            for &unit in bands.into_iter().flatten() {
                let (position, ground) =
                    (self.units.position[unit], self.grid.nav_layer(nav_layer));
                let is_outside = ground.is_open(Tile::containing(position));
                let beside =
                    is_outside.then(|| ground.pushed_clear(position, self.units.body[unit].radius));
                let crowded = || ground.nodes().nearest_open(ground.node_at(position), region);
                let refuge = beside.flatten().or_else(|| {
                    vacancies
                        .take_near(self, position)
                        .or_else(crowded)
                        .map(|it| ground.node_centre(it))
                });
                refuge.into_iter().for_each(|refuge| self.jump_to(unit, refuge));
            }
            let work = vacancies.work().saturating_add(SPOT_WORK * units.len() as u32);
            self.eviction_work = self.eviction_work.saturating_add(work);
        }
    }
}

/// How many tiles a point is from the nearest side of an area.
fn depth_within(area: Area, point: Vec2) -> i32 {
    let (Tile { x, y }, last) = (Tile::containing(point), area.last());
    (x - area.x).min(y - area.y).min(last.x - x).min(last.y - y)
}

/// The region that borders most of an area, so that nobody is put in a pocket sealed off behind it.
fn main_region_around(nav_layer: &NavLayer, area: Area) -> Option<RegionId> {
    let nodes = Area::spanning(
        area.first().offset(1 - nav_layer.size(), 1 - nav_layer.size()),
        area.last(),
    );
    let mut borders = BTreeMap::new();
    for (order, region) in
        nodes.grown(1).rim().filter_map(|node| nav_layer.nodes().region(node)).enumerate()
    {
        borders.entry(region).or_insert((0, order)).0 += 1;
    }
    // Region ids depend on the history of edits, so a tie goes by place instead.
    borders.into_iter().max_by_key(|&(_, share)| share).map(|(region, _)| region)
}
