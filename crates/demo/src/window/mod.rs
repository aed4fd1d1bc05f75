//! The demo's window.
//!
//! The game runs on a thread of its own (`engine`), so the window only ever draws its latest
//! report, and a slow tick holds up no input.

mod app;
mod battlefield;
mod building;
mod commands;
mod engine;
mod hero;
mod hud;
mod keys;
mod pointer;
mod selection;
mod session;

use warband::Vec2;

pub use app::App;

/// Shows the window until it is closed, or says why there can be none.
pub(crate) fn launch(app: App) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")
    {
        return Err("there is no display".into());
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Warband", options, Box::new(|_| Ok(Box::new(app))))
        .map_err(|error| format!("the display cannot be used ({error})"))
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

fn from_egui(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn to_egui(vector: Vec2) -> egui::Vec2 {
    egui::vec2(vector.x, vector.y)
}
