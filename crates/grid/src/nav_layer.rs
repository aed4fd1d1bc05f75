//! The ground as one sort of body meets it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::clearance::Clearance;
use crate::patch::Patch;
use crate::raster::{Raster, STRIDE};
use crate::{Area, CostMap, RegionId, TerrainCosts, Tile};

/// Everything about a body that decides where it can go. Bodies that agree share a [`NavLayer`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mobility {
    /// What each terrain costs it.
    pub costs: TerrainCosts,
    /// The side of the smallest square of whole tiles that holds it.
    pub size: u8,
    /// Whether it passes over structures and cliffs.
    pub airborne: bool,
    /// Whether it meets the ground as if nothing were built on it.
    #[serde(default)]
    pub ignores_structures: bool,
    /// The gates it may pass: bit `n` opens [`Occupant::Gate`](crate::Occupant::Gate) with lock `n`.
    pub keys: u64,
}

impl Mobility {
    /// A disc of this radius that structures and all gates stop.
    pub fn new(costs: TerrainCosts, radius: f32) -> Self {
        let size = ((2.0 * radius).ceil() as u8).max(1);
        Self { costs, size, airborne: false, ignores_structures: false, keys: 0 }
    }
}

/// Walls, clearance and the planners' graph for one [`Mobility`].
///
/// A body of size `n` plans over *nodes*: node `(x, y)` is the square of `n` by `n` tiles whose
/// top left tile is `(x, y)`. A body 2 tiles wide thus travels along tile corners, and fits a gap
/// of 2. For size 1, nodes are tiles.
#[derive(Clone, Debug)]
pub struct NavLayer {
    size: i32,
    /// The weight of terrain that costs 1.
    plain_weight: f32,
    /// Whether all open ground costs 1.
    is_plain: bool,
    tiles: Raster,
    pub(crate) clearance: Clearance,
    nodes: CostMap,
}

impl NavLayer {
    /// From the weight of every tile of a map.
    pub(crate) fn new(mobility: &Mobility, weights: &Patch) -> Self {
        let Area { width, height, .. } = weights.area;
        let mut nav_layer = Self {
            size: mobility.size.max(1).into(),
            plain_weight: mobility.costs.whole_scale(),
            is_plain: false,
            tiles: Raster::new(width, height),
            clearance: Clearance::new(weights.area),
            nodes: CostMap::blocked(width, height),
        };
        nav_layer.update(weights);
        nav_layer
    }

    /// The same ground for a body of any size.
    pub(crate) fn resized(&self, size: u8) -> Self {
        let mut resized = Self { size: size.max(1).into(), ..self.clone() };
        if resized.size != self.size {
            resized.update_nodes(self.tiles.bounds());
        }
        resized
    }

    /// Whether any tile would become cheaper or open with these weights, or `None` if none changed.
    pub(crate) fn is_eased_by(&self, weights: &Patch) -> Option<bool> {
        let old = self.tiles.copy(weights.area).values;
        // Wrapping ranks blocked, which is 0, above every weight.
        let eases = |(new, old): (&u8, &u8)| new.wrapping_sub(1) < old.wrapping_sub(1);
        (old != weights.values).then(|| weights.values.iter().zip(&old).any(eases))
    }

    pub(crate) fn update(&mut self, weights: &Patch) {
        self.tiles.paste(weights, weights.area);
        self.clearance.update(weights.area, &self.tiles);
        self.update_nodes(self.nodes_over(weights.area));
    }

    /// Keeps one copy of what it and another have in common, as far as an edit within `area` reaches.
    pub(crate) fn share_with(&mut self, other: &Self, area: Area) {
        self.tiles.share_with(&other.tiles, area);
        self.clearance.share_with(&other.clearance, area);
        self.nodes.share_with(&other.nodes, self.nodes_over(area));
    }

    /// Gives each node the weight of its dearest tile, in squares that double until they are as large.
    fn update_nodes(&mut self, nodes: Area) {
        let beyond = nodes.last().offset(self.size - 1, self.size - 1);
        let (mut patch, mut side) = (self.tiles.copy(Area::spanning(nodes.first(), beyond)), 1);
        while side < self.size {
            let more = side.min(self.size - side);
            for shift in [more, more * patch.area.width] {
                let further = patch.values[shift as usize..].to_vec();
                for (own, other) in patch.values.iter_mut().zip(further) {
                    *own = own.wrapping_sub(1).max(other.wrapping_sub(1)).wrapping_add(1);
                }
            }
            side += more;
        }
        self.nodes.paste(&patch, nodes);
        self.is_plain =
            self.nodes.is_uniform() && f32::from(self.nodes.cheapest()) == self.plain_weight;
    }

    /// The nodes that cover any tile of `area`.
    pub(crate) fn nodes_over(&self, area: Area) -> Area {
        Area::spanning(area.first().offset(1 - self.size, 1 - self.size), area.last())
            .intersection(self.tiles.bounds())
    }

    /// The graph of nodes, for planners.
    #[inline]
    pub fn nodes(&self) -> &CostMap {
        &self.nodes
    }

    /// The side of a node, in tiles.
    #[inline]
    pub fn size(&self) -> i32 {
        self.size
    }

    /// Where a body stands when it is on a node.
    #[inline]
    pub fn node_centre(&self, node: Tile) -> Vec2 {
        node.corner() + self.size as f32 / 2.0
    }

    /// The node whose centre is nearest to a point, open or not.
    #[inline]
    pub fn node_at(&self, point: Vec2) -> Tile {
        Tile::containing(point - (self.size - 1) as f32 / 2.0)
    }

    /// The open node nearest to a point. A disc can stand closer to a corner than its square can,
    /// so a body is not always on an open node.
    pub fn open_node_near(&self, point: Vec2) -> Option<Tile> {
        let node = self.node_at(point);
        if self.nodes.is_open(node) {
            return Some(node);
        }
        let distance = |node: &Tile| self.node_centre(*node).distance_squared(point);
        let beside =
            Area::spanning(node, node).grown(1).rim().filter(|&node| self.nodes.is_open(node));
        beside
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .or_else(|| self.nodes.nearest_open(node, None))
    }

    /// The region that a body at this point moves in.
    pub fn region_near(&self, point: Vec2) -> Option<RegionId> {
        self.nodes.region(self.open_node_near(point)?)
    }

    /// Whether a single tile is passable, whatever the body's size.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.tiles.get(tile) != 0
    }

    /// Whether all tiles of a rectangle are passable, if it is at most two wide and high.
    #[inline(always)]
    pub(crate) fn are_corners_open(&self, first: Tile, last: Tile) -> bool {
        self.tiles.contains(first) && {
            let around = self.tiles.around(first);
            let (right, down) = (usize::from(last.x > first.x), usize::from(last.y > first.y));
            let is_open = |x: usize, y: usize| around[(y + 1) * STRIDE + x + 1] != 0;
            is_open(0, 0) & is_open(right, 0) & is_open(0, down) & is_open(right, down)
        }
    }

    /// How many king's moves lead from a tile to the nearest blocked one, counted up to 16.
    #[inline]
    pub fn clearance(&self, tile: Tile) -> u8 {
        self.clearance.at(tile)
    }

    /// The terrain's cost at a point; 1 where it is blocked, so that a body can climb out.
    #[inline]
    pub fn cost_at(&self, point: Vec2) -> f32 {
        match self.tiles.get(Tile::containing(point)) {
            0 => 1.0,
            weight => f32::from(weight) / self.plain_weight,
        }
    }

    /// Whether all open ground costs 1.
    #[doc(hidden)]
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The share of its speed that a body keeps at a point: one over the cost.
    #[inline]
    pub fn ease_at(&self, point: Vec2) -> f32 {
        if self.is_plain { 1.0 } else { self.cost_at(point).recip() }
    }

    /// The cost of the cheapest terrain on the map.
    #[inline]
    pub fn least_cost(&self) -> f32 {
        f32::from(self.nodes.cheapest()) / self.plain_weight
    }

    /// The length of a line with each part counted at its terrain's cost, sampled twice a tile.
    pub fn line_cost(&self, from: Vec2, to: Vec2) -> f32 {
        let length = from.distance(to);
        if self.nodes.is_uniform() {
            return length * self.least_cost();
        }
        let samples = (2.0 * length) as u32 + 1;
        let cost = |sample: u32| {
            self.cost_at(from + (to - from) * ((sample as f32 + 0.5) / samples as f32))
        };
        (0..samples).map(cost).sum::<f32>() * length / samples as f32
    }
}
