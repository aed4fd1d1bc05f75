//! Turns intents and move overrides into steps.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A squad's intent becomes a *march*, which draws a *route* from a shared flow field and gives
//! each member a *course* along it. A single unit's move override becomes a *walk*, by A*. The
//! *crowd* takes the step with bodies kept apart. Courses are renewed once a replan *interval*, and
//! steps are taken every tick. The rules of shape and of traffic are in the crates `formation` and
//! `avoidance`: this one gathers what they need, asks them, and applies the answer.
#![forbid(unsafe_code)]

mod crowd;
mod guiding;
mod inspect;
mod intents;
mod interval;
mod march;
mod marches;
mod movement;
mod mover;
mod movers;
mod planning;
mod route;
mod soundness;
mod standing;
mod state;
mod tuning;
mod walk;
mod way;

pub use inspect::{Doing, MarchView};
pub use movement::Movement;
pub use planning::PlanningWork;
