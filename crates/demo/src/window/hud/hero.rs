//! The hero's hearts, the time of day, and the card of keys and things to build.

use egui::{
    Align2, Area, Button, Color32, Context, Id, Pos2, ProgressBar, Rect, RichText, Sense, Shape,
    Ui, vec2,
};
use warband::minds::TimeOfDay;
use warband_view::Sighting;

use super::{EDGE, GOLD, caption, plaque, title_of};
use crate::window::hero::ACTION_KEYS;
use crate::window::session::{Session, Tool};

const BLOOD: Color32 = Color32::from_rgb(240, 60, 76);

/// The plaque in the top right corner of the battlefield.
pub fn status(context: &Context, field: Rect, session: &Session) {
    let (hero, hour) = (session.hero(), session.report.scene.hour);
    if hero.is_none() && hour.is_none() {
        return;
    }
    let area = Area::new(Id::unique("hero")).pivot(Align2::RIGHT_TOP).interactable(false);
    area.fixed_pos(field.right_top() + vec2(-8.0, 8.0)).show(context, |ui| {
        plaque().show(ui, |ui| {
            ui.set_width(170.0);
            if let Some(hour) = hour {
                let color = match hour.time {
                    TimeOfDay::Day => GOLD,
                    TimeOfDay::Dusk | TimeOfDay::Dawn => Color32::from_rgb(255, 140, 90),
                    TimeOfDay::Night => Color32::from_rgb(140, 165, 255),
                };
                ui.label(
                    RichText::new(format!("{:?} {}", hour.time, hour.days + 1))
                        .size(18.0)
                        .color(color),
                );
                ui.add(ProgressBar::new(hour.progress).fill(color).desired_height(5.0));
            }
            if let Some(hero) = hero {
                health(ui, session, hero);
                ui.label(format!("Kills: {}", session.report.minds.kills));
            }
        });
    });
}

fn health(ui: &mut Ui, session: &Session, hero: &Sighting) {
    let whole = session.rules.kind(hero.kind).map_or(0.0, |kind| kind.hp);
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

/// Takes the place of the orders, unless others than the hero are selected. Returns whether it did.
pub fn card(ui: &mut Ui, session: &mut Session) -> bool {
    let hero = session.hero().map(|hero| hero.id);
    let has_army = session.selection.among(&session.report.scene).any(|unit| {
        Some(unit.id) != hero
            && unit.figure.team == session.billing.player
            && session.rules.kind(unit.kind).is_some_and(|kind| !kind.is_structure())
    });
    if has_army || hero.is_none() && session.billing.builds.is_empty() {
        return false;
    }
    if hero.is_some() {
        caption(ui, "THE HERO");
        ui.label("W, A, S, D: walk");
        let mouse = ["Left click, or ", "Right click, or ", "", ""];
        for ((name, key), mouse) in session.billing.buttons.iter().zip(ACTION_KEYS).zip(mouse) {
            ui.label(format!("{mouse}{}: {}", key.name(), name.to_lowercase()));
        }
        if !session.billing.buttons.is_empty() {
            ui.weak("Pause with Space to select and inspect.");
        }
    }
    if !session.billing.builds.is_empty() {
        caption(ui, "BUILD");
        ui.horizontal_wrapped(|ui| {
            for (index, key) in ACTION_KEYS.into_iter().enumerate() {
                let Some((_, left)) = session.stock(index) else { continue };
                let name = title_of(&session.billing.builds[index].kind);
                let button = Button::new(format!("{name} ({}): {left} left", key.name()));
                if ui.add(button.selected(session.tool == Tool::Build(index))).clicked() {
                    session.toggle_building(index);
                }
            }
        });
        ui.weak("Click or drag on the map. More come each morning.");
    }
    true
}
