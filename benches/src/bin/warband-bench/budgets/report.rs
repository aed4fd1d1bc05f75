//! The result of a sweep, as text, CSV and JSON.

use serde::Serialize;

use super::advice::Recommendation;
use super::causes::WorstTick;
use super::costs::{Costs, MARGIN, WORK};
use super::row::{Budget, Queue, Row, UNLIMITED};
use crate::table::{Table, count, figure};

#[derive(Debug, Serialize)]
pub struct Report {
    pub scenario: String,
    pub ticks: u32,
    pub frame_ms: f64,
    pub costs_ns: Costs,
    pub phases: Vec<String>,
    pub recommendation: Recommendation,
    /// As written.
    pub worst_ticks: Vec<WorstTick>,
    pub rows: Vec<Row>,
}

pub const WAITS_CAPTION: &str = "Tick times are in ms. The estimate is the worst tick by its counted work, \
    with the margin. A wait is the ticks from request to answer, \
    as mean / longest; a queue is the most requests left waiting; waiting is in unit-ticks. \
    * marks the recommendation.";
pub const PHASES_CAPTION: &str = "Mean time by phase, in ms.";

pub fn budget_name(budget: Option<u32>) -> String {
    match budget {
        None => "auto".into(),
        Some(UNLIMITED) => "unlimited".into(),
        Some(budget) => count(budget),
    }
}

impl Report {
    /// As written, beside the recommendation if that is something else.
    pub fn answer(&self) -> Table {
        let advised = self.recommendation.row;
        let columns =
            [("as written", 0), ("recommended", advised), ("slicing off", self.rows.len() - 1)];
        let columns = Vec::from_iter(
            columns.into_iter().filter(|&(name, row)| row > 0 || name == "as written"),
        );
        let mut table = Table::new([""].into_iter().chain(columns.iter().map(|column| column.0)));
        let mut line = |name: &str, cell: &dyn Fn(&Row) -> String| {
            let cells = columns.iter().map(|&(_, row)| cell(&self.rows[row]));
            table.push([name.to_owned()].into_iter().chain(cells));
        };
        line("worst tick, ms", &|row| figure(row.tick_ms.worst));
        for (budget, answer) in [(Budget::Path, "path"), (Budget::Field, "route")] {
            if budget.queue(&self.rows[0]).requests > 0 {
                line(&format!("mean wait for a {answer}, ticks"), &|row| {
                    format!("{:.1}", budget.queue(row).mean_wait)
                });
                line(&format!("longest wait for a {answer}, ticks"), &|row| {
                    count(budget.queue(row).longest_wait)
                });
            }
        }
        table
    }

    pub fn worst_tick_lines(&self) -> impl Iterator<Item = String> {
        let line = |it: &WorstTick| format!("tick {}, {} ms: {}", it.tick, figure(it.ms), it.cause);
        self.worst_ticks.iter().map(line)
    }

    pub fn costs_caption(&self) -> String {
        format!(
            "The estimates are {MARGIN} times the nanoseconds for each {}. \
             To get the same advice on any machine, add --costs {}",
            WORK.join(", "),
            self.costs_ns,
        )
    }

    pub fn waits(&self) -> Table {
        let headings = [
            "p50",
            "p99",
            "worst",
            "estimate",
            "path wait",
            "path queue",
            "route wait",
            "route queue",
            "waiting",
        ];
        self.table(&headings, |row| {
            let times =
                [row.tick_ms.p50, row.tick_ms.p99, row.tick_ms.worst, row.estimate_ms].map(figure);
            let queues = [&row.paths, &row.routes].into_iter().flat_map(|queue| {
                [format!("{:.1} / {}", queue.mean_wait, queue.longest_wait), count(queue.deepest)]
            });
            times.into_iter().chain(queues).chain([count(row.unit_ticks_waiting)]).collect()
        })
    }

    pub fn phase_times(&self) -> Table {
        let headings: Vec<&str> = self.phases.iter().map(String::as_str).collect();
        self.table(&headings, |row| row.phase_ms.iter().map(|time| format!("{time:.3}")).collect())
    }

    fn table(&self, headings: &[&str], cells: impl Fn(&Row) -> Vec<String>) -> Table {
        let mut table =
            Table::new(["sweep", "path budget", "field budget"].iter().chain(headings).copied());
        for (index, row) in self.rows.iter().enumerate() {
            let mark = if index == self.recommendation.row { " *" } else { "" };
            let sweep = format!("{}{mark}", <&str>::from(row.sweep));
            let budgets = [row.path_budget, row.field_budget].map(budget_name);
            table.push([sweep].into_iter().chain(budgets).chain(cells(row)));
        }
        table
    }

    pub fn text(&self) -> String {
        let Self { scenario, ticks, frame_ms, recommendation, .. } = self;
        let worst = String::from_iter(self.worst_tick_lines().map(|line| format!("- {line}\n")));
        let paragraphs = [
            format!("{scenario}: {ticks} ticks on one thread, for a frame of {frame_ms} ms."),
            recommendation.explanation.clone(),
            recommendation.settings(),
            self.answer().to_string(),
            format!("The worst ticks, as written:\n{worst}"),
            WAITS_CAPTION.into(),
            self.waits().to_string(),
            PHASES_CAPTION.into(),
            self.phase_times().to_string(),
            self.costs_caption(),
        ];
        let paragraphs = paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty());
        Vec::from_iter(paragraphs).join("\n\n") + "\n"
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data") + "\n"
    }

    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, row) in self.rows.iter().enumerate() {
            let (names, values): (Vec<_>, Vec<_>) = self.columns(index, row).into_iter().unzip();
            for record in (index == 0).then_some(names).into_iter().chain([values]) {
                writer.write_record(record).expect("every row has the same columns");
            }
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into()
    }

    fn columns(&self, index: usize, row: &Row) -> Vec<(String, String)> {
        let budget =
            |budget: Option<u32>| budget.map_or(String::new(), |budget| budget.to_string());
        let mut columns = vec![
            ("sweep".into(), <&str>::from(row.sweep).into()),
            ("path_budget".into(), budget(row.path_budget)),
            ("field_budget".into(), budget(row.field_budget)),
            ("recommended".into(), (index == self.recommendation.row).to_string()),
        ];
        let spread =
            [("p50", row.tick_ms.p50), ("p99", row.tick_ms.p99), ("worst", row.tick_ms.worst)];
        let phases = self.phases.iter().map(String::as_str).zip(row.phase_ms.iter().copied());
        let times = spread.into_iter().chain(phases);
        columns.extend(times.map(|(name, time)| (format!("{name}_ms"), format!("{time:.4}"))));
        for (kind, queue) in [("path", &row.paths), ("route", &row.routes)] {
            let Queue { requests, mean_wait, longest_wait, deepest, .. } = queue;
            columns.extend([
                (format!("{kind}_requests"), requests.to_string()),
                (format!("{kind}_mean_wait"), format!("{mean_wait:.2}")),
                (format!("{kind}_longest_wait"), longest_wait.to_string()),
                (format!("{kind}_deepest_queue"), deepest.to_string()),
            ]);
        }
        columns.push(("unit_ticks_waiting".into(), row.unit_ticks_waiting.to_string()));
        columns.push(("estimate_ms".into(), format!("{:.4}", row.estimate_ms)));
        columns
    }
}
