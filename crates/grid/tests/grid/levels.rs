//! Cliffs, ramps, and sight across them.

use glam::Vec2;
use warband_grid::{Area, Grid, Level, Terrain, Tile, TileMap};

fn map(terrain: &str, levels: &str) -> TileMap {
    let mut map = TileMap::from_rows(terrain).unwrap();
    for (tile, symbol) in map.bounds().tiles().zip(levels.replace(' ', "").chars()) {
        map.fill_level(Area::spanning(tile, tile), Level::from_symbol(symbol).unwrap());
    }
    map
}

/// A mark for each tile of which something holds.
fn picture(map: &TileMap, holds: impl Fn(Tile) -> bool) -> String {
    let row =
        |y| (0..map.width()).map(|x| if holds(Tile::new(x, y)) { 'x' } else { '.' }).collect();
    (0..map.height()).map(row).collect::<Vec<String>>().join(" ")
}

#[test]
fn a_cliff_is_the_higher_side_of_a_step_that_has_no_ramp() {
    let map = map("..... ..... .....", "00112 0//11 00111");
    assert_eq!(picture(&map, |tile| map.is_cliff(tile)), "..x.x ..... ..x..");
}

#[test]
fn a_ramp_rises_evenly_between_its_ends_though_it_is_cut_into_the_high_ground() {
    let map = map("...... ...... ......", "133333 1////3 133333");
    for tenths in 0..60 {
        let x = tenths as f32 / 10.0;
        let expected = (1.0 + (x - 1.0) / 2.0).clamp(1.0, 3.0);
        assert!((map.height_at(Vec2::new(x, 1.3)) - expected).abs() < 1e-5, "at {x}");
    }
}

#[test]
fn nobody_sees_uphill_or_past_a_hill_and_those_above_see_over_lower_trees() {
    let grid = Grid::new(map("..T.........T..", "0000////1100000"));
    let seen =
        |x| picture(grid.terrain(), |tile| grid.sees(Tile::new(x, 0).centre(), tile.centre()));
    assert_eq!([seen(3), seen(5)], ["..xxxxxx......."; 2]);
    assert_eq!([seen(6), seen(9)], ["xxxxxxxxxxxxxxx"; 2]);
    assert_eq!(seen(10), "..........xxx..");
}

#[test]
fn a_map_that_is_levelled_again_is_the_flat_one() {
    let mut hilly = map("... ...", "01/ 900");
    hilly.fill_level(hilly.bounds(), Level::LOWEST);
    assert_eq!(hilly, TileMap::filled(3, 2, Terrain::GROUND).unwrap());
}
