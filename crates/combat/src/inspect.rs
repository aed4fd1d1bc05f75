//! What an overlay or an inspector can show of the fighting.

use warband_grid::Area;
use warband_melee::TilePurpose;
use warband_model::UnitId;
use warband_units::{Notice, World};

use crate::fighter::{Obstacle, State};
use crate::reasons::{Cause, Effort, Reason};
use crate::tactics::Tactics;

/// A unit's part in a fight or an approach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fighting {
    /// Whom it goes for; `None` when that is the ground, or when it is on its way back.
    pub target: Option<UnitId>,
    /// Why.
    pub cause: Cause,
    /// Why that one, of all that it could go for.
    pub reason: Reason,
    /// What it is doing about it.
    pub effort: Effort,
}

/// The tiles that one unit holds. No tile of a layer has two holders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldTile {
    /// One tile, or a square of them for a large unit.
    pub area: Area,
    /// Who holds them.
    pub holder: UnitId,
    /// Whom it goes for, unless that is the ground.
    pub target: Option<UnitId>,
    /// What it holds them for.
    pub purpose: TilePurpose,
    /// Whether it stands on them.
    pub has_arrived: bool,
}

impl Tactics {
    /// What a unit is doing in a fight, if it is in one.
    pub fn fighting(&self, world: &World, unit: UnitId) -> Option<Fighting> {
        (world.units().contains(unit) && self.roster.enlisted.contains(unit)).then_some(())?;
        let fighter = &self.roster.fighters[unit];
        let target = self.roster.targets[unit].filter(|&target| world.units().is_present(target));
        // A unit that was made since the last engage phase has another's row.
        let is_new = world.notices().contains(&Notice::Spawned(unit));
        (!is_new).then_some(Fighting {
            target,
            cause: fighter.cause,
            reason: fighter.reason,
            effort: effort(fighter.state),
        })
    }

    /// Every reservation.
    pub fn held_tiles<'a>(&'a self, world: &'a World) -> impl Iterator<Item = HeldTile> + 'a {
        self.roster.slots.iter().map(|(holder, slot)| HeldTile {
            area: slot.place,
            holder,
            target: self.roster.targets[holder],
            purpose: slot.purpose,
            has_arrived: slot.holds(world.units().position[holder]),
        })
    }
}

fn effort(state: State) -> Effort {
    match state {
        State::Looking | State::Closing | State::Chasing => Effort::Closing,
        State::InReach => Effort::InReach,
        State::Waiting(Obstacle::Full) => Effort::Waiting,
        State::Waiting(Obstacle::Blocked) => Effort::Blocked,
        State::Waiting(Obstacle::NoWay) => Effort::Unreachable,
        State::Waiting(Obstacle::CannotHarm) => Effort::Escorting,
        State::Returning => Effort::Returning,
        State::MakingRoom => Effort::MakingRoom,
        State::Retreating => Effort::Retreating,
        State::Tending => Effort::Tending,
        State::BreakingOff => Effort::BreakingOff,
    }
}
