//! A small game of its own on top of the engine: gold, building, a ferry, diplomacy and a spell.
//!
//! It prints what happened, and fails if any of it did not.

mod economy;
mod ferry;
mod magic;
mod story;

fn main() -> story::Fallible {
    story::play(&mut |_game| {}, &mut |line| println!("{line}"))
}
