//! The questions that keep work from being lost, and the one for resizing.

use std::path::Path;

use egui::{Context, Grid, Id, Modal, Ui, ViewportCommand};
use glam::IVec2;
use warband_grid::{MAX_MAP_SIDE, Terrain};

use super::Editor;
use super::widgets::{number, text};
use crate::files::extension;
use crate::{Document, Error, Result};

pub(super) enum Dialog {
    Recover,
    Unsaved,
    ChangedOnDisk {
        then_close: bool,
    },
    SaveAs {
        path: String,
        then_close: bool,
    },
    /// The `anchor` says where the old map stays, from 0 for left or top to 2.
    Resize {
        size: IVec2,
        anchor: IVec2,
    },
}

impl Dialog {
    pub fn save_as(document: &Document, then_close: bool) -> Self {
        let path = document.path().with_extension("toml").display().to_string();
        Self::SaveAs { path, then_close }
    }
}

impl Editor {
    pub(super) fn guard_closing(&mut self, context: &Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_to_close(context);
        }
    }

    pub(super) fn ask_to_close(&mut self, context: &Context) {
        if self.document.is_modified() {
            self.dialog = Some(Dialog::Unsaved);
        } else {
            self.close(context);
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

    pub(super) fn save(&mut self, then_close: bool, context: &Context) {
        if self.document.is_changed_on_disk() {
            self.dialog = Some(Dialog::ChangedOnDisk { then_close });
        } else {
            let saved = self.document.save();
            self.after_saving(saved, then_close, context);
        }
    }

    fn after_saving(&mut self, saved: Result<()>, then_close: bool, context: &Context) {
        if self.report(saved).is_none() {
            self.dialog = Some(Dialog::save_as(&self.document, then_close));
            return;
        }
        self.dialog = None;
        self.status = Ok(format!("Saved {}.", self.document.path().display()));
        if then_close {
            self.close(context);
        }
    }

    pub(super) fn dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
            ui.set_width(380.0);
            let answered = match &mut dialog {
                Dialog::Recover => self.offer_recovery(ui),
                Dialog::Unsaved => self.ask_about_unsaved_work(ui),
                Dialog::ChangedOnDisk { then_close } => self.ask_about_overwriting(ui, *then_close),
                Dialog::SaveAs { path, then_close } => self.ask_for_path(ui, path, *then_close),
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

    fn ask_about_unsaved_work(&mut self, ui: &mut Ui) -> bool {
        ui.heading("Save before closing?");
        ui.label(format!("{} has changes that are not saved.", self.document.path().display()));
        let answer = buttons(ui, &["Save", "Discard", "Cancel"]);
        match answer {
            Some("Save") => self.save(true, ui.ctx()),
            Some("Discard") => self.close(ui.ctx()),
            _ => {}
        }
        answer.is_some()
    }

    fn ask_about_overwriting(&mut self, ui: &mut Ui, then_close: bool) -> bool {
        ui.heading("The file has changed on disk");
        ui.label("Another program has written it since this work was begun.");
        let answer = buttons(ui, &["Save as...", "Overwrite", "Cancel"]);
        match answer {
            Some("Save as...") => self.dialog = Some(Dialog::save_as(&self.document, then_close)),
            Some("Overwrite") => {
                let saved = self.document.save();
                self.after_saving(saved, then_close, ui.ctx());
            }
            _ => {}
        }
        answer.is_some()
    }

    fn ask_for_path(&mut self, ui: &mut Ui, path: &mut String, then_close: bool) -> bool {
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
                self.after_saving(moved, then_close, ui.ctx());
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

fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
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
