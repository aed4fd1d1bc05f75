//! The form for an order, whether a squad or a spawner has it.

use egui::Ui;
use glam::Vec2;
use warband_model::Order;
use warband_model::limits::MAX_SECONDS;
use warband_scenario::{Scenario, ScriptedOrder};

use super::marks::{point_of, target_of};
use super::widgets::{Form, choice, number};
use crate::point_value;

/// The keys that belong to one built-in order or another.
pub(super) const ORDER_KEYS: [&str; 9] =
    ["order", "to", "facing", "width", "target", "range", "seconds", "force", "last_seen"];
const NAMES: [&str; 9] =
    ["move", "attack_move", "attack", "patrol", "follow", "approach", "hold", "stop", "wait"];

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
    form: &mut Form,
    scenario: &Scenario,
    own: &str,
    order: Option<&ScriptedOrder>,
    optional: bool,
) {
    let others = scenario.squads.iter().map(|squad| squad.name.as_str());
    let others = others.filter(|&name| !name.is_empty() && name != own);
    let target = order.and_then(|order| target_of(scenario, order));
    let point = order.and_then(point_of);

    let names = optional.then_some("none").into_iter().chain(NAMES);
    if let Some(name) = choice(form.ui, "Order", order.map_or("none", name_of), names) {
        let goal = point.or(target.map(|it| it.placement.centre()));
        let squad = target.map(|squad| squad.name.as_str()).or(others.clone().next());
        form.change.unset.extend(ORDER_KEYS);
        form.put("order", Some(name).filter(|&name| name != "none"));
        match name {
            "none" | "hold" | "stop" => {}
            "wait" => form.put("seconds", Some(1)),
            "attack" | "follow" | "approach" => form.put("target", squad),
            _ => form.put("to", Some(point_value(goal.unwrap_or(scenario.map.bounds().centre())))),
        }
    }
    if let Some(target) = target {
        form.choice("Target", "target", &target.name, others);
    }
    if let Some(point) = point {
        let moved = point_form(form.ui, ["To x", "To y"], point, scenario);
        form.put("to", moved.map(point_value));
    }
    if let Some(&ScriptedOrder::Plain(Order::Wait(seconds))) = order {
        form.real("Seconds", "seconds", seconds, 0.0..=MAX_SECONDS);
    }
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
