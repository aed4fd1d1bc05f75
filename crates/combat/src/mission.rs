//! An attack or an approach as a whole: when to leave the march, and how it stands.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::{Actor, Destination, Target, Tick, UnitId};
use warband_units::{Intent, MarchGoal, Status, World};

use crate::Tactics;
use crate::fighter::Effort;
use crate::mark::{Mark, Reach, is_enemy};
use crate::tactics::beat;

/// This many tiles short of its range, a squad breaks formation and each finds its own way.
const CLOSE_QUARTERS: f32 = 12.0;
/// A march that has stood still for this many seconds will get no nearer.
const STALLED: f32 = 1.0;
/// Those who are all blocked wait this many seconds for a way to open before they give up.
const PATIENCE: f32 = 2.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mission {
    intent: Intent,
    review_at: Tick,
    /// When its march last moved, or one of its units last had hope.
    hopeful_at: Tick,
    /// Its march got no nearer, so it does not march again.
    has_stalled: bool,
}

impl Tactics {
    /// Starts, keeps or ends an actor's mission, according to its intent.
    pub(crate) fn note_mission(&mut self, world: &World, actor: Actor) {
        let now = world.tick();
        match world.directive(actor).map(|directive| directive.intent) {
            Some(intent @ (Intent::Attack(_) | Intent::Approach { .. })) => {
                let new = Mission { intent, review_at: now, hopeful_at: now, has_stalled: false };
                let mission = self.missions.entry(actor).or_insert(new);
                *mission = if mission.intent == intent {
                    Mission { review_at: now, ..*mission }
                } else {
                    new
                };
            }
            _ => drop(self.missions.remove(&actor)),
        }
    }

    pub(crate) fn review_missions(&mut self, world: &mut World) {
        let mut missions = std::mem::take(&mut self.missions);
        for (&actor, mission) in &mut missions {
            if mission.review_at <= world.tick() {
                mission.review_at = world.tick().after(beat(world));
                let status = self.review_mission(world, actor, mission);
                world.report(actor, status);
            }
        }
        self.missions = missions;
    }

    fn review_mission(&mut self, world: &mut World, actor: Actor, mission: &mut Mission) -> Status {
        // Passengers take the mission up when they are back.
        let Some(first) = world.followers(&actor).next() else {
            mission.hopeful_at = world.tick();
            return Status::Underway;
        };
        let Some(shortfall) = shortfall(world, actor, first, mission.intent) else {
            return Status::TargetGone;
        };
        let was_distant =
            world.directive(actor).is_some_and(|directive| directive.march_override.is_some());
        if was_distant {
            let units = world.units();
            let is_marching = |unit| {
                units.position[unit] != units.previous[unit] || units.body[unit].speed == 0.0
            };
            if world.followers(&actor).any(|unit| !units.body[unit].structure && is_marching(unit))
            {
                mission.hopeful_at = world.tick();
            }
            mission.has_stalled =
                world.tick().since(mission.hopeful_at) > world.settings().ticks(STALLED);
        }
        let threshold = if was_distant { CLOSE_QUARTERS } else { 1.5 * CLOSE_QUARTERS };
        let is_distant = shortfall > threshold
            && !mission.has_stalled
            && world.followers(&actor).any(|unit| !world.units().body[unit].structure);
        if is_distant != was_distant {
            mission.hopeful_at = world.tick();
            world.override_march(actor, march_for(mission.intent).filter(|_| is_distant));
            self.refresh_duties(world, actor);
        }
        if is_distant {
            return Status::Underway;
        }
        for unit in world.followers(&actor) {
            if self.review_at[unit].is_none() {
                self.enlist(unit, world.tick());
            }
        }
        self.status_at_close_quarters(world, actor, mission)
    }

    fn status_at_close_quarters(
        &self,
        world: &World,
        actor: Actor,
        mission: &mut Mission,
    ) -> Status {
        let anyone = |wanted: Effort| {
            world.followers(&actor).any(|unit| self.fighters[unit].effort == wanted)
        };
        let is_walking = || {
            world
                .followers(&actor)
                .any(|unit| world.units().position[unit] != world.units().previous[unit])
        };
        if anyone(Effort::Closing) || anyone(Effort::InReach) || anyone(Effort::Waiting) {
            mission.hopeful_at = world.tick();
            let has_arrived = matches!(mission.intent, Intent::Approach { .. })
                && !anyone(Effort::Closing)
                && anyone(Effort::InReach);
            return if has_arrived { Status::Arrived } else { Status::Underway };
        }
        let waited = world.tick().since(mission.hopeful_at);
        match anyone(Effort::Blocked) {
            _ if is_walking() && waited < world.settings().ticks(4.0 * PATIENCE) => {
                Status::Underway
            }
            true if waited < world.settings().ticks(PATIENCE) => Status::Underway,
            true => Status::Blocked,
            false => Status::Unreachable,
        }
    }
}

/// How many tiles an actor's nearest unit is short of its range; `None` if there is nothing left
/// that any of them can go for.
fn shortfall(world: &World, actor: Actor, first: UnitId, intent: Intent) -> Option<f32> {
    let from = world.units().position[first];
    let nearest = |target: Actor, flying: bool| {
        let members = world.members_of(&target).iter().copied().filter(|&member| {
            world.units().body[member].flying == flying && is_enemy(world, first, member)
        });
        let distance =
            |member: &UnitId| Vec2::distance_squared(world.units().position[*member], from);
        members
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|unit| Mark::unit(world, unit))
    };
    let marks = match intent {
        Intent::Attack(Target::Unit(unit)) => [false, true].map(|air| nearest(unit.into(), air)),
        Intent::Attack(Target::Squad(squad)) => [false, true].map(|air| nearest(squad.into(), air)),
        Intent::Attack(Target::Ground(point)) => [Some(Mark::ground(point)), None],
        Intent::Approach { target, .. } => {
            [world.units().is_present(target).then(|| Mark::unit(world, target)), None]
        }
        _ => return None,
    };
    let shortfall = |unit: UnitId, mark: &Mark| {
        let range = match intent {
            Intent::Approach { range, .. } => range,
            _ => Reach::against(world, unit, mark)?.most,
        };
        Some(mark.gap(world.units().position[unit], world.units().body[unit].radius) - range)
    };
    let of_all = |mark| world.followers(&actor).filter_map(move |unit| shortfall(unit, mark));
    marks.iter().flatten().flat_map(of_all).reduce(f32::min)
}

/// The march that leads to the target of an attack or an approach.
fn march_for(intent: Intent) -> Option<MarchGoal> {
    match intent {
        Intent::Attack(Target::Squad(target)) => Some(MarchGoal::Follow(target.into())),
        Intent::Attack(Target::Unit(target)) | Intent::Approach { target, .. } => {
            Some(MarchGoal::Follow(target.into()))
        }
        Intent::Attack(Target::Ground(point)) => Some(MarchGoal::Reach(Destination::new(point))),
        _ => None,
    }
}
