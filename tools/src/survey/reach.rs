//! Whether squads can get where they are sent.

use std::collections::HashSet;

use glam::Vec2;
use warband_astar::PathFinder;
use warband_grid::{Area, Grid, NavLayer, Tile};
use warband_model::{Order, SquadId, Target};
use warband_scenario::{Entry, Scenario, ScriptedOrder};
use warband_units::{UnitView, World};

use super::problem::{Fault, Problem, called};
use super::{mobility, nav_layer_of};

/// A place, and how near to it is near enough.
#[derive(Clone, Copy)]
struct Goal {
    point: Vec2,
    within: f32,
    /// Whether a unit's longest weapon adds to `within`.
    by_weapon: bool,
}

pub(super) struct Reach<'a> {
    start: &'a World,
    squads: &'a [Option<SquadId>],
    bare: &'a mut Grid,
    /// The terrain after all of the scenario's edits, if it has any.
    edited: Option<Grid>,
}

impl<'a> Reach<'a> {
    pub fn new(
        scenario: &Scenario,
        start: &'a World,
        squads: &'a [Option<SquadId>],
        bare: &'a mut Grid,
    ) -> Self {
        let mut edits = scenario.edits.clone();
        edits.sort_by_key(|edit| edit.tick);
        let edited = (!edits.is_empty()).then(|| {
            let mut map = scenario.map.clone();
            edits.iter().for_each(|edit| map.fill(edit.area, edit.terrain));
            Grid::new(map)
        });
        Self { start, squads, bare, edited }
    }

    /// The worst that keeps any member of a squad from carrying out an order.
    pub fn order(
        &mut self,
        world: &World,
        squad: SquadId,
        order: &ScriptedOrder,
        entry: Entry,
    ) -> Option<Problem> {
        let goal = self.goal(order)?;
        let problems = representatives(world, squad).filter_map(|unit| {
            let (fault, place) = self.obstacle(world, unit, goal)?;
            Some(Problem::new(fault, place, Some(entry), describe(fault, unit, goal, entry)))
        });
        problems.min_by_key(|problem| problem.severity)
    }

    /// Finds a spawner whose squads, having no order, can get to none of the starting squads.
    pub fn anyone(&mut self, world: &World, squad: SquadId, entry: Entry) -> Option<Problem> {
        let goals: Vec<Goal> = (0..self.squads.len()).filter_map(|to| self.near(to, 1.0)).collect();
        let is_shut_in = |&unit: &UnitView| {
            let is_out_of_reach = |&goal: &Goal| {
                let fault = self.obstacle(world, unit, goal).map(|(fault, _)| fault);
                matches!(fault, Some(Fault::UnreachableGoal | Fault::NarrowGap))
            };
            !goals.is_empty() && goals.iter().all(is_out_of_reach)
        };
        let unit = representatives(world, squad).find(is_shut_in)?;
        let (kind, name) = (&unit.kind().name, called(unit.squad().name(), entry));
        let message = format!("a {kind} from the spawner {name} has no way to any squad");
        Some(Problem::new(Fault::UnreachableSpawner, unit.position(), Some(entry), message))
    }

    fn goal(&self, order: &ScriptedOrder) -> Option<Goal> {
        let exactly = |point| Goal { point, within: 0.0, by_weapon: false };
        let armed = |goal| Goal { by_weapon: true, ..goal };
        match *order {
            ScriptedOrder::Plain(Order::Move(to) | Order::AttackMove(to)) => {
                Some(exactly(to.point))
            }
            ScriptedOrder::Plain(Order::Patrol(point)) => Some(exactly(point)),
            ScriptedOrder::Plain(Order::Attack(Target::Ground(at))) => Some(armed(exactly(at))),
            ScriptedOrder::Attack(squad)
            | ScriptedOrder::ForcedAttack(squad)
            | ScriptedOrder::Hunt(squad) => self.near(squad, 0.0).map(armed),
            ScriptedOrder::Follow(squad) => self.near(squad, 0.0),
            ScriptedOrder::Approach { squad, range } => self.near(squad, range),
            _ => None,
        }
    }

    fn near(&self, squad: usize, gap: f32) -> Option<Goal> {
        let commander = self.start.view().squad((*self.squads.get(squad)?)?)?.commander();
        let within = gap + commander.kind().radius;
        Some(Goal { point: commander.position(), within, by_weapon: false })
    }

    /// What stands between a unit and a goal, and where.
    fn obstacle(&mut self, world: &World, unit: UnitView, mut goal: Goal) -> Option<(Fault, Vec2)> {
        let (kind, from) = (unit.kind(), unit.position());
        let weapons = kind.attacks.iter().filter(|_| goal.by_weapon);
        goal.within += weapons.map(|attack| attack.range).fold(0.0, f32::max);
        let class = world.rules().class(&kind.class)?;
        let own = mobility(class, kind.radius);
        let goal_tile = Tile::containing(goal.point);
        if reaches(world.grid().nav_layer(world.units().body[unit.id()].nav_layer), from, goal) {
            return None;
        }
        if reaches(nav_layer_of(self.bare, &own), from, goal) {
            return (!world.grid().is_occupied(goal_tile))
                .then_some((Fault::BarredWay, goal.point));
        }
        if self.edited.as_mut().is_some_and(|grid| reaches(nav_layer_of(grid, &own), from, goal)) {
            return None;
        }
        let small = self.bare.nav_layer_for(&mobility(class, 0.5));
        let own = self.bare.nav_layer_for(&own);
        let (small, own) = (self.bare.nav_layer(small), self.bare.nav_layer(own));
        Some(if reaches(small, from, goal) {
            (Fault::NarrowGap, first_squeeze(small, own, from, goal.point).unwrap_or(goal.point))
        } else if !small.is_open(goal_tile) && own.region_near(goal.point) == own.region_near(from)
        {
            (Fault::BlockedGoal, goal.point)
        } else {
            (Fault::UnreachableGoal, goal.point)
        })
    }
}

/// One member that can move, for each kind and region that a squad has members of.
fn representatives(world: &World, squad: SquadId) -> impl Iterator<Item = UnitView<'_>> {
    let mut seen = HashSet::new();
    let members = world.view().squad(squad).into_iter().flat_map(|squad| squad.members());
    members.filter(|unit| !unit.kind().is_structure()).filter(move |unit| {
        let nav_layer = world.grid().nav_layer(world.units().body[unit.id()].nav_layer);
        seen.insert((unit.kind_id(), nav_layer.region_near(unit.position())))
    })
}

fn reaches(nav_layer: &NavLayer, from: Vec2, goal: Goal) -> bool {
    let (nodes, size) = (nav_layer.nodes(), nav_layer.size());
    let nearest = |region| nodes.nearest_open(nav_layer.node_at(goal.point), Some(region));
    nav_layer.region_near(from).and_then(nearest).is_some_and(|node| {
        let covered = Area::new(node.x, node.y, size, size);
        covered.nearest_point(goal.point).distance(goal.point) <= goal.within
    })
}

/// The last place on a small body's way from which on a large one cannot follow.
fn first_squeeze(small: &NavLayer, large: &NavLayer, from: Vec2, to: Vec2) -> Option<Vec2> {
    let start = small.open_node_near(from)?;
    let end = small.nodes().nearest_open(Tile::containing(to), small.nodes().region(start))?;
    let region = large.region_near(from);
    let is_covered = |tile: &Tile| {
        let nodes = Area::spanning(tile.offset(1 - large.size(), 1 - large.size()), *tile);
        nodes.tiles().any(|node| large.nodes().region(node) == region)
    };
    let path = PathFinder::default().find(small.nodes(), start, [end])?;
    path.get(path.iter().rposition(is_covered)? + 1).map(|tile| tile.centre())
}

fn describe(fault: Fault, unit: UnitView, goal: Goal, entry: Entry) -> String {
    let who = format!("a {} of {}", unit.kind().name, called(unit.squad().name(), entry));
    let Vec2 { x, y } = (goal.point * 100.0).round() / 100.0;
    let width = (2.0 * unit.kind().radius).ceil();
    match fault {
        Fault::NarrowGap => format!("{who} needs a gap of {width} tiles on its way to ({x}, {y})"),
        Fault::BarredWay => format!("structures bar the way of {who} to its goal"),
        Fault::BlockedGoal => format!("the goal is a blocked tile, so {who} stops short of it"),
        _ => format!("{who} has no way to its goal"),
    }
}
