//! What comes out of the game.

use bevy_ecs::prelude::*;
use warband::{Actor, Error, Event, Outcome, ReplayError};

use crate::{Engine, Entities};

/// One of the game's events, as a message. Those that it names may have been despawned since.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameEvent {
    /// What happened.
    pub event: Event,
    /// The unit, squad or projectile that it happened to. For an attack or a hit, that is the attacker.
    pub entity: Option<Entity>,
    /// The target of an attack or a hit, a killer, or a new unit's squad.
    pub other: Option<Entity>,
}

/// A unit has died. Its observers run while it still has its components.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Died {
    /// The unit.
    pub entity: Entity,
    /// Who dealt the blow, unless that was nobody, or one who fell in an earlier tick.
    pub killer: Option<Entity>,
}

/// An order has left the queue of a unit or a squad. An order to a selection goes to squads,
/// wherever it can.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OrderEnded {
    /// Who had it.
    pub entity: Entity,
    /// Such as `move`.
    pub name: &'static str,
    /// How it ended.
    pub outcome: Outcome,
}

/// Something that was asked was not done. It is also logged as a warning.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Refused {
    /// What was to be spawned or despawned, or the first that was to get the order.
    pub entity: Option<Entity>,
    /// Why.
    pub fault: Fault,
}

/// Why something was [refused](Refused).
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The game's own reason.
    #[error(transparent)]
    Game(#[from] Error),
    /// An order names an entity that is no living unit or squad, or a squad where it takes a unit.
    #[error("{0} is gone, or is not what this takes")]
    Unfit(Entity),
    /// A scenario cannot be started.
    #[error("{0}")]
    Scenario(String),
    /// A recording is giving the inputs.
    #[error("a recording takes no orders until it has ended")]
    Replaying,
    /// A tick panicked in the background. Only a start, a load or a rollback brings a game back.
    #[error("the simulation has crashed")]
    Crashed,
}

/// A [replay](Engine::play) has come to its end, or has left its recording. The game is now paused.
#[derive(Message, Debug)]
pub struct ReplayEnded(pub Result<(), ReplayError>);

pub(crate) fn refuse(world: &mut World, entity: Option<Entity>, fault: Fault) {
    log::warn!("{fault}");
    world.write_message(Refused { entity, fault });
}

pub(crate) fn announce(
    engine: Res<Engine>,
    entities: Res<Entities>,
    mut messages: MessageWriter<GameEvent>,
    mut commands: Commands,
) {
    for &event in engine.game().into_iter().flat_map(warband::Game::events) {
        let [mut entity, other] = actors_of(event).map(|actor| entities.get(actor?));
        match (event, entity) {
            (Event::Died { .. }, Some(entity)) => commands.trigger(Died { entity, killer: other }),
            (Event::OrderEnded { name, outcome, .. }, Some(entity)) => {
                commands.trigger(OrderEnded { entity, name, outcome });
            }
            (Event::Impact { projectile: Some(shot), .. }, _) => entity = entities.projectile(shot),
            _ => {}
        }
        messages.write(GameEvent { event, entity, other });
    }
}

fn actors_of(event: Event) -> [Option<Actor>; 2] {
    match event {
        Event::Spawned { unit, squad, .. } => [Some(unit.into()), Some(squad.into())],
        Event::Died { unit, killer: other, .. } | Event::Attack { from: unit, to: other, .. } => {
            [Some(unit.into()), other.map(Actor::from)]
        }
        Event::Hit { from, to, .. } => [Some(from.into()), Some(to.into())],
        Event::TeamChanged { unit, .. }
        | Event::Transformed { unit, .. }
        | Event::NoRoom { unit, .. }
        | Event::Removed { unit, .. }
        | Event::Cue { unit, .. } => [Some(unit.into()), None],
        Event::OrderRefused { squad, .. } => [Some(squad.into()), None],
        Event::OrderEnded { actor, .. } => [Some(actor), None],
        _ => [None; 2],
    }
}
