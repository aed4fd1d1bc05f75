//! What combat remembers about one unit: what is asked of it, and what it is doing about that.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Tile;
use warband_melee::Refusal;
use warband_model::{Stance, Target, Tick, UnitId};
use warband_units::{Intent, World};

use crate::reasons::Cause;
use crate::target::sight_of;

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
        let Some(directive) = world.directive(world.director_of(unit)).filter(|_| body.on_map)
        else {
            return Self::None;
        };
        match directive.intent {
            _ if directive.march_override.is_some() => Self::None,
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
    Waiting(Obstacle),
    /// Walking back to its leash anchor, and still looking about.
    Returning,
    /// The same, but deaf to enemies: until it is back, or on a march until that tick.
    BreakingOff(Tick),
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub duty: Duty,
    pub state: State,
    pub cause: Cause,
    /// Where its target was when it last chose.
    pub target_was_at: Vec2,
    /// Until then it keeps to its choice, unless that has gone stale.
    pub choose_at: Tick,
    pub leash_anchor: Option<Vec2>,
    pub failures: Failures,
    /// Its last chase came to nothing, so it starts another only along a straight line.
    pub is_wary: bool,
    /// When being hit next makes it call for help.
    pub call_at: Tick,
}

impl Fighter {
    /// A unit on the march was told to fight, so it may also cross the ground that it can see.
    pub fn leash(&self, world: &World, unit: UnitId) -> f32 {
        match self.duty {
            Duty::Guard => world.kind_of(unit).leash,
            Duty::Advance => world.kind_of(unit).leash + sight_of(world, unit),
            _ => f32::INFINITY,
        }
    }

    pub fn is_beyond_leash(&self, world: &World, unit: UnitId) -> bool {
        self.leash_anchor.is_some_and(|anchor| {
            anchor.distance(world.units().position[unit]) > self.leash(world, unit)
        })
    }
}
