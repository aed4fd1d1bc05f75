//! Moving units out from under new walls and structures.

use std::collections::BTreeMap;

use glam::Vec2;
use warband_grid::{Area, NavLayer, RegionId};
use warband_model::{TeamSet, UnitId};

use crate::{Notice, World};

impl World {
    /// Puts every unit that stands in a wall on the nearest free ground.
    pub fn evict(&mut self) {
        let mut built_over = std::mem::take(&mut self.built_over);
        for area in built_over.drain(..) {
            let nearby =
                self.index.candidates(area.grown(self.largest_radius as i32 + 1), TeamSet::ALL);
            for unit in nearby.filter(|&unit| self.is_in_wall(unit)).collect::<Vec<_>>() {
                if let Some(refuge) = self.refuge(unit, area) {
                    self.jump_to(unit, refuge);
                }
            }
        }
        self.built_over = built_over;
    }

    /// Puts a unit that is on the map somewhere else on it, with no step between.
    pub(crate) fn jump_to(&mut self, unit: UnitId, to: Vec2) {
        self.index.relocate(self.resident(unit), self.units.position[unit], to);
        (self.units.position[unit], self.units.previous[unit]) = (to, to);
        self.notices.push(Notice::Disturbed(unit));
    }

    pub(crate) fn check_for_wall(&mut self, unit: UnitId) {
        if self.is_in_wall(unit) {
            self.built_over.push(Area::around(self.units.position[unit], 0.0));
        }
    }

    fn is_in_wall(&self, unit: UnitId) -> bool {
        let body = &self.units.body[unit];
        body.on_map
            && !body.structure
            && !self.grid.nav_layer(body.nav_layer).fits(self.units.position[unit], body.radius)
    }

    fn refuge(&self, unit: UnitId, built: Area) -> Option<Vec2> {
        let (position, body) = (self.units.position[unit], &self.units.body[unit]);
        let nav_layer = self.grid.nav_layer(body.nav_layer);
        let near = nav_layer.pushed_clear(position, body.radius).or_else(|| {
            let node = nav_layer
                .nodes()
                .nearest_open(nav_layer.node_at(position), main_region_around(nav_layer, built))?;
            Some(nav_layer.node_centre(node))
        })?;
        // Where there is no room it is better to be crowded than walled in.
        Some(self.free_spot_for(unit, near).unwrap_or(near))
    }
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
