//! Winged beasts.

use glam::Affine3A;

use super::{BONE, Color, EMBER, GOLD, Model, Pose, STEEL};

pub fn gryphon(model: &mut Model, team: Color, pose: Pose) {
    let fur = Color::hex(0xd2a052);
    model.egg([-0.08, 0.0, 0.2], [0.48, 0.2, 0.2], fur);
    model.egg([0.3, 0.0, 0.28], [0.24, 0.19, 0.2], BONE);
    model.ball([0.54, 0.0, 0.42], 0.14, Color::WHITE);
    model.spike([0.62, 0.0, 0.42], [0.86, 0.0, 0.32], 0.08, GOLD);
    model.sheet(
        &[[-0.45, 0.0, 0.24], [-0.95, 0.22, 0.26], [-1.05, 0.0, 0.3], [-0.95, -0.22, 0.26]],
        team,
    );
    wings(model, pose, |model| {
        model.sheet(
            &[[0.25, 0.0, 0.0], [0.42, 0.5, 0.1], [-0.2, 0.55, 0.06], [-0.25, 0.0, 0.0]],
            BONE,
        );
        for [x, y] in [[0.3, 1.25], [0.0, 1.2], [-0.26, 1.02], [-0.45, 0.75]] {
            model.sheet(
                &[
                    [0.42, 0.48, 0.09],
                    [x + 0.12, y, 0.04],
                    [x - 0.1, y - 0.06, 0.02],
                    [-0.15, 0.35, 0.03],
                ],
                team,
            );
        }
    });
    model.taper([0.0, 0.0, 0.35], [0.03, 0.0, 0.68], [0.15, 0.12], team);
    model.ball([0.04, 0.0, 0.77], 0.11, STEEL);
}

pub fn dragon(model: &mut Model, team: Color, pose: Pose) {
    let hide = team.mixed(Color::BLACK, 0.45);
    let sway = pose.stride() * 0.12;
    model.egg([0.0, 0.0, 0.25], [0.6, 0.28, 0.26], hide);
    model.taper([0.4, 0.0, 0.3], [0.92, 0.0, 0.52], [0.18, 0.11], hide);
    model.taper([0.86, 0.0, 0.55], [1.32, 0.0, 0.44], [0.17, 0.07], team);
    model.taper([-0.45, 0.0, 0.25], [-1.1, sway, 0.18], [0.18, 0.09], hide);
    model.spike([-1.1, sway, 0.18], [-1.7, -sway, 0.25], 0.09, team);
    for x in [0.35, 0.1, -0.15, -0.4, -0.7] {
        model.spike([x, 0.0, 0.35], [x - 0.12, 0.0, 0.68 + x.min(0.0) * 0.25], 0.08, GOLD);
    }
    model.paired(|model| model.spike([0.92, 0.08, 0.62], [0.62, 0.22, 0.86], 0.05, BONE));
    if pose == Pose::Striking {
        model.taper([1.3, 0.0, 0.42], [1.75, 0.0, 0.2], [0.05, 0.2], EMBER);
    }
    wings(model, pose, |model| {
        let wrist = [0.55, 0.75, 0.18];
        let tips = [[0.25, 1.75, 0.0], [-0.35, 1.35, 0.0], [-0.6, 0.8, 0.0], [-0.45, 0.0, 0.0]];
        model.rod([0.25, 0.0, 0.0], wrist, 0.06, hide);
        model.sheet(&[wrist, [0.25, 0.0, 0.0], tips[3]], team);
        for pair in tips.windows(2) {
            let scallop =
                [0, 1, 2].map(|axis| (pair[0][axis] + pair[1][axis]) * 0.39 + wrist[axis] * 0.22);
            model.sheet(&[wrist, pair[0], scallop, pair[1]], team);
            model.taper(wrist, pair[0], [0.045, 0.02], hide);
        }
    });
}

/// Both wings, from a right one that lies flat with its root at the origin.
fn wings(model: &mut Model, pose: Pose, wing: impl Fn(&mut Model)) {
    let flap = Affine3A::from_translation([0.0, 0.12, 0.32].into())
        * Affine3A::from_rotation_x(0.15 + 0.45 * pose.stride());
    model.paired(|model| model.moved(flap, &wing));
}
