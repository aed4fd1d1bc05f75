//! The columns that every unit has.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::NavLayerId;
use warband_model::{KindId, Layer, SquadId, Stance, Team, UnitId};

use crate::column::Roster;
use crate::{Column, Directive, Key, MoveOverride, Status};

/// What a unit is and where it belongs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Identity {
    /// Its kind.
    pub kind: KindId,
    /// Every unit is in exactly one squad.
    pub squad: SquadId,
    /// The host's own mark.
    pub tag: u64,
    /// A stance of its own, in place of its squad's.
    #[serde(default)]
    pub stance: Option<Stance>,
}

/// What the inner loops need of a unit besides its position.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    /// In tiles.
    pub radius: f32,
    /// Tiles a second, with modifiers.
    pub speed: f32,
    /// The ground as it meets it.
    #[serde(alias = "footing")]
    pub nav_layer: NavLayerId,
    /// Whom it bumps into.
    pub layer: Option<Layer>,
    /// Whose it is.
    pub team: Team,
    /// Whether it counts as air.
    pub flying: bool,
    /// Whether its kind is a structure.
    pub structure: bool,
    /// False while it is in a transport, garrison or mine.
    pub on_map: bool,
}

/// All units, as columns indexed by id. Check [`Units::contains`] before trusting a stored id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Units {
    pub(crate) roster: Roster,
    /// What it is.
    pub identity: Column<Identity>,
    /// Its physical figures.
    pub body: Column<Body>,
    /// Its centre.
    pub position: Column<Vec2>,
    /// Its centre before the last tick.
    pub previous: Column<Vec2>,
    /// A direction of length 1.
    pub facing: Column<Vec2>,
    /// Over 0, outside the effect phase.
    pub health: Column<f32>,
    /// Its own directive, while it has orders of its own and so leaves its squad's. Few have one.
    pub(crate) directive: Column<Option<Box<Directive>>>,
    /// Written by combat, through [`World::override_move`](crate::World::override_move).
    #[serde(alias = "errand")]
    pub move_override: Column<Option<MoveOverride>>,
    /// How far an [`MoveOverride::Go`] has come. Written by movement.
    #[serde(alias = "errand_status")]
    pub override_status: Column<Status>,
}

impl Units {
    /// Whether the unit is alive.
    #[inline]
    pub fn contains(&self, unit: UnitId) -> bool {
        self.roster.contains(unit.number())
    }

    /// Whether the unit is alive and on the map.
    #[inline]
    pub fn is_present(&self, unit: UnitId) -> bool {
        self.contains(unit) && self.body[unit].on_map
    }

    /// The living unit that has a row, if any.
    #[inline]
    pub fn in_row(&self, row: impl Key) -> Option<UnitId> {
        self.roster.in_row(row.row()).map(UnitId::from_number)
    }

    /// [Prefetches](Column::prefetch) what is most often read of a unit.
    #[inline(always)]
    pub fn prefetch(&self, unit: impl Key) {
        self.roster.prefetch(unit);
        self.identity.prefetch(unit);
        self.body.prefetch(unit);
        self.position.prefetch(unit);
        self.previous.prefetch(unit);
        self.move_override.prefetch(unit);
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.roster.len()
    }

    /// Whether every column has every row.
    pub(crate) fn are_whole(&self) -> bool {
        let lengths = [
            self.identity.rows().len(),
            self.body.rows().len(),
            self.position.rows().len(),
            self.previous.rows().len(),
            self.facing.rows().len(),
            self.health.rows().len(),
            self.directive.rows().len(),
            self.move_override.rows().len(),
            self.override_status.rows().len(),
        ];
        self.roster.sound_rows().is_some_and(|rows| lengths.iter().all(|&length| length == rows))
    }

    /// All that are alive, in the order of their rows.
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.roster.iter().map(UnitId::from_number)
    }
}
