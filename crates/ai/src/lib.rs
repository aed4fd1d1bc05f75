//! Minds for units: the vocabulary of tasks and trees, day and night, and random spawners.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
//!
//! A kind's plan is compiled once into a *book*. Each unit of that kind has a *mind*, which is its
//! place in the book. Once a tick a [`Thought`] lends that mind to the nodes, which read the world
//! and answer with orders, effects and a velocity. Hazards and pickups are structures with minds.
#![forbid(unsafe_code)]

mod book;
mod budget;
mod census;
mod check;
mod contact;
mod filter;
mod heading;
mod inspect;
mod leaf;
mod memory;
mod minds;
mod nearest;
mod nodes;
mod reading;
mod search;
mod spawners;
mod thought;
mod vocabulary;

pub use budget::ThinkingWork;
pub use check::check;
pub use inspect::{MindView, TaskView};
pub use leaf::{Action, Condition, Task};
pub use memory::Memory;
pub use minds::{Minds, control};
pub use reading::{Cue, Reading};
pub use thought::Thought;
pub use vocabulary::Vocabulary;
pub use warband_model::Controls;
