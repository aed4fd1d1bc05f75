//! What the window needs of a desktop: a display, and files.

use std::error::Error;
use std::path::Path;

use egui::{Button, Context, Key, TextEdit, Ui};

use super::App;
use crate::Source;

pub const CAN_QUIT: bool = true;

/// The ways by which the player names a file to open.
#[derive(Default)]
pub struct Files {
    typed: String,
}

/// Shows the window until it is closed, or says why there can be none.
pub fn launch(app: App) -> Result<(), String> {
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

pub fn keep(path: &Path, bytes: &[u8]) -> Result<String, Box<dyn Error>> {
    warband_save::write_atomically(path, bytes)
        .map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(format!("Saved to {}", path.display()))
}

pub fn kept(path: &Path) -> Result<Source, String> {
    Ok(Source::File(path.into()))
}

/// Writes a file of a name that none has yet, in the folder of the quick save.
pub fn hand_over(
    beside: &Path,
    name: &str,
    ending: &str,
    bytes: &[u8],
) -> Result<String, Box<dyn Error>> {
    let mut paths = (1..).map(|number| beside.with_file_name(format!("{name}-{number}.{ending}")));
    keep(&paths.find(|path| !path.exists()).unwrap_or_default(), bytes)
}

impl Files {
    /// What has been dropped on the window.
    pub fn arrival(&mut self, context: &Context) -> Option<Result<Source, String>> {
        context
            .input(|input| Some(Ok(Source::File(input.raw.dropped_files.first()?.path().into()))))
    }

    /// A field in the menu.
    pub fn ask(&mut self, ui: &mut Ui) -> Option<Source> {
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("Type a path, or drop a file on the window");
            let field =
                ui.add(field.desired_width(ui.available_width() - 140.0)).accessible_name("Path");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let typed = self.typed.trim().trim_matches('"');
            let opens = ui.add_enabled(!typed.is_empty(), Button::new("Open")).clicked()
                || (is_entered && !typed.is_empty());
            let picked = ui.button("Browse").clicked().then(|| rfd::FileDialog::new().pick_file());
            picked.flatten().or(opens.then(|| typed.into()))
        });
        row.inner.map(Source::File)
    }
}
