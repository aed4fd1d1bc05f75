//! The knobs that are set when a game starts.

use serde::{Deserialize, Serialize};

use crate::InvalidValue;

/// The tick rate and the budgets. They shape the simulation, so all peers must agree on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Ticks a second, from 1 to 240. The default is 20.
    pub tick_rate: u32,
    /// A* expansions a tick, from 1, shared by all searches. `None` suits it to the number of units.
    pub path_budget: Option<u32>,
    /// Milliseconds of A* a tick, from 0.001 to 10,000. A `PathPacer` turns this into expansions
    /// from measured speed; the simulation itself never reads it.
    pub path_budget_ms: Option<f32>,
    /// Work a tick on flow fields and the routes drawn from them, in cells, from 1.
    /// `None` suits it to the number of units.
    pub field_budget: Option<u32>,
    /// Megabytes of flow fields kept a few seconds for another order, from 1 to 65,536; the default
    /// is 64. Fields in use are kept regardless.
    pub field_cache_mb: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tick_rate: 20,
            path_budget: None,
            path_budget_ms: None,
            field_budget: None,
            field_cache_mb: 64,
        }
    }
}

impl Settings {
    /// Names the first field that is out of its range.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        InvalidValue::check("tick_rate", self.tick_rate as f32, 1.0..=240.0)?;
        InvalidValue::check(
            "path_budget",
            self.path_budget.unwrap_or(1) as f32,
            1.0..=u32::MAX as f32,
        )?;
        InvalidValue::check(
            "path_budget_ms",
            self.path_budget_ms.unwrap_or(1.0),
            0.001..=10_000.0,
        )?;
        InvalidValue::check(
            "field_budget",
            self.field_budget.unwrap_or(1) as f32,
            1.0..=u32::MAX as f32,
        )?;
        InvalidValue::check("field_cache_mb", self.field_cache_mb as f32, 1.0..=65_536.0)
    }

    /// The length of a tick, in seconds.
    #[inline]
    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// The fewest whole ticks that last `seconds`.
    #[inline]
    pub fn ticks(&self, seconds: f32) -> u32 {
        // The margin keeps rounding error, as in 0.35 s at 20 a second, from adding a tick.
        let exact = seconds * self.tick_rate as f32 - 1e-3;
        // `f32::ceil` is a library call on baseline x86-64.
        (exact as u32).saturating_add(u32::from((exact as u32 as f32) < exact))
    }
}
