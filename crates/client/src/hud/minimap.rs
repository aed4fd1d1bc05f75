//! The whole map in small. The left button looks there, and the right one sends the selection.

use bevy_ecs::prelude::*;
use egui::accesskit::Role;
use egui::{Response, Sense, Ui, WidgetInfo};
use warband::{Destination, Tile, TileMap, Vec2};
use warband_view::{Artist, Camera, Canvas, Color};

use super::Artists;
use super::theme::{WELL, from_egui};
use crate::{Directive, Issue, Look, Outlook, Tool, Verb};

const MOST_DOTS: usize = 3000;

/// Draws a map in all the room that is left, with the frame of the `main` view and what `marks` adds.
/// Returns also the point of the map that is being pressed.
pub fn draw(
    ui: &mut Ui,
    artist: &mut Artist,
    (map, main): (&TileMap, Camera),
    shroud: impl Fn(Tile) -> Color,
    marks: impl FnOnce(&mut Canvas<'_>),
) -> (Response, Option<Vec2>) {
    let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
    let mut camera = Camera { size: from_egui(response.rect.size()), ..main };
    camera.fit(map.bounds());
    let mut canvas = artist.live_canvas(camera, ui.ctx().pixels_per_point());
    canvas.wash(map.bounds(), |tile| {
        Color::of_ground(map, tile).mixed(Color::VOID, 0.1 + f32::from(shroud(tile).0[3]) / 300.0)
    });
    marks(&mut canvas);
    let [a, b, c, d] = main.corners();
    canvas.line([a, b, c, d, a], 1.2, Color::WHITE);
    let painter = ui.painter_at(response.rect);
    painter.rect_filled(response.rect, 4.0, WELL);
    canvas.paint(&painter, response.rect.min);
    let pressed = response.interact_pointer_pos().map(|at| from_egui(at - response.rect.min));
    (response, pressed.map(|at| camera.to_world(at)))
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    outlook: Outlook,
    (mut artists, mut tool): (ResMut<Artists>, ResMut<Tool>),
    mut commands: Commands,
) {
    let (scene, beat) = (&outlook.report.scene, ui.input(|input| input.time).fract() as f32);
    let marks = |canvas: &mut Canvas<'_>| {
        let zoom = canvas.camera().zoom;
        for unit in scene.units.iter().step_by(scene.units.len() / MOST_DOTS + 1) {
            // Whoever is being hit flashes, which shows where the fighting is.
            let (points, color) = match unit.figure.tint {
                Color::WHITE => (1.9, Color::of_team(unit.figure.team)),
                _ => (3.2, Color::WHITE),
            };
            canvas.disc(unit.figure.position, unit.figure.radius.max(points / zoom), color);
        }
        for &(at, _) in &outlook.report.standing.threats {
            canvas.circle(
                at,
                (4.0 + 9.0 * beat) / zoom,
                2.0,
                Color::hex(0xff8c64).faded(1.4 - beat),
            );
        }
    };
    let views = (&*scene.map, outlook.view.camera);
    let (response, point) = draw(ui, &mut artists.panels, views, |tile| scene.shroud(tile), marks);
    let Some(point) = point.map(|point| outlook.report.on_map(point)) else { return };
    let (is_queued, is_down) =
        ui.input(|input| (input.modifiers.shift, input.pointer.primary_down()));
    let issue = |verb| Issue { directive: Directive::at(verb, Destination::new(point)), is_queued };
    match tool.verb().filter(|&verb| verb != Verb::Follow) {
        _ if response.secondary_clicked() => commands.trigger(issue(Verb::Move)),
        Some(verb) if response.clicked() => {
            commands.trigger(issue(verb));
            *tool = Tool::after(verb, is_queued);
        }
        None if response.clicked() || is_down => commands.trigger(Look::At(point)),
        _ => {}
    }
}
