//! Movement's state, and how it keeps up with the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::PathPool;
use warband_flowfield::FlowFields;
use warband_model::{Actor, UnitId};

use warband_units::{Column, Intent, MoveOverride, Notice, World};

use crate::crowd::Crowd;
use crate::gait::collides;
use crate::march::{Marches, SpareMarches};
use crate::mover::Movers;
use crate::route::Draft;
use crate::standing::{Standing, restamp};
use crate::traffic::{Passing, RightOfWay};
use crate::walk::Walk;

/// Marches of at most about this many units set out in one tick, so that ordering a whole army at
/// once is no spike.
const MUSTERED_A_TICK: usize = 25_000;

/// All planning and steering in progress. It holds no lasting fact: [`Movement::new`] takes up
/// every intent and move override of a world from the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Movement {
    pub(crate) movers: Movers,
    pub(crate) marches: Marches,
    pub(crate) walks: Column<Option<Box<Walk>>>,
    pub(crate) fields: FlowFields,
    pub(crate) paths: PathPool,
    pub(crate) right_of_way: RightOfWay,
    /// Those whose marches have yet to set out, the next one first.
    postponed: Vec<Actor>,

    #[serde(skip)]
    pub(crate) standing: Standing,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

/// Memory to reuse. Nothing in it outlasts a tick, so a snapshot copies none of it.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub crowd: Crowd,
    pub passing: Passing,
    pub draft: Draft,
    pub units: Vec<UnitId>,
    /// The walkers that the plan phase left waiting for a path.
    pub searchers: Vec<UnitId>,
    pub actors: Vec<Actor>,
    /// How many units have set out on new marches in this tick.
    pub mustered: usize,
    /// Places in the list of marches.
    pub marches: Vec<usize>,
    spare_marches: SpareMarches,
    /// Walks that have ended.
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    walks: Vec<Box<Walk>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Movement {
    /// Movement for a world as it stands.
    pub fn new(world: &World) -> Self {
        let mut movement = Self {
            movers: Movers::default(),
            marches: Marches::default(),
            walks: Column::default(),
            fields: FlowFields::new(
                (world.settings().field_cache_mb as usize).saturating_mul(1 << 20),
            ),
            paths: PathPool::default(),
            right_of_way: RightOfWay::default(),
            postponed: Vec::new(),

            standing: Standing::new(world.grid().bounds()),
            scratch: Scratch::default(),
        };
        let actors = world
            .squads()
            .iter()
            .map(|(squad, _)| squad.into())
            .chain(world.units().ids().map(|unit| world.director_of(unit)));
        let notices: Vec<Notice> =
            world.units().ids().map(Notice::Spawned).chain(actors.map(Notice::Directed)).collect();
        movement.listen(world, &notices);
        movement.scratch.crowd = Crowd::warmed_up(world, &mut movement.movers);
        movement
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self, world: &World) {
        self.marches.rebuild_index();
        self.standing = Standing::new(world.grid().bounds());
        self.movers
            .of
            .rows()
            .iter()
            .for_each(|mover| self.standing.restamp(&mut None, mover.stamp));
        world.units().ids().for_each(|unit| self.prepare_ground(world, unit));
    }

    /// Takes note of what has changed in the world.
    pub fn listen(&mut self, world: &World, notices: &[Notice]) {
        let mut directed = std::mem::take(&mut self.scratch.actors);
        for &notice in notices {
            match notice {
                Notice::Spawned(unit) | Notice::Removed(unit) => self.forget(unit),
                Notice::Disturbed(_) | Notice::Painted(_) => {}
                Notice::Directed(actor) => directed.push(actor),
            }
        }
        for &notice in notices {
            if let Notice::Spawned(unit) | Notice::Disturbed(unit) = notice
                && world.units().contains(unit)
            {
                self.prepare_ground(world, unit);
                self.movers.wake(unit).home = None;
                let kind = world.kind_of(unit);
                self.movers.of[unit].is_heavy = kind.turn_rate.or(kind.acceleration).is_some();
                self.movers.on_map.set(unit, world.units().body[unit].on_map);
                self.movers
                    .solid
                    .set(unit, collides(world, unit) && world.units().body[unit].on_map);
                if collides(world, unit) {
                    self.movers.largest_radius =
                        self.movers.largest_radius.max(world.units().body[unit].radius);
                    self.movers.greatest_speed =
                        self.movers.greatest_speed.max(world.units().body[unit].speed);
                }
                self.review(world, unit);
            }
        }
        self.standing.reserve(world.units().count());
        directed.extend(&self.postponed);
        directed.sort_unstable();
        directed.dedup();
        let overdue = self.postponed.first().and_then(|first| directed.binary_search(first).ok());
        directed.rotate_left(overdue.unwrap_or(0));
        self.postponed.clear();
        // Every march lets go of its leavers before any takes them on.
        directed.iter().for_each(|&actor| self.end_stale_march(world, actor));
        self.marches.reserve(directed.len().min(MUSTERED_A_TICK));
        let mut mustered = 0;
        for actor in directed.drain(..) {
            let is_new = self.marches.of(actor).is_none() && world.march_goal(actor).is_some();
            if is_new && mustered >= MUSTERED_A_TICK {
                self.postponed.push(actor);
            } else {
                mustered += if is_new { world.members_of(&actor).len() } else { 0 };
                self.take_up_intent(world, actor);
            }
        }
        (self.scratch.actors, self.scratch.mustered) = (directed, mustered);
    }

    /// The steer phase: works out every awake unit's step, keeping bodies apart and out of walls.
    pub fn steer(&mut self, world: &World) {
        self.scratch.crowd.steer(world, &mut self.movers);
    }

    /// The advance phase: takes those steps.
    pub fn advance(&mut self, world: &mut World) {
        self.scratch.crowd.advance(world, &mut self.movers, &mut self.standing);
    }

    /// Brings a living unit's mover in line with its move override and its intent.
    pub(crate) fn review(&mut self, world: &World, unit: UnitId) {
        let (move_override, body) = (world.units().move_override[unit], &world.units().body[unit]);
        let can_move = body.on_map && !body.structure;
        let is_marching = move_override.is_none()
            && can_move
            && self.marches.of(world.director_of(unit)).is_some();
        match move_override {
            Some(MoveOverride::Go(goal)) if can_move => self.start_walk(unit, goal),
            _ => self.end_walk(unit),
        }
        let is_awake = self.movers.is_awake(unit);
        let mover = &mut self.movers.of[unit];
        let was_anchored = mover.anchored;
        if !is_marching && !mover.is_walking {
            mover.halt();
        }
        if move_override.is_some() {
            (mover.bearing.destination, mover.bearing.march, mover.face) = (None, None, None);
        }
        let intent = world.intent_of(unit);
        crate::drive::take_up(mover, intent);
        mover.is_fighting = move_override.is_some() && !matches!(intent, Intent::Approach { .. });
        mover.anchored = move_override == Some(MoveOverride::Anchor) || *intent == Intent::Hold;
        mover.home.take_if(|_| {
            move_override.is_some() || is_marching || mover.anchored || mover.is_driven
        });
        let stands = !mover.is_driven && (!is_awake || mover.course.is_none() && !mover.is_walking);
        restamp(unit, mover, stands, world, &mut self.standing);
        // A march or a walk wakes the unit when it has a course for it.
        if mover.anchored != was_anchored || mover.is_driven || mover.face.is_some() {
            self.movers.wake(unit);
        }
    }

    pub(crate) fn start_walk(&mut self, unit: UnitId, goal: Vec2) {
        self.walks[unit]
            .get_or_insert_with(|| Walk::boxed(goal, self.scratch.walks.pop()))
            .redirect(goal, &mut self.paths);
        self.movers.attend(unit).is_walking = true;
        self.movers.hurried.set(unit, true);
    }

    pub(crate) fn end_walk(&mut self, unit: UnitId) {
        if let Some(mut walk) = self.walks[unit].take() {
            self.movers.of[unit].is_walking = false;
            walk.release(&mut self.paths);
            self.scratch.walks.push(walk);
        }
    }

    /// Ends a march and halts those of its members that still live.
    pub(crate) fn disband(&mut self, world: &World, actor: Actor) {
        let Some(mut march) = self.marches.remove(actor) else { return };
        march.release(&mut self.fields, &mut self.paths);
        for member in march.members.iter().filter(|member| {
            world.units().contains(member.unit)
                && world.units().move_override[member.unit].is_none()
        }) {
            self.end_walk(member.unit);
            self.movers.of[member.unit].halt();
        }
        self.scratch.spare_marches.keep(march);
    }

    /// Clears a row, whoever had it.
    fn forget(&mut self, unit: UnitId) {
        if self.movers.of.get(unit).is_some() {
            self.end_walk(unit);
            self.standing.restamp(&mut self.movers.of[unit].stamp, None);
        }
        self.movers.reset(unit);
        self.walks.put(unit, None);
    }

    /// Builds the portal graph that a unit will need, now rather than in the tick of its first order.
    fn prepare_ground(&mut self, world: &World, unit: UnitId) {
        let body = &world.units().body[unit];
        if !body.structure && !body.flying {
            self.fields
                .prepare(body.nav_layer.index(), world.grid().nav_layer(body.nav_layer).nodes());
        }
    }

    /// An order that is given again as it stands changes nothing, so clicking on costs no time.
    fn end_stale_march(&mut self, world: &World, actor: Actor) {
        if self.marches.of(actor).is_some_and(|march| Some(march.goal) != world.march_goal(actor)) {
            self.disband(world, actor);
        }
    }

    fn take_up_intent(&mut self, world: &World, actor: Actor) {
        // A squad that loses a member marches on, which is nothing new to those who are fighting.
        let marches_on = self.marches.of(actor).is_some();
        if let Some(goal) = world.march_goal(actor) {
            let march = self.marches.start(actor, goal);
            if !marches_on {
                self.scratch.spare_marches.equip(march, world.members_of(&actor).len());
            }
            march.muster(world);
        }
        for &unit in world.members_of(&actor) {
            if !marches_on || world.units().move_override[unit].is_none() {
                self.review(world, unit);
            }
        }
    }
}
