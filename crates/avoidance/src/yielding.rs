//! Stepping aside for a friend.
//!
//! A unit that is asked steps off the asker's line before they touch. With no room to either side
//! it backs off ahead of the asker, and asks those behind it in the asker's name. That is what
//! clears a corridor, and what breaks any jam that right of way did not foresee.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::NavLayer;

use crate::gauge::Gauge;
use crate::tuning::{BACK_OFF, ENOUGH_ROOM, MAX_RELAYS, YIELD_GAP};

/// The lower goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Seniority {
    /// In or near narrows, with this ticket.
    Ticket(u32),
    /// The same, but it means to stop in them, so whoever is inside must come out first.
    DeadEnd(u32),
    /// Elsewhere, with this march's number.
    Underway(u32),
    /// Going nowhere.
    #[default]
    Idle,
}

/// In whose name a request is made, and how often it has been passed on. The lower prevails.
pub(crate) type Authority = (Seniority, u8);

/// A unit's request that another get out of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub(crate) from: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) radius: f32,
    pub(crate) authority: Authority,
}

/// The answer to a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Yielding {
    /// Where to step.
    pub to: Vec2,
    pub(crate) authority: Authority,
    /// With what it may ask others in turn.
    pub(crate) relay: Option<Authority>,
}

impl Request {
    /// Whether it counts for more than the one that a unit is answering already.
    pub fn overrides(&self, present: &Yielding) -> bool {
        self.authority <= present.authority
    }

    /// Where a body should go to let the asker by.
    pub fn answer(&self, centre: Vec2, radius: f32, gauge: Gauge, ground: &NavLayer) -> Yielding {
        let (right, clearance) = (self.heading.perp(), self.radius + radius + YIELD_GAP.of(gauge));
        let offset = (centre - self.from).dot(right);
        // Dead ahead it goes to the asker's left, as the asker keeps right.
        let near_side = if offset > 0.0 { 1.0 } else { -1.0 };
        let aside = |side: f32| centre + right * (side * clearance - offset);
        let (authority @ (seniority, relays), to) =
            (self.authority, ground.slide(centre, aside(near_side), radius));
        if (to - self.from).dot(right).abs() > ENOUGH_ROOM * clearance {
            // It shoulders its neighbours, and need not send them off too.
            return Yielding { to, authority, relay: None };
        }
        let ahead = |turn: Vec2| centre + turn.rotate(self.heading) * BACK_OFF.of(gauge);
        let turns = [Vec2::new(0.7, 0.7 * near_side), Vec2::new(0.7, -0.7 * near_side), Vec2::X];
        let mut spots = [aside(-near_side)].into_iter().chain(turns.map(ahead));
        let to = spots.find(|&spot| ground.is_clear(centre, spot, radius));
        let relay = (relays < MAX_RELAYS).then(|| (seniority, relays + 1));
        Yielding { to: to.unwrap_or(ahead(Vec2::X)), authority, relay }
    }
}
