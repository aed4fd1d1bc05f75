//! The queues, and the command phase that runs them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warband_command::{Ending, Queue};
use warband_model::limits::{MAX_AMOUNT, MAX_QUEUE};
use warband_model::{Actor, Blow, Effect, Error, Event, Order, OrderId, Outcome, Queueing, report};
use warband_units::facts::{can_count_on, require};
use warband_units::{Intent, World};

use crate::persistent::States;
use crate::validation::{check_intent, check_order};
use crate::{
    AnyCommand, AnyVocabulary, CommandContext, Context, Extensions, Persistent, Progress,
    StopReason, Stored, built_in,
};

/// An order in a queue.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueuedOrder {
    /// The id that giving it returned.
    pub id: OrderId,
    /// The command's name, such as `move`.
    pub name: &'static str,
    /// The order as it was given, unless it is a command of the game's own.
    pub order: Option<Order>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry<C> {
    id: OrderId,
    order: Option<Order>,
    command: C,
}

impl<C> Entry<C> {
    fn convert<D>(self, convert: impl Fn(&C) -> Result<D, Error>) -> Result<Entry<D>, Error> {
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

/// All that commands and hooks can reach besides the world. Their orders wait here, since the
/// queues are busy running them.
#[derive(Clone)]
pub(crate) struct Desk {
    pub states: States,
    extensions: Extensions,
    next_id: u64,
    accepted: Vec<(Actor, Queueing, Entry<AnyCommand>)>,
}

impl Desk {
    pub fn accept_order(
        &mut self,
        world: &World,
        actor: Actor,
        order: Order,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        world.check_actor(actor)?;
        check_order(world, actor, order)?;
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
        self.extensions.check_command(command.name())?;
        Ok(self.file(actor, queueing, None, command))
    }

    fn file(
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

/// Every queue that is not empty, and the game's own state.
#[derive(Clone)]
pub struct Orders {
    /// Units sort before squads, so a member whose last order ends rejoins its squad in that tick.
    queues: BTreeMap<Actor, Queue<Entry<AnyCommand>>>,
    desk: Desk,
    /// Working memory for the endings of one phase.
    ended: Vec<Event>,
}

/// [`Orders`] in their saved form.
#[derive(Serialize, Deserialize)]
pub struct StoredOrders {
    queues: Vec<(Actor, Queue<Entry<Stored>>)>,
    states: Vec<Stored>,
    next_id: u64,
}

impl Orders {
    /// No orders yet.
    pub fn new(extensions: Extensions) -> Result<Self, Error> {
        extensions.check_names()?;
        Ok(Self {
            queues: BTreeMap::new(),
            ended: Vec::new(),
            desk: Desk { states: States::default(), extensions, next_id: 0, accepted: Vec::new() },
        })
    }

    /// Gives a built-in order.
    pub fn give(
        &mut self,
        world: &mut World,
        actor: Actor,
        order: Order,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        self.check_room(actor, if order == Order::Stop { Queueing::Replace } else { queueing })?;
        self.desk.accept_order(world, actor, order, queueing).inspect(|_| self.enqueue(world))
    }

    /// Gives a command of a registered type.
    pub fn give_stored(
        &mut self,
        world: &mut World,
        actor: Actor,
        command: &Stored,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        self.check_room(actor, queueing)?;
        let command = self.desk.extensions.read_command(command)?;
        self.desk.accept(world, actor, command, queueing).inspect(|_| self.enqueue(world))
    }

    /// Reads a registered command from a scenario's TOML table.
    pub fn parse(&self, name: &str, table: &str) -> Result<Stored, Error> {
        self.desk.extensions.parse_command(name, table)?.store()
    }

    /// What the game has added to the engine.
    pub fn extensions(&self) -> &Extensions {
        &self.desk.extensions
    }

    /// The game's own vocabulary of tree nodes, if it has one.
    pub fn vocabulary<T: AnyVocabulary>(&self) -> Option<&T> {
        self.extensions().vocabulary.as_ref()?.downcast_ref()
    }

    /// Takes one order out of an actor's queue.
    pub fn cancel(&mut self, actor: Actor, order: OrderId) -> Result<(), Error> {
        let queue = self.queues.get_mut(&actor);
        let found = queue.is_some_and(|queue| queue.cancel(|entry| entry.id == order));
        if found { Ok(()) } else { Err(Error::NoSuchOrder(order)) }
    }

    /// An actor's orders, the running one first.
    pub fn queue(&self, actor: Actor) -> impl Iterator<Item = QueuedOrder> + '_ {
        let entries = self.queues.get(&actor).into_iter().flat_map(Queue::iter);
        entries.map(|entry| QueuedOrder {
            id: entry.id,
            name: entry.command.name(),
            order: entry.order,
        })
    }

    /// The game's own state of this type.
    pub fn state<T: Persistent>(&self) -> Option<&T> {
        self.desk.states.get()
    }

    /// Sets the game's own state of a registered type.
    pub fn set_state(&mut self, state: &Stored) -> Result<(), Error> {
        self.desk.states.put(&state.name, self.desk.extensions.read_state(state)?);
        Ok(())
    }

    /// The command phase: every queue runs for one tick.
    pub fn run(&mut self, world: &mut World) {
        self.advance(world, |_, _| true);
    }

    /// Ends the orders of those who are gone, so that they are reported in the tick of the death,
    /// and cancels those of units that have changed sides.
    pub fn bury(&mut self, world: &mut World) {
        for event in &world.events {
            if let Event::TeamChanged { unit, .. } = *event {
                self.queues.entry(unit.into()).and_modify(Queue::clear);
            }
        }
        self.advance(world, |world, actor| world.check_actor(actor).is_err());
    }

    /// Runs the game's own hooks.
    pub fn run_hooks(&mut self, world: &mut World, events: &[Event]) {
        for index in 0..self.desk.extensions.hooks.len() {
            let hook = self.desk.extensions.hooks[index].clone();
            hook(&mut Context { world, desk: &mut self.desk }, events);
        }
        self.enqueue(world);
    }

    /// Reports each blow as a hit and queues its damage, by the game's own rule if it has one.
    pub fn deal_damage(&mut self, world: &mut World, blows: &[Blow]) {
        let rule = self.desk.extensions.damage_rule.clone();
        for blow @ &Blow { from, to, kind, attack, .. } in blows {
            let damage = match &rule {
                Some(rule) => rule(&mut Context { world, desk: &mut self.desk }, blow),
                None => blow.standard_damage(),
            };
            let damage = if damage > 0.0 { damage.min(MAX_AMOUNT) } else { 0.0 };
            world.events.push(report::hit(from, to, kind, attack, damage));
            world.effects.push(Effect::Damage { unit: to, amount: damage, source: Some(from) });
        }
    }

    /// The saved form.
    pub fn store(&self) -> Result<StoredOrders, Error> {
        let queues = self.queues.iter().map(|(&actor, queue)| {
            Ok((actor, queue.clone().try_map(|entry| entry.convert(AnyCommand::store))?))
        });
        Ok(StoredOrders {
            queues: queues.collect::<Result<_, Error>>()?,
            states: self.desk.states.store()?,
            next_id: self.desk.next_id,
        })
    }

    /// The reverse of [`Self::store`].
    pub fn restore(stored: StoredOrders, extensions: Extensions) -> Result<Self, Error> {
        let mut orders = Self::new(extensions)?;
        orders.desk.next_id = stored.next_id;
        stored.states.iter().try_for_each(|state| orders.set_state(state))?;
        for (actor, queue) in stored.queues {
            let queue = queue.try_map(|entry| {
                entry.convert(|command| orders.desk.extensions.read_command(command))
            })?;
            orders.queues.insert(actor, queue);
        }
        Ok(orders)
    }

    /// Refuses queues and intents that no game could have come to.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        require(can_count_on(self.desk.next_id), "orders")?;
        require(self.queues.values().all(|queue| queue.len() <= MAX_QUEUE), "orders")?;
        let squads = world.squads.iter().map(|(squad, _)| Actor::from(squad));
        squads.chain(world.units.ids().map(Actor::from)).try_for_each(|actor| {
            world.directive(actor).map_or(Ok(()), |given| check_intent(world, actor, given.intent))
        })
    }

    fn advance(&mut self, world: &mut World, is_due: impl Fn(&World, Actor) -> bool) {
        self.queues.retain(|&actor, queue| {
            if is_due(world, actor) {
                if world.check_actor(actor).is_err() {
                    queue.clear();
                }
                let mut context =
                    CommandContext { context: Context { world, desk: &mut self.desk }, actor };
                queue.advance(&mut context, |entry, ending| {
                    self.ended.push(end_of(&entry, actor, ending))
                });
            }
            !queue.is_idle()
        });
        world.events.append(&mut self.ended);
        self.enqueue(world);
    }

    fn check_room(&self, actor: Actor, queueing: Queueing) -> Result<(), Error> {
        let full = queueing != Queueing::Replace
            && self.queues.get(&actor).is_some_and(|queue| queue.len() >= MAX_QUEUE);
        if full {
            Err(Error::TooMany { what: "orders in one queue", limit: MAX_QUEUE })
        } else {
            Ok(())
        }
    }

    /// Moves accepted orders into their queues.
    fn enqueue(&mut self, world: &mut World) {
        for (actor, queueing, entry) in std::mem::take(&mut self.desk.accepted) {
            if self.check_room(actor, queueing).is_err() {
                world.events.push(end_of(&entry, actor, Ending::Dropped));
                continue;
            }
            if let (Actor::Squad(_), Queueing::Replace) = (actor, queueing) {
                for &member in world.members_of(&actor) {
                    self.queues.entry(member.into()).and_modify(Queue::clear);
                }
            }
            let queue = self.queues.entry(actor).or_default();
            match queueing {
                Queueing::Append => queue.append(entry),
                Queueing::Interrupt => queue.interrupt(entry),
                _ => queue.replace(entry),
            }
        }
    }
}

fn end_of(entry: &Entry<AnyCommand>, actor: Actor, ending: Ending<Outcome>) -> Event {
    let outcome = match ending {
        Ending::Finished(outcome) => outcome,
        Ending::Cancelled => Outcome::Cancelled,
        Ending::Dropped => Outcome::Dropped,
    };
    report::order_ended(entry.id, actor, entry.command.name(), outcome)
}
