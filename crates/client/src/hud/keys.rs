//! The keyboard.

use bevy_ecs::prelude::*;
use egui::{Event, Key, Modifiers, Ui};
use warband::{Order, Vec2};

use super::{Panels, Request, takes_input};
use crate::{
    Clock, Directive, Group, Issue, Look, Outlook, Pace, Select, TakeAim, Tool, Verb, Which,
};

/// Points a second.
pub const PAN_SPEED: f32 = 1000.0;
/// Up, left, down and right on the screen.
pub const WALKING_KEYS: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];
/// The hero's buttons, or what the player can build.
pub const ACTION_KEYS: [Key; 4] = [Key::Q, Key::E, Key::R, Key::T];

pub fn press(
    InMut(ui): InMut<Ui>,
    (outlook, clock): (Outlook, Res<Clock>),
    (mut panels, mut tool): (ResMut<Panels>, ResMut<Tool>),
    mut commands: Commands,
) {
    if ui.ctx().text_edit_focused() {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else {
            continue;
        };
        // With Shift, or on a French keyboard, the digit keys write other signs.
        let digit = physical_key.unwrap_or(key).name().parse::<u8>().ok();
        // If Shift is let go first, a sign comes up as another key than it went down as, and every
        // later press of it counts as a repeat.
        let may_repeat = matches!(key, Key::Period | Key::Plus | Key::Questionmark)
            || (digit.is_some() && modifiers.shift);
        let blueprint =
            ACTION_KEYS.iter().take(outlook.billing.builds.len()).position(|&it| it == key);
        match (key, digit, blueprint) {
            _ if repeat && !may_repeat => {}
            (Key::Escape, ..) if panels.help => panels.help = false,
            (Key::Escape, ..) if !matches!(*tool, Tool::Select | Tool::Fight) => {
                *tool = Tool::Select
            }
            (Key::Escape | Key::F10, ..) => panels.request = Some(Request::Leave),
            (Key::F1, ..) => panels.help ^= true,
            (Key::Questionmark, ..) => panels.help = true,
            (Key::Space | Key::Enter, ..) if clock.is_briefing => commands.trigger(Pace::Toggle),
            _ if !takes_input(&clock, &outlook.report) => {}
            (_, Some(group), _) if modifiers.shift => commands.trigger(Group::Add(group)),
            (_, Some(group), _) if modifiers.command || modifiers.ctrl => {
                commands.trigger(Group::Set(group));
            }
            (_, Some(group), _) => commands.trigger(Group::Recall(group)),
            (Key::F2 | Key::A, ..) if key == Key::F2 || modifiers.command => {
                commands.trigger(Select { which: Which::Army, adds: false });
            }
            _ if modifiers.command || WALKING_KEYS.contains(&key) && outlook.hero().is_some() => {}
            (.., Some(blueprint)) => tool.toggle(Tool::Build(blueprint)),
            (Key::O, ..) => panels.overlays ^= true,
            (Key::B, ..) => panels.budgets ^= true,
            (Key::X, ..) => panels.sandbox ^= true,
            _ => play(key, modifiers, &mut commands),
        }
    }
    let axis =
        |less, more| ui.input(|it| f32::from(it.key_down(less)) - f32::from(it.key_down(more)));
    let way = Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
    if way != Vec2::ZERO {
        commands.trigger(Look::Pan(way * PAN_SPEED * ui.input(|input| input.stable_dt.min(0.25))));
    }
}

fn play(key: Key, modifiers: Modifiers, commands: &mut Commands) {
    let issue = |directive, is_queued| Issue { directive, is_queued };
    match key {
        Key::M => commands.trigger(TakeAim(Verb::Move)),
        Key::A => commands.trigger(TakeAim(Verb::Attack)),
        Key::P => commands.trigger(TakeAim(Verb::Patrol)),
        Key::F => commands.trigger(TakeAim(Verb::Follow)),
        Key::G => commands.trigger(TakeAim(Verb::Bombard)),
        Key::H => commands.trigger(issue(Directive::plain(Order::Hold), modifiers.shift)),
        Key::S => commands.trigger(issue(Directive::plain(Order::Stop), false)),
        Key::J => commands.trigger(issue(Directive::Merge, false)),
        Key::C => commands.trigger(Look::AtSelection),
        Key::I => commands.trigger(Look::ToggleProjection),
        Key::Space => commands.trigger(Pace::Toggle),
        Key::Period => commands.trigger(Pace::Step),
        Key::Plus | Key::Equals => commands.trigger(Pace::Faster(1)),
        Key::Minus => commands.trigger(Pace::Faster(-1)),
        _ => {}
    }
}
