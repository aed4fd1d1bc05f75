//! What stands or lies on a tile of the siege and the arena.

use glam::{Affine3A, Vec2};

use super::monsters::skull;
use super::{BONE, Color, DARK_STONE, IRON, Model, STEEL, STONE, WOOD};

pub fn crystal(model: &mut Model) {
    let ice = Color::hex(0x7fe8ff);
    model.roof([0.0; 3], [0.98, 0.98, 0.25], 0.8, DARK_STONE);
    model.roof([0.0, 0.0, 1.3], [0.42, 0.42, 1.3], 0.0, ice);
    model.roof([0.0, 0.0, 1.3], [0.42, 0.42, -1.2], 0.2, ice.mixed(Color::hex(0x4a7bff), 0.4));
    for shard in 0..5 {
        let Vec2 { x, y } = Vec2::from_angle(shard as f32 * 1.26) * 0.5;
        let tip = [x * 1.6, y * 1.6, 0.8 + 0.2 * (shard % 3) as f32];
        model.spike([x, y, 0.2], tip, 0.17, ice.mixed(Color::WHITE, 0.3));
    }
}

pub fn wall(model: &mut Model, team: Color) {
    model.block([0.0, 0.0, 0.12], [0.5, 0.5, 0.12], DARK_STONE);
    model.block([0.0, 0.0, 0.42], [0.47, 0.47, 0.18], STONE);
    model.block([0.0, 0.0, 0.62], [0.3, 0.3, 0.03], team);
    for x in [-0.33, 0.33] {
        model.paired(|model| model.block([x, 0.33, 0.7], [0.14, 0.14, 0.1], STONE));
    }
}

pub fn gate(model: &mut Model, team: Color) {
    for (x, y) in (0..9).map(|nth| ((nth % 3 - 1) as f32 * 0.32, (nth / 3 - 1) as f32 * 0.32)) {
        model.block([x, y, 0.33], [0.14, 0.14, 0.33], WOOD);
    }
    model.block([0.0, 0.0, 0.4], [0.48, 0.48, 0.04], IRON);
    model.block([0.0, 0.0, 0.68], [0.16, 0.16, 0.03], team);
}

pub fn brick(model: &mut Model) {
    /// The middle and the half length of each brick of a row, in the two ways that rows are laid.
    const BONDS: [&[(f32, f32)]; 2] =
        [&[(-0.25, 0.21), (0.25, 0.21)], &[(-0.38, 0.08), (0.0, 0.22), (0.38, 0.08)]];
    model.block([0.0, 0.0, 0.22], [0.44, 0.44, 0.22], DARK_STONE);
    for (course, height) in [0.11, 0.37].into_iter().enumerate() {
        for (row, y) in [-0.33, 0.0, 0.33].into_iter().enumerate() {
            let bond = (course + row) % 2;
            let clay = Color::hex(0xb5533c).mixed(Color::hex(0xd9835a), bond as f32 * 0.6);
            for &(x, half) in BONDS[bond] {
                model.block([x, y, height], [half, 0.135, 0.1], clay);
            }
        }
    }
}

pub fn spikes(model: &mut Model) {
    model.block([0.0, 0.0, 0.02], [0.46, 0.46, 0.02], IRON);
    for (x, y) in (0..9).map(|nth| ((nth % 3 - 1) as f32 * 0.3, (nth / 3 - 1) as f32 * 0.3)) {
        model.spike([x, y, 0.04], [x, y, 0.42], 0.08, STEEL);
    }
}

pub fn remains(model: &mut Model) {
    for turn in [0.6, -0.6] {
        model.moved(Affine3A::from_rotation_z(turn), |model| {
            model.rod([-0.38, 0.0, 0.04], [0.38, 0.0, 0.04], 0.04, BONE);
            [-0.38, 0.38].into_iter().for_each(|x| model.ball([x, 0.0, 0.05], 0.07, BONE));
        });
    }
    model.moved(Affine3A::from_rotation_z(1.3) * Affine3A::from_rotation_y(-0.5), |model| {
        skull(model, [0.0, 0.0, 0.2]);
    });
}

pub fn potion(model: &mut Model) {
    model.ball([0.0, 0.0, 0.25], 0.26, Color::hex(0xff3d7a));
    model.rod([0.0, 0.0, 0.45], [0.0, 0.0, 0.68], 0.09, Color::hex(0xdff4ff));
    model.rod([0.0, 0.0, 0.68], [0.0, 0.0, 0.78], 0.07, WOOD);
}
