//! The main view.

use bevy_ecs::prelude::*;
use egui::{CursorIcon, Rect, Ui};
use warband::Vec2;
use warband_bevy::Engine;
use warband_view::{Canvas, Color, Meaning};

use super::theme::to_egui;
use super::{Artists, Field};
use crate::{Button, Outlook, Ping, Pointer, Sandbox, Tool};

const CHOSEN: Color = Color::hex(0xd8ffe0);

pub fn show(
    InMut(ui): InMut<Ui>,
    (outlook, engine, field): (Outlook, Res<Engine>, Res<Field>),
    (pointer, tool, ping, sandbox): (Res<Pointer>, Res<Tool>, Res<Ping>, Res<Sandbox>),
    mut artists: ResMut<Artists>,
) {
    let (scene, camera, between) = (&outlook.report.scene, outlook.view.camera, engine.between());
    let hovered = pointer.at.and_then(|at| outlook.unit_at(at));
    let selected =
        Vec::from_iter(outlook.selected().filter(|it| camera.sees(it.figure.position, 6.0)));

    let mut canvas = artists.field.live_canvas(camera, ui.ctx().pixels_per_point());
    canvas.scene(scene, between, |canvas| {
        canvas.diagram(&outlook.report.diagram);
        for (unit, opacity) in
            selected.iter().map(|&it| (it, 0.95)).chain(hovered.map(|it| (it, 0.6)))
        {
            let color = if outlook.is_enemy(unit) { Meaning::Assault.describe().1 } else { CHOSEN };
            let figure = scene.figure(unit, between);
            if figure.radius < 0.9 {
                canvas.ring(figure.position, figure.radius * 1.45, color.faded(opacity));
            } else {
                canvas.circle(figure.position, figure.radius * 1.45, 2.0, color.faded(opacity));
            }
        }
    });
    for unit in selected.iter().copied().filter(|_| selected.len() <= 6).chain(hovered) {
        canvas.health_of(scene, unit, between);
    }
    if ping.strength > 0.0 {
        let color = if ping.fights { Meaning::Assault } else { Meaning::March }.describe().1;
        let radius = ping.strength * (0.6 + 16.0 / camera.zoom);
        canvas.circle(ping.point, radius, 3.0, color.faded(ping.strength * 2.0));
    }
    let button = if tool.verb().is_some() { Button::Left } else { Button::Right };
    if let Some(drag) = pointer.drag(button).filter(|_| outlook.can_command()) {
        show_front(&mut canvas, outlook.front(drag));
    }
    match (pointer.at.map(|at| camera.to_world(at)), *tool) {
        (Some(point), Tool::Build(index)) => outlook.preview_building(&mut canvas, index, point),
        (Some(point), tool) => sandbox.preview(&mut canvas, &outlook.report, tool, point),
        (None, _) => {}
    }
    let painter = ui.painter_at(field.0);
    painter.rect_filled(field.0, 0.0, Color::VOID);
    canvas.paint(&painter, field.0.min);

    if let Some(ends) = pointer.drag(Button::Left).filter(|_| *tool == Tool::Select) {
        let rect = Rect::from_points(&ends.map(|end| field.0.min + to_egui(end)));
        painter.rect(rect, 2.0, CHOSEN.faded(0.1), (1.2, CHOSEN), egui::StrokeKind::Middle);
    }
    let would_attack = outlook.can_command() && hovered.is_some_and(|unit| outlook.is_enemy(unit));
    if pointer.at.is_some() && (*tool != Tool::Select || would_attack) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
}

/// What letting go of the button would order.
fn show_front(canvas: &mut Canvas<'_>, front: warband::Destination) {
    let (facing, width) = (front.facing.unwrap_or(Vec2::X), front.width.unwrap_or(1.0));
    let along = facing.perp() * width / 2.0;
    canvas.line([front.point - along, front.point + along], 3.0, CHOSEN);
    for share in [-1.0, 0.0, 1.0] {
        let foot = front.point + along * share;
        canvas.arrow(foot, foot + facing * 2.0, 2.0, CHOSEN);
    }
}
