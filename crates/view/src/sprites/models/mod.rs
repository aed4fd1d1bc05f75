//! The models of every look and prop.

mod buildings;
mod fixtures;
mod flyers;
mod machines;
mod monsters;
mod props;
mod soldiers;

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};

use super::model::Model;
use super::{HEADINGS, Look, Pose, Subject};
use crate::Color;
pub use props::Prop;

const STEEL: Color = Color::hex(0xcfd6df);
const IRON: Color = Color::hex(0x555a66);
const GOLD: Color = Color::hex(0xf0c24b);
const WOOD: Color = Color::hex(0xa87a45);
const DARK_WOOD: Color = Color::hex(0x63432a);
const BONE: Color = Color::hex(0xf3ecd6);
const STONE: Color = Color::hex(0xb9b4a9);
const DARK_STONE: Color = Color::hex(0x8a867f);
const SOOT: Color = Color::hex(0x26221f);
const EMBER: Color = Color::hex(0xffc23a);

pub fn of(subject: Subject) -> Model {
    let mut model = Model::default();
    match subject {
        Subject::Prop(prop, variant) => props::prop(&mut model, prop, variant),
        Subject::Unit { look, pose: Pose::Fallen, .. } if look.is_building() => {
            props::rubble(&mut model, look.radius());
        }
        Subject::Unit { look, team, pose, heading } => {
            let mut stance =
                Affine3A::from_rotation_z(TAU * f32::from(heading) / f32::from(HEADINGS));
            if look.radius() < 0.5 {
                // Stout figures fill their discs, and can be told apart from afar.
                stance *= Affine3A::from_scale(Vec3::new(1.15, 1.22, 1.0));
            }
            if pose == Pose::Fallen {
                stance *= Affine3A::from_scale(Vec3::new(0.9, 0.9, 0.45));
                if look.radius() < 0.5 && look.height() > 1.0 {
                    stance *= Affine3A::from_translation(Vec3::new(0.5, 0.0, 0.2))
                        * Affine3A::from_rotation_y(-1.5);
                }
            }
            model.moved(stance, |model| unit(model, look, team, pose));
        }
    }
    model
}

fn unit(model: &mut Model, look: Look, team: Color, pose: Pose) {
    match look {
        Look::Footman => soldiers::footman(model, team, pose),
        Look::Archer => soldiers::archer(model, team, pose),
        Look::Knight => soldiers::knight(model, team, pose),
        Look::Grunt => soldiers::grunt(model, team, pose),
        Look::AxeThrower => soldiers::axe_thrower(model, team, pose),
        Look::Ballista => machines::ballista(model, team, pose),
        Look::Catapult => machines::catapult(model, team, pose),
        Look::Juggernaut => machines::juggernaut(model, team, pose),
        Look::Gryphon => flyers::gryphon(model, team, pose),
        Look::Dragon => flyers::dragon(model, team, pose),
        Look::Tower => buildings::tower(model, team),
        Look::TownHall => buildings::town_hall(model, team),
        Look::HammerKnight => monsters::hammer_knight(model, team, pose),
        Look::Crab => monsters::crab(model, team, pose),
        Look::Eel => monsters::eel(model, team, pose),
        Look::Zombie => monsters::zombie(model, team, pose),
        Look::Demon => monsters::demon(model, team, pose),
        Look::Skeleton => monsters::skeleton(model, team, pose),
        Look::Necromancer => monsters::necromancer(model, team, pose),
        Look::Ogre => monsters::ogre(model, team, pose),
        Look::Crystal => fixtures::crystal(model),
        Look::Wall => fixtures::wall(model, team),
        Look::Gate => fixtures::gate(model, team),
        Look::Brick => fixtures::brick(model),
        Look::Spikes => fixtures::spikes(model),
        Look::Remains => fixtures::remains(model),
        Look::Potion => fixtures::potion(model),
    }
}

/// A pole of this height with a swallow-tailed flag.
fn banner(model: &mut Model, foot: [f32; 3], height: f32, team: Color) {
    model.hinged(foot, 0.0, |model| {
        model.rod([0.0; 3], [0.0, 0.0, height], 0.03, DARK_WOOD);
        let (top, bottom) = ([0.0, 0.0, height], [0.0, 0.0, height - 0.38]);
        model.sheet(&[top, bottom, [-0.62, 0.2, height + 0.02]], team);
        model.sheet(&[top, bottom, [-0.62, 0.14, height - 0.4]], team);
    });
}
