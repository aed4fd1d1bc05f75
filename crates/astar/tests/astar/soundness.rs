//! Pools that come from a file, honest and not.

use fastrand::Rng;
use warband_astar::{Area, PathPool, PathRequest, Ticket};

use crate::spoil::spoilt_copies;
use crate::support::{Puzzle, any_tile, long_detour};

fn is_sound(pool: &PathPool, puzzle: &Puzzle) -> bool {
    pool.is_sound(&|map| (map == 0).then_some(&puzzle.costs))
}

fn ask(pool: &mut PathPool, puzzle: &Puzzle, random: &mut Rng) -> Ticket {
    let [start, goal] = [(); 2].map(|()| any_tile(random, &puzzle.costs));
    pool.request(PathRequest::new(0, start, [goal]))
}

#[test]
fn an_honest_pool_is_sound_at_every_pause_whatever_is_edited() {
    let mut paused = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (mut puzzle, mut pool, mut tickets) =
            (Puzzle::new(random), PathPool::default(), vec![]);
        for _ in 0..40 {
            let (tile, weight) = (any_tile(random, &puzzle.costs), random.u8(..3));
            match (random.u8(..6), random.choice(tickets.clone())) {
                (0, Some(ticket)) => pool.cancel(ticket),
                (1, Some(ticket)) => drop(pool.poll(ticket)),
                (2, _) => {
                    let area = Area::new(tile.x, tile.y, 3, 2);
                    puzzle.costs.update(area, |_| weight);
                    pool.terrain_changed(0, area);
                }
                (3, _) => tickets.push(pool.request(puzzle.request())),
                _ => tickets.push(ask(&mut pool, &puzzle, random)),
            }
            puzzle.work(&mut pool, random.u32(..60));
            assert!(is_sound(&pool, &puzzle), "seed {seed}");
            paused += usize::from(pool.frontiers().next().is_some());
        }
    }
    assert!(paused > 1000, "only {paused} had a paused search");
}

#[test]
fn a_pool_is_unsound_on_a_map_that_is_smaller_or_missing() {
    let (puzzle, mut pool) = (long_detour(64), PathPool::default());
    pool.request(puzzle.request());
    puzzle.work(&mut pool, 500);
    assert!(is_sound(&pool, &puzzle));
    assert!(!is_sound(&pool, &long_detour(16)) && !pool.is_sound(&|_| None));
}

#[test]
fn a_spoilt_pool_is_unsound_or_answers_every_request() {
    let mut verdicts = [0; 2];
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let (puzzle, mut pool) = (Puzzle::new(random), PathPool::default());
        let tickets = [(); 6].map(|()| ask(&mut pool, &puzzle, random));
        pool.cancel(tickets[4]);
        while pool.pending() > 0 && pool.frontiers().count() < 4 {
            puzzle.work(&mut pool, 20);
        }
        for mut pool in spoilt_copies(&pool, random.fork()).take(150) {
            let is_sound = is_sound(&pool, &puzzle);
            verdicts[usize::from(is_sound)] += 1;
            if is_sound {
                tickets.into_iter().for_each(|ticket| drop(pool.partial(ticket)));
                pool.terrain_changed(0, Area::new(0, 0, 1, 1));
                ask(&mut pool, &puzzle, random);
                // A spoilt debt may take all of one budget.
                (0..2).for_each(|_| puzzle.work(&mut pool, u32::MAX));
                assert_eq!((pool.pending(), pool.waits().count()), (0, 0), "seed {seed}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}
