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
    /// The target hit it, its squad, or an ally in its sight.
    Provoked,
    /// An order names it.
    Ordered,
    /// Its squad, on an attack-move, is fighting it.
    Called,
    /// It is in range, and someone else of its team sees it.
    Spotted,
    /// It is a structure that bars its squad's way.
    Barred,
}

/// What spoke most for a unit's target when it was chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// It cannot hit back, and nothing better is as near.
    #[default]
    Nearest,
    /// It can hit the unit.
    Dangerous,
    /// It has lately hit the unit's side.
    Hurting,
    /// It has less than half its health.
    Wounded,
    /// Its kind has a high `target_priority`.
    Priority,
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
    /// Within reach, and letting a friend push past or push it further in.
    MakingRoom,
    /// Stepping out of a fire that it cannot answer.
    Retreating,
    /// Healing a friend, or on its way to do so.
    Tending,
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sighted => "saw an enemy",
            Self::Provoked => "answers an attack",
            Self::Ordered => "under orders",
            Self::Called => "joins its squad's fight",
            Self::Spotted => "fires on what its team sees",
            Self::Barred => "breaks through",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Nearest => "the best within easy reach",
            Self::Dangerous => "it can hit back",
            Self::Hurting => "it is hurting us",
            Self::Wounded => "it is near death",
            Self::Priority => "its kind comes first",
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
            Self::MakingRoom => "making room for a friend",
            Self::Retreating => "stepping out of the fire",
            Self::Tending => "tending the wounded",
        })
    }
}
