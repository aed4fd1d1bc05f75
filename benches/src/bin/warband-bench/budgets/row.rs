//! How the subject fared under one pair of budgets.

use serde::Serialize;
use warband::Phase;
use warband_benches::play::Spread;

use super::subject::Sample;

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

/// The subject under one pair of budgets. `None` is the engine's own choice.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    pub sweep: Sweep,
    pub path_budget: Option<u32>,
    pub field_budget: Option<u32>,
    /// The processor's time.
    pub tick_ms: Spread,
    /// The most that the counted work of any tick costs, with the margin.
    pub estimate_ms: f64,
    /// The mean time of each phase, in the order of the report's phases.
    pub phase_ms: Vec<f64>,
    pub paths: Queue,
    pub routes: Queue,
    /// Each tick adds the members of marches without a route, and one for each unfinished search.
    pub unit_ticks_waiting: u64,
    pub every_tick_ms: Vec<f64>,
    #[serde(skip)]
    pub samples: Vec<Sample>,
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

/// One of the two that are swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Field,
    Path,
}

impl Budget {
    /// Its key in a scenario.
    pub fn key(self) -> &'static str {
        if self == Self::Path { "path_budget" } else { "field_budget" }
    }

    pub fn sweep(self) -> Sweep {
        if self == Self::Path { Sweep::Path } else { Sweep::Field }
    }

    pub fn of(self, row: &Row) -> Option<u32> {
        if self == Self::Path { row.path_budget } else { row.field_budget }
    }

    pub fn queue(self, row: &Row) -> &Queue {
        if self == Self::Path { &row.paths } else { &row.routes }
    }
}

pub fn summary(samples: Vec<Sample>) -> Row {
    let every_tick_ms = Vec::from_iter(samples.iter().map(|sample| sample.ms));
    let mean_ms = |&phase| {
        let seconds = samples.iter().map(|sample| sample.stats.time(phase).as_secs_f64());
        seconds.sum::<f64>() * 1e3 / samples.len() as f64
    };
    let work = || samples.iter().map(|sample| sample.stats.planning);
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
        samples,
        ..Row::default()
    }
}
