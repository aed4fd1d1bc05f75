//! A card for each of the player's squads. A click selects it, and a double click looks at it.

use std::collections::BTreeMap;

use egui::accesskit::Role;
use egui::{Align2, Area, Color32, Context, FontId, Id, Rect, Sense, StrokeKind, WidgetInfo, vec2};
use warband_view::Artist;

use super::{EDGE, GOLD, PANEL, portrait, title_of};
use crate::window::session::Session;

const CARD: egui::Vec2 = vec2(56.0, 52.0);

pub fn show(context: &Context, field: Rect, session: &mut Session, artist: &mut Artist) {
    let room = ((field.height() - 12.0) / (CARD.y + 5.0)) as usize;
    let roster = session.report.roster.clone();
    if roster.is_empty() || roster.len() > 2 * room {
        return;
    }
    let scene = &session.report.scene;
    let selected: Vec<_> = session.selection.among(scene).map(|unit| unit.squad).collect();
    let grouped = scene
        .units
        .iter()
        .filter_map(|unit| Some((unit.squad, session.selection.group_of(unit.id)?)));
    let groups: BTreeMap<_, _> = grouped.collect();
    for (column, squads) in roster.chunks(room).enumerate() {
        let corner = field.min + vec2(8.0 + column as f32 * (CARD.x + 5.0), 8.0);
        Area::new(Id::unique(("roster", column))).fixed_pos(corner).show(context, |ui| {
            for &(squad, kind, size) in squads {
                let name =
                    session.rules.kind(kind).map_or(String::new(), |kind| title_of(&kind.name));
                let name = format!("{name} squad of {size}");
                let card = ui.allocate_response(CARD, Sense::CLICK).on_hover_text(&name);
                card.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
                let edge = if selected.contains(&squad) { (2.0, GOLD) } else { (1.0, EDGE) };
                ui.painter().rect(
                    card.rect,
                    5.0,
                    PANEL.gamma_multiply(0.9),
                    edge,
                    StrokeKind::Inside,
                );
                portrait(
                    ui,
                    card.rect.shrink(3.0).translate(vec2(-4.0, 0.0)),
                    artist,
                    &session.rules,
                    (kind, session.billing.player),
                );
                let (inside, font) = (card.rect.shrink(4.0), FontId::proportional(13.0));
                ui.painter().text(
                    inside.right_bottom(),
                    Align2::RIGHT_BOTTOM,
                    size,
                    font.clone(),
                    Color32::WHITE,
                );
                if let Some(group) = groups.get(&squad) {
                    ui.painter().text(inside.right_top(), Align2::RIGHT_TOP, group, font, GOLD);
                }
                if card.clicked() {
                    session.select_own(ui.input(|input| input.modifiers.shift), |unit| {
                        unit.squad == squad
                    });
                }
                if card.double_clicked() {
                    session.look_at_selection();
                }
            }
        });
    }
}
