//! Who sees whom, to the point. Fog has the same by whole tiles.

use glam::Vec2;
use warband_model::{Stat, Team, UnitId};

use crate::World;

/// What bounds the searches for a watcher. It only grows, and changes no answer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Senses {
    longest_sight: f32,
    longest_detection: f32,
    has_anyone_hidden: bool,
}

impl World {
    /// How far a living unit sees.
    #[inline]
    pub fn sight_of(&self, unit: UnitId) -> f32 {
        self.modified(unit, Stat::Sight, self.kind_of(unit).sight)
    }

    /// How far a living unit finds hidden ones.
    pub fn detection_of(&self, unit: UnitId) -> f32 {
        self.modified(unit, Stat::Detection, self.kind_of(unit).detection)
    }

    /// Whether it takes a detector to see a living unit.
    #[inline]
    pub fn is_hidden(&self, unit: UnitId) -> bool {
        self.senses.has_anyone_hidden
            && self.modified(unit, Stat::Hidden, self.kind_of(unit).hidden.into()) > 0.0
    }

    /// Whether a living unit is hidden from a team: it is no ally, and no detector has found it.
    #[inline]
    pub fn is_concealed_from(&self, team: Team, unit: UnitId) -> bool {
        self.is_hidden(unit) && !self.is_detected_by(team, unit)
    }

    /// Whether anyone who shares sight with a team sees a point, on the ground or in the air.
    pub fn is_in_sight_of(&self, team: Team, point: Vec2, is_aloft: bool) -> bool {
        self.is_watched(team, point, is_aloft, self.senses.longest_sight, Self::sight_of)
    }

    pub(crate) fn note_senses(&mut self, unit: UnitId) {
        let hiding = self.modified(unit, Stat::Hidden, self.kind_of(unit).hidden.into());
        self.senses = Senses {
            longest_sight: self.senses.longest_sight.max(self.sight_of(unit)),
            longest_detection: self.senses.longest_detection.max(self.detection_of(unit)),
            has_anyone_hidden: self.senses.has_anyone_hidden || hiding > 0.0,
        };
    }

    #[inline(never)]
    fn is_detected_by(&self, team: Team, unit: UnitId) -> bool {
        let (point, body) = (self.units.position[unit], &self.units.body[unit]);
        self.relations.allies(team).contains(body.team)
            || self.is_watched(
                team,
                point,
                body.flying,
                self.senses.longest_detection,
                Self::detection_of,
            )
    }

    fn is_watched(
        &self,
        team: Team,
        point: Vec2,
        is_aloft: bool,
        longest: f32,
        reach_of: fn(&Self, UnitId) -> f32,
    ) -> bool {
        // The margin keeps rounding in the search from deciding anything.
        self.units_near(point, longest + 1.0, self.relations.sharing_sight(team)).any(|watcher| {
            let (from, reach) = (self.units.position[watcher], reach_of(self, watcher));
            reach > 0.0
                && from.distance(point) <= reach
                && (is_aloft || self.units.body[watcher].flying || self.grid.sees(from, point))
        })
    }
}
