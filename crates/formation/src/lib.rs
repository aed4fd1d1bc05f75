//! Where the members of a squad stand, who takes which slot, how they keep it and how they arrive.
//!
//! Offsets are in the formation's own frame: x forwards and y to the right, around its centre.
//! `heading.rotate(offset)` turns one into a map's frame, in which y grows downwards. Offsets,
//! radii and widths are in tiles.
//!
//! ```
//! use warband_formation::{Shape, Vec2, lay_out, match_slots};
//!
//! let slots = lay_out(Shape::Line, &[0.4; 3]);
//! assert_eq!(slots, [Vec2::new(0.0, -1.0), Vec2::ZERO, Vec2::new(0.0, 1.0)]);
//!
//! // Each member takes the slot on its own side.
//! let members = [Vec2::new(-3.0, 4.0), Vec2::new(-3.0, -4.0), Vec2::new(-5.0, 0.0)];
//! let mut taken = slots.clone();
//! match_slots(&members, &mut taken);
//! assert_eq!(taken, [slots[2], slots[0], slots[1]]);
//! ```
#![forbid(unsafe_code)]

mod arrival;
mod assignment;
mod crowd;
mod lanes;
mod layout;
mod pace;
mod ranks;
mod tuning;

pub use arrival::{Approach, Arriver, Closing, trade_on_arrival};
pub use assignment::{match_slots, reassign, trade_slots};
pub use crowd::Latecomer;
#[doc(no_inline)]
pub use glam::Vec2;
pub use lanes::{Flanks, OpenOrder};
pub use layout::{PerMember, Shape, lay_out, lay_out_into};
pub use pace::{Pace, pace, pacemaker};
pub use ranks::{Grade, Role, Slot, draw_up};
pub use tuning::SPACING;
