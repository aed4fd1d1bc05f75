//! The sandbox's panel.

use bevy_ecs::prelude::*;
use egui::{Button, ComboBox, RichText, Slider, Ui};
use warband::{Team, Terrain};
use warband_view::Color;

use super::theme::title_of;
use crate::{Billing, Report, Sandbox, Tool};

const TERRAINS: [(&str, char); 6] =
    [("Wall", '#'), ("Rock", '@'), ("Trees", 'T'), ("Water", 'W'), ("Swamp", 'S'), ("Ground", '.')];

pub fn show(
    InMut(ui): InMut<Ui>,
    report: Res<Report>,
    (mut sandbox, mut tool, mut billing): (ResMut<Sandbox>, ResMut<Tool>, ResMut<Billing>),
) {
    ui.horizontal(|ui| {
        if ui.add(Button::new("Spawn").selected(*tool == Tool::Spawn)).clicked() {
            tool.toggle(Tool::Spawn);
        }
        let kinds = report.rules.kinds();
        let list = ComboBox::from_id_salt("kind").width(140.0).height(400.0);
        if list
            .show_index(ui, &mut sandbox.kind, kinds.len(), |kind| title_of(&kinds[kind].name))
            .accessible_name("Kind")
            .changed()
        {
            *tool = Tool::Spawn;
        }
    });
    ui.add(Slider::new(&mut sandbox.count, 1..=2000).logarithmic(true).text("units"));
    pick_team(ui, "For", &mut sandbox.team);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for (name, terrain) in TERRAINS
            .into_iter()
            .filter_map(|(name, symbol)| Some((name, Terrain::from_symbol(symbol)?)))
        {
            let is_on = *tool == Tool::Paint && sandbox.terrain == terrain;
            if ui.add(Button::new(name).selected(is_on)).clicked() {
                (sandbox.terrain, *tool) =
                    (terrain, if is_on { Tool::Select } else { Tool::Paint });
            }
        }
    });
    ui.add(Slider::new(&mut sandbox.brush, 1..=9).text("brush"));
    ui.separator();
    pick_team(ui, "Play", &mut billing.player);
    ui.weak("Click or drag on the map. A right-click puts the tool down.");
}

fn pick_team(ui: &mut Ui, label: &str, choice: &mut Team) {
    ui.horizontal(|ui| {
        ui.add_sized([30.0, 20.0], egui::Label::new(label));
        ui.spacing_mut().button_padding.x = 6.0;
        for team in (1..=4).map(Team::new) {
            let name = RichText::new(format!("team {team}"))
                .color(Color::of_team(team).mixed(Color::WHITE, 0.4));
            if ui
                .add(Button::new(name).selected(*choice == team))
                .accessible_name(format!("{label} team {team}"))
                .clicked()
            {
                *choice = team;
            }
        }
    });
}
