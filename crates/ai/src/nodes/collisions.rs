//! Nodes about running into things, and turning back from them.

use glam::Vec2;

use crate::contact::Contacts;
use crate::filter::{Filter, Term};
use crate::heading::greater_axis;
use crate::reading::Result;
use crate::{Action, Condition, Reading, Thought, Vocabulary};

pub(super) const SOLID: &[Term] = &[Term::Wall, Term::Obstacle];
const AXES: [(&str, Vec2); 2] = [("HORIZONTAL", Vec2::X), ("VERTICAL", Vec2::Y)];

pub(super) fn register(vocabulary: Vocabulary) -> Vocabulary {
    vocabulary
        .condition("IF-COLLIDED-HORIZONTAL", |node| if_collided(node, Vec2::X, ["LEFT", "RIGHT"]))
        .condition("IF-COLLIDED-VERTICAL", |node| if_collided(node, Vec2::Y, ["TOP", "BOTTOM"]))
        .condition("IF-STOPPED-BY", if_stopped_by)
        .action("FLIP-DIRECTION", flip_direction)
        .action("FLIP-DIRECTION-IF-COLLIDED", flip_direction_if_collided)
}

fn if_collided(node: &mut Reading, axis: Vec2, [low, high]: [&str; 2]) -> Result<Condition> {
    let sides = [(low, -axis), (high, axis)];
    let early_side = node.optional_choice(&sides);
    let filter = node.filter_or(SOLID)?;
    let side = if node.is_empty() { early_side } else { Some(node.choice(&sides)?) };
    Ok(Condition::new(move |thought| {
        let contacts = collisions_along(thought, &filter, axis, side);
        thought.notice(contacts.iter().filter_map(|contact| contact.unit));
        !contacts.is_empty()
    }))
}

fn if_stopped_by(node: &mut Reading) -> Result<Condition> {
    let filter = node.filter_or(SOLID)?;
    Ok(Condition::new(move |thought| {
        let stopper = thought.stopper(&filter);
        thought.notice(stopper.and_then(|contact| contact.unit));
        stopper.is_some()
    }))
}

fn flip_direction(node: &mut Reading) -> Result<Action> {
    let axes = if node.is_empty() { Vec2::ONE } else { node.choice(&AXES)? };
    Ok(Action::instant(move |thought| flip(thought, axes)))
}

fn flip_direction_if_collided(node: &mut Reading) -> Result<Action> {
    let (only, filter) = (node.optional_choice(&AXES), node.filter_or(SOLID)?);
    Ok(Action::instant(move |thought| {
        for (_, axis) in AXES.into_iter().filter(|&(_, axis)| only.is_none_or(|only| only == axis))
        {
            if !collisions_along(thought, &filter, axis, None).is_empty() {
                flip(thought, axis);
            }
        }
    }))
}

/// The collisions at either end of an axis, or at one side only.
fn collisions_along(
    thought: &mut Thought,
    filter: &Filter,
    axis: Vec2,
    side: Option<Vec2>,
) -> Contacts {
    let mut contacts = thought.collisions(filter);
    contacts.retain(|contact| {
        let at = greater_axis(contact.normal);
        side.map_or(at.abs() == axis, |side| at == side) && at.dot(thought.effort()) > 0.0
    });
    contacts
}

/// Mirrors the facing and the velocity along those axes whose part is 1.
fn flip(thought: &mut Thought, axes: Vec2) {
    let mirror = Vec2::ONE - 2.0 * axes;
    thought.facing *= mirror;
    thought.bearing.velocity *= mirror;
}
