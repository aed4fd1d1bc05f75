//! What commands and hooks may do.

use std::ops::{Deref, DerefMut};

use glam::Vec2;
use warband_grid::{Area, Terrain};
use warband_model::{
    Actor, Effect, Error, Formation, Order, OrderId, Queueing, Relation, SquadId, SquadPlan,
    Stance, Team, UnitId,
};
use warband_units::{Fog, Intent, SquadView, Status, UnitView, World, WorldView};

use crate::validation::check_intent;
use crate::{AnyCommand, Command, Input, Orders, Persistent, QueuedOrder, Stored};

/// Reads and changes the game as a host does, from a command, a hook or a damage rule. A running
/// command finds its own queue empty.
pub struct Context<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) orders: &'a mut Orders,
}

impl Context<'_> {
    /// The world as it stands.
    pub fn world(&self) -> WorldView<'_> {
        self.world.view()
    }

    crate::shared_face!();

    /// The game's own state of this type, to change.
    pub fn state_mut<T: Persistent>(&mut self) -> Option<&mut T> {
        self.orders.state_mut()
    }

    /// Gives a built-in order in place of the whole queue. It starts in the next tick.
    pub fn order(&mut self, actor: impl Into<Actor>, order: Order) -> Result<OrderId, Error> {
        self.queue_order(actor, order, Queueing::Replace)
    }

    /// Gives a built-in order at a chosen place in the queue. If the queue is full, it is dropped.
    pub fn queue_order(
        &mut self,
        actor: impl Into<Actor>,
        order: Order,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        let given = self.orders.pending.accept_order(self.world, actor.into(), order, queueing);
        given.inspect(|_| self.orders.enqueue(self.world))
    }

    /// Gives a command of a registered type, in the same way.
    pub fn command(
        &mut self,
        actor: impl Into<Actor>,
        command: impl Command,
        queueing: Queueing,
    ) -> Result<OrderId, Error> {
        let given = self.orders.pending.accept(
            self.world,
            actor.into(),
            AnyCommand::new(command),
            queueing,
        );
        given.inspect(|_| self.orders.enqueue(self.world))
    }

    /// The next number of the game's one seeded random sequence. All 64 bits are uniform.
    pub fn random(&mut self) -> u64 {
        self.world.random()
    }

    /// A number from 0 up to but not including 1, from the same sequence.
    pub fn random_fraction(&mut self) -> f32 {
        self.world.random_fraction()
    }

    fn input(&mut self, input: Input) -> Result<u64, Error> {
        self.orders.take(self.world, &input)
    }

    fn select(
        &mut self,
        units: &[UnitId],
        order: Order,
        queueing: Queueing,
    ) -> Result<Vec<(Actor, OrderId)>, Error> {
        self.orders.give_to_selection(self.world, units, order, queueing)
    }

    fn queues(&self) -> &Orders {
        self.orders
    }
}

/// A [`Context`] that also speaks for the unit or squad that a command was given to.
pub struct CommandContext<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) actor: Actor,
}

impl CommandContext<'_> {
    /// The unit that has the command, or the commander of the squad that has it. It is `None` once
    /// the receiver is gone: in a `stop`, or after a command has moved all of its squad into another.
    pub fn unit(&self) -> Option<UnitView<'_>> {
        match self.actor {
            Actor::Unit(unit) => self.world().unit(unit),
            Actor::Squad(squad) => self.world().squad(squad).map(SquadView::commander),
        }
    }

    /// Who has the command.
    pub fn actor(&self) -> Actor {
        self.actor
    }

    /// Sets what the receiver should do from now on. Its status starts again as underway.
    pub fn intend(&mut self, intent: Intent) -> Result<(), Error> {
        check_intent(self.context.world, Some(self.actor), intent)?;
        self.context.world.direct(self.actor, Some(intent));
        Ok(())
    }

    /// What the receiver was last told to do. It is idle at every `init`.
    pub fn intent(&self) -> Intent {
        self.context.world.directive(self.actor).map_or(Intent::Idle, |directive| directive.intent)
    }

    /// How far the intent has come.
    pub fn status(&self) -> Status {
        self.context
            .world
            .directive(self.actor)
            .map_or(Status::Underway, |directive| directive.status)
    }
}

impl<'a> Deref for CommandContext<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for CommandContext<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}
