//! What is printed at the end of a run or a replay.

use std::io::Write;
use std::time::Duration;

use warband::{Game, Phase};

use crate::failure::Failure;
use crate::warnings::warn;

/// The time of every tick so far.
#[derive(Default)]
pub struct Summary {
    /// For a replay: whether it could be held to its recording.
    pub checked: Option<bool>,
    ticks: Vec<Duration>,
    phases: [Duration; Phase::ALL.len()],
    longest_route_wait: u32,
}

impl Summary {
    pub fn note_step(&mut self, game: &Game) {
        warn(game);
        self.longest_route_wait =
            self.longest_route_wait.max(game.stats().planning.longest_route_wait);
        self.ticks.push(game.stats().total_time());
        self.phases
            .iter_mut()
            .zip(Phase::ALL)
            .for_each(|(sum, &phase)| *sum += game.stats().time(phase));
    }

    pub fn print(mut self, game: &Game, as_json: bool) -> Result<(), Failure> {
        self.ticks.sort_unstable();
        let percentile = |percent: usize| {
            self.ticks
                .get((self.ticks.len() * percent).div_ceil(100).saturating_sub(1))
                .map_or(0.0, milliseconds)
        };
        let (p50, p99, max) = (percentile(50), percentile(99), percentile(100));
        let (ticks, units, hash) =
            (game.tick().number(), game.world().unit_count(), game.hash().to_string());
        let text = if as_json {
            let mean =
                |sum: &Duration| milliseconds(&(*sum / self.ticks.len().max(1) as u32)).into();
            let phases: serde_json::Map<_, _> = Phase::ALL
                .iter()
                .zip(&self.phases)
                .map(|(phase, sum)| (format!("{phase:?}").to_lowercase(), mean(sum)))
                .collect();
            let times = serde_json::json!({ "p50": p50, "p99": p99, "max": max });
            let mut object = serde_json::json!({ "ticks": ticks, "units": units, "hash": hash, "tick_ms": times, "mean_phase_ms": phases });
            object["longest_route_wait"] = self.longest_route_wait.into();
            if let Some(checked) = self.checked {
                object["checked"] = checked.into();
            }
            object.to_string()
        } else {
            let ending = game.ending().map_or(String::new(), |ending| {
                format!("\n{:?}: {}", ending.verdict, ending.message)
            });
            format!(
                "tick {ticks}, {units} units, hash {hash}\nms a tick: median {p50:.3}, p99 {p99:.3}, worst {max:.3}{ending}"
            )
        };
        writeln!(std::io::stdout(), "{text}")
            .map_err(|error| Failure::Input(format!("standard output: {error}")))
    }
}

fn milliseconds(time: &Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
