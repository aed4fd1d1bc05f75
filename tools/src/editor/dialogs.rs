//! The questions that keep work from being lost, and the one for resizing.

use std::path::Path;

use egui::{Context, Grid, Id, Modal, Ui, ViewportCommand};
use glam::IVec2;
use warband_client::hud::theme::plaque;
use warband_grid::{MAX_MAP_SIDE, Terrain};

use super::Editor;
use super::files::{Blueprint, Watch};
use super::widgets::{number, text};
use crate::files::extension;
use crate::generate::Style;
use crate::{Document, Error, Result};

/// What was wanted when the question of unsaved work came up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Stay,
    Close,
    New,
    Generate,
    Open,
    Import,
    Reload,
}

pub(super) enum Dialog {
    Recover,
    Unsaved(Next),
    ChangedOnDisk(Next),
    SaveAs(String, Next),
    New(Blueprint),
    /// A path, and for an import what its names mean.
    Open(String, Option<String>),
    /// The `anchor` says where the old map stays, from 0 for left or top to 2.
    Resize {
        size: IVec2,
        anchor: IVec2,
    },
}

impl Dialog {
    pub fn save_as(document: &Document, next: Next) -> Self {
        let path = document.path().with_extension("toml").display().to_string();
        Self::SaveAs(path, next)
    }
}

impl Editor {
    pub(super) fn guard_closing(&mut self, context: &Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_before(Next::Close, context);
        }
    }

    pub(super) fn ask_before(&mut self, next: Next, context: &Context) {
        if self.document.is_modified() {
            self.dialog = Some(Dialog::Unsaved(next));
        } else {
            self.proceed(next, context);
        }
    }

    fn proceed(&mut self, next: Next, context: &Context) {
        let new = |style| Some(Dialog::New(Blueprint::beside(&self.document, style)));
        match next {
            Next::Stay => {}
            Next::Close => self.close(context),
            Next::New => self.dialog = new(None),
            Next::Generate => self.dialog = new(Some(Style::Skirmish)),
            Next::Open => self.dialog = Some(Dialog::Open(String::new(), None)),
            Next::Import => self.dialog = Some(Dialog::Open(String::new(), Some(String::new()))),
            Next::Reload => self.reload(),
        }
    }

    fn close(&mut self, context: &Context) {
        // Work that was offered and not yet answered for stays.
        if !matches!(self.dialog, Some(Dialog::Recover)) {
            self.document.discard_recovery();
        }
        self.may_close = true;
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    pub(super) fn save(&mut self, next: Next, context: &Context) {
        if self.document.is_changed_on_disk() {
            self.dialog = Some(Dialog::ChangedOnDisk(next));
        } else {
            let saved = self.document.save();
            self.after_saving(saved, next, context);
        }
    }

    fn after_saving(&mut self, saved: Result<()>, next: Next, context: &Context) {
        if self.report(saved).is_none() {
            self.dialog = Some(Dialog::save_as(&self.document, next));
            return;
        }
        self.dialog = None;
        self.status = Ok(format!("Saved {}.", self.document.path().display()));
        self.watch = Watch::new(&self.document);
        self.proceed(next, context);
    }

    pub(super) fn dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal =
            Modal::new(Id::unique("dialog")).frame(plaque().inner_margin(20)).show(context, |ui| {
                ui.set_width(440.0);
                let answered = match &mut dialog {
                    Dialog::Recover => self.offer_recovery(ui),
                    Dialog::Unsaved(next) => self.ask_about_unsaved_work(ui, *next),
                    Dialog::New(blueprint) => self.ask_for_blueprint(ui, blueprint),
                    Dialog::Open(path, names) => self.ask_for_file(ui, path, names),
                    Dialog::ChangedOnDisk(next) => self.ask_about_overwriting(ui, *next),
                    Dialog::SaveAs(path, next) => self.ask_for_path(ui, path, *next),
                    Dialog::Resize { size, anchor } => self.ask_for_size(ui, size, anchor),
                };
                if let Err(error) = &self.status {
                    ui.colored_label(ui.visuals().error_fg_color, error.to_string());
                }
                answered
            });
        let is_dismissed = modal.should_close() && !matches!(dialog, Dialog::Recover);
        if !modal.inner && !is_dismissed {
            self.dialog = Some(dialog);
        }
    }

    fn offer_recovery(&mut self, ui: &mut Ui) -> bool {
        ui.heading("Recover unsaved work?");
        ui.label("The editor did not close properly, and kept what had not been saved.");
        match buttons(ui, &["Recover", "Discard"]) {
            Some("Recover") => {
                let recovered = self.document.recover();
                self.scene.show_all();
                self.report(recovered).is_some()
            }
            answer => answer.inspect(|_| self.document.discard_recovery()).is_some(),
        }
    }

    fn ask_about_unsaved_work(&mut self, ui: &mut Ui, next: Next) -> bool {
        ui.heading(if next == Next::Close { "Save before closing?" } else { "Save first?" });
        ui.label(format!("{} has changes that are not saved.", self.document.path().display()));
        let answer = buttons(ui, &["Save", "Discard", "Cancel"]);
        match answer {
            Some("Save") => self.save(next, ui.ctx()),
            Some("Discard") => self.proceed(next, ui.ctx()),
            _ => {}
        }
        answer.is_some()
    }

    fn ask_about_overwriting(&mut self, ui: &mut Ui, next: Next) -> bool {
        ui.heading("The file has changed on disk");
        ui.label("Another program has written it since this work was begun.");
        let answer = buttons(ui, &["Save as...", "Overwrite", "Cancel"]);
        match answer {
            Some("Save as...") => self.dialog = Some(Dialog::save_as(&self.document, next)),
            Some("Overwrite") => {
                let saved = self.document.save();
                self.after_saving(saved, next, ui.ctx());
            }
            _ => {}
        }
        answer.is_some()
    }

    fn ask_for_path(&mut self, ui: &mut Ui, path: &mut String, next: Next) -> bool {
        ui.heading("Save as");
        text(ui, "Path", path).into_iter().for_each(|typed| *path = typed);
        let path = Path::new(path.trim());
        match buttons(ui, &[if path.exists() { "Overwrite" } else { "Save" }, "Cancel"]) {
            Some("Cancel") => true,
            Some(_) if !matches!(extension(path).as_str(), "toml" | "map") => {
                self.status = Err(Error::refused("the name must end in .toml or .map"));
                false
            }
            Some(_) => {
                let moved = self.document.move_to(path);
                let is_saved = moved.is_ok();
                self.after_saving(moved, next, ui.ctx());
                is_saved
            }
            None => false,
        }
    }

    fn ask_for_size(&mut self, ui: &mut Ui, size: &mut IVec2, anchor: &mut IVec2) -> bool {
        ui.heading("Resize the map");
        size.x = number(ui, "Width", size.x, 1..=MAX_MAP_SIDE).unwrap_or(size.x);
        size.y = number(ui, "Height", size.y, 1..=MAX_MAP_SIDE).unwrap_or(size.y);
        ui.label("The old map stays at the");
        let places = [
            ["top left", "top", "top right"],
            ["left", "middle", "right"],
            ["bottom left", "bottom", "bottom right"],
        ];
        Grid::new("anchors").show(ui, |ui| {
            for (y, row) in (0..).zip(places) {
                for (x, place) in (0..).zip(row) {
                    ui.radio_value(anchor, IVec2::new(x, y), place);
                }
                ui.end_row();
            }
        });
        let answer = buttons(ui, &["Resize", "Cancel"]);
        if answer != Some("Resize") {
            return answer.is_some();
        }
        let growth = *size - IVec2::new(self.document.map().width(), self.document.map().height());
        let resized = self.document.resize(*size, growth * *anchor / 2, Terrain::GROUND);
        self.marked = None;
        self.scene.show_all();
        self.report(resized).is_some()
    }
}

pub(super) fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    ui.add_space(8.0);
    let mut clicked = None;
    ui.horizontal(|ui| {
        for &label in labels {
            if ui.button(label).clicked() {
                clicked = Some(label);
            }
        }
    });
    clicked
}
