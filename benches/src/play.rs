//! What is noted while a scenario plays: the times of its ticks, and how well its units move.

use serde::{Deserialize, Serialize};
use warband::{UnitView, Vec2, WorldView};
use warband_separation::NeighbourGrid;

/// The spread of a run's tick times, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The median.
    pub p50: f64,
    /// 99 in 100 ticks take no longer.
    pub p99: f64,
    /// The longest.
    pub worst: f64,
}

impl Spread {
    /// Percentiles are by nearest rank, so each is the time of some tick.
    pub fn of(times: &[f64]) -> Self {
        let mut sorted = times.to_vec();
        sorted.sort_by(f64::total_cmp);
        let Some(&worst) = sorted.last() else { return Self::default() };
        let percentile = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
        let mean = sorted.iter().sum::<f64>() / sorted.len() as f64;
        Self { mean, p50: percentile(50), p99: percentile(99), worst }
    }
}

/// Watches a game for what speed must not be bought with: slow units, and units inside each other.
#[derive(Debug, Default)]
pub struct Watch {
    walked: f64,
    could_walk: f64,
    worst_overlap: f32,
    discs: Vec<(Vec2, f32)>,
    grid: NeighbourGrid,
}

impl Watch {
    /// Takes in the tick just played.
    pub fn note(&mut self, world: WorldView<'_>) {
        let is_mobile = |unit: &UnitView| unit.is_on_map() && unit.footprint().is_none();
        let seconds = world.settings().tick_seconds();
        self.discs.clear();
        for unit in world.units().filter(is_mobile) {
            self.walked += f64::from(unit.position().distance(unit.previous_position()));
            self.could_walk += f64::from(unit.speed() * seconds);
            self.discs.extend((!unit.is_flying()).then(|| (unit.position(), unit.kind().radius)));
        }
        self.grid.rebuild(self.discs.iter().copied());
        for pair in self.grid.overlapping_pairs() {
            let [one, other] = pair.map(|index| self.discs[index]);
            let overlap = 1.0 - one.0.distance(other.0) / (one.1 + other.1);
            self.worst_overlap = self.worst_overlap.max(overlap);
        }
    }

    /// The way walked, as a share of what all units would cover at full speed.
    pub fn pace(&self) -> f64 {
        if self.could_walk > 0.0 { self.walked / self.could_walk } else { 0.0 }
    }

    /// The deepest overlap of two ground units, as a share of the sum of their radii.
    pub fn worst_overlap(&self) -> f64 {
        self.worst_overlap.into()
    }
}
