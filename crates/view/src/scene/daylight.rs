//! Day and night: a wash over the map, which thins round whatever gives light.

use warband::minds::{Hour, TimeOfDay};

use super::Scene;
use crate::{Canvas, Color, Look};

const NIGHT: Color = Color::hex(0x060c34);
const TWILIGHT: Color = Color::hex(0xa8401e);
/// Every tile asks every lamp, so a town's further ones stay dark.
const MOST_LAMPS: usize = 48;

/// From 0 by day to 1 at night.
fn darkness(hour: Hour) -> f32 {
    match hour.time {
        TimeOfDay::Day => 0.0,
        TimeOfDay::Dusk => hour.progress,
        TimeOfDay::Night => 1.0,
        TimeOfDay::Dawn => 1.0 - hour.progress,
    }
}

impl Canvas<'_> {
    pub(super) fn nightfall(&mut self, scene: &Scene, between: f32) {
        let Some(darkness) = scene.hour.map(darkness).filter(|&darkness| darkness > 0.0) else {
            return;
        };
        let camera = self.camera;
        let lamps = scene.units.iter().filter_map(|unit| {
            let reach = match unit.figure.look {
                Look::Crystal | Look::TownHall => 8.0,
                Look::Tower => 5.5,
                _ if scene.hero == Some(unit.id) => 4.5,
                _ => return None,
            };
            let at = scene.figure(unit, between).position;
            camera.sees(at, reach).then_some((at, reach))
        });
        let lamps: Vec<_> = lamps.take(MOST_LAMPS).collect();
        let sky = TWILIGHT.mixed(NIGHT, darkness);
        self.wash(scene.map.bounds(), |tile| {
            let shade = lamps.iter().fold(1.0, |shade: f32, &(at, reach)| {
                shade * (0.12 + tile.centre().distance_squared(at) / (reach * reach)).min(1.0)
            });
            sky.faded(0.62 * darkness.sqrt() * shade)
        });
    }
}
