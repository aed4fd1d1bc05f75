//! What combat remembers about one unit: what is asked of it, and what it is doing about that.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_melee::Refusal;
use warband_model::{Actor, SquadId, Stance, Target, Tick, UnitId};
use warband_units::{Intent, World};

use crate::chase::Chase;
use crate::reasons::{Cause, Reason};
use crate::score::Threat;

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
    ApproachArea {
        area: Area,
        range: f32,
    },
}

impl Duty {
    pub fn of(world: &World, unit: UnitId) -> Self {
        let body = &world.units().body[unit];
        let Some(directive) = world.directive(world.director_of(unit)).filter(|_| body.on_map)
        else {
            return Self::None;
        };
        match directive.intent {
            Intent::Attack(_) | Intent::Approach { .. } | Intent::ApproachArea { .. }
                if directive.march_override.is_some() =>
            {
                Self::None
            }
            Intent::Approach { target, range } => Self::Approach { target, range },
            Intent::ApproachArea { area, range } => Self::ApproachArea { area, range },
            _ if world.is_disarmed(unit) => Self::None,
            Intent::Attack(target) => Self::Attack(target),
            _ if body.structure && world.kind_of(unit).attacks.is_empty() => Self::None,
            Intent::Idle if world.stance_of(unit) == Stance::Passive => Self::None,
            Intent::Idle | Intent::AttackMove(_) if body.structure => Self::Stand,
            Intent::Idle if world.stance_of(unit) == Stance::StandGround => Self::Stand,
            Intent::Idle => Self::Guard,
            Intent::AttackMove(_) => Self::Advance,
            Intent::Hold => Self::Stand,
            _ => Self::None,
        }
    }

    /// How near it is to get, if it is on an approach.
    #[inline]
    pub fn approach_range(self) -> Option<f32> {
        match self {
            Self::Approach { range, .. } | Self::ApproachArea { range, .. } => Some(range),
            _ => None,
        }
    }

    /// Whom it is to attack, friend or foe.
    #[inline]
    pub fn forced(self) -> Option<Actor> {
        if let Self::Attack(Target::Forced(actor)) = self { Some(actor) } else { None }
    }

    /// Whether the unit finds its own targets.
    #[inline]
    pub fn is_watchful(self) -> bool {
        matches!(self, Self::Guard | Self::Advance | Self::Stand)
    }
}

/// What a fighter is doing. `docs/combat.md` draws the ways between these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum State {
    /// It has yet to choose. One that is not enlisted stays so.
    #[default]
    Looking,
    /// On its way to its slot.
    Closing,
    /// On its way to the target itself, with no slot.
    Chasing,
    InReach,
    /// In reach, and letting a friend push it for a moment.
    MakingRoom,
    Waiting(Obstacle),
    /// Stepping out of a fire that it cannot answer.
    Retreating,
    /// Walking back to its leash anchor, and still looking about.
    Returning,
    /// The same, but deaf to enemies.
    BreakingOff,
    /// Healing a friend, or on its way to do so.
    Tending,
}

/// Why a unit cannot fight a target now, the most hopeful reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Obstacle {
    /// Friends have every slot.
    Full,
    Blocked,
    NoWay,
    CannotHarm,
}

impl From<Refusal> for Obstacle {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Full => Self::Full,
            Refusal::Blocked => Self::Blocked,
            _ => Self::NoWay,
        }
    }
}

/// The places that a unit has failed to get to since it was last in reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Failures {
    pub count: u8,
    /// The last of them, if it was a slot.
    pub place: Option<Tile>,
    /// When to try again.
    pub until: Tick,
}

/// Word of an enemy, which a unit then weighs whether it sees it or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tip {
    pub enemy: UnitId,
    pub cause: Cause,
    pub until: Tick,
}

/// A chase that came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GaveUp {
    /// Whose member it was after, and until when that is taken for bait.
    pub squad: SquadId,
    pub until: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub duty: Duty,
    pub state: State,
    /// Why it has its target, and what that can do to it.
    pub cause: Cause,
    pub reason: Reason,
    pub threat: Threat,
    /// Where its target was when it last chose.
    pub target_was_at: Vec2,
    /// Until then it keeps to its choice, unless that has gone stale.
    pub choose_at: Tick,
    pub chase: Option<Chase>,
    pub failures: Failures,
    pub gave_up: Option<GaveUp>,
    /// Written by the lookout.
    pub tip: Option<Tip>,
    /// The structure that its squad is breaking through. Written by its mission.
    pub barrier: Option<UnitId>,
    /// When being hit next makes it call for help.
    pub call_at: Tick,
}

impl Fighter {
    /// A unit on the march was told to fight, so it may also cross the ground that it can see.
    pub fn leash(&self, world: &World, unit: UnitId) -> f32 {
        match self.duty {
            Duty::Guard => world.kind_of(unit).leash,
            Duty::Advance => world.kind_of(unit).leash + world.sight_of(unit),
            _ => f32::INFINITY,
        }
    }

    /// Whether its chase is over. One that it was ordered on never is.
    #[inline]
    pub fn gives_up(&self, world: &World, unit: UnitId, has_a_grudge: bool) -> bool {
        let is_own_idea =
            matches!(self.duty, Duty::Guard | Duty::Advance) && self.cause != Cause::Barred;
        self.chase.filter(|_| is_own_idea).is_some_and(|chase| {
            chase.is_over(
                world.tick(),
                world.settings().tick_seconds(),
                self.is_beyond_leash(world, unit),
                has_a_grudge,
            )
        })
    }

    pub fn is_beyond_leash(&self, world: &World, unit: UnitId) -> bool {
        self.chase.is_some_and(|chase| {
            chase.anchor.distance(world.units().position[unit]) > self.leash(world, unit)
        })
    }
}
