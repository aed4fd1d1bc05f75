//! Sides, and how they stand to each other.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::InvalidValue;
use crate::limits::MAX_TEAMS;

/// A side in the game, numbered from 0 to 63.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Team(u8);

impl Team {
    /// The team with a number that is known to be valid; `Team::try_from` checks any other.
    ///
    /// # Panics
    /// If `number` is over 63.
    pub const fn new(number: u8) -> Self {
        assert!(number < MAX_TEAMS, "teams are numbered from 0 to 63");
        Self(number)
    }

    /// From 0 to 63.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Team {
    type Error = InvalidValue;

    fn try_from(number: u8) -> Result<Self, InvalidValue> {
        InvalidValue::check("team", number.into(), 0.0..=f32::from(MAX_TEAMS - 1))
            .map(|()| Self(number))
    }
}

impl From<Team> for u8 {
    fn from(team: Team) -> u8 {
        team.0
    }
}

impl fmt::Display for Team {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Any number of teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamSet(u64);

impl TeamSet {
    /// No team.
    pub const NONE: Self = Self(0);
    /// Every team.
    pub const ALL: Self = Self(u64::MAX);

    /// This set with `team` put in or taken out.
    #[inline]
    #[must_use]
    pub const fn with(self, team: Team, present: bool) -> Self {
        Self(self.0 & !(1 << team.0) | (present as u64) << team.0)
    }

    /// Whether it holds `team`.
    #[inline]
    pub const fn contains(self, team: Team) -> bool {
        self.0 >> team.0 & 1 == 1
    }

    /// Whether the two sets share a team.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The teams that are in either set.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Bit `n` stands for team `n`.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The teams, in order.
    pub fn iter(self) -> impl Iterator<Item = Team> {
        let without_first = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_first)
            .take_while(|&bits| bits != 0)
            .map(|bits| Team(bits.trailing_zeros() as u8))
    }
}

/// How two teams stand to each other. It is always mutual, and hostile until set otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Relation {
    /// They make way for each other, help each other and pass each other's gates.
    Allied {
        /// Whether each also sees what the other sees.
        shared_sight: bool,
    },
    /// They neither push, help nor attack each other.
    Neutral,
    /// They fight.
    #[default]
    Hostile,
}
