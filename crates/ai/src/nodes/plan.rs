//! A way that is planned once, and never strays far from its target.

use std::collections::VecDeque;

use warband_behavior::Status;
use warband_grid::{NavLayer, Tile};

use crate::memory::Note;
use crate::reading::Result;
use crate::{Action, Reading};

/// A target more than this many steps away is not planned for, which bounds the work of a plan.
const MAX_STEPS: i32 = 200;
/// This near a tile's centre, a unit goes on to the next.
const PASSED: f32 = 0.3;
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) fn follow_plan(node: &mut Reading) -> Result<Action> {
    let (filter, slack) = (node.filter()?, node.whole("steps of slack", 0..=64)? as i32);
    Ok(Action::new(move |thought, memory| {
        let here = thought.position();
        if memory.age == 0
            && let Some(target) = thought.nearest(&filter)
        {
            let nav_layer = thought.world.grid().nav_layer(thought.body().nav_layer);
            let goal = Tile::containing(thought.world.units().position[target]);
            memory.note = plan(nav_layer, Tile::containing(here), goal, slack)
                .map_or(Note::Blank, Note::Path);
        }
        let Note::Path(path) = &mut memory.note else { return Status::Failure };
        let passed = PASSED.max(thought.pace() * thought.world.settings().tick_seconds());
        path.pop_if(|next| next.centre().distance(here) < passed);
        let Some(next) = path.last() else { return Status::Success };
        thought.walk(next.centre() - here);
        Status::Running
    }))
}

/// The fewest steps over open tiles to the one nearest the goal, never more than `slack` further
/// from it than the start is. The first step is last.
fn plan(nav_layer: &NavLayer, start: Tile, goal: Tile, slack: i32) -> Option<Vec<Tile>> {
    let distance = |tile: Tile| (tile.x - goal.x).abs() + (tile.y - goal.y).abs();
    let limit = Some(distance(start)).filter(|&steps| steps <= MAX_STEPS)? + slack;
    let side = 2 * limit + 1;
    let index = |tile: Tile| ((tile.y - goal.y + limit) * side + tile.x - goal.x + limit) as usize;
    // For each tile that has been reached, one more than the index of the step that led there.
    let mut arrivals = vec![0_u8; (side * side) as usize];
    let (mut open, mut best) = (VecDeque::from([start]), start);
    while let Some(tile) = open.pop_front().filter(|_| best != goal) {
        best = std::cmp::min_by_key(best, tile, |&tile| distance(tile));
        for (arrival, (x, y)) in (1..).zip(STEPS) {
            let next = tile.offset(x, y);
            if distance(next) <= limit && nav_layer.is_open(next) && arrivals[index(next)] == 0 {
                arrivals[index(next)] = arrival;
                open.push_back(next);
            }
        }
    }
    let before = |&tile: &Tile| {
        let (x, y) = STEPS[usize::from((tile != start).then(|| arrivals[index(tile)])?) - 1];
        Some(tile.offset(-x, -y))
    };
    Some(std::iter::successors(Some(best), before).take_while(|&tile| tile != start).collect())
}
