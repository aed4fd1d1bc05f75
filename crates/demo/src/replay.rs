//! `warband replay`.

use std::io::Write;
use std::path::PathBuf;

use warband::{Extensions, Recording, ReplayError};

use crate::failure::Failure;
use crate::summary::Summary;

#[derive(clap::Args)]
pub struct Options {
    /// A file written by `warband run --record`.
    recording: PathBuf,
    /// Print the result as one JSON object.
    #[arg(long)]
    json: bool,
}

pub fn replay(options: &Options) -> Result<(), Failure> {
    let path = &options.recording;
    let recording = Recording::load(path).map_err(Failure::of_file(path))?;
    let mut game = recording.start(Extensions::default()).map_err(Failure::of_file(path))?;
    let mut summary = Summary::default();
    let failure = |error| match error {
        ReplayError::Diverged(at) => Failure::Check(format!("{}: {at}", path.display())),
        other => Failure::of_file(path)(other),
    };
    if !recording.is_checked() {
        let cause = ReplayError::OtherRules(recording.rules_version());
        let result = "its inputs are played, but may lead elsewhere and are not checked";
        writeln!(std::io::stderr(), "note: {}: {cause}; {result}", path.display()).ok();
    }
    for step in 0..recording.steps() {
        recording.play_step(step, &mut game).map_err(failure)?;
        summary.note_step(&game);
    }
    recording.play_end(&mut game).map_err(failure)?;
    summary.checked = Some(recording.is_checked());
    summary.print(&game, options.json)
}
