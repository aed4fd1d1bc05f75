//! Stepping aside for a friend.
//!
//! A unit that is asked steps off the asker's line before they touch. With no room to either side
//! it backs off ahead of the asker, and asks those behind it in the asker's name. That is what
//! clears a corridor, and what breaks any jam that right of way did not foresee.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::Tick;
use warband_units::{Row, World};

use super::Seniority;
use crate::mover::Mover;
use crate::way::Way;

/// A request holds for this many seconds.
const REQUEST_LASTS: f32 = 0.45;
/// A request is passed on at most this often, or a crowd would keep itself stirred for ever.
const MAX_RELAYS: u8 = 4;

/// A mover's request that one unit get out of its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub from: Vec2,
    pub heading: Vec2,
    pub radius: f32,
    pub authority: Authority,
}

/// In whose name a request is made. The lower prevails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Authority {
    pub seniority: Seniority,
    relays: u8,
}

impl Authority {
    /// What a mover can ask with, if it may ask at all.
    pub fn of(mover: &Mover) -> Option<Self> {
        match mover.yielding {
            Some(Yielding { authority, relays, .. }) => {
                (relays < MAX_RELAYS).then_some(Self { relays: relays + 1, ..authority })
            }
            None => (!mover.bearing.meek)
                .then_some(Self { seniority: mover.bearing.seniority, relays: 0 }),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Yielding {
    pub to: Vec2,
    pub authority: Authority,
    relays: u8,
    pub until: Tick,
}

pub(super) fn make_way(mover: &mut Mover, unit: Row, request: &Request, world: &World) {
    if mover.yielding.is_some_and(|yielding| yielding.authority < request.authority) {
        return;
    }
    let (position, body) = (world.units().position[unit], &world.units().body[unit]);
    let way = Way::new(world, body);
    let (right, clearance) = (request.heading.perp(), request.radius + body.radius + 0.1);
    let offset = (position - request.from).dot(right);
    // Dead ahead it goes to the asker's left, as the asker keeps right.
    let near_side = if offset > 0.0 { 1.0 } else { -1.0 };
    let aside = |side: f32| position + right * (side * clearance - offset);
    // Even against a wall it can make some room, and the asker can go round the rest.
    let squeezed = way.nav_layer.slide(position, aside(near_side), body.radius);
    let makes_room = (squeezed - request.from).dot(right).abs() > 0.6 * clearance;
    let ahead = |turn: Vec2| position + turn.rotate(request.heading) * 1.2;
    let turns = [Vec2::new(0.7, 0.7 * near_side), Vec2::new(0.7, -0.7 * near_side), Vec2::X];
    let mut spots = [aside(-near_side)].into_iter().chain(turns.map(ahead));
    let to = if makes_room {
        squeezed
    } else {
        spots.find(|&spot| way.is_clear(position, spot)).unwrap_or(ahead(Vec2::X))
    };
    let until = world.tick().after(world.settings().ticks(REQUEST_LASTS));
    // One that only steps aside shoulders its neighbours, and need not send them off too.
    let relays = if makes_room { MAX_RELAYS } else { request.authority.relays };
    mover.yielding = Some(Yielding { to, authority: request.authority, relays, until });
}
