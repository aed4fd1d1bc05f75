//! Marching after something that moves.

use warband_model::Actor;
use warband_units::{MarchGoal, World};

use super::March;

/// The gap between an escort and its charge, in tiles.
const GAP: f32 = 0.6;
/// The charge must move this many tiles, and a tenth of its distance, before the route is redrawn.
const DRIFT: f32 = 0.7;

impl March {
    /// How far short of its goal the march stops.
    pub(super) fn stand_off(&self, world: &World) -> f32 {
        let MarchGoal::Follow(target) = self.goal else { return 0.0 };
        let front = self
            .members
            .iter()
            .map(|member| member.post.offset.x + member.post.radius)
            .fold(0.0, f32::max);
        front + GAP + reach_of(world, target)
    }

    /// Plans again when the charge has moved on.
    pub(super) fn watch_charge(&mut self, world: &World) {
        if let (MarchGoal::Follow(target), Some(objective)) = (self.goal, self.objective)
            && let Some((charge, escort)) = world.centre_of(target).zip(world.centre_of(self.actor))
            && charge.distance(objective.asked) > DRIFT + 0.1 * charge.distance(escort)
            && self.wants_route.is_none()
        {
            self.reconsider(world.tick());
        }
    }
}

/// The radius of a disc that would hold all of an actor in close order.
fn reach_of(world: &World, actor: Actor) -> f32 {
    let members = world.members_of(&actor);
    let area: f32 = members
        .iter()
        .map(|&unit| world.units().body[unit].radius)
        .map(|radius| radius * radius)
        .sum();
    area.sqrt() * if members.len() > 1 { 1.5 } else { 1.0 }
}
