//! The mouse on the battlefield. Screen positions are from its top left corner.

use egui::{Modifiers, PointerButton, Response};
use warband::{Destination, Order, Target, Vec2};
use warband_view::Sighting;

use super::commands::{Command, Verb};
use super::from_egui;
use super::session::{Session, Tool};

/// A drag of fewer points than this is a click made in haste.
const SHORTEST_DRAG: f32 = 14.0;

/// What the pointer is in the middle of.
#[derive(Default)]
pub struct Pointer {
    pub at: Option<Vec2>,
    /// A button that is held, and where it went down.
    held: Option<(PointerButton, Vec2)>,
    last_painted: Option<Vec2>,
}

impl Pointer {
    /// The two ends of a drag with this button.
    pub fn drag(&self, button: PointerButton) -> Option<(Vec2, Vec2)> {
        let ((held, from), to) = self.held.zip(self.at)?;
        (held == button && from.distance(to) >= SHORTEST_DRAG).then_some((from, to))
    }

    /// Goes through the frame's events one by one, so that a slow frame loses no click.
    pub fn handle(&mut self, field: &Response, session: &mut Session) {
        let local = |position: egui::Pos2| from_egui(position - field.rect.min);
        let is_over = |position| {
            field.rect.contains(position)
                && field.ctx.layer_id_at(position).is_none_or(|layer| layer == field.layer_id)
        };
        let is_double = field.double_clicked() || field.triple_clicked();
        for event in field.ctx.input(|input| input.events.clone()) {
            match event {
                egui::Event::PointerMoved(position) => {
                    if let Some(((PointerButton::Middle, _), last)) = self.held.zip(self.at) {
                        session.camera.pan(local(position) - last);
                    }
                    self.at = (self.held.is_some() || is_over(position)).then(|| local(position));
                }
                egui::Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_over(pos) =>
                {
                    let button = if modifiers.alt { PointerButton::Middle } else { button };
                    (self.at, self.held) = (Some(local(pos)), Some((button, local(pos))));
                }
                egui::Event::PointerButton { pos, pressed: false, modifiers, .. } => {
                    self.release(session, local(pos), modifiers, is_double);
                }
                _ => {}
            }
            if session.tool == Tool::Paint && matches!(self.held, Some((PointerButton::Primary, _)))
            {
                let to = self.at.map(|at| session.camera.to_world(at));
                if let Some(to) = to.filter(|&to| Some(to) != self.last_painted) {
                    session.paint(self.last_painted.replace(to).unwrap_or(to), to);
                }
            }
        }
        if let Some(at) = self.at.filter(|_| field.contains_pointer()) {
            let factor = field
                .ctx
                .input(|input| (input.smooth_scroll_delta.y * 0.003).exp() * input.zoom_delta());
            if factor != 1.0 {
                session.camera.zoom_at(at, factor);
            }
        }
    }

    fn release(&mut self, session: &mut Session, at: Vec2, keys: Modifiers, is_double: bool) {
        let Some((button, _)) = self.held else { return };
        self.at = Some(at);
        let (drag, point) = (self.drag(button), session.camera.to_world(at));
        (self.held, self.last_painted) = (None, None);
        match (button, session.tool, drag) {
            (PointerButton::Primary, Tool::Select, Some((from, to))) => {
                session.select_box(from, to, keys.shift)
            }
            (PointerButton::Primary, Tool::Select, None) => session.select_at(at, keys, is_double),
            (PointerButton::Primary, Tool::Spawn, _) => session.spawn(point),
            (PointerButton::Primary, Tool::Aim(verb), _) => {
                session.aim(verb, at, drag, keys);
                session.tool = if keys.shift { session.tool } else { Tool::Select };
            }
            (PointerButton::Secondary, Tool::Select, _) => {
                let is_enemy = drag.is_none() && session.enemy_at(at).is_some();
                session.aim(if is_enemy { Verb::Attack } else { Verb::Move }, at, drag, keys);
            }
            (_, Tool::Fight, _) => {}
            (PointerButton::Secondary, ..) => session.tool = Tool::Select,
            _ => {}
        }
    }
}

impl Session {
    /// The unit under a point of the screen.
    pub fn unit_at(&self, at: Vec2) -> Option<Sighting> {
        self.nearest_to(at, |_| true)
    }

    pub fn enemy_at(&self, at: Vec2) -> Option<Sighting> {
        self.nearest_to(at, |unit| self.report.enemies.contains(&unit.figure.team))
    }

    fn nearest_to(&self, at: Vec2, counts: impl Fn(&Sighting) -> bool) -> Option<Sighting> {
        let miss = |unit: &Sighting| {
            let reach = ((unit.figure.radius + 0.25) * self.camera.zoom).max(6.0);
            let foot = self.camera.to_screen(unit.figure.position);
            (unit.figure.middle(&self.camera).distance(at) / reach)
                .min(foot.distance(at) * 1.3 / reach)
        };
        let near = self.report.scene.units.iter().filter(|unit| miss(unit) <= 1.0 && counts(unit));
        near.min_by(|a, b| miss(a).total_cmp(&miss(b))).copied()
    }

    /// Selects the player's units for which a test holds.
    pub fn select_own(&mut self, adds: bool, test: impl Fn(&Sighting) -> bool) {
        let (scene, player) = (&self.report.scene, self.billing.player);
        let adds = adds && self.selection.among(scene).all(|unit| unit.figure.team == player);
        let own = scene.units.iter().filter(|unit| unit.figure.team == player && test(unit));
        self.selection.select(own.map(|unit| unit.id), adds);
    }

    fn select_box(&mut self, from: Vec2, to: Vec2, adds: bool) {
        let (camera, rules) = (self.camera, self.rules.clone());
        let is_inside =
            |point: Vec2| point.cmpge(from.min(to)).all() && point.cmple(from.max(to)).all();
        self.select_own(adds, |unit| {
            (is_inside(unit.figure.middle(&camera))
                || is_inside(camera.to_screen(unit.figure.position)))
                && rules.kind(unit.kind).is_some_and(|kind| !kind.is_structure())
        });
    }

    fn select_at(&mut self, at: Vec2, keys: Modifiers, is_double: bool) {
        let camera = self.camera;
        match self.unit_at(at) {
            None => self.selection.select([], keys.shift),
            Some(other) if other.figure.team != self.billing.player => {
                self.selection.select([other.id], false)
            }
            Some(unit) if keys.command || keys.ctrl => {
                self.select_own(keys.shift, |other| other.squad == unit.squad)
            }
            Some(unit) if is_double => {
                self.select_own(keys.shift, |other| {
                    other.kind == unit.kind && camera.sees(other.figure.position, 0.0)
                });
            }
            Some(unit) if keys.shift && self.can_command() => self.selection.toggle(unit.id),
            Some(unit) => self.selection.select([unit.id], false),
        }
    }

    /// The line that a drag draws, as a place to stand: dragged to the right, it faces up.
    pub fn front(&self, (from, to): (Vec2, Vec2)) -> Destination {
        let [from, to] = [from, to].map(|end| self.camera.to_world(end));
        let width = from.distance(to).clamp(1.0, 256.0);
        Destination::new(self.on_map(from.midpoint(to)))
            .facing((from - to).perp().normalize())
            .width(width)
    }

    fn aim(&mut self, verb: Verb, at: Vec2, drag: Option<(Vec2, Vec2)>, keys: Modifiers) {
        let point = self.on_map(self.camera.to_world(at));
        let (order, point) =
            match (verb, self.unit_at(at), self.enemy_at(at).filter(|_| drag.is_none())) {
                (Verb::Attack, _, Some(enemy)) => {
                    let target = if keys.command || keys.ctrl {
                        Target::Unit(enemy.id)
                    } else {
                        Target::Squad(enemy.squad)
                    };
                    (Order::Attack(target), enemy.figure.position)
                }
                (Verb::Bombard, ..) => (Order::Attack(Target::Ground(point)), point),
                (Verb::Follow, Some(leader), _) => {
                    (Order::Follow(leader.squad.into()), leader.figure.position)
                }
                (Verb::Follow, None, _) => return self.tell("Click a unit to follow."),
                _ => {
                    return self.march(
                        verb,
                        drag.map_or(Destination::new(point), |drag| self.front(drag)),
                        keys.shift,
                    );
                }
            };
        self.ping_at(point, verb);
        self.command(Command::Order(order), keys.shift);
    }

    pub fn march(&mut self, verb: Verb, destination: Destination, is_queued: bool) {
        self.ping_at(destination.point, verb);
        self.command(Command::March(verb, destination), is_queued);
    }

    fn ping_at(&mut self, point: Vec2, verb: Verb) {
        let fights = !matches!(verb, Verb::Move | Verb::Follow);
        self.ping = self.can_command().then_some((point, fights, self.age));
    }
}
