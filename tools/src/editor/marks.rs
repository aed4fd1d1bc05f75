//! What the editor draws over the map: names, spawners, areas, places, orders and problems.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use glam::Vec2;
use warband_client::clock_face;
use warband_client::hud::theme::GOLD;
use warband_grid::{Area, Tile};
use warband_model::{Order, Placement, SquadPlan, Target, Tick};
use warband_scenario::{EndCondition, Entry, Scenario, ScriptedOrder, Verdict};

use super::Subject;
use super::scene::{Scene, team_colour, terrain_colour};
use crate::{Problem, Severity};

/// The place by which something is picked up.
pub(super) struct Handle {
    pub subject: Subject,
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

pub(super) fn handles(scenario: &Scenario) -> Vec<Handle> {
    let handle = |entry, at, reach| Handle { subject: Subject::Entry(entry), at, reach };
    let mut handles = Vec::new();
    let squads = (0..scenario.squads.len()).map(Entry::Squad);
    for entry in squads.chain((0..scenario.spawners.len()).map(Entry::Spawner)) {
        let (Some(plan), rules) = (plan_of(scenario, entry), &scenario.rules) else { continue };
        let room = |(kind, count): &(String, u32)| {
            Some(rules.kind(rules.kind_id(kind)?)?.radius.powi(2) * *count as f32)
        };
        let reach = 1.6 * plan.units.iter().filter_map(room).sum::<f32>().sqrt();
        match pieces_of(scenario, plan) {
            Some(pieces) => handles.extend(pieces.iter().map(|&at| handle(entry, at, 0.55))),
            None => handles.push(handle(entry, plan.placement.centre(), reach)),
        }
    }
    for (index, timed) in scenario.orders.iter().enumerate() {
        handles.extend(point_of(&timed.order).map(|at| handle(Entry::Order(index), at, 0.6)));
    }
    handles.extend(areas(scenario).map(|(entry, area, _)| handle(entry, area.centre(), 1.0)));
    let places = scenario.places.values().enumerate();
    handles.extend(places.map(|(index, &at)| Handle {
        subject: Subject::Place(index),
        at,
        reach: 0.6,
    }));
    handles
}

/// Where each piece of a wall or a gate stands, if a squad is one.
pub(super) fn pieces_of<'s>(scenario: &Scenario, plan: &'s SquadPlan) -> Option<&'s [Vec2]> {
    let (Placement::Positions(points), [(kind, _)]) = (&plan.placement, &plan.units[..]) else {
        return None;
    };
    scenario.rules.kind(scenario.rules.kind_id(kind)?)?.is_structure().then_some(points)
}

fn areas(scenario: &Scenario) -> impl Iterator<Item = (Entry, Area, Color32)> {
    let edits = scenario.edits.iter().enumerate();
    let random = scenario.random_spawners.iter().enumerate();
    (edits.map(|(index, edit)| (Entry::Edit(index), edit.area, terrain_colour(edit.terrain))))
        .chain(
            random.map(|(index, it)| (Entry::RandomSpawner(index), it.area, team_colour(it.team))),
        )
}

/// A moment of a scenario, as minutes and seconds.
pub(super) fn time_of(scenario: &Scenario, tick: Tick) -> String {
    clock_face(tick.number(), scenario.settings.tick_seconds())
}

/// What stands under something on the map.
fn caption(scenario: &Scenario, subject: Subject) -> Option<String> {
    Some(match subject {
        Subject::Place(index) => scenario.places.keys().nth(index)?.clone(),
        Subject::Entry(Entry::Squad(index)) => {
            let plan =
                Some(&scenario.squads[index]).filter(|it| pieces_of(scenario, it).is_none())?;
            let mut endings = scenario.endings.iter();
            match endings
                .find(|it| it.condition == EndCondition::SquadDead(index))
                .map(|it| it.verdict)
            {
                Some(Verdict::Victory) => format!("{}: destroy to win", plan.name),
                Some(_) => format!("{}: must not fall", plan.name),
                None => plan.name.clone(),
            }
        }
        Subject::Entry(Entry::Spawner(index)) => {
            let spawner = &scenario.spawners[index];
            format!("{} at {}", spawner.squad.name, time_of(scenario, spawner.tick))
        }
        Subject::Entry(Entry::Edit(index)) => {
            format!("changes at {}", time_of(scenario, scenario.edits[index].tick))
        }
        Subject::Entry(Entry::RandomSpawner(index)) => {
            format!("{} at random", scenario.random_spawners[index].kind)
        }
        Subject::Entry(_) => return None,
    })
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
    selected: Option<Subject>,
) {
    for (entry, area, colour) in areas(scenario) {
        let opacity = if matches!(entry, Entry::Edit(_)) { 0.55 } else { 0.1 };
        let stroke = (1.5, colour.lerp_to_gamma(Color32::WHITE, 0.5));
        painter.add(scene.patch(area, colour.gamma_multiply(opacity), stroke));
    }
    let visible = scene.visible().grown(8);
    for Handle { subject, at, reach } in handles(scenario) {
        if !visible.contains(Tile::containing(at)) {
            continue;
        }
        let (centre, radius) = (scene.to_screen(at), (reach * scene.scale()).max(4.0));
        match subject {
            Subject::Entry(Entry::Spawner(index)) => {
                let colour = team_colour(scenario.spawners[index].squad.team);
                painter.circle(
                    centre,
                    radius,
                    colour.gamma_multiply(0.4),
                    Stroke::new(2.0, colour),
                );
                painter.circle_stroke(centre, radius / 2.0, Stroke::new(2.0, colour));
            }
            Subject::Place(_) => _ = painter.circle(centre, 5.0, GOLD, (1.5, Color32::BLACK)),
            Subject::Entry(_) => {}
        }
        if selected == Some(subject) {
            painter.circle_stroke(centre, radius + 3.0, Stroke::new(2.0, Color32::WHITE));
        }
        let is_shown =
            |text: &String| !text.is_empty() && (selected == Some(subject) || scene.scale() >= 5.0);
        if let Some(text) = caption(scenario, subject).filter(is_shown) {
            label(painter, centre + egui::vec2(0.0, radius + 3.0), text.trim());
        }
    }
    paint_orders(painter, scene, scenario);
}

/// Each order is an arrow from where the one before it ends.
fn paint_orders(painter: &Painter, scene: &Scene, scenario: &Scenario) {
    let goal = |order| {
        point_of(order).or_else(|| target_of(scenario, order).map(|it| it.placement.centre()))
    };
    let arrow = |from: Vec2, to: Vec2, plan: &SquadPlan| {
        let (from, to) = (scene.to_screen(from), scene.to_screen(to));
        let (back, colour) = ((from - to).normalized() * 12.0, team_colour(plan.team));
        painter.line_segment([from, to + back], Stroke::new(3.5, Color32::from_black_alpha(90)));
        painter.line_segment([from, to + back], Stroke::new(1.5, colour));
        let head = vec![to, to + back + back.rot90() / 2.0, to + back - back.rot90() / 2.0];
        painter.add(Shape::convex_polygon(head, colour, Stroke::new(1.0, Color32::BLACK)));
    };
    let mut places: Vec<Vec2> = scenario.squads.iter().map(|it| it.placement.centre()).collect();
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
            arrow(spawner.squad.placement.centre(), to, &spawner.squad);
        }
    }
}

/// The edges of the tiles, once they are large enough to be aimed at.
pub(super) fn paint_grid(painter: &Painter, scene: &Scene, map: Area) {
    if scene.scale() < 20.0 {
        return;
    }
    let area = scene.visible().intersection(map);
    let (low, high) = (area.first().corner(), area.last().corner() + 1.0);
    let columns =
        (area.x..area.x + area.width).map(|x| [low, high].map(|end| end.with_x(x as f32)));
    let rows = (area.y..area.y + area.height).map(|y| [low, high].map(|end| end.with_y(y as f32)));
    for ends in columns.chain(rows) {
        painter.line_segment(
            ends.map(|end| scene.to_screen(end)),
            (1.0, Color32::from_black_alpha(36)),
        );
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
