//! `warband play`, and what it does without a display.

use std::io::Write;
use std::path::PathBuf;

use warband_save::OverwriteGuard;

use crate::failure::Failure;
use crate::opening::{Opened, import};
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
    if let Source::Tiled(path, tiled) = &source {
        // The window has room for only the first few notes.
        import(path, tiled)?;
    }
    #[cfg(feature = "window")]
    let obstacle = {
        let app = crate::window::App::open(source.clone()).map_err(Failure::Input)?;
        let Err(obstacle) = crate::window::launch(app) else { return Ok(()) };
        obstacle
    };
    #[cfg(not(feature = "window"))]
    let obstacle = "this program was built without the feature `window`";
    let opened = source.open().map_err(Failure::Input)?;
    let path = PathBuf::from(format!("warband-{}.png", source.stem()));
    let mut guard = OverwriteGuard::new(&opened.files);
    guard.claim("the picture", &path).map_err(Failure::of_file(&path))?;
    let (title, file) = (&opened.billing.title, path.display());
    let notice =
        format!("No window: {obstacle}.\nRunning \"{title}\" headless, and drawing it to {file}.");
    writeln!(std::io::stderr(), "{notice}").ok();
    run_headless(opened, path)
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
