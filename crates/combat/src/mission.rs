//! An attack, an attack-move or an approach as a whole: when to march, what to break, and how it
//! stands. Only this overrides a march, and only this answers an attack or an approach.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::PathPool;
use warband_grid::Tile;
use warband_model::{Actor, Destination, Tick, UnitId};
use warband_units::{Intent, MarchGoal, Status, World};

use crate::breach::Passage;
use crate::fighter::{Fighter, Obstacle, State};
use crate::objective::{march_for, nearest_target, seconds_short};
use crate::roster::{Roster, review_interval};
use crate::target::{Target, is_enemy};
use crate::tuning::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Missions {
    all: BTreeMap<Actor, Mission>,
    /// The searches for breaches. Each has its mission's number for a context.
    pub surveys: PathPool,
    last_number: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mission {
    number: u64,
    intent: Intent,
    stage: Stage,
    passage: Passage,
    /// Where the goal was when that was surveyed.
    surveyed: Vec2,
    review_at: Tick,
    /// When its march last moved, or one of its units last had hope.
    hopeful_at: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// The target is far, so the squad keeps its formation.
    Marching,
    /// Each finds its own way.
    #[default]
    CloseQuarters,
    /// The same, for good: its march got no nearer.
    Stalled,
}

impl Missions {
    /// Starts, keeps or ends an actor's mission, according to its intent.
    pub fn note(&mut self, world: &World, actor: Actor) {
        let (now, intent) =
            (world.tick(), world.directive(actor).map(|directive| directive.intent));
        if let Some(mission) =
            self.all.get_mut(&actor).filter(|mission| Some(mission.intent) == intent)
        {
            mission.review_at = now;
            return;
        }
        self.all.remove(&actor).iter_mut().for_each(|old| old.passage.forget(&mut self.surveys));
        if let Some(
            intent @ (Intent::Attack(_)
            | Intent::AttackMove(_)
            | Intent::Approach { .. }
            | Intent::ApproachArea { .. }),
        ) = intent
        {
            self.last_number = self.last_number.wrapping_add(1);
            let (number, stage, passage, surveyed) =
                (self.last_number, Stage::default(), Passage::default(), Vec2::ZERO);
            self.all.insert(
                actor,
                Mission {
                    number,
                    intent,
                    stage,
                    passage,
                    surveyed,
                    review_at: now,
                    hopeful_at: now,
                },
            );
        }
    }

    /// Has ways that were open surveyed again, if a unit is a structure that may now bar them.
    pub fn note_structure(&mut self, world: &World, unit: UnitId) {
        if world.units().body[unit].structure {
            let is_foe = |actor: &Actor| {
                world.followers(actor).next().is_some_and(|first| is_enemy(world, first, unit))
            };
            let open = self
                .all
                .iter_mut()
                .filter(|(actor, mission)| mission.passage == Passage::Open && is_foe(actor));
            open.for_each(|(_, mission)| mission.passage = Passage::Unknown);
        }
    }

    /// Reviews those that are due, and lets surveys make up to `allowance` expansions. Returns how
    /// many they made.
    pub fn review(&mut self, world: &mut World, roster: &mut Roster, allowance: u32) -> u32 {
        let now = world.tick();
        world.grid().changes().iter().for_each(|change| {
            self.surveys.terrain_changed(change.nav_layer.index(), change.nodes)
        });
        for (&actor, mission) in self.all.iter_mut().filter(|(_, mission)| mission.review_at <= now)
        {
            mission.review_at = now.after(review_interval(world));
            mission.review(world, roster, &mut self.surveys, actor);
        }
        if self.surveys.pending() == 0 {
            return 0;
        }
        let (world, all) = (&*world, &self.all);
        let penalties = |number| {
            let penalties = all.values().find_map(|mission| match mission.passage {
                Passage::Surveying(_, force) if mission.number == number => {
                    Some(force.penalties(world))
                }
                _ => None,
            });
            move |node| penalties.as_ref().map_or(0, |penalties| penalties(node))
        };
        self.surveys.work_with_tolls_for(allowance, &world.grid().cost_maps(), penalties)
    }
}

impl Mission {
    fn review(
        &mut self,
        world: &mut World,
        roster: &mut Roster,
        surveys: &mut PathPool,
        actor: Actor,
    ) {
        // Passengers take the mission up when they are back.
        let Some(first) = world.followers(&actor).next() else {
            self.hopeful_at = world.tick();
            return;
        };
        if let Intent::AttackMove(destination) = self.intent {
            self.survey(world, roster, surveys, actor, &Target::ground(destination.point));
            return self.advance(world, roster, actor, destination);
        }
        let Some((seconds, target)) = nearest_target(world, actor, first, self.intent) else {
            return world.report(actor, Status::TargetGone);
        };
        if matches!(self.intent, Intent::Attack(_)) && !target.flying {
            let has_moved_on = target.centre().distance(self.surveyed)
                > DRIFT
                    * target.gap_to(world, first).max(world.kind_of(first).speed * CLOSE_QUARTERS);
            if has_moved_on && !matches!(self.passage, Passage::Surveying(..)) {
                self.passage = Passage::Unknown;
            }
            self.survey(world, roster, surveys, actor, &target);
        }
        let status = match self.attack(world, roster, actor, seconds) {
            _ if matches!(self.passage, Passage::Surveying(..)) => Status::Underway,
            // It may have slipped in behind walls since the way to it was open.
            Status::Unreachable
                if self.passage == Passage::Open
                    && Tile::containing(self.surveyed) != Tile::containing(target.centre())
                    && !target.flying =>
            {
                self.passage = Passage::Unknown;
                Status::Underway
            }
            status => status,
        };
        world.report(actor, status);
    }

    /// Keeps up with the way to a goal, and takes the squad off a barrier that no longer matters.
    fn survey(
        &mut self,
        world: &mut World,
        roster: &mut Roster,
        surveys: &mut PathPool,
        actor: Actor,
        goal: &Target,
    ) {
        let before = self.passage;
        self.passage.survey(world, surveys, actor, goal, self.number);
        if self.passage == before {
            return;
        }
        if !matches!(before, Passage::Surveying(..)) {
            self.surveyed = goal.centre();
        }
        if before.barrier().or(self.passage.barrier()).is_some() {
            (self.stage, self.hopeful_at) = (Stage::default(), world.tick());
        }
        world.followers(&actor).for_each(|unit| roster.set_barrier(world, unit, None));
    }

    /// Movement answers an attack-move. It is only kept from doing so while there may be a wall to
    /// break.
    fn advance(
        &mut self,
        world: &mut World,
        roster: &mut Roster,
        actor: Actor,
        destination: Destination,
    ) {
        let march = world.directive(actor).and_then(|directive| directive.march_override);
        let has_arrived = march.is_some_and(|march| {
            march.status == Status::Arrived && march.goal == MarchGoal::Reach(destination)
        });
        let goal = match self.passage {
            Passage::Surveying(..) if !has_arrived => Some(destination),
            Passage::Barred { barrier, approach } => {
                let wall = Target::unit(world, barrier);
                let is_near = |&unit: &UnitId| {
                    seconds_short(world, unit, &wall, self.intent)
                        .is_some_and(|seconds| seconds < CLOSE_QUARTERS)
                };
                let is_marching = march.is_none_or(|march| march.status == Status::Underway)
                    && is_anyone_walking(world, actor);
                world
                    .followers(&actor)
                    .filter(is_near)
                    .for_each(|unit| roster.set_barrier(world, unit, Some(barrier)));
                if is_marching
                    || world.followers(&actor).any(|unit| {
                        roster.enlisted.contains(unit) && has_hope(&roster.fighters[unit])
                    })
                {
                    self.hopeful_at = world.tick();
                } else if self.waited(world) > SETTLING {
                    self.passage = Passage::Open;
                    world.followers(&actor).for_each(|unit| roster.set_barrier(world, unit, None));
                }
                Some(Destination::new(approach))
            }
            _ => None,
        };
        world.override_march(actor, goal.map(MarchGoal::Reach));
    }

    /// Marches to a target that is `seconds` away, or to what bars the way, and then sets everyone on.
    fn attack(
        &mut self,
        world: &mut World,
        roster: &mut Roster,
        actor: Actor,
        seconds: f32,
    ) -> Status {
        let (seconds, march) = match self.passage {
            Passage::Barred { barrier, approach } => {
                let wall = Target::unit(world, barrier);
                let each = world
                    .followers(&actor)
                    .filter_map(|unit| seconds_short(world, unit, &wall, self.intent));
                (
                    each.fold(f32::INFINITY, f32::min),
                    Some(MarchGoal::Reach(Destination::new(approach))),
                )
            }
            _ => (seconds, march_for(self.intent)),
        };
        if self.stage == Stage::Marching && is_anyone_walking(world, actor) {
            self.hopeful_at = world.tick();
        }
        let stage = self.stage.next(seconds, self.waited(world));
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.hopeful_at = world.tick();
        }
        if world.override_march(actor, march.filter(|_| stage == Stage::Marching)) {
            roster.refresh_duties(world, actor);
        }
        if stage == Stage::Marching {
            return Status::Underway;
        }
        for unit in world.followers(&actor) {
            roster.set_barrier(world, unit, self.passage.barrier());
            if !roster.enlisted.contains(unit) {
                roster.enlist(unit, world.tick());
            }
        }
        self.status_at_close_quarters(world, roster, actor)
    }

    fn status_at_close_quarters(&mut self, world: &World, roster: &Roster, actor: Actor) -> Status {
        let anyone = |is_so: fn(&Fighter) -> bool| {
            world.followers(&actor).any(|unit| is_so(&roster.fighters[unit]))
        };
        if anyone(has_hope) {
            self.hopeful_at = world.tick();
            let has_arrived = self.intent.is_approach()
                && anyone(|fighter| fighter.state == State::InReach)
                && !anyone(|fighter| {
                    has_hope(fighter)
                        && matches!(fighter.state, State::Looking | State::Closing | State::Chasing)
                });
            return if has_arrived { Status::Arrived } else { Status::Underway };
        }
        let is_blocked = |fighter: &Fighter| match fighter.state {
            State::Waiting(obstacle) => obstacle <= Obstacle::Blocked,
            _ => true,
        };
        match anyone(is_blocked) {
            true if self.waited(world) < PATIENCE => Status::Underway,
            true => Status::Blocked,
            false if self.waited(world) < SETTLING && is_anyone_walking(world, actor) => {
                Status::Underway
            }
            false => Status::Unreachable,
        }
    }

    fn waited(&self, world: &World) -> f32 {
        world.tick().since(self.hopeful_at) as f32 * world.settings().tick_seconds()
    }
}

/// Whether a unit is fighting, or yet may. One that tries again after it was blocked does not count,
/// or the order would never end.
fn has_hope(fighter: &Fighter) -> bool {
    fighter.failures.count < MOST_FAILURES
        && fighter.state != State::Tending
        && !matches!(fighter.state, State::Waiting(obstacle) if obstacle != Obstacle::Full)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fighter::Failures;

    #[test]
    fn a_squad_breaks_formation_near_its_target_and_forms_up_only_when_that_is_well_away() {
        let between = (1.0 + DRAWN_OFF) / 2.0 * CLOSE_QUARTERS;
        assert_eq!(
            [Stage::Marching.next(between, 0.0), Stage::CloseQuarters.next(between, 0.0)],
            [Stage::Marching, Stage::CloseQuarters]
        );
        assert_eq!(
            [Stage::Marching.next(1.0, 0.0), Stage::CloseQuarters.next(60.0, 0.0)],
            [Stage::CloseQuarters, Stage::Marching]
        );
        assert_eq!(
            [Stage::Marching.next(60.0, 2.0 * STALLED), Stage::Stalled.next(60.0, 0.0)],
            [Stage::Stalled; 2]
        );
    }

    #[test]
    fn trying_again_after_being_blocked_is_no_hope() {
        let hopes = |state, count| {
            has_hope(&Fighter {
                state,
                failures: Failures { count, ..Failures::default() },
                ..Fighter::default()
            })
        };
        assert!(hopes(State::Closing, 0) && hopes(State::Waiting(Obstacle::Full), 0));
        assert!(
            !hopes(State::Closing, MOST_FAILURES) && !hopes(State::Waiting(Obstacle::NoWay), 0)
        );
    }
}
