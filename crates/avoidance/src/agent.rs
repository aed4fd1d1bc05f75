//! What units know of each other.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::tuning::SAME_POINT;
use crate::yielding::{Seniority, Yielding};

/// A unit's body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Where it is.
    pub centre: Vec2,
    /// More than 0.
    pub radius: f32,
    /// The way it wants to go, of length 1; zero if it wants to stand.
    pub heading: Vec2,
}

/// A unit's mind.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'a> {
    /// Breaks the last tie: the lower goes first.
    pub id: u32,
    /// What it is about.
    pub conduct: Conduct,
    /// Its standing in the traffic.
    pub bearing: &'a Bearing,
    /// Whether it is stepping aside meanwhile.
    pub yielding: Option<&'a Yielding>,
}

/// What a unit is about, as far as it matters to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conduct {
    /// It has nowhere to go but back to where it stood.
    Idle,
    /// It waits for its turn, and asks nobody to yield.
    Waiting,
    /// It has business, but no course.
    Standing,
    /// It is getting on.
    Moving,
    /// It has a course, and has been getting nowhere.
    Stalled,
}

/// Whom a unit moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Party {
    /// Nobody.
    #[default]
    Alone,
    /// The march of this number, whose members need not look out for each other.
    March(u32),
    /// Those in a fight, who do not go back to where they stood.
    Fight,
}

/// A unit's standing in the traffic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    /// Who goes first where there is room for only one.
    pub seniority: Seniority,
    /// Whom it moves with.
    pub party: Party,
    /// See [`Turn::queue_rank`](crate::Turn::queue_rank).
    pub queue_rank: u8,
    /// It has stopped short of its slot, against others who were sent to the same point.
    pub is_crowded_out: bool,
    /// The point it was last sent to; kept after arrival, for those who come later.
    pub destination: Option<Vec2>,
}

/// Whether there are two destinations, so near that those sent to them are meant to meet.
#[inline]
pub fn is_same_point(one: Option<Vec2>, other: Option<Vec2>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one.distance_squared(other) < SAME_POINT * SAME_POINT)
}
