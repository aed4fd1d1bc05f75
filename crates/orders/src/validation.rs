//! What makes an order or an intent acceptable.
//!
//! A target that is gone is no error, since the giver cannot always know: the order just ends.

use warband_model::limits::{MAX_FOOTPRINT, MAX_MAP_SIDE, MAX_REACH, MAX_SECONDS, MAX_SPEED};
use warband_model::{Actor, Destination, Error, InvalidValue, Order, Target};
use warband_units::{Intent, World};

/// A vector that was clamped to a length may come out this much longer.
const ROUNDING: f32 = 1e-3;

/// Refuses an order that the actor could never carry out. `None` is an actor that is yet to come.
pub fn check_order(world: &World, actor: Option<Actor>, order: Order) -> Result<(), Error> {
    let intent = match order {
        Order::Move(destination) | Order::AttackMove(destination) => Intent::Move(destination),
        Order::Patrol(point) => Intent::Move(Destination::new(point)),
        Order::Attack(target) => Intent::Attack(target),
        Order::Follow(target) => Intent::Follow(target),
        Order::Approach { target, range } => Intent::Approach { target, range },
        Order::ApproachArea { area, range } => Intent::ApproachArea { area, range },
        Order::Hunt(target) => Intent::Attack(Target::Unit(target)),
        Order::Wait(seconds) => {
            return Ok(InvalidValue::check("seconds", seconds, 0.0..=MAX_SECONDS)?);
        }
        _ => Intent::Idle,
    };
    check_intent(world, actor, intent)
}

pub(crate) fn check_intent(
    world: &World,
    actor: Option<Actor>,
    intent: Intent,
) -> Result<(), Error> {
    let other_than_actor =
        |target: Actor| if Some(target) == actor { Err(Error::TargetsItself) } else { Ok(()) };
    match intent {
        Intent::Move(destination) | Intent::AttackMove(destination) => {
            check_destination(world, destination)
        }
        Intent::Attack(Target::Ground(point)) => world.check_point(point),
        Intent::Attack(target) => target.actor().map_or(Ok(()), other_than_actor),
        Intent::Follow(target) => other_than_actor(target),
        Intent::Drive { velocity, facing } => {
            InvalidValue::check("velocity", velocity.length(), 0.0..=MAX_SPEED + ROUNDING)?;
            Ok(InvalidValue::check("facing", facing.length(), 0.999..=1.001)?)
        }
        Intent::Approach { target, range } => {
            InvalidValue::check("range", range, 0.0..=MAX_REACH)?;
            other_than_actor(target.into())
        }
        Intent::ApproachArea { area, range } => {
            for side in [area.width, area.height] {
                InvalidValue::check("area", side as f32, 1.0..=MAX_FOOTPRINT.into())?;
            }
            world.check_point(area.first().centre())?;
            world.check_point(area.last().centre())?;
            Ok(InvalidValue::check("range", range, 0.0..=MAX_REACH)?)
        }
        _ => Ok(()),
    }
}

fn check_destination(world: &World, destination: Destination) -> Result<(), Error> {
    if destination.facing.is_some_and(|facing| facing.try_normalize().is_none()) {
        return Err(
            InvalidValue::new("facing", "must be a finite direction other than (0, 0)").into()
        );
    }
    InvalidValue::check("width", destination.width.unwrap_or(0.0), 0.0..=MAX_MAP_SIDE as f32)?;
    world.check_point(destination.point)
}
