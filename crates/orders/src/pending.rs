//! Where orders are checked and numbered, before they join a queue.

use warband_model::{Actor, Error, Order, OrderId, Queueing};
use warband_units::World;

use crate::entry::Entry;
use crate::persistent::States;
use crate::validation::check_order;
use crate::{AnyCommand, Extensions, built_in};

/// The game's own code and state, and the orders that wait while the queues are running.
#[derive(Clone)]
pub(crate) struct PendingOrders {
    pub states: States,
    pub extensions: Extensions,
    pub next_id: u64,
    pub accepted: Vec<(Actor, Queueing, Entry<AnyCommand>)>,
}

impl PendingOrders {
    pub fn accept_order(
        &mut self,
        world: &World,
        actor: Actor,
        order: Order,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        world.check_actor(actor)?;
        check_order(world, Some(actor), order)?;
        let queueing = if order == Order::Stop { Queueing::Replace } else { queueing };
        Ok(self.file(actor, queueing, Some(order), built_in::command_for(order)))
    }

    pub fn accept(
        &mut self,
        world: &World,
        actor: Actor,
        command: AnyCommand,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        world.check_actor(actor)?;
        self.extensions.check_command(&command)?;
        Ok(self.file(actor, queueing, None, command))
    }

    pub fn file(
        &mut self,
        actor: Actor,
        queueing: Queueing,
        order: Option<Order>,
        command: AnyCommand,
    ) -> OrderId {
        let id = OrderId::from_number(self.next_id);
        self.next_id += 1;
        self.accepted.push((actor, queueing, Entry { id, order, command }));
        id
    }
}
