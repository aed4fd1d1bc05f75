//! What movement remembers about each unit, and which units are awake.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::UnitId;
use warband_units::{Column, Key};

use crate::standing::Stamp;
use crate::traffic::{Home, Outlook, Seniority, Yielding};

/// Where a unit is making for until its next beat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub aim: Vec2,
    /// Where to go on to from `aim`. If that is `aim` itself, the unit stops there.
    pub then: Vec2,
    /// Tiles a second; the unit's own speed caps it.
    pub speed: f32,
}

impl Course {
    pub fn stopping_at(aim: Vec2, speed: f32) -> Self {
        Self { aim, then: aim, speed }
    }

    #[inline]
    pub fn stops(&self) -> bool {
        self.aim == self.then
    }
}

/// What a unit's march or walk tells others about it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bearing {
    /// Who goes first where there is room for only one.
    pub seniority: Seniority,
    /// Its march's number. Units of one march need not look out for each other.
    pub march: Option<u32>,
    /// It is waiting its turn, and asks nobody to make way.
    pub meek: bool,
    /// It has been getting nowhere.
    pub stalled: bool,
    /// Its place in the queue for narrows, higher nearer the front; 0 if it is in none.
    pub queue_rank: u8,
    /// It has stopped short of its spot, against others who were sent to the same point.
    pub is_crowded_out: bool,
    /// The point it was last sent to; kept after arrival, for those who come later.
    pub destination: Option<Vec2>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub course: Option<Course>,
    pub bearing: Bearing,
    pub outlook: Outlook,
    pub yielding: Option<Yielding>,
    pub home: Option<Home>,
    /// The way to turn once it stands.
    pub face: Option<Vec2>,
    pub anchored: bool,
    /// Whether a walk sets its course.
    pub is_walking: bool,
    pub stamp: Option<Stamp>,
    pub awake: bool,
}

impl Mover {
    /// The course that it steers now: aside if it is making way, and else its own.
    #[inline]
    pub fn present_course(&self) -> Option<Course> {
        self.yielding.map(|yielding| Course::stopping_at(yielding.to, f32::MAX)).or(self.course)
    }

    /// Whether it has nowhere to go but home.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.home.is_some() || self.course.is_none() && !self.is_walking && !self.bearing.meek
    }

    pub fn halt(&mut self) {
        self.course = None;
        self.outlook = Outlook::default();
        self.bearing = Bearing { destination: self.bearing.destination, ..Bearing::default() };
    }
}

/// All movers. A unit at rest sleeps, and costs nothing until it is ordered, touched or approached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Movers {
    pub of: Column<Mover>,
    /// May still name units that are gone or have dozed off, until it is tidied.
    awake: Vec<UnitId>,
}

impl Movers {
    #[inline]
    pub fn wake(&mut self, unit: UnitId) -> &mut Mover {
        if !std::mem::replace(&mut self.of[unit].awake, true) {
            self.awake.push(unit);
        }
        &mut self.of[unit]
    }

    pub fn awake(&self) -> &[UnitId] {
        &self.awake
    }

    /// Leaves the list with each awake unit that `can_move` once, in the order of rows.
    pub fn tidy(&mut self, can_move: impl Fn(UnitId) -> bool) {
        self.awake.retain(|&unit| self.of[unit].awake && can_move(unit));
        // This sort is quick on a list that is sorted but for a few at its end.
        self.awake.sort_by_key(|unit| unit.row());
        self.awake.dedup();
    }
}
