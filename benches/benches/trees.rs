//! 10,000 units on behaviour trees, on one thread: the think phase alone, and the whole tick.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use warband::{Game, Phase, Scenario, TickStats};

const UNITS: u64 = 10_000;
/// About one unit to ten tiles.
const SIDE: usize = 320;
const WARM_TICKS: u32 = 60;
/// The leaper's round is the longest, and comes within this many.
const TIMED_TICKS: u64 = 60;

const SCATTERED: &str = "
squads = [{ team = 1, units = { tower = 1 }, at = [160, 160], stance = 'passive' }]
random_spawners = [{ kind = 'walker', team = 2, units = 9999 }]";
const TWO_ARMIES: &str = "random_spawners = [
    { kind = 'walker', team = 1, units = 5000, area = [0, 0, 100, 320] },
    { kind = 'walker', team = 2, units = 5000, area = [220, 0, 100, 320] },
]";

/// Each load's name, its units and their mind.
const LOADS: [(&str, &str, &str); 5] = [
    ("pacers", SCATTERED, "file = 'pacer.tree'"),
    ("chasers", SCATTERED, "file = 'chaser.json'"),
    ("leapers", SCATTERED, "file = 'leaper.tree'"),
    ("nearest_of_5000", TWO_ARMIES, "tree = '(REPEAT (MOVE PLAYER))'"),
    (
        "three_tasks",
        SCATTERED,
        "tree = '(REPEAT (IF-TOUCHING ENEMY (HURT THEM 0)))'
        tasks = [
            { name = 'wander', priority = 1, tree = '(REPEAT (MOVE RANDOM 1.5) (WAIT 1))' },
            { name = 'pursue', priority = 2, when = '(IF-TIME DAY)', tree = '(REPEAT (MOVE tower))' },
            { name = 'skirt', priority = 3, when = '(IF-STOPPED-BY)', while = '(ALWAYS)', tree = '(SKIRT 0.6)' },
        ]",
    ),
];

fn warm_game(units: &str, mind: &str) -> Game {
    let tile = |x: usize, y: usize| if x % 16 == 8 && y % 8 < 5 { '@' } else { '.' };
    let rows: String =
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| tile(x, y)).chain(['\n'])).collect();
    let text = format!(
        "map.rows = '''\n{rows}'''
        kinds.walker = {{ radius = 0.35, speed = 2, hp = 1e6 }}
        {units}
        [minds.walker]
        {mind}"
    );
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/trees");
    let game =
        Scenario::parse(&text, "trees.toml", folder).and_then(|scenario| Game::new(&scenario));
    let mut game = game.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(game.world().unit_count() as u64, UNITS);
    (0..WARM_TICKS).for_each(|_| game.step());
    game
}

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("nothing has used rayon yet");
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut group = criterion.benchmark_group("trees_10k");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(UNITS));
    let think: fn(&TickStats) -> Duration = |stats| stats.time(Phase::Think);
    for (name, units, mind) in LOADS {
        let mut warm = None;
        for (part, time) in [("think", think), ("tick", TickStats::total_time)] {
            group.bench_function(format!("{name}/{part}"), |bencher| {
                let warm = warm.get_or_insert_with(|| warm_game(units, mind).snapshot());
                // An iteration is one tick, at the mean of whole rounds from the same start.
                bencher.iter_custom(|ticks| {
                    let (rounds, mut spent) = (ticks.div_ceil(TIMED_TICKS), Duration::ZERO);
                    for _ in 0..rounds {
                        let mut game = Game::from(warm.clone());
                        for _ in 0..TIMED_TICKS {
                            game.step();
                            spent += time(game.stats());
                        }
                    }
                    spent.mul_f64(ticks as f64 / (rounds * TIMED_TICKS) as f64)
                });
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
