//! The window of `warband-map edit`.

mod analysis;
mod canvas;
mod dialogs;
mod endings;
mod entry_forms;
mod files;
mod inspector;
mod kinds;
mod marks;
mod menus;
mod order_form;
mod overlay;
mod palette;
mod placing;
mod pointer;
mod scene;
mod teams;
mod timeline;
mod toolbox;
mod widgets;

use std::hash::{BuildHasher, RandomState};

use egui::{CentralPanel, Frame, Key, Panel, ScrollArea, Ui, ViewportBuilder, ViewportCommand};
use glam::Vec2;
use warband_client::Match;
use warband_client::hud::{Hud, Request, theme};
use warband_grid::{Area, TileMap};
use warband_scenario::Entry;

use self::analysis::Analyst;
use self::dialogs::Dialog;
use self::files::Watch;
use self::inspector::Tab;
use self::overlay::Question;
use self::pointer::Gesture;
use self::scene::Scene;
use self::toolbox::Toolbox;
use crate::{Document, Error, Result};

/// The most seconds of work that a crash can lose.
const RECOVERY_SECONDS: f64 = 2.0;

/// Opens a window on a document, and returns when it is closed.
pub fn run(document: Document) -> Result<()> {
    let viewport = ViewportBuilder::default().with_inner_size([1440.0, 900.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let editor = Box::new(Editor::new(document));
    eframe::run_native("warband-map", options, Box::new(|_| Ok(editor))).map_err(|error| {
        let advice = "`paint`, `place`, `resize` and `render` work without one";
        // What comes before the cause is a place in a library's source.
        let error = error.to_string();
        let cause = error.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
        Error::refused(format!("no window can be opened ({cause}); {advice}"))
    })
}

/// What can be selected.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Entry(Entry),
    /// By its place among the scenario's places.
    Place(usize),
}

/// The whole editor, which draws itself into any egui [`Ui`].
pub struct Editor {
    document: Document,
    scene: Scene,
    toolbox: Toolbox,
    gesture: Option<Gesture>,
    selected: Option<Subject>,
    tab: Tab,
    /// The kind whose form is open, and the name that has been typed for a new one.
    kind: [String; 2],
    /// The terrain that is selected.
    marked: Option<Area>,
    /// The terrain that was copied last.
    clipping: Option<TileMap>,
    question: Question,
    analyst: Analyst,
    playtest: Option<Hud>,
    watch: Watch,
    dialog: Option<Dialog>,
    /// What came of the last action.
    status: Result<String>,
    /// The revision in the recovery file, and when it was written.
    kept: (u64, f64),
    title: String,
    may_close: bool,
    is_styled: bool,
}

impl Editor {
    /// An editor that first offers any work that a crash left behind.
    pub fn new(document: Document) -> Self {
        Self {
            scene: Scene::default(),
            toolbox: Toolbox::default(),
            gesture: None,
            selected: None,
            tab: Tab::Level,
            kind: ["footman".into(), String::new()],
            watch: Watch::new(&document),
            is_styled: false,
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
        self.playtest
            .as_ref()
            .map_or_else(|| self.scene.to_screen(point), |hud| hud.position_of(point))
    }

    /// The game, while it is being play-tested.
    pub fn playtest(&mut self) -> Option<&mut Hud> {
        self.playtest.as_mut()
    }

    /// Whether the problems and the overlay have yet to catch up with the last edit.
    pub fn is_analysing(&self) -> bool {
        self.analyst.is_busy()
    }

    /// Handles one frame's input, and draws.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::set_style(ui.ctx());
            ui.ctx().all_styles_mut(|style| style.spacing.button_padding = egui::vec2(6.0, 2.0));
            ui.set_style(ui.ctx().global_style());
        }
        self.guard_closing(ui.ctx());
        match self.playtest.as_mut().map(|hud| hud.show(ui, self.dialog.is_some())) {
            None => self.show_panels(ui),
            Some(Some(Request::Restart)) => self.start_playtest(),
            Some(None) if !ui.input(|input| input.key_pressed(Key::F5)) => {}
            Some(_) => {
                self.playtest = None;
                ui.ctx().request_repaint();
            }
        }
        self.dialog(ui.ctx());
        self.end_frame(ui.ctx());
    }

    fn show_panels(&mut self, ui: &mut Ui) {
        if self.dialog.is_none() {
            self.handle_keys(ui.ctx());
        }
        let fixed =
            |panel: Panel, size| panel.frame(theme::panel()).exact_size(size).resizable(false);
        Panel::top("menus").frame(theme::panel()).show(ui, |ui| self.menus(ui));
        Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        fixed(Panel::left("toolbox"), 244.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.toolbox(ui));
        });
        fixed(Panel::right("inspector"), 290.0).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| self.inspector(ui));
        });
        fixed(Panel::bottom("console"), 140.0).show(ui, |ui| {
            fixed(Panel::left("minimap"), 180.0).frame(Frame::NONE).show(ui, |ui| self.minimap(ui));
            self.timeline(ui);
        });
        CentralPanel::no_frame().show(ui, |ui| self.canvas(ui));
    }

    fn start_playtest(&mut self) {
        let seed = RandomState::new().hash_one(());
        let started =
            Match::start(self.document.scenario().clone(), self.document.text(), Some(seed));
        self.playtest =
            self.report(started.map_err(Error::refused)).map(|it| Hud::new(it, "Back to editing"));
    }

    fn end_frame(&mut self, context: &egui::Context) {
        let is_held = self.gesture.is_some() || context.input(|input| input.pointer.any_down());
        if !is_held && !context.text_edit_focused() {
            self.document.end_step();
        }
        self.analyst.keep_up(context, &self.document, &self.question);
        self.keep_unsaved_work(context);
        self.follow_the_disk(context);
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
