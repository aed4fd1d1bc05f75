//! One timed run of a load, in a process of its own: only so is its peak memory its own.

use std::path::PathBuf;
use std::process::Command;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use warband::{Game, Phase};
use warband_benches::clock::Clock;
use warband_benches::crowd::{AGENTS, Crowd, Orca, TICKS};
use warband_benches::loads::{self, Load};
use warband_benches::play::{Spread, Watch};

use crate::table::{Table, count, figure};
use crate::{Failure, allocations};

/// By this tick a long match has all its squads under way.
pub const EARLY: u32 = 400;

#[derive(clap::Args, Clone)]
pub struct Trial {
    /// The name of a load, or a number of units for a generated march.
    #[arg(long)]
    pub load: String,
    #[arg(long)]
    pub folder: Option<PathBuf>,
    #[arg(long)]
    pub ticks: Option<u32>,
    #[arg(long)]
    pub threads: usize,
    #[arg(long)]
    pub clock: Clock,
    /// Also note pace and overlap, between the timed steps.
    #[arg(long)]
    pub watch: bool,
    /// Also time ORCA, between the steps, so that both meet the machine in the same state.
    #[arg(long)]
    pub orca: bool,
    /// Record the game, with a hash after every tick.
    #[arg(long)]
    pub record: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub units: u32,
    pub tick_ms: Spread,
    /// The time of all ticks over the units alive in each.
    pub nanoseconds_a_unit: f64,
    /// The time of ORCA for an agent, over steps spread among the ticks.
    pub orca_nanoseconds: Option<f64>,
    /// The mean elapsed time of each phase.
    pub phase_ms: Vec<f64>,
    /// The mean over the second half of the ticks, by when scratch memory has grown.
    pub allocations_a_tick: f64,
    pub pace: f64,
    pub worst_overlap: f64,
    pub peak_megabytes: Option<f64>,
    pub longest_route_wait: u32,
    /// The number of the longest tick, and its longest phase.
    pub worst_at: (u32, String),
    /// For a recorded game, the size of a save after [`EARLY`] ticks and at the end.
    pub save_bytes: Vec<usize>,
    pub hash: String,
}

impl Trial {
    /// Runs it in a new process.
    pub fn spawn(&self) -> Result<Outcome, Failure> {
        let failed = |cause: String| Failure::Other(format!("{}: {cause}", self.load));
        let program = std::env::current_exe().map_err(|error| failed(error.to_string()))?;
        let mut command = Command::new(program);
        command.args(["trial", "--load", &self.load, "--threads", &self.threads.to_string()]);
        command.args(
            self.clock.to_possible_value().map(|name| format!("--clock={}", name.get_name())),
        );
        command.args(self.ticks.map(|ticks| format!("--ticks={ticks}")));
        command.args(self.watch.then_some("--watch"));
        command.args(self.orca.then_some("--orca"));
        command.args(self.record.then_some("--record"));
        if let Some(folder) = &self.folder {
            command.arg("--folder").arg(PathBuf::from(".").join(folder));
        }
        let output = command.output().map_err(|error| failed(error.to_string()))?;
        serde_json::from_slice(&output.stdout).map_err(|_| {
            failed(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr).trim()))
        })
    }

    /// Runs it here, and returns the outcome as JSON.
    pub fn run(&self) -> Result<String, Failure> {
        let load = Load::ALL.iter().copied().find(|load| load.name() == self.load);
        let (mut game, ticks) = self.start(load)?;
        let (units, mut watch) = (game.world().unit_count() as u32, Watch::default());
        let (mut times, mut unit_ticks, mut snapshot) = (Vec::new(), 0, None);
        let (mut phase_ms, mut allocations) = (vec![0.0; Phase::ALL.len()], 0);
        let (mut orca, mut orca_times) = (self.orca.then(|| Orca::new(AGENTS)), Vec::new());
        let (mut worst, mut longest_route_wait, mut save_bytes) =
            ((0.0, 0, Phase::Inputs), 0, Vec::new());
        for tick in 0..ticks {
            unit_ticks += game.world().unit_count();
            let step = || {
                snapshot = load.is_some_and(Load::has_snapshots).then(|| game.snapshot());
                game.step();
            };
            let (seconds, count) = allocations::counted(|| self.clock.time(step));
            times.push(seconds * 1e3);
            allocations += if tick >= ticks / 2 { count } else { 0 };
            let stats = game.stats();
            for (mean, &phase) in phase_ms.iter_mut().zip(Phase::ALL) {
                *mean += stats.time(phase).as_secs_f64() * 1e3 / f64::from(ticks);
            }
            let longest = Phase::ALL.iter().max_by_key(|&&phase| stats.time(phase));
            if let Some(&phase) = longest.filter(|_| seconds > worst.0) {
                worst = (seconds, tick, phase);
            }
            longest_route_wait = stats.planning.longest_route_wait.max(longest_route_wait);
            if self.record && [EARLY.min(ticks), ticks].contains(&(tick + 1)) {
                save_bytes.push(game.to_bytes().map_err(other)?.len());
            }
            if let Some(orca) = orca.as_mut().filter(|_| tick % ticks.div_ceil(TICKS) == 0) {
                orca_times.push(self.clock.time(|| orca.step()));
            }
            if self.watch {
                watch.note(game.world());
            }
        }
        let outcome = Outcome {
            units,
            tick_ms: Spread::of(&times),
            nanoseconds_a_unit: times.iter().sum::<f64>() * 1e6 / unit_ticks.max(1) as f64,
            orca_nanoseconds: orca.map(|_| Spread::of(&orca_times).mean * 1e9 / AGENTS as f64),
            phase_ms,
            allocations_a_tick: allocations as f64 / f64::from(ticks.div_ceil(2)),
            pace: watch.pace(),
            worst_overlap: watch.worst_overlap(),
            peak_megabytes: peak_megabytes(),
            longest_route_wait,
            worst_at: (worst.1, phase_name(worst.2)),
            save_bytes,
            hash: game.hash().to_string(),
        };
        Ok(serde_json::to_string(&outcome).expect("it is plain data"))
    }

    /// The game, and how many ticks it is to play.
    fn start(&self, load: Option<Load>) -> Result<(Game, u32), Failure> {
        let scenario = match (load, self.load.parse()) {
            (Some(load), _) => load.scenario(self.folder.as_deref())?,
            (_, Ok(units @ ..=crate::scale::MOST_UNITS)) => loads::march(units),
            _ => return Err(other(format!("there is no load `{}`", self.load))),
        };
        let mut game = Game::new(&scenario)?;
        for squad in scenario.squads.iter().filter(|_| load.is_some_and(Load::has_fog)) {
            game.track_fog(squad.team, true).map_err(other)?;
        }
        if self.record {
            game.start_recording(1).map_err(other)?;
        }
        Ok((game, self.ticks.unwrap_or(scenario.ticks).max(1)))
    }
}

fn other(cause: impl ToString) -> Failure {
    Failure::Other(cause.to_string())
}

impl Outcome {
    /// A table for [`Self::cells`].
    pub fn table(first_heading: &str) -> Table {
        let times = ["ns a unit", "p50 ms", "p99 ms", "worst ms", "at tick"];
        let others = ["route wait", "mean pace", "worst overlap", "peak MB", "allocations a tick"];
        Table::new([first_heading, "units"].into_iter().chain(times).chain(others))
    }

    pub fn cells(&self, name: String) -> [String; 12] {
        [
            name,
            count(self.units),
            figure(self.nanoseconds_a_unit),
            figure(self.tick_ms.p50),
            figure(self.tick_ms.p99),
            figure(self.tick_ms.worst),
            format!("{}, {}", self.worst_at.0, self.worst_at.1),
            self.longest_route_wait.to_string(),
            format!("{:.2}", self.pace),
            format!("{:.0}%", self.worst_overlap * 100.0),
            self.peak_megabytes.map_or("unknown".into(), |megabytes| format!("{megabytes:.0}")),
            figure(self.allocations_a_tick),
        ]
    }
}

/// The phases of a tick, in their order.
pub fn phase_names() -> impl Iterator<Item = String> {
    Phase::ALL.iter().copied().map(phase_name)
}

fn phase_name(phase: Phase) -> String {
    format!("{phase:?}").to_lowercase()
}

/// The most memory that this process has had resident, where the system tells: on Linux.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
