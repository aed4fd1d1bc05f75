//! `warband-bench peers`: every speed target, with what was measured against it.

mod kernels;
mod targets;
mod ticks;

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use clap::ValueEnum;
use warband_benches::clock::Clock;
use warband_benches::maps::BenchMap;

use crate::table::{Table, figure};
use crate::{Failure, positive, progress_bar};

#[derive(clap::Args)]
pub struct Options {
    /// A folder of Moving AI maps, each beside its `.map.scen` [default: two generated maps].
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
    /// A folder with `march-100k.toml` and the other loads. Acts that it lacks are generated
    /// [default: generated stand-ins for all].
    #[arg(long, value_name = "FOLDER")]
    loads: Option<PathBuf>,
    /// Measure only these rows.
    #[arg(long, value_name = "ROW,..", value_delimiter = ',')]
    only: Vec<Row>,
    /// How often each thing is timed. The best time counts.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = positive())]
    runs: u32,
    /// How many of each map's queries are searched, spread evenly over all lengths.
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = positive())]
    queries: u32,
    /// How many ticks each load plays [default: its own].
    #[arg(long, value_name = "N", value_parser = positive())]
    ticks: Option<u32>,
    /// What time is read from. Threads are always compared by elapsed time.
    #[arg(long, value_enum, default_value_t)]
    clock: Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Row {
    /// A* on pairs up to 32 tiles apart.
    AstarShort,
    /// A* on such pairs with a detour.
    AstarDetour,
    /// A* on the maps' own queries.
    AstarAll,
    /// The same through the pool, which asks every tile for its penalty, as in a game.
    #[value(name = "astar-tolls")]
    AstarPenalties,
    /// Long routes by the portal graph.
    LongRoute,
    /// The same with the field beside the route that a squad walks in, as in a game.
    SquadRoute,
    /// Whole-map flow fields.
    Field,
    /// The separation step on ORCA's workload.
    Separation,
    /// The whole tick of march-100k.
    March,
    /// The whole tick of battle-45k.
    Battle,
    /// The whole tick of idle-100k.
    Idle,
    /// march-100k against march-10k.
    Crowding,
    /// Two threads against one, in march-100k and battle-45k.
    Threads,
    /// The worst tick of march-100k, battle-45k and storm-10k.
    WorstTick,
    /// The worst and the median tick of each load in which a player does something costly.
    Spikes,
    /// The longest wait for a route in lone-5k.
    RouteWait,
    /// What a hash and a save cost in long-match.
    LongMatch,
    /// The tick, the threads, the waits and the memory of march-1m.
    Million,
    /// The peak memory of every load but that.
    Memory,
    /// The allocations in a tick of each steady load, once it is under way.
    Allocations,
}

/// A line of the table of targets.
struct Finding {
    work: String,
    against: String,
    target: Option<String>,
    measured: String,
    /// How it misses the target, if it does.
    shortfall: Option<String>,
}

impl Finding {
    /// For a target that is a least ratio.
    fn at_least(work: &str, against: &str, target: f64, ratio: f64) -> Self {
        Self {
            work: work.into(),
            against: against.into(),
            target: Some(format!("{target}x")),
            measured: format!("{}x", figure(ratio)),
            shortfall: short_unless(ratio >= target),
        }
    }

    /// For a target that is a greatest figure.
    fn at_most(work: &str, against: &str, target: f64, measured: f64, unit: &str) -> Self {
        let brief =
            |number: f64| if number.fract() == 0.0 { number.to_string() } else { figure(number) };
        Self {
            work: work.into(),
            against: against.into(),
            target: Some(format!("at most {}{unit}", brief(target))),
            measured: format!("{}{unit}", brief(measured)),
            shortfall: short_unless(measured <= target),
        }
    }

    fn with_target(self, target: String) -> Self {
        Self { target: Some(target), ..self }
    }

    fn noting(self, note: &str) -> Self {
        Self { measured: format!("{}; {note}", self.measured), ..self }
    }

    fn cells(self) -> [String; 5] {
        let result = self.target.as_ref().map(|_| self.shortfall.unwrap_or("met".into()));
        let [target, result] = [self.target, result].map(Option::unwrap_or_default);
        [self.work, self.against, target, self.measured, result]
    }
}

fn short_unless(is_met: bool) -> Option<String> {
    (!is_met).then(|| "short".into())
}

impl Options {
    fn wants(&self, row: Row) -> bool {
        self.only.is_empty() || self.only.contains(&row)
    }
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let (contests, trials) = (kernels::contests(options), ticks::trials(options)?);
    let maps = match &options.maps {
        _ if contests.is_empty() => Vec::new(),
        Some(folder) => BenchMap::in_folder(folder)?,
        None => BenchMap::generated(512),
    };
    let bar = progress_bar(contests.len() * maps.len() + trials.len());
    let (mut findings, by_map) = kernels::measure(options, &contests, &maps, &bar);
    findings.extend(
        options.wants(Row::Separation).then(|| kernels::Crowds::measure(options).finding()),
    );
    let loads = ticks::Loads::measure(&trials, &bar)?;
    findings.extend(targets::findings(&loads, options));
    let mut targets = Table::new(["work", "against", "target", "measured", "result"]);
    findings.into_iter().for_each(|finding| targets.push(finding.cells()));
    let source = |folder: &Option<_>| if folder.is_some() { "from files" } else { "generated" };
    let clock = if options.clock == Clock::Cpu { "processor" } else { "elapsed" };
    Ok(format!(
        "{targets}{}{}{by_map}Best of {} by {clock} time; maps {}, loads {}.\n{}\n",
        loads.table(),
        loads.phase_table(),
        options.runs,
        source(&options.maps),
        source(&options.loads),
        machine(),
    ))
}

/// What the figures were measured on. Only Linux names the processor.
fn machine() -> String {
    let description = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = description.lines().find_map(|line| line.strip_prefix("model name"));
    let model = model.map_or(ARCH, |model| model.trim_start_matches(['\t', ' ', ':']));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("Machine: {model}; cores: {cores}; {OS}; fields on {}.", warband_flowfield::simd_name())
}
