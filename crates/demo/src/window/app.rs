//! The whole window, frame by frame.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use bevy_ecs::system::Res;
use egui::{Context, Key, Ui};
use warband_bevy::{AfterTick, Engine};
use warband_client::hud::{Hud, Request, theme};
use warband_client::{Billing, Clock, Match, Tell};

use super::host;
use crate::Source;
use crate::opening::Read;

/// The demo. It needs no display: [`Self::show`] draws it into any `Ui`.
pub struct App {
    /// The game in hand.
    pub hud: Hud,
    /// The file that F5 writes and F9 reads.
    pub quick_save: PathBuf,
    /// What Restart goes back to.
    pub(super) source: Source,
    pub(super) shows_menu: bool,
    /// Why the last file did not open.
    pub(super) error: Option<String>,
    pub(super) files: host::Files,
    is_styled: bool,
}

impl App {
    /// Opens a game, or says what is wrong with its file.
    pub fn open(source: Source) -> Result<Self, String> {
        Ok(Self {
            hud: hud_for(opened(&source)?),
            quick_save: "warband-quick.sav".into(),
            source,
            shows_menu: false,
            error: None,
            files: host::Files::default(),
            is_styled: false,
        })
    }

    /// Handles one frame's input, lets the game catch up, and draws it.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::set_style(&context);
            ui.set_style(context.global_style());
        }
        let was_in_menu = self.shows_menu;
        self.handle_keys(&context);
        if let Some(source) = self.files.arrival(&context) {
            self.switch_to(source);
        }
        match self.hud.show(ui, was_in_menu) {
            Some(Request::Leave) => self.shows_menu = true,
            Some(Request::Restart) => self.switch_to(Ok(self.source.clone())),
            None => {}
        }
        if self.shows_menu {
            self.show_menu(&context);
        } else if was_in_menu {
            context.request_repaint();
        }
    }

    fn handle_keys(&mut self, context: &Context) {
        let is_pressed = |key| context.input(|input| input.key_pressed(key));
        if is_pressed(Key::F5) {
            self.save_quickly();
        } else if is_pressed(Key::F9) {
            self.load_quickly();
        } else if is_pressed(Key::Escape) || is_pressed(Key::F10) {
            self.shows_menu = false;
        }
    }

    /// Opens another game. If that fails, this one goes on, and the menu says why.
    pub(super) fn switch_to(&mut self, source: Result<Source, String>) {
        if let Some((source, opened)) = self.try_to_open(source) {
            self.replace_game(source, opened);
        }
    }

    pub(super) fn save_quickly(&mut self) {
        let saved = self.hud.client.save().and_then(|bytes| host::keep(&self.quick_save, &bytes));
        self.report(saved);
    }

    /// A save of the game in hand keeps the view, and what Restart goes back to.
    pub(super) fn load_quickly(&mut self) {
        let Some((source, opened)) = self.try_to_open(host::kept(&self.quick_save)) else { return };
        let was_paused = self.hud.client.get::<Clock>().is_paused;
        if opened.0.title() == self.hud.client.get::<Billing>().title {
            self.hud.go_on_with(opened.0);
            print_warnings(&mut self.hud);
        } else {
            self.replace_game(source, opened);
        }
        self.hud.client.app.world_mut().resource_mut::<Clock>().is_paused = was_paused;
        self.hud.client.send(Tell(format!("Loaded {}", self.quick_save.display())));
    }

    /// Gives the player a save or a recording as a file of its own.
    pub(super) fn hand_over(&mut self, ending: &str, bytes: Result<Vec<u8>, Box<dyn Error>>) {
        let name = format!("warband-{}", self.source.stem().trim_start_matches("warband-"));
        self.report(
            bytes.and_then(|bytes| host::hand_over(&self.quick_save, &name, ending, &bytes)),
        );
    }

    fn report(&mut self, saved: Result<String, Box<dyn Error>>) {
        self.shows_menu = false;
        self.hud.client.send(Tell(saved.unwrap_or_else(|error| format!("Not saved. {error}"))));
    }

    fn try_to_open(&mut self, source: Result<Source, String>) -> Option<(Source, Opened)> {
        let outcome = source.and_then(|source| opened(&source).map(|opened| (source, opened)));
        (self.shows_menu, self.error) = (outcome.is_err(), outcome.as_ref().err().cloned());
        outcome.ok()
    }

    fn replace_game(&mut self, source: Source, opened: Opened) {
        let stepping = self.hud.client.get::<Engine>().stepping;
        (self.source, self.hud) = (source, hud_for(opened));
        self.hud.client.app.world_mut().resource_mut::<Engine>().stepping = stepping;
    }
}

/// A game, and the notes of its import.
type Opened = (Match, Vec<String>);

fn opened(source: &Source) -> Result<Opened, String> {
    if let Some(bytes) = source.stored().map_err(|error| error.to_string())? {
        let stored = Match::from_bytes(&bytes, &source.stem());
        return Ok((
            stored.map_err(|error| format!("{}: {error}", source.path().display()))?,
            Vec::new(),
        ));
    }
    let Read { scenario, text, notes } = source.read().map_err(|error| error.to_string())?;
    let seed = RandomState::new().hash_one(web_time::SystemTime::now());
    let started = Match::start(scenario, &text, Some(seed)).map_err(|error| error.to_string())?;
    crate::warnings::warn(started.game());
    Ok((started, notes))
}

fn hud_for((opened, mut notes): Opened) -> Hud {
    /// A banner has room for no more.
    const MOST_NOTES: usize = 4;
    let (mut hud, count) = (Hud::new(opened, "Menu"), notes.len());
    if count > MOST_NOTES {
        notes.splice(MOST_NOTES.., [format!("`warband-map info` lists all {count} notes.")]);
    }
    if count > 0 {
        hud.client.send(Tell(notes.join("\n")));
    }
    print_warnings(&mut hud);
    hud
}

fn print_warnings(hud: &mut Hud) {
    let print = |engine: Res<Engine>| engine.game().into_iter().for_each(crate::warnings::warn);
    hud.client.app.add_systems(AfterTick, print);
}
