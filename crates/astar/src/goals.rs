//! The tiles that end a search, and the estimate of the way to them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{Area, CostMap, Tile};

use crate::step::{STRAIGHT, distance, octile};

/// Goals that lie at most this far apart, in tiles, share one box.
const CLUSTER_SPAN: i32 = 8;
const MOST_BOXES: usize = 4;
/// How many rings of tiles, from the goals outwards, have their penalties foreseen.
const RINGS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Goals {
    /// In the order of the request.
    tiles: Vec<Tile>,
    /// The first and last tiles of a few boxes that hold all goals, so that an estimate takes the
    /// same time however many there are.
    boxes: SmallVec<[(Tile, Tile); MOST_BOXES]>,
    /// The penalties that no path can avoid from that many tiles outside the box, as a cost at weight 1.
    /// Without them a search would try every way round before it paid to reach a goal in a crowd.
    sure_penalties: [u32; RINGS + 1],
}

/// The goals that the regions say can be reached.
#[inline(always)]
pub(crate) fn reachable(
    costs: &CostMap,
    start: Tile,
    goals: &[Tile],
) -> impl Iterator<Item = Tile> {
    let region = costs.region(start);
    goals.iter().copied().filter(move |&goal| region.is_some() && costs.region(goal) == region)
}

/// The goal at the least distance from a tile, with that distance.
#[inline(always)]
pub(crate) fn nearest(goals: impl Iterator<Item = Tile>, tile: Tile) -> Option<(u64, Tile)> {
    goals.map(|goal| (distance(tile, goal), goal)).min()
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

    /// Every path from outside enters each ring around the goals, and pays its lowest penalty at least.
    pub fn foresee_penalties(&mut self, costs: &CostMap, penalty: &impl Fn(Tile) -> u8) {
        self.sure_penalties = [0; _];
        let [(first, last)] = self.boxes[..] else { return };
        for ring in 0..RINGS {
            let tiles = Area::spanning(first, last).grown(ring as i32).rim();
            let mut penalties = tiles.filter(|&tile| costs.is_open(tile)).map(penalty);
            let lower = |lowest: u8, penalty: u8| (penalty > 0).then(|| lowest.min(penalty));
            let lowest = penalties.try_fold(u8::MAX, lower).unwrap_or(0);
            self.sure_penalties[ring + 1] =
                self.sure_penalties[ring] + u32::from(lowest) * STRAIGHT as u32;
        }
    }

    /// Whether an edit within `area` may have opened a way past the penalties that were foreseen.
    pub fn is_touched_by(&self, area: Area) -> bool {
        let rings = |&(first, last): &(Tile, Tile)| Area::spanning(first, last).grown(RINGS as i32);
        self.sure_penalties[RINGS] > 0
            && self.boxes.iter().map(rings).any(|rings| !rings.intersection(area).is_empty())
    }

    pub fn is_sound(&self, bounds: Area) -> bool {
        let corners = self.boxes.iter().flat_map(|(first, last)| [first, last]);
        self.boxes.len() <= MOST_BOXES && corners.chain(&self.tiles).all(|&it| bounds.contains(it))
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn boxes(&self) -> &[(Tile, Tile)] {
        &self.boxes
    }

    /// The least distance from a tile to a goal.
    pub fn distance_from(&self, tile: Tile) -> Option<u64> {
        self.tiles.iter().map(|&goal| distance(tile, goal)).min()
    }

    /// Lower bounds on the way to any goal, which no step changes by more than it costs.
    #[inline(always)]
    pub fn estimator(&self) -> impl Fn(Tile) -> Estimate {
        let main = self.boxes.first().copied().unwrap_or_default();
        let others = self.boxes.get(1..).unwrap_or_default();
        move |tile| {
            let gap = |(first, last): (Tile, Tile)| {
                let columns = (first.x - tile.x).max(tile.x - last.x).max(0);
                (columns as u32, (first.y - tile.y).max(tile.y - last.y).max(0) as u32)
            };
            let (columns, rows) = gap(main);
            let others = others.iter().map(|&corners| gap(corners));
            let distance = others.fold(octile(columns, rows), |least, (columns, rows)| {
                least.min(octile(columns, rows))
            });
            let penalties = self.sure_penalties[(columns.max(rows) as usize).min(RINGS)];
            Estimate { distance, cost: distance + u64::from(penalties) }
        }
    }
}

/// What is left of the way at least, at weight 1.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub distance: u64,
    /// The distance and the penalties.
    pub cost: u64,
}
