//! The `warband` program: the demo's window, and the headless runner. It is a library only so
//! that its tests can drive it: this is no stable interface, and may change in any release. Games
//! use the `warband` crate.
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

mod failure;
mod opening;
mod picture;
mod play;
mod replay;
mod run;
mod showcase;
mod summary;
mod trace;
mod warnings;
#[cfg(feature = "window")]
pub mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
pub use opening::Source;
pub use showcase::{SHOWCASES, Showcase};

/// Plays and runs Warband scenarios. With no command it opens the demo game.
#[derive(Parser)]
#[command(name = "warband", version)]
#[command(
    after_help = "Examples:\n  warband\n  warband play formations\n  warband run flyers --json"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens a showcase, a scenario, a bare or Tiled map, a save or a recording in a window.
    #[command(after_help = "Examples:\n  warband play formations\n  warband play battle.toml")]
    Play(play::Options),
    /// Runs a scenario, or resumes a save, without a window.
    #[command(after_help = "Example:\n  warband run battle.toml --ticks 600 --trace battle.jsonl")]
    Run(run::Options),
    /// Plays a recording again, and checks that it comes out the same.
    #[command(after_help = "Example:\n  warband replay battle.rec --json")]
    Replay(replay::Options),
}

/// Does what the command line says.
pub fn main() -> ExitCode {
    #[cfg(all(feature = "window", target_family = "wasm"))]
    if window::App::open(window::first_showcase()).and_then(window::launch).is_ok() {
        return ExitCode::SUCCESS;
    }
    let result = match Arguments::parse().command.unwrap_or(Command::Play(play::Options::default()))
    {
        Command::Play(options) => play::play(options),
        Command::Run(options) => run::run(&options),
        Command::Replay(options) => replay::replay(&options),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
