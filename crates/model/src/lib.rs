//! The plain data that Warband's crates share. Games use it through the `warband` crate, and
//! only what that exports is stable.
//!
//! Distances are in tiles, speeds in tiles a second, durations in seconds and angles in degrees.
#![forbid(unsafe_code)]

mod attack;
mod class;
mod controls;
mod effect;
mod error;
mod event;
mod ids;
mod kind;
pub mod limits;
mod modifier;
mod order;
pub mod report;
mod settings;
mod squad;
mod team;

pub use attack::{Attack, Blow, Hits, Trajectory};
pub use class::{Layer, MovementClass, Rules, TerrainType};
pub use controls::Controls;
pub use effect::Effect;
pub use error::{Error, InvalidValue};
pub use event::{Event, Refusal};
pub use ids::{Actor, CueId, KindId, OrderId, ProjectileId, SquadId, Tick, UnitId};
pub use kind::Kind;
pub use modifier::{Modifier, ModifierKey, Stat};
pub use order::{Destination, Order, Outcome, Queueing, Target};
pub use settings::Settings;
pub use squad::{Formation, Placement, SquadPlan, Stance};
pub use team::{Relation, Team, TeamSet};
