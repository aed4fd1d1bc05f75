//! Steering a scenario's hero: from keys and mouse buttons to the controls that its tree reads.

use egui::{InputState, Key, PointerButton, Response};
use warband::minds::Controls;
use warband::{Tick, Vec2};
use warband_view::Sighting;

use super::session::{Session, Tool};

/// Up, left, down and right on the screen.
pub const WALKING_KEYS: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];
/// The hero's buttons, or what the player can build.
pub const ACTION_KEYS: [Key; 4] = [Key::Q, Key::E, Key::R, Key::T];
const MOUSE_BUTTONS: [PointerButton; 2] = [PointerButton::Primary, PointerButton::Secondary];
/// The view follows a hero that walks within this share of its edge.
const MARGIN: f32 = 0.25;
/// Shots fly at about this height, in tiles.
const AIM_HEIGHT: f32 = 0.6;

#[derive(Default)]
pub struct Reins {
    sent: Option<Controls>,
    /// Until which tick each walking key and each button counts as down, so that no tap is lost
    /// between two ticks.
    held_until: [[Tick; 4]; 2],
}

impl Session {
    /// The hero, while it lives, is the player's and has a mind to read controls.
    pub fn hero(&self) -> Option<&Sighting> {
        let (scene, id) = (&self.report.scene, self.report.minds.steerable?);
        scene.units.iter().find(|unit| unit.id == id && unit.figure.team == self.billing.player)
    }

    /// Passes this frame's input on. `pointer` is from the field's top left corner.
    pub fn lead_hero(&mut self, field: &Response, pointer: Option<Vec2>) {
        let hero = self.hero().filter(|_| !self.report.is_replaying).copied();
        if matches!(self.tool, Tool::Select | Tool::Fight) {
            let fights = hero.is_some() && !self.billing.buttons.is_empty() && !self.is_paused;
            self.tool = if fights { Tool::Fight } else { Tool::Select };
        }
        let Some(hero) = hero else { return };
        let controls = if field.ctx.text_edit_focused() {
            Controls::default()
        } else {
            field.ctx.input(|input| self.read_controls(input, pointer))
        };
        if self.reins.sent.replace(controls) != Some(controls) {
            self.engine.change(move |game| match game.world().unit(hero.id) {
                Some(_) => game.set_controls(hero.id, controls),
                None => Ok(()),
            });
        }
        if hero.figure.position != self.report.scene.figure(&hero, 0.0).position && !self.is_paused
        {
            self.keep_in_view(self.report.scene.figure(&hero, self.between()).position);
        }
    }

    fn read_controls(&mut self, input: &InputState, pointer: Option<Vec2>) -> Controls {
        let now = self.report.scene.tick;
        // A step that is under way does not hear of this frame.
        let heard = now.after(1 + u32::from(self.engine.is_busy()));
        let latched = |until: &mut Tick, (is_down, was_pressed): (bool, bool)| {
            if was_pressed {
                *until = heard;
            }
            is_down || now < *until
        };
        let key = |key| {
            let is_plain = !input.modifiers.command;
            (is_plain && input.key_down(key), is_plain && input.key_pressed(key))
        };
        let mouse = |button: &PointerButton| {
            (input.pointer.button_down(*button), input.pointer.button_pressed(*button))
        };
        let [walking, acting] = &mut self.reins.held_until;
        let [up, left, down, right] = std::array::from_fn(|way| {
            f32::from(latched(&mut walking[way], key(WALKING_KEYS[way])))
        });
        let has_mouse = self.tool == Tool::Fight && pointer.is_some() && !input.modifiers.alt;

        let mut controls = Controls::default();
        let (across, along) = (right - left, down - up);
        controls.stick = if self.billing.isometric {
            Vec2::new(along + across, along - across)
        } else {
            Vec2::new(across, along)
        };
        controls.buttons = std::array::from_fn(|button| {
            let by_mouse = MOUSE_BUTTONS.get(button).filter(|_| has_mouse).map(mouse);
            let (by_key, by_mouse) = (key(ACTION_KEYS[button]), by_mouse.unwrap_or_default());
            latched(&mut acting[button], (by_key.0 || by_mouse.0, by_key.1 || by_mouse.1))
        });
        let camera = self.camera;
        let lift = camera.to_screen(Vec2::ZERO) - camera.to_screen_above(Vec2::ZERO, AIM_HEIGHT);
        // Otherwise every move of the mouse would be an input of the game.
        let pointer = pointer.filter(|_| controls.buttons.contains(&true));
        controls.aim = pointer.map(|at| camera.to_world(at + lift));
        controls
    }

    fn keep_in_view(&mut self, point: Vec2) {
        let (camera, map) = (&mut self.camera, self.report.scene.map.bounds());
        if camera.visible_area().intersection(map) != map || self.billing.isometric {
            let seen = camera.to_screen(point);
            camera.pan(seen.clamp(camera.size * MARGIN, camera.size * (1.0 - MARGIN)) - seen);
        }
    }
}
