//! What `warband-map` does, as a library: edit, generate, convert and check maps.
//!
//! A [`Document`] is a scenario that is being edited, and a [`Survey`] finds what is wrong with it.
//! It is a library only so that its tests can drive it, and may change in any release.
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

pub mod cli;
pub mod convert;
mod document;
#[cfg(feature = "window")]
pub mod editor;
mod error;
mod files;
pub mod generate;
pub mod lengths;
mod render;
pub mod shapes;
mod survey;

pub use document::{
    Document, Fields, List, Step, area_value, point_value, real_value, units_value,
};
pub use error::{Error, Result};
pub use render::render;
pub use survey::{Chokepoint, Fault, Problem, Region, Severity, Survey, chokepoints, regions};
pub use warband_scenario::Names;
