//! Which marches must plan again when the terrain changes.

use glam::Vec2;
use warband_flowfield::FlowFields;
use warband_grid::{Area, CostMap, TerrainChange};
use warband_units::{Status, World};

use super::group::Group;
use super::objective::Objective;
use super::routing::Routing;
use crate::tuning::{EDIT_MARGIN, SMALL_EDIT};

/// A change of terrain, and how far its effects may reach.
pub(crate) struct Edit<'a> {
    world: &'a World,
    change: TerrainChange,
    /// Whether it may have opened a much better way.
    is_breach: bool,
    /// Whether it may have joined regions or parted them.
    alters_regions: bool,
}

impl<'a> Edit<'a> {
    pub fn new(world: &'a World, change: TerrainChange) -> Self {
        let (nodes, area) = (world.grid().nav_layer(change.nav_layer).nodes(), change.nodes);
        let is_small = area.width.max(area.height) <= SMALL_EDIT;
        // With open ground all round it, or in one piece along one side, an opening only saves the
        // few steps round itself.
        let is_breach = change.eased && !(is_small && open_arcs(nodes, area) <= 1);
        let is_lone_block = is_small
            && area.grown(1).tiles().all(|node| nodes.is_open(node) != area.contains(node));
        let alters_regions = is_breach || !change.eased && !is_lone_block;
        Self { world, change, is_breach, alters_regions }
    }

    /// Has a march plan again if this cuts its route, or may have opened a better one.
    pub fn tell(&self, routing: &mut Routing, group: &Group, extent: f32, fields: &mut FlowFields) {
        let (Self { world, change, .. }, leg) = (self, routing.leg.as_ref());
        let Some(objective) = &routing.objective else { return routing.reconsider(world.tick()) };
        let is_own_ground = change.nav_layer == objective.body.nav_layer;
        let reach = extent + objective.body.radius + EDIT_MARGIN;
        let distance = |point: Vec2| change.nodes.nearest_point(point).distance(point);
        let cuts = is_own_ground
            && (distance(objective.point) < reach
                || leg.is_some_and(|leg| leg.route.passes_near(change.nodes, reach)));
        // Straight lines by way of the edit are the best that it can offer.
        let may_shorten = leg.filter(|_| self.is_breach && is_own_ground).is_some_and(|leg| {
            let start = leg.route.start().point;
            let node = world.grid().nav_layer(change.nav_layer).node_at(start);
            let by_field =
                || routing.trail.cost().or_else(|| fields.get(routing.field?)?.cost(node));
            let known = leg.outcome.map(|_| leg.route.end().distance).or_else(by_field);
            known.is_none_or(|known| distance(start) + distance(objective.point) < known)
        });
        if may_shorten || change.eased && (cuts || objective.outcome != Status::Arrived) {
            routing.field.into_iter().for_each(|field| fields.refresh(field));
        } else if !(cuts || self.alters_regions && is_divided(group, objective, world)) {
            return;
        }
        routing.reconsider(world.tick());
    }
}

/// Whether any member has, or had, no way to the goal.
fn is_divided(group: &Group, objective: &Objective, world: &World) -> bool {
    let ground = world.grid().nav_layer(objective.body.nav_layer);
    let region = ground.nodes().region(objective.node);
    group.members.iter().any(|member| {
        !member.is_coming()
            || member.body(world).nav_layer == objective.body.nav_layer
                && ground.region_near(member.position(world)) != region
    })
}

/// Into how many arcs the open nodes around an area fall. An unbroken ring counts as none.
fn open_arcs(nodes: &CostMap, area: Area) -> usize {
    let ring = area.grown(1);
    let is_open = |&node: &_| ring.contains(node) && !area.contains(node) && nodes.is_open(node);
    let open = || ring.rim().filter(is_open);
    let links = open().flat_map(|node| [node.offset(1, 0), node.offset(0, 1)]).filter(is_open);
    open().count() - links.count()
}
