//! Which marches must plan again when the terrain changes.

use glam::Vec2;
use warband_flowfield::FlowFields;
use warband_grid::{CostMap, TerrainChange};
use warband_units::World;

use super::objective::Objective;
use super::{Leg, March, Stage};

/// An edit with no side longer than this, in tiles, is judged by the ring of nodes around it.
const SMALL: i32 = 6;

/// A change of terrain, and how far its effects may reach.
pub(crate) struct Edit {
    change: TerrainChange,
    /// Whether it may have opened a much better way.
    is_breach: bool,
    /// Whether it may have joined regions or parted them.
    alters_regions: bool,
}

impl Edit {
    pub fn new(world: &World, change: TerrainChange) -> Self {
        let (nodes, area) = (world.grid().nav_layer(change.nav_layer).nodes(), change.nodes);
        let is_small = area.width.max(area.height) <= SMALL;
        // With open ground all round it, or in one piece along one side, an opening only saves the
        // few steps round itself.
        let is_breach = change.eased && !(is_small && open_arcs(nodes, &change) <= 1);
        let is_lone_block = is_small
            && area.grown(1).tiles().all(|node| nodes.is_open(node) != area.contains(node));
        Self { change, is_breach, alters_regions: is_breach || !change.eased && !is_lone_block }
    }
}

impl March {
    /// Plans again if an edit cuts the route, or may have opened a better one.
    pub fn notice_terrain(&mut self, world: &World, edit: &Edit, fields: &mut FlowFields) {
        let (Some(objective), change) = (&self.objective, &edit.change) else {
            return self.reconsider(world.tick());
        };
        let is_own_ground = change.nav_layer == objective.body.nav_layer;
        let reach = self.extent + objective.body.radius + 2.0;
        let cuts = is_own_ground
            && (change.nodes.nearest_point(objective.point).distance(objective.point) < reach
                || self.leg.as_ref().is_some_and(|leg| leg.route.passes_near(change.nodes, reach)));
        let may_shorten = edit.is_breach
            && is_own_ground
            && self
                .leg
                .as_ref()
                .is_some_and(|leg| self.may_gain_by(world, change, objective, leg, fields));
        if may_shorten || change.eased && (cuts || !objective.is_reachable) {
            self.field.into_iter().for_each(|field| fields.refresh(field));
        } else if !(cuts || edit.alters_regions && self.is_divided(world, objective)) {
            return;
        }
        self.reconsider(world.tick());
    }

    /// Whether any member has, or had, no way to the goal.
    fn is_divided(&self, world: &World, objective: &Objective) -> bool {
        let nav_layer = world.grid().nav_layer(objective.body.nav_layer);
        let region = nav_layer.nodes().region(objective.node);
        self.members.iter().any(|member| {
            member.stage == Stage::LeftBehind
                || world.units().body[member.unit].nav_layer == objective.body.nav_layer
                    && nav_layer.region_near(world.units().position[member.unit]) != region
        })
    }

    /// Whether straight lines by way of an edit are shorter than the way that is known.
    fn may_gain_by(
        &self,
        world: &World,
        change: &TerrainChange,
        objective: &Objective,
        leg: &Leg,
        fields: &FlowFields,
    ) -> bool {
        let start = leg.route.stations()[0].point;
        let node = world.grid().nav_layer(change.nav_layer).node_at(start);
        let by_field = self.field.and_then(|field| fields.get(field)?.cost(node));
        let known = if leg.is_last { Some(leg.route.end().distance) } else { by_field };
        let distance = |point: Vec2| change.nodes.nearest_point(point).distance(point);
        known.is_none_or(|known| distance(start) + distance(objective.point) < known)
    }
}

/// Into how many arcs the open nodes around an edit fall. An unbroken ring counts as none.
fn open_arcs(nodes: &CostMap, change: &TerrainChange) -> usize {
    let ring = change.nodes.grown(1);
    let is_open = |node| ring.contains(node) && !change.nodes.contains(node) && nodes.is_open(node);
    let open = || ring.rim().filter(|&node| is_open(node));
    let links = open()
        .flat_map(|node| [node.offset(1, 0), node.offset(0, 1)])
        .filter(|&next| is_open(next));
    open().count() - links.count()
}
