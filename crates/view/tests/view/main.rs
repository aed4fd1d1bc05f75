//! What is drawn, checked on the pixels.

use std::collections::BTreeSet;

use warband::{Area, Team, Terrain, Tile, TileMap, Vec2, built_in_rules};
use warband_view::{Animation, Artist, Camera, Color, Figure, Image, Projection};

const PROJECTIONS: [Projection; 2] = [Projection::TopDown, Projection::Isometric];

fn meadow(side: i32) -> TileMap {
    TileMap::filled(side, side, Terrain::GROUND).unwrap()
}

fn camera(centre: f32, zoom: f32, projection: Projection) -> Camera {
    Camera { centre: Vec2::splat(centre), zoom, size: Vec2::new(160.0, 120.0), projection }
}

fn draw(artist: &mut Artist, camera: Camera, map: &TileMap, figures: &[Figure]) -> Image {
    let mut canvas = artist.canvas(camera);
    canvas.ground(map);
    canvas.figures(map, figures.iter().copied());
    canvas.into_image()
}

#[test]
fn zooming_keeps_the_ground_under_the_cursor() {
    let mut random = fastrand::Rng::with_seed(1);
    for projection in PROJECTIONS {
        let mut camera = camera(40.0, 10.0, projection);
        for _ in 0..100 {
            let cursor = Vec2::new(random.f32(), random.f32()) * camera.size;
            let ground = camera.to_world(cursor);
            camera.zoom_at(cursor, 0.5 + random.f32() * 1.1);
            assert!(camera.to_screen(ground).distance(cursor) < 0.05);
            assert!(camera.visible_area().contains(Tile::containing(ground)));
        }
    }
}

#[test]
fn an_edited_map_looks_the_same_as_one_drawn_afresh() {
    let mut random = fastrand::Rng::with_seed(2);
    let terrains: Vec<_> = ".SWT@#=BBW~".chars().filter_map(Terrain::from_symbol).collect();
    for (zoom, projection) in [1.0, 5.0, 12.0].into_iter().zip(PROJECTIONS.into_iter().cycle()) {
        let (mut map, mut artist) = (meadow(48), Artist::default());
        let camera = camera(16.0, zoom, projection);
        let before = draw(&mut artist, camera, &map, &[]);
        let mut after = before.clone();
        for _ in 0..25 {
            let area =
                Area::new(random.i32(8..22), random.i32(8..22), random.i32(1..5), random.i32(1..5));
            map.fill(area, terrains[random.usize(..terrains.len())]);
            after = draw(&mut artist, camera, &map, &[]);
        }
        assert!(after != before);
        assert!(after == draw(&mut Artist::default(), camera, &map, &[]), "at zoom {zoom}");
    }
}

#[test]
fn every_kind_has_a_silhouette_of_its_own_and_those_that_move_show_their_facing() {
    let (rules, map, mut artist) = (built_in_rules(), meadow(16), Artist::default());
    for projection in PROJECTIONS {
        let camera = camera(8.0, 14.0, projection);
        let empty = draw(&mut artist, camera, &map, &[]);
        let mut silhouettes = BTreeSet::new();
        for kind in rules.kinds() {
            for facing in
                [Vec2::X, -Vec2::X].into_iter().take(if kind.is_structure() { 1 } else { 2 })
            {
                let mut figure = Figure::new(&rules, kind, Team::new(1), camera.centre);
                figure.facing = facing;
                let image = draw(&mut artist, camera, &map, &[figure]);
                let covered: Vec<bool> =
                    image.pixels().iter().zip(empty.pixels()).map(|(a, b)| a != b).collect();
                assert!(covered.contains(&true) && silhouettes.insert(covered), "{}", kind.name);
            }
        }
    }
}

#[test]
fn what_is_off_the_screen_costs_no_quads() {
    let (rules, mut artist) = (built_in_rules(), Artist::default());
    let mut quads = |side: i32| {
        let map = TileMap::filled(side, side, Terrain::TREES).unwrap();
        let figure =
            |tile: Tile| Figure::new(&rules, &rules.kinds()[0], Team::new(1), tile.centre());
        let mut canvas = artist.canvas(camera(16.0, 16.0, Projection::TopDown));
        canvas.ground(&map);
        canvas.figures(&map, map.bounds().tiles().map(figure));
        canvas.quad_count()
    };
    assert_eq!(quads(32), quads(300));
}

#[test]
fn a_translucent_fill_covers_its_area_exactly_once() {
    let mut artist = Artist::default();
    let mut canvas = artist.canvas(camera(0.0, 10.0, Projection::TopDown));
    canvas.fill(Area::new(-2, -2, 4, 4), Color::WHITE.faded(0.5));
    let image = canvas.into_image();
    let covered: Vec<_> = image.pixels().iter().filter(|&&pixel| pixel != Color::VOID).collect();
    assert_eq!(covered.len(), 40 * 40);
    assert!(covered.iter().all(|&pixel| pixel == covered[0]));
}

/// Dichromats keep the axis from blue to yellow, and lightness.
#[test]
fn the_first_teams_differ_without_telling_red_from_green() {
    let seen = |team| {
        let [red, green, blue, _] = Color::of_team(Team::new(team)).0.map(f32::from);
        Vec2::new((red + green) / 2.0, blue)
    };
    for one in 0..8 {
        (0..one)
            .for_each(|other| assert!(seen(one).distance(seen(other)) > 35.0, "{one}, {other}"));
    }
    assert!(seen(1).distance(seen(2)) > 200.0);
}

#[test]
fn a_decoded_animation_shows_the_frames_that_went_in() {
    let (mut map, mut artist) = (meadow(16), Artist::default());
    let mut animation = Animation::new([160, 120]).unwrap();
    let frames = [Terrain::GROUND, Terrain::WATER, Terrain::WATER, Terrain::TREES].map(|terrain| {
        map.fill(Area::new(6, 6, 4, 4), terrain);
        draw(&mut artist, camera(8.0, 12.0, Projection::TopDown), &map, &[])
    });
    frames.iter().for_each(|frame| animation.push(frame, 10).unwrap());
    let file = animation.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut decoder, mut shown) = (options.read_info(&file[..]).unwrap(), vec![[0; 4]; 160 * 120]);
    for frame in frames {
        let decoded = decoder.read_next_frame().unwrap().unwrap().buffer.as_chunks::<4>().0;
        shown
            .iter_mut()
            .zip(decoded)
            .filter(|(_, new)| new[3] > 0)
            .for_each(|(old, new)| *old = *new);
        let channels = shown.iter().flatten().zip(frame.pixels().iter().flat_map(|pixel| pixel.0));
        let error: usize = channels.map(|(a, b)| usize::from(a.abs_diff(b))).sum();
        assert!(error < 2 * 4 * shown.len(), "a mean error of {}", error / (4 * shown.len()));
    }
}
