//! Warband's face for C. It holds no rule: each function checks its pointers, converts plain structs,
//! and calls the crate `warband`. The head of `include/warband.h` says who owns what, and which calls
//! may run together; that is also the safety contract of every function here.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

mod boundary;
mod effects;
mod events;
mod games;
mod orders;
mod scenarios;
mod squads;
mod storage;
mod types;
mod units;
mod world;

pub use boundary::*;
pub use effects::*;
pub use events::*;
pub use games::*;
pub use orders::*;
pub use scenarios::*;
pub use squads::*;
pub use storage::*;
pub use types::*;
pub use units::*;
pub use world::*;
