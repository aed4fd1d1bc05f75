//! The main view.

use egui::{CursorIcon, PointerButton, Rect, Response, Ui};
use warband::Vec2;
use warband_view::{Artist, Canvas, Color, Meaning, Sighting};

use super::pointer::Pointer;
use super::session::{Session, Tool};
use super::to_egui;

const CHOSEN: Color = Color::hex(0xd8ffe0);
const PING_SECONDS: f32 = 0.5;

pub fn show(ui: &Ui, field: &Response, session: &Session, pointer: &Pointer, artist: &mut Artist) {
    let (scene, between) = (&session.report.scene, session.between());
    let hovered = pointer.at.and_then(|at| session.unit_at(at));
    let is_enemy = |unit: &Sighting| session.report.enemies.contains(&unit.figure.team);
    let seen = |unit: &&Sighting| session.camera.sees(unit.figure.position, 6.0);
    let selected = || session.selection.among(scene).filter(seen);

    let mut canvas = artist.live_canvas(session.camera, ui.ctx().pixels_per_point());
    canvas.scene(scene, between, |canvas| {
        canvas.diagram(&session.report.diagram);
        for (unit, opacity) in
            selected().map(|unit| (unit, 0.95)).chain(hovered.iter().map(|unit| (unit, 0.6)))
        {
            let color =
                if is_enemy(unit) { Meaning::Assault.describe().1 } else { CHOSEN }.faded(opacity);
            let figure = scene.figure(unit, between);
            if figure.radius < 0.9 {
                canvas.ring(figure.position, figure.radius * 1.35, color);
            } else {
                canvas.circle(figure.position, figure.radius * 1.45, 2.0, color);
            }
        }
    });
    for unit in selected().take(if selected().count() > 6 { 0 } else { 6 }).chain(&hovered) {
        canvas.health_of(scene, unit, between);
    }
    show_intentions(&mut canvas, session, pointer);
    let painter = ui.painter_at(field.rect);
    painter.rect_filled(field.rect, 0.0, Color::VOID);
    canvas.paint(&painter, field.rect.min);

    if let Some((from, to)) =
        pointer.drag(PointerButton::Primary).filter(|_| session.tool == Tool::Select)
    {
        let rect = Rect::from_two_pos(field.rect.min + to_egui(from), field.rect.min + to_egui(to));
        painter.rect(rect, 2.0, CHOSEN.faded(0.1), (1.2, CHOSEN), egui::StrokeKind::Middle);
    }
    let would_attack = session.can_command() && hovered.as_ref().is_some_and(is_enemy);
    if pointer.at.is_some() && (session.tool != Tool::Select || would_attack) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
}

/// The last order, and what letting go of the button would do.
fn show_intentions(canvas: &mut Canvas<'_>, session: &Session, pointer: &Pointer) {
    if let Some((point, fights, given)) = session.ping {
        let left = 1.0 - (session.age - given) / PING_SECONDS;
        let color = if fights { Meaning::Assault } else { Meaning::March }.describe().1;
        if left > 0.0 {
            canvas.circle(
                point,
                left * (0.6 + 16.0 / session.camera.zoom),
                3.0,
                color.faded(left * 2.0),
            );
        }
    }
    let button = if matches!(session.tool, Tool::Aim(_)) {
        PointerButton::Primary
    } else {
        PointerButton::Secondary
    };
    if let Some(drag) = pointer.drag(button).filter(|_| session.can_command()) {
        let front = session.front(drag);
        let (facing, width) = (front.facing.unwrap_or(Vec2::X), front.width.unwrap_or(1.0));
        let along = facing.perp() * width / 2.0;
        canvas.line([front.point - along, front.point + along], 3.0, CHOSEN);
        for share in [-1.0, 0.0, 1.0] {
            let foot = front.point + along * share;
            canvas.arrow(foot, foot + facing * 2.0, 2.0, CHOSEN);
        }
    }
    if let Some(at) = pointer.at {
        session.preview_sandbox(canvas, session.camera.to_world(at));
        session.preview_building(canvas, session.camera.to_world(at));
    }
}
