//! A march as other marches meet it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::{Platoon, Turn};
use warband_units::World;

use super::group::Group;
use super::objective::Objective;
use crate::route::Route;
use crate::tuning::HELD_UP;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traffic {
    pub turn: Turn,
    pub platoons: Vec<Platoon>,
    /// How far its lanes are moved to the right to pass another march.
    pub shift: f32,
}

impl Traffic {
    /// A blank one, in the same memory.
    pub(super) fn recycled(mut self) -> Self {
        self.turn.clear();
        self.platoons.clear();
        Self { shift: 0.0, ..self }
    }

    /// Says how far the members have come, for the right of way.
    pub fn report(&mut self, group: &Group, objective: Option<&Objective>) {
        let members = group.members.iter();
        let members =
            members.filter_map(|it| Some((it.progress()?, it.stall.seconds() >= HELD_UP)));
        self.turn.report(members, objective.and_then(|it| it.body.layer).map(|layer| layer.0));
    }

    /// Sums up the members that are in their lanes, of which none is behind `tail`.
    pub(super) fn gather_platoons(
        &mut self,
        group: &Group,
        tail: f32,
        route: &Route,
        objective: &Objective,
        world: &World,
    ) {
        let near = group.in_lane().next().map_or(0, |(_, place)| place.station);
        let members = group.in_lane().map(|(member, place)| {
            Vec2::new(place.progress, route.offset_of(member.position(world), place))
        });
        let size = (objective.body.radius, objective.gauge);
        self.platoons.extend(Platoon::gather(members, tail, size, |progress| {
            let place = route.place_at(progress, near);
            (route.lane(place, 0.0, 0.0), route.station(place).tangent)
        }));
    }
}
