//! Orders that name entities.

use bevy_ecs::prelude::*;
use warband::{Actor, Order, Queueing, Target};

use crate::engine::input;
use crate::events::refuse;
use crate::{Engine, Fault, Squad, Unit};

/// An order, whose target may be an entity. The variants are as those of [`Order`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EntityOrder {
    /// One that names no entity. Its points are [in tiles](crate::Space::to_tiles).
    Plain(Order),
    /// Fight a unit or a squad.
    Attack(Entity),
    /// The same, even if that is neutral or a friend.
    ForceAttack(Entity),
    /// Stay near a unit or a squad.
    Follow(Entity),
    /// Attack a unit while it is seen.
    Hunt(Entity),
    /// Get within so many tiles of a unit.
    Approach(Entity, f32),
}

/// A command that gives an order.
#[derive(Clone, Debug)]
pub struct GiveOrder {
    receivers: Vec<Entity>,
    order: EntityOrder,
    queueing: Queueing,
    is_selection: bool,
}

impl GiveOrder {
    /// An order in place of the queue of a unit or a squad.
    pub fn new(to: Entity, order: impl Into<EntityOrder>) -> Self {
        Self { is_selection: false, ..Self::selection([to], order) }
    }

    /// The same for any units and squads, [as a player gives it](warband::Game::order_selection).
    /// Those that are gone, or cannot obey, are left out.
    pub fn selection(to: impl IntoIterator<Item = Entity>, order: impl Into<EntityOrder>) -> Self {
        let (receivers, order) = (Vec::from_iter(to), order.into());
        Self { receivers, order, queueing: Queueing::Replace, is_selection: true }
    }

    /// The same at another place in the queue.
    #[must_use]
    pub fn queueing(self, queueing: Queueing) -> Self {
        Self { queueing, ..self }
    }

    fn give(self, world: &mut World) {
        let Some(&first) = self.receivers.first() else { return };
        let actors = Vec::from_iter(self.receivers.iter().filter_map(|&it| actor(world, it).ok()));
        let order = match self.order.resolve(world) {
            Ok(_) if actors.is_empty() => return refuse(world, Some(first), Fault::Unfit(first)),
            Ok(order) => order,
            Err(fault) => return refuse(world, Some(first), fault),
        };
        input(world, Some(first), |game, _| {
            if !self.is_selection {
                return Ok(game.queue_order(actors[0], order, self.queueing).map(drop)?);
            }
            let mut units = Vec::new();
            for actor in actors {
                match actor {
                    Actor::Unit(unit) => units.push(unit),
                    Actor::Squad(squad) => {
                        let members =
                            game.world().squad(squad).into_iter().flat_map(|it| it.members());
                        units.extend(members.map(|unit| unit.id()));
                    }
                }
            }
            Ok(game.order_selection(&units, order, self.queueing).map(drop)?)
        });
    }
}

impl Command for GiveOrder {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_mut::<Engine>().later(|world| self.give(world));
    }
}

impl From<Order> for EntityOrder {
    fn from(order: Order) -> Self {
        Self::Plain(order)
    }
}

impl EntityOrder {
    fn resolve(self, world: &World) -> Result<Order, Fault> {
        let unit = |entity| world.get::<Unit>(entity).map(|it| it.id()).ok_or(Fault::Unfit(entity));
        Ok(match self {
            Self::Plain(order) => order,
            Self::Attack(target) => Order::Attack(match actor(world, target)? {
                Actor::Unit(unit) => Target::Unit(unit),
                Actor::Squad(squad) => Target::Squad(squad),
            }),
            Self::ForceAttack(target) => Order::Attack(Target::Forced(actor(world, target)?)),
            Self::Follow(target) => Order::Follow(actor(world, target)?),
            Self::Hunt(target) => Order::Hunt(unit(target)?),
            Self::Approach(target, range) => Order::Approach { target: unit(target)?, range },
        })
    }
}

fn actor(world: &World, entity: Entity) -> Result<Actor, Fault> {
    let unit = world.get::<Unit>(entity).map(|unit| unit.id().into());
    unit.or_else(|| Some(world.get::<Squad>(entity)?.id().into())).ok_or(Fault::Unfit(entity))
}
