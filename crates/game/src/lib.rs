//! An RTS unit-control engine. Give it a map, units and orders; it moves and fights them.
//!
//! ```
#![doc = include_str!("../examples/first_march.rs")]
//! ```
//!
//! One tile is 1.0; x grows to the right and y downwards. Speeds are in tiles a second and
//! durations in seconds. The same scenario and inputs give the same [`Game::hash`] on every run.
//! Large games spread their work over the current `rayon` pool, which changes no result.
#![forbid(unsafe_code)]

mod game;
mod input;
pub mod insight;
pub mod minds;
mod pacer;
mod recording;
mod saving;
mod tick;

pub use game::{Game, Snapshot};
pub use glam::Vec2;
pub use pacer::PathPacer;
pub use recording::{Divergence, Recording, ReplayError};
pub use saving::{RULES_VERSION, StateHash, StorageError};
pub use tick::{Phase, TickStats};
pub use warband_combat::{Fog, Projectile};
pub use warband_grid::{Area, Terrain, TerrainCosts, Tile, TileMap};
pub use warband_model::{
    Actor, Attack, Blow, CueId, Destination, Effect, Error, Event, Formation, Hits, InvalidValue,
    Kind, KindId, Layer, Modifier, MovementClass, Order, OrderId, Outcome, Placement, ProjectileId,
    Queueing, Relation, Rules, Settings, SquadId, SquadPlan, Stance, Stat, Target, Team,
    TerrainType, Tick, Trajectory, UnitId, limits,
};
pub use warband_orders::{
    AddOn, Command, CommandContext, Context, Extensions, Persistent, Progress, QueuedOrder, Saved,
    StopReason,
};
pub use warband_save::{FileKind, SaveError};
pub use warband_scenario::{
    Condition, Ending, FileError, Loader, Scenario, ScriptedOrder, Spawner, TimedEdit, TimedOrder,
    Verdict, built_in_rules,
};
pub use warband_units::{Activity, Intent, SquadView, Status, UnitView, WorldView};

/// The manual's pages, so that the Rust in them is run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs/embedding.md")]
    mod embedding {}
    #[doc = include_str!("../../../docs/behaviour.md")]
    mod behaviour {}
    #[doc = include_str!("../../../docs/determinism.md")]
    mod determinism {}
    #[doc = include_str!("../../../docs/budgets.md")]
    mod budgets {}
    #[doc = include_str!("../../../docs/movement.md")]
    mod movement {}
    #[doc = include_str!("../../../docs/combat.md")]
    mod combat {}
    #[doc = include_str!("../../../docs/extending.md")]
    mod extending {}
}
