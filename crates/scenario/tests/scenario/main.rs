//! Scenario, kinds and map files, good and bad.

mod faults;
mod files;
mod keys;
mod schema;

use warband_scenario::{FileError, Scenario};

const EVERYTHING: &str = include_str!("everything.toml");

fn parse(text: &str) -> Result<Scenario, FileError> {
    Scenario::parse(text, "test.toml", "")
}
