//! Seeded puzzles and the independent answer.

use std::collections::BTreeMap;

use fastrand::Rng;
use warband_astar::{IMPASSABLE, PathPool, PathRequest, PathStatus, Ticket};
use warband_grid::{Area, CostMap, Tile};

/// Costs are compared in millionths of a tile, with the true root of 2.
const TILE: u64 = 1_000_000;

pub struct Puzzle {
    pub costs: CostMap,
    pub penalties: BTreeMap<Tile, u8>,
    pub start: Tile,
    pub goals: Vec<Tile>,
}

pub fn any_tile(random: &mut Rng, costs: &CostMap) -> Tile {
    Tile::new(random.i32(0..costs.bounds().width), random.i32(0..costs.bounds().height))
}

impl Puzzle {
    /// Half are noise, which is searched step by step, and half open country, which is jumped over.
    pub fn new(random: &mut Rng) -> Self {
        if random.bool() { Self::noise(random) } else { Self::country(random) }
    }

    fn country(random: &mut Rng) -> Self {
        let (weight, walls) =
            (random.choice([1, 1, 7]).unwrap(), random.choice([0, 3, 25]).unwrap());
        let mut costs = CostMap::new(random.i32(20..80), random.i32(20..80), |_| {
            if random.u8(0..100) < walls { 0 } else { weight }
        });
        let (mut penalties, is_mixed) = (BTreeMap::new(), random.bool());
        for _ in 0..random.u8(2..14) {
            let Tile { x, y } = any_tile(random, &costs);
            let (long, short) = (random.i32(1..60), random.choice([1, 1, 3, 30]).unwrap());
            let (width, height) = if random.bool() { (long, short) } else { (short, long) };
            let area = Area::new(x - width / 2, y - height / 2, width, height);
            match random.u8(0..8) {
                0 if is_mixed => penalties.extend(area.tiles().map(|tile| (tile, 2))),
                1 if is_mixed => {
                    penalties.extend(area.grown(9).rim().map(|tile| (tile, IMPASSABLE)))
                }
                2 if is_mixed => drop(costs.update(area, |_| 3)),
                _ => drop(costs.update(Area { height: height.min(4), ..area }, |_| 0)),
            }
        }
        let count = random.choice([1, 1, 1, 2, 9]).unwrap();
        let goals = (0..count).map(|_| any_tile(random, &costs)).collect();
        Self { start: any_tile(random, &costs), costs, penalties, goals }
    }

    fn noise(random: &mut Rng) -> Self {
        let weights = random.choice([1..=1, 1..=1, 1..=3, 5..=12, 1..=255]).unwrap();
        let (width, height, walls) = (random.i32(1..60), random.i32(1..60), random.u8(0..35));
        let costs = CostMap::new(width, height, |_| {
            if random.u8(0..100) < walls { 0 } else { random.u8(weights.clone()) }
        });
        let penalised = random.choice([0, 20, width * height / 2]).unwrap();
        let penalties = (0..penalised)
            .map(|_| (any_tile(random, &costs), random.choice([1, 4, 254, IMPASSABLE]).unwrap()))
            .collect();
        let count = random.choice([1, 1, 2, 9]).unwrap();
        let goals = (0..count).map(|_| any_tile(random, &costs)).collect();
        Self { start: any_tile(random, &costs), costs, penalties, goals }
    }

    pub fn request(&self) -> PathRequest {
        PathRequest::new(0, self.start, self.goals.iter().copied())
    }

    pub fn work(&self, pool: &mut PathPool, budget: u32) {
        assert!(pool.work(budget, &|_| &self.costs, &|_, tile| self.penalty(tile)) <= budget);
    }

    pub fn finish(&self, pool: &mut PathPool, ticket: Ticket, budget: u32) -> PathStatus {
        while pool.pending() > 0 {
            self.work(pool, budget);
        }
        pool.poll(ticket)
    }

    pub fn solve(&self, budget: u32) -> PathStatus {
        let mut pool = PathPool::default();
        let ticket = pool.request(self.request());
        self.finish(&mut pool, ticket, budget)
    }

    /// Holds an answer against Dijkstra.
    pub fn check(&self, answer: &PathStatus) {
        let after = |&from: &Tile| {
            let around = Area::spanning(from, from).grown(1).rim();
            around.filter_map(move |to| Some((to, self.step_cost(from, to)?)))
        };
        let mut reached = pathfinding::prelude::dijkstra_all(&self.start, after);
        reached.insert(self.start, (self.start, 0));
        let goals = self.goals.iter().filter(|&&goal| self.costs.connected(self.start, goal));
        let best = goals.clone().filter_map(|goal| Some(reached.get(goal)?.1)).min();
        match (answer, best) {
            (PathStatus::Found(path), Some(best)) => {
                assert!(self.goals.contains(path.last().unwrap()));
                assert!(self.path_cost(path).abs_diff(best) <= best / 500_000, "{path:?}");
            }
            (PathStatus::Obstructed(path), None) => {
                let gap = |tile: &Tile| goals.clone().map(|goal| octile(*tile, *goal)).min();
                self.path_cost(path);
                assert_eq!(gap(path.last().unwrap()), reached.keys().map(gap).min().unwrap());
                assert!(goals.count() > 0);
            }
            (PathStatus::Unreachable, None) => assert_eq!(goals.count(), 0),
            _ => panic!("{answer:?}, but Dijkstra says {best:?}"),
        }
    }

    /// Panics unless the path leads from the start by legal steps.
    pub fn path_cost(&self, path: &[Tile]) -> u64 {
        assert_eq!(path[0], self.start);
        path.windows(2).map(|step| self.step_cost(step[0], step[1]).expect("a legal step")).sum()
    }

    fn penalty(&self, tile: Tile) -> u8 {
        self.penalties.get(&tile).copied().unwrap_or(0)
    }

    fn step_cost(&self, from: Tile, to: Tile) -> Option<u64> {
        let corners = [Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
        let squeeze = match from.distance_squared(to) {
            1 => 0,
            2 => self.penalty(corners[0]).min(self.penalty(corners[1])),
            _ => return None,
        };
        let penalties = [self.penalty(to), squeeze];
        let open = Area::spanning(from, to).tiles().all(|tile| self.costs.is_open(tile));
        let extra = penalties.map(u64::from).iter().sum::<u64>() * u64::from(self.costs.cheapest());
        (open && !penalties.contains(&IMPASSABLE))
            .then(|| octile(from, to) * u64::from(self.costs.weight(from)) + extra * TILE)
    }
}

fn octile(one: Tile, other: Tile) -> u64 {
    let (columns, rows) = (u64::from(one.x.abs_diff(other.x)), u64::from(one.y.abs_diff(other.y)));
    columns.max(rows) * TILE + columns.min(rows) * 414_214
}

/// A map on which going from the top left to the top right means searching most of the left half,
/// a tile at a time: patches of mud leave no room to jump.
pub fn long_detour(side: i32) -> Puzzle {
    let weight = |Tile { x, y }| match (x % 8, y % 8) {
        _ if x == side / 2 => u8::from(y == side - 1),
        (4, 4) => 2,
        _ => 1,
    };
    Puzzle {
        costs: CostMap::new(side, side, weight),
        penalties: BTreeMap::new(),
        start: Tile::new(0, 0),
        goals: vec![Tile::new(side - 1, 0)],
    }
}
