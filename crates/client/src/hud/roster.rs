//! A card for each of the player's squads. A click selects it, and a double click looks at it.

use bevy_ecs::prelude::*;
use egui::accesskit::Role;
use egui::{Align2, Area, Color32, FontId, Id, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use warband_bevy::{Entities, Members};

use super::theme::{EDGE, GOLD, PANEL, health_bar, portrait, title_of};
use super::{Artists, Field};
use crate::{Card, ControlGroups, Look, Outlook, Select, Selected, Which};

const CARD: egui::Vec2 = vec2(56.0, 56.0);

type Marks<'a> = (Has<Selected>, Option<&'a ControlGroups>);

pub fn show(
    InMut(ui): InMut<Ui>,
    (outlook, field, entities): (Outlook, Res<Field>, Res<Entities>),
    (squads, marks): (Query<&Members>, Query<Marks>),
    mut artists: ResMut<Artists>,
    mut commands: Commands,
) {
    let (room, report) = (((field.0.height() - 12.0) / (CARD.y + 5.0)) as usize, &outlook.report);
    if report.roster.is_empty() || report.roster.len() > 2 * room {
        return;
    }
    let mut card = |ui: &mut Ui, &Card { squad, kind, size, health }: &Card| {
        let members = entities.get(squad).and_then(|squad| squads.get(squad).ok());
        let marks =
            || members.into_iter().flat_map(|it| it.iter()).filter_map(|it| marks.get(it).ok());
        let name = report.rules.kind(kind).map_or(String::new(), |kind| title_of(&kind.name));
        let name = format!("{name} squad of {size}");
        let card = ui.allocate_response(CARD, Sense::CLICK).on_hover_text(&name);
        let label = format!("{name}, {:.0}% health", 100.0 * health);
        card.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let edge =
            if marks().any(|(is_selected, _)| is_selected) { (2.0, GOLD) } else { (1.0, EDGE) };
        ui.painter().rect(card.rect, 5.0, PANEL.gamma_multiply(0.9), edge, StrokeKind::Inside);
        let face = card.rect.shrink(5.0).translate(vec2(-5.0, -3.0));
        portrait(ui, face, &mut artists.panels, &report.rules, (kind, outlook.billing.player));
        let (inside, font) = (card.rect.shrink(4.0), FontId::proportional(13.0));
        health_bar(ui, inside.with_min_y(inside.max.y - 4.0), health);
        let corner = inside.right_bottom() - vec2(0.0, 4.0);
        ui.painter().text(corner, Align2::RIGHT_BOTTOM, size, font.clone(), Color32::WHITE);
        if let Some(group) = marks().find_map(|(_, groups)| groups?.first()) {
            ui.painter().text(inside.right_top(), Align2::RIGHT_TOP, group, font, GOLD);
        }
        if card.clicked() {
            let adds = ui.input(|input| input.modifiers.shift);
            commands.trigger(Select { which: Which::Squad(squad), adds });
        }
        if card.double_clicked() {
            commands.trigger(Look::AtSelection);
        }
    };
    for (column, cards) in report.roster.chunks(room).enumerate() {
        let corner = field.0.min + vec2(8.0 + column as f32 * (CARD.x + 5.0), 8.0);
        let area = Area::new(Id::unique(("roster", column))).fixed_pos(corner);
        area.show(ui.ctx(), |ui| cards.iter().for_each(|it| card(ui, it)));
    }
}
