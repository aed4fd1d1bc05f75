//! Buttons for orders, formations and stances.

use egui::{Button, Ui};
use warband::{Formation, Order, Stance};

use super::caption;
use crate::window::commands::{Command, Verb};
use crate::window::session::{Session, Tool};

const AIMED: [(&str, Verb, &str); 5] = [
    ("Move", Verb::Move, "Go there and ignore enemies (M, or right-click)"),
    ("Attack", Verb::Attack, "Attack an enemy, or fight the way to a place (A)"),
    ("Patrol", Verb::Patrol, "Fight back and forth between here and there (P)"),
    ("Follow", Verb::Follow, "Stay near a squad (F)"),
    ("Bombard", Verb::Bombard, "Shoot at the ground (G)"),
];
const INSTANT: [(&str, Command, &str); 3] = [
    ("Hold", Command::Order(Order::Hold), "Never move, and strike what is in reach (H)"),
    ("Stop", Command::Order(Order::Stop), "Cancel every order (S)"),
    ("Join", Command::Merge, "Make one squad of the selection (J)"),
];
const FORMATIONS: [(&str, Formation); 5] = [
    ("Box", Formation::Box),
    ("Line", Formation::Line),
    ("Column", Formation::Column),
    ("Wedge", Formation::Wedge),
    ("Loose", Formation::None),
];
const STANCES: [(&str, Stance); 4] = [
    ("Aggressive", Stance::Aggressive),
    ("Stand ground", Stance::StandGround),
    ("Return fire", Stance::ReturnFire),
    ("Passive", Stance::Passive),
];

pub fn show(ui: &mut Ui, session: &mut Session) {
    let is_queued = ui.input(|input| input.modifiers.shift);
    let button = |ui: &mut Ui, name: &str, is_on: bool| {
        ui.add(Button::new(name).selected(is_on).min_size(egui::vec2(64.0, 24.0)))
    };
    let (formation, stance) = session
        .report
        .inspection
        .as_ref()
        .map(|unit| (unit.formation.clone(), unit.stance))
        .unzip();
    ui.add_enabled_ui(session.can_command(), |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        caption(ui, "ORDERS");
        ui.horizontal(|ui| {
            for (name, verb, hint) in AIMED {
                if button(ui, name, session.tool == Tool::Aim(verb)).on_hover_text(hint).clicked() {
                    session.take_aim(verb);
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, command, hint) in INSTANT {
                if button(ui, name, false).on_hover_text(hint).clicked() {
                    session.command(command, is_queued);
                }
            }
        });
        caption(ui, "FORMATION AND STANCE");
        ui.horizontal(|ui| {
            for (name, shape) in FORMATIONS {
                if button(ui, name, formation.as_ref() == Some(&shape)).clicked() {
                    session.command(Command::Formation(shape), false);
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, choice) in STANCES {
                if button(ui, name, stance == Some(choice)).clicked() {
                    session.command(Command::Stance(choice), false);
                }
            }
        });
    });
}
