//! What an attack or an approach is after, and how far off that is.

use warband_model::{Actor, Destination, Target as Named, UnitId};
use warband_units::{Intent, MarchGoal, World};

use crate::target::{Reach, Target, is_fair_game};

/// The march that leads to the target of an attack or an approach.
pub(crate) fn march_for(intent: Intent) -> Option<MarchGoal> {
    match intent {
        Intent::Attack(Named::Ground(point)) => Some(MarchGoal::Reach(Destination::new(point))),
        Intent::Attack(target) => target.actor().map(MarchGoal::Follow),
        Intent::Approach { target, .. } => Some(MarchGoal::Follow(target.into())),
        Intent::ApproachArea { area, .. } => {
            Some(MarchGoal::Reach(Destination::new(area.centre())))
        }
        _ => None,
    }
}

/// The target that an actor's nearest unit can soonest go for, and in how many seconds of walking;
/// `None` if there is nothing left that any of them can. For structures alone, it is in 0.
pub(crate) fn nearest_target(
    world: &World,
    actor: Actor,
    first: UnitId,
    intent: Intent,
) -> Option<(f32, Target)> {
    let units = world.units();
    let forced = if let Intent::Attack(Named::Forced(actor)) = intent { Some(actor) } else { None };
    let nearest = |target: Actor, flying: bool| {
        let members = world.members_of(&target).iter().copied();
        let members = members.filter(|&member| {
            units.body[member].flying == flying && is_fair_game(world, first, forced, member)
        });
        let distance =
            |member: &UnitId| units.position[*member].distance_squared(units.position[first]);
        members
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|unit| Target::unit(world, unit))
    };
    let targets = match intent {
        Intent::Attack(Named::Ground(point)) => [Some(Target::ground(point)), None],
        Intent::Attack(target) => [false, true].map(|air| nearest(target.actor()?, air)),
        Intent::ApproachArea { area, .. } => [Some(Target::tiles(area)), None],
        Intent::Approach { target, .. } => {
            [units.is_present(target).then(|| Target::unit(world, target)), None]
        }
        _ => return None,
    };
    let soonest = |target: Target| {
        let each =
            world.followers(&actor).filter_map(|unit| seconds_short(world, unit, &target, intent));
        each.reduce(f32::min)
            .map(|seconds| (if seconds.is_finite() { seconds } else { 0.0 }, target))
    };
    targets.into_iter().flatten().filter_map(soonest).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// How many seconds of walking a unit is out of range of a target; `None` if it cannot harm that.
pub(crate) fn seconds_short(
    world: &World,
    unit: UnitId,
    target: &Target,
    intent: Intent,
) -> Option<f32> {
    let range = match intent {
        Intent::Approach { range, .. } | Intent::ApproachArea { range, .. } => range,
        _ => Reach::against(world, unit, target)?.range.most,
    };
    let speed = world.kind_of(unit).speed;
    Some(if speed > 0.0 { (target.gap_to(world, unit) - range) / speed } else { f32::INFINITY })
}
