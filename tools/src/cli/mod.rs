//! The command line of `warband-map`.

mod edits;
mod making;
mod reports;
mod values;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use warband_scenario::{Scenario, schema};

use crate::document::loader;
use crate::{Document, Error, Result};

/// Edit, generate, convert and check Warband's maps and scenarios
#[derive(Parser)]
#[command(name = "warband-map", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

const EXAMPLES: &str = "\
A playable map from nothing:
  warband-map generate skirmish duel.toml --seed 7
  warband-map edit duel.toml
  warband play duel.toml";

fn example(arguments: &str) -> String {
    format!("Example:\n  warband-map {arguments}")
}

#[derive(Subcommand)]
enum Command {
    /// Open the editor; a file that does not exist starts as an empty map
    #[cfg(feature = "window")]
    #[command(after_help = example("edit duel.toml"))]
    Edit(making::Edit),
    /// Make an empty map
    #[command(after_help = example("new ford.toml --size 48x32"))]
    New(making::New),
    /// Make a map from a seed
    #[command(after_help = example("generate skirmish duel.toml --seed 7"))]
    Generate(making::Generate),
    /// Convert from .toml, .map, .png or Tiled, to .toml, .map or .png
    #[command(after_help = example("convert duel.toml duel.png"))]
    Convert(making::Convert),
    /// Paint terrain
    #[command(after_help = example("paint ford.toml water --line 24,0,23,31 --brush 4"))]
    Paint(edits::Paint),
    /// Add a squad, a building or a spawner
    #[command(after_help = example("place ford.toml footman=12 archer=6 --at 8,16"))]
    Place(edits::Place),
    /// Grow or crop a map
    #[command(after_help = example("resize ford.toml 56x40 --centre --terrain rock"))]
    Resize(edits::Resize),
    /// Draw the start of a scenario to a PNG
    #[command(after_help = example("render ford.toml ford.png"))]
    Render(making::Render),
    /// Describe a map
    #[command(after_help = example("info duel.toml"))]
    Info(reports::Report),
    /// List a scenario's problems; the exit status is 1 if any is an error
    #[command(after_help = example("check duel.toml --json"))]
    Check(reports::Report),
    /// Print the path length for each query of a Moving AI .scen file
    #[command(after_help = example("lengths maze.map maze.map.scen --method field"))]
    Lengths(reports::Lengths),
    /// Print the JSON Schema of scenario files
    #[command(after_help = example("schema > scenario.schema.json"))]
    Schema,
}

/// The options that all commands share.
#[derive(Args)]
struct Context {
    /// Overwrite a file that is in the way
    #[arg(long, global = true)]
    force: bool,
    /// An order of your own game that scenarios may use; may be repeated
    #[arg(long = "custom-order", value_name = "NAME", global = true)]
    custom_orders: Vec<String>,
    /// A node or task of your own game that behaviour trees may use; may be repeated
    #[arg(long = "custom-node", value_name = "NAME", global = true)]
    custom_nodes: Vec<String>,
}

impl Context {
    fn load(&self, path: &Path) -> Result<Scenario> {
        Ok(loader(&self.custom_orders).load(path)?)
    }

    /// Loads a scenario or a bare map, or imports a Tiled map.
    fn load_any(&self, path: &Path, tiled: &warband_tiled::Options) -> Result<Scenario> {
        if !warband_tiled::is_tiled(path) {
            tiled.check_unused(path)?;
            return self.load(path);
        }
        let import = warband_tiled::import(path, tiled)?;
        tell_notes(import.notes);
        Ok(import.scenario)
    }

    fn open(&self, path: &Path) -> Result<Document> {
        Document::open(path, &self.custom_orders)
    }

    /// Refuses to write over a file unless forced.
    fn claim(&self, path: &Path) -> Result<()> {
        if path.is_file() && !self.force {
            return Err(Error::in_file(path, "exists already; add --force to overwrite it"));
        }
        Ok(())
    }
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let Arguments { command, context } = Arguments::parse();
    let outcome = match command {
        Command::Check(report) => report.check(&context),
        #[cfg(feature = "window")]
        Command::Edit(edit) => edit.run(&context).map(succeed),
        Command::Render(render) => render.run(&context).map(succeed),
        Command::New(new) => new.run(&context).map(succeed),
        Command::Generate(generate) => generate.run(&context).map(succeed),
        Command::Convert(convert) => convert.run(&context).map(succeed),
        Command::Paint(paint) => paint.run(&context).map(succeed),
        Command::Place(place) => place.run(&context).map(succeed),
        Command::Resize(resize) => resize.run(&context).map(succeed),
        Command::Info(report) => report.info(&context).map(succeed),
        Command::Lengths(lengths) => lengths.run(&context).map(succeed),
        Command::Schema => print([schema()]).map(succeed),
    };
    outcome.unwrap_or_else(|error| {
        tell(format!("error: {error}"));
        ExitCode::from(2)
    })
}

fn succeed((): ()) -> ExitCode {
    ExitCode::SUCCESS
}

/// Prints lines until there are no more, or until nobody reads them.
fn print(lines: impl IntoIterator<Item = impl std::fmt::Display>) -> Result<()> {
    let mut output = io::stdout().lock();
    match lines.into_iter().try_for_each(|line| writeln!(output, "{line}")) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("the output cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

fn tell_notes(notes: Vec<String>) {
    notes.into_iter().for_each(|note| tell(format!("note: {note}")));
}

fn tell(message: String) {
    // If even this fails, there is nobody left to tell.
    writeln!(io::stderr(), "{message}").ok();
}
