//! Words over the battlefield: announcements and notices.

use bevy_ecs::prelude::*;
use egui::{Align2, Area, Id, RichText, Ui};

use super::Field;
use super::theme::{GOLD, plaque};
use crate::{Clock, Notice, Report, Tool};

const ANNOUNCEMENT_SECONDS: f32 = 8.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    (report, field): (Res<Report>, Res<Field>),
    (notice, tool, clock): (Res<Notice>, Res<Tool>, Res<Clock>),
) {
    let banner = |align: Align2, text: RichText, seconds_left: f32| {
        let area = Area::new(Id::unique(("banner", text.text()))).pivot(align).interactable(false);
        if seconds_left > 0.0 {
            area.fixed_pos(align.pos_in_rect(&field.0.shrink(18.0))).show(ui.ctx(), |ui| {
                ui.set_max_width((field.0.width() - 520.0).max(200.0));
                ui.multiply_opacity(seconds_left.min(1.0));
                plaque().show(ui, |ui| ui.label(text));
            });
        }
    };
    if let Some((tick, text)) = &report.announcement {
        let age = report.scene.tick.since(*tick) as f32 * report.scene.tick_seconds;
        let text = RichText::new(text).size(21.0).color(GOLD);
        banner(Align2::CENTER_TOP, text, ANNOUNCEMENT_SECONDS - age);
    }
    let (text, seconds_left) = match tool.verb() {
        _ if notice.seconds_left > 0.0 => (notice.text.clone(), notice.seconds_left),
        Some(verb) => (format!("{verb:?}: click where. Shift queues, and Esc cancels."), 1.0),
        None => ("Paused".into(), f32::from(clock.is_paused)),
    };
    banner(Align2::CENTER_BOTTOM, RichText::new(text).strong(), seconds_left);
}
