//! Minds, the day and random spawners, as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warband_behavior::{Expression, TreeError};
use warband_grid::Area;
use warband_model::{Settings, Team, Tick};

use crate::{FileError, Source};

/// A tree as it was written. Its names get their meaning when a game starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreeSource {
    expression: Expression,
    #[serde(skip)]
    origin: Option<TreeOrigin>,
}

#[derive(Clone, Debug)]
pub(crate) struct TreeOrigin {
    pub source: Arc<Source>,
    /// Where the tree's text starts in the file.
    pub start: usize,
    /// False where TOML's escapes hide the exact place of a fault.
    pub is_verbatim: bool,
}

impl TreeOrigin {
    fn locate(&self, error: &TreeError) -> FileError {
        if self.is_verbatim {
            self.source.error_at(self.start + error.position.offset, &error.cause)
        } else {
            self.source.error_at(self.start, format!("in this tree, at {error}"))
        }
    }
}

impl TreeSource {
    /// Reads an S-expression or JSON.
    pub fn parse(text: &str) -> Result<Self, TreeError> {
        Ok(Self { expression: Expression::parse(text)?, origin: None })
    }

    pub(crate) fn read(text: &str, origin: TreeOrigin) -> Result<Self, FileError> {
        let expression = Expression::parse(text).map_err(|error| origin.locate(&error))?;
        Ok(Self { expression, origin: Some(origin) })
    }

    /// Its root.
    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// Puts a fault in this tree at its line of the file.
    #[doc(hidden)]
    pub fn locate(&self, error: &TreeError) -> FileError {
        let origin = self.origin.as_ref();
        origin.map_or_else(|| FileError::new("tree", error), |origin| origin.locate(error))
    }
}

/// How every unit of one kind behaves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MindPlan {
    /// Runs once from the unit's first tick, alongside any task.
    pub tree: Option<TreeSource>,
    /// Of these, the one with the highest priority runs.
    pub tasks: Vec<TaskPlan>,
    /// Whether the unit ignores its squad's orders and never picks a fight by itself.
    pub autonomous: bool,
}

/// One task of a mind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TaskPlan {
    /// For inspectors.
    pub name: String,
    /// What it does.
    pub tree: TreeSource,
    /// Its priority while `when` holds. `None` if `tree` names a task of the game's own, which
    /// reports a priority itself.
    pub priority: Option<i32>,
    /// Its priority while `when` does not hold. Below 0 a task does not run.
    pub otherwise: i32,
    /// A condition; `None` always holds.
    pub when: Option<TreeSource>,
    /// Takes the place of `when` while the tree is running.
    pub lasts_while: Option<TreeSource>,
}

impl TaskPlan {
    /// A task without conditions.
    pub fn new(name: impl Into<String>, tree: TreeSource, priority: Option<i32>) -> Self {
        Self { name: name.into(), tree, priority, otherwise: -1, when: None, lasts_while: None }
    }
}

/// A part of the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeOfDay {
    /// A game starts with it, and without a [`DayCycle`] it never ends.
    Day,
    /// Between day and night.
    Dusk,
    /// Between dusk and dawn.
    Night,
    /// Between night and the next day.
    Dawn,
}

impl TimeOfDay {
    /// All four in their order, each with its name in files.
    pub const NAMED: [(&str, Self); 4] =
        [("day", Self::Day), ("dusk", Self::Dusk), ("night", Self::Night), ("dawn", Self::Dawn)];
}

/// The seconds of day, dusk, night and dawn, which follow each other for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DayCycle {
    /// From 0, as are the others.
    pub day: f32,
    /// It follows the day.
    pub dusk: f32,
    /// It follows dusk.
    pub night: f32,
    /// It ends the cycle.
    pub dawn: f32,
}

/// A moment of a [`DayCycle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hour {
    /// How many whole cycles have passed.
    pub days: u32,
    /// The part of the day.
    pub time: TimeOfDay,
    /// How much of that part has passed, from 0 to 1.
    pub progress: f32,
}

impl DayCycle {
    /// The moment of the cycle at a tick.
    pub fn at(&self, tick: Tick, settings: &Settings) -> Hour {
        let lengths = [self.day, self.dusk, self.night, self.dawn]
            .map(|seconds| u64::from(settings.ticks(seconds)));
        let (tick, whole) = (u64::from(tick.number()), lengths.iter().sum::<u64>());
        let days = tick.checked_div(whole).unwrap_or(0) as u32;
        let mut into = tick.checked_rem(whole).unwrap_or(0);
        for ((_, time), length) in TimeOfDay::NAMED.into_iter().zip(lengths) {
            if into < length {
                return Hour { days, time, progress: into as f32 / length as f32 };
            }
            into -= length;
        }
        Hour { days, time: TimeOfDay::Day, progress: 0.0 }
    }
}

/// Brings single units, or scatters structures, at random places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RandomSpawner {
    /// The name of the kind.
    pub kind: String,
    /// Whose they are.
    pub team: Team,
    /// The tiles among which it chooses.
    pub area: Area,
    /// How many come at a time.
    pub units: u32,
    /// It chooses no place within this many tiles of the hero; from 0.
    pub clearance: f32,
    /// It starts counting ticks once the player's units have killed this many enemies.
    pub after_kills: u32,
    /// The ticks from then until the first come.
    pub delay: u32,
    /// Ticks from one time to the next, from 1.
    pub every: u32,
    /// How many times they come; `None` for ever.
    pub count: Option<u32>,
    /// None come while the team has this many of the kind.
    pub at_most: Option<u32>,
    /// None come at other times of day, unless this is empty.
    pub during: Vec<TimeOfDay>,
    /// Shown to the player when the first come.
    pub announcement: Option<String>,
}

impl RandomSpawner {
    /// A spawner that brings one unit at the start.
    pub fn new(kind: impl Into<String>, team: Team, area: Area) -> Self {
        Self {
            kind: kind.into(),
            team,
            area,
            units: 1,
            clearance: 0.0,
            after_kills: 0,
            delay: 0,
            every: 1,
            count: Some(1),
            at_most: None,
            during: Vec::new(),
            announcement: None,
        }
    }
}
