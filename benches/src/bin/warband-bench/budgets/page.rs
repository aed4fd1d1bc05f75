//! The result of a sweep as one HTML page, which needs no other file and no script.

use plotters::style::RGBColor;

use super::plots::{COLOURS, LIMIT_COLOUR, Plot};
use super::report::{PHASES_CAPTION, Report, WAITS_CAPTION, budget_name};
use super::sweep::{Queue, Row, Sweep};
use crate::table::Table;

const STYLE: &str = "
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 1080px; margin: 2em auto; padding: 0 1em }
.advice { background: #eef5fa; border-left: 4px solid #0072b2; padding: .1em 1em }
figure { display: inline-block; margin: 1em 0 0; max-width: 100% }
figcaption span { margin-left: 1em; white-space: nowrap }
svg { display: block; max-width: 100%; height: auto }
.table { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .2em .6em; text-align: right; white-space: nowrap; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left }
.chosen { background: #eef5fa; font-weight: 600 }
";

pub fn html(report: &Report) -> String {
    let Report { ticks, recommendation, .. } = report;
    let name = escaped(&report.scenario);
    let plots = [timeline(report)].into_iter().chain(sweep_plots(report, Sweep::Field));
    let plots: String = plots.chain(sweep_plots(report, Sweep::Path)).map(figure).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Budgets for {name}</title>\n<style>{STYLE}</style>\n\
         <h1>Budgets for {name}</h1>\n<p>{ticks} ticks on one thread.</p>\n\
         <div class=\"advice\"><p>{}</p><pre>{}</pre></div>\n{plots}\n\
         <h2>Time and waiting</h2>\n<p>{WAITS_CAPTION}</p>\n{}\n\
         <h2>Phases</h2>\n<p>{PHASES_CAPTION}</p>\n{}\n</html>\n",
        recommendation.explanation,
        recommendation.settings(),
        table(&report.waits(), recommendation.row),
        table(&report.phase_times(), recommendation.row),
    )
}

fn timeline(report: &Report) -> Plot {
    let times = |row: usize| report.rows[row].every_tick_ms.clone();
    Plot {
        title: "Every tick".into(),
        x_name: "tick",
        y_name: "ms",
        x_labels: Vec::new(),
        lines: vec![
            ("recommended", times(report.recommendation.row)),
            ("as written", times(0)),
            ("slicing off", times(report.rows.len() - 1)),
        ],
        limit: Some(report.frame_ms),
        width: 1060,
    }
}

/// What a budget costs, and what it buys.
fn sweep_plots(report: &Report, sweep: Sweep) -> [Plot; 2] {
    let is_path = sweep == Sweep::Path;
    let (x_name, answer) =
        if is_path { ("path budget", "path") } else { ("field budget", "route") };
    let rows = || report.rows.iter().filter(|row| row.sweep == sweep);
    let times = |value: fn(&Row) -> f64| rows().map(value).collect();
    let waits = |value: fn(&Queue) -> f64| {
        rows().map(|row| value(if is_path { &row.paths } else { &row.routes })).collect()
    };
    let label = |row: &Row| budget_name(if is_path { row.path_budget } else { row.field_budget });
    let plot = |title, y_name, lines, limit| Plot {
        title,
        x_name,
        y_name,
        x_labels: rows().map(label).collect(),
        lines,
        limit,
        width: 530,
    };
    let cost = vec![
        ("p50", times(|row| row.tick_ms.p50)),
        ("p99", times(|row| row.tick_ms.p99)),
        ("worst", times(|row| row.tick_ms.worst)),
    ];
    let gain = vec![
        ("mean", waits(|queue| queue.mean_wait)),
        ("longest", waits(|queue| queue.longest_wait.into())),
    ];
    [
        plot("Tick time".into(), "ms", cost, Some(report.frame_ms)),
        plot(format!("From request to {answer}"), "ticks", gain, None),
    ]
}

fn figure(plot: Plot) -> String {
    let key = |mark: &str, name: &str, RGBColor(red, green, blue): RGBColor| {
        format!("<span><b style=\"color: rgb({red} {green} {blue})\">{mark}</b> {name}</span>")
    };
    let lines = plot.lines.iter().zip(COLOURS).map(|((name, _), colour)| key("●", name, colour));
    let limit = plot.shown_limit().map(|_| key("- -", "frame", LIMIT_COLOUR));
    let legend: String = lines.chain(limit).collect();
    format!("<figure><figcaption><b>{}</b>{legend}</figcaption>{}</figure>", plot.title, plot.svg())
}

fn table(table: &Table, chosen: usize) -> String {
    let cells = |tag: &str, cells: &[String]| -> String {
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect()
    };
    let mut html =
        format!("<div class=\"table\"><table>\n<tr>{}</tr>\n", cells("th", &table.headings));
    for (index, row) in table.rows.iter().enumerate() {
        let class = if index == chosen { " class=\"chosen\"" } else { "" };
        html += &format!("<tr{class}>{}</tr>\n", cells("td", row));
    }
    html + "</table></div>"
}

/// For text between tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
