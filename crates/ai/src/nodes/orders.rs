//! The node that gives a unit any order, and waits for its end.

use glam::Vec2;
use warband_behavior::Status;
use warband_model::{Order, OrderId, Queueing, Target, UnitId};

use crate::memory::Note;
use crate::reading::Result;
use crate::{Action, Reading, Thought};

pub(crate) fn order(node: &mut Reading) -> Result<Action> {
    let name = node.word("the name of an order")?;
    match name.to_lowercase().replace('-', "_").as_str() {
        "move" => to_place(node, Order::move_to),
        "attack_move" => to_place(node, Order::attack_move_to),
        "patrol" => to_place(node, Order::Patrol),
        "attack" => match node.optional_place() {
            Some(point) => Ok(plain(Order::Attack(Target::Ground(point)))),
            None => on_unit(node, |_, unit| Order::Attack(Target::Unit(unit))),
        },
        "follow" => on_unit(node, |_, unit| Order::Follow(unit.into())),
        "approach" => {
            let (filter, range) = (node.filter()?, node.distance()?);
            Ok(giving(move |thought| {
                let target = thought.nearest(&filter)?;
                thought.order(Order::Approach { target, range }).ok()
            }))
        }
        "hold" => Ok(plain(Order::Hold)),
        "stop" => Ok(plain(Order::Stop)),
        "wait" => {
            Ok(plain(Order::Wait(node.ticks()? as f32 * node.world.settings().tick_seconds())))
        }
        _ => custom(node, name),
    }
}

/// A command of the game's own, whose keys follow as the text of a TOML table.
fn custom(node: &mut Reading, name: &str) -> Result<Action> {
    let known = || node.orders.extensions().command_names();
    if !known().any(|known| known == name) {
        return Err(node
            .error(format!("unknown order `{name}`"))
            .suggesting(name, known().map(|name| name as &str)));
    }
    let keys = if node.is_empty() { "" } else { node.word("its keys, in quotes")? };
    let command = node.orders.parse(name, keys).map_err(|error| node.error(error))?;
    Ok(giving(move |Thought { orders, world, id, .. }| {
        orders.give_stored(world, (*id).into(), &command, Queueing::Replace).ok()
    }))
}

fn to_place(node: &mut Reading, order: fn(Vec2) -> Order) -> Result<Action> {
    match node.optional_place() {
        Some(point) => Ok(plain(order(point))),
        None if node.has_number() => {
            Err(node.error("a tree holds no coordinates: name the point in `[places]`"))
        }
        None => on_unit(node, move |thought, unit| order(thought.world.units().position[unit])),
    }
}

fn on_unit(
    node: &mut Reading,
    order: impl Fn(&Thought, UnitId) -> Order + Send + Sync + 'static,
) -> Result<Action> {
    let filter = node.filter()?;
    Ok(giving(move |thought| {
        let unit = thought.nearest(&filter)?;
        thought.order(order(thought, unit)).ok()
    }))
}

fn plain(order: Order) -> Action {
    giving(move |thought| thought.order(order).ok())
}

/// It runs as long as the order does, and takes the order back if it is interrupted.
fn giving(give: impl Fn(&mut Thought) -> Option<OrderId> + Send + Sync + 'static) -> Action {
    let action = Action::new(move |thought, memory| {
        let Note::Order(order) = memory.note else {
            let Some(order) = give(thought) else { return Status::Failure };
            memory.note = Note::Order(order);
            return Status::Running;
        };
        if thought.orders.queue(thought.id.into()).any(|queued| queued.id == order) {
            return Status::Running;
        }
        Status::from(thought.bearing.done == Some(order))
    });
    action.on_stop(|thought, memory| {
        if let Note::Order(order) = memory.note {
            thought.cancel(order);
        }
    })
}
