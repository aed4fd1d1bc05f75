//! The C face, called as C would call it.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod calls;
mod generated;
