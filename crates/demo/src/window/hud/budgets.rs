//! Tick times, the planners' queues, and the budgets that shape both.

use egui::{Color32, Slider, Ui};
use egui_plot::{FilledArea, Line, Plot, PlotUi};
use warband::{Phase, TickStats};

use super::legend;
use crate::window::session::Session;

/// A budget that is never spent.
const UNSLICED: Option<u32> = Some(u32::MAX);
const PHASE_COLORS: [u32; 10] = [
    0x8a93a6, 0xa87c4f, 0xcc79a7, 0x2fb894, 0xf0e442, 0xff6a2b, 0x56b4e9, 0x3a6fe0, 0xe6a0ff,
    0xe8e8e8,
];

pub fn show(ui: &mut Ui, session: &mut Session) {
    plots(ui, session);
    let settings = session.report.settings;
    let before = (settings.path_budget, settings.field_budget);
    let (mut path, mut field) = before;
    let mut is_sliced = before != (UNSLICED, UNSLICED);
    let hint = "Off, every search and field is finished in the tick that asks for it.";
    if ui.checkbox(&mut is_sliced, "Slice the work over ticks").on_hover_text(hint).changed() {
        (path, field) = if is_sliced { session.sliced_budgets } else { (UNSLICED, UNSLICED) };
        session.sliced_budgets = before;
    } else if is_sliced {
        budget(ui, "A* expansions a tick", &mut path, 2000, 10..=1_000_000);
        budget(ui, "Field cells a tick", &mut field, 320_000, 1000..=10_000_000);
    }
    if (path, field) != before {
        session.engine.change(move |game| game.set_budgets(path, field));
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

fn plots(ui: &mut Ui, session: &Session) {
    let ticks: Vec<f64> =
        session.samples.iter().map(|sample| sample.tick.number().into()).collect();
    let series = |value: &dyn Fn(&TickStats) -> f64| -> Vec<f64> {
        session.samples.iter().map(|sample| value(&sample.stats)).collect()
    };
    let worst =
        series(&|stats| stats.total_time().as_secs_f64() * 1000.0).into_iter().fold(0.0, f64::max);
    let colors =
        PHASE_COLORS.into_iter().cycle().map(|rgb| Color32::from(warband_view::Color::hex(rgb)));
    let phases = || Phase::ALL.iter().zip(colors.clone());

    ui.label(format!("Milliseconds a tick: {worst:.2} at worst"));
    plot(ui, "times", 130.0, |plot| {
        let mut floor = vec![0.0; ticks.len()];
        for (&phase, color) in phases().filter(|_| ticks.len() > 1) {
            let times = series(&|stats| stats.time(phase).as_secs_f64() * 1000.0);
            let top: Vec<f64> = floor.iter().zip(times).map(|(floor, time)| floor + time).collect();
            plot.add(FilledArea::new(format!("{phase:?}"), &ticks, &floor, &top).fill_color(color));
            floor = top;
        }
    });
    legend(ui, phases().map(|(phase, color)| (format!("{phase:?}").to_lowercase(), color)));

    let queues = [
        (
            "searches",
            Color32::from_rgb(255, 106, 43),
            series(&|stats| stats.planning.paths_pending.into()),
        ),
        (
            "marches",
            Color32::from_rgb(240, 228, 66),
            series(&|stats| stats.planning.routes_pending.into()),
        ),
    ];
    ui.label("Waiting for a path or a field");
    plot(ui, "queues", 70.0, |plot| {
        for (name, color, values) in &queues {
            let points: Vec<[f64; 2]> =
                ticks.iter().zip(values).map(|(&tick, &value)| [tick, value]).collect();
            plot.line(Line::new(*name, points).color(*color));
        }
    });
    legend(
        ui,
        queues.iter().map(|(name, color, values)| {
            (format!("{} {name}", values.last().unwrap_or(&0.0)), *color)
        }),
    );
}

fn plot(ui: &mut Ui, name: &str, height: f32, draw: impl FnOnce(&mut PlotUi<'_>)) {
    let plot = Plot::new(name)
        .height(height)
        .include_y(0.0)
        .include_y(1.0)
        .show_axes([false, true])
        .show_grid([false, true])
        .y_axis_min_width(26.0);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show(ui, draw);
}
