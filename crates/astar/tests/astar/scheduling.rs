//! Whose turn it is, and what a pool remembers.

use fastrand::Rng;
use warband_astar::{PathPool, PathRequest, PathStatus};
use warband_grid::{Area, CostMap, Tile};

use crate::support::*;

fn bytes(pool: &PathPool) -> Vec<u8> {
    postcard::to_stdvec(pool).unwrap()
}

#[test]
fn a_higher_priority_goes_first_but_cannot_starve_a_lower() {
    let (puzzle, mut pool) = (long_detour(20), PathPool::default());
    let humble = pool.request(puzzle.request());
    let mut urgent = puzzle.request();
    urgent.priority = 5;
    let first_urgent = pool.request(urgent.clone());
    let mut answered = Vec::new();
    // More urgent work arrives in each round than the budget can do.
    for _ in 0..200 {
        pool.request(urgent.clone());
        puzzle.work(&mut pool, 50);
        let tickets = [humble, first_urgent].into_iter();
        answered
            .extend(tickets.filter(|&ticket| matches!(pool.poll(ticket), PathStatus::Found(_))));
    }
    assert_eq!(answered, [first_urgent, humble]);
    assert!(pool.pending() > 100);
    assert_eq!((pool.waits().count(), pool.waits().min()), (pool.pending(), Some(1)));
}

#[test]
fn a_short_search_does_not_wait_for_the_end_of_a_long_one() {
    let (puzzle, mut pool) = (long_detour(300), PathPool::default());
    let long = pool.request(puzzle.request());
    let short = pool.request(PathRequest::new(0, Tile::new(0, 0), [Tile::new(3, 3)]));
    puzzle.work(&mut pool, 5000);
    assert!(matches!(pool.poll(short), PathStatus::Found(_)));
    assert_eq!(pool.poll(long), PathStatus::Pending);
}

#[test]
fn only_a_few_searches_are_in_progress_and_all_end() {
    let (puzzle, mut pool) = (long_detour(200), PathPool::default());
    let tickets: Vec<_> = (0..40).map(|_| pool.request(puzzle.request())).collect();
    puzzle.work(&mut pool, 90_000);
    let begun = tickets.iter().filter(|&&ticket| !pool.partial(ticket).is_empty());
    assert_eq!((begun.count(), pool.pending()), (16, 40));
    let expected = puzzle.solve(u32::MAX);
    assert!(tickets.iter().all(|&ticket| puzzle.finish(&mut pool, ticket, 9999) == expected));
}

#[test]
fn a_spent_ticket_names_nothing_even_when_its_place_is_reused() {
    let (puzzle, mut pool) = (long_detour(20), PathPool::default());
    let cancelled = pool.request(puzzle.request());
    puzzle.work(&mut pool, 20);
    pool.cancel(cancelled);
    assert_eq!((pool.pending(), pool.frontiers().count()), (0, 0));
    let live = pool.request(puzzle.request());
    pool.cancel(cancelled);
    assert_eq!((pool.poll(cancelled), pool.partial(cancelled)), (PathStatus::Unknown, vec![]));
    puzzle.check(&puzzle.finish(&mut pool, live, 20));
    assert_eq!(pool.poll(live), PathStatus::Unknown);
    assert_eq!(PathPool::default().poll(live), PathStatus::Unknown);
}

#[test]
fn a_paused_search_is_no_larger_on_a_larger_map() {
    let [small, large] = [100, 1000].map(|side| {
        let mut puzzle = long_detour(20);
        puzzle.costs = CostMap::new(side, side, |tile| u8::from(tile.x != 5 || tile.y > 90));
        puzzle.goals = vec![Tile::new(10, 0)];
        let mut pool = PathPool::default();
        pool.request(puzzle.request());
        puzzle.work(&mut pool, 80);
        assert_eq!(pool.pending(), 1);
        bytes(&pool).len()
    });
    assert_eq!(small, large);
}

#[test]
fn a_pool_restored_or_cloned_while_paused_goes_on_bit_for_bit() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let mut puzzle = Puzzle::new(random);
        let mut pools: [PathPool; 3] = Default::default();
        let mut tickets = Vec::new();
        for _ in 0..60 {
            let [start, goal, edit] = [(); 3].map(|()| any_tile(random, &puzzle.costs));
            let mut request = PathRequest::new(0, start, [goal]);
            request.priority = random.u8(0..4);
            tickets.push(pools.each_mut().map(|pool| pool.request(request.clone()))[0]);
            let (budget, polled) = (random.u32(1..300), tickets[random.usize(..tickets.len())]);
            let edit = Area::spanning(edit, edit);
            let edited = random.u8(0..8) == 0 && puzzle.costs.update(edit, |_| random.u8(0..2));
            let outcomes = pools.each_mut().map(|pool| {
                if edited {
                    pool.terrain_changed(0, edit);
                }
                puzzle.work(pool, budget);
                (pool.poll(polled), bytes(pool))
            });
            assert!(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2], "seed {seed}");
            pools[1] = postcard::from_bytes(&outcomes[1].1).unwrap();
            pools[2] = pools[2].clone();
        }
    }
}

#[test]
fn a_pool_that_is_given_its_paths_back_stops_allocating() {
    let puzzles: Vec<_> = (0..60).map(|seed| Puzzle::new(&mut Rng::with_seed(seed))).collect();
    let mut pool = PathPool::default();
    let mut solve_all = || {
        let mut tiles = 0;
        for puzzle in &puzzles {
            let ticket = pool.request(puzzle.request());
            puzzle.work(&mut pool, 20);
            let partial = pool.partial(ticket);
            pool.recycle(partial);
            if let PathStatus::Found(path) | PathStatus::Obstructed(path) =
                puzzle.finish(&mut pool, ticket, 500)
            {
                tiles += path.len();
                pool.recycle(path);
            }
        }
        assert!(tiles > 500);
    };
    let counts = [(); 3].map(|()| allocation_counter::measure(&mut solve_all).count_total);
    assert!(counts[0] > 0 && counts[2] == 0, "{counts:?}");
}
