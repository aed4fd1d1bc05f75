//! Whether a unit could get somewhere, and how far it would be.

use glam::Vec2;
use warband_astar::{PathFinder, path_length};
use warband_grid::Tile;
use warband_model::UnitId;

use crate::World;

impl World {
    /// The node on which a living unit would end at a point, if terrain and structures leave it a way.
    pub(crate) fn goal_node(&self, unit: UnitId, point: Vec2) -> Option<Tile> {
        let body = &self.units.body[unit];
        let nav_layer = self.grid.nav_layer(body.nav_layer);
        self.check_point(point).ok()?;
        if body.structure || !nav_layer.is_open(Tile::containing(point)) {
            return None;
        }
        nav_layer.open_node_near(point).filter(|&node| {
            nav_layer.node_centre(node).distance(point) <= nav_layer.size() as f32
                && nav_layer.nodes().region(node)
                    == nav_layer.region_near(self.units.position[unit])
        })
    }

    /// The length in tiles of a living unit's cheapest way to a point.
    pub(crate) fn route_length(&self, unit: UnitId, to: Vec2) -> Option<f32> {
        let goal = self.goal_node(unit, to)?;
        let (from, body) = (self.units.position[unit], &self.units.body[unit]);
        let nav_layer = self.grid.nav_layer(body.nav_layer);
        let is_cheapest =
            nav_layer.line_cost(from, to) <= 1.001 * nav_layer.least_cost() * from.distance(to);
        if is_cheapest && nav_layer.is_clear(from, to, body.radius) {
            return Some(from.distance(to));
        }
        let path = PathFinder::default().find(
            nav_layer.nodes(),
            nav_layer.open_node_near(from)?,
            [goal],
        )?;
        Some((path_length(&path) as f32).max(from.distance(to)))
    }
}
