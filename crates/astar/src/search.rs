//! One A* search, which can stop after any expansion and go on later.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile};

use crate::beeline::Verdict;
use crate::clearing::{Clearing, NO_STEP};
use crate::frontier::{Frontier, Reached};
use crate::goals::{Goals, nearest, reachable};
use crate::nodes::{Node, NodeId, Nodes, SIDE, START, page_of, place_of};
use crate::open_list::OpenList;
use crate::scratch::Scratch;
use crate::step::{DIAGONAL, STEPS, STRAIGHT};
use crate::{PathRequest, PathStatus};

/// What it costs, in expansions, to survey a page that turns out to be a clearing, and any other.
const CLEARING_WORK: u32 = 16;
const ROUGH_WORK: u32 = 2;
/// Where the straight way has a penalty, this many expansions are made before any page is surveyed.
/// Most such searches end sooner, and find no clearing among a crowd.
const CROWDED_WORK: u32 = 128;
/// A diagonal jump is put off once it looks this much dearer than the node that it began at.
const STRAY: u64 = STRAIGHT;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Search {
    goals: Goals,
    /// The map's lowest weight, which scales estimates and penalties.
    lightest: u8,
    expansions_left: u32,
    /// Work that has been done and is yet to be paid for. Nothing more is done until it is.
    debt: u32,
    /// Pages count as rough until no more than this many expansions are left.
    surveys_from: u32,
    nodes: Nodes,
    /// One for each page of `nodes` that has been surveyed.
    clearings: Vec<Option<Clearing>>,
    open: OpenList,
    /// The expanded node that is nearest to a goal, and its distance.
    nearest: (NodeId, u64),
    /// The cheapest goal so far, and its cost. The rest of its bucket may still hold a better way.
    found: Option<(NodeId, u64)>,
}

impl Search {
    /// Starts afresh. Gives the answer at once if the regions or a beeline have it, and returns the
    /// work that took beyond a first look.
    #[inline(always)]
    pub fn begin(
        &mut self,
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        request: &PathRequest,
        scratch: &mut Scratch,
    ) -> (u32, PathStatus) {
        let start = request.start;
        let goals = reachable(costs, start, &request.goals);
        let Some((_, goal)) = nearest(goals, start) else { return (0, PathStatus::Unreachable) };
        let mut path = scratch.empty_path();
        let (verdict, work) = scratch.beeline.find(costs, penalty, [start, goal], &mut path);
        // Only a path that wastes nothing is sure to beat those to other goals.
        if verdict == Verdict::Straight || verdict == Verdict::Bent && request.goals.len() == 1 {
            return (work, PathStatus::Found(path));
        }
        scratch.keep(path);
        self.open_at_start(costs, penalty, request);
        (self.expansions_left, self.surveys_from) = if verdict == Verdict::Penalised {
            let limit = request.max_expansions.min(request.max_expansions_round_tolls);
            (limit, limit.saturating_sub(CROWDED_WORK))
        } else {
            (request.max_expansions, request.max_expansions)
        };
        (work, PathStatus::Pending)
    }

    fn open_at_start(
        &mut self,
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        request: &PathRequest,
    ) {
        let start = request.start;
        self.goals.reset(reachable(costs, start, &request.goals));
        self.lightest = costs.cheapest();
        self.goals.foresee_penalties(costs, penalty);
        self.nodes.reset(start);
        *self.nodes.get_mut(START) = Node::opened(0, 0, 1);
        self.clearings.resize(1, None);
        let total = self.goals.estimator()(start).cost * u64::from(self.lightest);
        self.open.reset(self.lightest, total);
        self.open.push(total, START);
        (self.nearest, self.found, self.debt) = ((START, u64::MAX), None, 0);
    }

    /// Whether edits far from the explored tiles have left the estimates and the goals as they were.
    pub fn still_fits(&self, costs: &CostMap, request: &PathRequest) -> bool {
        let goals = self.goals.tiles().iter().copied();
        self.lightest == costs.cheapest()
            && reachable(costs, request.start, &request.goals).eq(goals)
    }

    /// Whether an edit within `area` may have changed a step that it has looked at.
    pub fn is_touched_by(&self, area: Area) -> bool {
        let area = area.grown(1);
        let overlaps =
            |first: Tile| !Area::new(first.x, first.y, SIDE, SIDE).intersection(area).is_empty();
        let clear = self.clearings.iter().enumerate().filter(|(_, clearing)| clearing.is_some());
        clear.filter_map(|(page, _)| self.nodes.first_tile(page)).any(overlaps)
            || self.nodes.any_reached(area)
            || self.goals.is_touched_by(area)
    }

    /// Spends at most `allowance` expansions. Returns how many, and the outcome so far.
    pub fn advance(
        &mut self,
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        allowance: u32,
        scratch: &mut Scratch,
    ) -> (u32, PathStatus) {
        let (spent, exhausted) = self.expand(costs, penalty, allowance.min(self.expansions_left));
        self.expansions_left -= spent;
        let status = match self.found {
            _ if !exhausted && self.expansions_left > 0 => PathStatus::Pending,
            Some((goal, _)) => PathStatus::Found(self.nodes.path_to(goal, scratch.empty_path())),
            None => PathStatus::Obstructed(self.partial(scratch.empty_path())),
        };
        (spent, status)
    }

    /// The path to the expanded tile that is nearest to a goal, in the memory of the empty `path`.
    pub fn partial(&self, path: Vec<Tile>) -> Vec<Tile> {
        self.nodes.path_to(self.nearest.0, path)
    }

    pub fn frontier(&self) -> impl Iterator<Item = Tile> {
        self.nodes.frontier()
    }

    /// How many tiles it has room for.
    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Whether it can go on within `bounds`. Edits may have outdated what it knows, so that is not
    /// compared with the map.
    pub fn is_sound(&self, bounds: Area) -> bool {
        let Self { goals, nodes, clearings, open, nearest, found, .. } = self;
        let is_on_map = |(page, clearing): (usize, &Option<Clearing>)| {
            let first = nodes.first_tile(page);
            first.is_some_and(|first| clearing.iter().all(|it| it.is_sound(first, bounds)))
        };
        self.lightest > 0
            && goals.is_sound(bounds)
            && nodes.is_sound(bounds)
            && matches!(clearings[..], [None, ..])
            && clearings.iter().enumerate().all(is_on_map)
            && open.is_sound(self.lightest, |id| nodes.is_reached(id))
            && found.iter().chain([nearest]).all(|&(id, _)| nodes.is_reached(id))
    }

    /// Returns the expansions made, and whether there are none left to make.
    fn expand(
        &mut self,
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        allowance: u32,
    ) -> (u32, bool) {
        let Self { goals, nodes, clearings, open, nearest, found, .. } = self;
        let lightest = u64::from(self.lightest);
        let mut frontier = Frontier { nodes, open, estimate: goals.estimator(), lightest };
        let unsurveyed = self.expansions_left.saturating_sub(self.surveys_from);
        let survey = |clearings: &mut Vec<_>, nodes: &Nodes, spent: u32| {
            if spent > unsurveyed {
                return survey_new_pages(clearings, nodes, costs, penalty, goals);
            }
            clearings.resize(nodes.page_count(), None);
            0
        };
        let mut spent = self.debt;
        while spent < allowance {
            let Some(id) = frontier.open.pop() else {
                if found.is_some() || !frontier.open.next_bucket() {
                    return (spent, true);
                }
                continue;
            };
            // A node that was improved while it waited has an older entry too.
            let node = frontier.nodes.get(id);
            if !node.is_open() {
                continue;
            }
            frontier.nodes.get_mut(id).close();
            let from = Reached { id, tile: frontier.nodes.tile(id), cost: node.cost() };
            let rest = (frontier.estimate)(from.tile);
            if found.is_some_and(|(_, best)| from.cost + rest.cost * lightest >= best) {
                continue;
            }
            spent += 1;
            if (rest.distance < nearest.1 || rest.distance == 0)
                && let Some(distance) = goals.distance_from(from.tile)
            {
                *nearest = if distance < nearest.1 { (id, distance) } else { *nearest };
                if distance == 0 {
                    *found = Some((id, from.cost));
                    continue;
                }
            }

            if page_of(id) >= clearings.len() {
                spent += survey(clearings, frontier.nodes, spent);
            }
            let Some(clearing) = &clearings[page_of(id)] else {
                frontier.step_around(costs, penalty, from);
                continue;
            };
            let weight = u64::from(clearing.weight);
            let limit = from.cost + (rest.cost + STRAY) * lightest;
            let came = if id == START { NO_STEP } else { node.step() };
            let mut steps = clearing.onwards(place_of(id), came);
            while steps != 0 {
                let step = steps.trailing_zeros() as usize;
                steps &= steps - 1;
                let next = Reached {
                    id: frontier.nodes.neighbour(id, step),
                    tile: from.tile.offset(STEPS[step].0, STEPS[step].1),
                    cost: from.cost + [DIAGONAL, STRAIGHT][step / 4] * weight,
                };
                if page_of(next.id) >= clearings.len() {
                    spent += survey(clearings, frontier.nodes, spent);
                }
                match &clearings[page_of(next.id)] {
                    None => frontier.offer(next, step, 1),
                    Some(there) => spent += frontier.jump(there, next, step, limit),
                }
            }
        }
        self.debt = spent - allowance;
        (allowance, false)
    }
}

/// Returns the work that it took.
#[inline(never)]
fn survey_new_pages(
    clearings: &mut Vec<Option<Clearing>>,
    nodes: &Nodes,
    costs: &CostMap,
    penalty: &impl Fn(Tile) -> u8,
    goals: &Goals,
) -> u32 {
    let mut work = 0;
    while let Some(first) = nodes.first_tile(clearings.len()) {
        let clearing = Clearing::survey(costs, penalty, first, goals.boxes());
        work += if clearing.is_some() { CLEARING_WORK } else { ROUGH_WORK };
        clearings.push(clearing);
    }
    work
}
