//! Drawing between ticks.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use glam::{Vec2, Vec3};

use crate::{Engine, Space};

/// The way of one entity through the last tick.
#[derive(Clone, Copy)]
pub(crate) struct Glide {
    pub entity: Entity,
    pub places: [Vec3; 2],
    pub facings: [Vec2; 2],
}

/// Those of all that moved. The rest are not touched.
#[derive(Resource, Default)]
pub(crate) struct Glides {
    list: Vec<Glide>,
    /// How far through the tick their transforms are.
    shown: Option<f32>,
}

impl Glide {
    /// A transform's scale is the game's own, and is kept.
    #[inline]
    pub fn at(&self, share: f32, space: &Space, old: Transform) -> Transform {
        let translation = self.places[1].lerp(self.places[0], 1.0 - share);
        let rotation = space.rotation(self.facings[1].lerp(self.facings[0], 1.0 - share));
        Transform { translation, rotation, ..old }
    }
}

impl Glides {
    pub fn clear(&mut self) {
        self.list.clear();
        self.shown = None;
    }

    #[inline]
    pub fn push(&mut self, glide: Glide) {
        self.list.push(glide);
    }
}

pub(crate) fn interpolate(
    (now, tick): (Res<Time>, Res<Time<Fixed>>),
    space: Res<Space>,
    mut engine: ResMut<Engine>,
    mut glides: ResMut<Glides>,
    mut transforms: Query<&mut Transform>,
) {
    let since = now.elapsed().saturating_sub(engine.landed).div_duration_f32(tick.timestep());
    let share = if engine.is_paused { 1.0 } else { since.min(1.0) };
    engine.between = share;
    if glides.shown.replace(share) != Some(share) {
        for glide in &glides.list {
            if let Ok(mut transform) = transforms.get_mut(glide.entity) {
                *transform = glide.at(share, &space, *transform);
            }
        }
    }
}
