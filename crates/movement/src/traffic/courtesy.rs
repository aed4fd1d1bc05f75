//! Stepping aside for a friend, and going back afterwards.
//!
//! A unit that is asked steps off the asker's line before they touch. With no room to either side
//! it backs off ahead of the asker, and asks those behind it in the asker's name. That is what
//! clears a corridor, and what breaks any jam that right of way did not foresee.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::{Tick, UnitId};
use warband_units::World;

use super::Seniority;
use crate::mover::{Course, Mover};
use crate::way::Way;

/// A request holds for this many seconds.
const REQUEST_LASTS: f32 = 0.45;
/// A unit goes back once nobody has passed for this many seconds.
const LINGER: f32 = 0.6;
/// After this many more it stays wherever it is.
const GIVE_UP: f32 = 2.4;

/// A mover's request that one unit get out of its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub from: Vec2,
    pub heading: Vec2,
    pub radius: f32,
    pub seniority: Seniority,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Yielding {
    pub to: Vec2,
    pub seniority: Seniority,
    until: Tick,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Home {
    point: Vec2,
    leave_at: Tick,
    is_vacant: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Courtesy {
    pub yielding: Option<Yielding>,
    /// Where an idle unit stood before others came by.
    home: Option<Home>,
}

impl Courtesy {
    pub fn is_at_ease(&self) -> bool {
        self.yielding.is_none() && self.home.is_none()
    }

    pub fn forget_home(&mut self) {
        self.home = None;
    }

    /// The place that it is about to go back to.
    pub fn home(&self, now: Tick) -> Option<Vec2> {
        self.home.filter(|home| home.leave_at <= now).map(|home| home.point)
    }

    pub fn set_home_vacant(&mut self, is_vacant: bool) {
        self.home.iter_mut().for_each(|home| home.is_vacant = is_vacant);
    }

    /// The course that overrides the unit's own.
    #[inline]
    pub fn course(&self) -> Option<Course> {
        let aim = self
            .yielding
            .map(|yielding| yielding.to)
            .or(self.home.filter(|home| home.is_vacant).map(|home| home.point));
        aim.map(|aim| Course::stopping_at(aim, f32::MAX))
    }

    /// Drops what has run its course.
    #[inline]
    pub fn lapse(&mut self, world: &World, position: Vec2) {
        self.yielding.take_if(|yielding| yielding.until <= world.tick);
        self.home.take_if(|home| {
            let is_back =
                home.leave_at <= world.tick && home.point.distance_squared(position) < 1e-4;
            is_back || world.tick.since(home.leave_at) > world.settings.ticks(GIVE_UP)
        });
    }
}

/// A mover is passing an idle unit, which remembers where it stands in case it is shoved.
pub(super) fn alert(mover: &mut Mover, position: Vec2, world: &World) {
    let point = mover.courtesy.home.map_or(position, |home| home.point);
    mover.courtesy.home = Some(Home {
        point,
        leave_at: world.tick.after(world.settings.ticks(LINGER)),
        is_vacant: false,
    });
}

pub(super) fn make_way(mover: &mut Mover, unit: UnitId, request: &Request, world: &World) {
    if mover.courtesy.yielding.is_some_and(|yielding| yielding.seniority < request.seniority) {
        return;
    }
    let (position, body) = (world.units.position[unit], &world.units.body[unit]);
    let way = Way::new(world, body);
    let (right, clearance) = (request.heading.perp(), request.radius + body.radius + 0.1);
    let offset = (position - request.from).dot(right);
    // Dead ahead it goes to the asker's left, as the asker keeps right.
    let near_side = if offset > 0.0 { 1.0 } else { -1.0 };
    let aside = |side: f32| position + right * (side * clearance - offset) + request.heading * 0.1;
    let ahead = |turn: Vec2| position + turn.rotate(request.heading) * 1.2;
    let turns = [Vec2::new(0.7, 0.7 * near_side), Vec2::new(0.7, -0.7 * near_side), Vec2::X];
    let mut spots = [aside(near_side), aside(-near_side)].into_iter().chain(turns.map(ahead));
    let to = spots.find(|&spot| way.is_clear(position, spot)).unwrap_or(ahead(Vec2::X));
    let until = world.tick.after(world.settings.ticks(REQUEST_LASTS));
    mover.courtesy.yielding = Some(Yielding { to, seniority: request.seniority, until });
}
