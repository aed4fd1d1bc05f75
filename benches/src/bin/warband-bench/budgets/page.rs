//! The result of a sweep as one HTML page, which needs no other file and no script.

use plotters::style::RGBColor;

use super::plots::{COLOURS, LIMIT_COLOUR, Plot};
use super::report::{PHASES_CAPTION, Report, WAITS_CAPTION, budget_name};
use super::row::{Budget, Queue, Row};
use crate::table::Table;

const STYLE: &str = "
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 1180px; margin: 2em auto; padding: 0 1em }
.advice { background: #eef5fa; border-left: 4px solid #0072b2; padding: .1em 1em 1em }
.advice p { white-space: pre-line }
.advice table { width: auto }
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
    let budgets =
        [Budget::Path, Budget::Field].into_iter().filter(|&it| recommendation.matters(it));
    let sweeps = budgets.flat_map(|budget| sweep_plots(report, budget));
    let plots = String::from_iter([timeline(report)].into_iter().chain(sweeps).map(figure));
    let worst = String::from_iter(report.worst_tick_lines().map(|line| format!("<li>{line}</li>")));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Budgets for {name}</title>\n<style>{STYLE}</style>\n\
         <h1>Budgets for {name}</h1>\n<p>{ticks} ticks on one thread.</p>\n\
         <div class=\"advice\"><p>{}</p><pre>{}</pre>{}</div>\n{plots}\n\
         <h2>The worst ticks, as written</h2>\n<ul>{worst}</ul>\n\
         <h2>Time and waiting</h2>\n<p>{WAITS_CAPTION}</p>\n{}\n\
         <h2>Phases</h2>\n<p>{PHASES_CAPTION}</p>\n{}\n<p>{}</p>\n</html>\n",
        recommendation.explanation,
        recommendation.settings(),
        table(&report.answer(), None),
        table(&report.waits(), Some(recommendation.row)),
        table(&report.phase_times(), Some(recommendation.row)),
        report.costs_caption(),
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
fn sweep_plots(report: &Report, budget: Budget) -> [Plot; 2] {
    let (x_name, answer) =
        if budget == Budget::Path { ("path budget", "path") } else { ("field budget", "route") };
    let rows = || report.rows.iter().filter(|row| row.sweep == budget.sweep());
    let times = |value: fn(&Row) -> f64| rows().map(value).collect();
    let waits = |value: fn(&Queue) -> f64| rows().map(|row| value(budget.queue(row))).collect();
    let label = |row: &Row| budget_name(budget.of(row));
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
        ("worst", times(|row| row.tick_ms.worst)),
        ("estimate", times(|row| row.estimate_ms)),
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

fn table(table: &Table, chosen: Option<usize>) -> String {
    let cells = |tag: &str, cells: &[String]| -> String {
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect()
    };
    let mut html =
        format!("<div class=\"table\"><table>\n<tr>{}</tr>\n", cells("th", &table.headings));
    for (index, row) in table.rows.iter().enumerate() {
        let class = if Some(index) == chosen { " class=\"chosen\"" } else { "" };
        html += &format!("<tr{class}>{}</tr>\n", cells("td", row));
    }
    html + "</table></div>"
}

/// For text between tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
