//! The `warband` program, as its users meet it.
#![allow(clippy::disallowed_methods)]

mod bastion;
mod cli;
mod showcases;
mod storage;
mod tiled;
#[cfg(feature = "window")]
mod window;
