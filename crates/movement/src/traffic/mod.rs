//! What happens where units meet. Each mechanism costs time only there.
//!
//! - [`narrows`] finds the places too tight for two from the map's structure.
//! - [`right_of_way`] lets marches through them in turn.
//! - [`outlook`] keeps right of oncoming friends and steers round what cannot be pushed.
//! - [`courtesy`] has friends step aside and go back, and breaks the jams that are left.

mod courtesy;
mod narrows;
mod outlook;
mod right_of_way;

pub(crate) use courtesy::Courtesy;
pub(crate) use narrows::Narrows;
pub(crate) use outlook::{Lookout, Outlook, look_around};
pub(crate) use right_of_way::{RightOfWay, Seniority, Turn, Wait};
