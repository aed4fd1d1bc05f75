//! A game at one tick as plain data, which can be drawn while the game goes on in another thread.

mod daylight;
mod marks;
mod observer;
mod shots;

use std::sync::Arc;

use glam::Vec2;
use warband::minds::Hour;
use warband::{Fog, KindId, SquadId, Tick, Tile, TileMap, UnitId};

use crate::{Canvas, Color, Figure, Pose};
use marks::Mark;
pub use observer::Observer;
use shots::Shot;

/// Squads have banners at fewer points a tile than this, if each then has so many square points.
const BANNER_ZOOM: f32 = 5.0;
const BANNER_ROOM: f32 = 4000.0;

/// What an [`Observer`] sees of a game.
#[derive(Clone)]
pub struct Scene {
    /// The number of steps taken.
    pub tick: Tick,
    /// The length of a tick.
    pub tick_seconds: f32,
    /// The terrain.
    pub map: Arc<TileMap>,
    /// The units in sight.
    pub units: Vec<Sighting>,
    /// The time of day, if there are days.
    pub hour: Option<Hour>,
    hero: Option<UnitId>,
    /// For each large squad, one of it at its centre, and the share of health that they have left.
    banners: Vec<(Figure, f32)>,
    marks: Vec<Mark>,
    shots: Vec<Shot>,
    fog: Option<Fog>,
}

/// A unit in a [`Scene`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// Which unit.
    pub id: UnitId,
    /// Its squad.
    pub squad: SquadId,
    /// Its kind.
    pub kind: KindId,
    /// How it looks at the end of the tick.
    pub figure: Figure,
    /// The share of its health that is left.
    pub health: f32,
    /// Its health when whole, in a game with a hero and if that is few enough to count.
    pub hearts: Option<u8>,
    is_shielded: bool,
    previous: Vec2,
}

impl Sighting {
    /// How many of its [`Self::hearts`] are left.
    pub fn hearts_left(&self) -> u8 {
        (self.health * f32::from(self.hearts.unwrap_or(0)) - 1e-3).ceil() as u8
    }
}

impl Scene {
    /// How a unit looks at a share `between`, from 0 to 1, of the way through the last tick.
    pub fn figure(&self, unit: &Sighting, between: f32) -> Figure {
        let mut figure = unit.figure;
        figure.position = unit.previous.lerp(figure.position, between);
        // Each unit has a phase of its own, so that a crowd does not move as one.
        let time = self.seconds(between) + (unit.id.number() % 1009) as f32 * 0.37;
        if figure.altitude > 0.0 {
            figure.altitude += 0.1 * (time * 3.0).sin();
        }
        if let Pose::Moving(quarter) = &mut figure.pose {
            *quarter = ((time * 3.4 / figure.radius.max(0.3)) as u32 % 4) as u8;
        }
        figure
    }

    /// What the fog of war lays over a tile: nothing where it is in sight.
    pub fn shroud(&self, tile: Tile) -> Color {
        let opacity = match &self.fog {
            Some(fog) if !fog.is_explored(tile) => 0.58,
            Some(fog) if !fog.is_visible(tile) => 0.36,
            _ => 0.0,
        };
        Color::VOID.faded(opacity)
    }

    fn seconds(&self, between: f32) -> f32 {
        (self.tick.number() as f32 + between) * self.tick_seconds
    }
}

impl Canvas<'_> {
    /// Draws a scene at a share `between`, from 0 to 1, of the way through its last tick. What
    /// `underlay` draws lies on the ground, under the units.
    pub fn scene(&mut self, scene: &Scene, between: f32, underlay: impl FnOnce(&mut Self)) {
        let (camera, now) = (self.camera, scene.seconds(between));
        let marks = || scene.marks.iter().filter(|mark| camera.sees(mark.at, 8.0));
        let units = || scene.units.iter().filter(|unit| camera.sees(unit.figure.position, 20.0));
        self.ground(&scene.map);
        marks().for_each(|mark| mark.draw_on_ground(self, now));
        underlay(self);
        self.figures(&scene.map, units().map(|unit| scene.figure(unit, between)));
        for unit in units().filter(|unit| unit.is_shielded) {
            let Figure { position, radius, altitude, .. } = scene.figure(unit, between);
            self.puff(
                position,
                altitude + radius * 1.5,
                radius * 2.6,
                Color::hex(0x8fd0ff).faded(0.35),
            );
        }
        self.nightfall(scene, between);
        if scene.fog.is_some() {
            // A little wider than the map, for the trees along its edge.
            let map = scene.map.bounds();
            self.wash(map.grown(2), |tile| {
                scene.shroud(Tile::containing(
                    map.nearest_point(tile.centre()).min(map.last().centre()),
                ))
            });
        }
        scene.shots.iter().for_each(|shot| shot.draw(self, between));
        marks().for_each(|mark| mark.draw_in_air(self, now));
        for unit in units().filter(|unit| unit.health < 1.0) {
            if unit.figure.look.is_building() && unit.health < 0.6 {
                self.flames(&unit.figure, now);
            }
            self.health_of(scene, unit, between);
        }
        if camera.zoom < BANNER_ZOOM {
            let banners = || scene.banners.iter().filter(|(it, _)| camera.sees(it.position, 0.0));
            if (banners().count() as f32) < camera.size.element_product() / BANNER_ROOM {
                banners().for_each(|(figure, health)| self.banner(figure, *health));
            }
        }
    }

    /// Draws a unit's hearts, or else its bar.
    pub fn health_of(&mut self, scene: &Scene, unit: &Sighting, between: f32) {
        let figure = scene.figure(unit, between);
        match unit.hearts {
            Some(whole) => self.hearts(&figure, unit.hearts_left(), whole),
            None => self.health_bar(&figure, unit.health),
        }
    }

    fn flames(&mut self, building: &Figure, now: f32) {
        for tongue in 0..12 {
            let age = (now * 0.7 + tongue as f32 / 12.0).fract();
            let at = building.position
                + Vec2::from_angle((tongue % 3) as f32 * 2.2) * building.radius * 0.45;
            let height = building.top() * 0.5 + age * 2.2;
            self.puff(
                at + Vec2::X * age * 0.5,
                height,
                0.4 + age * 0.5,
                Color::hex(0x2b2826).faded(age * (1.0 - age) * 2.4),
            );
            self.puff(at, height, 0.55 - age * 0.4, Color::hex(0xff8a1e).faded(1.0 - age * 2.2));
        }
    }
}
