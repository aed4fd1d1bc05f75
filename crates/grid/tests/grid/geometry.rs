//! Discs and lines of sight against walls.

use fastrand::Rng;
use glam::Vec2;
use warband_grid::{Area, Grid, NavLayer, Terrain, Tile, TileMap};

use crate::{any_grid, any_point, walker};

/// How far a point is from the nearest blocked tile, up to 2.
fn room(nav_layer: &NavLayer, point: Vec2) -> f32 {
    let walls = Area::around(point, 2.0).tiles().filter(|&tile| !nav_layer.is_open(tile));
    walls.map(|wall| wall.nearest_point(point).distance(point)).fold(2.0, f32::min)
}

/// Points along a line, a fiftieth of a tile apart at most.
fn samples(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> + Clone {
    let count = (from.distance(to) * 50.0) as u32 + 1;
    (0..=count).map(move |index| from.lerp(to, index as f32 / count as f32))
}

/// A wall along the diagonal whose tiles touch only at their corners. Points with `x > y` lie on
/// one side of it.
fn seamed() -> Grid {
    let mut map = TileMap::filled(12, 12, Terrain::GROUND).unwrap();
    (0..12).for_each(|along| map.fill(Area::new(along, along, 1, 1), Terrain::ROCK));
    Grid::new(map)
}

#[test]
fn a_line_is_clear_when_a_disc_fits_all_along_it() {
    let mut outcomes = [0; 2];
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = any_grid(random);
        let id = grid.nav_layer_for(&walker(1));
        let nav_layer = grid.nav_layer(id);
        for _ in 0..60 {
            let (from, radius) = (any_point(random, grid.bounds()), 0.1 + 1.4 * random.f32());
            let reach = random.choice([0.0, 2.0, 15.0]).unwrap();
            let to = any_point(random, Area::around(from, reach));
            let least = samples(from, to).map(|point| room(nav_layer, point)).fold(2.0, f32::min);
            if (least - radius).abs() > 0.02 {
                assert_eq!(
                    nav_layer.is_clear(from, to, radius),
                    least > radius,
                    "{from} {to} {radius}"
                );
                outcomes[usize::from(least > radius)] += 1;
            }
            let here = room(nav_layer, from);
            assert!(
                (here - radius).abs() < 0.01 || nav_layer.fits(from, radius) == (here > radius)
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn a_sliding_disc_never_enters_a_wall_or_crosses_a_seam() {
    let mut travelled = 0.0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = if seed % 2 == 0 { seamed() } else { any_grid(random) };
        let id = grid.nav_layer_for(&walker(1));
        let nav_layer = grid.nav_layer(id);
        let radius = random.choice([0.05, 0.3, 0.5, 0.9, 1.5]).unwrap();
        let mut at = any_point(random, grid.bounds());
        if room(nav_layer, at) < radius {
            continue;
        }
        let region = nav_layer.nodes().region(Tile::containing(at));
        for _ in 0..200 {
            let to = any_point(random, Area::around(at, 2.0));
            let end = nav_layer.slide(at, to, radius);
            assert!(room(nav_layer, end) > radius - 0.005, "{at} {to} {radius}");
            assert_eq!(
                nav_layer.nodes().region(Tile::containing(end)),
                region,
                "{at} {to} {radius}"
            );
            assert!(!nav_layer.is_clear(at, to, radius + 0.01) || end.distance(to) < 0.001);
            (travelled, at) = (travelled + at.distance(end), end);
        }
    }
    assert!(travelled > 10_000.0);
}

#[test]
fn sight_is_symmetric_and_stopped_only_by_opaque_tiles_on_the_line() {
    let mut outcomes = [0; 2];
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let grid = any_grid(random);
        for _ in 0..60 {
            let (from, to) = (any_point(random, grid.bounds()), any_point(random, grid.bounds()));
            let blocks =
                |tile| grid.is_opaque(tile) && ![from, to].map(Tile::containing).contains(&tile);
            let mut near = samples(from, to).map(|point| Area::around(point, 0.02).tiles());
            let sees = grid.sees(from, to);
            assert_eq!(sees, grid.sees(to, from));
            if sees {
                assert!(!near.any(|mut tiles| tiles.all(blocks)), "{from} {to}");
            } else {
                assert!(near.flatten().any(blocks), "{from} {to}");
            }
            outcomes[usize::from(sees)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn sight_does_not_pass_a_seam() {
    let (grid, random) = (seamed(), &mut Rng::with_seed(0));
    for _ in 0..20_000 {
        let ends = [(); 2].map(|()| any_point(random, grid.bounds()));
        let [one, other] = ends.map(Tile::containing);
        if one.x > one.y && other.x < other.y {
            assert!(!grid.sees(ends[0], ends[1]), "{ends:?}");
        }
    }
}

#[test]
fn a_coordinate_that_is_no_number_lies_far_outside_on_any_processor() {
    let far = 1 << 29;
    for (x, tile) in [(f32::NAN, -far), (-f32::NAN, -far), (f32::INFINITY, far), (-1e30, -far)] {
        assert_eq!(Tile::containing(glam::Vec2::new(x, -0.5)), Tile::new(tile, -1));
    }
}
