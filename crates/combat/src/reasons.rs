//! Why a unit fights as it does, in words that a game can show.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a unit has its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// It saw it.
    #[default]
    Sighted,
    /// The target hit it, or an ally in its sight.
    Provoked,
    /// An order names it.
    Ordered,
}

/// What a unit is doing about its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effort {
    /// On its way to a place within reach.
    #[default]
    Closing,
    /// Within reach: striking, shooting or working.
    InReach,
    /// In line for a tile, since friends have them all.
    Waiting,
    /// Other units leave it no way.
    Blocked,
    /// Terrain or structures leave it no way.
    Unreachable,
    /// None of its attacks can hit the target, so it only keeps its squad company.
    Escorting,
    /// Walking back to where it stood, after a fight.
    Returning,
    /// At the end of its leash, and ignoring enemies until it is back.
    BreakingOff,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sighted => "saw an enemy",
            Self::Provoked => "answers an attack",
            Self::Ordered => "under orders",
        })
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Closing => "closing in",
            Self::InReach => "within reach",
            Self::Waiting => "waiting for a tile",
            Self::Blocked => "blocked by other units",
            Self::Unreachable => "has no way to its target",
            Self::Escorting => "cannot harm its target",
            Self::Returning => "walking back",
            Self::BreakingOff => "gave up the chase",
        })
    }
}
