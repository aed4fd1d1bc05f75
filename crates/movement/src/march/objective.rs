//! Where a march can really go, and who can come.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_grid::{NavLayer, Tile};
use warband_model::UnitId;
use warband_units::{Body, MarchGoal, Status, World};

use super::group::{Group, Member, Stage};
use crate::interval::Interval;
use crate::tuning::{CHARGE_DRIFT, ESCORT_GAP};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Objective {
    pub asked: Vec2,
    /// The nearest to that which `body` can reach and stand on.
    pub point: Vec2,
    pub node: Tile,
    /// What the march reports if it gets there.
    pub outcome: Status,
    /// The body for which the route is drawn: the one that fits the fewest places.
    pub body: Body,
    pub gauge: Gauge,
    /// It is where a charge was last seen.
    pub is_escort: bool,
    /// The member from whom the first leg starts.
    pub leader: UnitId,
}

impl Objective {
    /// Settles the goal and leaves behind whoever has no way there. If nobody has, the goal becomes
    /// the nearest point that the commander can reach.
    pub fn choose(group: &mut Group, world: &World) -> Option<Self> {
        let asked = match group.goal {
            MarchGoal::Reach(destination) => destination.point,
            MarchGoal::Follow(target) => world.centre_of(target)?,
        };
        let (mut near, mut outcome) = (asked, Status::Arrived);
        if !mark_left_behind(group, world, asked, false) {
            let commander = commander(group, world, |_| true)?;
            let (ground, from) = (world.nav_layer_of(commander), world.units().position[commander]);
            (near, outcome) = (shore(ground, from, asked)?, Status::Unreachable);
            mark_left_behind(group, world, near, true);
        }

        let bodies = group.coming().map(|member| member.body(world));
        let body =
            *bodies.max_by(|a, b| b.flying.cmp(&a.flying).then(a.radius.total_cmp(&b.radius)))?;
        let ground = world.grid().nav_layer(body.nav_layer);
        let node = ground.open_node_near(near)?;
        let centre = ground.node_centre(node);
        let is_in_view = |&point: &Vec2| ground.is_clear(centre, point, body.radius);
        let point = ground.pushed_clear(near, body.radius).filter(is_in_view).unwrap_or(centre);
        let is_alike = |it: &Member| it.is_coming() && it.body(world).nav_layer == body.nav_layer;
        let (leader, gauge) =
            (commander(group, world, is_alike)?, Interval::now(world).gauge(&body));
        let is_escort = matches!(group.goal, MarchGoal::Follow(_));
        Some(Self { asked, point, node, outcome, body, gauge, is_escort, leader })
    }

    /// How far short of it an escort stops.
    pub fn stand_off(&self, group: &Group, world: &World) -> f32 {
        let MarchGoal::Follow(target) = group.goal else { return 0.0 };
        let fronts = group.coming().map(|member| member.slot.offset.x + member.slot.radius);
        // The radius of a disc that would hold all of the charge in close order.
        let charge = world.members_of(&target);
        let radii = charge.iter().map(|&unit| world.units().body[unit].radius);
        let packed = radii.map(|radius| radius * radius).sum::<f32>().sqrt();
        let reach = packed * if charge.len() > 1 { 1.5 } else { 1.0 };
        fronts.fold(0.0, f32::max) + ESCORT_GAP.of(self.gauge) + reach
    }

    /// Whether an escort's charge has moved on.
    pub fn is_stale(&self, group: &Group, world: &World) -> bool {
        let MarchGoal::Follow(target) = group.goal else { return false };
        world.centre_of(target).zip(world.centre_of(group.actor)).is_some_and(|(charge, escort)| {
            let drift = CHARGE_DRIFT.0.of(self.gauge) + CHARGE_DRIFT.1 * charge.distance(escort);
            charge.distance(self.asked) > drift
        })
    }
}

/// The nearest point to a goal that can be reached `from` a place. In the middle of a building all
/// sides are as near, and then it is the side that faces that place.
fn shore(ground: &NavLayer, from: Vec2, goal: Vec2) -> Option<Vec2> {
    let (region, node, way) = (ground.region_near(from)?, ground.node_at(goal), from - goal);
    let step =
        if way.x.abs() > way.y.abs() { way.signum().with_y(0.0) } else { way.signum().with_x(0.0) };
    let shores = [node.offset(step.x as i32, step.y as i32), node]
        .map(|origin| ground.nodes().nearest_open(origin, Some(region)));
    let nearest = shores.into_iter().flatten().min_by_key(|shore| shore.distance_squared(node));
    nearest.map(|node| ground.node_centre(node))
}

/// The squad's commander, or else the first member, among those who qualify.
fn commander(group: &Group, world: &World, qualifies: impl Fn(&Member) -> bool) -> Option<UnitId> {
    let mut qualified = group.members.iter().filter(|it| qualifies(it)).map(|member| member.unit);
    let commander = group.squad(world).map(|squad| squad.commander);
    qualified.clone().find(|&unit| Some(unit) == commander).or_else(|| qualified.next())
}

/// Says whether anyone can get to the goal. With `roughly`, getting beside it will do.
fn mark_left_behind(group: &mut Group, world: &World, goal: Vec2, roughly: bool) -> bool {
    let (mut known, mut region) = (None, None);
    for member in &mut group.members {
        let id = member.body(world).nav_layer;
        let ground = world.grid().nav_layer(id);
        if known.replace(id) != Some(id) {
            let is_open = roughly || ground.is_open(Tile::containing(goal));
            let is_beside =
                |&node: &Tile| ground.node_centre(node).distance(goal) <= ground.size() as f32;
            let node = ground.open_node_near(goal).filter(|node| is_open && is_beside(node));
            region = node.and_then(|node| ground.nodes().region(node));
        }
        if region.is_none() || region != ground.region_near(member.position(world)) {
            member.stage = Stage::LeftBehind;
        } else if member.stage == Stage::LeftBehind {
            member.stage = Stage::InLane;
        }
    }
    group.coming().next().is_some()
}
