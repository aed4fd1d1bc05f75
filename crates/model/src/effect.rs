//! Changes to the world that are queued and then applied together.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{KindId, Target, Team, UnitId};

/// A change that takes place in the tick's effect phase. One whose unit is gone by then is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    /// Takes health, after any shield and regardless of defense.
    Damage {
        /// Who is hurt.
        unit: UnitId,
        /// How much health, from 0 to 10⁹.
        amount: f32,
        /// Who is named as the killer, if it kills.
        source: Option<UnitId>,
    },
    /// Gives health, up to the kind's.
    Heal {
        /// Who is healed.
        unit: UnitId,
        /// How much health, from 0 to 10⁹.
        amount: f32,
    },
    /// Replaces the unit's shield, which takes damage before its health does.
    Shield {
        /// Who is shielded.
        unit: UnitId,
        /// How much damage it takes, from 0 to 10⁹.
        amount: f32,
        /// How long it lasts, from 0 to 10⁶ seconds.
        seconds: f32,
    },
    /// Puts a unit on the free ground nearest to a point.
    Teleport {
        /// Who is moved.
        unit: UnitId,
        /// Where to.
        to: Vec2,
    },
    /// Throws a unit in a straight line, which ends early at a wall.
    KnockBack {
        /// Who is thrown.
        unit: UnitId,
        /// The direction and the distance, up to 128 tiles.
        by: Vec2,
    },
    /// Makes a unit in a squad of its own, on the free ground nearest to a point.
    /// A structure is placed at the point, or else the spawn [fails](crate::Event::SpawnFailed).
    Spawn {
        /// What to make.
        kind: KindId,
        /// Whose it is.
        team: Team,
        /// Where.
        at: Vec2,
        /// The host's own mark, by which to know it in [`Event::Spawned`](crate::Event::Spawned).
        tag: u64,
    },
    /// Takes a unit out of the game, without a death.
    Remove {
        /// Who goes.
        unit: UnitId,
    },
    /// Changes one of a unit's figures for a time.
    Modify {
        /// Whose.
        unit: UnitId,
        /// How.
        modifier: Modifier,
    },
    /// Takes a unit off the map, into a transport, garrison or mine. Its own queue keeps running.
    LeaveMap {
        /// Who leaves.
        unit: UnitId,
    },
    /// Brings a unit back on the free ground nearest to a point.
    EnterMap {
        /// Who returns.
        unit: UnitId,
        /// Where.
        near: Vec2,
    },
    /// Gives a unit to another team, in a squad of its own, and cancels its own orders.
    ChangeTeam {
        /// Who changes sides.
        unit: UnitId,
        /// Its new team.
        team: Team,
    },
    /// Uses one of a unit's attacks at once, whatever its cooldown, its range and the unit's orders.
    Strike {
        /// The attacker.
        unit: UnitId,
        /// Which of its kind's attacks, counted from 0.
        attack: u8,
        /// What it is aimed at; for a squad, its commander.
        target: Target,
    },
}

/// A figure that a [`Modifier`] can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// At 0 a unit is rooted: it is not pushed, but does not become a structure.
    Speed,
    /// How far it sees.
    Sight,
    /// The range of each attack that is not melee.
    Range,
    /// The damage of each attack.
    Damage,
    /// Its defense.
    Defense,
}

/// A timed change. A figure becomes `base * all factors + all bonuses`, and never less than 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Modifier {
    /// What it changes.
    pub stat: Stat,
    /// Multiplies the kind's figure; from 0 to 10⁹.
    pub factor: f32,
    /// Is added afterwards, in the figure's own unit; from -10⁹ to 10⁹.
    pub bonus: f32,
    /// How long it lasts, from 0 to [`MAX_SECONDS`](crate::limits::MAX_SECONDS).
    pub seconds: f32,
}

impl Modifier {
    /// Multiplies a figure for a time.
    pub fn times(stat: Stat, factor: f32, seconds: f32) -> Self {
        Self { stat, factor, bonus: 0.0, seconds }
    }

    /// Adds to a figure for a time.
    pub fn plus(stat: Stat, bonus: f32, seconds: f32) -> Self {
        Self { stat, factor: 1.0, bonus, seconds }
    }
}
