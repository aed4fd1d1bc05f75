//! What one unit should do next. Nothing in here changes the world or the roster, so units can be
//! decided in any order. [`review`] is the way in.

mod approach;
mod candidates;
mod choice;
mod neighbourhood;
mod pitched;
mod plan;
mod prospect;
mod pursuit;
mod review;
mod room;
mod situation;
mod stand;
mod tending;
#[cfg(test)]
mod tests;

pub(crate) use choice::{Notes, choose};
pub(crate) use plan::{Choice, Decision};
pub(crate) use review::review;
pub(crate) use situation::Situation;
