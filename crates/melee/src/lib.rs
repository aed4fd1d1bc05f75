//! Shares out the tiles round a target, so that attackers surround it and do not jostle.
//!
//! An [`Attacker`] asks for a [`Slot`] beside a [`Target`], within range of it, or in line for it,
//! and sees the world through [`Ground`]. One [`Table`] for all attackers says who holds which
//! tiles. A nearer attacker can outbid one that is still on its way, so every place ends with the
//! attacker that can be there soonest, and one that has arrived keeps its own.
//!
//! ```
//! use warband_melee::{Attacker, Claim, Ground, Range, Refusal, Table, Target, Tile, Vec2};
//!
//! /// A wall to the east, and everyone's claims.
//! #[derive(Default)]
//! struct Yard(Table<usize>, Vec<Claim>);
//!
//! impl Ground for &Yard {
//!     type Id = usize;
//!     fn is_open(&self, tile: Tile) -> bool { tile.x <= 5 }
//!     fn holder(&self, tile: Tile) -> Option<usize> { self.0.holder(tile) }
//!     fn claim(&self, holder: usize) -> Option<Claim> { self.1.get(holder).copied() }
//! }
//!
//! // The target has its back to the wall, and seven attackers want it.
//! let (mut yard, target) = (Yard::default(), Target::unit(Vec2::new(5.5, 5.5), 0.4));
//! let mut refusals = Vec::new();
//! for attacker in 0..7 {
//!     let position = Vec2::new(0.5 - attacker as f32, 5.5);
//!     match Attacker::new(&yard, position, 0.4).beside(&target, Range::up_to(0.75), f32::MAX) {
//!         Ok((_distance, slot)) => {
//!             yard.0.take(attacker, slot.place, |_outbid| {});
//!             yard.1.push(Claim { slot, position, is_friendly: true });
//!         }
//!         Err(refusal) => refusals.push(refusal),
//!     }
//! }
//! assert_eq!(refusals, [Refusal::Full; 2]);
//! ```
#![forbid(unsafe_code)]

mod attacker;
mod ground;
mod mask;
mod outline;
mod ranking;
mod slot;
mod table;
mod target;
mod tuning;
mod waiting;

pub use attacker::{Attacker, Refusal};
#[doc(no_inline)]
pub use glam::Vec2;
pub use ground::Ground;
pub use mask::OccupancyMask;
pub use outline::Outline;
pub use slot::{Claim, Slot, TilePurpose, outbids};
pub use table::Table;
pub use target::{Range, Target};
pub use waiting::waiting_line;
pub use warband_grid::{Area, Tile};
