//! From egui's pointer to the client's gestures.

use egui::{Event, InputState, Key, PointerButton, Pos2, Response};
use warband::Vec2;

use super::keys::{ACTION_KEYS, PAN_SPEED, WALKING_KEYS};
use super::theme::from_egui;
use crate::{Button, Client, Gesture, Keys, Look, Pointer, Steer, Tool};

/// The view scrolls while the pointer is within so many points of the window's edge.
const EDGE: f32 = 6.0;

/// Goes through the frame's events one by one, so that a slow frame loses no click.
pub fn follow(field: &Response, client: &mut Client) {
    let (context, window) = (&field.ctx, field.ctx.content_rect());
    let local = |position: Pos2| from_egui(position - field.rect.min);
    let is_over = |position| {
        field.rect.contains(position)
            && context.layer_id_at(position).is_none_or(|layer| layer == field.layer_id)
    };
    let is_double = field.double_clicked() || field.triple_clicked();
    let input = context.input(InputState::clone);
    for event in &input.events {
        if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = *event {
            let is_ours = client.get::<Pointer>().held.is_some() || is_over(pos);
            client.send(Gesture::Move(is_ours.then(|| local(pos))));
        }
        match *event {
            Event::PointerButton { button, pressed: true, modifiers, .. } => {
                client.send(Gesture::Press(match button {
                    PointerButton::Primary if !modifiers.alt => Button::Left,
                    PointerButton::Secondary if !modifiers.alt => Button::Right,
                    _ => Button::Middle,
                }));
            }
            Event::PointerButton { modifiers, .. } => {
                let (shift, ctrl) = (modifiers.shift, modifiers.command || modifiers.ctrl);
                client.send(Gesture::Release(Keys { shift, ctrl, is_double }));
            }
            _ => {}
        }
    }
    if !input.modifiers.shift {
        client.send(Gesture::Unshift);
    }
    let factor = (input.smooth_scroll_delta.y * 0.003).exp() * input.zoom_delta();
    if let Some(at) =
        client.get::<Pointer>().at.filter(|_| field.contains_pointer() && factor != 1.0)
    {
        client.send(Look::Zoom(at, factor));
    }
    if let Some(at) = input.pointer.hover_pos().filter(|&at| input.focused && window.contains(at)) {
        let beyond = from_egui(window.shrink(EDGE).clamp(at) - at);
        if beyond != Vec2::ZERO {
            client.send(Look::Pan(beyond.normalize() * PAN_SPEED * input.stable_dt.min(0.1)));
        }
    }
    steer(&input, context.text_edit_focused(), client);
}

/// A key that went down and up within the frame is sent as down, and then as up.
fn steer(input: &InputState, is_typing: bool, client: &mut Client) {
    let has_mouse = *client.get::<Tool>() == Tool::Fight && client.get::<Pointer>().at.is_some();
    let keys: [Key; 8] = std::array::from_fn(|nth| [WALKING_KEYS, ACTION_KEYS][nth / 4][nth % 4]);
    for with_taps in [true, false] {
        let mut down = keys.map(|key| input.key_down(key) || with_taps && input.key_pressed(key));
        for (nth, button) in (4..).zip([PointerButton::Primary, PointerButton::Secondary]) {
            let is_down = input.pointer.button_down(button)
                || with_taps && input.pointer.button_pressed(button);
            down[nth] |= is_down && has_mouse && !input.modifiers.alt;
        }
        client.send(if is_typing || input.modifiers.command {
            Steer::default()
        } else {
            Steer(down)
        });
    }
}
