//! What can be wrong with a request.

use std::ops::RangeInclusive;

use glam::Vec2;
use warband_grid::Terrain;

use crate::{OrderId, SquadId, UnitId};

/// Why a request was refused. A refused request changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The unit has died, was removed or never existed.
    #[error("there is no unit {0}")]
    NoSuchUnit(UnitId),
    /// The squad has lost its last member or never existed.
    #[error("there is no squad {0}")]
    NoSuchSquad(SquadId),
    /// The order has ended, or is in another queue.
    #[error("order {0} is not in that queue")]
    NoSuchOrder(OrderId),
    /// No kind has this name.
    #[error("there is no kind `{0}`")]
    NoSuchKind(String),
    /// No movement class has this name.
    #[error("there is no movement class `{0}`")]
    NoSuchClass(String),
    /// The terrain is neither built in nor defined by the rules.
    #[error("there is no terrain `{}`", .0.symbol())]
    NoSuchTerrain(Terrain),
    /// No command type was registered under this name.
    #[error("no command `{0}` is registered")]
    NoSuchCommand(String),
    /// No type of state was registered under this name.
    #[error("no state `{0}` is registered")]
    NoSuchState(String),
    /// Two command types, or two types of state, were registered under this name.
    #[error("two types are registered under the name `{0}`")]
    NameTaken(String),
    /// The point is outside the map, or not a finite number.
    #[error("the point ({}, {}) is outside the map", .0.x, .0.y)]
    OutsideMap(Vec2),
    /// There is no free ground for what was to be placed.
    #[error("there is no room at ({}, {})", .0.x, .0.y)]
    NoRoom(Vec2),
    /// The unit is off the map, and the request needs it on.
    #[error("unit {0} is off the map")]
    OffMap(UnitId),
    /// The unit is on the map, and the request needs it off.
    #[error("unit {0} is already on the map")]
    OnMap(UnitId),
    /// The request would move a structure.
    #[error("unit {0} is a structure, which nothing moves")]
    Immovable(UnitId),
    /// An order names its own receiver as its target.
    #[error("an order cannot target its own receiver")]
    TargetsItself,
    /// A squad would have no members.
    #[error("a squad needs at least one unit")]
    EmptySquad,
    /// A squad would have members of different teams.
    #[error("the members of a squad must be of one team")]
    MixedTeams,
    /// One of the [limits](crate::limits) would be passed.
    #[error("too many {what}: the limit is {limit}")]
    TooMany {
        /// What is counted, such as `units`.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// A value is out of its range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// Stored state cannot be read back.
    #[error("the saved state cannot be read: {0}")]
    Unreadable(String),
    /// The `Serialize` of one of the game's own types has failed.
    #[error("`{name}` cannot be serialized: {cause}")]
    Unserializable {
        /// The name of the type, or of the part of the state.
        name: String,
        /// What it said.
        cause: String,
    },
}

/// A value that its field does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {problem}")]
#[non_exhaustive]
pub struct InvalidValue {
    /// The field's name, which is also its key in a scenario.
    pub field: &'static str,
    /// What is wrong, worded to follow the name.
    pub problem: String,
}

impl InvalidValue {
    /// An error that reads "`field` problem".
    pub fn new(field: &'static str, problem: impl Into<String>) -> Self {
        Self { field, problem: problem.into() }
    }

    /// Refuses a value outside `range`, and NaN.
    #[doc(hidden)]
    pub fn check(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        Err(Self::new(
            field,
            format!("must be from {} to {}, not {value}", range.start(), range.end()),
        ))
    }
}
