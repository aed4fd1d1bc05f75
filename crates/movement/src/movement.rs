//! Movement's state, and how it keeps up with the world.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::PathPool;
use warband_avoidance::{Party, Passing, RightOfWay};
use warband_flowfield::FlowFields;
use warband_model::{Actor, Tick, UnitId};
use warband_units::{Column, Intent, Key, MoveOverride, Notice, World};

use crate::crowd::Crowd;
use crate::interval::Interval;
use crate::march::MarchKey;
use crate::marches::{Marches, SpareMarches};
use crate::movers::Movers;
use crate::route::Draft;
use crate::standing::{Standing, solid_layer};
use crate::state::{State, Task};
use crate::walk::Walk;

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
    /// Those whose marches have yet to set out, the next one first, and since when.
    pub(crate) postponed: Vec<(Actor, Tick)>,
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
    /// How many units have set out on new marches in this tick, with some more for each march.
    pub setting_out: usize,
    /// Places in the list of marches.
    pub marches: Vec<usize>,
    /// Marches that must be looked at again, by their keys, which outlast places.
    pub keys: Vec<MarchKey>,
    pub spare_marches: SpareMarches,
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
        let cache = u64::from(world.settings().field_cache_mb) << 20;
        let mut movement = Self {
            movers: Movers::default(),
            marches: Marches::default(),
            walks: Column::default(),
            fields: FlowFields::with_cache_of(cache),
            paths: PathPool::default(),
            right_of_way: RightOfWay::default(),
            postponed: Vec::new(),
            standing: Standing::new(world.grid().bounds()),
            scratch: Scratch::default(),
        };
        let squads = world.squads().iter().map(|(squad, _)| squad.into());
        let actors = squads.chain(world.units().ids().map(|unit| world.director_of(unit)));
        let notices: Vec<Notice> =
            world.units().ids().map(Notice::Spawned).chain(actors.map(Notice::Directed)).collect();
        movement.listen(world, &notices);
        movement.prepare_ground(world);
        movement.scratch.crowd = Crowd::warmed_up(world, &mut movement.movers);
        movement
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self, world: &World) {
        self.marches.rebuild_index();
        self.standing = Standing::new(world.grid().bounds());
        self.movers.rows().iter().for_each(|mover| self.standing.restamp(&mut None, mover.stamp));
        for (id, nav_layer) in world.grid().nav_layers() {
            self.fields.rebuild_graph(id.index(), nav_layer.nodes());
        }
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
                self.take_up_body(world, unit);
            }
        }
        self.standing.reserve(world.units().count());
        self.take_up_intents(world, &mut directed);
        self.scratch.actors = directed;
    }

    /// The steer phase: works out every awake unit's step, keeping bodies apart and out of walls.
    pub fn steer(&mut self, world: &World) {
        self.scratch.crowd.steer(world, &mut self.movers);
    }

    /// The advance phase: takes those steps.
    pub fn advance(&mut self, world: &mut World) {
        self.scratch.crowd.advance(world, &mut self.movers, &mut self.standing);
    }

    fn take_up_body(&mut self, world: &World, unit: UnitId) {
        let (body, kind, movers) =
            (&world.units().body[unit], world.kind_of(unit), &mut self.movers);
        movers.wake(unit).state.set_home(None);
        movers[unit].is_heavy = kind.turn_rate.or(kind.acceleration).is_some();
        movers.on_map.set(unit, body.on_map);
        movers.solid.set(unit, solid_layer(body).is_some() && body.on_map);
        self.review(world, unit);
    }

    /// Brings a living unit's state in line with its move override and its intent.
    pub(crate) fn review(&mut self, world: &World, unit: UnitId) {
        let (move_override, body) = (world.units().move_override[unit], &world.units().body[unit]);
        let (intent, can_move) = (world.intent_of(unit), body.on_map && !body.structure);
        let is_marching = move_override.is_none()
            && can_move
            && self.marches.of(world.director_of(unit)).is_some();
        match move_override {
            Some(MoveOverride::Go(goal)) if can_move => self.start_walk(unit, goal, world),
            _ => self.end_walk(unit),
        }
        let (is_awake, is_walking) = (self.movers.awake.contains(unit), self.walks[unit].is_some());
        let mover = &mut self.movers[unit];
        let was_anchored = mover.state.is_anchored();
        let anchors = move_override == Some(MoveOverride::Anchor) || *intent == Intent::Hold;
        mover.state = match (mover.state, intent) {
            _ if anchors => State::Anchored,
            (_, Intent::Drive { velocity, .. }) if *velocity != Vec2::ZERO => State::Driven,
            (State::Anchored | State::Driven, _) => State::default(),
            (state, _) => state,
        };
        let (headway, is_driven) = (mover.state.headway(), mover.state == State::Driven);
        match mover.state.task() {
            _ if is_walking => mover.state.assign(Task::Walking(headway)),
            _ if !is_marching => mover.halt(),
            // It keeps its course until its march has a new one for it.
            Task::Walking(_) if headway.course.is_some() => {
                mover.state.assign(Task::Marching(headway))
            }
            Task::Marching(_) | Task::Waiting(_) => {}
            _ => mover.state.assign(Task::Idle),
        }
        if move_override.is_some() {
            mover.state.set_home(None);
            (mover.bearing.destination, mover.face) = (None, None);
        }
        mover.bearing.party = match (move_override, intent, mover.bearing.party) {
            (Some(_), intent, _) if intent.is_approach() => Party::Alone,
            (None, _, Party::Fight) => Party::Alone,
            (Some(_), ..) => Party::Fight,
            (None, _, party) => party,
        };
        if let Intent::Drive { facing, .. } = *intent {
            mover.face = (!is_driven).then_some(facing);
        }
        let stands =
            !is_driven && (!is_awake || mover.state.headway().course.is_none() && !is_walking);
        mover.restamp(unit, stands, world, &mut self.standing);
        // A march or a walk wakes the unit when it has a course for it.
        if anchors != was_anchored || is_driven || mover.face.is_some() {
            self.movers.wake(unit);
        }
    }

    pub(crate) fn start_walk(&mut self, unit: UnitId, goal: Vec2, world: &World) {
        let walk = self.walks[unit].get_or_insert_with(|| {
            let mut walk = self.scratch.walks.pop().unwrap_or_default();
            walk.restart(goal);
            walk
        });
        walk.redirect(goal, Interval::now(world).gauge(&world.units().body[unit]), &mut self.paths);
        self.movers.attended.set(unit, true);
        self.movers.hurried.set(unit, true);
    }

    pub(crate) fn end_walk(&mut self, unit: UnitId) {
        if let Some(mut walk) = self.walks[unit].take() {
            walk.release(&mut self.paths);
            self.scratch.walks.push(walk);
        }
    }

    /// Clears a row, whoever had it.
    fn forget(&mut self, unit: UnitId) {
        if unit.row() < self.movers.rows().len() {
            self.end_walk(unit);
            self.standing.restamp(&mut self.movers[unit].stamp, None);
        }
        self.movers.reset(unit);
        self.walks.put(unit, None);
    }

    /// Builds the portal graphs of those who walk at the start, so that their first routes are quick.
    fn prepare_ground(&mut self, world: &World) {
        let bodies = world.units().ids().map(|unit| &world.units().body[unit]);
        let walkers = bodies.filter(|body| !body.structure && !body.flying);
        for id in BTreeSet::from_iter(walkers.map(|body| body.nav_layer)) {
            self.fields.prepare(id.index(), world.grid().nav_layer(id).nodes());
        }
    }
}
