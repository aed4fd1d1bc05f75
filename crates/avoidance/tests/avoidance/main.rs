//! Who gives way to whom, in tables and against plain geometry.

mod looking;
mod passing;
mod right_of_way;

use warband_avoidance::{Gauge, Grid, Length, Mobility, NavLayer, Terrain, TerrainCosts, TileMap};
use warband_grid::Area;

const GAUGE: Gauge = Gauge { radius: 0.4, stride: 0.6 };

/// Forty tiles square, for a body of this radius.
fn ground(rocks: &[Area], radius: f32) -> NavLayer {
    let mut map = TileMap::filled(40, 40, Terrain::GROUND).unwrap();
    rocks.iter().for_each(|&rock| map.fill(rock, Terrain::ROCK));
    let mut grid = Grid::new(map);
    let id = grid.nav_layer_for(&Mobility::new(TerrainCosts::walking(), radius));
    grid.nav_layer(id).clone()
}

/// A wall with a passage of this width, from x = 15 to 25 and from y = 20 down.
fn passage(width: i32, radius: f32) -> NavLayer {
    ground(&[Area::new(15, 0, 10, 20), Area::new(15, 20 + width, 10, 20 - width)], radius)
}

#[test]
fn a_length_follows_size_until_speed_asks_for_more() {
    let of = |radius, stride| Length::radii(4.0).or_strides(2.0).of(Gauge { radius, stride });
    assert_eq!([of(0.5, 0.5), of(2.0, 0.5), of(0.5, 3.0)], [2.0, 8.0, 6.0]);
}
