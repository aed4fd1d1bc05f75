//! The workloads that Warband is timed on, and fair harnesses for the crates it is compared with.
//!
//! `cargo bench` runs them on generated maps. Set `WARBAND_MAPS` to a folder of Moving AI `.map`
//! files, each beside its `.map.scen`, to use those instead.
#![allow(clippy::disallowed_methods)]

pub mod crowd;
pub mod maps;
pub mod peer;
pub mod routes;
