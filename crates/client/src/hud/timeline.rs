//! The strip along which a replay is dragged.

use bevy_ecs::prelude::*;
use egui::{Slider, Ui, vec2};
use warband::Tick;

use super::theme::WARNING;
use crate::{Billing, Report, Seek, Timeline, clock_face};

pub fn show(
    InMut(ui): InMut<Ui>,
    (timeline, report, billing): (Res<Timeline>, Res<Report>, Res<Billing>),
    mut commands: Commands,
) {
    let ([start, end], seconds) = (timeline.span().map(Tick::number), report.scene.tick_seconds);
    let mut tick = timeline.goal().unwrap_or(report.scene.tick).number();
    ui.horizontal(|ui| {
        let time = format!("Replay {} of {}", clock_face(tick, seconds), clock_face(end, seconds));
        ui.add_sized([150.0, 18.0], egui::Label::new(time));
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut tick, start..=end).show_value(false).trailing_fill(true);
        let slider = ui.add(slider.smart_aim(false)).accessible_name("Timeline");
        if slider.changed() {
            commands.trigger(Seek(Tick::from_number(tick)));
        }
        let rail = slider.rect.shrink2(vec2(7.0, 0.0));
        for wave in billing.waves.iter().map(|wave| wave.start().number()) {
            if (start..end).contains(&wave) {
                let share = (wave - start) as f32 / (end - start) as f32;
                ui.painter().vline(
                    rail.left() + rail.width() * share,
                    rail.y_range(),
                    (2.0, WARNING),
                );
            }
        }
    });
}
