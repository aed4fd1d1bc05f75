//! The whole map in small. The left button looks there, and the right one sends the selection.

use egui::accesskit::Role;
use egui::{Sense, Ui, WidgetInfo};
use warband::Destination;
use warband_view::{Artist, Camera, Color};

use super::WELL;
use crate::window::commands::Verb;
use crate::window::from_egui;
use crate::window::session::{Session, Tool};

const MOST_DOTS: usize = 3000;

pub fn show(ui: &mut Ui, session: &mut Session, artist: &mut Artist) {
    let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
    let mut camera = Camera { size: from_egui(response.rect.size()), ..session.camera };
    camera.fit(session.report.scene.map.bounds());
    if let Some(position) = response.interact_pointer_pos() {
        let point = session.on_map(camera.to_world(from_egui(position - response.rect.min)));
        let is_queued = ui.input(|input| input.modifiers.shift);
        match session.tool {
            _ if response.secondary_clicked() => {
                session.march(Verb::Move, Destination::new(point), is_queued)
            }
            Tool::Aim(verb @ (Verb::Move | Verb::Attack | Verb::Patrol)) if response.clicked() => {
                session.march(verb, Destination::new(point), is_queued);
                session.tool = Tool::Select;
            }
            Tool::Aim(Verb::Move | Verb::Attack | Verb::Patrol) => {}
            _ if response.clicked() || ui.input(|input| input.pointer.primary_down()) => {
                session.camera.centre = point;
            }
            _ => {}
        }
    }

    let scene = &session.report.scene;
    let mut canvas = artist.live_canvas(camera, ui.ctx().pixels_per_point());
    canvas.wash(scene.map.bounds(), |tile| {
        let ground = scene.map.get(tile).map_or(Color::VOID, Color::of_terrain);
        ground.mixed(Color::VOID, 0.1 + f32::from(scene.shroud(tile).0[3]) / 300.0)
    });
    for unit in scene.units.iter().step_by(scene.units.len() / MOST_DOTS + 1) {
        // Whoever is being hit flashes, which shows where the fighting is.
        let (points, color) = match unit.figure.tint {
            Color::WHITE => (1.9, Color::of_team(unit.figure.team)),
            _ => (3.2, Color::WHITE),
        };
        canvas.disc(unit.figure.position, unit.figure.radius.max(points / camera.zoom), color);
    }
    let [a, b, c, d] = session.camera.corners();
    canvas.line([a, b, c, d, a], 1.2, Color::WHITE);
    let painter = ui.painter_at(response.rect);
    painter.rect_filled(response.rect, 4.0, WELL);
    canvas.paint(&painter, response.rect.min);
}
