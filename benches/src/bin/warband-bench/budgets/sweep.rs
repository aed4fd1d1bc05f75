//! Playing the scenario under each budget.

use std::time::Duration;

use indicatif::ProgressBar;
use serde::Serialize;
use warband::{Game, Phase, Scenario, TickStats};
use warband_benches::play::Spread;

use super::report::Report;
use super::{Options, advice};
use crate::trial::phase_names;
use crate::{Failure, progress_bar};

/// A budget that no tick can spend.
pub const UNLIMITED: u32 = u32::MAX;

/// Why a row was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Sweep {
    #[default]
    AsWritten,
    Field,
    Path,
    SlicingOff,
}

impl From<Sweep> for &str {
    fn from(sweep: Sweep) -> Self {
        match sweep {
            Sweep::AsWritten => "as written",
            Sweep::Field => "field",
            Sweep::Path => "path",
            Sweep::SlicingOff => "slicing off",
        }
    }
}

/// The scenario under one pair of budgets. `None` is the engine's own choice.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    pub sweep: Sweep,
    pub path_budget: Option<u32>,
    pub field_budget: Option<u32>,
    pub tick_ms: Spread,
    /// The mean time of each phase, in the order of the report's phases.
    pub phase_ms: Vec<f64>,
    pub paths: Queue,
    pub routes: Queue,
    /// Each tick adds the members of marches without a route, and one for each unfinished search.
    pub unit_ticks_waiting: u64,
    pub every_tick_ms: Vec<f64>,
}

/// How requests fared. A request that is answered in the tick it is made waits for 0 ticks.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Queue {
    pub requests: u64,
    pub ticks_waited: u64,
    pub mean_wait: f64,
    pub longest_wait: u32,
    pub deepest: u32,
}

impl Queue {
    /// From the number of requests, and each tick's requests left waiting and longest wait.
    fn of(requests: u64, ticks: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut queue = Self { requests, ..Self::default() };
        for (pending, longest) in ticks {
            queue.ticks_waited += u64::from(pending);
            queue.longest_wait = queue.longest_wait.max(longest);
            queue.deepest = queue.deepest.max(pending);
        }
        // A route that was withdrawn has waited, but is not among the requests.
        let mean = queue.ticks_waited as f64 / requests.max(1) as f64;
        Self { mean_wait: mean.min(queue.longest_wait.into()), ..queue }
    }
}

/// Sweeps the field budget, then the path budget with the best of those. So the pair that is
/// recommended has been played.
pub fn sweep(options: &Options, mut scenario: Scenario) -> Result<Report, Failure> {
    let [paths, fields] = [&options.path_budgets, &options.field_budgets]
        .map(|budgets| budgets.iter().copied().collect::<std::collections::BTreeSet<u32>>());
    scenario.ticks = options.ticks.unwrap_or(scenario.ticks).max(1);
    let (ticks, written) = (scenario.ticks, scenario.settings);
    let bar =
        progress_bar((paths.len() + fields.len() + 2) * options.runs as usize * ticks as usize);
    let mut play = |sweep, path, field| {
        (scenario.settings.path_budget, scenario.settings.field_budget) = (path, field);
        bar.set_message(<&str>::from(sweep));
        play(&scenario, options.runs, &bar).map(|stats| Row {
            sweep,
            path_budget: path,
            field_budget: field,
            ..summary(&stats)
        })
    };
    let mut rows = vec![play(Sweep::AsWritten, written.path_budget, written.field_budget)?];
    for &field in &fields {
        rows.push(play(Sweep::Field, written.path_budget, Some(field))?);
    }
    let field = rows[advice::choose(&rows, Sweep::Field, options.frame_ms)].field_budget;
    for &path in &paths {
        rows.push(play(Sweep::Path, Some(path), field)?);
    }
    rows.push(play(Sweep::SlicingOff, Some(UNLIMITED), Some(UNLIMITED))?);
    let file = options.scenario.file_name().unwrap_or_default().to_string_lossy();
    Ok(Report {
        scenario: if scenario.name.is_empty() { file.into() } else { scenario.name },
        ticks,
        frame_ms: options.frame_ms,
        phases: phase_names().collect(),
        recommendation: advice::recommend(&rows, options.frame_ms),
        rows,
    })
}

/// Every run does the same work in the same tick, so a tick's best time leaves out only noise.
fn play(scenario: &Scenario, runs: u32, bar: &ProgressBar) -> Result<Vec<TickStats>, Failure> {
    let mut best = Vec::<TickStats>::new();
    for _ in 0..runs {
        let mut game = Game::new(scenario)?;
        for tick in 0..scenario.ticks as usize {
            game.step();
            match best.get_mut(tick) {
                Some(best) if game.stats().total_time() < best.total_time() => {
                    *best = *game.stats()
                }
                Some(_) => {}
                None => best.push(*game.stats()),
            }
            bar.inc(1);
        }
    }
    Ok(best)
}

fn summary(ticks: &[TickStats]) -> Row {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let every_tick_ms: Vec<f64> =
        ticks.iter().map(|tick| milliseconds(tick.total_time())).collect();
    let mean_ms =
        |&phase| milliseconds(ticks.iter().map(|tick| tick.time(phase)).sum()) / ticks.len() as f64;
    let work = || ticks.iter().map(|tick| tick.planning);
    Row {
        tick_ms: Spread::of(&every_tick_ms),
        phase_ms: Phase::ALL.iter().map(mean_ms).collect(),
        paths: Queue::of(
            work().map(|work| u64::from(work.paths_requested)).sum(),
            work().map(|work| (work.paths_pending, work.longest_path_wait)),
        ),
        routes: Queue::of(
            work()
                .map(|work| work.routes_answered)
                .chain(work().next_back().map(|last| last.routes_pending))
                .map(u64::from)
                .sum(),
            work().map(|work| (work.routes_pending, work.longest_route_wait)),
        ),
        unit_ticks_waiting: work()
            .map(|work| u64::from(work.units_without_route + work.paths_pending))
            .sum(),
        every_tick_ms,
        ..Row::default()
    }
}
