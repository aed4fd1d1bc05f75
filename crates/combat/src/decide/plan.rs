//! What deciding answers.

use glam::Vec2;
use warband_melee::Slot;
use warband_model::UnitId;
use warband_units::MoveOverride;

use crate::fighter::{Obstacle, State};
use crate::reasons::{Cause, Reason};
use crate::score::Threat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    /// It has no part in any fight.
    Rest,
    /// Nothing is new, for this many ticks.
    StandBy(u32),
    /// Its last choice is still good.
    CarryOn {
        /// Ticks until its next review.
        pause: u32,
        /// Tiles by which it is out of range.
        shortfall: f32,
    },
    /// It is held up on its way to its slot.
    AskForRoom,
    /// It waits, and will get no nearer by walking on.
    Halt,
    /// It has weighed its targets.
    Engage(Choice),
    /// It has only a new way to stand to the one it has.
    Keep(Choice),
    /// It steps out of a fire, to this slot.
    Retreat(Slot),
    /// It has nothing to fight, and walks to its leash anchor.
    Return(Vec2),
    /// It gives up the chase, and walks to its leash anchor or rejoins its march.
    BreakOff(Option<Vec2>),
}

/// A target, and how to go about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    /// `None` for the ground.
    pub target: Option<UnitId>,
    pub target_at: Vec2,
    pub cause: Cause,
    pub reason: Reason,
    pub threat: Threat,
    pub plan: Plan,
    /// Tiles by which it is out of range.
    pub shortfall: f32,
    /// Seconds for which to keep to it.
    pub lasts: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub state: State,
    pub slot: Option<Slot>,
    pub movement: MoveOverride,
}

impl Plan {
    pub fn close_on(slot: Slot) -> Self {
        Self { state: State::Closing, slot: Some(slot), movement: MoveOverride::Go(slot.spot) }
    }

    pub fn chase(point: Vec2) -> Self {
        Self { state: State::Chasing, slot: None, movement: MoveOverride::Go(point) }
    }

    /// To wait on a slot, for a unit that is at `position`.
    pub fn wait(obstacle: Obstacle, slot: Option<Slot>, position: Vec2) -> Self {
        let spot = slot.filter(|slot| !slot.holds(position)).map(|slot| slot.spot);
        Self {
            state: State::Waiting(obstacle),
            slot,
            movement: spot.map_or(MoveOverride::Wait, MoveOverride::Go),
        }
    }
}
