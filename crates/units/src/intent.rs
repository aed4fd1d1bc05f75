//! The words in which commands, combat and movement talk to each other.
//!
//! Wishes go one way and progress comes back, and each fact has one writer:
//!
//! ```text
//!            Intent                MarchOverride, MoveOverride
//! command ----------> combat ----------------------------------> movement
//!         <----------        <----------------------------------
//!            Status                      their Status
//! ```
//!
//! An intent that combat does not override passes straight to movement, which then answers it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Area;
use warband_model::{Actor, Destination, Target, UnitId};

/// What a command wants its unit or squad to do. The engine works out how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Intent {
    /// Stand, make way for friends, and fight as the stance says.
    #[default]
    Idle,
    /// Go there and ignore enemies.
    Move(Destination),
    /// Go there, fighting what is met on the way.
    AttackMove(Destination),
    /// Stay near this.
    Follow(Actor),
    /// Fight this.
    Attack(Target),
    /// Get near a unit or structure, sharing out the tiles round it as melee does.
    Approach {
        /// What to go to.
        target: UnitId,
        /// The widest gap that counts as near, from edge to edge: 0 to 128 tiles. Less than 0.75
        /// counts as 0.75, which is any tile next to the target.
        range: f32,
    },
    /// Never move, never be pushed, and strike what is in reach.
    Hold,
    /// Go at a velocity, sliding along walls: no route, no fighting, no cost of terrain.
    Drive {
        /// Tiles a second, up to 200, whatever the unit's own speed, unless that is 0.
        velocity: Vec2,
        /// The way to point, of length 1.
        facing: Vec2,
    },
    /// Get near some tiles, such as a tree, as [`Self::Approach`] does to a structure.
    ApproachArea {
        /// On the map, with sides from 1 to 16.
        area: Area,
        /// As for [`Self::Approach`].
        range: f32,
    },
}

impl Intent {
    /// Whether it is an approach of either sort.
    #[doc(hidden)]
    pub fn is_approach(&self) -> bool {
        matches!(self, Self::Approach { .. } | Self::ApproachArea { .. })
    }
}

/// How far an [`Intent`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// It is being worked on.
    #[default]
    Underway,
    /// The place is reached. An approach stays so for as long as its target is near.
    Arrived,
    /// Terrain or structures leave no way, and the nearest point is reached.
    Unreachable,
    /// Other units leave no way, and the nearest point is reached.
    Blocked,
    /// The target is dead, off the map or cannot be harmed.
    TargetGone,
}

/// An intent and its status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Directive {
    /// Written by the running command.
    pub intent: Intent,
    /// Written by the system that carries the intent out.
    pub status: Status,
    /// While there is one, movement marches to its goal and leaves `status` alone.
    #[serde(default)]
    pub march_override: Option<MarchOverride>,
    /// Another move is queued behind this one. Written by the queue.
    #[serde(default)]
    pub is_waypoint: bool,
}

/// Where a unit or squad marches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarchGoal {
    /// To a place.
    Reach(Destination),
    /// After something, for as long as that lasts.
    Follow(Actor),
}

/// A march that combat needs on the way to an intent's end, as to a distant target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarchOverride {
    /// Written by combat.
    pub goal: MarchGoal,
    /// Written by movement.
    pub status: Status,
}

/// What combat has one unit do, in place of marching with its squad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MoveOverride {
    /// Walk to this point, by A* wherever the straight line is blocked, and stand there.
    Go(Vec2),
    /// Stand, but make way for friends.
    Wait,
    /// Stand, and never be pushed.
    Anchor,
}

/// Something that changed outside a system, which must look at it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// The unit is new or of a new kind, and its rows hold what was there before. It may be gone
    /// again already.
    Spawned(UnitId),
    /// The unit is gone for good.
    Removed(UnitId),
    /// The unit was put somewhere else, on or off the map, or its body changed.
    Disturbed(UnitId),
    /// The actor's intent changed, or who carries it out, or the actor is gone.
    Directed(Actor),
    /// The terrain of these tiles changed.
    Painted(Area),
}
