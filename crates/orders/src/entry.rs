//! A command as it stands in a queue.

use serde::{Deserialize, Serialize};
use warband_command::Ending;
use warband_model::{Actor, Error, Event, Order, OrderId, Outcome, report};
use warband_units::Intent;

use crate::{AnyCommand, CommandContext, Progress, StopReason};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry<C> {
    pub id: OrderId,
    pub order: Option<Order>,
    pub command: C,
}

impl<C> Entry<C> {
    pub fn convert<D>(self, convert: impl Fn(&C) -> Result<D, Error>) -> Result<Entry<D>, Error> {
        Ok(Entry { id: self.id, order: self.order, command: convert(&self.command)? })
    }
}

impl warband_command::Command<CommandContext<'_>> for Entry<AnyCommand> {
    type Outcome = Outcome;

    fn init(&mut self, context: &mut CommandContext<'_>) {
        context.context.world.direct(context.actor, Some(Intent::Idle));
        self.command.hooks().on_init(context);
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.command.hooks().on_update(context)
    }

    fn stop(&mut self, context: &mut CommandContext<'_>, why: StopReason) {
        self.command.hooks().on_stop(context, why);
        context.context.world.direct(context.actor, None);
    }
}

pub(crate) fn end_of(entry: &Entry<AnyCommand>, actor: Actor, ending: Ending<Outcome>) -> Event {
    let outcome = match ending {
        Ending::Finished(outcome) => outcome,
        Ending::Cancelled => Outcome::Cancelled,
        Ending::Dropped => Outcome::Dropped,
    };
    report::order_ended(entry.id, actor, entry.command.name(), outcome)
}
