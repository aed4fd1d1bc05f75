//! What happens where units meet. Each mechanism costs time only there.
//!
//! - [`narrows`] finds the places too tight for two from the map's structure.
//! - [`right_of_way`] lets marches through them in turn.
//! - [`passing`] shifts whole marches aside for each other.
//! - [`outlook`] keeps right of oncoming friends and steers round what cannot be pushed.
//! - [`currents`] spares that look where everyone goes the same way.
//! - [`courtesy`] has friends step aside, and breaks the jams that are left.
//! - [`homecoming`] brings them back afterwards.

mod courtesy;
mod currents;
mod homecoming;
mod narrows;
mod outlook;
mod passing;
mod right_of_way;

pub(crate) use courtesy::Yielding;
pub(crate) use currents::{Current, Currents};
pub(crate) use homecoming::Home;
pub(crate) use narrows::Narrows;
pub(crate) use outlook::{Findings, Lookout, Outlook};
pub(crate) use passing::{Passing, Platoon};
pub(crate) use right_of_way::{RightOfWay, Seniority, Turn, Wait};
