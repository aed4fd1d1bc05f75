//! What a survey can find.

use std::fmt;

use glam::Vec2;
use serde::Serialize;
use warband_scenario::Entry;

/// Something that a level designer will want to mend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// What sort it is.
    pub fault: Fault,
    /// Where on the map to look.
    pub place: Vec2,
    /// The entry of the scenario that it is about, if any.
    pub entry: Option<Entry>,
    /// A sentence for people.
    pub message: String,
}

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The scenario will not play as it is written.
    Error,
    /// It may be meant.
    Warning,
}

/// The sorts of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// A squad cannot be placed at all.
    NoRoom,
    /// A unit stands in a wall or a structure.
    InWall,
    /// A squad's `at` is blocked, so it starts somewhere else.
    Displaced,
    /// No way leads to an order's goal.
    UnreachableGoal,
    /// No way leads from a spawner to any squad.
    UnreachableSpawner,
    /// There is a way, but it is too narrow for a kind that must take it.
    NarrowGap,
    /// An order's goal is a blocked tile beside ground that can be reached.
    BlockedGoal,
    /// Only structures are in the way.
    BarredWay,
    /// Open ground that is not joined to the main part.
    CutOff,
    /// A ramp with the same level at both ends.
    FlatRamp,
    /// A kind asks for a look that there is no model of.
    UnknownLook,
}

impl Problem {
    pub(super) fn new(fault: Fault, place: Vec2, entry: Option<Entry>, message: String) -> Self {
        use Fault::{BarredWay, BlockedGoal, CutOff, Displaced, FlatRamp, UnknownLook};
        let severity = match fault {
            Displaced | BlockedGoal | BarredWay | CutOff | FlatRamp | UnknownLook => {
                Severity::Warning
            }
            _ => Severity::Error,
        };
        Self { severity, fault, place, entry, message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        let Vec2 { x, y } = (self.place * 100.0).round() / 100.0;
        write!(formatter, "{severity} at ({x}, {y}): {}", self.message)
    }
}

/// How a message speaks of a squad.
pub(super) fn called(name: &str, entry: Entry) -> String {
    if name.is_empty() { entry.to_string() } else { format!("`{name}`") }
}
