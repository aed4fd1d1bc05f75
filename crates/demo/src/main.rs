//! The `warband` program.
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

mod failure;
mod picture;
mod replay;
mod run;
mod summary;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays and runs Warband scenarios.
#[derive(Parser)]
#[command(name = "warband", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a scenario, or resumes a save, without a window.
    #[command(after_help = "Example:\n  warband run battle.toml --ticks 600 --trace battle.jsonl")]
    Run(run::Options),
    /// Plays a recording again, and checks that it comes out the same.
    #[command(after_help = "Example:\n  warband replay battle.rec --json")]
    Replay(replay::Options),
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Replay(options) => replay::replay(&options),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
