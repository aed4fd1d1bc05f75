//! The A* pool alone: 200 units ask for a path at once, and each frame gives it a millisecond.
//!
//! The pool counts work and never reads a clock. The game times it, and turns its milliseconds into
//! expansions for the next frame.
#![allow(clippy::disallowed_methods)]

use std::time::Instant;

use warband_astar::{CostMap, PathPool, PathRequest, PathStatus, Tile, path_length};

const MILLISECONDS_A_FRAME: f64 = 1.0;

fn main() {
    // A wall every 32 columns, with a door at the top and the bottom in turn.
    let is_wall = |Tile { x, y }| x % 32 == 31 && if x % 64 == 31 { y > 3 } else { y < 252 };
    let costs = CostMap::new(250, 256, |tile| u8::from(!is_wall(tile)));
    // Paths keep away from a guard, where they can.
    let penalty =
        |_context, tile: Tile| u8::from(tile.distance_squared(Tile::new(110, 128)) < 64) * 5;

    let mut pool = PathPool::default();
    let request = |unit| PathRequest::new(0, Tile::new(2, unit), [Tile::new(245, 255 - unit)]);
    let mut tickets: Vec<_> = (0..200).map(|unit| pool.request(request(unit))).collect();

    let (mut expansions_a_millisecond, mut frames, mut walked) = (2000.0, 0, 0.0);
    while !tickets.is_empty() {
        let budget = ((expansions_a_millisecond * MILLISECONDS_A_FRAME) as u32).max(1);
        let start = Instant::now();
        let spent = pool.work(budget, &|_map| &costs, &penalty);
        let milliseconds = (start.elapsed().as_secs_f64() * 1e3).max(0.001);
        expansions_a_millisecond +=
            (f64::from(spent) / milliseconds - expansions_a_millisecond) / 4.0;

        tickets.retain(|&ticket| match pool.poll(ticket) {
            PathStatus::Pending => true,
            PathStatus::Found(path) => {
                walked += path_length(&path);
                false
            }
            other => panic!("every goal here can be reached, but: {other:?}"),
        });
        frames += 1;
        if frames % 20 == 0 {
            let waiting = tickets.len();
            println!("frame {frames}: {spent} expansions in {milliseconds:.2} ms, {waiting} wait");
        }
    }
    println!("200 paths, {walked:.0} tiles in all, in {frames} frames");
}
