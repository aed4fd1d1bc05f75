//! What movement remembers about each unit.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::{Agent, Bearing, Outlook};
use warband_model::UnitId;
use warband_units::{Key, World};

use crate::interval::Interval;
use crate::standing::{Stamp, Standing, solid_layer};
use crate::state::State;
use crate::tuning::{STALLED, STAMP_SLACK};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub state: State,
    pub bearing: Bearing,
    pub outlook: Outlook,
    /// The way to turn once it stands.
    pub face: Option<Vec2>,
    pub stamp: Option<Stamp>,
    /// While it waits, the line of reserves that its march is in, or 0.
    pub reserve_line: u8,
    /// Whether its kind has a limited turn rate or acceleration.
    pub is_heavy: bool,
}

impl Mover {
    pub fn halt(&mut self) {
        self.state.halt();
        self.outlook = Outlook::default();
        self.bearing = Bearing { destination: self.bearing.destination, ..Bearing::default() };
    }

    #[inline]
    pub fn agent(&self, unit: impl Key) -> Agent<'_> {
        let (conduct, yielding) = (self.state.conduct(), self.state.yielding());
        Agent { id: unit.row() as u32, conduct, bearing: &self.bearing, yielding }
    }

    /// How far it could get along its course in an interval, if `stride` is its best. A heavy unit
    /// that is turning or gathering speed is not stalled for that.
    #[inline]
    pub fn reach(&self, unit: UnitId, stride: f32, world: &World, interval: Interval) -> f32 {
        let Some(course) = self.state.course().filter(|_| self.is_heavy) else { return stride };
        let (kind, units, veer) = (world.kind_of(unit), world.units(), self.outlook.veer);
        let heading = (course.aim - units.position[unit]).normalize_or(units.facing[unit]);
        let wanted = Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(heading);
        let to_turn = wanted.distance(units.facing[unit]).to_degrees();
        if kind.turn_rate.is_some_and(|rate| to_turn > rate * STALLED) {
            return 0.0;
        }
        kind.acceleration.map_or(stride, |gain| stride.min(interval.stride(gain * STALLED)))
    }

    /// Brings the mark that it leaves for path searches up to date.
    pub fn restamp(&mut self, unit: impl Key, stands: bool, world: &World, map: &mut Standing) {
        let (position, body) = (world.units().position[unit], &world.units().body[unit]);
        let is_near = |centre: &Vec2| centre.distance_squared(position) < STAMP_SLACK * STAMP_SLACK;
        let stamp = solid_layer(body).filter(|_| stands && body.on_map).map(|layer| Stamp {
            centre: self.stamp.map(|stamp| stamp.centre).filter(is_near).unwrap_or(position),
            radius: body.radius,
            layer,
            team: body.team,
            anchored: self.state.is_anchored() || body.speed == 0.0,
        });
        map.restamp(&mut self.stamp, stamp);
    }
}
