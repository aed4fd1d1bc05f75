//! `warband play`, and what it does without a display.

use std::io::Write;
use std::path::PathBuf;

use warband::{Extensions, FileKind, Game, Recording};
use warband_save::{Container, OverwriteGuard};

use crate::failure::Failure;
use crate::picture::{self, Picture};
use crate::summary::Summary;
use crate::{SHOWCASES, Source};

#[derive(clap::Args, Default)]
pub struct Options {
    #[arg(help = file_help())]
    file: Option<PathBuf>,
    #[command(flatten)]
    tiled: warband_tiled::Options,
}

fn file_help() -> String {
    let names: Vec<_> = SHOWCASES.iter().map(|showcase| showcase.stem).collect();
    format!("A file, or a showcase: {} [default: {}]", names.join(", "), names[0])
}

pub fn play(options: Options) -> Result<(), Failure> {
    let source = match options.file {
        Some(name) => Source::named(name, options.tiled)?,
        None => {
            options.tiled.check_unused(SHOWCASES[0].stem.as_ref())?;
            Source::Showcase(&SHOWCASES[0])
        }
    };
    if let Source::Tiled(..) = &source {
        // The window has room for only the first few notes.
        source.read()?.print_notes();
    }
    #[cfg(feature = "window")]
    let obstacle = {
        let app = crate::window::App::open(source.clone()).map_err(Failure::Input)?;
        let Err(obstacle) = crate::window::launch(app) else { return Ok(()) };
        obstacle
    };
    #[cfg(not(feature = "window"))]
    let obstacle = "this program was built without the feature `window`";
    let opened = Opened::new(&source)?;
    let path = PathBuf::from(format!("warband-{}.png", source.stem()));
    let mut guard = OverwriteGuard::new(&opened.files);
    guard.claim("the picture", &path).map_err(Failure::of_file(&path))?;
    let (title, file) = (&opened.title, path.display());
    let notice =
        format!("No window: {obstacle}.\nRunning \"{title}\" headless, and drawing it to {file}.");
    writeln!(std::io::stderr(), "{notice}").ok();
    run_headless(opened, path)
}

struct Opened {
    game: Game,
    title: String,
    /// The recording that the game starts, if it is one.
    recording: Option<Recording>,
    steps: u32,
    /// The files that were read.
    files: Vec<PathBuf>,
}

impl Opened {
    fn new(source: &Source) -> Result<Self, Failure> {
        if let Some(bytes) = source.stored()? {
            return Self::resume(source, &bytes).map_err(Failure::of_file(source.path()));
        }
        let scenario = source.read()?.scenario;
        let (game, files) = (Game::new(&scenario)?, scenario.files().into());
        crate::warnings::warn(&game);
        Ok(Self { game, title: scenario.name, recording: None, steps: scenario.ticks, files })
    }

    /// A save is played for a minute.
    fn resume(source: &Source, bytes: &[u8]) -> Result<Self, warband::StorageError> {
        let is_recording = Container::from_bytes(bytes)?.kind() == FileKind::Recording;
        let recording = is_recording.then(|| Recording::from_bytes(bytes)).transpose()?;
        let game = match &recording {
            Some(recording) => recording.start(Extensions::default())?,
            None => Game::from_bytes(bytes, Extensions::default())?,
        };
        let a_minute = game.world().settings().ticks(60.0);
        let steps = recording.as_ref().map_or(a_minute, |recording| recording.steps() as u32);
        Ok(Self { game, title: source.stem(), recording, steps, files: vec![source.path().into()] })
    }
}

fn run_headless(
    Opened { mut game, recording, steps, .. }: Opened,
    path: PathBuf,
) -> Result<(), Failure> {
    let last_tick = game.tick().after(steps).number();
    let mut picture = Picture::begin(&picture::Options::to_file(path), &game, last_tick)?;
    let mut summary = Summary::default();
    for step in 0..steps as usize {
        match &recording {
            Some(recording) => recording
                .play_step(step, &mut game)
                .map_err(|error| Failure::Check(error.to_string()))?,
            None => game.step(),
        }
        summary.note_step(&game);
        picture.as_mut().map(|picture| picture.note_step(&game)).transpose()?;
    }
    picture.map(|picture| picture.finish(&game)).transpose()?;
    summary.print(&game, false)
}
