//! How the game stands: the plaque in the top right corner, and where attacks come from.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use egui::{Align2, Area, Color32, Id, Painter, Pos2, RichText, Shape, Ui, vec2};

use super::theme::{GOLD, WARNING, health_bar, plaque, title_of, to_egui};
use super::{Field, hero};
use crate::{Outlook, Standing, clock_face};

pub fn show(InMut(ui): InMut<Ui>, outlook: Outlook, field: Res<Field>) {
    let (standing, scene, waves) =
        (&outlook.report.standing, &outlook.report.scene, outlook.billing.waves.len());
    let has_ending = !outlook.billing.aims.is_empty();
    if has_ending {
        for &(at, _) in &standing.threats {
            let at = field.0.min + to_egui(outlook.view.camera.to_screen(at));
            point_to(&ui.painter_at(field.0), at, ui.input(|input| input.time));
        }
    }
    let has_news = has_ending && waves + standing.charges.len() > 0;
    if !has_news && outlook.hero().is_none() && scene.hour.is_none() {
        return;
    }
    let area = Area::new(Id::unique("standing")).pivot(Align2::RIGHT_TOP).interactable(false);
    area.fixed_pos(field.0.right_top() + vec2(-8.0, 8.0)).show(ui.ctx(), |ui| {
        plaque().show(ui, |ui| {
            ui.set_width(190.0);
            hero::status(ui, &outlook);
            if has_ending && waves > 0 {
                show_waves(ui, standing, waves, scene.tick_seconds);
            }
            for (name, health) in
                standing.charges.iter().filter(|_| outlook.hero().is_none()).take(4)
            {
                ui.label(format!("{}: {:.0}%", title_of(name), (100.0 * health).ceil()));
                let (_, strip) = ui.allocate_space(vec2(ui.available_width(), 6.0));
                health_bar(ui, strip, *health);
            }
        });
    });
}

fn show_waves(ui: &mut Ui, standing: &Standing, waves: usize, tick_seconds: f32) {
    let heading = match standing.wave {
        0 => format!("{waves} wave{} to come", if waves == 1 { "" } else { "s" }),
        wave => format!("Wave {wave} of {waves}"),
    };
    ui.label(RichText::new(heading).size(18.0).color(GOLD));
    ui.label(match standing.next_wave {
        Some(ticks) => format!("The next comes in {}", clock_face(ticks, tick_seconds)),
        None => "This is the last".into(),
    });
    let quarters = BTreeSet::from_iter(standing.threats.iter().map(|&(_, quarter)| quarter));
    if !quarters.is_empty() {
        let quarters = Vec::from_iter(quarters).join(" and ");
        ui.label(RichText::new(format!("Attack from the {quarters}")).color(WARNING));
    }
}

/// A pulse on a place that is in view, or else an arrow at the edge that points to it.
fn point_to(painter: &Painter, at: Pos2, time: f64) {
    let (inside, beat) = (painter.clip_rect().shrink(34.0), time.fract() as f32);
    if inside.contains(at) {
        painter.circle_stroke(at, 10.0 + 30.0 * beat, (3.0, WARNING.gamma_multiply(1.0 - beat)));
        return;
    }
    let way = (at - inside.center()).normalized();
    let room = inside.size() / 2.0 / way.abs().max(vec2(1e-3, 1e-3));
    let tip = inside.center() + way * (room.min_elem() + 14.0 + 8.0 * beat);
    let wing = |side: f32| tip - way * 42.0 + way.rot90() * 11.0 * side;
    painter.add(Shape::convex_polygon(
        vec![tip, wing(1.0), wing(-1.0)],
        WARNING,
        (2.0, Color32::BLACK),
    ));
}
