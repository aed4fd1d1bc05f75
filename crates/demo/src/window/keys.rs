//! The keyboard.

use egui::{Context, Event, Key, Modifiers};
use warband::{Order, Vec2};

use super::App;
use super::app::Dialog;
use super::commands::{Command, Verb};
use super::hero::WALKING_KEYS;
use super::session::{Session, Tool};

/// Points a second.
const PAN_SPEED: f32 = 1000.0;
const DIGITS: [Key; 10] = [
    Key::Num0,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

impl App {
    pub(super) fn handle_keys(&mut self, context: &Context, seconds: f32) {
        if context.text_edit_focused() {
            return;
        }
        for event in context.input(|input| input.events.clone()) {
            if let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event {
                // With Shift, or on a French keyboard, the digit keys write other signs.
                let digit = DIGITS.iter().position(|&digit| digit == physical_key.unwrap_or(key));
                // If Shift is let go first, a sign comes up as another key than it went down as,
                // and every later press of it counts as a repeat.
                let may_repeat = matches!(key, Key::Period | Key::Plus | Key::Questionmark)
                    || (digit.is_some() && modifiers.shift);
                match digit {
                    _ if repeat && !may_repeat => {}
                    Some(group) if !self.is_held() => self.session.press_group(group, modifiers),
                    _ => self.press(key, modifiers),
                }
            }
        }
        let axis = |less, more| {
            context.input(|input| f32::from(input.key_down(less)) - f32::from(input.key_down(more)))
        };
        let drag =
            Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        if drag != Vec2::ZERO {
            self.session.camera.pan(drag * PAN_SPEED * seconds);
        }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        let (is_held, session) = (self.is_held(), &mut self.session);
        match key {
            Key::Escape
                if self.dialog.is_none() && !matches!(session.tool, Tool::Select | Tool::Fight) =>
            {
                session.tool = Tool::Select
            }
            Key::Escape | Key::F10 => self.dialog = self.dialog.xor(Some(Dialog::Menu)),
            Key::F1 => self.dialog = self.dialog.xor(Some(Dialog::Help)),
            Key::Questionmark => self.dialog = Some(Dialog::Help),
            Key::F5 => session.save(&self.quick_save),
            Key::F9 => self.quick_load(),
            _ if is_held => {}
            Key::F2 => session.select_army(),
            Key::A if modifiers.command => session.select_army(),
            _ if modifiers.command => {}
            _ if WALKING_KEYS.contains(&key) && session.hero().is_some() => {}
            Key::M => session.take_aim(Verb::Move),
            Key::A => session.take_aim(Verb::Attack),
            Key::P => session.take_aim(Verb::Patrol),
            Key::F => session.take_aim(Verb::Follow),
            Key::G => session.take_aim(Verb::Bombard),
            Key::H => session.command(Command::Order(Order::Hold), modifiers.shift),
            Key::S => session.command(Command::Order(Order::Stop), false),
            Key::J => session.command(Command::Merge, false),
            Key::C => session.look_at_selection(),
            Key::Space => session.set_paused(!session.is_paused),
            Key::Period => session.step_once(),
            Key::Plus | Key::Equals => session.change_speed(1),
            Key::Minus => session.change_speed(-1),
            Key::I => session.toggle_projection(),
            Key::O => self.panels.overlays ^= true,
            Key::B => self.panels.budgets ^= true,
            Key::X => self.panels.sandbox ^= true,
            _ => {}
        }
    }
}

impl Session {
    pub fn take_aim(&mut self, verb: Verb) {
        if self.can_command() {
            self.tool = Tool::Aim(verb);
        }
    }

    pub fn look_at_selection(&mut self) {
        let positions = self.selection.among(&self.report.scene).map(|unit| unit.figure.position);
        let (sum, count) =
            positions.fold((Vec2::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
        if count > 0.0 {
            self.camera.centre = sum / count;
        }
    }

    fn select_army(&mut self) {
        let squads: std::collections::BTreeSet<_> =
            self.report.roster.iter().map(|&(squad, ..)| squad).collect();
        self.select_own(false, |unit| squads.contains(&unit.squad));
    }

    fn press_group(&mut self, group: usize, modifiers: Modifiers) {
        if modifiers.command || modifiers.ctrl || modifiers.shift {
            self.selection.store_group(group, modifiers.shift);
        } else if self.selection.recall_group(group, &self.report.scene) {
            self.look_at_selection();
        }
    }
}
