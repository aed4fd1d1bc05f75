//! Everything that a host can change. Each change is an input, so that it can be recorded.

use glam::Vec2;
use warband_grid::{Area, Terrain};
use warband_model::{
    Actor, Controls, Effect, Error, Formation, Order, OrderId, Queueing, Relation, SquadId,
    SquadPlan, Stance, Team, UnitId,
};
use warband_orders::{Command, Input, Orders, Persistent, QueuedOrder, Stored};
use warband_units::Fog;

use crate::Game;
use crate::game::State;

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

    warband_orders::shared_face!();

    /// Changes the game's own state of this type in place, and returns what `change` does.
    pub fn update_state<T: Persistent, R>(
        &mut self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Error> {
        let state =
            self.state.orders.state_mut().ok_or_else(|| Error::NoSuchState(T::NAME.into()))?;
        if self.recording.is_none() {
            return Ok(change(state));
        }
        let mut changed = state.clone();
        let result = change(&mut changed);
        self.set_state(&changed).map(|()| result)
    }

    /// Sets the stick, aim and buttons that a unit's behaviour tree reads, until they are set again.
    pub fn set_controls(&mut self, unit: UnitId, controls: Controls) -> Result<(), Error> {
        self.input(Input::Controls(unit, controls)).map(drop)
    }

    pub(crate) fn input(&mut self, input: Input) -> Result<u64, Error> {
        let State { world, orders, minds, .. } = &mut self.state;
        let made = orders.take(world, &input)?;
        if let Input::Controls(unit, controls) = input {
            warband_ai::control(minds.as_mut(), world, unit, controls)?;
        }
        self.note_input(input);
        Ok(made)
    }

    fn select(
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

    fn queues(&self) -> &Orders {
        &self.state.orders
    }
}
