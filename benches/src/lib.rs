//! The workloads that Warband is timed on, and fair harnesses for the crates it is compared with.
//!
//! `cargo bench` runs them on generated maps. Set `WARBAND_MAPS` to a folder of Moving AI `.map`
//! files, each beside its `.map.scen`, to use those instead, and `WARBAND_LOADS` to a folder of
//! scenarios to time whole ticks on those.
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

pub mod clock;
pub mod crowd;
pub mod loads;
pub mod maps;
pub mod peer;
pub mod play;
pub mod routes;
