//! What stands on blocked tiles.

use glam::{Affine3A, Vec2};
use warband::Tile;

use super::{Color, DARK_STONE, DARK_WOOD, Model, SOOT, STONE};
use crate::terrain::chance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prop {
    Pine,
    Oak,
    Boulders,
    Wall,
    Reeds,
}

pub fn prop(model: &mut Model, prop: Prop, variant: u8) {
    let roll = |nth: i32| chance(Tile::new(variant.into(), nth));
    let spot = |nth: i32, reach: f32| Vec2::from_angle(nth as f32 * 2.4 + roll(0) * 6.0) * reach;
    match prop {
        Prop::Pine => {
            let needles = Color::hex(0x235c3c).mixed(Color::hex(0x3f7a3a), roll(1));
            model.rod([0.0; 3], [0.0, 0.0, 0.5], 0.09, DARK_WOOD);
            for (tier, radius) in [(0.0, 0.62), (1.0, 0.48), (2.0, 0.33)] {
                let base = 0.3 + tier * (0.36 + 0.1 * roll(2));
                let color = needles.mixed(Color::hex(0x86b556), tier * 0.12);
                model.spike([0.0, 0.0, base], [0.0, 0.0, base + 0.75], radius, color);
            }
        }
        Prop::Oak => {
            let leaves = Color::hex(0x3f7f35).mixed(Color::hex(0x8ba338), roll(1) * roll(1));
            model.rod([0.0; 3], [0.0, 0.0, 0.7], 0.1, DARK_WOOD);
            for bough in 0..5 {
                let Vec2 { x, y } = spot(bough, 0.3);
                model.ball([x, y, 0.72 + 0.2 * roll(bough + 2)], 0.34, leaves);
            }
            model.ball([0.0, 0.0, 1.12], 0.37, leaves.mixed(Color::hex(0xa9c95c), 0.25));
        }
        Prop::Boulders => {
            let stone = Color::hex(0x77777c).mixed(Color::hex(0x9c978d), roll(1));
            let tilt = Affine3A::from_rotation_z(roll(2) * 1.5) * Affine3A::from_rotation_x(0.15);
            model.moved(tilt, |model| {
                model.roof([0.0; 3], [0.52, 0.47, 0.45 + 0.45 * roll(3)], 0.55, stone)
            });
            for lump in 0..3 {
                let Vec2 { x, y } = spot(lump, 0.33);
                model.egg([x, y, 0.12], [0.26, 0.24, 0.2 + 0.2 * roll(lump + 4)], stone);
            }
        }
        Prop::Wall => {
            for course in 0..3 {
                let stone = DARK_STONE.mixed(STONE, 0.3 + 0.7 * roll(course));
                model.block([0.0, 0.0, 0.12 + 0.24 * course as f32], [0.5, 0.5, 0.12], stone);
            }
            for x in [-0.25, 0.25] {
                model.paired(|model| model.block([x, 0.34, 0.8], [0.14, 0.14, 0.1], STONE));
            }
        }
        Prop::Reeds => {
            for blade in 0..5 {
                let Vec2 { x, y } = spot(blade, 0.12);
                let tip = [x * 2.0, y * 2.0, 0.3 + 0.25 * roll(blade)];
                model.spike([x, y, 0.0], tip, 0.04, Color::hex(0xb4bd62));
            }
        }
    }
}

/// What is left of a building.
pub fn rubble(model: &mut Model, radius: f32) {
    for piece in 0..(radius * radius * 16.0) as i32 {
        let roll = |nth: i32| chance(Tile::new(piece, nth));
        let centre = [(roll(0) - 0.5) * 1.6 * radius, (roll(1) - 0.5) * 1.6 * radius, 0.08];
        let color = [STONE, DARK_STONE, DARK_WOOD, SOOT][piece as usize % 4];
        model.hinged(centre, roll(2), |model| {
            model.block([0.0; 3], [0.1 + 0.2 * roll(3), 0.16, 0.1], color)
        });
    }
}
