//! `warband-bench`: which budgets to use, how the engine compares, and how it scales.
#![allow(clippy::disallowed_methods)]

mod allocations;
mod budgets;
mod peers;
mod scale;
mod table;
mod trial;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use warband_benches::maps::MapsError;

/// Measures the Warband engine. Use a release build.
#[derive(Parser)]
#[command(name = "warband-bench", version, propagate_version = true)]
#[command(after_help = "Example:\n  warband-bench budgets maps/path-storm.toml")]
enum Command {
    /// Sweep the A* and field budgets on a scenario or a recording, and recommend a pair for a frame time.
    #[command(after_help = "Example:\n  \
        warband-bench budgets maps/path-storm.toml --html budgets.html")]
    Budgets(budgets::Options),
    /// Compare the kernels and the whole tick with other crates, as Markdown tables.
    #[command(after_help = "Examples:\n  \
        warband-bench peers --maps movingai --loads loads\n  \
        warband-bench peers --only march,worst-tick --runs 1 --clock cpu")]
    Peers(peers::Options),
    /// Show the cost per marching unit, from 1,000 units up.
    #[command(after_help = "Example:\n  warband-bench scale 200000")]
    Scale(scale::Options),
    /// Play one load in this process, so that its memory can be told apart.
    #[command(hide = true)]
    Trial(trial::Trial),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Scenario(#[from] warband::FileError),
    #[error(transparent)]
    Maps(#[from] MapsError),
    #[error("{}: {}", .0.display(), .1)]
    Output(PathBuf, io::Error),
    #[error("{0}")]
    Other(String),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let threads = if let Command::Trial(trial) = &command { trial.threads } else { 1 };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
    if cfg!(debug_assertions) && !matches!(command, Command::Trial(_)) {
        eprintln!("warning: this is not a release build, so its times say little");
    }
    let outcome = match command {
        Command::Budgets(options) => budgets::run(&options),
        Command::Peers(options) => peers::run(&options),
        Command::Scale(options) => scale::run(&options),
        Command::Trial(trial) => trial.run(),
    };
    outcome.and_then(|report| print(&report)).map_or_else(
        |failure| {
            eprintln!("{failure}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn print(report: &str) -> Result<(), Failure> {
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Output("standard output".into(), error))
        }
        _ => Ok(()),
    }
}

/// A bar on standard error, drawn only if that is a terminal.
fn progress_bar(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..)
}
