//! Everything that can be changed from outside the systems, as data that can be recorded.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Terrain};
use warband_model::{
    Actor, Controls, Effect, Error, Formation, KindId, Order, OrderId, Queueing, Relation, SquadId,
    SquadPlan, Stance, Team, UnitId,
};
use warband_units::World;

use crate::{Orders, Stored};

/// Recordings hold these by name, so none is ever renamed or taken away.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each has its method")]
pub enum Input {
    Order(Actor, Order, Queueing),
    Command(Actor, Stored, Queueing),
    Cancel(Actor, OrderId),
    SpawnSquad(SquadPlan),
    SpawnUnit(KindId, Team, Vec2),
    Effect(Effect),
    Paint(Area, Terrain),
    Relation(Team, Team, Relation),
    FormSquad(String, Vec<UnitId>),
    JoinSquad(SquadId, Vec<UnitId>),
    Formation(SquadId, Formation),
    Stance(SquadId, Stance),
    Tag(UnitId, u64),
    State(Stored),
    Budgets { path: Option<u32>, field: Option<u32> },
    TrackFog(Team, bool),
    Controls(UnitId, Controls),
    OrderSelection(Vec<UnitId>, Order, Queueing),
    UnitStance(UnitId, Stance),
}

impl Orders {
    /// Carries an input out, and returns the number of the id that it made, or 0 if it makes none.
    /// Controls are only checked, since they belong to the minds.
    pub fn take(&mut self, world: &mut World, input: &Input) -> Result<u64, Error> {
        match *input {
            Input::Order(actor, order, queueing) => {
                return self.give(world, actor, order, queueing).map(OrderId::number);
            }
            Input::Command(actor, ref command, queueing) => {
                return self.give_stored(world, actor, command, queueing).map(OrderId::number);
            }
            Input::SpawnSquad(ref plan) => return world.spawn_squad(plan).map(SquadId::number),
            Input::SpawnUnit(kind, team, at) => {
                return world.spawn_unit(kind, team, at, 0).map(UnitId::number);
            }
            Input::FormSquad(ref name, ref units) => {
                return world.form_squad(name, units).map(SquadId::number);
            }
            Input::Cancel(actor, order) => self.cancel(actor, order),
            Input::Effect(effect) => world.queue(effect),
            Input::Paint(area, terrain) => world.paint(area, terrain),
            Input::Relation(one, other, relation) => world.set_relation(one, other, relation),
            Input::JoinSquad(squad, ref units) => world.join_squad(squad, units),
            Input::Formation(squad, ref formation) => world.set_formation(squad, formation.clone()),
            Input::Stance(squad, stance) => world.set_stance(squad.into(), stance),
            Input::UnitStance(unit, stance) => world.set_stance(unit.into(), stance),
            Input::OrderSelection(ref units, order, queueing) => {
                self.give_to_selection(world, units, order, queueing).map(drop)
            }
            Input::Tag(unit, tag) => world.set_tag(unit, tag),
            Input::State(ref state) => self.set_state(state),
            Input::Budgets { path, field } => world.set_budgets(path, field),
            Input::Controls(unit, _) => world.check_unit(unit),
            Input::TrackFog(team, is_tracked) => {
                world.track_fog(team, is_tracked);
                Ok(())
            }
        }
        .map(|()| 0)
    }
}
