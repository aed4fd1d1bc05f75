//! The hero's hearts, the time of day, and the card of keys and things to build.

use bevy_ecs::prelude::*;
use egui::{Button, Color32, Pos2, ProgressBar, RichText, Sense, Shape, Ui, vec2};
use warband::minds::TimeOfDay;
use warband_view::Sighting;

use super::keys::ACTION_KEYS;
use super::theme::{EDGE, GOLD, caption, title_of};
use crate::{Outlook, Tool};

const BLOOD: Color32 = Color32::from_rgb(240, 60, 76);

/// The time of day and the hero, where a game has them.
pub fn status(ui: &mut Ui, outlook: &Outlook) {
    if let Some(hour) = outlook.report.scene.hour {
        let color = match hour.time {
            TimeOfDay::Day => GOLD,
            TimeOfDay::Dusk | TimeOfDay::Dawn => Color32::from_rgb(255, 140, 90),
            TimeOfDay::Night => Color32::from_rgb(140, 165, 255),
        };
        ui.label(
            RichText::new(format!("{:?} {}", hour.time, hour.days + 1)).size(18.0).color(color),
        );
        ui.add(ProgressBar::new(hour.progress).fill(color).desired_height(5.0));
    }
    if let Some(hero) = outlook.hero() {
        health(ui, outlook, hero);
        ui.label(format!("Kills: {}", outlook.report.minds.kills));
    }
}

fn health(ui: &mut Ui, outlook: &Outlook, hero: &Sighting) {
    let whole = outlook.report.rules.kind(hero.kind).map_or(0.0, |kind| kind.hp);
    let words = format!("Health {} of {}", (hero.health * whole - 1e-3).ceil(), whole.ceil());
    if let Some(hearts) = hero.hearts {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::hover());
        let pitch = row.width() / f32::from(hearts.max(5));
        for nth in 0..hearts {
            let centre = row.left_center() + vec2(pitch * (f32::from(nth) + 0.5), 0.0);
            heart(ui, centre, pitch * 0.22, if nth < hero.hearts_left() { BLOOD } else { EDGE });
        }
    } else {
        ui.add(ProgressBar::new(hero.health).fill(BLOOD).desired_height(5.0));
    }
    ui.label(words);
}

/// Two discs of this radius on a square that stands on its corner.
fn heart(ui: &Ui, centre: Pos2, radius: f32, color: Color32) {
    let half = radius * std::f32::consts::SQRT_2;
    let corners = [(0.0, -half), (half, 0.0), (0.0, half), (-half, 0.0)];
    let corners = corners.map(|(x, y)| centre + vec2(x, y));
    ui.painter().add(Shape::convex_polygon(corners.to_vec(), color, (1.0, color)));
    for side in [-half, half] {
        ui.painter().circle_filled(centre + vec2(side, -half) / 2.0, radius + 0.5, color);
    }
}

/// Whether [`card`] takes the place of the orders: unless others than the hero are selected.
pub fn has_the_card(outlook: Outlook) -> bool {
    let hero = outlook.hero().map(|hero| hero.id);
    let has_army = outlook.selected().any(|unit| {
        Some(unit.id) != hero && outlook.is_own(unit) && !outlook.report.is_structure(unit.kind)
    });
    !has_army && (hero.is_some() || !outlook.billing.builds.is_empty())
}

pub fn card(InMut(ui): InMut<Ui>, outlook: Outlook, mut tool: ResMut<Tool>) {
    if outlook.hero().is_some() {
        caption(ui, "THE HERO");
        ui.label("W, A, S, D: walk");
        let mouse = ["Left click, or ", "Right click, or ", "", ""];
        for ((name, key), mouse) in outlook.billing.buttons.iter().zip(ACTION_KEYS).zip(mouse) {
            ui.label(format!("{mouse}{}: {}", key.name(), name.to_lowercase()));
        }
        if !outlook.billing.buttons.is_empty() {
            ui.weak("Pause with Space to select and inspect.");
        }
    }
    if !outlook.billing.builds.is_empty() {
        caption(ui, "BUILD");
        ui.horizontal_wrapped(|ui| {
            for (index, key) in ACTION_KEYS.into_iter().enumerate() {
                let Some((_, left)) = outlook.stock(index) else { continue };
                let name = title_of(&outlook.billing.builds[index].kind);
                let button = Button::new(format!("{name} ({}): {left} left", key.name()));
                if ui.add(button.selected(*tool == Tool::Build(index))).clicked() {
                    tool.toggle(Tool::Build(index));
                }
            }
        });
        ui.weak("Click or drag on the map. More come each morning.");
    }
}
