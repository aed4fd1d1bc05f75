//! What movement remembers about each unit, and which units are awake.

use std::ops::{Deref, Index, IndexMut};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::UnitId;
use warband_units::{Column, Key, RowSet, World, prefetch};

use crate::beat::Turns;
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
    /// Whether its intent gives it a velocity.
    pub is_driven: bool,
    /// Whether it is on a move override in a fight. If it is shoved then, combat finds it a new place.
    pub is_fighting: bool,
    pub stamp: Option<Stamp>,
    /// Whether its kind has a limited turn rate or acceleration.
    pub is_heavy: bool,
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
        self.home.is_some()
            || self.course.is_none() && !self.is_walking && !self.is_driven && !self.bearing.meek
    }

    pub fn halt(&mut self) {
        self.course = None;
        self.outlook = Outlook::default();
        self.bearing = Bearing { destination: self.bearing.destination, ..Bearing::default() };
    }
}

/// The column of movers, which notes the rows that are written to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Watched {
    movers: Column<Mover>,
    /// Those whose [`Gait`](crate::gait::Gait) may be out of date.
    #[serde(skip)]
    pub touched: RowSet,
}

impl Deref for Watched {
    type Target = Column<Mover>;

    fn deref(&self) -> &Column<Mover> {
        &self.movers
    }
}

impl<K: Key> Index<K> for Watched {
    type Output = Mover;

    #[inline]
    fn index(&self, unit: K) -> &Mover {
        &self.movers[unit]
    }
}

impl<K: Key> IndexMut<K> for Watched {
    #[inline]
    fn index_mut(&mut self, unit: K) -> &mut Mover {
        self.touched.set(unit, true);
        &mut self.movers[unit]
    }
}

/// All movers. A unit at rest sleeps, and costs nothing until it is ordered, touched or approached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Movers {
    pub of: Watched,
    /// Of all bodies there have been, in tiles. Structures on the ground are no bodies.
    pub largest_radius: f32,
    /// Of the same, in tiles a second.
    pub greatest_speed: f32,
    /// Those who take part in the step.
    pub awake: RowSet,
    pub on_map: RowSet,
    /// Those on the map whom others can bump into.
    pub solid: RowSet,
    /// Those who have a walk or a home, and so need a beat of their own, awake or not.
    attended: RowSet,
    /// Those of them whose walk may be unable to wait for that beat.
    pub hurried: RowSet,
}

impl Movers {
    /// Gives a row a blank mover, asleep.
    pub fn reset(&mut self, unit: UnitId) {
        self.of.movers.put(unit, Mover::default());
        self.put_to_sleep(unit);
        for rows in [&mut self.on_map, &mut self.solid, &mut self.attended] {
            rows.set(unit, false);
        }
    }

    #[inline]
    pub fn wake(&mut self, unit: impl Key) -> &mut Mover {
        self.awake.set(unit, true);
        &mut self.of[unit]
    }

    #[inline]
    pub fn put_to_sleep(&mut self, unit: impl Key) {
        self.awake.set(unit, false);
        self.of.touched.set(unit, true);
    }

    #[inline]
    pub fn is_awake(&self, unit: impl Key) -> bool {
        self.awake.contains(unit)
    }

    /// [Prefetches](Column::prefetch) a mover, which spans several cache lines.
    #[inline(always)]
    pub fn prefetch(&self, unit: impl Key) {
        self.of.prefetch(unit);
        self.of.get(unit).inspect(|mover| prefetch(&mover.bearing.destination));
    }

    pub fn attend(&mut self, unit: impl Key) -> &mut Mover {
        self.attended.set(unit, true);
        &mut self.of[unit]
    }

    /// Those on the map who must be attended to in this tick.
    pub fn due<'a>(&'a self, turns: Turns, world: &'a World) -> impl Iterator<Item = UnitId> + 'a {
        let is_due = move |&row: &usize| turns.include(row as u32) | self.hurried.contains(row);
        let due = self.attended.rows().filter(is_due).filter(|&row| self.on_map.contains(row));
        due.filter_map(|row| world.units().in_row(row))
    }

    /// Stops attending to a unit if it has no more need.
    pub fn discharge(&mut self, unit: UnitId) {
        self.attended.set(unit, self.of[unit].is_walking || self.of[unit].home.is_some());
    }
}
