//! The queues, and the command phase that runs them.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use warband_command::{Ending, Queue};
use warband_model::limits::MAX_QUEUE;
use warband_model::{Actor, Error, Event, Order, OrderId, Queueing};
use warband_units::World;

use crate::entry::{Entry, end_of};
use crate::pending::PendingOrders;
use crate::persistent::States;
use crate::{
    AnyCommand, AnyVocabulary, Command, CommandContext, Context, Extensions, Persistent, Stored,
};

const MOST_SPARE_QUEUES: usize = 1024;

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
    /// Whether it is being carried out. One that has just been given begins in the next tick.
    pub is_running: bool,
}

/// Every queue that is not empty, and the game's own state.
#[derive(Clone)]
pub struct Orders {
    /// Units sort before squads, so a member whose last order ends rejoins its squad in that tick.
    pub(crate) queues: BTreeMap<Actor, Queue<Entry<AnyCommand>>>,
    pub(crate) pending: PendingOrders,
    /// While they are, new orders wait.
    are_running: bool,
    /// Working memory for the endings of one phase.
    ended: Vec<Event>,
    /// Idle queues, kept for their memory.
    spare_queues: Vec<Queue<Entry<AnyCommand>>>,
}

impl Orders {
    /// No orders yet.
    pub fn new(extensions: Extensions) -> Result<Self, Error> {
        extensions.check_names()?;
        Ok(Self {
            queues: BTreeMap::new(),
            are_running: false,
            ended: Vec::new(),
            spare_queues: Vec::new(),
            pending: PendingOrders {
                states: States::default(),
                extensions,
                next_id: 0,
                accepted: Vec::new(),
            },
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
        self.pending.accept_order(world, actor, order, queueing).inspect(|_| self.enqueue(world))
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
        let command = self.pending.extensions.read_command(command)?;
        self.pending.accept(world, actor, command, queueing).inspect(|_| self.enqueue(world))
    }

    /// Reads a registered command from a scenario's TOML table.
    pub fn parse(&self, name: &str, table: &str) -> Result<Stored, Error> {
        self.pending.extensions.parse_command(name, table)?.store()
    }

    /// What the game has added to the engine.
    pub fn extensions(&self) -> &Extensions {
        &self.pending.extensions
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
        let queue = self.queues.get(&actor);
        queue.into_iter().flat_map(Queue::iter).enumerate().map(move |(place, entry)| QueuedOrder {
            is_running: place == 0 && queue.is_some_and(Queue::is_running),
            id: entry.id,
            name: entry.command.name(),
            order: entry.order,
        })
    }

    /// Those of an actor's commands that are of one type.
    pub fn commands<T: Command>(&self, actor: Actor) -> impl Iterator<Item = (OrderId, &T)> {
        let entries = self.queues.get(&actor).into_iter().flat_map(Queue::iter);
        entries.filter_map(|entry| Some((entry.id, entry.command.downcast()?)))
    }

    /// The game's own state of this type, to change.
    pub fn state_mut<T: Persistent>(&mut self) -> Option<&mut T> {
        self.pending.states.get_mut()
    }

    /// The game's own state of this type.
    pub fn state<T: Persistent>(&self) -> Option<&T> {
        self.pending.states.get()
    }

    /// Sets the game's own state of a registered type.
    pub fn set_state(&mut self, state: &Stored) -> Result<(), Error> {
        self.pending.states.put(&state.name, self.pending.extensions.read_state(state)?);
        Ok(())
    }

    /// The command phase: every queue runs for one tick, but for those of the stunned.
    pub fn run(&mut self, world: &mut World) {
        self.advance(world, |world, actor| match actor {
            Actor::Unit(unit) => !(world.units().contains(unit) && world.is_stunned(unit)),
            Actor::Squad(_) => true,
        });
    }

    /// Ends the orders of those who are gone, so that they are reported in the tick of the death,
    /// and cancels those of units that have changed sides.
    pub fn bury(&mut self, world: &mut World) {
        for event in world.events() {
            if let Event::TeamChanged { unit, .. } = *event {
                self.queues.entry(unit.into()).and_modify(Queue::clear);
            }
        }
        self.advance(world, |world, actor| world.check_actor(actor).is_err());
    }

    fn advance(&mut self, world: &mut World, is_due: impl Fn(&World, Actor) -> bool) {
        self.are_running = true;
        if self.extensions().has_own_commands() {
            // Those may look into the other queues, so each is taken out only while it runs.
            let mut after = Unbounded;
            while let Some((&actor, queue)) =
                self.queues.range_mut((after, Unbounded)).find(|(actor, _)| is_due(world, **actor))
            {
                let mut queue = std::mem::take(queue);
                match self.run_queue(world, actor, &mut queue) {
                    true => self.queues.insert(actor, queue),
                    false => self.queues.remove(&actor),
                };
                after = Excluded(actor);
            }
        } else {
            let mut queues = std::mem::take(&mut self.queues);
            queues.retain(|&actor, queue| {
                !is_due(world, actor) || self.run_queue(world, actor, queue)
            });
            self.queues = queues;
        }
        self.are_running = false;
        self.ended.drain(..).for_each(|event| world.emit(event));
        self.enqueue(world);
    }

    /// Says whether anything is left in it.
    fn run_queue(
        &mut self,
        world: &mut World,
        actor: Actor,
        queue: &mut Queue<Entry<AnyCommand>>,
    ) -> bool {
        if world.check_actor(actor).is_err() {
            queue.clear();
        }
        let mut ended = std::mem::take(&mut self.ended);
        let mut context = CommandContext { context: Context { world, orders: self }, actor };
        queue.advance(&mut context, |entry, ending| ended.push(end_of(&entry, actor, ending)));
        self.ended = ended;
        world.mark_waypoint(actor, starts_with_waypoint(queue));
        if queue.is_idle() && self.spare_queues.len() < MOST_SPARE_QUEUES {
            self.spare_queues.push(std::mem::take(queue));
        }
        !queue.is_idle()
    }

    pub(crate) fn check_room(&self, actor: Actor, queueing: Queueing) -> Result<(), Error> {
        let full = queueing != Queueing::Replace
            && self.queues.get(&actor).is_some_and(|queue| queue.len() >= MAX_QUEUE);
        if full {
            Err(Error::TooMany { what: "orders in one queue", limit: MAX_QUEUE })
        } else {
            Ok(())
        }
    }

    /// Moves accepted orders into their queues, unless those are running.
    pub(crate) fn enqueue(&mut self, world: &mut World) {
        if self.are_running {
            return;
        }
        let mut accepted = std::mem::take(&mut self.pending.accepted);
        for (actor, queueing, entry) in accepted.drain(..) {
            if self.check_room(actor, queueing).is_err() {
                world.emit(end_of(&entry, actor, Ending::Dropped));
                continue;
            }
            if let (Actor::Squad(_), Queueing::Replace) = (actor, queueing) {
                for &member in world.members_of(&actor) {
                    self.queues.entry(member.into()).and_modify(Queue::clear);
                }
            }
            let queue = self
                .queues
                .entry(actor)
                .or_insert_with(|| self.spare_queues.pop().unwrap_or_default());
            match queueing {
                Queueing::Append => queue.append(entry),
                Queueing::Interrupt => queue.interrupt(entry),
                _ => queue.replace(entry),
            }
        }
        self.pending.accepted = accepted;
    }
}

/// Whether a move has another right behind it.
fn starts_with_waypoint(queue: &Queue<Entry<AnyCommand>>) -> bool {
    let mut orders = queue.iter().map(|entry| entry.order);
    let is_move = |order| matches!(order, Some(Some(Order::Move(_) | Order::AttackMove(_))));
    queue.len() > 1 && is_move(orders.next()) && is_move(orders.next())
}
