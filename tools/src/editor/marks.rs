//! What the editor draws over the map: names, spawners, orders and problems.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind};
use glam::Vec2;
use warband_grid::{Area, Tile};
use warband_model::{Order, SquadPlan, Target};
use warband_scenario::{Entry, Scenario, ScriptedOrder};

use super::scene::{Scene, team_colour};
use crate::survey::anchor;
use crate::{Problem, Severity};

/// The place by which an entry is picked up.
pub(super) struct Handle {
    pub entry: Entry,
    pub at: Vec2,
    /// About how far it spreads, in tiles.
    pub reach: f32,
}

pub(super) fn plan_of(scenario: &Scenario, entry: Entry) -> Option<&SquadPlan> {
    match entry {
        Entry::Squad(index) => scenario.squads.get(index),
        Entry::Spawner(index) => scenario.spawners.get(index).map(|spawner| &spawner.squad),
        _ => None,
    }
}

/// The point that an order names.
pub(super) fn point_of(order: &ScriptedOrder) -> Option<Vec2> {
    match order {
        ScriptedOrder::Plain(Order::Move(to) | Order::AttackMove(to)) => Some(to.point),
        ScriptedOrder::Plain(Order::ApproachArea { area, .. }) => Some(area.centre()),
        ScriptedOrder::Plain(Order::Patrol(at) | Order::Attack(Target::Ground(at))) => Some(*at),
        _ => None,
    }
}

/// The squad that an order names.
pub(super) fn target_of<'s>(
    scenario: &'s Scenario,
    order: &ScriptedOrder,
) -> Option<&'s SquadPlan> {
    match *order {
        ScriptedOrder::Attack(squad)
        | ScriptedOrder::ForcedAttack(squad)
        | ScriptedOrder::Hunt(squad)
        | ScriptedOrder::Follow(squad)
        | ScriptedOrder::Approach { squad, .. } => scenario.squads.get(squad),
        _ => None,
    }
}

pub(super) fn handles(scenario: &Scenario) -> impl Iterator<Item = Handle> {
    let squads = (0..scenario.squads.len()).map(Entry::Squad);
    let plans =
        squads.chain((0..scenario.spawners.len()).map(Entry::Spawner)).filter_map(|entry| {
            let (plan, rules) = (plan_of(scenario, entry)?, &scenario.rules);
            let room = |(kind, count): &(String, u32)| {
                Some(rules.kind(rules.kind_id(kind)?)?.radius.powi(2) * *count as f32)
            };
            let reach = 1.6 * plan.units.iter().filter_map(room).sum::<f32>().sqrt();
            Some(Handle { entry, at: anchor(plan), reach })
        });
    plans.chain(scenario.orders.iter().enumerate().filter_map(|(index, timed)| {
        Some(Handle { entry: Entry::Order(index), at: point_of(&timed.order)?, reach: 0.6 })
    }))
}

/// Text on a dark plate, with the middle of its top edge at a point.
pub(super) fn label(painter: &Painter, top: Pos2, text: &str) {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), Color32::WHITE);
    let place = Align2::CENTER_TOP.anchor_size(top + egui::vec2(0.0, 3.0), text.size());
    painter.rect_filled(place.expand2(egui::vec2(3.0, 1.0)), 3.0, Color32::from_black_alpha(170));
    painter.galley(place.min, text, Color32::WHITE);
}

pub(super) fn paint_entries(
    painter: &Painter,
    scene: &Scene,
    scenario: &Scenario,
    selected: Option<Entry>,
) {
    for edit in &scenario.edits {
        let stroke = Stroke::new(1.0, Color32::LIGHT_YELLOW);
        painter.rect_stroke(scene.rect_of(edit.area), 0.0, stroke, StrokeKind::Inside);
    }
    let visible = scene.visible().grown(8);
    for handle in handles(scenario).filter(|it| visible.contains(Tile::containing(it.at))) {
        let (centre, radius) =
            (scene.to_screen(handle.at), (handle.reach * scene.scale()).max(4.0));
        let is_selected = selected == Some(handle.entry);
        if is_selected {
            painter.circle_stroke(centre, radius + 3.0, Stroke::new(2.0, Color32::WHITE));
        }
        let Some(plan) = plan_of(scenario, handle.entry) else { continue };
        let (colour, mut name) = (team_colour(plan.team), plan.name.clone());
        if let Entry::Spawner(index) = handle.entry {
            painter.circle(centre, radius, colour.gamma_multiply(0.4), Stroke::new(2.0, colour));
            painter.circle_stroke(centre, radius / 2.0, Stroke::new(2.0, colour));
            name += &format!(" at tick {}", scenario.spawners[index].tick);
        }
        if !name.is_empty() && (is_selected || scene.scale() >= 5.0) {
            label(painter, centre + egui::vec2(0.0, radius + 3.0), name.trim());
        }
    }
    paint_orders(painter, scene, scenario);
}

/// Each order is an arrow from where the one before it ends.
fn paint_orders(painter: &Painter, scene: &Scene, scenario: &Scenario) {
    let goal = |order| point_of(order).or_else(|| target_of(scenario, order).map(anchor));
    let arrow = |from: Vec2, to: Vec2, plan: &SquadPlan| {
        let (from, to) = (scene.to_screen(from), scene.to_screen(to));
        let (back, colour) = ((from - to).normalized() * 12.0, team_colour(plan.team));
        painter.line_segment([from, to + back], Stroke::new(3.5, Color32::from_black_alpha(90)));
        painter.line_segment([from, to + back], Stroke::new(1.5, colour));
        let head = vec![to, to + back + back.rot90() / 2.0, to + back - back.rot90() / 2.0];
        painter.add(Shape::convex_polygon(head, colour, Stroke::new(1.0, Color32::BLACK)));
    };
    let mut places: Vec<Vec2> = scenario.squads.iter().map(anchor).collect();
    let mut orders: Vec<_> = scenario.orders.iter().collect();
    orders.sort_by_key(|timed| timed.tick);
    for timed in orders {
        if let Some(to) = goal(&timed.order) {
            arrow(
                std::mem::replace(&mut places[timed.squad], to),
                to,
                &scenario.squads[timed.squad],
            );
        }
    }
    for spawner in &scenario.spawners {
        if let Some(to) = spawner.order.as_ref().and_then(goal) {
            arrow(anchor(&spawner.squad), to, &spawner.squad);
        }
    }
}

/// The edges of the tiles, once they are large enough to be aimed at.
pub(super) fn paint_grid(painter: &Painter, scene: &Scene, map: Area) {
    if scene.scale() < 20.0 {
        return;
    }
    let area = scene.visible().intersection(map);
    let (place, stroke) = (scene.rect_of(area), Stroke::new(1.0, Color32::from_black_alpha(36)));
    for column in 0..area.width {
        painter.vline(place.left() + column as f32 * scene.scale(), place.y_range(), stroke);
    }
    for row in 0..area.height {
        painter.hline(place.x_range(), place.top() + row as f32 * scene.scale(), stroke);
    }
}

pub(super) fn problem_colour(problem: &Problem) -> Color32 {
    match problem.severity {
        Severity::Error => Color32::from_rgb(255, 110, 100),
        Severity::Warning => Color32::from_rgb(240, 190, 60),
    }
}

pub(super) fn paint_problem(painter: &Painter, scene: &Scene, problem: &Problem) {
    let centre = scene.to_screen(problem.place);
    painter.circle(centre, 7.0, problem_colour(problem), Stroke::new(1.5, Color32::BLACK));
    painter.text(centre, Align2::CENTER_CENTER, "!", FontId::monospace(12.0), Color32::BLACK);
}
