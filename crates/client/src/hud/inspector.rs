//! The first selected unit: what it is, its queue and its squad's, and why it does what it does.

use bevy_ecs::prelude::*;
use egui::{Label, RichText, ScrollArea, Ui};

use super::theme::{GOLD, caption, title_of};
use crate::{Inspection, Outlook};

const HINT: &str = "Drag a box to select. Right-click to move or attack, and right-drag to draw a front. Wheel zooms, arrows pan, F1 lists the rest.";

pub fn show(InMut(ui): InMut<Ui>, outlook: Outlook) {
    let Some(unit) = &outlook.report.inspection else {
        ScrollArea::vertical().show(ui, |ui| {
            caption(ui, "BRIEFING");
            ui.label(RichText::new(&outlook.billing.description).size(16.0).strong());
            ui.add_space(4.0);
            if outlook.hero().is_none() {
                ui.label(HINT);
            }
        });
        return;
    };
    ui.columns_const(|[facts, queues]| {
        ScrollArea::vertical().id_salt("facts").show(facts, |ui| {
            ui.vertical(|ui| describe(ui, unit, outlook.selection.units().len()))
        });
        ScrollArea::vertical().id_salt("queues").auto_shrink(false).show(queues, |ui| {
            queue(ui, "ITS OWN QUEUE", &unit.own_queue);
            let name = if unit.squad_name.is_empty() { "its squad" } else { &unit.squad_name };
            queue(ui, &format!("QUEUE OF {}", name.to_uppercase()), &unit.squad_queue);
        });
    });
}

fn describe(ui: &mut Ui, unit: &Inspection, selected: usize) {
    let kind = &unit.figures;
    let others = if selected > 1 { format!(" and {} more", selected - 1) } else { String::new() };
    ui.add(
        Label::new(RichText::new(title_of(&kind.name) + &others).size(18.0).color(GOLD)).truncate(),
    );
    ui.label(format!(
        "Health {:.0} of {:.0}  ·  defense {}  ·  speed {}",
        unit.health.ceil(),
        kind.hp,
        kind.defense,
        kind.speed
    ));
    for attack in &kind.attacks {
        ui.label(format!(
            "{}: {} every {} s, range {}",
            title_of(&attack.name),
            attack.damage,
            attack.cooldown,
            attack.range
        ));
    }
    for reason in &unit.reasons {
        ui.label(RichText::new(format!("{reason}.")).strong());
    }
}

fn queue(ui: &mut Ui, title: &str, orders: &[String]) {
    caption(ui, title);
    if orders.is_empty() {
        ui.weak("empty");
    }
    for (place, order) in (1..).zip(orders) {
        ui.label(format!("{place}. {order}"));
    }
}
