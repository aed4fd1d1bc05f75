//! Turns intents and sightings into move overrides and blows.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A unit's intent and stance give it a *duty*. The `lookout`, or its actor's `mission`, enlists it
//! in the `roster`. Five times a second it is then reviewed: `decide` reads the world and answers
//! with a target and an attack slot, and `apply` carries that out. All that is [`Tactics`], which
//! can be thrown away and worked out again. Cooldowns and projectiles are the [`Battle`], which is a
//! lasting fact. Turrets, healers and passengers pick their own targets, in `free_fire`.
//! Every tuned number is in `tuning`.
#![forbid(unsafe_code)]

mod apply;
mod battle;
mod breach;
mod chase;
mod decide;
mod fighter;
mod free_fire;
mod ground;
mod inspect;
mod lookout;
mod mission;
mod objective;
mod projectile;
mod reasons;
mod roster;
mod score;
mod slots;
mod soundness;
mod strike;
mod tactics;
mod target;
mod tuning;
mod volley;

pub use battle::Battle;
pub use inspect::{Fighting, HeldTile};
pub use projectile::Projectile;
pub use reasons::{Cause, Effort, Reason};
pub use tactics::Tactics;
pub use warband_melee::TilePurpose;
