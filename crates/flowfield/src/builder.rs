//! A field with the requests to extend it, worked off one at a time.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile};

use crate::Field;
use crate::chart::Survey;
use crate::ground::Place;
use crate::route::{self, RouteSearch};
use crate::spares::Spares;

/// The work of looking at a request, and of admitting a piece of a sector.
const REQUEST_WORK: u32 = 10;
const ADMIT_WORK: u32 = 30;

/// Edits may send a request back this often before it is given more than its share.
const PATIENCE: u32 = 2;

/// A narrow route has its margin for this many pieces from the start.
const MARGIN_AHEAD: usize = 6;

/// How much of a route has a margin, in which to walk abreast. A short one has it all along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breadth {
    /// All of it.
    Broad,
    /// Its first stretch and its end, which halves the work. The holder covers again if it strays.
    Narrow,
    /// None, for a holder that only reads the route off.
    Bare,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    /// Its number among the requests to all fields.
    pub number: u64,
    pub start: Tile,
    pub breadth: Breadth,
}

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
    /// Oldest first.
    requests: VecDeque<Request>,
    asked: BTreeSet<Tile>,
    stage: Stage,
    /// How often edits have undone work on the oldest request.
    setbacks: u32,
    /// Whether there has been any work on it since.
    has_worked: bool,
}

impl Builder {
    pub fn new(goal: Tile) -> Self {
        let (requests, asked, stage) = Default::default();
        Self { field: Field::new(goal), requests, asked, stage, setbacks: 0, has_worked: false }
    }

    pub fn pending(&self) -> usize {
        self.requests.len()
    }

    pub fn oldest_request(&self) -> Option<u64> {
        self.requests.front().map(|request| request.number)
    }

    /// Whether asking for a tile would add anything. A build that was dropped half way goes on.
    #[inline]
    pub fn lacks(&self, tile: Tile) -> bool {
        let abandoned = self.requests.is_empty() && !self.field.is_settled();
        abandoned || !self.field.is_covered(tile) && !self.asked.contains(&tile)
    }

    pub fn is_asked(&self, tile: Tile) -> bool {
        self.asked.contains(&tile)
    }

    pub fn ask(&mut self, request: Request, spares: &Spares) {
        // Many fields are never asked for anything, so a field gets its lists only now.
        if self.requests.capacity() == 0
            && self.field.is_blank()
            && let Some(spare) = spares.emptied_builder()
        {
            (self.requests, self.asked) = (spare.requests, spare.asked);
            self.field.take_lists(spare.field);
        }
        self.asked.insert(request.start);
        self.requests.push_back(request);
    }

    pub fn drop_requests(&mut self, spares: &Spares) {
        self.requests.clear();
        // Unlike `clear`, this keeps the tree's root.
        self.asked.retain(|_| false);
        self.start_over(spares);
        self.setbacks = 0;
    }

    /// Forgets all that was built. Requests stand.
    pub fn empty(&mut self, spares: &Spares) {
        self.field.clear(spares);
        self.start_over(spares);
    }

    /// Makes the request in progress look again at a way that an edit within `area` may have cut.
    pub fn reconsider(&mut self, area: Area, spares: &Spares) {
        let is_touched = match &self.stage {
            Stage::Routing(search) => search.is_touched_by(area),
            _ => self.field.is_touched_by(area),
        };
        if is_touched {
            self.start_over(spares);
        }
    }

    /// Works on the oldest request until it is met or `share` is spent. Returns the work done.
    ///
    /// Edits that come faster than a request can be met would starve it, so its share doubles
    /// with each setback.
    pub fn advance(&mut self, survey: &Survey, spares: &Spares, share: u32) -> u32 {
        let Some(&Request { start, breadth, .. }) = self.requests.front() else { return 0 };
        let allowance =
            share.saturating_mul(2_u32.saturating_pow(self.setbacks.saturating_sub(PATIENCE)));
        self.has_worked = true;
        let (costs, mut work) = (survey.costs, 0u32);
        while work < allowance {
            let step = match &mut self.stage {
                Stage::Routing(search) if search.is_finished() => {
                    let admit =
                        |route| admit_route(&mut self.field, survey, spares, route, breadth);
                    let work = search.route().map_or(0, admit);
                    self.enter(Stage::Sweeping, spares);
                    work
                }
                Stage::Routing(search) => search.advance(survey, &self.field, allowance - work),
                _ if !self.field.is_settled() => self.field.sweep_next(costs).unwrap_or(0),
                Stage::Waiting if needs_route(&self.field, costs, start) => {
                    let mut search = spares.search();
                    search.begin(survey, &self.field, start);
                    self.stage = Stage::Routing(search);
                    route::START_WORK
                }
                Stage::Waiting | Stage::Sweeping => return work.saturating_add(self.finish(costs)),
            };
            work = work.saturating_add(step).saturating_add(survey.take_work());
        }
        work
    }

    /// Any tile may be asked for, but nothing is ever built towards a goal outside `bounds`.
    pub fn is_sound(&self, bounds: Area) -> bool {
        let has_goal = bounds.contains(self.field.goal());
        self.asked == self.requests.iter().map(|request| request.start).collect()
            && (has_goal || self.field.is_blank())
            && self.field.is_sound(bounds)
            && match &self.stage {
                Stage::Routing(search) => has_goal && search.is_sound(bounds),
                Stage::Waiting | Stage::Sweeping => true,
            }
    }

    fn start_over(&mut self, spares: &Spares) {
        self.setbacks = self.setbacks.saturating_add(std::mem::take(&mut self.has_worked).into());
        self.enter(Stage::Waiting, spares);
    }

    fn enter(&mut self, stage: Stage, spares: &Spares) {
        if let Stage::Routing(search) = std::mem::replace(&mut self.stage, stage) {
            spares.keep_search(search);
        }
    }

    /// Ends the oldest request, and those behind it that it has met too.
    fn finish(&mut self, costs: &CostMap) -> u32 {
        (self.stage, self.setbacks, self.has_worked) = (Stage::Waiting, 0, false);
        let mut work = 0;
        while let Some(&Request { start: tile, .. }) = self.requests.front()
            && (work == 0 || !needs_route(&self.field, costs, tile))
        {
            self.requests.pop_front();
            self.asked.remove(&tile);
            work += REQUEST_WORK;
        }
        work
    }
}

/// Admits the pieces along a route and, as a margin, those that they open on. At both ends, where a
/// squad stands spread out, the margin goes round the corners too. Returns the work done.
fn admit_route(
    field: &mut Field,
    survey: &Survey,
    spares: &Spares,
    route: impl Iterator<Item = Tile> + Clone,
    breadth: Breadth,
) -> u32 {
    let pieces_beside = |tile| survey.room(tile).pieces_beside(tile);
    let (length, mut work) = (route.clone().count(), 0);
    let mut admit = |tile| {
        field.admit(survey.costs.bounds(), tile, survey.piece(tile), spares);
        work += ADMIT_WORK;
    };
    let has_margin = breadth != Breadth::Bare || length <= MARGIN_AHEAD;
    for (from_end, tile) in route.clone().enumerate() {
        admit(tile);
        let is_near_end = from_end == 0 || length - from_end <= MARGIN_AHEAD;
        if has_margin && (breadth == Breadth::Broad || is_near_end) {
            pieces_beside(tile).for_each(&mut admit);
        }
    }
    for end in
        [route.clone().last(), route.clone().next()].into_iter().flatten().filter(|_| has_margin)
    {
        let around = Place::of(end).area().grown(SECTOR_SIDE);
        let second_ring = pieces_beside(end).flat_map(pieces_beside);
        second_ring.filter(|&tile| around.contains(tile)).for_each(&mut admit);
    }
    route.for_each(|tile| field.mark_routed(tile, survey.piece(tile)));
    work
}

fn needs_route(field: &Field, costs: &CostMap, tile: Tile) -> bool {
    !field.is_covered(tile) && costs.connected(tile, field.goal())
}
