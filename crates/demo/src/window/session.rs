//! One game in the window: its clock, its camera, and what the player has chosen.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::time::Duration;

use warband::{Area, Queueing, Rules, Tile, Vec2};
use warband_save::Container;
use warband_view::{Camera, Overlay, Projection};

use super::commands::{Command, Verb};
use super::engine::{Engine, Report, Sample, Watch};
use super::hero::Reins;
use super::hud::Sandbox;
use super::selection::Selection;
use crate::opening::{BILLING_SECTION, Billing, Opened};

pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SAMPLES_KEPT: usize = 300;
const MOST_STEPS_OWED: f32 = 24.0;

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Aim(Verb),
    Spawn,
    Paint,
    /// One of the scenario's blueprints.
    Build(usize),
    /// The mouse buttons are the hero's.
    Fight,
}

pub struct Session {
    pub engine: Engine,
    pub report: Report,
    pub billing: Billing,
    pub rules: Rules,
    pub camera: Camera,
    /// The area to show once the view's size is known.
    pub first_view: Option<Area>,
    pub selection: Selection,
    pub tool: Tool,
    pub sandbox: Sandbox,
    pub reins: Reins,
    /// The tile that a drag last built on.
    pub last_built: Option<Tile>,
    pub overlays: BTreeSet<Overlay>,
    pub samples: VecDeque<Sample>,
    /// The path and field budgets to go back to when slicing is turned on again.
    pub sliced_budgets: (Option<u32>, Option<u32>),
    pub is_paused: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// Whether the player has closed the word of victory or defeat.
    pub plays_on: bool,
    /// Seconds since the session began, paused or not.
    pub age: f32,
    /// The last word to the player, and the age at which it came.
    pub notice: Option<(String, f32)>,
    /// Where the last order pointed, whether to fight, and the age at which it was given.
    pub ping: Option<(Vec2, bool, f32)>,
    /// Ticks that are due. Its fraction is how far the drawing is through the last one.
    owed: f32,
    is_stepping: bool,
}

impl Session {
    pub fn new(opened: Opened) -> Self {
        let (billing, world) = (opened.billing.clone(), opened.game.world());
        let (rules, map) = (world.rules().clone(), world.map().bounds());
        let view = billing
            .view
            .map(|view| view.map(i32::from))
            .map(|[x, y, width, height]| Area::new(x, y, width, height));
        let projection =
            if billing.isometric { Projection::Isometric } else { Projection::TopDown };
        let camera = Camera { projection, ..Camera::new(Vec2::ONE) };
        let named = billing.overlays.iter().filter_map(|name| Overlay::named(name));
        let overlays: BTreeSet<_> = named.chain([Overlay::Orders]).collect();
        let watch = Watch {
            player: billing.player,
            fog: billing.fog,
            camera,
            selection: Vec::new(),
            overlays: overlays.clone(),
        };
        let notice = digest(&opened.notes).map(|text| (text, 0.0));
        let (engine, report) = Engine::start(opened, watch);
        Self {
            engine,
            report,
            sandbox: Sandbox::new(billing.player),
            billing,
            rules,
            camera,
            first_view: Some(view.filter(|view| !view.is_empty()).unwrap_or(map)),
            selection: Selection::default(),
            tool: Tool::Select,
            reins: Reins::default(),
            last_built: None,
            overlays,
            samples: VecDeque::new(),
            sliced_budgets: (None, None),
            is_paused: false,
            speed: 2,
            plays_on: false,
            age: 0.0,
            notice,
            ping: None,
            owed: 0.0,
            is_stepping: false,
        }
    }

    /// Lets `seconds` pass, for the game too unless it `is_held`, and waits up to `patience` for it.
    pub fn advance(&mut self, seconds: f32, is_held: bool, patience: Duration) {
        self.age += seconds;
        if !self.is_paused && !is_held {
            let ticks = seconds * SPEEDS[self.speed] / self.report.scene.tick_seconds;
            self.owed = (self.owed + ticks).min(MOST_STEPS_OWED);
        }
        self.collect(Duration::ZERO);
        if !self.engine.is_busy() {
            let watch = Watch {
                player: self.billing.player,
                fog: self.billing.fog,
                camera: self.camera,
                selection: self.selection.units().collect(),
                overlays: self.overlays.clone(),
            };
            self.is_stepping = self.owed >= 1.0;
            self.engine.request(self.owed as u32, watch);
            self.owed = self.owed.fract();
            self.collect(patience);
        }
    }

    /// Waits until the engine has done all that it was asked, with no time passing.
    pub fn settle(&mut self) {
        self.collect(Duration::MAX);
        self.advance(0.0, true, Duration::MAX);
    }

    fn collect(&mut self, patience: Duration) {
        let mut report = match self.engine.collect(patience) {
            Ok(Some(report)) => report,
            Ok(None) => return,
            Err(fault) => return self.tell(fault),
        };
        self.is_stepping = false;
        report.notices.drain(..).for_each(|notice| self.tell(notice));
        self.samples.extend(report.samples.drain(..));
        self.samples.drain(..self.samples.len().saturating_sub(SAMPLES_KEPT));
        self.selection.keep_those_in(&report.scene);
        if self.report.is_replaying && !report.is_replaying {
            self.set_paused(true);
        }
        self.report = report;
    }

    /// How far the drawing is through the last tick, from 0 to 1.
    pub fn between(&self) -> f32 {
        if self.is_paused || self.is_stepping { 1.0 } else { self.owed.min(1.0) }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        // It rests at the end of a tick, and goes on from there.
        (self.is_paused, self.owed) = (is_paused, 1.0 - f32::EPSILON);
    }

    pub fn step_once(&mut self) {
        (self.is_paused, self.owed) = (true, self.owed.floor() + 1.0);
    }

    pub fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    pub fn toggle_projection(&mut self) {
        self.billing.isometric = !self.billing.isometric;
        self.camera.projection =
            if self.billing.isometric { Projection::Isometric } else { Projection::TopDown };
    }

    pub fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), self.age));
    }

    /// The nearest point of the map.
    pub fn on_map(&self, point: Vec2) -> Vec2 {
        let map = self.report.scene.map.bounds();
        point.clamp(map.first().centre(), map.last().centre())
    }

    /// Whether the selection is the player's.
    pub fn can_command(&self) -> bool {
        let first = self.selection.among(&self.report.scene).next();
        first.is_some_and(|unit| unit.figure.team == self.billing.player)
    }

    /// Gives a command to the player's selected units.
    pub fn command(&mut self, command: Command, is_queued: bool) {
        let (units, player): (Vec<_>, _) = (self.selection.units().collect(), self.billing.player);
        let queueing = if is_queued { Queueing::Append } else { Queueing::Replace };
        self.engine.change(move |game| command.give(game, player, &units, queueing));
    }

    pub fn save(&mut self, path: &Path) {
        let (path, billing) = (path.to_owned(), self.billing.clone());
        self.engine.read(move |game| {
            let write = || -> Result<(), Box<dyn std::error::Error>> {
                let file = Container::from_bytes(&game.to_bytes()?)?;
                Ok(file.with(BILLING_SECTION, serde_json::to_vec(&billing)?).write(&path)?)
            };
            Some(match write() {
                Ok(()) => format!("Saved to {}", path.display()),
                Err(error) => format!("Not saved. {}: {error}", path.display()),
            })
        });
    }
}

/// As many of an import's notes as a banner can hold.
fn digest(notes: &[String]) -> Option<String> {
    const MOST: usize = 4;
    let mut lines = notes[..notes.len().min(MOST)].to_vec();
    if notes.len() > MOST {
        lines.push(format!("`warband-map info` lists all {} notes.", notes.len()));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}
