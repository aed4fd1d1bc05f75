//! Who gives way to whom, where units meet. Lengths are in tiles, and y grows downwards.
//!
//! A [`Look`] keeps one unit right of oncoming friends, steers it round what it cannot push, and
//! makes a [`Request`] of those who should yield. [`Passing`] shifts whole formations aside for
//! each other, and [`RightOfWay`] lets them through narrows in turn.
//!
//! ```
//! use warband_avoidance::{Agent, Bearing, Conduct, Disc, Gauge, Look, Vec2};
//!
//! let bearing = Bearing::default();
//! let walker = |id| Agent { id, conduct: Conduct::Moving, bearing: &bearing, yielding: None };
//! let disc = |x, heading| Disc { centre: Vec2::new(x, 0.0), radius: 0.4, heading };
//! let gauge = Gauge { radius: 0.4, stride: 0.6 };
//!
//! // Two friends meet head on, and this one turns right.
//! let mut look = Look::new(disc(0.0, Vec2::X), walker(0), gauge, f32::MAX);
//! look.at_friend(disc(2.0, Vec2::NEG_X), true, || walker(1));
//! assert!(look.outlook(0.0, |_| true).veer > 0.0);
//! ```
#![forbid(unsafe_code)]

mod agent;
mod gauge;
mod look;
mod narrows;
mod passing;
mod right_of_way;
mod tuning;
mod yielding;

pub use agent::{Agent, Bearing, Conduct, Disc, Party, is_same_point};
pub use gauge::{Gauge, Length};
#[doc(no_inline)]
pub use glam::Vec2;
pub use look::{Encounter, Look, Outlook};
pub use passing::{Passing, Platoon};
pub use right_of_way::{RightOfWay, Turn, Wait};
#[doc(no_inline)]
pub use warband_grid::{Grid, Mobility, NavLayer, Terrain, TerrainCosts, Tile, TileMap};
pub use yielding::{Request, Seniority, Yielding};
