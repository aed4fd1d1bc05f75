//! The menu, the clock, and the switches of the view.

use egui::{Align, Button, Layout, RichText, Ui};

use super::GOLD;
use crate::window::App;
use crate::window::app::Dialog;
use crate::window::session::SPEEDS;

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let switch = |ui: &mut Ui, is_on: bool, name: &str, hint: &str| {
            ui.add(Button::new(name).selected(is_on)).on_hover_text(hint).clicked()
        };
        ui.horizontal(|ui| {
            if switch(ui, false, "Menu", "Showcases, saves and files (Esc)") {
                self.dialog = Some(Dialog::Menu);
            }
            if switch(ui, session.is_paused, "Pause", "Space") {
                session.set_paused(!session.is_paused);
            }
            if switch(ui, false, "Step", "One tick (.)") {
                session.step_once();
            }
            if switch(ui, false, "Slower", "-") {
                session.change_speed(-1);
            }
            ui.add_sized([38.0, 20.0], egui::Label::new(format!("{}×", SPEEDS[session.speed])));
            if switch(ui, false, "Faster", "+") {
                session.change_speed(1);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if switch(ui, false, "Help", "F1") {
                    self.dialog = Some(Dialog::Help);
                }
                let panels = &mut self.panels;
                panels.sandbox ^=
                    switch(ui, panels.sandbox, "Sandbox", "Spawn squads and paint walls (X)");
                panels.budgets ^=
                    switch(ui, panels.budgets, "Budgets", "Tick times and the path queue (B)");
                panels.overlays ^=
                    switch(ui, panels.overlays, "Overlays", "How the engine thinks (O)");
                session.billing.fog ^= switch(ui, session.billing.fog, "Fog", "Fog of war");
                if switch(ui, session.billing.isometric, "Isometric", "I") {
                    session.toggle_projection();
                }
                let report = &session.report;
                let seconds =
                    (report.scene.tick.number() as f32 * report.scene.tick_seconds) as u32;
                let recent =
                    session.samples.iter().rev().take(20).map(|sample| sample.stats.total_time());
                let mean = recent.clone().sum::<std::time::Duration>().as_secs_f32() * 1000.0
                    / recent.len().max(1) as f32;
                let replay = if report.is_replaying { "  ·  replay" } else { "" };
                let figures = format!(
                    "{}:{:02}  ·  {} units  ·  {mean:.2} ms a tick{replay}",
                    seconds / 60,
                    seconds % 60,
                    report.unit_count
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(12.0);
                    ui.add(
                        egui::Label::new(
                            RichText::new(&session.billing.title).size(18.0).color(GOLD),
                        )
                        .truncate(),
                    );
                    ui.add_space(8.0);
                    if ui.available_width() > 60.0 {
                        ui.add(egui::Label::new(figures).truncate());
                    }
                });
            });
        });
    }
}
