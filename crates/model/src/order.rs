//! What a player can ask for, and how it can end.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Area;

use crate::{Actor, SquadId, UnitId};

/// A built-in order for a unit or a squad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Go there and ignore enemies.
    Move(Destination),
    /// Go there, fighting what is met on the way.
    AttackMove(Destination),
    /// Fight this, seen or not, until it is dead or cannot be harmed.
    Attack(Target),
    /// Attack-move between here and there until replaced.
    Patrol(Vec2),
    /// Stay near this until replaced, or until it is gone.
    Follow(Actor),
    /// Get near a unit or structure, sharing out the tiles round it as melee does.
    Approach {
        /// What to go to.
        target: UnitId,
        /// The widest gap that counts as near, from edge to edge: 0 to 128 tiles. Less than 0.75
        /// counts as 0.75, which is any tile next to the target.
        range: f32,
    },
    /// Stand until replaced: never move, never be pushed, strike what is in reach.
    Hold,
    /// Cancel the running order and clear the queue.
    Stop,
    /// Pause the queue for that many seconds, from 0 to 10⁶.
    Wait(f32),
    /// Attack a unit while the team sees it, and otherwise go to where it was last seen.
    Hunt(UnitId),
    /// Get near some tiles, such as a tree, as [`Self::Approach`] does to a structure.
    ApproachArea {
        /// On the map, with sides from 1 to 16.
        area: Area,
        /// As for [`Self::Approach`].
        range: f32,
    },
}

impl Order {
    /// A move that ends facing the way it came.
    pub fn move_to(point: Vec2) -> Self {
        Self::Move(Destination::new(point))
    }

    /// An attack-move that ends facing the way it came.
    pub fn attack_move_to(point: Vec2) -> Self {
        Self::AttackMove(Destination::new(point))
    }
}

/// Where a march ends, and how the squad stands there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Destination {
    /// Where the squad's centre ends, or as near as there is room.
    pub point: Vec2,
    /// The direction to face at the end; `None` for the way it came.
    pub facing: Option<Vec2>,
    /// The width of the front rank, from edge to edge, 0 to 4,096 tiles; `None` for the formation's own.
    pub width: Option<f32>,
}

impl Destination {
    /// A point, with no facing or width of its own.
    pub fn new(point: Vec2) -> Self {
        Self { point, facing: None, width: None }
    }

    /// This destination with a final facing, which may have any length but 0.
    #[must_use]
    pub fn facing(self, direction: Vec2) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// This destination with a width in tiles.
    #[must_use]
    pub fn width(self, tiles: f32) -> Self {
        Self { width: Some(tiles), ..self }
    }
}

/// What an attack order is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// One unit.
    Unit(UnitId),
    /// Every member of a squad.
    Squad(SquadId),
    /// A point, shot at until the order is replaced.
    Ground(Vec2),
    /// A unit or every member of a squad, even if that is neutral or a friend.
    Forced(Actor),
}

impl Target {
    /// Whom it names, unless it is the ground.
    pub fn actor(self) -> Option<Actor> {
        match self {
            Self::Unit(unit) => Some(unit.into()),
            Self::Squad(squad) => Some(squad.into()),
            Self::Forced(actor) => Some(actor),
            Self::Ground(_) => None,
        }
    }
}

/// Where a new order goes in a queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Queueing {
    /// In place of the whole queue.
    #[default]
    Replace,
    /// At the end.
    Append,
    /// In front. The running order is suspended, and resumes afterwards.
    Interrupt,
}

/// How an order ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// It was carried out.
    Done,
    /// It had started, and was replaced or lost its receiver.
    Cancelled,
    /// Terrain or structures leave no way. The receiver first went as near as it could.
    Unreachable,
    /// Other units leave no way. The receiver first went as near as it could.
    Blocked,
    /// It was taken out of the queue before it started.
    Dropped,
    /// The target of a hunt was not where it had last been seen.
    Lost,
}

impl Outcome {
    /// The word for it in a trace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Cancelled => "cancelled",
            Self::Unreachable => "unreachable",
            Self::Blocked => "blocked",
            Self::Dropped => "dropped",
            Self::Lost => "lost",
        }
    }
}
