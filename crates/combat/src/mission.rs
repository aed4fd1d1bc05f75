//! An attack or an approach as a whole: when to march, and how it stands. Only this answers those
//! intents, and only this overrides a march.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warband_model::{Actor, Destination, Target as Named, Tick, UnitId};
use warband_units::{Intent, MarchGoal, Status, World};

use crate::fighter::{Obstacle, State};
use crate::roster::{Roster, review_interval};
use crate::target::{Reach, Target, is_enemy};
use crate::tuning::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Missions(BTreeMap<Actor, Mission>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mission {
    intent: Intent,
    stage: Stage,
    review_at: Tick,
    /// When its march last moved, or one of its units last had hope.
    hopeful_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// The target is far, so the squad keeps its formation.
    Marching,
    /// Each finds its own way.
    CloseQuarters,
    /// The same, for good: its march got no nearer.
    Stalled,
}

impl Missions {
    /// Starts, keeps or ends an actor's mission, according to its intent.
    pub fn note(&mut self, world: &World, actor: Actor) {
        let now = world.tick();
        match world.directive(actor).map(|directive| directive.intent) {
            Some(intent @ (Intent::Attack(_) | Intent::Approach { .. })) => {
                let new = Mission {
                    intent,
                    stage: Stage::CloseQuarters,
                    review_at: now,
                    hopeful_at: now,
                };
                let mission = self.0.entry(actor).or_insert(new);
                *mission = if mission.intent == intent {
                    Mission { review_at: now, ..*mission }
                } else {
                    new
                };
            }
            _ => drop(self.0.remove(&actor)),
        }
    }

    pub fn review(&mut self, world: &mut World, roster: &mut Roster) {
        let now = world.tick();
        for (&actor, mission) in self.0.iter_mut().filter(|(_, mission)| mission.review_at <= now) {
            mission.review_at = now.after(review_interval(world));
            let status = mission.review(world, roster, actor);
            world.report(actor, status);
        }
    }
}

impl Mission {
    fn review(&mut self, world: &mut World, roster: &mut Roster, actor: Actor) -> Status {
        // Passengers take the mission up when they are back.
        let Some(first) = world.followers(&actor).next() else {
            self.hopeful_at = world.tick();
            return Status::Underway;
        };
        let Some(seconds) = seconds_short(world, actor, first, self.intent) else {
            return Status::TargetGone;
        };
        if self.stage == Stage::Marching && is_anyone_walking(world, actor) {
            self.hopeful_at = world.tick();
        }
        let stage = self.stage.next(seconds, self.waited(world));
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.hopeful_at = world.tick();
        }
        if world.override_march(actor, march_for(self.intent).filter(|_| stage == Stage::Marching))
        {
            roster.refresh_duties(world, actor);
        }
        if stage == Stage::Marching {
            return Status::Underway;
        }
        for unit in world.followers(&actor) {
            if !roster.enlisted.contains(unit) {
                roster.enlist(unit, world.tick());
            }
        }
        self.status_at_close_quarters(world, roster, actor)
    }

    fn status_at_close_quarters(&mut self, world: &World, roster: &Roster, actor: Actor) -> Status {
        let anyone = |is_so: fn(State) -> bool| {
            world.followers(&actor).any(|unit| is_so(roster.fighters[unit].state))
        };
        let is_coming =
            anyone(|state| matches!(state, State::Looking | State::Closing | State::Chasing));
        let is_in_reach = anyone(|state| state == State::InReach);
        if is_coming || is_in_reach || anyone(|state| state == State::Waiting(Obstacle::Full)) {
            self.hopeful_at = world.tick();
            let has_arrived =
                matches!(self.intent, Intent::Approach { .. }) && is_in_reach && !is_coming;
            return if has_arrived { Status::Arrived } else { Status::Underway };
        }
        match anyone(|state| state == State::Waiting(Obstacle::Blocked)) {
            _ if self.waited(world) < SETTLING && is_anyone_walking(world, actor) => {
                Status::Underway
            }
            true if self.waited(world) < PATIENCE => Status::Underway,
            true => Status::Blocked,
            false => Status::Unreachable,
        }
    }

    fn waited(&self, world: &World) -> f32 {
        world.tick().since(self.hopeful_at) as f32 * world.settings().tick_seconds()
    }
}

impl Stage {
    /// The stage of a squad that is `seconds` of walking out of range, and has `waited` without hope.
    fn next(self, seconds: f32, waited: f32) -> Self {
        match self {
            Self::Marching if waited > STALLED => Self::Stalled,
            Self::Marching if seconds <= CLOSE_QUARTERS => Self::CloseQuarters,
            Self::CloseQuarters if seconds > DRAWN_OFF * CLOSE_QUARTERS => Self::Marching,
            stage => stage,
        }
    }
}

fn is_anyone_walking(world: &World, actor: Actor) -> bool {
    world.followers(&actor).any(|unit| world.units().position[unit] != world.units().previous[unit])
}

/// The march that leads to the target of an attack or an approach.
fn march_for(intent: Intent) -> Option<MarchGoal> {
    match intent {
        Intent::Attack(Named::Squad(target)) => Some(MarchGoal::Follow(target.into())),
        Intent::Attack(Named::Unit(target)) | Intent::Approach { target, .. } => {
            Some(MarchGoal::Follow(target.into()))
        }
        Intent::Attack(Named::Ground(point)) => Some(MarchGoal::Reach(Destination::new(point))),
        _ => None,
    }
}

/// How many seconds of walking an actor's nearest unit is out of range; `None` if there is nothing
/// left that any of them can go for. For structures alone, it is 0.
fn seconds_short(world: &World, actor: Actor, first: UnitId, intent: Intent) -> Option<f32> {
    let units = world.units();
    let nearest = |target: Actor, flying: bool| {
        let members = world.members_of(&target).iter().copied();
        let members = members.filter(|&member| {
            units.body[member].flying == flying && is_enemy(world, first, member)
        });
        let distance =
            |member: &UnitId| units.position[*member].distance_squared(units.position[first]);
        members
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|unit| Target::unit(world, unit))
    };
    let targets = match intent {
        Intent::Attack(Named::Unit(unit)) => [false, true].map(|air| nearest(unit.into(), air)),
        Intent::Attack(Named::Squad(squad)) => [false, true].map(|air| nearest(squad.into(), air)),
        Intent::Attack(Named::Ground(point)) => [Some(Target::ground(point)), None],
        Intent::Approach { target, .. } => {
            [units.is_present(target).then(|| Target::unit(world, target)), None]
        }
        _ => return None,
    };
    let seconds = |unit: UnitId, target: &Target| {
        let range = match intent {
            Intent::Approach { range, .. } => range,
            _ => Reach::against(world, unit, target)?.range.most,
        };
        let speed = world.kind_of(unit).speed;
        Some(if speed > 0.0 { (target.gap_to(world, unit) - range) / speed } else { f32::INFINITY })
    };
    let of_all = |target| world.followers(&actor).filter_map(move |unit| seconds(unit, target));
    let least = targets.iter().flatten().flat_map(of_all).reduce(f32::min)?;
    Some(if least.is_finite() { least } else { 0.0 })
}
