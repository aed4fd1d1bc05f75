//! The menu: showcases, saves and files.

use std::sync::LazyLock;

use egui::{Button, Context, Id, Modal, RichText, ScrollArea, Ui};
use warband_client::hud::theme::{GOLD, WARNING, caption, plaque};

use super::{App, host};
use crate::{SHOWCASES, Showcase, Source};

/// Each showcase with its title and its line on what to watch.
static LISTING: LazyLock<Vec<(&Showcase, String, String)>> = LazyLock::new(|| {
    let entry = |showcase: &'static Showcase| {
        showcase.scenario().ok().map(|scenario| (showcase, scenario.name, scenario.description))
    };
    SHOWCASES.iter().filter_map(entry).collect()
});

impl App {
    pub(super) fn show_menu(&mut self, context: &Context) {
        let modal =
            Modal::new(Id::unique("menu")).frame(plaque().inner_margin(22)).show(context, |ui| {
                ui.set_width(860.0);
                ui.horizontal(|ui| {
                    ui.label(
                        RichText::new("WARBAND").size(28.0).color(GOLD).extra_letter_spacing(4.0),
                    );
                    ui.add_space(12.0);
                    self.game_buttons(ui);
                });
                ui.add_space(8.0);
                let height = context.content_rect().height() - 230.0;
                let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let chosen = list.show(ui, |ui| self.showcases(ui)).inner;
                ui.add_space(8.0);
                caption(ui, "A SCENARIO, MAP, SAVE OR RECORDING");
                let named = self.files.ask(ui);
                if let Some(error) = &self.error {
                    ui.label(RichText::new(error).monospace().color(WARNING));
                }
                chosen.or(named)
            });
        self.shows_menu &= !modal.backdrop_response.clicked();
        modal.inner.into_iter().for_each(|source| self.switch_to(Ok(source)));
    }

    fn game_buttons(&mut self, ui: &mut Ui) {
        type Deed = fn(&mut App);
        let deeds: [(&str, &str, Deed); 7] = [
            ("Resume", "Esc", |app| app.shows_menu = false),
            ("Restart", "From the beginning", |app| app.switch_to(Ok(app.source.clone()))),
            ("Quick save", "F5", App::save_quickly),
            ("Quick load", "F9", App::load_quickly),
            ("Save", "To a file of its own", |app| {
                let bytes = app.hud.client.save();
                app.hand_over("sav", bytes);
            }),
            ("Save recording", "The match so far, to watch or to profile", |app| {
                let bytes = app.hud.client.recording();
                app.hand_over("rec", bytes);
            }),
            ("Replay", "Watch the match so far. At its end you can play on.", |app| {
                app.hud.watch_replay();
                app.shows_menu = false;
            }),
        ];
        for (name, hint, deed) in deeds {
            if ui.button(name).on_hover_text(hint).clicked() {
                deed(self);
            }
        }
        if host::CAN_QUIT && ui.button("Quit").clicked() {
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
                if ui.add_sized([196.0, 40.0], button).clicked() {
                    chosen = Some(source);
                }
                ui.add_space(6.0);
                ui.vertical(|ui| ui.label(description));
            });
            ui.add_space(2.0);
        }
        chosen
    }
}
