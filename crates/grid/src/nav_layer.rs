//! The ground as one sort of body meets it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::raster::Raster;
use crate::{Area, CostMap, RegionId, TerrainCosts, Tile, clearance};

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
    tiles: Raster<u8>,
    clearance: Raster<u8>,
    /// The least clearance in each block of tiles. It stays in the cache where `clearance` does not.
    pub(crate) block_clearance: Raster<u8>,
    nodes: CostMap,
}

impl NavLayer {
    pub(crate) fn new(bounds: Area, mobility: &Mobility, weight: impl Fn(Tile) -> u8) -> Self {
        let blocks = bounds.coarsened(clearance::BLOCK_SIDE);
        let mut nav_layer = Self {
            size: mobility.size.max(1).into(),
            plain_weight: mobility.costs.whole_scale(),
            is_plain: false,
            tiles: Raster::new(bounds.width, bounds.height),
            clearance: Raster::new(bounds.width, bounds.height),
            block_clearance: Raster::new(blocks.width, blocks.height),
            nodes: CostMap::new(bounds.width, bounds.height, |_| 0),
        };
        nav_layer.update(bounds, weight);
        nav_layer
    }

    /// Returns whether any tile became cheaper or open, or `None` if none changed.
    pub(crate) fn update(&mut self, area: Area, weight: impl Fn(Tile) -> u8) -> Option<bool> {
        let mut eased = None;
        area.tiles().for_each(|tile| {
            let (old, new) = (self.tiles.get(tile), weight(tile));
            if old != new {
                // Wrapping ranks blocked, which is 0, above every weight.
                *eased.get_or_insert(false) |= new.wrapping_sub(1) < old.wrapping_sub(1);
                self.tiles.set(tile, new);
            }
        });
        eased?;
        let (tiles, size) = (&self.tiles, self.size);
        clearance::update(&mut self.clearance, area, tiles);
        clearance::update_blocks(&mut self.block_clearance, &self.clearance, area);
        self.nodes.update(self.nodes_over(area), |node| {
            let mut weights =
                Area::new(node.x, node.y, size, size).tiles().map(|tile| tiles.get(tile));
            weights
                .try_fold(0, |dearest, weight| (weight != 0).then_some(weight.max(dearest)))
                .unwrap_or(0)
        });
        self.is_plain =
            self.nodes.is_uniform() && f32::from(self.nodes.cheapest()) == self.plain_weight;
        eased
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

    /// Whether the four corner tiles of a rectangle are passable.
    #[inline(always)]
    pub(crate) fn are_corners_open(&self, first: Tile, last: Tile) -> bool {
        if !(self.tiles.contains(first) & self.tiles.contains(last)) {
            return false;
        }
        let is_open = |x, y| self.tiles.values()[self.tiles.index(Tile::new(x, y))] != 0;
        is_open(first.x, first.y)
            & is_open(last.x, first.y)
            & is_open(first.x, last.y)
            & is_open(last.x, last.y)
    }

    /// How many king's moves lead from a tile to the nearest blocked one, counted up to 16.
    #[inline]
    pub fn clearance(&self, tile: Tile) -> u8 {
        self.clearance.get(tile)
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
