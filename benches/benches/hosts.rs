//! What a host pays to see the game, beside the tick that it sees: the Bevy plugin's entities, and a read
//! of every unit through C. Each is a share of a tick, so they are timed in turn, tick by tick.
#![allow(unsafe_code, clippy::disallowed_methods)]

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_time::TimeUpdateStrategy;
use warband::Game;
use warband_benches::loads::{LOADS_VARIABLE, Load};
use warband_benches::play::Spread;
use warband_bevy::{Engine, WarbandPlugin};
use warband_capi::{
    WarbandStatus, warband_game_free, warband_load, warband_read_units, warband_step,
};

/// By the first of these ticks the marches are under way.
const TICKS: std::ops::Range<u32> = 100..300;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let folder = std::env::var_os(LOADS_VARIABLE).map(PathBuf::from);
    println!("| load | host | tick ms | host ms | share |\n|---|---|---|---|---|");
    for load in [Load::March100k, Load::Battle45k, Load::Idle100k] {
        let mut game = Game::new(&load.scenario(folder.as_deref())?)?;
        (0..TICKS.start).for_each(|_| game.step());
        for (host, times) in [("C", through_c(&game.to_bytes()?)), ("Bevy", in_bevy(game))] {
            let median = |part: usize| {
                Spread::of(&Vec::from_iter(times.iter().map(|it| it[part].as_secs_f64() * 1e3))).p50
            };
            let (name, tick, cost) = (load.name(), median(0), median(1));
            println!("| `{name}` | {host} | {tick:.2} | {cost:.2} | {:.0}% |", 100.0 * cost / tick);
        }
    }
    Ok(())
}

/// A frame is a tick long, and all of it but the tick counts: the mirror, the events and the transforms.
fn in_bevy(game: Game) -> Vec<[Duration; 2]> {
    let mut app = App::new();
    app.add_plugins(WarbandPlugin).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.world_mut().resource_mut::<Engine>().start(game);
    app.update();
    let frame = |_| {
        let ((), whole) = timed(|| app.update());
        let tick =
            app.world().resource::<Engine>().game().expect("it is here").stats().total_time();
        [tick, whole.saturating_sub(tick)]
    };
    TICKS.map(frame).collect()
}

fn through_c(save: &[u8]) -> Vec<[Duration; 2]> {
    let (mut game, mut units, mut count) = (std::ptr::null_mut(), Vec::with_capacity(100_000), 0);
    // SAFETY: the game is used only between its load and its freeing, and each array has its capacity.
    unsafe {
        assert_eq!(warband_load(save.as_ptr(), save.len(), &mut game), WarbandStatus::Ok);
        let times = Vec::from_iter(TICKS.map(|_| {
            let step = timed(|| warband_step(game));
            let read = timed(|| {
                warband_read_units(game, units.as_mut_ptr(), units.capacity(), &mut count)
            });
            assert_eq!([step.0, read.0], [WarbandStatus::Ok; 2]);
            [step.1, read.1]
        }));
        warband_game_free(game);
        times
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
