//! The manual's pages, so that the Rust in them is run as tests, with no more than a game has.
#![forbid(unsafe_code)]

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("behaviour.md")]
    mod behaviour {}
    #[doc = include_str!("budgets.md")]
    mod budgets {}
    #[doc = include_str!("combat.md")]
    mod combat {}
    #[doc = include_str!("determinism.md")]
    mod determinism {}
    #[doc = include_str!("embedding.md")]
    mod embedding {}
    #[doc = include_str!("extending.md")]
    mod extending {}
    #[doc = include_str!("movement.md")]
    mod movement {}
}
