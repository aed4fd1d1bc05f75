//! One A* search, which can stop after any expansion and go on later.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile};

use crate::goals::{Goals, reachable};
use crate::line::free_line;
use crate::nodes::{Node, NodeId, Nodes};
use crate::open_list::OpenList;
use crate::step::{DIAGONAL, STEPS, STRAIGHT, step_toll, ways_out};
use crate::{PathRequest, PathStatus};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Search {
    goals: Goals,
    /// The map's lowest weight, which scales estimates and tolls.
    lightest: u8,
    expansions_left: u32,
    nodes: Nodes,
    open: OpenList,
    /// The expanded node that is nearest to a goal, and its distance.
    nearest: (NodeId, u64),
    /// The cheapest goal so far, and its cost. The rest of its bucket may still hold a better way.
    found: Option<(NodeId, u64)>,
}

impl Search {
    /// Starts afresh. Gives the answer at once if the regions or a straight line have it.
    pub fn begin(
        &mut self,
        costs: &CostMap,
        toll: &impl Fn(Tile) -> u8,
        request: &PathRequest,
    ) -> PathStatus {
        let start = request.start;
        self.goals.reset(reachable(costs, start, &request.goals));
        let Some((_, goal)) = self.goals.nearest(start) else { return PathStatus::Unreachable };
        if let Some(line) = free_line(costs, toll, start, goal) {
            return PathStatus::Found(line);
        }
        (self.lightest, self.expansions_left) = (costs.cheapest(), request.max_expansions);
        let id = self.nodes.reset(start);
        *self.nodes.get_mut(id) = Node::opened(0, 0);
        let total = self.goals.estimator()(start) * u64::from(self.lightest);
        self.open.reset(self.lightest, total);
        self.open.push(total, id);
        (self.nearest, self.found) = ((id, u64::MAX), None);
        PathStatus::Pending
    }

    /// Whether edits far from the explored tiles have left the estimates and the goals as they were.
    pub fn still_fits(&self, costs: &CostMap, request: &PathRequest) -> bool {
        let goals = self.goals.tiles().iter().copied();
        self.lightest == costs.cheapest()
            && reachable(costs, request.start, &request.goals).eq(goals)
    }

    /// Whether an edit within `area` may have changed a step that it has looked at.
    pub fn is_touched_by(&self, area: Area) -> bool {
        self.nodes.any_reached(area.grown(1))
    }

    /// Expands at most `allowance` tiles. Returns how many, and the outcome so far.
    pub fn advance(
        &mut self,
        costs: &CostMap,
        toll: &impl Fn(Tile) -> u8,
        allowance: u32,
    ) -> (u32, PathStatus) {
        let (spent, exhausted) = self.expand(costs, toll, allowance.min(self.expansions_left));
        self.expansions_left -= spent;
        let status = match self.found {
            _ if !exhausted && self.expansions_left > 0 => PathStatus::Pending,
            Some((goal, _)) => PathStatus::Found(self.nodes.path_to(goal)),
            None => PathStatus::Obstructed(self.partial()),
        };
        (spent, status)
    }

    /// The path to the expanded tile that is nearest to a goal.
    pub fn partial(&self) -> Vec<Tile> {
        self.nodes.path_to(self.nearest.0)
    }

    pub fn frontier(&self) -> impl Iterator<Item = Tile> {
        self.nodes.frontier()
    }

    /// How many tiles it has room for.
    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Returns the expansions made, and whether there are none left to make.
    fn expand(
        &mut self,
        costs: &CostMap,
        toll: &impl Fn(Tile) -> u8,
        allowance: u32,
    ) -> (u32, bool) {
        let Self { goals, nodes, open, nearest, found, .. } = self;
        let (estimate, lightest) = (goals.estimator(), u64::from(self.lightest));
        let mut spent = 0;
        while spent < allowance {
            let Some(id) = open.pop() else {
                if found.is_some() || !open.next_bucket() {
                    return (spent, true);
                }
                continue;
            };
            // A node that was improved while it waited has an older entry too.
            if !nodes.get(id).is_open() {
                continue;
            }
            nodes.get_mut(id).close();
            let (tile, cost) = (nodes.tile(id), nodes.get(id).cost());
            let rest = estimate(tile);
            if found.is_some_and(|(_, best)| cost + rest * lightest >= best) {
                continue;
            }
            spent += 1;
            if (rest < nearest.1 || rest == 0)
                && let Some((distance, _)) = goals.nearest(tile)
            {
                *nearest = if distance < nearest.1 { (id, distance) } else { *nearest };
                if distance == 0 {
                    *found = Some((id, cost));
                    continue;
                }
            }

            let (weight, allowed) = ways_out(costs, tile);
            let offers = [DIAGONAL, STRAIGHT].map(|length| cost + length * u64::from(weight));
            // One mask for all eight, as a branch for each would be mispredicted often.
            let mut improved = allowed & nodes.bettered(id, offers);
            while improved != 0 {
                let step = improved.trailing_zeros() as usize;
                improved &= improved - 1;
                let next = tile.offset(STEPS[step].0, STEPS[step].1);
                let Some(extra) = step_toll(toll, tile, next) else { continue };
                let offer = offers[step / 4] + extra * STRAIGHT * lightest;
                let neighbour = nodes.neighbour(id, step);
                if extra == 0 || nodes.get(neighbour).is_dearer_than(offer) {
                    *nodes.get_mut(neighbour) = Node::opened(offer, step);
                    open.push(offer + estimate(next) * lightest, neighbour);
                }
            }
        }
        (spent, false)
    }
}
