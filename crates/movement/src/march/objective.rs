//! Where a march can really go, and who can come.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{NavLayer, Tile};
use warband_model::{Actor, UnitId};
use warband_units::{Body, World};

use super::{March, Stage};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Objective {
    pub asked: Vec2,
    /// The nearest to that which `body` can reach and stand on.
    pub point: Vec2,
    pub node: Tile,
    pub is_reachable: bool,
    pub body: Body,
    /// The member from whom the first leg starts.
    pub leader: UnitId,
}

impl March {
    /// Settles the goal and leaves behind whoever has no way there. If nobody has, the goal becomes
    /// the nearest point that the commander can reach.
    pub(super) fn choose_objective(&mut self, world: &World, asked: Vec2) -> Option<Objective> {
        let is_reachable = self.mark_left_behind(world, asked, false);
        let mut near = asked;
        if !is_reachable {
            let commander = self.commander(world, |_| true)?;
            let nav_layer = world.nav_layer_of(commander);
            let region = nav_layer.region_near(world.units().position[commander])?;
            near = nav_layer.node_centre(
                nav_layer.nodes().nearest_open(nav_layer.node_at(asked), Some(region))?,
            );
            self.mark_left_behind(world, near, true);
        }

        let coming = || {
            self.members
                .iter()
                .filter(|member| member.stage != Stage::LeftBehind)
                .map(|member| world.units().body[member.unit])
        };
        let body =
            coming().max_by(|a, b| b.flying.cmp(&a.flying).then(a.radius.total_cmp(&b.radius)))?;
        let nav_layer = world.grid().nav_layer(body.nav_layer);
        let node = nav_layer.open_node_near(near)?;
        let centre = nav_layer.node_centre(node);
        let point = nav_layer
            .pushed_clear(near, body.radius)
            .filter(|&point| nav_layer.is_clear(centre, point, body.radius));
        let leader = self.commander(world, |index| {
            self.members[index].stage != Stage::LeftBehind
                && world.units().body[self.members[index].unit].nav_layer == body.nav_layer
        })?;
        Some(Objective { asked, point: point.unwrap_or(centre), node, is_reachable, body, leader })
    }

    /// The squad's commander, or else the first member, among those whose index `qualifies`.
    fn commander(&self, world: &World, qualifies: impl Fn(usize) -> bool) -> Option<UnitId> {
        let commander = if let Actor::Squad(squad) = self.actor {
            world.squads().get(squad).map(|squad| squad.commander)
        } else {
            None
        };
        let mut qualified = (0..self.members.len())
            .filter(|&index| qualifies(index))
            .map(|index| self.members[index].unit);
        qualified.clone().find(|&unit| Some(unit) == commander).or_else(|| qualified.next())
    }

    /// Says whether anyone can get to the goal. With `roughly`, getting beside it will do.
    fn mark_left_behind(&mut self, world: &World, goal: Vec2, roughly: bool) -> bool {
        let mut known = None;
        for member in &mut self.members {
            let id = world.units().body[member.unit].nav_layer;
            let nav_layer = world.grid().nav_layer(id);
            if known.is_none_or(|(known, _)| known != id) {
                let is_open = roughly || nav_layer.is_open(Tile::containing(goal));
                known = Some((
                    id,
                    goal_node(nav_layer, goal)
                        .filter(|_| is_open)
                        .and_then(|node| nav_layer.nodes().region(node)),
                ));
            }
            let can_come = known.is_some_and(|(_, region)| {
                region.is_some()
                    && region == nav_layer.region_near(world.units().position[member.unit])
            });
            member.stage = match member.stage {
                _ if !can_come => Stage::LeftBehind,
                Stage::LeftBehind => Stage::InLane,
                stage => stage,
            };
        }
        self.members.iter().any(|member| member.stage != Stage::LeftBehind)
    }
}

/// The open node from which a body stands on or against a point.
fn goal_node(nav_layer: &NavLayer, point: Vec2) -> Option<Tile> {
    nav_layer
        .open_node_near(point)
        .filter(|&node| nav_layer.node_centre(node).distance(point) <= nav_layer.size() as f32)
}
