//! `warband run`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use warband::{Extensions, Game, PathPacer};
use warband_save::OverwriteGuard;

use crate::Source;
use crate::failure::Failure;
use crate::picture::{self, Picture};
use crate::summary::Summary;
use crate::trace::Trace;
use crate::warnings::warn;

#[derive(clap::Args)]
pub struct Options {
    /// A scenario, a bare `.map`, a Tiled map, a save, or the name of a showcase.
    file: PathBuf,
    /// The tick to stop at, counted from tick 0 [default: the scenario's own].
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// How many threads to use. The result is the same on any number.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Use this seed in place of the scenario's.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write every unit and event of every tick, as JSON Lines.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the result as one JSON object.
    #[arg(long)]
    json: bool,
    /// Track the fog of every team, as a game that draws it would.
    #[arg(long)]
    fog: bool,
    /// Save the game after the last tick.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a recording for `warband replay`.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    picture: picture::Options,
    #[command(flatten)]
    tiled: warband_tiled::Options,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(options.threads.into()).use_current_thread();
    threads.build_global().map_err(|error| Failure::Input(format!("--threads: {error}")))?;
    let (mut game, last_tick, inputs) = start(options)?;
    claim_outputs(options, inputs)?;
    warn(&game);
    if let Some(path) = &options.record {
        game.start_recording(1).map_err(Failure::of_file(path))?;
    }
    let mut picture = Picture::begin(&options.picture, &game, last_tick)?;
    let mut trace = options.trace.as_deref().map(|path| Trace::begin(path, &game)).transpose()?;

    let (mut summary, mut pacer) = (Summary::default(), PathPacer::default());
    while game.tick().number() < last_tick {
        if options.fog {
            track_new_teams(&mut game)?;
        }
        game.step();
        summary.note_step(&game);
        pacer.adjust(&mut game);
        trace.as_mut().map(|trace| trace.write_tick(&game)).transpose()?;
        picture.as_mut().map(|picture| picture.note_step(&game)).transpose()?;
    }

    trace.map(Trace::finish).transpose()?;
    if let Some(path) = &options.save {
        game.save(path).map_err(Failure::of_file(path))?;
    }
    if let Some((path, recording)) = options.record.as_ref().zip(game.stop_recording()) {
        recording.save(path).map_err(Failure::of_file(path))?;
    }
    picture.map(|picture| picture.finish(&game)).transpose()?;
    summary.print(&game, options.json)
}

/// Teams may first appear in mid-game, from a spawner.
fn track_new_teams(game: &mut Game) -> Result<(), Failure> {
    let teams = game.world().squads().map(|squad| squad.team());
    for team in BTreeSet::from_iter(teams.filter(|&team| game.fog(team).is_none())) {
        game.track_fog(team, true).map_err(|error| Failure::Input(format!("--fog: {error}")))?;
    }
    Ok(())
}

/// Finds out before a long run that an output cannot be written, or would destroy another file.
fn claim_outputs(options: &Options, inputs: Vec<PathBuf>) -> Result<(), Failure> {
    let mut guard = OverwriteGuard::new(inputs);
    let claim = |guard: &mut OverwriteGuard, option, path: &Option<PathBuf>| {
        path.iter().try_for_each(|path| guard.claim(option, path).map_err(Failure::of_file(path)))
    };
    claim(&mut guard, "--trace", &options.trace)?;
    claim(&mut guard, "--record", &options.record)?;
    claim(&mut guard, "--picture", &options.picture.picture)?;
    if warband_save::is_container_file(&options.file) {
        // A save may be resumed onto itself.
        guard.release(&options.file);
    }
    claim(&mut guard, "--save", &options.save)
}

/// The game, the tick to stop at, and the files that were read.
fn start(options: &Options) -> Result<(Game, u32, Vec<PathBuf>), Failure> {
    let path = &options.file;
    let source = Source::named(path.clone(), options.tiled.clone())?;
    if !warband_save::is_container_file(path) {
        let read = source.read()?;
        read.print_notes();
        let mut scenario = read.scenario;
        scenario.seed = options.seed.unwrap_or(scenario.seed);
        let last_tick = options.ticks.unwrap_or(scenario.ticks);
        return Ok((Game::new(&scenario)?, last_tick, scenario.files().into()));
    }
    let game = Game::load(path, Extensions::default()).map_err(Failure::of_file(path))?;
    let refuse = |cause: String| Err(Failure::of_file(path)(cause));
    match options.ticks {
        _ if options.seed.is_some() => {
            refuse("a save carries its own seed; leave out --seed".into())
        }
        Some(last_tick) if last_tick >= game.tick().number() => {
            Ok((game, last_tick, vec![path.clone()]))
        }
        _ => refuse(format!(
            "it was saved at tick {}; give that or a later one to stop at with --ticks",
            game.tick()
        )),
    }
}
