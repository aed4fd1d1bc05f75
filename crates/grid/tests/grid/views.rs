//! All that is seen from a tile, against one sight line to each.

use fastrand::Rng;
use warband_grid::{Area, Grid, Level};

use crate::{any_area, any_grid, any_tile};

#[test]
fn a_view_holds_the_tiles_that_sight_lines_reach() {
    let mut outcomes = [0; 2];
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let mut map = any_grid(random).terrain().clone();
        for _ in 0..seed % 3 * 6 {
            let level = Level::from_symbol(random.choice(['0', '1', '2', '/']).unwrap()).unwrap();
            map.fill_level(any_area(random, map.bounds(), 20), level);
        }
        let grid = Grid::new(map);
        for most in [3.0, 12.0, 40.0, 128.0] {
            let (eye, sight) = (any_tile(random, grid.bounds()), most * random.f32());
            let (square, is_aloft) = (Area::spanning(eye, eye).grown(sight as i32), seed % 10 == 0);
            let mut seen = vec![0; (square.width as usize).pow(2).div_ceil(64)];
            grid.view_from(eye, sight, is_aloft, &mut seen);
            for (bit, tile) in square.tiles().enumerate() {
                let is_near = tile.distance_squared(eye) as f32 <= sight * sight
                    && grid.bounds().contains(tile);
                let sees = is_near && (is_aloft || grid.sees(eye.centre(), tile.centre()));
                assert_eq!(
                    seen[bit / 64] >> (bit % 64) & 1 == 1,
                    sees,
                    "seed {seed}: {eye:?} to {tile:?}"
                );
                outcomes[usize::from(sees)] += usize::from(is_near);
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50_000), "{outcomes:?}");
}
