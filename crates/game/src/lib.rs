//! An RTS unit-control engine. Give it a map, units and orders; it moves and fights them.
//!
//! ```
#![doc = include_str!("../examples/first_march.rs")]
//! ```
//!
//! One tile is 1.0; x grows to the right and y downwards. Speeds are in tiles a second and
//! durations in seconds. The same scenario and inputs give the same [`Game::hash`] on every run.
//! Large games spread their work over the current `rayon` pool, which changes no result.
//!
//! | To | Start at |
//! |---|---|
//! | Set up a map, kinds and squads | [`Scenario`], [`Kind`], [`SquadPlan`] |
//! | Give orders | [`Game::order`], [`Order`] |
//! | Draw the game, and hear what happens | [`WorldView`], [`Event`] |
//! | Add orders and rules of your own | [`Extensions`], [`Command`], [`Effect`] |
//! | Let units act by themselves | [`minds`] |
//! | Save, replay and roll back | [`Game::save`], [`Recording`], [`Snapshot`] |
//!
//! # Stability
//!
//! All that these pages show is stable, under the paths that they show. A release may add to it:
//! fields and variants to what is `#[non_exhaustive]`, and methods with a default to traits. It may
//! also raise the [`limits`], reword errors, and change how units move and fight, which raises
//! [`RULES_VERSION`]. [`Vec2`] is that of `glam` 0.33.
#![forbid(unsafe_code)]

mod game;
mod input;
pub mod insight;
pub mod minds;
mod pacer;
mod recorder;
mod recording;
mod saving;
mod stopwatch;
mod tick;

pub use game::{Game, Snapshot};
#[doc(no_inline)]
pub use glam::Vec2;
pub use pacer::PathPacer;
pub use recording::{Divergence, Recording, ReplayError};
pub use saving::{RULES_VERSION, StateHash, StorageError};
pub use tick::{Phase, TickStats};
pub use warband_combat::Projectile;
pub use warband_grid::{Area, InvalidMap, Level, Terrain, TerrainCosts, Tile, TileMap};
pub use warband_model::{
    Actor, Attack, Blow, CueId, Destination, Effect, Error, Event, Formation, Hits, InvalidValue,
    Kind, KindId, Layer, Modifier, ModifierKey, MovementClass, Order, OrderId, Outcome, Placement,
    ProjectileId, Queueing, Refusal, Relation, Rules, Settings, SquadId, SquadPlan, Stance, Stat,
    Target, Team, TerrainType, Tick, Trajectory, UnitId, limits,
};
pub use warband_orders::{
    Command, CommandContext, Context, Extensions, Persistent, Progress, QueuedOrder, Saved,
    StopReason,
};
pub use warband_save::{FileKind, SaveError};
pub use warband_scenario::{
    EndCondition, Ending, FileError, Loader, Scenario, ScriptedOrder, Spawner, TimedEdit,
    TimedOrder, Verdict, built_in_rules,
};
pub use warband_units::{
    Activity, Fog, Intent, Landmark, Obstruction, SquadView, Status, TeamView, UnitView, WorldView,
};
