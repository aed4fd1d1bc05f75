//! The overlays as gizmos.

use std::collections::BTreeSet;

use bevy_app::{App, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::gizmos::Gizmos;
use glam::{Vec2, Vec3};
use warband::Area;
pub use warband_view::Overlay;
use warband_view::{Camera, Diagram, Shape};

use crate::{AfterTick, Engine, Space, Unit};

/// Tiles above the ground, so that the lines are not lost in it.
const LIFT: f32 = 0.05;

/// What to draw of how the engine thinks.
#[derive(Resource, Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overlays {
    /// Which overlays.
    pub shown: BTreeSet<Overlay>,
    /// The units that they are about. With none they are about all, and queued orders are not drawn.
    pub units: Vec<Entity>,
    /// The part of the map that matters, or `None` for all of it.
    pub area: Option<Area>,
}

/// They are gathered when the game is there, and drawn in every frame.
#[derive(Resource, Default)]
struct Lines(Vec<([Vec3; 2], Color)>);

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Overlays>().init_resource::<Lines>().add_systems(AfterTick, gather);
    let draw = draw.run_if(resource_exists::<GizmoConfigStore>);
    app.add_systems(PostUpdate, (gather.run_if(resource_changed::<Overlays>), draw).chain());
}

fn gather(
    engine: Res<Engine>,
    overlays: Res<Overlays>,
    space: Res<Space>,
    units: Query<&Unit>,
    mut lines: ResMut<Lines>,
) {
    let Some(game) = engine.game() else { return };
    let (map, mut camera) = (game.world().map(), Camera::new(Vec2::splat(1024.0)));
    camera.fit(overlays.area.unwrap_or(map.bounds()));
    let chosen =
        Vec::from_iter(overlays.units.iter().filter_map(|&it| Some(units.get(it).ok()?.id())));
    let diagram = Diagram::of(game, &overlays.shown, &chosen, &camera);
    let place = |point| space.to_world(point, space.ground(map, point) + LIFT);
    lines.0.clear();
    for &meaning in overlays.shown.iter().flat_map(|overlay| overlay.legend()) {
        let [red, green, blue, alpha] = meaning.describe().1.0.map(f32::from);
        let color = Color::srgba(red / alpha, green / alpha, blue / alpha, alpha / 255.0);
        for points in diagram.shapes(meaning).map(outline) {
            lines.0.extend(points.array_windows().map(|ends| (ends.map(place), color)));
        }
    }
}

fn outline(shape: Shape) -> Vec<Vec2> {
    match shape {
        Shape::Line(from, to) => vec![from, to],
        Shape::Arrow(from, to) => {
            let back = (from - to).clamp_length_max(1.2) * 0.4;
            vec![from, to, to + back + back.perp() * 0.7, to + back - back.perp() * 0.7, to]
        }
        Shape::Circle(centre, radius) => {
            let turns = (0..=24).map(|side| side as f32 * std::f32::consts::TAU / 24.0);
            turns.map(|turn| centre + Vec2::from_angle(turn) * radius).collect()
        }
        Shape::Frame(area) | Shape::Tiles(area) => {
            let (low, high) = (area.first().corner(), area.last().corner() + 1.0);
            vec![low, low.with_x(high.x), high, low.with_y(high.y), low]
        }
        _ => Vec::new(),
    }
}

fn draw(lines: Res<Lines>, mut gizmos: Gizmos) {
    lines.0.iter().for_each(|&([from, to], color)| gizmos.line(from, to, color));
}
