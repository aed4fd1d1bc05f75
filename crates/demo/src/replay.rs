//! `warband replay`.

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
    for step in 0..recording.steps() {
        recording.play_step(step, &mut game).map_err(|error| match error {
            ReplayError::Diverged(divergence) => {
                Failure::Check(format!("{}: {divergence}", path.display()))
            }
            other => Failure::of_file(path)(other),
        })?;
        summary.note_step(&game);
    }
    summary.print(&game, options.json)
}
