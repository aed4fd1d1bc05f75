//! The rest of a lone unit's way. It is read off a field once, so that the field can be let go.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{CostMap, Tile};

use crate::way::Way;

/// A node, and the weight that it had. Thousands of units each keep hundreds, so it is small.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mark([u16; 2], u8);

impl Mark {
    fn node(self) -> Tile {
        Tile::new(self.0[0].into(), self.0[1].into())
    }
}

/// The goal is first, and the next node to walk last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail(Vec<Mark>);

impl Trail {
    pub fn lay(&mut self, costs: &CostMap, nodes: impl Iterator<Item = Tile>) {
        self.0.clear();
        self.0.extend(nodes.map(|node| Mark([node.x as u16, node.y as u16], costs.weight(node))));
        self.0.reverse();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops what has been walked by one who is now at `origin`, within `far` nodes. Says whether the
    /// rest still serves: it is in view, and no edit has touched it.
    pub fn catch_up(&mut self, origin: Vec2, far: usize, way: &Way<'_>) -> bool {
        let (ground, costs) = (way.nav_layer, way.nav_layer.nodes());
        let centre = |place: usize| ground.node_centre(self.0[place].node());
        let nearest = (self.0.len().saturating_sub(far)..self.0.len())
            .min_by_key(|&place| centre(place).distance_squared(origin).to_bits());
        let Some(nearest) = nearest.filter(|&it| way.is_clear(origin, centre(it))) else {
            return false;
        };
        self.0.truncate(nearest + 1);
        self.0.array_windows().all(|&[next, last]| {
            let (to, from) = (next.node(), last.node());
            costs.weight(to) == next.1
                && costs.is_open(Tile::new(to.x, from.y))
                && costs.is_open(Tile::new(from.x, to.y))
        })
    }

    /// From the next to the goal.
    pub fn nodes(&self) -> impl Iterator<Item = Tile> + '_ {
        self.0.iter().rev().map(|mark| mark.node())
    }

    /// In tiles times their weights, if there is a trail.
    pub fn cost(&self) -> Option<f32> {
        let cost = |&[to, from]: &[Mark; 2]| {
            to.node().corner().distance(from.node().corner()) * f32::from(from.1)
        };
        self.0.array_windows().map(cost).reduce(|sum, cost| sum + cost)
    }
}
