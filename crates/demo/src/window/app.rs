//! The whole window, frame by frame.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use egui::{CentralPanel, Pos2, Rect, Sense, Ui};
use warband::{Game, UnitId, Vec2};
use warband_view::{Artist, Camera, Diagram, Scene};

use super::pointer::Pointer;
use super::session::Session;
use super::{battlefield, from_egui, hud, to_egui};
use crate::Source;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialog {
    Menu,
    Help,
}

/// Which of the side panel's parts are open.
#[derive(Default)]
pub(super) struct Panels {
    pub overlays: bool,
    pub budgets: bool,
    pub sandbox: bool,
}

/// The demo. It needs no display: [`Self::show`] draws it into any `Ui`.
pub struct App {
    /// The file that F5 writes and F9 reads.
    pub quick_save: PathBuf,
    /// How long a frame waits for a tick before it draws the last one again.
    pub patience: Duration,
    pub(super) source: Source,
    pub(super) session: Session,
    pub(super) dialog: Option<Dialog>,
    pub(super) panels: Panels,
    pub(super) menu: hud::Menu,
    /// For the minimap and the portraits.
    pub(super) hud_artist: Artist,
    artist: Artist,
    pointer: Pointer,
    field: Rect,
    is_styled: bool,
}

impl App {
    /// Opens a game, or says what is wrong with its file.
    pub fn open(source: Source) -> Result<Self, String> {
        let session = Session::new(source.open_with_seed(Some(new_seed()))?);
        Ok(Self {
            quick_save: "warband-quick.sav".into(),
            patience: Duration::from_millis(5),
            source,
            panels: Panels::suiting(&session),
            session,
            dialog: None,
            menu: hud::Menu::default(),
            hud_artist: Artist::default(),
            artist: Artist::default(),
            pointer: Pointer::default(),
            field: Rect::ZERO,
            is_styled: false,
        })
    }

    /// Handles one frame's input, lets the game catch up, and draws it.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_styled, true) {
            hud::set_style(&context);
            ui.set_style(context.global_style());
        }
        let seconds = context.input(|input| input.stable_dt).min(0.25);
        self.handle_keys(&context, seconds);
        if let Some(path) = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.switch_to(Source::File(path));
        }
        self.show_panels(ui);
        CentralPanel::no_frame().show(ui, |ui| {
            let field = ui
                .allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG)
                .accessible_name("Battlefield");
            self.field = field.rect;
            let is_held = self.is_held();
            let session = &mut self.session;
            session.camera.size = from_egui(field.rect.size()).max(Vec2::ONE);
            session.first_view.take().inspect(|&area| session.camera.fit(area));
            if is_held {
                self.pointer = Pointer::default();
            } else {
                self.pointer.handle(&field, session);
                session.lead_hero(&field, self.pointer.at);
                session.build(&field, self.pointer.at);
            }
            session.camera.centre = session.on_map(session.camera.centre);
            session.advance(seconds, is_held, self.patience);
            battlefield::show(ui, &field, session, &self.pointer, &mut self.artist);
            if !is_held || session.engine.is_busy() {
                context.request_repaint();
            }
        });
        self.show_over(&context, self.field);
    }

    /// Whether a dialog, or the word of victory or defeat, holds the game and takes the input.
    pub(super) fn is_held(&self) -> bool {
        self.dialog.is_some() || (self.session.report.ending.is_some() && !self.session.plays_on)
    }

    /// Opens another game. If that fails, this one goes on, and the menu says why.
    pub(super) fn switch_to(&mut self, source: Source) -> bool {
        match source.open_with_seed(Some(new_seed())) {
            Ok(opened) => {
                (self.source, self.session, self.dialog) = (source, Session::new(opened), None);
                (self.panels, self.pointer, self.menu.error) =
                    (Panels::suiting(&self.session), Pointer::default(), None);
            }
            Err(error) => (self.dialog, self.menu.error) = (Some(Dialog::Menu), Some(error)),
        }
        self.dialog.is_none()
    }

    /// A save of the game in hand keeps the view, and what Restart goes back to.
    pub(super) fn quick_load(&mut self) {
        let Session { ref billing, camera, is_paused: was_paused, .. } = self.session;
        let (source, title) = (self.source.clone(), billing.title.clone());
        // A save may still be on its way to the disk.
        self.session.settle();
        if self.switch_to(Source::File(self.quick_save.clone())) {
            self.session.set_paused(was_paused);
            self.session.tell(format!("Loaded {}", self.quick_save.display()));
            if self.session.billing.title == title {
                let projection = self.session.camera.projection;
                (self.source, self.session.camera, self.session.first_view) =
                    (source, Camera { projection, ..camera }, None);
            }
        }
    }
}

/// What the window shows, for the tests that drive it.
impl App {
    /// Runs a function on the game's thread, after all that has been asked so far.
    pub fn visit(&mut self, visitor: impl FnOnce(&Game) + Send + 'static) {
        self.session.engine.read(move |game| {
            visitor(game);
            None
        });
    }

    /// The same, but waits for the function's result.
    pub fn ask<T: Send + 'static>(
        &mut self,
        question: impl FnOnce(&Game) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.visit(move |game| drop(sender.send(question(game))));
        self.session.settle();
        answer.try_recv().ok()
    }

    /// The selected units.
    pub fn selection(&self) -> Vec<UnitId> {
        self.session.selection.units().collect()
    }

    /// The camera of the main view.
    pub fn camera(&self) -> Camera {
        self.session.camera
    }

    /// Where in the window a point of the ground is.
    pub fn position_of(&self, point: Vec2) -> Pos2 {
        self.field.min + to_egui(self.session.camera.to_screen(point))
    }

    /// What the player sees.
    pub fn scene(&self) -> &Scene {
        &self.session.report.scene
    }

    /// The overlays that are drawn.
    pub fn diagram(&self) -> &Diagram {
        &self.session.report.diagram
    }
}

fn new_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl Panels {
    fn suiting(session: &Session) -> Self {
        Self {
            overlays: !session.billing.overlays.is_empty(),
            budgets: session.billing.budgets,
            sandbox: session.billing.sandbox,
        }
    }
}
