//! What searches find.

use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;

use fastrand::Rng;
use warband_astar::{IMPASSABLE, PathFinder, PathPool, PathRequest, PathStatus};
use warband_grid::{Area, CostMap, Tile};

use crate::support::*;

#[test]
fn a_sliced_search_equals_a_whole_one_equals_dijkstra() {
    let (mut finder, mut kinds) = (PathFinder::default(), HashSet::new());
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = Puzzle::new(random);
        let whole = puzzle.solve(u32::MAX);
        puzzle.check(&whole);
        kinds.insert(discriminant(&whole));
        for budget in [1, 2, random.u32(3..200)] {
            assert_eq!(puzzle.solve(budget), whole, "seed {seed}, budget {budget}");
        }
        if puzzle.penalties.is_empty() {
            let path = finder.find(&puzzle.costs, puzzle.start, puzzle.goals.iter().copied());
            assert_eq!(path.map_or(PathStatus::Unreachable, PathStatus::Found), whole);
        }
    }
    assert_eq!(kinds.len(), 3, "found, obstructed and unreachable all came up");
}

#[test]
fn edits_under_a_paused_search_give_the_best_path_on_the_new_map() {
    let mut paused = 0;
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let (mut puzzle, mut pool) = (Puzzle::new(random), PathPool::default());
        let ticket = pool.request(puzzle.request());
        puzzle.work(&mut pool, random.u32(1..100));
        if pool.pending() == 0 {
            continue;
        }
        paused += 1;
        for _ in 0..random.u8(1..4) {
            let Tile { x, y } = any_tile(random, &puzzle.costs);
            let area = Area::new(x, y, random.i32(1..12), random.i32(1..4));
            let weight = random.choice([0, 0, 1, 9]).unwrap();
            puzzle.costs.update(area, |_| weight);
            pool.terrain_changed(0, area);
        }
        puzzle.check(&puzzle.finish(&mut pool, ticket, 30));
    }
    assert!(paused > 300);
}

#[test]
fn an_uncollected_answer_is_worked_out_again_when_an_edit_spoils_it() {
    let (mut puzzle, mut pool) = (long_detour(20), PathPool::default());
    let ticket = pool.request(puzzle.request());
    let door = Area::new(10, 19, 1, 1);
    for weight in [0, 1] {
        puzzle.work(&mut pool, u32::MAX);
        puzzle.costs.update(door, |_| weight);
        pool.terrain_changed(0, door);
        assert_eq!(pool.poll(ticket), PathStatus::Pending);
    }
    puzzle.check(&puzzle.finish(&mut pool, ticket, 100));
}

#[test]
fn ceaseless_edits_cannot_starve_a_search() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (mut puzzle, mut pool) = (Puzzle::new(random), PathPool::default());
        let ticket = pool.request(puzzle.request());
        let answer = (0..5000).find_map(|_| {
            puzzle.work(&mut pool, 20);
            let answer = Some(pool.poll(ticket)).filter(|status| *status != PathStatus::Pending);
            if let Some(PathStatus::Found(path) | PathStatus::Obstructed(path)) = &answer {
                puzzle.path_cost(path);
            }
            let Tile { x, y } = any_tile(random, &puzzle.costs);
            let (area, weight) = (Area::new(x, y, 2, 2), random.choice([0, 1, 1, 4]).unwrap());
            puzzle.costs.update(area, |_| weight);
            pool.terrain_changed(0, area);
            answer
        });
        assert!(answer.is_some(), "seed {seed}");
    }
}

#[test]
fn a_gate_that_flaps_beside_the_way_only_delays_the_path() {
    let (mut puzzle, mut pool) = (long_detour(40), PathPool::default());
    let (ticket, gate) = (pool.request(puzzle.request()), Area::new(3, 0, 1, 1));
    let answer = (0..100).find_map(|tick| {
        puzzle.work(&mut pool, 50);
        puzzle.costs.update(gate, |_| tick % 2);
        pool.terrain_changed(0, gate);
        Some(pool.poll(ticket)).filter(|status| *status != PathStatus::Pending)
    });
    puzzle.check(&answer.unwrap());
}

#[test]
fn open_ground_is_jumped_over() {
    let costs = CostMap::new(300, 300, |tile| u8::from(tile.x != 150 || tile.y == 299));
    let mut pool = PathPool::default();
    let ticket = pool.request(PathRequest::new(0, Tile::new(0, 0), [Tile::new(299, 0)]));
    let spent = pool.work(u32::MAX, &|_| &costs, &|_, _| 0);
    assert!(matches!(pool.poll(ticket), PathStatus::Found(_)));
    assert!(spent < 150 * 300 / 2, "{spent}");
}

#[test]
fn a_goal_in_a_crowd_costs_no_flood() {
    let (start, goal) = (Tile::new(20, 30), Tile::new(30, 30));
    let penalties = Area::spanning(goal, goal).grown(1).tiles().map(|tile| (tile, 20)).collect();
    let puzzle = Puzzle { costs: CostMap::new(60, 60, |_| 1), penalties, start, goals: vec![goal] };
    let mut pool = PathPool::default();
    let ticket = pool.request(puzzle.request());
    puzzle.work(&mut pool, 60);
    puzzle.check(&pool.poll(ticket));
}

#[test]
fn a_free_way_into_a_crowd_that_opens_far_from_a_paused_search_is_taken() {
    let (mut puzzle, mut pool) = (long_detour(60), PathPool::default());
    let (goal, door) = (Tile::new(50, 30), Area::new(51, 30, 1, 1));
    let ring = Area::spanning(goal, goal).grown(1).rim().filter(|&tile| !door.contains(tile));
    (puzzle.goals, puzzle.penalties) = (vec![goal], ring.map(|tile| (tile, 100)).collect());
    puzzle.costs.update(door, |_| 0);
    let ticket = pool.request(puzzle.request());
    puzzle.work(&mut pool, 20);
    puzzle.costs.update(door, |_| 1);
    pool.terrain_changed(0, door);
    puzzle.check(&puzzle.finish(&mut pool, ticket, 500));
}

#[test]
fn an_unreachable_goal_costs_no_flood() {
    let costs = CostMap::new(200, 200, |tile| u8::from(tile.x != 100));
    let (inside, far) = (Tile::new(0, 0), Tile::new(i32::MAX, i32::MIN));
    let requests = [
        PathRequest::new(0, inside, [Tile::new(199, 0), Tile::new(100, 0), far]),
        PathRequest::new(0, far, [inside, far]),
        PathRequest::new(0, inside, []),
    ];
    for request in requests {
        let mut pool = PathPool::default();
        let ticket = pool.request(request);
        pool.work(1, &|_| &costs, &|_, _| 0);
        assert_eq!(pool.poll(ticket), PathStatus::Unreachable);
    }
}

#[test]
fn nobody_squeezes_through_a_diagonal_line_of_impassable_tiles() {
    let penalties = (0..9).map(|x| (Tile::new(x, 8 - x), IMPASSABLE)).collect();
    let (start, goals) = (Tile::new(0, 1), vec![Tile::new(7, 8)]);
    let puzzle = Puzzle { costs: CostMap::new(9, 9, |_| 1), penalties, start, goals };
    let PathStatus::Obstructed(path) = puzzle.solve(7) else { panic!("it got through") };
    assert_eq!(path.last(), Some(&Tile::new(3, 4)));
}

#[test]
fn a_search_stops_at_its_limit_with_the_partial_path_it_had() {
    let puzzle = long_detour(60);
    let (mut limited, mut unlimited) = (PathPool::default(), PathPool::default());
    let mut request = puzzle.request();
    let paused = unlimited.request(request.clone());
    assert_eq!(unlimited.partial(paused), []);
    request.max_expansions = 24;
    let stopped = limited.request(request);

    let spent = limited.work(1000, &|_| &puzzle.costs, &|_, _| 0);
    puzzle.work(&mut unlimited, spent);
    let partial = unlimited.partial(paused);
    assert!((15..=24).contains(&partial.len()) && partial.iter().zip(0..).all(|(at, x)| at.x == x));
    assert!(unlimited.frontiers().any(|tile| tile == Tile::new(partial.len() as i32, 0)));
    assert_eq!(limited.poll(stopped), PathStatus::Obstructed(partial));
}

#[test]
fn each_request_has_its_own_map_and_context() {
    let maps = [CostMap::new(5, 1, |_| 1), CostMap::new(5, 1, |tile| u8::from(tile.x != 2))];
    let mut pool = PathPool::default();
    let tickets = [(0, 0), (1, 0), (0, 3)].map(|(map, context)| {
        let mut request = PathRequest::new(map, Tile::new(0, 0), [Tile::new(4, 0)]);
        request.context = context;
        pool.request(request)
    });
    let penalty = |context, tile: Tile| if tile.x as u64 == context { IMPASSABLE } else { 0 };
    pool.work(100, &|map| &maps[map], &penalty);
    let row = |length| (0..length).map(|x| Tile::new(x, 0)).collect();
    assert_eq!(
        tickets.map(|ticket| pool.poll(ticket)),
        [PathStatus::Found(row(5)), PathStatus::Unreachable, PathStatus::Obstructed(row(3))]
    );
}

/// Most of these are answered by the beeline, up to its limits of length, breadth and waste.
#[test]
fn nearly_straight_paths_among_scattered_walls_are_the_shortest() {
    let mut finder = PathFinder::default();
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let (side, walls) = (random.choice([12, 30, 70]).unwrap(), random.u8(1..25));
        let costs = CostMap::new(side, side, |_| u8::from(random.u8(0..100) >= walls));
        let [start, mut goal] = [(); 2].map(|()| any_tile(random, &costs));
        if random.bool() {
            goal = Tile::new(side - 1 - start.x, side - 1 - start.y);
        }
        let path = finder.find(&costs, start, [goal]);
        let puzzle = Puzzle { costs, penalties: BTreeMap::new(), start, goals: vec![goal] };
        puzzle.check(&path.map_or(PathStatus::Unreachable, PathStatus::Found));
    }
}

#[test]
fn open_ground_is_crossed_along_the_straight_line() {
    let (costs, start) = (CostMap::new(127, 127, |_| 1), Tile::new(63, 63));
    for goal in costs.bounds().rim() {
        let along = (goal.centre() - start.centre()).normalize();
        let path = PathFinder::default().find(&costs, start, [goal]).unwrap();
        assert!(
            path.iter().all(|tile| along.perp_dot(tile.centre() - start.centre()).abs() < 0.51)
        );
    }
}

#[test]
fn the_limit_round_penalties_holds_past_a_rock_but_not_behind_a_wall() {
    let (start, goal) = (Tile::new(20, 30), Tile::new(30, 30));
    let [past_rock, behind_wall] = [0, 15].map(|reach| {
        let is_wall = |Tile { x, y }| x == 23 && (y - 30).abs() <= reach;
        let costs = CostMap::new(60, 60, |tile| u8::from(!is_wall(tile)));
        let penalties = Area::new(26, 20, 1, 20).tiles().map(|tile| (tile, 20)).collect();
        let (puzzle, mut pool) =
            (Puzzle { costs, penalties, start, goals: vec![goal] }, PathPool::default());
        let mut request = puzzle.request();
        request.max_expansions_round_tolls = 30;
        let ticket = pool.request(request);
        puzzle.finish(&mut pool, ticket, 100)
    });
    assert!(matches!((past_rock, behind_wall), (PathStatus::Obstructed(_), PathStatus::Found(_))));
}
