//! Where the members of a squad stand, who takes which place, and how they keep it.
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

mod assignment;
mod layout;
mod pace;

pub use assignment::{match_slots, trade_slots};
#[doc(no_inline)]
pub use glam::Vec2;
pub use layout::{SPACING, Shape, lay_out, lay_out_into};
pub use pace::{pace, pacemaker};

/// A list with an entry for each member, which for most squads needs no allocation.
type PerMember<T> = smallvec::SmallVec<[T; 128]>;
