//! Everything that a host can change. Each change is an input, so that it can be recorded.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_ai::Controls;
use warband_grid::{Area, Terrain};
use warband_model::{
    Actor, Effect, Error, Formation, KindId, Order, OrderId, Queueing, Relation, SquadId,
    SquadPlan, Stance, Team, UnitId,
};
use warband_orders::{Command, Persistent, Stored};

use crate::Game;
use crate::game::State;

/// Recordings hold these by name, so none is ever renamed or taken away.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Input {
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

impl State {
    /// Returns the number of the id that the input made, or 0 if it makes none.
    pub fn take(&mut self, input: &Input) -> Result<u64, Error> {
        let Self { world, orders, minds, fogs, .. } = self;
        match *input {
            Input::Order(actor, order, queueing) => {
                return orders.give(world, actor, order, queueing).map(OrderId::number);
            }
            Input::Command(actor, ref command, queueing) => {
                return orders.give_stored(world, actor, command, queueing).map(OrderId::number);
            }
            Input::SpawnSquad(ref plan) => return world.spawn_squad(plan).map(SquadId::number),
            Input::SpawnUnit(kind, team, at) => {
                return world.spawn_unit(kind, team, at, 0).map(UnitId::number);
            }
            Input::FormSquad(ref name, ref units) => {
                return world.form_squad(name, units).map(SquadId::number);
            }
            Input::Cancel(actor, order) => orders.cancel(actor, order),
            Input::Effect(effect) => world.queue(effect),
            Input::Paint(area, terrain) => world.paint(area, terrain),
            Input::Relation(one, other, relation) => world.set_relation(one, other, relation),
            Input::JoinSquad(squad, ref units) => world.join_squad(squad, units),
            Input::Formation(squad, ref formation) => world.set_formation(squad, formation.clone()),
            Input::Stance(squad, stance) => world.set_stance(squad.into(), stance),
            Input::UnitStance(unit, stance) => world.set_stance(unit.into(), stance),
            Input::OrderSelection(ref units, order, queueing) => {
                orders.give_to_selection(world, units, order, queueing).map(drop)
            }
            Input::Tag(unit, tag) => world.set_tag(unit, tag),
            Input::State(ref state) => orders.set_state(state),
            Input::Budgets { path, field } => world.set_budgets(path, field),
            Input::Controls(unit, controls) => {
                warband_ai::control(minds.as_mut(), world, unit, controls)
            }
            Input::TrackFog(team, is_tracked) => {
                fogs.track(world, team, is_tracked);
                Ok(())
            }
        }
        .map(|()| 0)
    }
}

/// Inputs. One that is refused changes nothing.
impl Game {
    /// Gives a unit or squad an order in place of its whole queue. A squad's order also clears its
    /// members' own queues.
    pub fn order(&mut self, actor: impl Into<Actor>, order: Order) -> Result<OrderId, Error> {
        self.queue_order(actor, order, Queueing::Replace)
    }

    /// Gives a unit or squad an order at a chosen place in its queue.
    pub fn queue_order(
        &mut self,
        actor: impl Into<Actor>,
        order: Order,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        self.input(Input::Order(actor.into(), order, queueing)).map(OrderId::from_number)
    }

    /// Gives an order to any list of units, as a player does with a box and a click. Returns each
    /// group that got it, with the id of its order.
    ///
    /// A whole squad is ordered as it is, and one member of it alone. Several members become a squad of
    /// their own, so that they march in formation. Unless the order replaces their queue, they take a
    /// copy of their old squad's along, under new ids. Groups that are sent to one place stand side by
    /// side there, with those that have no melee behind. Units that are gone, structures that would have
    /// to move and the order's own target are left out.
    pub fn order_selection(
        &mut self,
        units: &[UnitId],
        order: Order,
        queueing: Queueing,
    ) -> Result<Vec<(Actor, OrderId)>, Error> {
        let State { world, orders, .. } = &mut self.state;
        let given = orders.give_to_selection(world, units, order, queueing)?;
        self.note_input(Input::OrderSelection(units.into(), order, queueing));
        Ok(given)
    }

    /// Gives a unit or squad a command of a type in the game's [`Extensions`](crate::Extensions).
    pub fn command(
        &mut self,
        actor: impl Into<Actor>,
        command: impl Command,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        self.input(Input::Command(actor.into(), Stored::new(&command)?, queueing))
            .map(OrderId::from_number)
    }

    /// Takes one order out of a queue, and leaves the rest.
    pub fn cancel(&mut self, actor: impl Into<Actor>, order: OrderId) -> Result<(), Error> {
        self.input(Input::Cancel(actor.into(), order)).map(drop)
    }

    /// Makes a squad and its members.
    pub fn spawn_squad(&mut self, plan: &SquadPlan) -> Result<SquadId, Error> {
        self.input(Input::SpawnSquad(plan.clone())).map(SquadId::from_number)
    }

    /// Makes one unit in a squad of its own: a structure at the point if it
    /// [can be placed](crate::WorldView::can_place) there, any other on the nearest free ground.
    pub fn spawn_unit(&mut self, kind: &str, team: Team, at: Vec2) -> Result<UnitId, Error> {
        let kind =
            self.state.world.rules().kind_id(kind).ok_or_else(|| Error::NoSuchKind(kind.into()))?;
        self.input(Input::SpawnUnit(kind, team, at)).map(UnitId::from_number)
    }

    /// Queues an effect, such as damage or a removal, for the next step.
    pub fn apply(&mut self, effect: Effect) -> Result<(), Error> {
        self.input(Input::Effect(effect)).map(drop)
    }

    /// Changes terrain. Units under a new wall are moved out at the start of the next step.
    pub fn paint(&mut self, area: Area, terrain: Terrain) -> Result<(), Error> {
        self.input(Input::Paint(area, terrain)).map(drop)
    }

    /// Changes how two different teams stand to each other.
    pub fn set_relation(
        &mut self,
        one: Team,
        other: Team,
        relation: Relation,
    ) -> Result<(), Error> {
        self.input(Input::Relation(one, other, relation)).map(drop)
    }

    /// Takes units of one team out of their squads and makes a new one of them, with no orders and
    /// the first one's formation and stance. This is also how a squad is split.
    pub fn form_squad(&mut self, name: &str, units: &[UnitId]) -> Result<SquadId, Error> {
        self.input(Input::FormSquad(name.into(), units.into())).map(SquadId::from_number)
    }

    /// Moves units into a squad of their team, whose orders they take up. This is also how squads
    /// are merged: one that loses its last member is gone.
    pub fn join_squad(&mut self, squad: SquadId, units: &[UnitId]) -> Result<(), Error> {
        self.input(Input::JoinSquad(squad, units.into())).map(drop)
    }

    /// Changes a squad's shape, for the march it is on and all later ones.
    pub fn set_formation(&mut self, squad: SquadId, formation: Formation) -> Result<(), Error> {
        self.input(Input::Formation(squad, formation)).map(drop)
    }

    /// Changes when a squad fights, and so all its members.
    pub fn set_stance(&mut self, squad: SquadId, stance: Stance) -> Result<(), Error> {
        self.input(Input::Stance(squad, stance)).map(drop)
    }

    /// Changes when one unit fights, until its squad's stance is next set.
    pub fn set_unit_stance(&mut self, unit: UnitId, stance: Stance) -> Result<(), Error> {
        self.input(Input::UnitStance(unit, stance)).map(drop)
    }

    /// Marks a unit with a number of the host's own, which is saved with it.
    pub fn set_tag(&mut self, unit: UnitId, tag: u64) -> Result<(), Error> {
        self.input(Input::Tag(unit, tag)).map(drop)
    }

    /// Sets the game's own state of a type in its [`Extensions`](crate::Extensions).
    pub fn set_state<T: Persistent>(&mut self, state: &T) -> Result<(), Error> {
        self.input(Input::State(Stored::new(state)?)).map(drop)
    }

    /// Changes [`Settings::path_budget`](crate::Settings::path_budget) and
    /// [`Settings::field_budget`](crate::Settings::field_budget). Each is from 1, or `None` to suit it
    /// to the number of units.
    pub fn set_budgets(&mut self, path: Option<u32>, field: Option<u32>) -> Result<(), Error> {
        self.input(Input::Budgets { path, field }).map(drop)
    }

    /// Starts or stops keeping a team's [fog of war](Self::fog). Teams that are not tracked cost
    /// nothing, and stopping forgets what was explored. The fog is saved and hashed, so all peers
    /// must track the same teams.
    pub fn track_fog(&mut self, team: Team, is_tracked: bool) -> Result<(), Error> {
        self.input(Input::TrackFog(team, is_tracked)).map(drop)
    }

    /// Sets the stick, aim and buttons that a unit's behaviour tree reads, until they are set again.
    pub fn set_controls(&mut self, unit: UnitId, controls: Controls) -> Result<(), Error> {
        self.input(Input::Controls(unit, controls)).map(drop)
    }

    pub(crate) fn input(&mut self, input: Input) -> Result<u64, Error> {
        let made = self.state.take(&input)?;
        self.note_input(input);
        Ok(made)
    }
}
