//! Scenario, kinds and map files, read into plain data.
//!
//! Whatever is wrong with a file comes back as a [`FileError`] that shows the line and the cause.
//! Games use this crate through `warband`, and only what that exports is stable.
//!
//! ```
//! use warband_scenario::Scenario;
//!
//! let text = r#"
//! map.rows = "........"
//! squads = [{ name = "red", team = 1, units = { footmen = 3 }, at = [2, 0.5] }]
//! "#;
//! let error = Scenario::parse(text, "duel.toml", ".").unwrap_err();
//! assert_eq!(error.line(), Some(3));
//! assert_eq!(error.suggestion(), Some("footman"));
//! ```
#![forbid(unsafe_code)]

mod deserializer;
mod error;
mod foreign;
mod loader;
mod minds;
pub mod moving_ai;
mod names;
mod node;
mod placement;
mod read;
mod scenario;
mod schema;
mod script;
mod source;
mod terrain;
mod values;

pub use error::{FileError, closest_name};
pub use loader::{Loader, built_in_rules};
pub use minds::{DayCycle, Hour, MindPlan, RandomSpawner, TaskPlan, TimeOfDay, TreeSource};
pub use names::Names;
pub use placement::{members, places_in};
pub use scenario::{Entry, FORMAT, Scenario};
pub use schema::schema;
pub use script::{EndCondition, Ending, ScriptedOrder, Spawner, TimedEdit, TimedOrder, Verdict};
pub use source::{MAX_FILE_BYTES, Source, decode_text, read_file};
pub use terrain::{levels_of, named_terrains, rows_of, terrain_named};
