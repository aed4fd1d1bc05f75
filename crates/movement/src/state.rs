//! What a unit is doing. The machine is drawn in docs/movement.md.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::{Conduct, Yielding};
use warband_model::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum State {
    /// It holds or strikes, and is never pushed.
    Anchored,
    /// Its intent gives it a velocity.
    Driven,
    Doing(Task),
    /// It steps aside for a friend until that tick, and then goes on with its task.
    Yielding(Yielding, Tick, Task),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    Idle,
    /// Idle, and to go back once others have passed.
    Displaced(Home),
    /// On its way back, by a walk.
    Returning(Home, Headway),
    /// Its march sets its course.
    Marching(Headway),
    /// The same, up to the line at which it waits for the right of way.
    Waiting(Headway),
    /// A walk sets its course.
    Walking(Headway),
}

/// How a unit that is going somewhere gets on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Headway {
    pub course: Option<Course>,
    pub is_stalled: bool,
}

/// Where a unit is making for until it is next guided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub aim: Vec2,
    /// Where to go on to from `aim`. If that is `aim` itself, the unit stops there.
    pub then: Vec2,
    /// Tiles a second; the unit's own speed caps it.
    pub speed: f32,
}

/// Where an idle unit stood before others came by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Home {
    pub point: Vec2,
    pub leave_at: Tick,
    /// Intervals of walking since then.
    pub walked: u16,
}

impl Course {
    pub fn stopping_at(aim: Vec2, speed: f32) -> Self {
        Self { aim, then: aim, speed }
    }

    #[inline]
    pub fn stops(&self) -> bool {
        self.aim == self.then
    }
}

impl Default for State {
    fn default() -> Self {
        Self::Doing(Task::Idle)
    }
}

impl State {
    #[inline]
    pub fn task(&self) -> &Task {
        if let Self::Doing(task) | Self::Yielding(.., task) = self { task } else { &Task::Idle }
    }

    #[inline]
    pub fn yielding(&self) -> Option<&Yielding> {
        if let Self::Yielding(yielding, ..) = self { Some(yielding) } else { None }
    }

    #[inline]
    pub fn is_anchored(&self) -> bool {
        matches!(self, Self::Anchored)
    }

    #[inline]
    pub fn home(&self) -> Option<Home> {
        if let Task::Displaced(home) | Task::Returning(home, _) = *self.task() {
            Some(home)
        } else {
            None
        }
    }

    #[inline]
    pub fn headway(&self) -> Headway {
        match *self.task() {
            Task::Idle | Task::Displaced(_) => Headway::default(),
            Task::Returning(_, it) | Task::Marching(it) | Task::Waiting(it) | Task::Walking(it) => {
                it
            }
        }
    }

    /// The course that it steers now: aside if it is yielding, and else its task's.
    #[inline]
    pub fn course(&self) -> Option<Course> {
        match self {
            Self::Yielding(yielding, ..) => Some(Course::stopping_at(yielding.to, f32::MAX)),
            _ => self.headway().course,
        }
    }

    /// How it looks to others.
    #[inline]
    pub fn conduct(&self) -> Conduct {
        match (self.task(), self.headway()) {
            _ if matches!(self, Self::Driven) => Conduct::Standing,
            (Task::Idle | Task::Displaced(_) | Task::Returning(..), _) => Conduct::Idle,
            (Task::Waiting(_), _) => Conduct::Waiting,
            (_, Headway { course: None, .. }) => Conduct::Standing,
            (_, Headway { is_stalled: true, .. }) => Conduct::Stalled,
            _ => Conduct::Moving,
        }
    }

    /// Gives it a task, unless it is anchored or driven.
    #[inline]
    pub fn assign(&mut self, new: Task) {
        if let Self::Doing(task) | Self::Yielding(.., task) = self {
            *task = new;
        }
    }

    /// Gives the task it has a new course.
    pub fn steer(&mut self, course: Option<Course>) {
        if let Self::Doing(task) | Self::Yielding(.., task) = self
            && let Task::Returning(_, it)
            | Task::Marching(it)
            | Task::Waiting(it)
            | Task::Walking(it) = task
        {
            it.course = course;
        }
    }

    /// Ends its task, but for going back to where it stood.
    pub fn halt(&mut self) {
        self.assign(self.home().map_or(Task::Idle, Task::Displaced));
    }

    /// Gives an idle unit a position to go back to, or with `None` none.
    pub fn set_home(&mut self, home: Option<Home>) {
        self.assign(match (*self.task(), home) {
            (Task::Returning(_, headway), Some(home)) => Task::Returning(home, headway),
            (Task::Idle | Task::Displaced(_), Some(home)) => Task::Displaced(home),
            (Task::Displaced(_) | Task::Returning(..), None) => Task::Idle,
            (task, _) => task,
        });
    }

    pub fn start_yielding(&mut self, yielding: Yielding, until: Tick) {
        if let Self::Doing(task) | Self::Yielding(.., task) = *self {
            *self = Self::Yielding(yielding, until, task);
        }
    }

    /// Whether it has yielded for long enough.
    #[inline]
    pub fn has_yielded(&self, now: Tick) -> bool {
        matches!(*self, Self::Yielding(_, until, _) if until <= now)
    }
}

#[cfg(test)]
mod tests;
