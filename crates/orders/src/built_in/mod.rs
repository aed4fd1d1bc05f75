//! The built-in orders, one a file. They use nothing that a game's own commands cannot.

mod approach;
mod approach_area;
mod attack;
mod attack_move;
mod follow;
mod hold;
mod hunt;
mod move_to;
mod patrol;
mod stop;
mod wait;

use warband_model::{Order, Outcome};
use warband_units::{Intent, Status};

use crate::{AnyCommand, CommandContext, Extensions, Progress};

pub(crate) fn register(extensions: Extensions) -> Extensions {
    extensions
        .command::<approach::Approach>()
        .command::<approach_area::ApproachArea>()
        .command::<attack::Attack>()
        .command::<attack_move::AttackMove>()
        .command::<follow::Follow>()
        .command::<hold::Hold>()
        .command::<hunt::Hunt>()
        .command::<move_to::Move>()
        .command::<patrol::Patrol>()
        .command::<stop::Stop>()
        .command::<wait::Wait>()
}

pub(crate) fn command_for(order: Order) -> AnyCommand {
    match order {
        Order::Approach { target, range } => AnyCommand::new(approach::Approach { target, range }),
        Order::ApproachArea { area, range } => {
            AnyCommand::new(approach_area::ApproachArea { area, range })
        }
        Order::Attack(target) => AnyCommand::new(attack::Attack(target)),
        Order::AttackMove(destination) => AnyCommand::new(attack_move::AttackMove(destination)),
        Order::Follow(target) => AnyCommand::new(follow::Follow(target)),
        Order::Hold => AnyCommand::new(hold::Hold),
        Order::Hunt(target) => AnyCommand::new(hunt::Hunt::new(target)),
        Order::Move(destination) => AnyCommand::new(move_to::Move(destination)),
        Order::Patrol(point) => AnyCommand::new(patrol::Patrol::to(point)),
        Order::Wait(seconds) => AnyCommand::new(wait::Wait::seconds(seconds)),
        _ => AnyCommand::new(stop::Stop),
    }
}

/// Sets the intent of an order. That was checked when it was given, unless it came from a save.
fn pursue(context: &mut CommandContext<'_>, intent: Intent) {
    if context.intend(intent).is_err() {
        context.context.world.report(context.actor, Status::Unreachable);
    }
}

/// The progress of an order that is over when its intent is.
fn progress_of_intent(context: &CommandContext<'_>) -> Progress {
    match context.status() {
        Status::Underway => Progress::Running,
        Status::Unreachable => Progress::Finished(Outcome::Unreachable),
        Status::Blocked => Progress::Finished(Outcome::Blocked),
        _ => Progress::Finished(Outcome::Done),
    }
}
