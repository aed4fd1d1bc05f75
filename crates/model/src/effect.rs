//! Changes to the world that are queued and then applied together.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{KindId, Modifier, ModifierKey, Target, Team, UnitId};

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
    /// Gives health, up to the unit's most.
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
    /// Changes one of a unit's figures, for a time or for good.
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
    /// One that is off the map strikes from its carrier, or else from where it left.
    Strike {
        /// The attacker.
        unit: UnitId,
        /// Which of its kind's attacks, counted from 0.
        attack: u8,
        /// What it is aimed at; for a squad, its commander.
        target: Target,
    },
    /// Takes away those of a unit's own modifiers that have a key.
    Unmodify {
        /// Whose.
        unit: UnitId,
        /// Which.
        key: ModifierKey,
    },
    /// Modifies all of a team's units of a kind, those that come later too.
    Upgrade {
        /// Whose units.
        team: Team,
        /// Which of them.
        kind: KindId,
        /// How.
        modifier: Modifier,
    },
    /// Takes away those of a team's upgrades of a kind that have a key.
    Downgrade {
        /// Whose units.
        team: Team,
        /// Which of them.
        kind: KindId,
        /// Which upgrades.
        key: ModifierKey,
    },
    /// Turns a unit into another kind. It keeps its id, tag, squad, orders, own modifiers and share
    /// of health. A structure is placed where it stands, or else there is
    /// [no room](crate::Event::NoRoom).
    Transform {
        /// Who changes.
        unit: UnitId,
        /// Into what.
        kind: KindId,
    },
    /// Takes a unit off the map, into a transport or a garrison that it then goes along with. If the
    /// carrier falls, it gets out, or dies where there is no ground beside that.
    Board {
        /// Who gets in.
        unit: UnitId,
        /// Another unit, which must be on the map.
        carrier: UnitId,
    },
    /// As [`Self::EnterMap`], but if there is no free ground so near, the unit stays where it is and
    /// there is [no room](crate::Event::NoRoom).
    EnterMapWithin {
        /// Who returns.
        unit: UnitId,
        /// Where.
        near: Vec2,
        /// The greatest distance from there to its centre, from 0 to 128 tiles.
        distance: f32,
    },
}
