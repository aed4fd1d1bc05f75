//! The state that Warband's systems share: units, squads, teams and the ground they stand on.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! Systems talk only through this state. A command sets an [`Intent`] and reads a [`Status`];
//! combat sends single units on an [`MoveOverride`]; anything else is a queued effect. A [`Notice`] tells
//! the systems what to look at again, so that none has to poll units at rest.
#![forbid(unsafe_code)]

mod area_index;
mod audit;
mod bulk;
mod carrying;
mod changes;
mod column;
mod conditions;
mod directing;
mod effects;
mod eviction;
pub mod facts;
mod fog;
mod free_ground;
pub mod intent;
mod nav_layers;
mod news;
mod numbers;
mod plot;
mod ranks;
mod regrouping;
mod relations;
mod routes;
mod row_set;
mod shelves;
mod sight;
mod soundness;
mod spawning;
mod squads;
mod structures;
mod team_view;
mod unit_view;
mod units;
mod unreported;
mod vacancies;
mod view;
mod viewshed;
mod watchers;
mod world;

pub use area_index::{AreaIndex, CHUNK_SIDE, Resident};
pub use audit::Audit;
pub use bulk::Bulk;
pub use column::{Column, Key, LOOK_AHEAD, Row, prefetch};
pub use fog::{Fog, Fogs, Landmark};
pub use free_ground::{Fit, fit_to_ground};
pub use intent::{Directive, Intent, MarchGoal, MarchOverride, MoveOverride, Notice, Status};
pub use ranks::slots_for;
pub use relations::Relations;
pub use row_set::RowSet;
pub use squads::{Squad, Squads};
pub use structures::Obstruction;
pub use team_view::TeamView;
pub use unit_view::{Activity, SquadView, UnitView};
pub use units::{Body, Identity, Units};
pub use view::WorldView;
pub use world::{Poses, World};
