//! A field with the requests to extend it, worked off one at a time.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile};

use crate::ground::Place;
use crate::route::{self, RouteSearch, World};
use crate::{Field, Portal, PortalGraph};

/// The work of looking at a request, and of admitting a piece of a sector.
const REQUEST_WORK: u32 = 10;
const ADMIT_WORK: u32 = 30;

/// How far the oldest request has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Stage {
    #[default]
    Waiting,
    Routing(Box<RouteSearch>),
    Sweeping,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Builder {
    pub field: Field,
    /// Oldest first, each with its number among the requests to all fields.
    requests: VecDeque<(u64, Tile)>,
    asked: BTreeSet<Tile>,
    stage: Stage,
}

impl Builder {
    pub fn new(goal: Tile) -> Self {
        let (requests, asked, stage) = Default::default();
        Self { field: Field::new(goal), requests, asked, stage }
    }

    pub fn pending(&self) -> usize {
        self.requests.len()
    }

    pub fn oldest_request(&self) -> Option<u64> {
        self.requests.front().map(|&(number, _)| number)
    }

    /// Whether asking for a tile would add anything. A build that was dropped half way goes on.
    #[inline]
    pub fn lacks(&self, tile: Tile) -> bool {
        let abandoned = self.requests.is_empty() && !self.field.is_settled();
        abandoned || !self.field.is_covered(tile) && !self.asked.contains(&tile)
    }

    pub fn ask(&mut self, number: u64, tile: Tile) {
        self.asked.insert(tile);
        self.requests.push_back((number, tile));
    }

    pub fn drop_requests(&mut self) {
        (self.requests, self.asked, self.stage) = Default::default();
    }

    /// Forgets all that was built. Requests stand.
    pub fn empty(&mut self) {
        (self.field, self.stage) = (Field::new(self.field.goal()), Stage::Waiting);
    }

    /// Makes the request in progress look again at a way that an edit within `area` may have cut.
    pub fn reconsider(&mut self, area: Area) {
        if !matches!(&self.stage, Stage::Routing(search) if !search.is_touched_by(area)) {
            self.stage = Stage::Waiting;
        }
    }

    /// Works on the oldest request until it is met or `allowance` is spent. Returns the work done.
    pub fn advance(&mut self, costs: &CostMap, graph: &PortalGraph, allowance: u32) -> u32 {
        let Some(&(_, start)) = self.requests.front() else { return 0 };
        let mut work = 0u32;
        while work < allowance {
            let world = World { costs, graph, field: &self.field };
            work = work.saturating_add(match &mut self.stage {
                Stage::Routing(search) if search.is_finished() => {
                    let route = search.route();
                    self.stage = Stage::Sweeping;
                    route.map_or(0, |route| self.admit_route(costs, graph, start, &route))
                }
                Stage::Routing(search) => search.advance(&world, allowance - work),
                _ if !self.field.is_settled() => self.field.sweep_next(costs).unwrap_or(0),
                Stage::Waiting if needs_route(&self.field, costs, start) => {
                    self.stage = Stage::Routing(Box::new(RouteSearch::new(&world, start)));
                    route::START_WORK
                }
                Stage::Waiting | Stage::Sweeping => return work.saturating_add(self.finish(costs)),
            });
        }
        work
    }

    /// Admits the pieces along a route and, as a margin, those that they open on. At both ends,
    /// where a squad stands spread out, the margin goes round the corners too.
    fn admit_route(
        &mut self,
        costs: &CostMap,
        graph: &PortalGraph,
        start: Tile,
        route: &[Portal],
    ) -> u32 {
        let mut work = 0;
        let mut admit = |tile| {
            self.field.admit(costs.bounds(), tile, graph.piece(tile).unwrap_or_default());
            work += ADMIT_WORK;
        };
        admit(start);
        // Each piece of the route is in the margin of the one before.
        for tile in route.iter().map(|portal| portal.to).chain([start]) {
            graph.pieces_beside(tile).for_each(&mut admit);
        }
        for end in [start, route.last().map_or(start, |portal| portal.to)] {
            let around = Place::of(end).area().grown(SECTOR_SIDE);
            let second_ring = graph.pieces_beside(end).flat_map(|tile| graph.pieces_beside(tile));
            second_ring.filter(|&tile| around.contains(tile)).for_each(&mut admit);
        }
        for tile in route.iter().map(|portal| portal.to).chain([start]) {
            self.field.mark_routed(tile, graph.piece(tile).unwrap_or_default());
        }
        work
    }

    /// Ends the oldest request, and those behind it that it has met too.
    fn finish(&mut self, costs: &CostMap) -> u32 {
        self.stage = Stage::Waiting;
        let mut work = 0;
        while let Some(&(_, tile)) = self.requests.front()
            && (work == 0 || !needs_route(&self.field, costs, tile))
        {
            self.requests.pop_front();
            self.asked.remove(&tile);
            work += REQUEST_WORK;
        }
        work
    }
}

fn needs_route(field: &Field, costs: &CostMap, tile: Tile) -> bool {
    !field.is_covered(tile) && costs.connected(tile, field.goal())
}
