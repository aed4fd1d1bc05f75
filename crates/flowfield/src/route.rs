//! A* over the portals, which can be paused: from a tile to the goal, or to a route in its field.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, SECTOR_SIDE, Tile};

use crate::chart::Survey;
use crate::ground::{DIAGONAL, Ground, Place, STRAIGHT};
use crate::sector::MOST_COST;
use crate::sweep::costs_within;
use crate::{Field, Portal};

/// The work of starting a search, and of expanding a portal and each of its edges.
pub(crate) const START_WORK: u32 = 250;
const EXPANSION_WORK: u32 = 20;
const EDGE_WORK: u32 = 6;

/// Ways through portals are longer than taut ones. Estimates and the field's own costs are
/// stretched by this many 64ths, to compare with them.
const STRETCH: u64 = 3;
/// Beyond this cost, 100 plain tiles, they are stretched further: a long search then looks at a
/// quarter fewer portals, for a route that is longer by about one part in a thousand.
const FAR: u64 = 100 * STRAIGHT as u64;
const FAR_ESTIMATE_STRETCH: u64 = 6;
const FAR_FIELD_STRETCH: u64 = 3;
/// An entry of the heap has its visit's number in this many low bits.
const VISIT_BITS: u32 = 24;
const NO_PARENT: u32 = u32::MAX;

/// What a search reads.
#[derive(Clone, Copy)]
struct World<'a, 'b> {
    survey: &'a Survey<'b>,
    field: &'a Field,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Visit {
    portal: Portal,
    cost: u64,
    parent: u32,
    closed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Progress {
    #[default]
    Searching,
    Found {
        last: u32,
    },
    Failed,
}

/// It names portals by their tiles, so it outlives the graph that it began on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RouteSearch {
    start: Tile,
    progress: Progress,
    visits: Vec<Visit>,
    open: BinaryHeap<Reverse<u64>>,
    /// Both directions share a visit, as there is no gain in crossing back.
    #[serde(skip)]
    visit_of_opening: FxHashMap<u32, u32>,
}

impl RouteSearch {
    /// Starts afresh.
    pub fn begin(&mut self, survey: &Survey, field: &Field, start: Tile) {
        const USUAL_VISITS: usize = 800;
        let world = &World { survey, field };
        (self.start, self.progress) = (start, Progress::Searching);
        self.visits.clear();
        self.open.clear();
        self.visit_of_opening.clear();
        self.visits.reserve(USUAL_VISITS);
        self.open.reserve(USUAL_VISITS);
        self.visit_of_opening.reserve(USUAL_VISITS);
        if world.is_end(start) {
            self.progress = Progress::Found { last: NO_PARENT };
            return;
        }
        let cost_between = costs_within(&Ground::of(survey.costs, Place::of(start)), start);
        for &exit in &survey.room(start).exits {
            if let Some(cost) = cost_between(exit.from) {
                let cost = u64::from(cost) + u64::from(STRAIGHT);
                self.reach(world, exit, cost, NO_PARENT);
            }
        }
    }

    /// Whether it holds too much memory to be kept for another search.
    pub fn is_vast(&self) -> bool {
        self.visits.capacity() > 1 << 14
    }

    pub fn is_finished(&self) -> bool {
        self.progress != Progress::Searching
    }

    /// Searches until it is finished or has spent `allowance`, and returns the work done.
    pub fn advance(&mut self, survey: &Survey, field: &Field, allowance: u32) -> u32 {
        let world = &World { survey, field };
        if self.visit_of_opening.is_empty() {
            let openings = self.visits.iter().map(|visit| visit.portal.opening());
            self.visit_of_opening.extend(openings.zip(0..));
        }
        let mut work = 0;
        while work < allowance && !self.is_finished() {
            let Some(Reverse(entry)) = self.open.pop() else {
                self.progress = Progress::Failed;
                break;
            };
            let number = (entry % (1 << VISIT_BITS)) as u32;
            let Some(visit) = self.visits.get_mut(number as usize).filter(|visit| !visit.closed)
            else {
                continue;
            };
            visit.closed = true;
            let Visit { portal, cost, .. } = *visit;
            work += EXPANSION_WORK;
            if world.is_end(portal.to) {
                self.progress = Progress::Found { last: number };
                break;
            }
            survey.room(portal.to).onwards(portal, |next, step| {
                work += EDGE_WORK;
                self.reach(world, next, cost + u64::from(step), number);
            });
            work += survey.take_work();
        }
        work
    }

    /// A tile of each piece on the way, from the last back to the start, once a way is found.
    pub fn route(&self) -> Option<impl Iterator<Item = Tile> + Clone> {
        let Progress::Found { last } = self.progress else { return None };
        let visit = |number: u32| self.visits.get(number as usize);
        let chain = std::iter::successors(visit(last), move |later| visit(later.parent));
        Some(chain.take(self.visits.len()).map(|visit| visit.portal.to).chain([self.start]))
    }

    /// Whether it has used a sector that an edit within `area` touches.
    pub fn is_touched_by(&self, area: Area) -> bool {
        let reach = area.grown(SECTOR_SIDE);
        let touches = |tile| !Place::of(tile).area().intersection(reach).is_empty();
        touches(self.start) || self.visits.iter().any(|visit| touches(visit.portal.to))
    }

    pub fn is_sound(&self, bounds: Area) -> bool {
        let is_sound = |&Visit { portal: Portal { from, to }, cost, .. }: &Visit| {
            bounds.contains(from) && bounds.contains(to) && cost < MOST_COST
        };
        bounds.contains(self.start) && self.visits.iter().all(is_sound)
    }

    #[inline(always)]
    fn reach(&mut self, world: &World, portal: Portal, cost: u64, parent: u32) {
        let fresh = self.visits.len() as u32;
        let number = *self.visit_of_opening.entry(portal.opening()).or_insert(fresh);
        let visit = Visit { portal, cost, parent, closed: false };
        match self.visits.get_mut(number as usize) {
            Some(known) if known.closed || known.cost <= cost => return,
            Some(known) => *known = visit,
            None => self.visits.push(visit),
        }
        let total = match world.field.covered_cost(portal.to) {
            Some(rest) => cost + stretched(rest, FAR_FIELD_STRETCH),
            None => cost + self.estimate(world, portal.to),
        };
        self.open.push(Reverse(total << VISIT_BITS | u64::from(number)));
    }

    /// The octile distance, and a slight pull to the straight line so that open ground is crossed
    /// along it.
    #[inline]
    fn estimate(&self, world: &World, tile: Tile) -> u64 {
        const PULL_REACH: i32 = 24;
        let (goal, start) = (world.field.goal(), self.start);
        let (across, down) = (tile.x - goal.x, tile.y - goal.y);
        let (long, short) = (across.abs().max(down.abs()), across.abs().min(down.abs()));
        let octile = long * i32::from(STRAIGHT) + short * i32::from(DIAGONAL - STRAIGHT);
        let line = start.offset(-goal.x, -goal.y);
        let off_line =
            (across * line.y - down * line.x).abs() / line.x.abs().max(line.y.abs()).max(1);
        let plain =
            stretched(octile as u64, FAR_ESTIMATE_STRETCH) + 2 * off_line.min(PULL_REACH) as u64;
        plain * u64::from(world.survey.costs.cheapest())
    }
}

#[inline]
fn stretched(cost: u64, far_stretch: u64) -> u64 {
    cost + (cost * STRETCH + cost.saturating_sub(FAR) * far_stretch) / 64
}

impl World<'_, '_> {
    /// Whether the way on from a tile needs no more portals.
    #[inline]
    fn is_end(&self, tile: Tile) -> bool {
        let goal = self.field.goal();
        self.field.is_covered(tile)
            || Place::of(tile) == Place::of(goal) && self.survey.piece(goal).contains(tile)
    }
}
