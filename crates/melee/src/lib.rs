//! Shares out the tiles round a target, so that attackers surround it and do not jostle.
//!
//! An [`Outline`] lists the places next to a target. One [`Table`] for all attackers says who holds
//! which. A nearer attacker can outbid one that is still on its way, so every place ends with the
//! attacker that can be there soonest, and one that has arrived keeps its own. The rest
//! [wait in line](waiting_line), and bid again later.
//!
//! ```
//! use warband_melee::{Area, Outline, Table, Tile};
//!
//! // The target has its back to a wall, and seven attackers want it.
//! let target = Outline::rectangle(Area::new(5, 5, 1, 1));
//! let is_open = |tile: Tile| tile.x <= 5;
//!
//! let mut table = Table::default();
//! let mut waiting = 0;
//! for attacker in 0..7 {
//!     let is_free = |place: &Area| table.can_take(attacker, *place, |_holder| false);
//!     let place = target.places(1, is_open).find(is_free);
//!     match place {
//!         Some(place) => table.take(attacker, place, |_outbid| {}),
//!         None => waiting += 1,
//!     }
//! }
//! assert_eq!(waiting, 2);
//! ```
#![forbid(unsafe_code)]

mod outline;
mod table;
mod waiting;

#[doc(no_inline)]
pub use glam::Vec2;
pub use outline::Outline;
pub use table::{Table, outbids};
pub use waiting::waiting_line;
pub use warband_grid::{Area, Tile};
