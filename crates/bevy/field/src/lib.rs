//! The manual's page on Bevy, so that `cargo test` here compiles its program against Bevy itself.
#![cfg(doctest)]
#![doc = include_str!("../../../../docs/bevy.md")]
