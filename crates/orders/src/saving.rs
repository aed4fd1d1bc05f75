//! The queues and the game's own state in a save.

use serde::{Deserialize, Serialize};
use warband_command::Queue;
use warband_model::limits::MAX_QUEUE;
use warband_model::{Actor, Error};
use warband_units::World;
use warband_units::facts::{can_count_on, require};

use crate::entry::Entry;
use crate::validation::check_intent;
use crate::{AnyCommand, Extensions, Orders, Stored};

/// [`Orders`] in their saved form.
#[derive(Serialize, Deserialize)]
pub struct StoredOrders {
    queues: Vec<(Actor, Queue<Entry<Stored>>)>,
    states: Vec<Stored>,
    next_id: u64,
}

impl Orders {
    /// The saved form.
    pub fn store(&self) -> Result<StoredOrders, Error> {
        let queues = self.queues.iter().map(|(&actor, queue)| {
            Ok((actor, queue.clone().try_map(|entry| entry.convert(AnyCommand::store))?))
        });
        Ok(StoredOrders {
            queues: queues.collect::<Result<_, Error>>()?,
            states: self.pending.states.store()?,
            next_id: self.pending.next_id,
        })
    }

    /// The reverse of [`Self::store`].
    pub fn restore(stored: StoredOrders, extensions: Extensions) -> Result<Self, Error> {
        let mut orders = Self::new(extensions)?;
        orders.pending.next_id = stored.next_id;
        stored.states.iter().try_for_each(|state| orders.set_state(state))?;
        for (actor, queue) in stored.queues {
            let queue = queue.try_map(|entry| {
                entry.convert(|command| orders.pending.extensions.read_command(command))
            })?;
            orders.queues.insert(actor, queue);
        }
        Ok(orders)
    }

    /// Refuses queues and intents that no game could have come to.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        require(can_count_on(self.pending.next_id), "orders")?;
        require(self.queues.values().all(|queue| queue.len() <= MAX_QUEUE), "orders")?;
        let squads = world.squads().iter().map(|(squad, _)| Actor::from(squad));
        squads.chain(world.units().ids().map(Actor::from)).try_for_each(|actor| {
            world
                .directive(actor)
                .map_or(Ok(()), |given| check_intent(world, Some(actor), given.intent))
        })
    }
}
