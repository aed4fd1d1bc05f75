//! What part of the map is seen.

use bevy_app::App;
use bevy_ecs::prelude::*;
use warband::{Area, Game, Vec2};
use warband_view::{Camera, Projection};

use crate::{Billing, Report, Selection};

/// The main view.
#[derive(Resource)]
pub struct View {
    /// Its camera.
    pub camera: Camera,
    /// The area to show once the view's size is known.
    first: Option<Area>,
}

/// What the player does to the view. Points of the screen are from the view's top left corner.
#[derive(Event, Clone, Copy)]
pub enum Look {
    /// The view has this size.
    Resize(Vec2),
    /// Drags the ground by so many points.
    Pan(Vec2),
    /// Zooms by a factor at a point of the screen.
    Zoom(Vec2, f32),
    /// Centres on a point of the map.
    At(Vec2),
    /// Centres on the selection.
    AtSelection,
    /// Takes the place and the zoom of another camera.
    Like(Camera),
    /// Between isometric and top-down.
    ToggleProjection,
}

impl View {
    pub(crate) fn new(billing: &Billing, game: &Game) -> Self {
        let area = billing.view.map(|view| view.map(i32::from));
        let area = area.map(|[x, y, width, height]| Area::new(x, y, width, height));
        let first = area.filter(|area| !area.is_empty()).unwrap_or(game.world().map().bounds());
        let camera = Camera { projection: projection(billing), ..Camera::new(Vec2::ONE) };
        Self { camera, first: Some(first) }
    }
}

fn projection(billing: &Billing) -> Projection {
    if billing.isometric { Projection::Isometric } else { Projection::TopDown }
}

pub(crate) fn plug_in(app: &mut App) {
    app.add_observer(look);
}

fn look(
    look: On<Look>,
    view: ResMut<View>,
    mut billing: ResMut<Billing>,
    (report, selection): (Res<Report>, Res<Selection>),
) {
    let View { camera, first } = view.into_inner();
    match *look {
        Look::Resize(size) => {
            camera.size = size.max(Vec2::ONE);
            first.take().inspect(|&area| camera.fit(area));
        }
        Look::Pan(drag) => camera.pan(drag),
        Look::Zoom(at, factor) => camera.zoom_at(at, factor),
        Look::At(point) => camera.centre = point,
        Look::AtSelection => {
            let places =
                Vec::from_iter(selection.among(&report.scene).map(|it| it.figure.position));
            if !places.is_empty() {
                camera.centre = places.iter().sum::<Vec2>() / places.len() as f32;
            }
        }
        Look::Like(other) => (*camera, *first) = (other, None),
        Look::ToggleProjection => billing.isometric ^= true,
    }
    (camera.projection, camera.centre) = (projection(&billing), report.on_map(camera.centre));
}
