//! The whole tick on each load, beside ORCA's bare step, on one thread.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use warband::{FileError, Game};
use warband_benches::crowd::{AGENTS, Crowd, Orca};
use warband_benches::loads::{LOADS_VARIABLE, Load};

/// By this tick marches are under way and battles are joined.
const WARM_TICKS: u32 = 100;
/// Work that is staggered over ticks comes round within this many.
const TIMED_TICKS: u64 = 20;

fn main() -> ExitCode {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("nothing has used rayon yet");
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .configure_from_args();
    if let Err(error) = ticks(&mut criterion) {
        eprintln!("{error}");
        return ExitCode::from(2);
    }
    criterion.final_summary();
    ExitCode::SUCCESS
}

/// Throughput is in unit-ticks, so that every line can be compared with ORCA's.
fn ticks(criterion: &mut Criterion) -> Result<(), FileError> {
    let folder = std::env::var_os(LOADS_VARIABLE).map(PathBuf::from);
    let mut group = criterion.benchmark_group("tick");
    group.sampling_mode(SamplingMode::Flat);
    for load in Load::STEADY {
        let mut game = Game::new(&load.scenario(folder.as_deref())?)?;
        group.throughput(Throughput::Elements(game.world().unit_count() as u64 * TIMED_TICKS));
        let mut warm = None;
        group.bench_function(load.name(), |bencher| {
            let warm = warm.get_or_insert_with(|| {
                (0..WARM_TICKS).for_each(|_| game.step());
                game.snapshot()
            });
            let restored = || {
                let mut game = Game::from(warm.clone());
                game.step(); // It grows the scratch memory, which a snapshot may leave out.
                game
            };
            let play = |game: &mut Game| (0..TIMED_TICKS).for_each(|_| game.step());
            bencher.iter_batched_ref(restored, play, BatchSize::PerIteration);
        });
    }
    group.throughput(Throughput::Elements(AGENTS as u64 * TIMED_TICKS));
    group.bench_function("dodgy_2d", |bencher| {
        let walk = |crowd: &mut Orca| (0..TIMED_TICKS).for_each(|_| crowd.step());
        bencher.iter_batched_ref(|| Orca::new(AGENTS), walk, BatchSize::PerIteration);
    });
    Ok(())
}
