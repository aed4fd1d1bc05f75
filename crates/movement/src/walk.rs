//! One unit's way to one point: straight if it can, and by the pooled A* if not.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::{PathPool, PathRequest, PathStatus, Ticket};
use warband_avoidance::Gauge;
use warband_grid::{Area, Tile};
use warband_model::UnitId;
use warband_units::{Intent, Status, World};

use crate::interval::{Interval, Stall};
use crate::mover::Mover;
use crate::standing::Standing;
use crate::state::Course;
use crate::tuning::*;
use crate::way::{Penalties, THREAD, Way};

/// Room for this many points is made at once, so that a path seldom has to grow.
const USUAL_PATH: usize = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Walk {
    goal: Vec2,
    /// The points still to pass, the next one last.
    path: Vec<Vec2>,
    ticket: Option<Ticket>,
    /// Where it stops instead, if terrain leaves no way to the goal.
    shore: Option<Vec2>,
    pub stall: Stall,
    /// How it stood when it was last guided.
    pub status: Status,
    retries: u8,
    /// Where it last gave up a path.
    stalled_at: Vec2,
    /// Whether its searches mind only the ground, since the way round others was too long.
    goes_through_crowds: bool,
    /// Whether it must not wait for its turn.
    pub is_urgent: bool,
}

impl Walk {
    /// Makes it a new walk, in the same memory.
    pub fn restart(&mut self, goal: Vec2) {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        *self = Self { goal, path, stalled_at: goal, is_urgent: true, ..Self::default() };
    }

    pub fn goal(&self) -> Vec2 {
        self.goal
    }

    pub fn path(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.path.iter().rev().copied()
    }

    pub fn is_searching(&self) -> bool {
        self.ticket.is_some()
    }

    /// Changes the goal, keeping the path if it still leads about there.
    pub fn redirect(&mut self, goal: Vec2, gauge: Gauge, paths: &mut PathPool) {
        if goal == self.goal {
            return;
        }
        let end = *self.path.first().unwrap_or(&self.goal);
        let length = self.path.last().map_or(0.0, |next| next.distance(end));
        if end.distance(goal) > DRIFT.of(gauge).max(FAR_DRIFT * length) || self.shore.is_some() {
            self.release(paths);
            self.restart(goal);
        }
        (self.goal, self.is_urgent) = (goal, true);
        self.stall.retarget();
    }

    pub fn release(&mut self, paths: &mut PathPool) {
        self.ticket.take().into_iter().for_each(|ticket| paths.cancel(ticket));
    }

    /// Takes up the path that a search has found.
    pub fn collect(&mut self, unit: UnitId, world: &World, paths: &mut PathPool) {
        let Some(ticket) = self.ticket else { return };
        match paths.poll(ticket) {
            PathStatus::Pending => return,
            PathStatus::Found(nodes) | PathStatus::Obstructed(nodes) => {
                self.take_path(nodes, unit, world, paths);
                if !self.goes_through_crowds && self.strays_too_far(unit, world) {
                    self.path.clear();
                    self.goes_through_crowds = true;
                }
            }
            _ => self.path.clear(),
        }
        (self.ticket, self.is_urgent) = (None, true);
    }

    /// Whether the way to a fight of the unit's own choosing leads beyond its leash, where it would be
    /// called back. If that is only to go round others, it had better wait its turn behind them.
    fn strays_too_far(&self, unit: UnitId, world: &World) -> bool {
        let (position, leash) = (world.units().position[unit], world.kind_of(unit).leash);
        let is_far = |point: Vec2| point.distance(position).min(point.distance(self.goal)) > leash;
        world.units().move_override[unit].is_some()
            && !matches!(world.intent_of(unit), Intent::Attack(_))
            && self.path().any(is_far)
    }

    /// The unit's course until it is next guided.
    pub fn guide(
        &mut self,
        (unit, mover): (UnitId, &Mover),
        world: &World,
        interval: Interval,
        standing: &Standing,
        paths: &mut PathPool,
    ) -> Option<Course> {
        let (position, body) = (world.units().position[unit], &world.units().body[unit]);
        let way = Way::avoiding(world, body, standing).skirting(mover.bearing.is_crowded_out);
        let gauge = interval.gauge(body);
        let goal = self.shore.unwrap_or(self.goal);
        let straight = Some(Course::stopping_at(goal, f32::MAX));
        let is_turn = !std::mem::take(&mut self.is_urgent);
        if position.distance(goal) < THERE {
            self.release(paths);
            self.stall = Stall::default();
            self.status = if self.shore.is_some() { Status::Unreachable } else { Status::Arrived };
            return straight;
        } else if self.retries > MAX_RETRIES {
            self.status = Status::Blocked;
            return None;
        }
        self.status = Status::Underway;
        if is_turn && self.ticket.is_none() && body.speed > 0.0 {
            let reach =
                mover.reach(unit, gauge.stride / way.nav_layer.cost_at(position), world, interval);
            self.watch_progress(position, goal, reach, gauge, interval);
        }

        let is_direct = || match self.path.len() {
            0 if world.units().move_override[unit].is_some() => {
                way.is_clear(position, position.move_towards(goal, FORESIGHT.of(gauge)))
                    && way.ignoring_units().is_direct(position, goal)
            }
            0 => way.is_direct(position, goal),
            points => points <= SHORTCUTS && way.is_shortcut(position, goal),
        };
        if self.retries == 0 && is_direct() {
            self.release(paths);
            self.path.clear();
            return straight;
        }
        if let Some(ticket) = self.ticket {
            self.take_path(paths.partial(ticket), unit, world, paths);
        }
        let course = self.follow_path(position, goal, (gauge, interval.step(body.speed)), &way);
        if course.is_none() && self.ticket.is_none() {
            self.search(unit, world, &way, paths);
        }
        course.or(straight)
    }

    /// Drops a path on which the unit gets nowhere, so that it searches again.
    fn watch_progress(&mut self, at: Vec2, goal: Vec2, reach: f32, gauge: Gauge, now: Interval) {
        let points = || self.path().chain([goal]);
        let legs = std::iter::once(at).chain(points()).zip(points());
        let remaining: f32 = legs.map(|(from, to)| from.distance(to)).sum();
        let has_gained = self.stall.observe(remaining, reach.min(2.0 * remaining), gauge, now);
        if self.stall.seconds() >= PATH_PATIENCE {
            self.path.clear();
            (self.stall, self.retries, self.stalled_at) = (Stall::default(), self.retries + 1, at);
        } else if has_gained && at.distance(self.stalled_at) > DRIFT.of(gauge) {
            self.retries = self.retries.min(1);
        }
    }

    fn follow_path(
        &mut self,
        position: Vec2,
        goal: Vec2,
        (gauge, step): (Gauge, f32),
        way: &Way<'_>,
    ) -> Option<Course> {
        let next = self.path.len().checked_sub(1)?;
        let ahead = (next.saturating_sub(SHORTCUTS)..next).rev();
        let is_passed = |index: usize| position.distance(self.path[index]) < CORNER.of(gauge);
        let reached =
            ahead.take_while(|&at| way.is_shortcut(position, self.path[at]) || is_passed(at + 1));
        self.path.truncate(reached.last().unwrap_or(next) + 1);
        let (&aim, rest) = self.path.split_last()?;
        let then = rest.last().copied().unwrap_or(goal);
        if rest.is_empty()
            && self.ticket.is_none()
            && way.ignoring_units().is_shortcut(position, goal)
        {
            return Some(Course::stopping_at(goal, f32::MAX));
        }
        // Brushing a corner is no reason to search again, since the body slides round it.
        if !way.nav_layer.is_clear(position, aim, way.radius / 4.0) {
            self.path.clear();
            return None;
        }
        Some(way.course(position, [aim, then], f32::MAX, step))
    }

    fn take_path(&mut self, nodes: Vec<Tile>, unit: UnitId, world: &World, paths: &mut PathPool) {
        let (nav_layer, position) = (world.nav_layer_of(unit), world.units().position[unit]);
        self.path.clear();
        self.path.reserve(nodes.len().max(USUAL_PATH));
        self.path.extend(nodes.iter().rev().map(|&node| nav_layer.node_centre(node)));
        paths.recycle(nodes);
        // The unit has walked on since it asked, so it joins the path where that is nearest.
        let mut nearest = (self.path.len(), (REJOIN * REJOIN).next_down());
        for (index, &point) in self.path.iter().enumerate().rev() {
            let distance = point.distance_squared(position);
            if distance <= nearest.1 && nav_layer.is_clear(position, point, THREAD) {
                nearest = (index + 1, distance);
            }
        }
        self.path.truncate(nearest.0);
        self.stall.retarget();
    }

    fn search(&mut self, unit: UnitId, world: &World, way: &Way<'_>, paths: &mut PathPool) {
        let body = &world.units().body[unit];
        let nav_layer = world.grid().nav_layer(body.nav_layer);
        let Some(start) = nav_layer.open_node_near(world.units().position[unit]) else { return };
        let region = nav_layer.nodes().region(start);
        let beside_goal = nav_layer.open_node_near(self.goal).filter(|&node| {
            nav_layer.nodes().region(node) == region && nav_layer.fits(self.goal, body.radius)
        });
        let Some(end) = beside_goal
            .or_else(|| nav_layer.nodes().nearest_open(nav_layer.node_at(self.goal), region))
        else {
            return;
        };
        self.shore = beside_goal.is_none().then(|| nav_layer.node_centre(end));
        // If someone stands on the goal, anywhere next to it will do. Otherwise the search would try
        // every other way before it paid that penalty.
        let is_taken = way.is_taken(Tile::containing(nav_layer.node_centre(end)));
        let ends = Area::spanning(end, end).grown(if is_taken { nav_layer.size() } else { 0 });
        let ends = ends.tiles().filter(|&node| {
            node == end
                || nav_layer.is_clear(
                    nav_layer.node_centre(node),
                    nav_layer.node_centre(end),
                    THREAD,
                )
        });
        let mut request = PathRequest::new(body.nav_layer.index(), start, ends);
        if world.units().move_override[unit].is_some()
            && let Some(&glance) = GLANCES.get(usize::from(self.retries))
        {
            request.max_expansions_round_tolls = glance;
        }
        let penalties = Penalties::new(world, body).as_on(way);
        request.context =
            if self.goes_through_crowds { penalties.ignoring_units() } else { penalties }.packed();
        self.ticket = Some(paths.request(request));
    }
}
