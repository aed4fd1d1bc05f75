//! Draws every built-in kind in every pose to `parade.png`.
#![allow(clippy::disallowed_methods)]

use warband::{Team, Terrain, TileMap, Vec2, built_in_rules};
use warband_view::{Artist, Camera, Figure, Pose};

fn main() -> std::io::Result<()> {
    let rules = built_in_rules();
    let mut map = TileMap::filled(44, 24, Terrain::GROUND).expect("the size is allowed");
    for (place, symbol) in (0..).zip("TW@S#=".chars()) {
        let terrain = Terrain::from_symbol(symbol).expect("the symbol is printable");
        map.fill(warband::Area::new(1 + place * 7, 19, 5, 4), terrain);
    }
    let poses = [Pose::Standing, Pose::Moving(1), Pose::WindingUp, Pose::Striking, Pose::Fallen];
    let mut figures = Vec::new();
    for (column, kind) in (0..).zip(rules.kinds()) {
        for (row, pose) in (0..).zip(poses) {
            let at = Vec2::new(2.0 + f32::from(column) * 3.5, 3.5 + f32::from(row) * 3.3);
            let mut figure = Figure::new(&rules, kind, Team::new(1 + (row + column / 5) % 2), at);
            (figure.pose, figure.facing) = (pose, Vec2::from_angle(0.4 + f32::from(row) * 0.8));
            figures.push(figure);
        }
    }
    let mut camera = Camera::new(Vec2::new(1760.0, 960.0));
    camera.fit(map.bounds());
    let mut artist = Artist::default();
    let mut canvas = artist.canvas(camera);
    canvas.ground(&map);
    canvas.figures(&map, figures);
    std::fs::write("parade.png", canvas.into_image().to_png()?)
}
