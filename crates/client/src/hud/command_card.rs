//! Buttons for orders, formations and stances.

use bevy_ecs::prelude::*;
use egui::{Button, Ui};
use warband::{Formation, Order, Stance};

use super::theme::caption;
use crate::{Directive, Issue, Outlook, TakeAim, Tool, Verb};

const AIMED: [(&str, Verb, &str); 5] = [
    ("Move", Verb::Move, "Go there and ignore enemies (M, or right-click)"),
    ("Attack", Verb::Attack, "Attack an enemy, or fight the way to a place (A)"),
    ("Patrol", Verb::Patrol, "Fight back and forth between here and there (P)"),
    ("Follow", Verb::Follow, "Stay near a squad (F)"),
    ("Bombard", Verb::Bombard, "Shoot at the ground (G)"),
];
const INSTANT: [(&str, Directive, &str); 3] = [
    ("Hold", Directive::plain(Order::Hold), "Never move, and strike what is in reach (H)"),
    ("Stop", Directive::plain(Order::Stop), "Cancel every order (S)"),
    ("Join", Directive::Merge, "Make one squad of the selection (J)"),
];
const FORMATIONS: [(&str, Formation); 5] = [
    ("Box", Formation::Box),
    ("Line", Formation::Line),
    ("Column", Formation::Column),
    ("Wedge", Formation::Wedge),
    ("Loose", Formation::None),
];
const STANCES: [(&str, Stance, &str); 4] = [
    ("Aggressive", Stance::Aggressive, "Chase any enemy in sight"),
    ("Stand ground", Stance::StandGround, "Strike what is in reach, and never chase"),
    ("Return fire", Stance::ReturnFire, "Fight only when struck"),
    ("Passive", Stance::Passive, "Fight only on an order"),
];

pub fn show(InMut(ui): InMut<Ui>, outlook: Outlook, tool: Res<Tool>, mut commands: Commands) {
    let is_queued = ui.input(|input| input.modifiers.shift);
    let button = |ui: &mut Ui, name: &str, is_on: bool| {
        ui.add(Button::new(name).selected(is_on).min_size(egui::vec2(64.0, 24.0)))
    };
    let (formation, stance) = outlook
        .report
        .inspection
        .as_ref()
        .map(|unit| (unit.formation.clone(), unit.stance))
        .unzip();
    ui.add_enabled_ui(outlook.can_command(), |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        caption(ui, "ORDERS");
        ui.horizontal(|ui| {
            for (name, verb, hint) in AIMED {
                if button(ui, name, tool.verb() == Some(verb)).on_hover_text(hint).clicked() {
                    commands.trigger(TakeAim(verb));
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, directive, hint) in INSTANT {
                if button(ui, name, false).on_hover_text(hint).clicked() {
                    commands.trigger(Issue { directive, is_queued });
                }
            }
        });
        caption(ui, "FORMATION AND STANCE");
        ui.horizontal(|ui| {
            for (name, shape) in FORMATIONS {
                if button(ui, name, formation.as_ref() == Some(&shape)).clicked() {
                    commands.trigger(Issue { directive: Directive::Formation(shape), is_queued });
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, choice, hint) in STANCES {
                if button(ui, name, stance == Some(choice)).on_hover_text(hint).clicked() {
                    commands.trigger(Issue { directive: Directive::Stance(choice), is_queued });
                }
            }
        });
    });
}
