//! Engines of war.

use super::{
    BONE, Color, DARK_STONE, DARK_WOOD, EMBER, IRON, Model, Pose, SOOT, STEEL, WOOD, banner,
};

pub fn ballista(model: &mut Model, team: Color, pose: Pose) {
    carriage(model, team);
    model.rod([0.0, 0.0, 0.3], [0.0, 0.0, 0.65], 0.12, DARK_WOOD);
    model.hinged([0.0, 0.0, 0.68], -0.12, |model| {
        model.block([0.0; 3], [0.7, 0.08, 0.05], WOOD);
        let tip = [pose.pick(0.2, 0.1, 0.42), 0.8, 0.04];
        model.paired(|model| {
            model.rod([0.52, 0.0, 0.03], [0.45, 0.42, 0.04], 0.07, team);
            model.taper([0.45, 0.42, 0.04], tip, [0.07, 0.04], team);
            model.rod(tip, [pose.pick(-0.45, -0.62, 0.35), 0.0, 0.08], 0.016, BONE);
        });
        if pose != Pose::Striking {
            model.rod([-0.45, 0.0, 0.1], [0.75, 0.0, 0.1], 0.035, BONE);
            model.spike([0.72, 0.0, 0.1], [1.02, 0.0, 0.1], 0.09, STEEL);
        }
    });
}

pub fn catapult(model: &mut Model, team: Color, pose: Pose) {
    carriage(model, team);
    model.paired(|model| {
        model.rod([0.15, 0.3, 0.3], [0.2, 0.3, 0.95], 0.06, WOOD);
        model.rod([0.55, 0.3, 0.3], [0.2, 0.3, 0.9], 0.045, WOOD);
        model.spike([0.55, 0.25, 0.3], [0.92, 0.3, 0.42], 0.08, BONE);
    });
    model.rod([0.2, -0.38, 0.95], [0.2, 0.38, 0.95], 0.1, team);
    model.hinged([0.1, 0.0, 0.4], pose.pick(-1.1, -1.35, 0.05), |model| {
        model.rod([0.0; 3], [0.0, 0.0, 0.9], 0.06, WOOD);
        model.taper([-0.08, 0.0, 0.95], [0.08, 0.0, 0.95], [0.13, 0.23], IRON);
        if pose != Pose::Striking {
            model.ball([0.14, 0.0, 0.95], 0.16, DARK_STONE);
        }
    });
}

/// A rolling fortress with a great gun, and a turret on each side for its arrows.
pub fn juggernaut(model: &mut Model, team: Color, pose: Pose) {
    model.roof([0.0, 0.0, 0.25], [1.1, 0.78, 0.8], 0.85, IRON);
    model.block([0.0, 0.0, 1.05], [0.98, 0.7, 0.1], team);
    model.block([0.0, 0.0, 1.1], [0.88, 0.6, 0.06], DARK_WOOD);
    model.spike([1.0, 0.0, 0.5], [1.7, 0.0, 0.4], 0.3, STEEL);
    model.paired(|model| {
        for x in [-0.72, 0.0, 0.72] {
            model.rod([x, 0.7, 0.36], [x, 0.92, 0.36], 0.36, SOOT);
            model.spike([x, 0.92, 0.36], [x, 1.2, 0.36], 0.15, STEEL);
        }
        model.spike([0.95, 0.5, 0.75], [1.55, 0.75, 1.25], 0.13, BONE);
        model.rod([-0.6, 0.55, 1.1], [-0.6, 0.55, 1.7], 0.26, DARK_WOOD);
        model.spike([-0.6, 0.55, 1.7], [-0.6, 0.55, 2.25], 0.36, team);
    });
    model.egg([0.15, 0.0, 1.3], [0.55, 0.5, 0.55], team);
    model.hinged([pose.pick(0.3, 0.35, 0.05), 0.0, 1.5], -0.35, |model| {
        model.taper([0.0; 3], [0.95, 0.0, 0.0], [0.26, 0.2], SOOT);
        model.rod([0.85, 0.0, 0.0], [1.0, 0.0, 0.0], 0.27, IRON);
        model.rod([0.9, 0.0, 0.0], [1.02, 0.0, 0.0], 0.17, EMBER);
    });
    banner(model, [-0.5, 0.0, 1.1], 1.75, team);
}

fn carriage(model: &mut Model, team: Color) {
    model.block([0.0, 0.0, 0.28], [0.55, 0.3, 0.05], DARK_WOOD);
    model.paired(|model| {
        model.block([0.0, 0.3, 0.34], [0.62, 0.07, 0.08], team);
        for x in [-0.4, 0.4] {
            model.rod([x, 0.38, 0.23], [x, 0.5, 0.23], 0.23, DARK_WOOD);
            model.rod([x, 0.5, 0.23], [x, 0.55, 0.23], 0.08, STEEL);
        }
    });
}
