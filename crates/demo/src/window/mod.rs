//! The demo's window: a menu and files round the client's HUD, on the desktop or in a browser.

mod app;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod host;
mod menu;

pub use app::App;
#[cfg(target_family = "wasm")]
pub(crate) use host::first_showcase;
pub(crate) use host::launch;

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
