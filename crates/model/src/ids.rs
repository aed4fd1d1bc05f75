//! Names for things, each of its own type.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! number {
    ($(#[$doc:meta])* $name:ident($whole:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name($whole);

        impl $name {
            /// The reverse of [`Self::number`].
            #[inline]
            pub const fn from_number(number: $whole) -> Self {
                Self(number)
            }

            /// As a whole number, for files and other programs.
            #[inline]
            pub const fn number(self) -> $whole {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

number! {
    /// A unit. No id is ever used for another.
    UnitId(u64)
}
number! {
    /// A squad. No id is ever used for another.
    SquadId(u64)
}
number! {
    /// A kind of unit, numbered from 0 in the order of [`Rules::kinds`](crate::Rules::kinds).
    KindId(u16)
}
number! {
    /// An order that was given. Exactly one event reports its end.
    OrderId(u64)
}
number! {
    /// A shot in flight.
    ProjectileId(u64)
}
number! {
    /// An animation or a sound that a behaviour tree names.
    CueId(u32)
}
number! {
    /// A moment of the game: the number of steps taken since its start.
    Tick(u32)
}

impl UnitId {
    /// A small number that no other living unit has, for a host's own arrays. It is below the most
    /// units that there have been at once, and goes to a new unit once this one is gone.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 % crate::limits::MAX_UNITS.next_power_of_two() as u64) as usize
    }
}

impl Tick {
    /// The start of the game.
    pub const ZERO: Self = Self(0);

    /// The moment that many ticks later.
    #[inline]
    #[must_use]
    pub const fn after(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }

    /// How many ticks have passed since `earlier`; 0 if that is yet to come.
    #[inline]
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

/// Whatever has a queue of orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Actor {
    /// A single unit, which leaves its squad's order until its own queue is empty.
    Unit(UnitId),
    /// A squad as a whole.
    Squad(SquadId),
}

impl From<UnitId> for Actor {
    fn from(unit: UnitId) -> Self {
        Self::Unit(unit)
    }
}

impl From<SquadId> for Actor {
    fn from(squad: SquadId) -> Self {
        Self::Squad(squad)
    }
}
