//! Brushes, lines, fills and symmetry.

use std::collections::BTreeSet;

use warband_grid::{Area, Tile, TileMap};
use warband_tools::shapes::{Symmetry, brush, flood, line};

#[test]
fn a_line_is_the_brush_at_each_step_of_an_unbroken_path() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| Tile::new(random.i32(-9..9), random.i32(-9..9)));
        let (path, width) = (line(from, to, 1), random.i32(1..8));
        assert!(path.starts_with(&[from]) && path.ends_with(&[to]));
        assert!(path.windows(2).all(|pair| pair[0].distance_squared(pair[1]) == 1));
        let dabs: BTreeSet<Tile> = path.iter().flat_map(|&tile| brush(tile, width)).collect();
        assert_eq!(BTreeSet::from_iter(line(from, to, width)), dabs);
    }
}

#[test]
fn a_fill_does_not_leak_through_a_corner() {
    let map = TileMap::from_rows("..@. .@.. @...").unwrap();
    let expected = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| Tile::new(x, y));
    assert_eq!(flood(&map, Tile::new(0, 0)), expected);
}

#[test]
fn twins_lie_about_the_middle() {
    let twins = |symmetry: Symmetry| -> Vec<(i32, i32)> {
        let tiles = symmetry.tiles(Tile::new(1, 0), Area::new(0, 0, 5, 5));
        tiles.skip(1).map(|tile| (tile.x, tile.y)).collect()
    };
    assert_eq!(twins(Symmetry::LeftRight), [(3, 0)]);
    assert_eq!(twins(Symmetry::TopBottom), [(1, 4)]);
    assert_eq!(twins(Symmetry::HalfTurn), [(3, 4)]);
    assert_eq!(twins(Symmetry::QuarterTurn), [(3, 4), (4, 1), (0, 3)]);
}
