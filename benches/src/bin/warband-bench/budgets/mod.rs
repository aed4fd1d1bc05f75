//! `warband-bench budgets`: what each budget costs in tick time, and what it saves in waiting.

mod advice;
mod causes;
mod costs;
mod page;
mod plots;
mod report;
mod row;
mod subject;
mod sweep;

use std::path::PathBuf;

use warband_save::OverwriteGuard;

use crate::{Failure, positive};
use report::Report;
use subject::Subject;

#[derive(clap::Args)]
pub struct Options {
    /// A scenario of your game's heaviest moment, or the recording of a match.
    #[arg(value_name = "FILE")]
    subject: PathBuf,
    /// The longest that a tick may take, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 16.7, value_parser = milliseconds)]
    frame_ms: f64,
    /// The A* budgets to try, in expansions a tick.
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = positive())]
    #[arg(default_value = "250,1000,4000,16000,64000,256000")]
    path_budgets: Vec<u32>,
    /// The field budgets to try, in cells a tick.
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = positive())]
    #[arg(default_value = "50000,150000,400000,1000000,2500000,6000000")]
    field_budgets: Vec<u32>,
    /// How many ticks to play [default: the file's own].
    #[arg(long, value_name = "N", value_parser = positive())]
    ticks: Option<u32>,
    /// How often to play each row. Each tick counts with its best time.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = positive())]
    runs: u32,
    /// The costs of work that an earlier run printed, in place of measuring them here.
    #[arg(long, value_name = "NS,..")]
    costs: Option<costs::Costs>,
    /// Write the rows as CSV.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the rows, every tick's time and the recommendation as JSON.
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write one self-contained page with plots.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn milliseconds(text: &str) -> Result<f64, &'static str> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0);
    value.ok_or("it must be a number of milliseconds above 0")
}

type Format = fn(&Report) -> String;

pub fn run(options: &Options) -> Result<String, Failure> {
    let subject = Subject::open(&options.subject)?;
    let formats: [(_, _, Format); 3] = [
        ("--csv", &options.csv, Report::csv),
        ("--json", &options.json, Report::json),
        ("--html", &options.html, page::html),
    ];
    let outputs = formats.map(|(option, path, format)| Some((option, path.as_ref()?, format)));
    let mut guard = OverwriteGuard::new(subject.files());
    for (option, path, _) in outputs.into_iter().flatten() {
        guard.claim(option, path).map_err(|error| Failure::Output(path.clone(), error))?;
    }
    let report = sweep::sweep(options, &subject)?;
    for (_, path, format) in outputs.into_iter().flatten() {
        warband_save::write_atomically(path, format(&report).as_bytes())
            .map_err(|error| Failure::Output(path.clone(), error))?;
    }
    Ok(report.text())
}
