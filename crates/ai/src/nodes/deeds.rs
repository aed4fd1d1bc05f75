//! Nodes that queue effects and cues.

use glam::Vec2;
use warband_behavior::Status;
use warband_model::limits::{MAX_AMOUNT, MAX_SECONDS, MAX_TEAMS};
use warband_model::{CueId, Effect, Target, Team, UnitId, report};

use crate::filter::{Filter, Term};
use crate::heading::{Heading, turned};
use crate::reading::Result;
use crate::{Action, Cue, Reading, Thought, Vocabulary};

pub(super) fn register(vocabulary: Vocabulary) -> Vocabulary {
    vocabulary
        .action("CHANGE-ANIMATION", |node| node.cue(Cue::Animation).map(cue))
        .action("DISABLE-SHIELD", |_| Ok(shield(0.0)))
        .action("ENABLE-SHIELD", enable_shield)
        .action("HEAL", heal)
        .action("HURT", hurt)
        .action("PLAY-SAMPLE", |node| node.cue(Cue::Sample).map(cue))
        .action("REMOVE", |node| Ok(affect(node.filter()?, |_, unit| Effect::Remove { unit })))
        .action("SPAWN", spawn)
        .action("STRIKE", strike)
}

fn cue(cue: CueId) -> Action {
    Action::instant(move |thought| thought.world.emit(report::cue(thought.id, cue)))
}

/// Queues an effect for everyone that a mask means, and fails if that is nobody.
fn affect(
    filter: Filter,
    effect: impl Fn(&Thought, UnitId) -> Effect + Send + Sync + 'static,
) -> Action {
    Action::new(move |thought, _| {
        let units = thought.everyone(&filter).into_iter();
        (units.filter(|&unit| thought.apply(effect(thought, unit)).is_ok()).count() > 0).into()
    })
}

fn enable_shield(node: &mut Reading) -> Result<Action> {
    Ok(shield(node.optional_number("an amount", 0.0..=MAX_AMOUNT)?.unwrap_or(MAX_AMOUNT)))
}

fn shield(amount: f32) -> Action {
    let itself = Filter::any_of(&[Term::Itself]);
    affect(itself, move |_, unit| Effect::Shield { unit, amount, seconds: MAX_SECONDS })
}

fn heal(node: &mut Reading) -> Result<Action> {
    let (filter, amount) = (node.filter()?, node.number("an amount", 0.0..=MAX_AMOUNT)?);
    Ok(affect(filter, move |_, unit| Effect::Heal { unit, amount }))
}

fn hurt(node: &mut Reading) -> Result<Action> {
    let (filter, amount) = (node.filter()?, node.number("an amount", 0.0..=MAX_AMOUNT)?);
    Ok(affect(filter, move |thought, unit| Effect::Damage {
        unit,
        amount,
        source: Some(thought.id),
    }))
}

fn spawn(node: &mut Reading) -> Result<Action> {
    let (kind, filter) = (node.kind()?, node.filter_or(&[Term::Itself])?);
    let team = node
        .has_number()
        .then(|| node.whole("a team", 0..=u32::from(MAX_TEAMS) - 1))
        .transpose()?;
    Ok(affect(filter, move |thought, unit| {
        let team = team.map_or(thought.body().team, |number| Team::new(number as u8));
        Effect::Spawn { kind, team, at: thought.world.units().position[unit], tag: 0 }
    }))
}

fn strike(node: &mut Reading) -> Result<Action> {
    let (name, owner) = (node.word("the name of an attack")?, node.owner);
    let index = owner.attacks.iter().position(|attack| attack.name == name).ok_or_else(|| {
        let known = owner.attacks.iter().map(|attack| attack.name.as_str());
        node.error(format!("`{}` has no attack `{name}`", owner.name)).suggesting(name, known)
    })?;
    let (details, attack, settings) = (&owner.attacks[index], index as u8, node.world.settings());
    let (range, wind_up) = (details.range + owner.radius, settings.ticks(details.wind_up));
    let ticks = settings.ticks(details.cooldown).max(wind_up);
    let (heading, scatter) = (node.heading()?, node.optional_number("degrees", 0.0..=180.0)?);
    Ok(Action::new(move |thought, memory| {
        if memory.age == wind_up {
            let targets = match (&heading, scatter) {
                (Heading::Towards(filter), None) => {
                    thought.everyone(filter).into_iter().map(Target::Unit).collect()
                }
                _ => Vec::from_iter(ground_ahead(thought, &heading, range, scatter)),
            };
            if targets.is_empty() {
                return Status::Failure;
            }
            for target in targets {
                thought.apply(Effect::Strike { unit: thought.id, attack, target }).ok();
            }
        }
        if memory.age < ticks { Status::Running } else { Status::Success }
    }))
}

/// The point at the end of a range, or as far that way as the map goes.
fn ground_ahead(
    thought: &mut Thought,
    heading: &Heading,
    range: f32,
    scatter: Option<f32>,
) -> Option<Target> {
    let mut direction = thought.direction(heading)?;
    if let Some(degrees) = scatter {
        direction = turned(direction, degrees * (2.0 * thought.random_fraction() - 1.0));
    }
    let (here, bounds) = (thought.position(), thought.world.grid().bounds());
    let far_corner = Vec2::new(bounds.width as f32, bounds.height as f32);
    let room = Vec2::select(direction.cmpgt(Vec2::ZERO), far_corner - here, here) / direction.abs();
    Some(Target::Ground(here + direction * range.min(0.99 * room.min_element())))
}
