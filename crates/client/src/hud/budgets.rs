//! Tick times, the planners' queues, and the budgets that shape both.

use bevy_ecs::prelude::*;
use egui::{Align2, Color32, FontId, Mesh, Rect, Slider, Ui, pos2, vec2};
use warband::{Phase, TickStats};
use warband_bevy::Engine;

use super::theme::{EDGE, WARNING, WELL, legend};
use crate::report::SAMPLES_KEPT;
use crate::{Report, Samples};

/// Milliseconds, at 60 frames a second.
const FRAME: f32 = 16.7;
/// A budget that is never spent.
const UNSLICED: Option<u32> = Some(u32::MAX);
const PHASE_COLORS: [u32; 10] = [
    0x8a93a6, 0xa87c4f, 0xcc79a7, 0x2fb894, 0xf0e442, 0xff6a2b, 0x56b4e9, 0x3a6fe0, 0xe6a0ff,
    0xe8e8e8,
];

/// `sliced_budgets` are those to go back to when slicing is turned on again.
pub fn show(
    InMut(ui): InMut<Ui>,
    (report, samples): (Res<Report>, Res<Samples>),
    mut engine: ResMut<Engine>,
    mut sliced_budgets: Local<(Option<u32>, Option<u32>)>,
) {
    plots(ui, &samples);
    let settings = report.settings;
    let before = (settings.path_budget, settings.field_budget);
    let (mut path, mut field) = before;
    let mut is_sliced = before != (UNSLICED, UNSLICED);
    let hint = "Off, every search and field is finished in the tick that asks for it.";
    if ui.checkbox(&mut is_sliced, "Slice the work over ticks").on_hover_text(hint).changed() {
        (path, field) = if is_sliced { *sliced_budgets } else { (UNSLICED, UNSLICED) };
        *sliced_budgets = before;
    } else if is_sliced {
        budget(ui, "A* expansions a tick", &mut path, 2000, 10..=1_000_000);
        budget(ui, "Field cells a tick", &mut field, 320_000, 1000..=10_000_000);
    }
    if (path, field) != before {
        engine.change(move |game| game.set_budgets(path, field));
    }
}

/// A slider, which rests at `usual` while the engine suits the budget to the number of units.
fn budget(
    ui: &mut Ui,
    name: &str,
    budget: &mut Option<u32>,
    usual: u32,
    range: std::ops::RangeInclusive<u32>,
) {
    let label = ui.horizontal(|ui| {
        let label = ui.label(name);
        if ui.selectable_label(budget.is_none(), "automatic").clicked() {
            *budget = budget.xor(Some(usual));
        }
        label.id
    });
    ui.spacing_mut().slider_width = 200.0;
    let mut value = budget.unwrap_or(usual);
    let slider = Slider::new(&mut value, range)
        .logarithmic(true)
        .clamping(egui::SliderClamping::Edits)
        .show_value(budget.is_some());
    if ui.add(slider).labelled_by(label.inner).changed() {
        *budget = Some(value);
    }
}

fn plots(ui: &mut Ui, Samples(samples): &Samples) {
    let colors = PHASE_COLORS.map(|rgb| Color32::from(warband_view::Color::hex(rgb)));
    let milliseconds = |stats: &TickStats, phase| stats.time(phase).as_secs_f32() * 1000.0;
    let times =
        samples.iter().map(|it| Phase::ALL.iter().map(|&phase| milliseconds(it, phase)).collect());
    let worst = samples.iter().map(TickStats::total_time).max().unwrap_or_default();
    ui.label(format!("Milliseconds a tick: {:.2} at worst", worst.as_secs_f32() * 1000.0));
    plot(ui, 130.0, times.collect(), &colors, Some(FRAME));
    legend(ui, Phase::ALL.iter().map(|phase| format!("{phase:?}").to_lowercase()).zip(colors));

    let colors = [Color32::from_rgb(255, 106, 43), Color32::from_rgb(240, 228, 66)];
    let waiting = |stats: &TickStats| [stats.planning.paths_pending, stats.planning.routes_pending];
    let [searches, marches] = samples.back().map(waiting).unwrap_or_default();
    ui.label("Waiting for a path or a field");
    let queues = samples.iter().map(|stats| waiting(stats).map(|count| count as f32).into());
    plot(ui, 70.0, queues.collect(), &colors, None);
    legend(
        ui,
        [format!("{searches} searches"), format!("{marches} marches")].into_iter().zip(colors),
    );
}

/// A stack of bars for each tick. A `frame` that would flatten them is named above the scale.
fn plot(ui: &mut Ui, height: f32, stacks: Vec<Vec<f32>>, colors: &[Color32], frame: Option<f32>) {
    let highest = stacks.iter().map(|stack| stack.iter().sum()).fold(0.0, f32::max);
    let highest = highest.max(frame.filter(|&frame| frame < 8.0 * highest).unwrap_or(0.0));
    let steps = (-1..).flat_map(|power| [2.0, 4.0, 10.0].map(|step| step * 10_f32.powi(power)));
    let least = if frame.is_some() { highest } else { highest.max(2.0) };
    let top = steps.take(30).find(|&top| top >= least).unwrap_or(highest);
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
    let chart = whole.with_min_x(whole.left() + 34.0).shrink2(vec2(0.0, 6.0));
    let (painter, font) = (ui.painter(), FontId::proportional(11.0));
    let level = |value: f32| chart.bottom() - chart.height() * (value / top).min(1.0);
    painter.rect_filled(chart, 0.0, WELL);
    for value in [0.0, top / 2.0, top] {
        let (place, text) =
            (pos2(chart.left() - 4.0, level(value)), (value * 100.0).round() / 100.0);
        painter.hline(chart.x_range(), place.y, (1.0, EDGE));
        painter.text(place, Align2::RIGHT_CENTER, text, font.clone(), ui.visuals().text_color());
    }
    let (mut bars, width) = (Mesh::default(), chart.width() / SAMPLES_KEPT as f32);
    for (tick, stack) in stacks.iter().enumerate() {
        let (left, mut floor) = (chart.left() + width * tick as f32, 0.0);
        for (value, &color) in stack.iter().zip(colors) {
            let heights = level(floor + value)..=level(floor);
            bars.add_colored_rect(
                Rect::from_x_y_ranges(left..=left + width.max(1.0), heights),
                color,
            );
            floor += value;
        }
    }
    painter.add(bars);
    if let Some(frame) = frame {
        let text =
            format!("a frame of {frame} ms{}", if frame > top { " is far above" } else { "" });
        painter.hline(chart.x_range(), level(frame), (1.5, WARNING));
        let words = painter.layout_no_wrap(text, font, WARNING);
        let place = Align2::RIGHT_TOP
            .anchor_size(pos2(chart.right() - 3.0, level(frame) + 2.0), words.size());
        painter.rect_filled(place.expand(1.0), 2.0, WELL);
        painter.galley(place.min, words, WARNING);
    }
}
