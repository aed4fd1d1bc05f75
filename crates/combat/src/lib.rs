//! Turns intents and sightings into move overrides and blows.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A unit's intent and stance give it a *duty*. A *lookout* over the map's chunks, or its actor's
//! *mission*, enlists it, and it is then *reviewed* five times a second: it keeps or chooses a
//! *mark*, and takes a *berth* from which to strike, shoot or wait. All that is [`Tactics`], which
//! can be thrown away and worked out again. Cooldowns and projectiles are the [`Battle`], and what
//! teams have seen is their [`Fog`]; those are lasting facts.
#![forbid(unsafe_code)]

mod battle;
mod berths;
mod candidates;
mod choice;
mod fighter;
mod fog;
mod inspect;
mod leash;
mod lookout;
mod mark;
mod mission;
mod neighbourhood;
mod placing;
mod press;
mod projectile;
mod ranking;
mod review;
mod tactics;
mod viewshed;
mod volley;

pub use battle::Battle;
pub use fighter::{Cause, Effort, TilePurpose};
pub use fog::{Fog, Fogs};
pub use inspect::{Fighting, HeldTile};
pub use projectile::Projectile;
pub use tactics::Tactics;
