//! What combat remembers about each unit.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Stance, Target, Tick, UnitId};
use warband_units::{Intent, World};

/// What a unit's intent and stance ask of combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Duty {
    #[default]
    None,
    /// Chase what it notices as far as the leash, and walk back.
    Guard,
    /// Fight what it notices, and rejoin the march.
    Advance,
    /// Strike what comes within reach.
    Stand,
    Attack(Target),
    Approach {
        target: UnitId,
        range: f32,
    },
}

impl Duty {
    pub fn of(world: &World, unit: UnitId) -> Self {
        let body = &world.units().body[unit];
        let directive = world.directive(world.director_of(unit));
        let Some(directive) =
            directive.filter(|directive| body.on_map && directive.march_override.is_none())
        else {
            return Self::None;
        };
        match directive.intent {
            Intent::Approach { target, range } => Self::Approach { target, range },
            Intent::Attack(target) => Self::Attack(target),
            _ if world.kind_of(unit).attacks.is_empty() => Self::None,
            Intent::Idle if world.squad_of(unit).stance == Stance::Passive => Self::None,
            Intent::Idle | Intent::AttackMove(_) if body.structure => Self::Stand,
            Intent::Idle => Self::Guard,
            Intent::AttackMove(_) => Self::Advance,
            Intent::Hold => Self::Stand,
            _ => Self::None,
        }
    }

    /// Whether the unit finds its own targets.
    #[inline]
    pub fn is_watchful(self) -> bool {
        matches!(self, Self::Guard | Self::Advance | Self::Stand)
    }
}

/// Why a unit has its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// It saw it.
    #[default]
    Sighted,
    /// The target hit it, or an ally in its sight.
    Provoked,
    /// An order names it.
    Ordered,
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
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sighted => "saw an enemy",
            Self::Provoked => "answers an attack",
            Self::Ordered => "under orders",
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
        })
    }
}

/// What a unit holds a tile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TilePurpose {
    /// To strike or work from, next to its target.
    Strike,
    /// To shoot from.
    Shoot,
    /// To wait on, until a tile next to its target is free.
    Wait,
}

/// The tiles that a unit holds, and where on them it means to stand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Berth {
    pub place: Area,
    pub spot: Vec2,
    pub purpose: TilePurpose,
}

impl Berth {
    /// Whether a body at this point is on the berth's node.
    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        Tile::containing(point - (self.place.width - 1) as f32 / 2.0) == self.place.first()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub duty: Duty,
    pub cause: Cause,
    pub effort: Effort,
    /// Where its mark was when it last chose.
    pub mark_was_at: Vec2,
    /// Until then it keeps to its choice, unless that has gone stale.
    pub choose_at: Tick,
    /// Where its leash is tied.
    pub post: Option<Vec2>,
    /// A place that it failed to get to, and when to try that again.
    pub shunned: Option<(Tile, Tick)>,
    /// How many places in a row it has failed to get to.
    pub failures: u8,
    /// Its last chase came to nothing, so it starts another only along a straight line.
    pub is_wary: bool,
    /// When being hit next makes it call for help.
    pub call_at: Tick,
}
