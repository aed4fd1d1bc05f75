//! Turns intents and move overrides into steps.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A squad's intent becomes a *march*, which draws a *route* from a shared flow field and gives
//! each member a *course* along it. A single unit's move override becomes a *walk*, by A*. *Traffic*
//! bends courses where units meet, and the *crowd* takes the step with bodies kept apart.
//! Courses are renewed once a *beat*, a fifth of a second; steps are taken every tick.
#![forbid(unsafe_code)]

mod beat;
mod crowd;
mod drive;
mod gait;
mod inspect;
mod march;
mod movement;
mod mover;
mod planning;
mod route;
mod standing;
mod stride;
mod traffic;
mod walk;
mod way;

pub use inspect::{Doing, MarchView};
pub use movement::Movement;
pub use planning::PlanningWork;
