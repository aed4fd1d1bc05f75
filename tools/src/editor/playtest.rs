//! The scenario, played in the editor's own view.

use std::collections::BTreeSet;

use egui::{Color32, Painter, PointerButton, Rect, Response, StrokeKind, Ui};
use glam::Vec2;
use warband::{FileError, Game, Order, PathPacer, Scenario, SquadId};
use warband_view::{Color, Observer};

use super::scene::Scene;

pub(super) struct Playtest {
    game: Game,
    observer: Observer,
    pacer: PathPacer,
    /// How much of the next tick's time has passed, from 0 to 1.
    between: f32,
    /// Squads of any team: a designer tries both sides.
    selected: BTreeSet<SquadId>,
}

impl Playtest {
    pub fn new(scenario: &Scenario) -> Result<Self, FileError> {
        let (observer, pacer, selected) = Default::default();
        Ok(Self { game: Game::new(scenario)?, observer, pacer, between: 0.0, selected })
    }

    pub fn status(&self) -> String {
        let news = match (self.game.ending(), self.game.announcement()) {
            (Some(ending), _) => format!("{:?}! {}", ending.verdict, ending.message),
            (_, Some((_, announcement))) => announcement.into(),
            _ => "Click or drag to select squads, and right-click to send them.".into(),
        };
        format!("Tick {}, {} units. {news}", self.game.tick(), self.game.world().unit_count())
    }

    pub fn show(&mut self, ui: &Ui, response: &Response, painter: &Painter, scene: &mut Scene) {
        let frame = self.take_input(ui, response, scene);
        self.advance(ui.input(|input| input.stable_dt));
        ui.ctx().request_repaint();

        let (sight, world) = (self.observer.scene(&self.game), self.game.world());
        let squads = self.selected.iter().filter_map(|&squad| world.squad(squad));
        scene.paint(painter, |canvas| {
            canvas.scene(&sight, self.between, |canvas| {
                for unit in squads.flat_map(|squad| squad.members()) {
                    let at = unit.previous_position().lerp(unit.position(), self.between);
                    canvas.ring(at, 1.3 * unit.kind().radius, Color::WHITE);
                }
            });
        });
        if let Some(frame) = frame {
            painter.rect_stroke(frame, 0.0, (1.0, Color32::WHITE), StrokeKind::Inside);
        }
    }

    /// A slow game slows down, rather than take the window's time.
    fn advance(&mut self, seconds: f32) {
        const MOST_STEPS: f32 = 3.0;
        let ticks = seconds / self.game.world().settings().tick_seconds();
        self.between = (self.between + ticks).min(MOST_STEPS);
        while self.between >= 1.0 {
            self.game.step();
            self.observer.note_step(&self.game);
            self.pacer.adjust(&mut self.game);
            self.between -= 1.0;
        }
    }

    /// Returns the frame that is being dragged, if any.
    fn take_input(&mut self, ui: &Ui, response: &Response, scene: &Scene) -> Option<Rect> {
        let pointer = response.interact_pointer_pos()?;
        if response.secondary_clicked() {
            for &squad in &self.selected {
                // The dead, and a click beside the map, are rightly refused.
                self.game.order(squad, Order::attack_move_to(scene.to_map(pointer))).ok();
            }
        } else if response.clicked() {
            self.select(scene.to_map(pointer), scene.to_map(pointer));
        } else if response.dragged_by(PointerButton::Primary) {
            let frame = Rect::from_two_pos(ui.input(|it| it.pointer.press_origin())?, pointer);
            self.select(scene.to_map(frame.min), scene.to_map(frame.max));
            return Some(frame);
        }
        None
    }

    fn select(&mut self, low: Vec2, high: Vec2) {
        let touched = self.game.world().units().filter(|unit| {
            unit.position().clamp(low, high).distance(unit.position()) <= unit.kind().radius + 0.3
        });
        self.selected = touched.map(|unit| unit.squad().id()).collect();
    }
}
