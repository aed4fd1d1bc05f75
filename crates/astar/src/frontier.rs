//! Going on from one node: by jumps in a [`Clearing`], and elsewhere a step at a time.

use warband_grid::{CostMap, Tile};

use crate::clearing::Clearing;
use crate::goals::Estimate;
use crate::nodes::{Node, NodeId, Nodes, SIDE, place_of};
use crate::open_list::OpenList;
use crate::step::{
    DIAGONAL, EAST, NORTH, SOUTH, STEPS, STRAIGHT, WEST, penalties_around, ways_out,
};

/// A node, with its tile and the cost of the way to it.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub id: NodeId,
    pub tile: Tile,
    pub cost: u64,
}

impl Reached {
    /// Some steps on, within the page.
    #[inline(always)]
    fn after(self, step: usize, count: i32, weight: u8) -> Self {
        let (across, down) = (STEPS[step].0 * count, STEPS[step].1 * count);
        Self {
            id: self.id.wrapping_add_signed(down * SIDE + across),
            tile: self.tile.offset(across, down),
            cost: self.cost + [DIAGONAL, STRAIGHT][step / 4] * u64::from(weight) * count as u64,
        }
    }
}

/// What an expansion writes to.
pub(crate) struct Frontier<'a, Estimator> {
    pub nodes: &'a mut Nodes,
    pub open: &'a mut OpenList,
    pub estimate: Estimator,
    pub lightest: u64,
}

impl<Estimator: Fn(Tile) -> Estimate> Frontier<'_, Estimator> {
    /// Offers every neighbour.
    #[inline(always)]
    pub fn step_around(&mut self, costs: &CostMap, penalty: &impl Fn(Tile) -> u8, from: Reached) {
        let (weight, allowed) = ways_out(costs, from.tile);
        // An edit may have blocked the tile since it was reached, and no step may be free.
        let weight = u64::from(weight).max(self.lightest);
        let (penalties, payable) = penalties_around(penalty, from.tile, allowed);
        let offers = std::array::from_fn(|step| {
            let walk = [DIAGONAL, STRAIGHT][step / 4] * weight;
            from.cost + walk + u64::from(penalties[step]) * STRAIGHT * self.lightest
        });
        // One mask for all eight, as a branch for each would be mispredicted often.
        let mut improved = payable & self.nodes.bettered(from.id, &offers);
        while improved != 0 {
            let step = improved.trailing_zeros() as usize;
            improved &= improved - 1;
            let tile = from.tile.offset(STEPS[step].0, STEPS[step].1);
            let to = Reached { id: self.nodes.neighbour(from.id, step), tile, cost: offers[step] };
            *self.nodes.get_mut(to.id) = Node::opened(to.cost, step, 1);
            self.open.push(self.total(to), to.id);
        }
    }

    /// Makes a node of a tile that `run` equal steps led to, unless it has as good a way already.
    #[inline(always)]
    pub fn offer(&mut self, to: Reached, step: usize, run: i32) {
        let node = self.nodes.get_mut(to.id);
        if node.is_dearer_than(to.cost) {
            *node = Node::opened(to.cost, step, run);
            self.open.push(self.total(to), to.id);
        }
    }

    /// Goes on from a tile that `step` led to, until the page ends or a total passes `limit`.
    /// Returns the work done beyond one expansion.
    #[inline(always)]
    pub fn jump(&mut self, clearing: &Clearing, at: Reached, step: usize, limit: u64) -> u32 {
        // Each arm is compiled for its own direction.
        match step {
            0 => return self.jump_diagonally(clearing, at, 0, limit),
            1 => return self.jump_diagonally(clearing, at, 1, limit),
            2 => return self.jump_diagonally(clearing, at, 2, limit),
            3 => return self.jump_diagonally(clearing, at, 3, limit),
            NORTH => self.jump_straight(clearing, at, NORTH),
            SOUTH => self.jump_straight(clearing, at, SOUTH),
            WEST => self.jump_straight(clearing, at, WEST),
            _ => self.jump_straight(clearing, at, EAST),
        }
        0
    }

    /// Goes straight on from a tile that such a step led to, as far as the next node.
    #[inline(always)]
    fn jump_straight(&mut self, clearing: &Clearing, from: Reached, step: usize) {
        if let Some(run) = clearing.run(place_of(from.id), step) {
            self.offer(from.after(step, run, clearing.weight), step, run + 1);
        }
    }

    /// Jumps straight to both sides from each tile of a diagonal. Returns how many those were.
    #[inline(always)]
    fn jump_diagonally(
        &mut self,
        clearing: &Clearing,
        mut at: Reached,
        step: usize,
        limit: u64,
    ) -> u32 {
        let (across, down) = STEPS[step];
        let sideways = if across < 0 { WEST } else { EAST };
        let upright = if down < 0 { NORTH } else { SOUTH };
        let mut left = 0;
        while self.nodes.get(at.id).is_dearer_than(at.cost) {
            let (place, total) = (place_of(at.id), self.total(at));
            let is_last = ((place.0 + across) | (place.1 + down)) as u32 >= SIDE as u32;
            let node = self.nodes.get_mut(at.id);
            *node = Node::opened(at.cost, step, 1);
            if is_last || total > limit || clearing.is_landmark(place) {
                self.open.push(total, at.id);
                break;
            }
            node.close();
            left += 1;
            self.jump_straight(clearing, at.after(sideways, 1, clearing.weight), sideways);
            self.jump_straight(clearing, at.after(upright, 1, clearing.weight), upright);
            if clearing.onwards(place, step) >> step & 1 == 0 {
                break;
            }
            at = at.after(step, 1, clearing.weight);
        }
        left
    }

    #[inline(always)]
    fn total(&self, at: Reached) -> u64 {
        at.cost + (self.estimate)(at.tile).cost * self.lightest
    }
}
