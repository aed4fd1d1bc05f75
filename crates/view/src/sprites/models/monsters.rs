//! The creatures of the siege and the arena.

use super::soldiers::{helmet, on_legs, weapon_arm};
use super::{BONE, Color, DARK_WOOD, EMBER, GOLD, IRON, Model, Pose, SOOT, STEEL, WOOD};

const ROT: Color = Color::hex(0x8fb573);
const BRIMSTONE: Color = Color::hex(0xd23b2a);
const HIDE: Color = Color::hex(0xc79a62);
const WITCHLIGHT: Color = Color::hex(0x8dffa0);

pub fn hammer_knight(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, STEEL, |model| {
        model.taper([0.0, 0.0, -0.08], [0.0, 0.0, 0.42], [0.21, 0.22], STEEL);
        model.taper([0.0, 0.0, -0.14], [0.0, 0.0, 0.2], [0.26, 0.225], team);
        model.sheet(
            &[[-0.2, 0.2, 0.44], [-0.2, -0.2, 0.44], [-0.42, -0.3, -0.25], [-0.42, 0.3, -0.25]],
            team,
        );
        model.paired(|model| model.ball([0.0, 0.26, 0.4], 0.13, GOLD));
        helmet(model, 0.6, team);
        model.rod([0.0, -0.27, 0.34], [0.14, -0.32, 0.08], 0.065, STEEL);
        weapon_arm(model, pose, STEEL, |model| {
            model.rod([0.0, 0.0, -0.1], [0.0, 0.0, 0.65], 0.035, WOOD);
            model.block([0.0, 0.0, 0.68], [0.2, 0.11, 0.12], IRON);
            model.block([0.0, 0.0, 0.68], [0.05, 0.12, 0.13], GOLD);
        });
    });
}

pub fn crab(model: &mut Model, team: Color, pose: Pose) {
    let shell = team.mixed(Color::hex(0xff8a4a), 0.5);
    model.egg([0.0, 0.0, 0.24], [0.25, 0.33, 0.14], shell);
    for side in [-1.0, 1.0] {
        for (x, lead) in [(-0.18, 1.0), (-0.04, -1.0), (0.1, 1.0)] {
            let knee = [x * 1.3, side * 0.42, 0.28];
            model.rod([x, side * 0.24, 0.22], knee, 0.028, shell);
            let foot = [x * 1.6 + pose.stride() * lead * side * 0.1, side * 0.5, 0.0];
            model.spike(knee, foot, 0.03, shell);
        }
    }
    model.paired(|model| {
        let claw = pose.pick([0.36, 0.24, 0.3], [0.25, 0.3, 0.5], [0.5, 0.13, 0.28]);
        model.rod([0.15, 0.22, 0.24], claw, 0.04, shell);
        model.egg(claw, [0.15, 0.085, 0.09], shell.mixed(BONE, 0.35));
        model.ball([0.19, 0.08, 0.41], 0.05, Color::WHITE);
        model.ball([0.225, 0.08, 0.42], 0.028, SOOT);
    });
}

pub fn eel(model: &mut Model, team: Color, pose: Pose) {
    let skin = Color::hex(0x3fae9f);
    for coil in 0..7 {
        let along = coil as f32;
        let sway = (along * 1.1 + pose.stride() * 1.5).sin() * 0.13;
        model.ball([0.1 - along * 0.11, sway, 0.12], 0.15 - along * 0.013, skin);
    }
    let head = pose.pick([0.25, 0.0, 0.72], [0.1, 0.0, 0.78], [0.42, 0.0, 0.6]);
    model.taper([0.1, 0.0, 0.1], head, [0.15, 0.1], skin);
    model.hinged(head, 0.0, |model| {
        model.egg([0.06, 0.0, 0.0], [0.2, 0.12, 0.11], skin);
        model.paired(|model| {
            model.ball([0.12, 0.09, 0.06], 0.035, EMBER);
            model.sheet(&[[0.0; 3], [-0.14, 0.3, 0.2], [-0.14, 0.26, -0.16]], team);
        });
    });
}

pub fn zombie(model: &mut Model, _: Color, pose: Pose) {
    on_legs(model, pose, Color::hex(0x4a4a5c), |model| {
        model.taper([0.0, 0.0, -0.08], [0.1, 0.0, 0.4], [0.19, 0.21], Color::hex(0x6d5a7a));
        model.ball([0.2, 0.03, 0.54], 0.16, ROT);
        model.paired(|model| {
            model.rod([0.1, 0.22, 0.34], [0.55, 0.18, 0.36], 0.06, ROT);
            model.ball([0.33, 0.07, 0.58], 0.035, EMBER);
        });
    });
}

pub fn demon(model: &mut Model, _: Color, pose: Pose) {
    on_legs(model, pose, SOOT, |model| {
        model.taper([0.0, 0.0, -0.08], [0.0, 0.0, 0.42], [0.15, 0.23], BRIMSTONE);
        model.ball([0.05, 0.0, 0.56], 0.15, BRIMSTONE);
        model.spike([-0.1, 0.0, 0.0], [-0.6, 0.1, -0.25], 0.05, BRIMSTONE);
        model.paired(|model| {
            model.spike([0.05, 0.09, 0.65], [0.08, 0.2, 0.95], 0.05, BONE);
            model.ball([0.18, 0.06, 0.59], 0.03, EMBER);
            let wing =
                [[-0.14, 0.05, 0.35], [-0.3, 0.4, 0.85], [-0.4, 0.66, 0.4], [-0.25, 0.3, 0.05]];
            model.sheet(&wing, BRIMSTONE.mixed(SOOT, 0.5));
        });
        weapon_arm(model, pose, BRIMSTONE, |model| model.ball([0.0, 0.0, 0.12], 0.1, EMBER));
    });
}

pub fn skeleton(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, BONE, |model| {
        model.rod([0.0, 0.0, -0.05], [0.0, 0.0, 0.5], 0.04, BONE);
        model.taper([0.0, 0.0, -0.1], [0.0, 0.0, 0.03], [0.18, 0.13], team);
        for (height, width) in [(0.16, 0.15), (0.27, 0.19), (0.38, 0.22)] {
            model.egg([0.02, 0.0, height], [0.12, width, 0.035], BONE);
        }
        skull(model, [0.03, 0.0, 0.6]);
        model.rod([0.0, -0.22, 0.38], [0.1, -0.3, 0.0], 0.035, BONE);
        weapon_arm(model, pose, BONE, |model| model.rod([0.0; 3], [0.0, 0.0, 0.35], 0.04, BONE));
    });
}

pub fn necromancer(model: &mut Model, _: Color, pose: Pose) {
    let robe = Color::hex(0x4b2a78);
    model.taper([0.0, 0.0, 0.05], [0.0, 0.0, 0.95], [0.36, 0.16], robe);
    model.ball([-0.05, 0.0, 1.08], 0.19, robe);
    model.spike([-0.05, 0.0, 1.15], [-0.22, 0.0, 1.5], 0.16, robe);
    skull(model, [0.05, 0.0, 1.05]);
    model.hinged([0.25, 0.3, 0.7], pose.pick(0.0, -0.2, 0.5), |model| {
        model.rod([0.0, 0.0, -0.7], [0.0, 0.0, 0.7], 0.03, DARK_WOOD);
        model.ball([0.0, 0.0, 0.78], 0.11, WITCHLIGHT);
    });
}

pub fn ogre(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, HIDE, |model| {
        model.taper([0.0, 0.0, -0.18], [0.0, 0.0, 0.02], [0.29, 0.27], team);
        model.egg([0.04, 0.0, 0.2], [0.3, 0.3, 0.3], HIDE);
        model.ball([0.15, 0.0, 0.55], 0.14, HIDE);
        model.paired(|model| {
            model.ball([0.0, 0.27, 0.38], 0.14, IRON);
            model.spike([0.26, 0.06, 0.5], [0.32, 0.08, 0.63], 0.025, BONE);
            model.ball([0.265, 0.05, 0.6], 0.02, SOOT);
        });
        model.rod([0.0, -0.32, 0.34], [0.14, -0.4, -0.05], 0.09, HIDE);
        weapon_arm(model, pose, HIDE, |model| {
            model.taper([0.0, 0.0, -0.08], [0.0, 0.0, 0.6], [0.04, 0.12], DARK_WOOD);
        });
    });
}

pub(super) fn skull(model: &mut Model, centre: [f32; 3]) {
    model.hinged(centre, 0.0, |model| {
        model.ball([0.0; 3], 0.15, BONE);
        model.block([0.07, 0.0, -0.12], [0.06, 0.07, 0.04], BONE);
        model.paired(|model| model.ball([0.11, 0.06, 0.02], 0.045, SOOT));
    });
}
