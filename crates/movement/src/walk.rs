//! One unit's way to one point: straight if it can, and by the pooled A* if not.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::{PathPool, PathRequest, PathStatus, Ticket};
use warband_grid::{Area, Tile};
use warband_model::UnitId;
use warband_units::{Status, World};

use crate::beat::{Stall, beats, reach_of_beat};
use crate::mover::Course;
use crate::standing::Standing;
use crate::way::{Penalties, Way};

/// This near its goal, in tiles, a unit is on it.
const THERE: f32 = 0.02;
/// A path still serves when its goal has moved by less than this.
const DRIFT: f32 = 1.5;
/// Far from its goal, a path still serves when that has moved by this share of the distance.
const FAR_DRIFT: f32 = 0.5;
/// In a fight, units that stand further off than this, in tiles, may well be gone on arrival.
const FORESIGHT: f32 = 2.5;
/// The expansions of a first and a second search round units alone. Later ones have no limit.
const GLANCES: [u32; 2] = [48, 256];
/// How many points of a path are tried for a shortcut in one beat.
const SHORTCUTS: usize = 4;
/// Room for this many points is made at once, so that a path seldom has to grow.
const USUAL_PATH: usize = 32;
/// A unit that has searched this often without getting further is blocked.
const MAX_RETRIES: u8 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Walk {
    goal: Vec2,
    /// The points still to pass, the next one last.
    path: Vec<Vec2>,
    ticket: Option<Ticket>,
    /// Where it stops instead, if terrain leaves no way to the goal.
    shore: Option<Vec2>,
    pub stall: Stall,
    /// What [`Self::guide`] last said.
    pub status: Status,
    retries: u8,
    /// Where it last gave up a path.
    stalled_at: Vec2,
    /// Whether it must not wait for its next beat.
    pub is_urgent: bool,
}

impl Walk {
    /// A new walk, in the memory of an old one if there is any.
    pub fn boxed(goal: Vec2, old: Option<Box<Self>>) -> Box<Self> {
        let Some(mut walk) = old else { return Box::new(Self::new(goal, Vec::new())) };
        *walk = Self::new(goal, std::mem::take(&mut walk.path));
        walk
    }

    fn new(goal: Vec2, mut path: Vec<Vec2>) -> Self {
        path.clear();
        Self {
            goal,
            path,
            ticket: None,
            shore: None,
            stall: Stall::default(),
            status: Status::Underway,
            retries: 0,
            stalled_at: goal,
            is_urgent: true,
        }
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
    pub fn redirect(&mut self, goal: Vec2, paths: &mut PathPool) {
        if goal == self.goal {
            return;
        }
        let end = *self.path.first().unwrap_or(&self.goal);
        let drift = DRIFT.max(FAR_DRIFT * self.path.last().map_or(0.0, |next| next.distance(end)));
        if end.distance(goal) > drift || self.shore.is_some() {
            self.release(paths);
            *self = Self::new(goal, std::mem::take(&mut self.path));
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
                self.take_path(nodes, unit, world, paths)
            }
            _ => self.path.clear(),
        }
        (self.ticket, self.is_urgent) = (None, true);
    }

    /// The unit's course until its next beat, and how the walk stands.
    pub fn guide(
        &mut self,
        unit: UnitId,
        world: &World,
        standing: &Standing,
        paths: &mut PathPool,
    ) -> (Option<Course>, Status) {
        let (position, body) = (world.units().position[unit], &world.units().body[unit]);
        let way = Way::avoiding(world, body, standing);
        let goal = self.shore.unwrap_or(self.goal);
        let straight = Some(Course::stopping_at(goal, f32::MAX));
        let is_beat = !std::mem::take(&mut self.is_urgent);
        if position.distance(goal) < THERE {
            self.release(paths);
            self.stall = Stall::default();
            return (
                straight,
                if self.shore.is_some() { Status::Unreachable } else { Status::Arrived },
            );
        }
        if self.retries > MAX_RETRIES {
            return (None, Status::Blocked);
        }
        if is_beat && self.ticket.is_none() && body.speed > 0.0 {
            self.watch_progress(
                position,
                goal,
                reach_of_beat(world, body.speed) / way.nav_layer.cost_at(position),
            );
        }

        let is_direct = if self.path.is_empty() && world.units().move_override[unit].is_some() {
            let near = position.move_towards(goal, FORESIGHT);
            self.retries == 0
                && way.is_clear(position, near)
                && Way::new(world, body).is_direct(position, goal)
        } else if self.path.is_empty() {
            self.retries == 0 && way.is_direct(position, goal)
        } else {
            self.path.len() <= SHORTCUTS
                && self.retries == 0
                && way.is_clear(position, goal)
                && way.is_no_dearer(position, goal)
        };
        if is_direct {
            self.release(paths);
            self.path.clear();
            return (straight, Status::Underway);
        }
        if let Some(ticket) = self.ticket {
            self.take_path(paths.partial(ticket), unit, world, paths);
        }
        let course = self.follow_path(position, goal, &way);
        if course.is_none() && self.ticket.is_none() {
            self.search(unit, world, &way, paths);
        }
        (course.or(straight), Status::Underway)
    }

    /// Drops a path on which the unit gets nowhere, so that it searches again.
    fn watch_progress(&mut self, position: Vec2, goal: Vec2, reach: f32) {
        let points = || self.path().chain([goal]);
        let remaining: f32 = std::iter::once(position)
            .chain(points())
            .zip(points())
            .map(|(from, to)| from.distance(to))
            .sum();
        let has_gained = self.stall.observe(remaining, reach.min(2.0 * remaining));
        if self.stall.beats >= beats(0.8) {
            self.path.clear();
            (self.stall, self.retries, self.stalled_at) =
                (Stall::default(), self.retries + 1, position);
        } else if has_gained && position.distance(self.stalled_at) > DRIFT {
            self.retries = self.retries.min(1);
        }
    }

    fn follow_path(&mut self, position: Vec2, goal: Vec2, way: &Way<'_>) -> Option<Course> {
        let next = self.path.len().checked_sub(1)?;
        let ahead = (next.saturating_sub(SHORTCUTS)..next).rev();
        let reached = ahead
            .take_while(|&index| {
                (way.is_clear(position, self.path[index])
                    && way.is_no_dearer(position, self.path[index]))
                    || position.distance(self.path[index + 1]) < 0.4
            })
            .last();
        self.path.truncate(reached.unwrap_or(next) + 1);
        let (&aim, rest) = self.path.split_last()?;
        let then = rest.last().copied().unwrap_or(goal);
        if rest.is_empty()
            && way.nav_layer.is_clear(position, goal, way.radius)
            && way.is_no_dearer(position, goal)
            && self.ticket.is_none()
        {
            return Some(Course::stopping_at(goal, f32::MAX));
        }
        // Brushing a corner is no reason to search again, since the body slides round it.
        if !way.nav_layer.is_clear(position, aim, way.radius / 4.0) {
            self.path.clear();
            return None;
        }
        Some(Course { aim, then, speed: f32::MAX })
    }

    fn take_path(&mut self, nodes: Vec<Tile>, unit: UnitId, world: &World, paths: &mut PathPool) {
        let (nav_layer, position) = (world.nav_layer_of(unit), world.units().position[unit]);
        self.path.clear();
        self.path.reserve(nodes.len().max(USUAL_PATH));
        self.path.extend(nodes.iter().rev().map(|&node| nav_layer.node_centre(node)));
        paths.recycle(nodes);
        // The unit has walked on since it asked, so it joins the path where that is nearest.
        let mut nearest = (self.path.len(), 16.0_f32.next_down());
        for (index, &point) in self.path.iter().enumerate().rev() {
            let distance = point.distance_squared(position);
            if distance <= nearest.1 && nav_layer.is_clear(position, point, 0.05) {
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
                || nav_layer.is_clear(nav_layer.node_centre(node), nav_layer.node_centre(end), 0.05)
        });
        let mut request = PathRequest::new(body.nav_layer.index(), start, ends);
        if world.units().move_override[unit].is_some()
            && let Some(&glance) = GLANCES.get(usize::from(self.retries))
        {
            request.max_expansions_round_tolls = glance;
        }
        request.context = Penalties::new(world, body, false).packed();
        self.ticket = Some(paths.request(request));
    }
}
