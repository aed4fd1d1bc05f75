//! Every unit's and squad's queue of commands, the built-in ones, and the means to add more.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
#![forbid(unsafe_code)]

mod built_in;
mod command;
mod context;
mod deployment;
mod entry;
mod extensions;
mod face;
mod hooks;
mod input;
mod orders;
mod pending;
mod persistent;
mod saving;
mod selection;
mod validation;

pub use command::{AnyCommand, Command, Progress, StopReason};
pub use context::{CommandContext, Context};
pub use extensions::{AnyVocabulary, Extensions};
pub use input::Input;
pub use orders::{Orders, QueuedOrder};
pub use persistent::{Persistent, Saved, Stored};
pub use saving::StoredOrders;
pub use validation::check_order;
