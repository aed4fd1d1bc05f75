//! A way that is planned once, and never strays far from its target.

use warband_behavior::Status;
use warband_grid::{NavLayer, Tile};

use crate::memory::Note;
use crate::reading::Result;
use crate::{Action, Reading};

/// A target more than this many steps away is not planned for, which bounds the work of a plan.
const MAX_STEPS: i32 = 200;
/// This near a tile's centre, a unit goes on to the next.
const PASSED: f32 = 0.3;
/// A plan visits this many tiles for the work of one A* expansion.
const TILES_AN_EXPANSION: u32 = 4;
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) fn follow_plan(node: &mut Reading) -> Result<Action> {
    let (filter, slack) = (node.filter()?, node.whole("steps of slack", 0..=64)? as i32);
    Ok(Action::new(move |thought, memory| {
        let here = thought.position();
        if matches!(memory.note, Note::Blank) {
            if !thought.budget.admits_plan(thought.id) {
                return Status::Running;
            }
            let Some(target) = thought.nearest(&filter) else { return Status::Failure };
            let nav_layer = thought.world.grid().nav_layer(thought.body().nav_layer);
            let ends = [here, thought.world.units().position[target]].map(Tile::containing);
            if let Some((path, tiles)) = plan(nav_layer, ends, slack, &mut thought.census.arrivals)
            {
                thought.budget.charge_plan(tiles.div_ceil(TILES_AN_EXPANSION));
                memory.note = Note::Path(path);
            }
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
/// from it than the start is. The first step is last. With them comes how many tiles were visited.
fn plan(
    nav_layer: &NavLayer,
    [start, goal]: [Tile; 2],
    slack: i32,
    arrivals: &mut Vec<u8>,
) -> Option<(Vec<Tile>, u32)> {
    let distance = |tile: Tile| (tile.x - goal.x).abs() + (tile.y - goal.y).abs();
    let limit = Some(distance(start)).filter(|&steps| steps <= MAX_STEPS)? + slack;
    let side = 2 * limit + 1;
    let index = |tile: Tile| ((tile.y - goal.y + limit) * side + tile.x - goal.x + limit) as usize;
    // For each tile that has been visited, one more than the index of the step that led there.
    arrivals.resize(arrivals.len().max((side * side) as usize), 0);
    // A step leads nearer or wastes two, so two stacks keep the order of A*.
    let (mut nearer, mut wasteful, mut visited, mut best) =
        (vec![(start, 1)], Vec::new(), Vec::new(), start);
    while best != goal && !(nearer.is_empty() && wasteful.is_empty()) {
        let Some((tile, arrival)) = nearer.pop() else {
            std::mem::swap(&mut nearer, &mut wasteful);
            continue;
        };
        if arrivals[index(tile)] != 0 {
            continue;
        }
        arrivals[index(tile)] = arrival;
        visited.push(index(tile));
        best = std::cmp::min_by_key(best, tile, |&tile| distance(tile));
        for (step, (x, y)) in STEPS.into_iter().enumerate().rev() {
            let next = tile.offset(x, y);
            if distance(next) <= limit && arrivals[index(next)] == 0 && nav_layer.is_open(next) {
                let stack =
                    if distance(next) < distance(tile) { &mut nearer } else { &mut wasteful };
                stack.push((next, step as u8 + 1));
            }
        }
    }
    let before = |&tile: &Tile| {
        let (x, y) = STEPS[usize::from((tile != start).then(|| arrivals[index(tile)])?) - 1];
        Some(tile.offset(-x, -y))
    };
    let path =
        std::iter::successors(Some(best), before).take_while(|&tile| tile != start).collect();
    visited.iter().for_each(|&index| arrivals[index] = 0);
    Some((path, visited.len() as u32))
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use warband_grid::{Area, Grid, Mobility, Terrain, TerrainCosts, TileMap};

    use super::*;

    #[test]
    fn a_plan_takes_the_fewest_steps_to_the_nearest_tile_that_a_flood_finds() {
        let mut arrivals = Vec::new();
        for seed in 0..200 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let mut any_tile = || Tile::new(random.i32(0..20), random.i32(0..20));
            let mut map = TileMap::filled(20, 20, Terrain::GROUND).unwrap();
            for rock in (0..seed).map(|_| any_tile()) {
                map.fill(Area::spanning(rock, rock), Terrain::ROCK);
            }
            let (mut grid, ends @ [start, goal]) = (Grid::new(map), [any_tile(), any_tile()]);
            let id = grid.nav_layer_for(&Mobility::new(TerrainCosts::walking(), 0.4));
            let (ground, slack) = (grid.nav_layer(id), seed as i32 % 6);
            let distance = |tile: Tile| (tile.x - goal.x).abs() + (tile.y - goal.y).abs();

            let (mut steps, mut open) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
            while let Some(tile) = open.pop_front() {
                for next in STEPS.map(|(x, y)| tile.offset(x, y)) {
                    let is_allowed =
                        ground.is_open(next) && distance(next) <= distance(start) + slack;
                    if is_allowed && !steps.contains_key(&next) {
                        steps.insert(next, steps[&tile] + 1);
                        open.push_back(next);
                    }
                }
            }
            let best = steps.iter().map(|(&tile, &steps)| (distance(tile), steps)).min();
            let (path, _) = plan(ground, ends, slack, &mut arrivals).unwrap();
            assert_eq!(Some((distance(*path.first().unwrap_or(&start)), path.len())), best);
            assert!(path.iter().all(|&tile| ground.is_open(tile)), "seed {seed}");
        }
    }
}
