//! Structures. Their doors are on the +y side, which faces the viewer.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{BONE, Color, DARK_STONE, DARK_WOOD, EMBER, GOLD, Model, SOOT, STONE, WOOD, banner};

pub fn tower(model: &mut Model, team: Color) {
    model.roof([0.0; 3], [0.95, 0.95, 0.3], 0.88, DARK_STONE);
    model.taper([0.0, 0.0, 0.3], [0.0, 0.0, 1.9], [0.76, 0.62], STONE);
    model.rod([0.0, 0.0, 1.05], [0.0, 0.0, 1.15], 0.72, DARK_STONE);
    model.taper([0.0, 0.0, 1.75], [0.0, 0.0, 2.1], [0.64, 0.86], DARK_STONE);
    for merlon in 0..10 {
        let Vec2 { x, y } = Vec2::from_angle(TAU * merlon as f32 / 10.0) * 0.74;
        model.block([x, y, 2.2], [0.12, 0.12, 0.14], STONE);
    }
    model.rod([0.0, 0.0, 2.1], [0.0, 0.0, 2.6], 0.42, WOOD);
    model.spike([0.0, 0.0, 2.55], [0.0, 0.0, 3.5], 0.66, team);
    model.ball([0.0, 0.0, 3.5], 0.08, GOLD);
    model.block([0.0, 0.68, 0.58], [0.18, 0.08, 0.28], DARK_WOOD);
    model.block([0.0, 0.62, 1.45], [0.06, 0.06, 0.16], SOOT);
    model.block([0.62, 0.0, 1.45], [0.06, 0.06, 0.16], SOOT);
}

pub fn town_hall(model: &mut Model, team: Color) {
    model.roof([0.0; 3], [1.98, 1.98, 0.2], 0.96, DARK_STONE);
    model.block([0.0, 0.0, 0.55], [1.5, 1.4, 0.4], STONE);
    model.block([0.0, 0.0, 1.25], [1.52, 1.42, 0.32], BONE);
    for place in [-0.95, -0.48, 0.48, 0.95] {
        model.block([place, 0.0, 1.25], [0.04, 1.45, 0.32], DARK_WOOD);
        model.block([0.0, place, 1.25], [1.55, 0.04, 0.32], DARK_WOOD);
    }
    for place in [-0.72, 0.72] {
        model.block([place, 0.0, 1.22], [0.11, 1.44, 0.14], EMBER);
        model.block([0.0, place, 1.22], [1.54, 0.11, 0.14], EMBER);
    }
    for course in 0..4 {
        let (inset, shade) = (course as f32 * 0.26, (course % 2) as f32 * 0.14);
        let size = [1.66 - inset, 1.56 - inset, 0.24];
        model.roof(
            [0.0, 0.0, 1.57 + inset * 0.9],
            size,
            1.0 - 0.3 / size[0],
            team.mixed(Color::BLACK, shade),
        );
    }
    model.block([0.0, 0.0, 2.75], [0.5, 0.5, 0.45], STONE);
    model.block([0.0, 0.0, 2.85], [0.14, 0.52, 0.2], SOOT);
    model.block([0.0, 0.0, 2.85], [0.52, 0.14, 0.2], SOOT);
    model.roof([0.0, 0.0, 3.2], [0.68, 0.68, 0.8], 0.02, team);
    banner(model, [0.0, 0.0, 3.9], 0.75, GOLD);
    for x in [-1.5, 1.5] {
        model.paired(|model| {
            model.taper([x, 1.45, 0.15], [x, 1.45, 1.8], [0.42, 0.36], STONE);
            model.spike([x, 1.45, 1.8], [x, 1.45, 2.65], 0.52, team);
            model.ball([x, 1.45, 2.65], 0.06, GOLD);
        });
    }
    model.block([0.0, 1.55, 0.6], [0.48, 0.25, 0.45], STONE);
    model.block([0.0, 1.76, 0.52], [0.28, 0.06, 0.34], DARK_WOOD);
    model.roof([0.0, 1.55, 1.05], [0.58, 0.34, 0.3], 0.3, team);
}
