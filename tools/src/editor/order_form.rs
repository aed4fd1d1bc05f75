//! The form for an order, whether a squad or a spawner has it.

use egui::Ui;
use glam::Vec2;
use warband_model::Order;
use warband_model::limits::MAX_SECONDS;
use warband_scenario::{Scenario, ScriptedOrder};

use super::marks::{point_of, target_of};
use super::widgets::{choice, number};
use crate::{Fields, point_value};

/// The keys that belong to one built-in order or another.
pub(super) const ORDER_KEYS: [&str; 9] =
    ["order", "to", "facing", "width", "target", "range", "seconds", "force", "last_seen"];
const NAMES: [&str; 9] =
    ["move", "attack_move", "attack", "patrol", "follow", "approach", "hold", "stop", "wait"];

/// Keys to take out of an entry, and keys to set.
pub(super) type Change = (&'static [&'static str], Fields);

pub(super) fn name_of(order: &ScriptedOrder) -> &str {
    match order {
        ScriptedOrder::Plain(Order::Move(_)) => "move",
        ScriptedOrder::Plain(Order::AttackMove(_)) => "attack_move",
        ScriptedOrder::Plain(Order::Attack(_))
        | ScriptedOrder::Attack(_)
        | ScriptedOrder::ForcedAttack(_)
        | ScriptedOrder::Hunt(_) => "attack",
        ScriptedOrder::Plain(Order::Patrol(_)) => "patrol",
        ScriptedOrder::Plain(Order::Hold) => "hold",
        ScriptedOrder::Plain(Order::Wait(_)) => "wait",
        ScriptedOrder::Plain(Order::ApproachArea { .. }) => "approach",
        ScriptedOrder::Plain(_) => "stop",
        ScriptedOrder::Follow(_) => "follow",
        ScriptedOrder::Approach { .. } => "approach",
        ScriptedOrder::Custom { name, .. } => name,
        _ => "other",
    }
}

/// Shows the order of the squad called `own`. Only where it is `optional` can it be taken away.
pub(super) fn order_form(
    ui: &mut Ui,
    scenario: &Scenario,
    own: &str,
    order: Option<&ScriptedOrder>,
    optional: bool,
) -> Option<Change> {
    let others = scenario.squads.iter().map(|squad| squad.name.as_str());
    let others = others.filter(|&name| !name.is_empty() && name != own);
    let target = order.and_then(|order| target_of(scenario, order));
    let point = order.and_then(point_of);
    let set = |key, value| (&[][..], vec![(key, value)]);

    let names = optional.then_some("none").into_iter().chain(NAMES);
    let mut change = choice(ui, "Order", order.map_or("none", name_of), names).map(|name| {
        let goal = point.or(target.map(crate::survey::anchor));
        let to = ("to", point_value(goal.unwrap_or(scenario.map.bounds().centre())));
        let squad = target.map(|squad| squad.name.as_str()).or(others.clone().next());
        let argument = match name {
            "none" => return (&ORDER_KEYS[..], Vec::new()),
            "hold" | "stop" => None,
            "wait" => Some(("seconds", 1.into())),
            "attack" | "follow" | "approach" => squad.map(|squad| ("target", squad.into())),
            _ => Some(to),
        };
        (&ORDER_KEYS[..], [("order", name.into())].into_iter().chain(argument).collect())
    });
    if let Some(target) = target {
        let chosen = choice(ui, "Target", &target.name, others);
        change = change.or(chosen.map(|name| set("target", name.into())));
    }
    if let Some(point) = point {
        let moved = point_form(ui, ["To x", "To y"], point, scenario);
        change = change.or(moved.map(|to| set("to", point_value(to))));
    }
    if let Some(&ScriptedOrder::Plain(Order::Wait(seconds))) = order {
        let seconds = number(ui, "Seconds", seconds.into(), 0.0..=f64::from(MAX_SECONDS));
        change = change.or(seconds.map(|seconds| set("seconds", seconds.into())));
    }
    change
}

pub(super) fn point_form(
    ui: &mut Ui,
    [x, y]: [&str; 2],
    point: Vec2,
    scenario: &Scenario,
) -> Option<Vec2> {
    let last = scenario.map.bounds().last().centre();
    let x = number(ui, x, point.x, 0.0..=last.x).map(|x| point.with_x(x));
    number(ui, y, point.y, 0.0..=last.y).map(|y| point.with_y(y)).or(x)
}
