//! The selected units as a grid. A click picks one out, and with Shift takes it out.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use egui::accesskit::Role;
use egui::{Align2, Color32, FontId, Rect, Sense, Ui, WidgetInfo, vec2};
use warband_view::Sighting;

use super::Artists;
use super::theme::{WELL, health_bar, portrait, title_of};
use crate::{Outlook, Select, Which};

const CELL: f32 = 36.0;
const ROWS: usize = 4;

pub fn show(
    InMut(ui): InMut<Ui>,
    outlook: Outlook,
    mut artists: ResMut<Artists>,
    mut commands: Commands,
) {
    let mut by_kind = BTreeMap::<_, Vec<&Sighting>>::new();
    outlook.selected().for_each(|unit| by_kind.entry(unit.kind).or_default().push(unit));
    let (count, columns) =
        (outlook.selection.units().len(), (ui.available_width() * 0.36 / CELL) as usize);
    // Where there is no room for each, a cell stands for a kind.
    let cells: Vec<&[&Sighting]> = match count <= columns * ROWS {
        true => by_kind.values().flat_map(|units| units.chunks(1)).collect(),
        false => by_kind.values().map(Vec::as_slice).take(columns * ROWS).collect(),
    };
    let rows = (1..ROWS).find(|rows| cells.len() <= rows * (columns * rows / ROWS)).unwrap_or(ROWS);
    let side = (CELL * ROWS as f32 / rows as f32).min(120.0);
    let columns = cells.len().div_ceil(rows);
    let (_, grid) = ui.allocate_space(vec2(columns as f32, rows as f32) * side);
    for (place, units) in cells.into_iter().enumerate() {
        let corner = grid.min + vec2((place % columns) as f32, (place / columns) as f32) * side;
        let (cell, first) = (Rect::from_min_size(corner, vec2(side, side)).shrink(1.0), units[0]);
        let kind =
            outlook.report.rules.kind(first.kind).map_or(String::new(), |it| title_of(&it.name));
        let name = format!("Selected {kind}");
        let response =
            ui.interact(cell, ui.make_persistent_id(place), Sense::CLICK).on_hover_text(kind);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        ui.painter().rect_filled(cell, 3.0, WELL);
        let face = cell.shrink(side * 0.06).translate(vec2(0.0, -2.0));
        portrait(
            ui,
            face,
            &mut artists.panels,
            &outlook.report.rules,
            (first.kind, first.figure.team),
        );
        let health = units.iter().map(|unit| unit.health).sum::<f32>() / units.len() as f32;
        health_bar(ui, cell.shrink(2.0).with_min_y(cell.max.y - 5.0), health);
        if units.len() > 1 {
            let (corner, font) = (cell.shrink(4.0).right_top(), FontId::proportional(14.0));
            ui.painter().text(corner, Align2::RIGHT_TOP, units.len(), font, Color32::WHITE);
        }
        if response.clicked() {
            let which = if units.len() > 1 {
                Which::KindInSelection(first.kind)
            } else {
                Which::Unit(first.id)
            };
            commands.trigger(Select { which, adds: ui.input(|input| input.modifiers.shift) });
        }
    }
}
