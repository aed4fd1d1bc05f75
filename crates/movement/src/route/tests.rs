//! Routes against plain geometry.

use warband_astar::PathFinder;
use warband_grid::{Grid, Mobility, NavLayer, Terrain, TerrainCosts, Tile, TileMap};

use super::*;

fn ground(patches: &[Area], terrain: Terrain) -> NavLayer {
    let mut map = TileMap::filled(40, 40, Terrain::GROUND).unwrap();
    patches.iter().for_each(|&patch| map.fill(patch, terrain));
    let mut grid = Grid::new(map);
    let id = grid.nav_layer_for(&Mobility::new(TerrainCosts::walking(), 0.4));
    grid.nav_layer(id).clone()
}

/// For a formation of this half width.
fn route(ground: &NavLayer, corners: &[[f32; 2]], half: f32) -> Route {
    let corners: Vec<Vec2> = corners.iter().map(|&corner| corner.into()).collect();
    let flanks = Flanks::of([-half, half].into_iter(), 0.4);
    Route::new(&Way::on(ground, 0.4), &corners, flanks, Vec2::X, None)
}

fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// A grid path across the map, before and after string pulling.
fn pulled(ground: &NavLayer) -> Option<(Vec<Vec2>, Vec<Vec2>)> {
    let path = PathFinder::default().find(ground.nodes(), Tile::new(1, 1), [Tile::new(38, 30)])?;
    let mut draft = Draft::default();
    draft.lay(path.iter().map(|&node| ground.node_centre(node)));
    let before = draft.points.clone();
    draft.pull_string(&Way::on(ground, 0.4));
    Some((before, draft.points))
}

#[test]
fn a_pulled_path_is_shorter_and_as_clear() {
    let mut pulled_paths = 0;
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rock = |_| Area::new(random.i32(3..33), random.i32(3..33), 3, random.i32(1..6));
        let ground = ground(&(0..25).map(rock).collect::<Vec<_>>(), Terrain::ROCK);
        let Some((before, after)) = pulled(&ground) else { continue };
        assert_eq!((after.first(), after.last()), (before.first(), before.last()));
        assert!(length(&after) < length(&before), "seed {seed}");
        let mut points = after
            .windows(2)
            .flat_map(|leg| (0..200).map(|n| leg[0].lerp(leg[1], n as f32 / 200.0)));
        assert!(points.all(|point| ground.fits(point, 0.38)), "seed {seed}");
        pulled_paths += 1;
    }
    assert!(pulled_paths > 20);
}

#[test]
fn string_pulling_takes_no_shortcut_through_a_swamp() {
    assert_eq!(pulled(&ground(&[], Terrain::SWAMP)).unwrap().1.len(), 2);
    let swamp = Area::new(10, 8, 20, 16);
    let (_, path) = pulled(&ground(&[swamp], Terrain::SWAMP)).unwrap();
    let mut points = path.windows(2).flat_map(|leg| draft::steps(leg[0], leg[1]));
    assert!(points.all(|point| !swamp.grown(-1).contains(Tile::containing(point))));
}

#[test]
fn a_draft_stops_short_round_its_corners() {
    for (distance, left) in [(0.0, 7.0), (1.0, 6.0), (5.0, 2.0), (9.0, 0.0)] {
        let mut draft = Draft::default();
        draft.lay([Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(3.0, 4.0)]);
        draft.stop_short(distance);
        assert!((length(&draft.points) - left).abs() < 1e-5 && !draft.points.is_empty());
    }
}

#[test]
fn a_point_is_located_by_the_distance_walked_to_it() {
    let route = route(&ground(&[], Terrain::ROCK), &[[5.0, 5.0], [25.0, 5.0], [25.0, 30.0]], 0.0);
    let places = [([3.0, 5.0], -2.0, 0.0), ([12.5, 6.0], 7.5, 1.0), ([27.0, 15.0], 30.0, -2.0)];
    for (point, progress, offset) in places {
        let place = route.locate(point.into(), route.nearest(point.into()));
        assert!((place.progress - progress).abs() < 0.02, "{point:?}: {place:?}");
        assert!((route.offset_of(point.into(), place) - offset).abs() < 1e-4, "{point:?}");
    }
}

#[test]
fn lanes_funnel_through_a_gap_and_open_out_after_it() {
    let ground = ground(&[Area::new(20, 0, 2, 19), Area::new(20, 22, 2, 18)], Terrain::ROCK);
    let route = route(&ground, &[[2.5, 20.5], [38.5, 20.5]], 3.0);
    for (progress, offset) in
        route.stations().iter().flat_map(|it| [(it.distance, -3.0), (it.distance, 3.0)])
    {
        let place = route.place_at(progress, 0);
        let lane = route.lane(place, offset, 0.0);
        assert!(ground.fits(lane, 0.39), "{lane}");
        match (lane.x - 21.0).abs() {
            ..1.0 => assert!(route.is_squeezed(place)),
            7.0.. => assert!((lane.y - 20.5 - offset).abs() < 1e-3 && !route.is_squeezed(place)),
            _ => {}
        }
    }
}
