//! The tiles that end a search, and the estimate of the way to them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{CostMap, Tile};

use crate::step::{distance, octile};

/// Goals that lie at most this far apart, in tiles, share one box.
const CLUSTER_SPAN: i32 = 8;
const MOST_BOXES: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Goals {
    /// In the order of the request.
    tiles: Vec<Tile>,
    /// The first and last tiles of a few boxes that hold all goals, so that an estimate takes the
    /// same time however many there are.
    boxes: SmallVec<[(Tile, Tile); MOST_BOXES]>,
}

/// The goals that the regions say can be reached.
pub(crate) fn reachable(
    costs: &CostMap,
    start: Tile,
    goals: &[Tile],
) -> impl Iterator<Item = Tile> {
    let region = costs.region(start);
    goals.iter().copied().filter(move |&goal| region.is_some() && costs.region(goal) == region)
}

impl Goals {
    pub fn reset(&mut self, goals: impl Iterator<Item = Tile>) {
        self.tiles.clear();
        self.tiles.extend(goals);
        self.boxes.clear();
        for &goal in &self.tiles {
            let with_goal = |(first, last): (Tile, Tile)| {
                let first = Tile::new(first.x.min(goal.x), first.y.min(goal.y));
                (first, Tile::new(last.x.max(goal.x), last.y.max(goal.y)))
            };
            let span = |(first, last): (Tile, Tile)| (last.x - first.x).max(last.y - first.y);
            let full = self.boxes.len() == MOST_BOXES;
            match self.boxes.iter_mut().min_by_key(|corners| span(with_goal(**corners))) {
                Some(corners) if full || span(with_goal(*corners)) <= CLUSTER_SPAN => {
                    *corners = with_goal(*corners);
                }
                _ => self.boxes.push((goal, goal)),
            }
        }
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The goal at the least distance from a tile, with that distance.
    pub fn nearest(&self, tile: Tile) -> Option<(u64, Tile)> {
        self.tiles.iter().map(|&goal| (distance(tile, goal), goal)).min()
    }

    /// A lower bound on the distance to any goal, which no step changes by more than its length.
    #[inline(always)]
    pub fn estimator(&self) -> impl Fn(Tile) -> u64 {
        let main = self.boxes.first().copied().unwrap_or_default();
        let others = self.boxes.get(1..).unwrap_or_default();
        move |tile| {
            let to_box = |(first, last): (Tile, Tile)| {
                let columns = (first.x - tile.x).max(tile.x - last.x).max(0);
                octile(columns as u32, (first.y - tile.y).max(tile.y - last.y).max(0) as u32)
            };
            others.iter().fold(to_box(main), |least, &corners| least.min(to_box(corners)))
        }
    }
}
