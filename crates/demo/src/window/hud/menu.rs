//! The menu: showcases, saves and files.

use std::sync::LazyLock;

use egui::{Button, Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::{GOLD, WARNING, caption, plaque};
use crate::window::App;
use crate::{SHOWCASES, Showcase, Source};

/// Each showcase with its title and its line on what to watch.
static LISTING: LazyLock<Vec<(&Showcase, String, String)>> = LazyLock::new(|| {
    let entry = |showcase: &'static Showcase| {
        showcase.scenario().ok().map(|scenario| (showcase, scenario.name, scenario.description))
    };
    SHOWCASES.iter().filter_map(entry).collect()
});

#[derive(Default)]
pub struct Menu {
    path: String,
    /// Why the last file did not open.
    pub error: Option<String>,
}

impl App {
    pub(super) fn show_menu(&mut self, context: &Context) {
        let modal =
            Modal::new(Id::unique("menu")).frame(plaque().inner_margin(22)).show(context, |ui| {
                ui.set_width(800.0);
                ui.horizontal(|ui| {
                    ui.label(
                        RichText::new("WARBAND").size(28.0).color(GOLD).extra_letter_spacing(4.0),
                    );
                    ui.add_space(24.0);
                    self.game_buttons(ui);
                });
                ui.add_space(8.0);
                let height = context.content_rect().height() - 230.0;
                let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let chosen = list.show(ui, |ui| self.showcases(ui)).inner;
                ui.add_space(8.0);
                chosen.or(self.file_field(ui))
            });
        if modal.backdrop_response.clicked() {
            self.dialog = None;
        }
        modal.inner.map(|source| self.switch_to(source));
    }

    fn game_buttons(&mut self, ui: &mut Ui) {
        if ui.button("Resume").clicked() {
            self.dialog = None;
        }
        if ui.button("Restart").clicked() {
            self.switch_to(self.source.clone());
        }
        if ui.button("Quick save").on_hover_text("F5").clicked() {
            self.session.save(&self.quick_save);
            self.dialog = None;
        }
        if ui.button("Quick load").on_hover_text("F9").clicked() {
            self.quick_load();
        }
        if ui.button("Quit").clicked() {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    fn showcases(&self, ui: &mut Ui) -> Option<Source> {
        let mut chosen = None;
        for (showcase, title, description) in LISTING.iter() {
            let source = Source::Showcase(showcase);
            let button =
                Button::new(RichText::new(title).size(16.0)).selected(source == self.source);
            ui.horizontal(|ui| {
                if ui.add_sized([180.0, 40.0], button).clicked() {
                    chosen = Some(source);
                }
                ui.add_space(6.0);
                ui.vertical(|ui| ui.label(description));
            });
            ui.add_space(2.0);
        }
        chosen
    }

    fn file_field(&mut self, ui: &mut Ui) -> Option<Source> {
        caption(ui, "A SCENARIO, MAP, SAVE OR RECORDING");
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.menu.path)
                .hint_text("Type a path, or drop a file on the window");
            let field =
                ui.add(field.desired_width(ui.available_width() - 140.0)).accessible_name("Path");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let typed = self.menu.path.trim().trim_matches('"');
            let opens = ui.add_enabled(!typed.is_empty(), Button::new("Open")).clicked()
                || (is_entered && !typed.is_empty());
            let picked = ui.button("Browse").clicked().then(|| rfd::FileDialog::new().pick_file());
            picked.flatten().or(opens.then(|| typed.into()))
        });
        if let Some(error) = &self.menu.error {
            ui.label(RichText::new(error).monospace().color(WARNING));
        }
        row.inner.map(Source::File)
    }
}
