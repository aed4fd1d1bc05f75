//! The way out, the clock, and the switches of the view.

use std::time::Duration;

use bevy_ecs::prelude::*;
use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::theme::GOLD;
use super::{Panels, Request};
use crate::{Billing, Clock, Look, Pace, Report, Samples, clock_face};

pub fn show(
    InMut(ui): InMut<Ui>,
    (report, clock, samples): (Res<Report>, Res<Clock>, Res<Samples>),
    (mut panels, mut billing): (ResMut<Panels>, ResMut<Billing>),
    mut commands: Commands,
) {
    let switch = |ui: &mut Ui, is_on: bool, name: &str, hint: &str| {
        ui.add(Button::new(name).selected(is_on)).on_hover_text(hint).clicked()
    };
    let paces = [
        ("Pause", "Space", Pace::Toggle),
        ("Step", "One tick (.)", Pace::Step),
        ("Slower", "-", Pace::Faster(-1)),
        ("Faster", "+", Pace::Faster(1)),
    ];
    ui.horizontal(|ui| {
        if switch(ui, false, panels.way_out, "Esc") {
            panels.request = Some(Request::Leave);
        }
        for (name, hint, pace) in paces {
            if switch(ui, clock.is_paused && matches!(pace, Pace::Toggle), name, hint) {
                commands.trigger(pace);
            }
        }
        ui.add_sized([38.0, 20.0], Label::new(format!("{}×", clock.speed())));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            panels.help |= switch(ui, false, "Help", "F1");
            panels.sandbox ^=
                switch(ui, panels.sandbox, "Sandbox", "Spawn squads and paint walls (X)");
            panels.budgets ^=
                switch(ui, panels.budgets, "Budgets", "Tick times and the path queue (B)");
            panels.overlays ^= switch(ui, panels.overlays, "Overlays", "How the engine thinks (O)");
            billing.fog ^= switch(ui, billing.fog, "Fog", "Fog of war");
            if switch(ui, billing.isometric, "Isometric", "I") {
                commands.trigger(Look::ToggleProjection);
            }
            let recent = samples.0.iter().rev().take(20).map(warband::TickStats::total_time);
            let mean = recent.clone().sum::<Duration>().as_secs_f32() * 1000.0
                / recent.len().max(1) as f32;
            let time = clock_face(report.scene.tick.number(), report.scene.tick_seconds);
            let figures = format!("{time}  ·  {} units  ·  {mean:.2} ms a tick", report.unit_count);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(12.0);
                ui.add(Label::new(RichText::new(&billing.title).size(18.0).color(GOLD)).truncate());
                ui.add_space(8.0);
                if ui.available_width() > 60.0 {
                    ui.add(Label::new(figures).truncate());
                }
            });
        });
    });
}
