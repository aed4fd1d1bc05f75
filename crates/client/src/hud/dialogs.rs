//! The briefing, and the end of the game.

use bevy_ecs::prelude::*;
use egui::{Button, Color32, Id, Modal, RichText, Ui, vec2};
use warband::Verdict;

use super::theme::{GOLD, WARNING, caption, plaque, title_of};
use super::{Panels, Request};
use crate::{Billing, Clock, Report, Tally, clock_face};

const CONTROLS: &str =
    "Drag a box to select, and right-click to send. Space pauses; F1 lists the rest.";

fn dialog(ui: &Ui, name: &str, title: RichText, contents: impl FnOnce(&mut Ui)) {
    let modal = Modal::new(Id::unique(name)).backdrop_color(Color32::from_black_alpha(70));
    modal.frame(plaque().inner_margin(28)).show(ui.ctx(), |ui| {
        ui.set_width(480.0);
        ui.vertical_centered(|ui| ui.label(title));
        contents(ui);
    });
}

fn button(ui: &mut Ui, name: &str) -> bool {
    ui.add_sized(vec2(ui.available_width(), 30.0), Button::new(name)).clicked()
}

pub fn briefing(InMut(ui): InMut<Ui>, billing: Res<Billing>, mut clock: ResMut<Clock>) {
    if !clock.is_briefing {
        return;
    }
    dialog(ui, "briefing", RichText::new(&billing.title).size(34.0).color(GOLD), |ui| {
        ui.add_space(8.0);
        ui.label(RichText::new(&billing.description).size(16.0).strong());
        ui.add_space(10.0);
        billing.aims.iter().for_each(|aim| drop(ui.label(aim)));
        ui.add_space(10.0);
        ui.weak(CONTROLS);
        ui.add_space(14.0);
        clock.is_briefing &= !button(ui, "Begin");
    });
}

pub fn ending(
    InMut(ui): InMut<Ui>,
    (report, billing, tally): (Res<Report>, Res<Billing>, Res<Tally>),
    (mut clock, mut panels): (ResMut<Clock>, ResMut<Panels>),
) {
    let Some(ending) = report.ending.as_ref().filter(|_| !clock.plays_on) else { return };
    let (word, color) = match ending.verdict {
        Verdict::Victory => ("Victory", GOLD),
        Verdict::Defeat => ("Defeat", WARNING),
        _ => ("The end", GOLD),
    };
    let mut figures = vec![
        ("Time".into(), clock_face(report.scene.tick.number(), report.scene.tick_seconds)),
        ("Enemies slain".into(), tally.slain.to_string()),
        ("Troops lost".into(), tally.lost.to_string()),
        ("Buildings lost".into(), tally.razed.to_string()),
    ];
    if !billing.waves.is_empty() {
        figures
            .push(("Waves".into(), format!("{} of {}", report.standing.wave, billing.waves.len())));
    }
    for (name, health) in report.standing.charges.iter().take(4) {
        figures.push((title_of(name), format!("{:.0}%", 100.0 * health)));
    }
    dialog(ui, "ending", RichText::new(word).size(46.0).color(color), |ui| {
        ui.vertical_centered(|ui| ui.label(RichText::new(&ending.message).size(16.0)));
        for row in figures.chunks(3) {
            ui.add_space(12.0);
            ui.columns(row.len(), |cells| {
                for (cell, (name, figure)) in cells.iter_mut().zip(row) {
                    cell.vertical_centered(|ui| {
                        ui.label(RichText::new(figure).size(24.0).strong());
                        caption(ui, name);
                    });
                }
            });
        }
        ui.add_space(18.0);
        ui.columns_const(|[again, replay, on, out]| {
            let asked =
                [(again, "Play again", Request::Restart), (out, panels.way_out, Request::Leave)];
            for (ui, name, request) in asked {
                panels.request = button(ui, name).then_some(request).or(panels.request);
            }
            panels.wants_replay |= button(replay, "Watch replay");
            clock.plays_on |= button(on, "Play on");
        });
    });
}
