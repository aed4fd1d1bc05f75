//! Those who fight on foot or on horseback.

use super::{BONE, Color, DARK_WOOD, GOLD, IRON, Model, Pose, STEEL, WOOD};

const SKIN: Color = Color::hex(0xf0bf96);
const ORC: Color = Color::hex(0x7fae4a);
const TROLL: Color = Color::hex(0x6fb7a6);

pub fn footman(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, IRON, |model| {
        model.taper([0.0, 0.0, -0.08], [0.0, 0.0, 0.42], [0.23, 0.2], team);
        model.paired(|model| model.ball([0.0, 0.25, 0.38], 0.125, STEEL));
        helmet(model, 0.6, team);
        model.rod([0.2, -0.24, 0.2], [0.25, -0.28, 0.21], 0.28, STEEL);
        model.rod([0.2, -0.24, 0.2], [0.27, -0.296, 0.214], 0.23, team);
        model.ball([0.27, -0.3, 0.215], 0.065, GOLD);
        weapon_arm(model, pose, STEEL, |model| {
            model.block([0.0, 0.0, 0.09], [0.03, 0.11, 0.025], GOLD);
            model.taper([0.0, 0.0, 0.1], [0.0, 0.0, 0.75], [0.06, 0.025], Color::WHITE);
        });
    });
}

pub fn archer(model: &mut Model, team: Color, pose: Pose) {
    let hood = team.mixed(Color::WHITE, 0.25);
    on_legs(model, pose, DARK_WOOD, |model| {
        model.taper([-0.03, 0.0, -0.14], [0.0, 0.0, 0.42], [0.24, 0.13], team);
        model.ball([0.05, 0.0, 0.52], 0.13, SKIN);
        model.ball([-0.03, 0.0, 0.56], 0.155, hood);
        model.spike([-0.03, 0.0, 0.6], [-0.2, 0.0, 0.88], 0.13, hood);
        model.rod([-0.2, -0.06, 0.05], [-0.22, 0.14, 0.48], 0.065, DARK_WOOD);
        model.rod([-0.22, 0.14, 0.48], [-0.23, 0.2, 0.6], 0.06, BONE);
        let (grip, tilt) = pose.pick(
            ([0.28, -0.17, 0.2], 0.25),
            ([0.42, -0.05, 0.42], -0.4),
            ([0.45, -0.05, 0.42], -0.4),
        );
        model.rod([0.0, -0.15, 0.36], grip, 0.05, SKIN);
        model.hinged(grip, tilt, |model| {
            for end in [-1.0, 1.0] {
                let (bend, tip) = ([-0.04, end * 0.08, end * 0.26], [-0.2, end * 0.15, end * 0.48]);
                model.rod([0.0; 3], bend, 0.038, GOLD);
                model.rod(bend, tip, 0.03, GOLD);
                model.rod(tip, [pose.pick(-0.2, -0.45, -0.2), 0.0, 0.0], 0.01, BONE);
            }
        });
    });
}

pub fn knight(model: &mut Model, team: Color, pose: Pose) {
    let horse = Color::hex(0xe9e2d4);
    for (x, y, lead) in
        [(0.3, 0.12, 1.0), (0.3, -0.12, 0.4), (-0.3, 0.12, -1.0), (-0.3, -0.12, -0.4)]
    {
        model.rod([x, y, 0.5], [x + pose.stride() * lead * 0.24, y, 0.0], 0.06, horse);
    }
    model.egg([0.0, 0.0, 0.62], [0.52, 0.22, 0.22], horse);
    model.roof([-0.04, 0.0, 0.36], [0.38, 0.26, 0.48], 0.72, team);
    model.taper([0.34, 0.0, 0.68], [0.54, 0.0, 1.05], [0.15, 0.09], horse);
    model.taper([0.5, 0.0, 1.08], [0.78, 0.0, 0.9], [0.105, 0.06], STEEL);
    model.spike([-0.48, 0.0, 0.72], [-0.75, 0.0, 0.35], 0.08, DARK_WOOD);
    model.taper([-0.04, 0.0, 0.8], [-0.02, 0.0, 1.24], [0.15, 0.19], STEEL);
    model.paired(|model| model.ball([-0.02, 0.2, 1.2], 0.1, team));
    helmet(model, 1.4, team);
    let (reach, pitch) = pose.pick((0.1, 0.4), (-0.15, 1.4), (0.35, 1.65));
    model.hinged([reach, 0.28, 1.0], pitch, |model| {
        model.taper([0.0, 0.0, -0.3], [0.0, 0.0, 1.1], [0.055, 0.02], BONE);
        model.sheet(&[[0.0, 0.0, 1.0], [0.0, 0.0, 0.75], [-0.34, 0.1, 0.88]], team);
    });
}

pub fn grunt(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, DARK_WOOD, |model| {
        model.taper([0.0, 0.0, -0.12], [0.0, 0.0, 0.16], [0.27, 0.22], team);
        model.egg([0.02, 0.0, 0.28], [0.23, 0.29, 0.24], team);
        model.ball([0.14, 0.0, 0.52], 0.15, ORC);
        model.egg([0.11, 0.0, 0.61], [0.155, 0.16, 0.1], IRON);
        model.paired(|model| {
            model.ball([0.0, 0.3, 0.42], 0.15, team);
            model.spike([0.11, 0.12, 0.62], [0.2, 0.33, 0.88], 0.06, BONE);
        });
        model.rod([0.02, -0.33, 0.35], [0.16, -0.38, 0.04], 0.085, ORC);
        weapon_arm(model, pose, ORC, |model| axe(model, 0.62));
    });
}

pub fn axe_thrower(model: &mut Model, team: Color, pose: Pose) {
    on_legs(model, pose, TROLL, |model| {
        model.taper([0.0, 0.0, -0.1], [0.05, 0.0, 0.42], [0.19, 0.16], team);
        model.ball([0.12, 0.0, 0.55], 0.13, TROLL);
        for lean in [0.1, -0.08, -0.25] {
            model.spike(
                [0.1, 0.0, 0.6],
                [lean, 0.0, 0.98 + lean * 0.3],
                0.09,
                team.mixed(GOLD, 0.3),
            );
        }
        model.paired(|model| model.spike([0.1, 0.1, 0.56], [0.0, 0.34, 0.66], 0.045, TROLL));
        model.rod([0.04, -0.17, 0.38], [0.2, -0.3, 0.12], 0.05, TROLL);
        model.hinged([0.2, -0.3, 0.12], 0.9, |model| axe(model, 0.34));
        weapon_arm(model, pose, TROLL, |model| axe(model, 0.34));
    });
}

/// Two legs, and a body whose origin is at the hips.
pub(super) fn on_legs(model: &mut Model, pose: Pose, legs: Color, body: impl FnOnce(&mut Model)) {
    for side in [-1.0, 1.0] {
        let step = pose.stride() * side * 0.22;
        model.rod([0.0, side * 0.1, 0.45], [step, side * 0.12, 0.04], 0.075, legs);
        model.block([step + 0.04, side * 0.12, 0.04], [0.1, 0.065, 0.045], DARK_WOOD);
    }
    let hips = [pose.pick(0.0, -0.04, 0.12), 0.0, 0.47 - 0.04 * pose.stride().abs()];
    model.hinged(hips, pose.pick(0.04, -0.14, 0.28), body);
}

/// The right arm, and a weapon that points up from its origin in the hand.
pub(super) fn weapon_arm(
    model: &mut Model,
    pose: Pose,
    arm: Color,
    weapon: impl FnOnce(&mut Model),
) {
    let at_rest = [0.2 - 0.1 * pose.stride(), 0.33, 0.14];
    let (hand, pitch) =
        pose.pick((at_rest, 0.5), ([0.0, 0.35, 0.66], -0.8), ([0.38, 0.18, 0.3], 1.4));
    model.rod([0.0, 0.25, 0.36], hand, 0.065, arm);
    model.hinged(hand, pitch, weapon);
}

pub(super) fn helmet(model: &mut Model, height: f32, plume: Color) {
    model.ball([0.0, 0.0, height], 0.165, STEEL);
    model.block([0.12, 0.0, height], [0.045, 0.09, 0.025], Color::BLACK);
    model.egg([-0.05, 0.0, height + 0.18], [0.17, 0.05, 0.1], plume);
}

fn axe(model: &mut Model, length: f32) {
    model.rod([0.0, 0.0, -0.1], [0.0, 0.0, length], 0.035, WOOD);
    model.egg([length * 0.2, 0.0, length * 0.85], [length * 0.3, 0.05, length * 0.28], STEEL);
}
