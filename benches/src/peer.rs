//! The `pathfinding` crate, written as a careful user would: a flat map, tiles as small
//! integers, whole-number costs, no bounds tests and no allocation for successors.

use pathfinding::prelude::{astar, dijkstra_all};
use smallvec::SmallVec;
use warband_grid::{CostMap, Tile};

const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;

/// A byte for each tile, inside a blocked border.
#[derive(Clone, Debug)]
pub struct FlatMap {
    stride: usize,
    /// 0 where it is blocked.
    pub weights: Vec<u8>,
}

impl FlatMap {
    /// A copy of a map.
    pub fn new(costs: &CostMap) -> Self {
        let bordered = costs.bounds().grown(1);
        let weights = bordered.tiles().map(|tile| costs.weight(tile)).collect();
        Self { stride: bordered.width as usize, weights }
    }

    /// Where a tile of the map or its border is among the weights.
    #[inline]
    pub fn index(&self, tile: Tile) -> usize {
        (tile.y + 1) as usize * self.stride + (tile.x + 1) as usize
    }
}

/// The length of the shortest path, with every open tile at weight 1.
pub fn astar_length(map: &FlatMap, start: Tile, goal: Tile) -> Option<f64> {
    let node = |tile: Tile| (tile.x as i16, tile.y as i16);
    let (start, goal) = (node(start), node(goal));
    let octile = |&(x, y): &Node| {
        let (columns, rows) = (u32::from(x.abs_diff(goal.0)), u32::from(y.abs_diff(goal.1)));
        columns.max(rows) * STRAIGHT + columns.min(rows) * (DIAGONAL - STRAIGHT)
    };
    let (_path, cost) = astar(&start, |&node| successors(map, node), octile, |&node| node == goal)?;
    Some(f64::from(cost) / f64::from(STRAIGHT))
}

/// Finds the cost and the next step from every tile, and returns how many tiles have a step.
pub fn dijkstra_field(map: &FlatMap, goal: Tile) -> usize {
    dijkstra_all(&(goal.x as i16, goal.y as i16), |&node| successors(map, node)).len()
}

type Node = (i16, i16);

fn successors(map: &FlatMap, (x, y): Node) -> SmallVec<[(Node, u32); 8]> {
    let open = |x: i16, y: i16| map.weights[map.index(Tile::new(x.into(), y.into()))] != 0;
    let mut successors = SmallVec::new();
    for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
        if open(x, y) {
            successors.push(((x, y), STRAIGHT));
        }
    }
    for (to_x, to_y) in [(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)] {
        if open(to_x, to_y) && open(x, to_y) && open(to_x, y) {
            successors.push(((to_x, to_y), DIAGONAL));
        }
    }
    successors
}
