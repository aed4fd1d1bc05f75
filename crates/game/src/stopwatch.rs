//! The only clock in the library. What it measures is reported, and never enters the simulation.
#![allow(clippy::disallowed_methods)]

use std::time::Duration;

/// Does some work, and says how long it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    cfg_select! {
        feature = "web-clock" => {
            let start = web_time::Instant::now();
            (work(), start.elapsed())
        }
        all(target_family = "wasm", target_os = "unknown") => {
            (work(), Duration::ZERO)
        }
        _ => {
            let start = std::time::Instant::now();
            (work(), start.elapsed())
        }
    }
}
