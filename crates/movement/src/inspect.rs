//! What movement is thinking, for overlays, inspectors and tests.

use glam::Vec2;
use warband_flowfield::Field;
use warband_grid::{NavLayerId, Tile};
use warband_model::{Actor, UnitId};
use warband_units::{Key, World};

use crate::march::{March, Stage};
use crate::movement::Movement;
use crate::state::{State, Task};

/// Why a unit moves as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doing {
    /// It has nowhere to go.
    Standing,
    /// It is stepping aside for a friend, or going back afterwards.
    MakingWay,
    /// It heads straight for the goal until its route is drawn.
    AwaitingRoute,
    /// It keeps its place in the formation along the route.
    Marching,
    /// It has lost sight of the route, and follows the flow field.
    FollowingField,
    /// It waits while others come through narrows.
    AwaitingTurn,
    /// It makes for its final spot.
    Arriving,
    /// Terrain leaves it no way to its squad's goal.
    LeftBehind,
    /// It waits for its A* search, and walks on the best path so far.
    AwaitingPath,
    /// It walks to a point of its own.
    Walking,
    /// Going at a velocity that its intent gives.
    Driven,
}

/// A march in progress.
#[derive(Clone, Copy)]
pub struct MarchView<'a> {
    movement: &'a Movement,
    march: &'a March,
}

impl Movement {
    /// The march of a unit or squad.
    pub fn march(&self, actor: Actor) -> Option<MarchView<'_>> {
        self.marches.of(actor).map(|march| MarchView { movement: self, march })
    }

    /// The points that a unit walking on its own has yet to pass, ending with its goal.
    pub fn path(&self, unit: UnitId) -> impl Iterator<Item = Vec2> + '_ {
        self.walks.get(unit).into_iter().flatten().flat_map(|walk| walk.path().chain([walk.goal()]))
    }

    /// The open nodes of all A* searches in progress.
    pub fn frontiers(&self) -> impl Iterator<Item = Tile> + '_ {
        self.paths.frontiers()
    }

    /// How many units took part in the last step.
    pub fn awake_count(&self) -> usize {
        self.scratch.crowd.len()
    }

    /// Why a living unit moves as it does.
    pub fn doing(&self, world: &World, unit: UnitId) -> Doing {
        let Some(mover) = self.movers.rows().get(unit.row()) else { return Doing::Standing };
        let march = self.marches.of(world.director_of(unit));
        let member = march.and_then(|march| march.group.members.iter().find(|it| it.unit == unit));
        match (&self.walks[unit], member.map(|member| member.stage)) {
            _ if mover.state == State::Driven => Doing::Driven,
            _ if matches!(mover.state, State::Yielding(..) | State::Doing(Task::Returning(..))) => {
                Doing::MakingWay
            }
            (Some(walk), _) if walk.is_searching() => Doing::AwaitingPath,
            (Some(_), _) => Doing::Walking,
            (_, Some(Stage::LeftBehind)) => Doing::LeftBehind,
            (_, None | Some(Stage::Busy | Stage::Settled)) => Doing::Standing,
            _ if march.is_some_and(|march| march.routing.leg.is_none()) => Doing::AwaitingRoute,
            _ if matches!(mover.state.task(), Task::Waiting(_)) => Doing::AwaitingTurn,
            (_, Some(Stage::InLane)) => Doing::Marching,
            (_, Some(Stage::Astray)) => Doing::FollowingField,
            (_, Some(Stage::Closing)) => Doing::Arriving,
        }
    }
}

impl<'a> MarchView<'a> {
    /// The leg of the route that is being walked, as points about a tile apart.
    pub fn route(self) -> impl Iterator<Item = Vec2> + 'a {
        self.march
            .routing
            .leg
            .iter()
            .flat_map(|leg| leg.route.stations())
            .map(|station| station.point)
    }

    /// The point that each member is trying to keep or to reach.
    pub fn slots(self) -> impl Iterator<Item = (UnitId, Vec2)> + 'a {
        let March { group, routing, traffic, .. } = self.march;
        group.members.iter().filter_map(move |member| {
            let (leg, offset) = (routing.leg.as_ref()?, member.slot.offset.y);
            let in_lane = || Some(leg.route.lane(member.place?, offset, traffic.shift));
            Some((member.unit, member.spot.or_else(in_lane)?))
        })
    }

    /// The field that it shares, and the nav layer whose nodes that is over.
    pub fn field(self) -> Option<(&'a Field, NavLayerId)> {
        let routing = &self.march.routing;
        Some((self.movement.fields.get(routing.field?)?, routing.objective?.body.nav_layer))
    }
}
