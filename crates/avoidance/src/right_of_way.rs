//! Marches take turns in narrows.
//!
//! A march that nears narrows draws a ticket, and keeps it until it is clear of them. It waits
//! wherever an older ticket wants the same gap the other way. Since tickets are in one order, the
//! oldest never waits, and any number of marches gets through. One that is stuck although it has
//! the right of way, as when those it met have no room to back out, draws a new ticket.

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::{NavLayer, Tile};

use crate::gauge::Gauge;
use crate::narrows::{self, Gap, Narrows};
use crate::tuning::*;
use crate::yielding::Seniority;

/// Where a march must wait, as distances along its route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// Members stop here, and back out to here.
    pub line: f32,
    /// Members beyond this are through.
    pub end: f32,
}

/// The narrows on one march's route, and its turn at them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    narrows: Vec<Narrows>,
    gauge: Gauge,
    route_length: f32,
    layer: Option<u8>,
    /// All its members in or before the narrows it claims are getting nowhere.
    is_stalled: bool,
    ticket: Option<Seniority>,
    waits: Vec<Wait>,
    /// Seconds for which it has been stuck while others waited for it.
    stuck: f32,
    /// The members of older marches that are yet to pass the next gap it wants.
    queue_ahead: u32,
}

impl Turn {
    /// Finds the narrows on a new route, and keeps its ticket. The route is points about a tile
    /// apart, each with its direction and its distance from the start.
    pub fn set_route(
        &mut self,
        route: impl Iterator<Item = (Vec2, Vec2, f32)> + Clone,
        ground: &NavLayer,
        gauge: Gauge,
    ) {
        self.route_length = route.clone().last().map_or(0.0, |(.., distance)| distance);
        narrows::find(&mut self.narrows, route, ground, POCKET.of(gauge));
        self.waits.clear();
        (self.gauge, self.queue_ahead) = (gauge, 0);
    }

    /// Makes it as new, but keeps its memory.
    pub fn clear(&mut self) {
        let Self { mut narrows, mut waits, .. } = std::mem::take(self);
        narrows.clear();
        waits.clear();
        (self.narrows, self.waits) = (narrows, waits);
    }

    /// Says how far along the route each member is and whether it is stalled, before
    /// [`RightOfWay::arbitrate`]. Only marches on the same `layer` wait for each other.
    #[inline]
    pub fn report(
        &mut self,
        members: impl Iterator<Item = (f32, bool)> + Clone,
        layer: Option<u8>,
    ) {
        let progress = || members.clone().map(|(progress, _)| progress);
        self.layer = layer;
        for narrows in &mut self.narrows {
            let zone = narrows.start - CLAIM.of(self.gauge)..narrows.end + THROUGH.of(self.gauge);
            let to_pass = || progress().filter(|&progress| progress < narrows.end).count() as u32;
            narrows.claim = progress().any(|progress| zone.contains(&progress)).then(to_pass);
            if narrows.claim.is_some() {
                self.is_stalled =
                    members.clone().all(|(at, is_stalled)| is_stalled || at >= zone.end);
            }
        }
    }

    /// Its ticket, while it has one.
    pub fn ticket(&self) -> Option<Seniority> {
        self.ticket
    }

    /// Where a member that has come this far must wait next.
    #[inline]
    pub fn wait(&self, progress: f32) -> Option<Wait> {
        self.waits.iter().copied().find(|wait| progress < wait.end)
    }

    /// A unit's place in the queue for narrows, from 1 at its back to 250 in and just after them;
    /// 0 if it is in none. Whoever is nearer the entrance goes first, whichever march it is of, so
    /// that no two wedge each other in the mouth.
    #[inline]
    pub fn queue_rank(&self, position: Vec2, progress: f32) -> u8 {
        const FRONT: f32 = 250.0;
        let length = QUEUE_LENGTH.of(self.gauge);
        match self.narrows.iter().find(|narrows| progress < narrows.end + WAY_OUT.of(self.gauge)) {
            Some(narrows) if progress >= narrows.start => FRONT as u8,
            Some(narrows) if progress > narrows.start - length => {
                (FRONT * (1.0 - position.distance(narrows.entrance) / length)) as u8
            }
            _ => 0,
        }
    }

    /// The gate before the march's `head`, if so many are before it that another might be quicker,
    /// and what each node round that should cost a search.
    pub fn jammed_gate(&self, head: f32) -> Option<(Tile, u8)> {
        let next = self.narrows.iter().find(|next| head < next.end + THROUGH.of(self.gauge))?;
        let (gap, _) = next.gaps.first()?;
        (head < next.start && self.queue_ahead >= LONG_QUEUE)
            .then_some((gap.first, (self.queue_ahead / QUEUE_A_TILE).min(100) as u8))
    }

    fn give_up(&mut self) {
        self.waits.clear();
        (self.ticket, self.stuck, self.queue_ahead) = (None, 0.0, 0);
    }
}

impl AsMut<Self> for Turn {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// Hands out tickets, and tells marches where to wait.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RightOfWay {
    last_ticket: u32,
    /// The marches that have tickets, oldest first, and whether any waits for each.
    #[serde(skip)]
    contenders: Vec<(Seniority, usize, bool)>,
    #[serde(skip)]
    claims: FxHashMap<(u8, Gap), Claim>,
}

/// For one gap, the oldest contender that wants to go each way, and the members of all.
type Claim = ([Option<usize>; 2], u32);

impl RightOfWay {
    /// Settles who waits where, `seconds` after the last time.
    pub fn arbitrate(&mut self, marches: &mut [impl AsMut<Turn>], seconds: f32) {
        let Self { last_ticket, contenders, claims } = self;
        let mut draw = |is_dead_end: bool| {
            *last_ticket = last_ticket.wrapping_add(1);
            (if is_dead_end { Seniority::DeadEnd } else { Seniority::Ticket })(*last_ticket)
        };
        for (index, turn) in marches.iter_mut().map(AsMut::as_mut).enumerate() {
            let Some(last) = turn.narrows.iter().rfind(|narrows| narrows.claim.is_some()) else {
                turn.give_up();
                continue;
            };
            let stops_inside = turn.route_length - last.end < DEAD_END.of(turn.gauge);
            contenders.push((*turn.ticket.get_or_insert_with(|| draw(stops_inside)), index, false));
        }
        contenders.sort_unstable();
        for rank in 0..contenders.len() {
            let turn = marches[contenders[rank].1].as_mut();
            let Some(layer) = turn.layer else { continue };
            turn.waits.clear();
            for narrows in &turn.narrows {
                let Some(to_pass) = narrows.claim else { continue };
                let mut must_wait = false;
                turn.queue_ahead = 0;
                for &(gap, sense) in &narrows.gaps {
                    let (oldest, members) = claims.entry((layer, gap)).or_default();
                    if let Some(older) = oldest[usize::from(!sense)].filter(|&older| older != rank)
                    {
                        (contenders[older].2, must_wait) = (true, true);
                    }
                    oldest[usize::from(sense)].get_or_insert(rank);
                    turn.queue_ahead = turn.queue_ahead.max(*members);
                    *members = members.saturating_add(to_pass);
                }
                let (line, end) =
                    (narrows.start - APRON.of(turn.gauge), narrows.end + THROUGH.of(turn.gauge));
                turn.waits.extend(must_wait.then_some(Wait { line, end }));
            }
        }
        for (_, index, is_awaited) in contenders.drain(..) {
            let turn = marches[index].as_mut();
            let is_stuck = is_awaited && turn.waits.is_empty() && turn.is_stalled;
            turn.stuck = if is_stuck { turn.stuck + seconds } else { 0.0 };
            if turn.stuck > PATIENCE - seconds / 2.0 {
                turn.ticket = Some(draw(true));
            }
        }
        claims.clear();
    }
}
