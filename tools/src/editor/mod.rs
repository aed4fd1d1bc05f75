//! The window of `warband-map edit`.

mod analysis;
mod canvas;
mod dialogs;
mod inspector;
mod marks;
mod menus;
mod order_form;
mod overlay;
mod playtest;
mod pointer;
mod scene;
mod toolbox;
mod widgets;

use egui::{CentralPanel, Panel, ScrollArea, Ui, ViewportBuilder, ViewportCommand};
use glam::Vec2;
use warband_grid::{Area, TileMap};
use warband_scenario::Entry;

use self::analysis::Analyst;
use self::dialogs::Dialog;
use self::overlay::Question;
use self::playtest::Playtest;
use self::pointer::Gesture;
use self::scene::Scene;
use self::toolbox::Toolbox;
use crate::{Document, Error, Result};

/// The most seconds of work that a crash can lose.
const RECOVERY_SECONDS: f64 = 2.0;

/// Opens a window on a document, and returns when it is closed.
pub fn run(document: Document) -> Result<()> {
    let viewport = ViewportBuilder::default().with_inner_size([1360.0, 840.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let open = |creation: &eframe::CreationContext| {
        creation.egui_ctx.set_theme(egui::Theme::Dark);
        creation.egui_ctx.set_visuals(visuals());
        Ok(Box::new(Editor::new(document)) as _)
    };
    eframe::run_native("warband-map", options, Box::new(open)).map_err(|error| {
        let advice = "`paint`, `place`, `resize` and `render` work without one";
        // What comes before the cause is a place in a library's source.
        let error = error.to_string();
        let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        Error::refused(format!("no window can be opened ({cause}); {advice}"))
    })
}

/// Dark, with labels and keys brighter than egui has them.
fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(185);
    visuals.weak_text_color = Some(egui::Color32::from_gray(160));
    visuals
}

/// The whole editor, which draws itself into any egui [`Ui`].
pub struct Editor {
    document: Document,
    scene: Scene,
    toolbox: Toolbox,
    gesture: Option<Gesture>,
    selected: Option<Entry>,
    /// The terrain that is selected.
    marked: Option<Area>,
    /// The terrain that was copied last.
    clipping: Option<TileMap>,
    question: Question,
    analyst: Analyst,
    playtest: Option<Playtest>,
    dialog: Option<Dialog>,
    /// What came of the last action.
    status: Result<String>,
    /// The revision in the recovery file, and when it was written.
    kept: (u64, f64),
    title: String,
    may_close: bool,
}

impl Editor {
    /// An editor that first offers any work that a crash left behind.
    pub fn new(document: Document) -> Self {
        Self {
            scene: Scene::default(),
            toolbox: Toolbox::default(),
            gesture: None,
            selected: None,
            marked: None,
            clipping: None,
            question: Question::default(),
            analyst: Analyst::default(),
            playtest: None,
            dialog: document.recovery_path().exists().then_some(Dialog::Recover),
            status: Ok(String::new()),
            kept: (document.revision(), f64::NEG_INFINITY),
            title: String::new(),
            may_close: false,
            document,
        }
    }

    /// What is being edited.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Where a point of the map is in the window.
    pub fn on_screen(&self, point: Vec2) -> egui::Pos2 {
        self.scene.to_screen(point)
    }

    /// Whether the problems and the overlay have yet to catch up with the last edit.
    pub fn is_analysing(&self) -> bool {
        self.analyst.is_busy()
    }

    /// Handles one frame's input, and draws.
    pub fn show(&mut self, ui: &mut Ui) {
        self.guard_closing(ui.ctx());
        if self.dialog.is_none() {
            self.handle_keys(ui.ctx());
        }
        Panel::top("menus").show(ui, |ui| self.menus(ui));
        Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        let side = |panel: Panel, width| panel.exact_size(width).resizable(false);
        side(Panel::left("toolbox"), 210.0).show(ui, |ui| {
            ui.add_enabled_ui(self.playtest.is_none(), |ui| {
                ScrollArea::vertical().show(ui, |ui| self.toolbox(ui));
            });
        });
        side(Panel::right("inspector"), 270.0).show(ui, |ui| {
            ui.add_enabled_ui(self.playtest.is_none(), |ui| {
                ScrollArea::vertical().show(ui, |ui| self.inspector(ui));
            });
        });
        CentralPanel::no_frame().show(ui, |ui| self.canvas(ui));
        self.dialog(ui.ctx());
        self.end_frame(ui.ctx());
    }

    fn end_frame(&mut self, context: &egui::Context) {
        let is_held = self.gesture.is_some() || context.input(|input| input.pointer.any_down());
        if !is_held && !context.text_edit_focused() {
            self.document.end_step();
        }
        self.analyst.keep_up(context, &self.document, &self.question);
        self.keep_unsaved_work(context);
        let star = if self.document.is_modified() { "*" } else { "" };
        let title = format!("{star}{} - warband-map", self.document.path().display());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn keep_unsaved_work(&mut self, context: &egui::Context) {
        let (revision, now) = (self.document.revision(), context.input(|input| input.time));
        if revision == self.kept.0 || self.may_close {
            return;
        }
        if now < self.kept.1 + RECOVERY_SECONDS {
            context.request_repaint_after_secs((self.kept.1 + RECOVERY_SECONDS - now) as f32);
        } else {
            self.kept = (revision, now);
            if !self.document.is_modified() {
                self.document.discard_recovery();
            } else if let Err(error) = self.document.write_recovery() {
                self.status = Err(error);
            }
        }
    }

    /// Shows in the status bar why an edit was refused.
    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        self.status = Ok(String::new());
        outcome.map_err(|error| self.status = Err(error)).ok()
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
