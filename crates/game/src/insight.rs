//! How the engine thinks, for overlays and inspectors.

use glam::Vec2;
pub use warband_combat::{Cause, Effort, Fighting, HeldTile, Reason, TilePurpose};
pub use warband_flowfield::Portal;
use warband_flowfield::portals_of;
use warband_grid::{Area, NavLayer, Tile};
use warband_model::{Actor, UnitId};
pub use warband_movement::{Doing, PlanningWork};
use warband_units::Body;

use crate::Game;

/// One cell of a flow field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlowArrow {
    /// Where a unit stands when it is on the cell.
    pub at: Vec2,
    /// The way on, of length 1; zero at the goal.
    pub direction: Vec2,
    /// The way to the goal, in tiles times their cost.
    pub cost: f32,
}

/// Read access to planning in progress. The methods are stable. What they show follows the
/// planners, and may differ under the next version of the rules.
#[derive(Clone, Copy)]
pub struct Insight<'a>(&'a Game);

impl Game {
    /// A look into the planners.
    pub fn insight(&self) -> Insight<'_> {
        Insight(self)
    }
}

impl<'a> Insight<'a> {
    /// Why a living unit moves as it does.
    pub fn doing(self, unit: UnitId) -> Option<Doing> {
        let state = &self.0.state;
        state.world.units().contains(unit).then(|| state.movement.doing(&state.world, unit))
    }

    /// Why a unit fights or waits, if it is in a fight or an approach.
    pub fn fighting(self, unit: UnitId) -> Option<Fighting> {
        self.0.state.tactics.fighting(&self.0.state.world, unit)
    }

    /// Whom a unit is fighting or approaching.
    pub fn target(self, unit: UnitId) -> Option<UnitId> {
        self.fighting(unit)?.target
    }

    /// The tiles that units hold to strike, shoot or wait on.
    pub fn melee_tiles(self) -> impl Iterator<Item = HeldTile> + 'a {
        self.0.state.tactics.held_tiles(&self.0.state.world)
    }

    /// The part of a march's route that has been drawn, as points about a tile apart.
    pub fn route(self, actor: impl Into<Actor>) -> impl Iterator<Item = Vec2> + 'a {
        self.0.state.movement.march(actor.into()).into_iter().flat_map(|march| march.route())
    }

    /// The point that each member of a march is trying to keep or to reach.
    pub fn slots(self, actor: impl Into<Actor>) -> impl Iterator<Item = (UnitId, Vec2)> + 'a {
        self.0.state.movement.march(actor.into()).into_iter().flat_map(|march| march.slots())
    }

    /// The points that a unit walking on its own has yet to pass, ending with its goal.
    pub fn path(self, unit: UnitId) -> impl Iterator<Item = Vec2> + 'a {
        let state = &self.0.state;
        state.world.units().contains(unit).then(|| state.movement.path(unit)).into_iter().flatten()
    }

    /// The tiles at the edge of every A* search in progress.
    pub fn frontiers(self) -> impl Iterator<Item = Tile> + 'a {
        self.0.state.movement.frontiers()
    }

    /// The sectors over which a march's flow field has been built. There are none while the way
    /// is a straight line, nor for a lone unit.
    pub fn field_sectors(self, actor: impl Into<Actor>) -> impl Iterator<Item = Area> + 'a {
        self.field(actor.into()).into_iter().flat_map(|(field, _)| field.sectors())
    }

    /// The cells of a march's flow field within an area.
    pub fn field_arrows(
        self,
        actor: impl Into<Actor>,
        area: Area,
    ) -> impl Iterator<Item = FlowArrow> + 'a {
        self.field(actor.into()).into_iter().flat_map(move |(field, nav_layer)| {
            field.sectors().flat_map(move |sector| sector.intersection(area).tiles()).filter_map(
                move |node| {
                    let (at, next) =
                        (nav_layer.node_centre(node), field.next(nav_layer.nodes(), node));
                    let direction = next
                        .map_or(Vec2::ZERO, |next| (nav_layer.node_centre(next) - at).normalize());
                    Some(FlowArrow { at, direction, cost: field.cost(node)? })
                },
            )
        })
    }

    /// The openings between sectors, as a living unit meets them. Flyers need none.
    pub fn portals(self, unit: UnitId) -> impl Iterator<Item = Portal> + 'a {
        let world = &self.0.state.world;
        let walks = |body: &Body| !body.flying && !body.structure;
        let has_any = world.units().contains(unit) && walks(&world.units().body[unit]);
        has_any.then(|| world.nav_layer_of(unit).nodes()).into_iter().flat_map(portals_of)
    }

    fn field(self, actor: Actor) -> Option<(&'a warband_flowfield::Field, &'a NavLayer)> {
        let (field, nav_layer) = self.0.state.movement.march(actor)?.field()?;
        Some((field, self.0.state.world.grid().nav_layer(nav_layer)))
    }
}
