//! Going on with another document: a new one, a generated one, a file, or the same file as it now is.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::ValueEnum;
use egui::{Context, Ui};
use glam::IVec2;
use warband_grid::{MAX_MAP_SIDE, Terrain};

use super::Editor;
use super::dialogs::buttons;
use super::widgets::{choice, number, text};
use crate::files::{extension, free_name};
use crate::generate::Style;
use crate::shapes::blank_map;
use crate::{Document, Error, Result, convert};

/// The seconds between two looks at the disk.
const LOOK_SECONDS: f64 = 0.5;

/// How the document's files stood when they were last looked at.
pub(super) struct Watch {
    stamps: Vec<Option<(SystemTime, u64)>>,
    next_look: f64,
}

/// What a new document is to be.
pub(super) struct Blueprint {
    path: String,
    size: IVec2,
    /// Without one the map is empty.
    style: Option<Style>,
    seed: u32,
}

impl Watch {
    pub fn new(document: &Document) -> Self {
        let stamp =
            |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        Self { stamps: document.files().map(stamp).collect(), next_look: 0.0 }
    }
}

impl Blueprint {
    pub fn beside(document: &Document, style: Option<Style>) -> Self {
        let path = free_name(&document.path().with_file_name("level")).display().to_string();
        Self { path, size: IVec2::splat(if style.is_some() { 96 } else { 64 }), style, seed: 0 }
    }

    fn document(&self) -> Result<Document> {
        let path = PathBuf::from(self.path.trim());
        if extension(&path) != "toml" {
            return Err(Error::refused("the name must end in .toml"));
        } else if path.exists() {
            return Err(Error::in_file(&path, "exists already"));
        }
        match self.style {
            Some(style) => {
                style.generate(self.size, self.seed.into(), None, None, None)?.into_document(path)
            }
            None => Ok(Document::new(path, blank_map(self.size.x, self.size.y, Terrain::GROUND)?)),
        }
    }
}

impl Editor {
    /// Takes up what another program has written, unless that would lose work.
    pub(super) fn follow_the_disk(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        context.request_repaint_after_secs(LOOK_SECONDS as f32);
        if now < self.watch.next_look || self.gesture.is_some() || self.dialog.is_some() {
            return;
        }
        let watch = Watch { next_look: now + LOOK_SECONDS, ..Watch::new(&self.document) };
        let has_changed = std::mem::replace(&mut self.watch, watch).stamps != self.watch.stamps;
        if has_changed && self.document.is_modified() {
            let advice = "Reload in the File menu takes its version, and saving asks first";
            self.status =
                Err(Error::refused(format!("Another program has changed the file. {advice}.")));
        } else if has_changed && self.document.path().exists() {
            self.reload();
        }
    }

    /// Keeps the view and the tools.
    pub(super) fn reload(&mut self) {
        let reopened = self.document.open_another(self.document.path());
        if let Some(document) = self.report(reopened) {
            self.take_up_document(document);
            self.status = Ok(format!("Reloaded {}.", self.document.path().display()));
        }
    }

    fn take_up_document(&mut self, document: Document) {
        if self.document.is_modified() {
            self.document.discard_recovery();
        }
        let old = std::mem::replace(self, Self::new(document));
        (self.scene, self.toolbox, self.clipping) = (old.scene, old.toolbox, old.clipping);
        (self.tab, self.kind, self.playtest) = (old.tab, old.kind, old.playtest);
        (self.question.overlay, self.question.size) = (old.question.overlay, old.question.size);
    }

    /// Says whether that worked.
    fn go_on_with(&mut self, opened: Result<(Document, Vec<String>)>) -> bool {
        let Some((document, notes)) = self.report(opened) else { return false };
        self.take_up_document(document);
        self.scene.show_all();
        self.status = Ok(notes.join("; "));
        true
    }

    pub(super) fn ask_for_blueprint(&mut self, ui: &mut Ui, plan: &mut Blueprint) -> bool {
        ui.heading(if plan.style.is_some() { "Generate a map" } else { "A new map" });
        text(ui, "Path", &plan.path).into_iter().for_each(|typed| plan.path = typed);
        plan.size.x = number(ui, "Width", plan.size.x, 1..=MAX_MAP_SIDE).unwrap_or(plan.size.x);
        plan.size.y = number(ui, "Height", plan.size.y, 1..=MAX_MAP_SIDE).unwrap_or(plan.size.y);
        if let Some(style) = &mut plan.style {
            let name = |style: &Style| format!("{style:?}");
            let names = Vec::from_iter(Style::value_variants().iter().map(name));
            let chosen = choice(ui, "Style", &name(style), names.iter().map(String::as_str));
            *style = chosen.and_then(|it| Style::from_str(it, true).ok()).unwrap_or(*style);
            plan.seed = number(ui, "Seed", plan.seed, 0..=u32::MAX).unwrap_or(plan.seed);
        }
        match buttons(ui, &["Create", "Cancel"]) {
            Some("Create") => {
                self.go_on_with(plan.document().map(|document| (document, Vec::new())))
            }
            answer => answer.is_some(),
        }
    }

    /// `names` are those of an import: `NAME=TERRAIN`, with commas between.
    pub(super) fn ask_for_file(
        &mut self,
        ui: &mut Ui,
        path: &mut String,
        names: &mut Option<String>,
    ) -> bool {
        ui.heading(if names.is_some() {
            "Import a Tiled map or a PNG"
        } else {
            "Open a scenario or a map"
        });
        text(ui, "Path", path).into_iter().for_each(|typed| *path = typed);
        if let Some(names) = names {
            text(ui, "Terrains", names).into_iter().for_each(|typed| *names = typed);
            ui.weak("What the names in a Tiled map mean, such as: lake=water, Cliffs=rock");
        }
        match buttons(ui, &["Open", "Browse", "Cancel"]) {
            Some("Open") => {
                let path = Path::new(path.trim().trim_matches('"'));
                self.go_on_with(self.opened(path, names.as_deref().unwrap_or_default()))
            }
            Some("Browse") => {
                rfd::FileDialog::new()
                    .pick_file()
                    .inspect(|picked| *path = picked.display().to_string());
                false
            }
            answer => answer.is_some(),
        }
    }

    fn opened(&self, path: &Path, names: &str) -> Result<(Document, Vec<String>)> {
        if !convert::is_foreign(path) {
            return Ok((self.document.open_another(path)?, Vec::new()));
        }
        let mut options = convert::Options::default();
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            options.tiled.terrains.push(warband_tiled::assignment(name).map_err(Error::refused)?);
        }
        convert::open_foreign(path, &options)
    }
}
