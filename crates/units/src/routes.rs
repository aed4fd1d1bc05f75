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
        let footing = self.grid.footing(body.footing);
        self.check_point(point).ok()?;
        if body.structure || !footing.is_open(Tile::containing(point)) {
            return None;
        }
        footing.open_node_near(point).filter(|&node| {
            footing.node_centre(node).distance(point) <= footing.size() as f32
                && footing.nodes().region(node) == footing.region_near(self.units.position[unit])
        })
    }

    /// The length in tiles of a living unit's cheapest way to a point.
    pub(crate) fn route_length(&self, unit: UnitId, to: Vec2) -> Option<f32> {
        let goal = self.goal_node(unit, to)?;
        let (from, body) = (self.units.position[unit], &self.units.body[unit]);
        let footing = self.grid.footing(body.footing);
        let is_cheapest =
            footing.line_cost(from, to) <= 1.001 * footing.least_cost() * from.distance(to);
        if is_cheapest && footing.is_clear(from, to, body.radius) {
            return Some(from.distance(to));
        }
        let path =
            PathFinder::default().find(footing.nodes(), footing.open_node_near(from)?, [goal])?;
        Some((path_length(&path) as f32).max(from.distance(to)))
    }
}
