//! Marches take turns in narrows.
//!
//! A march that nears narrows draws a ticket, and keeps it until it is clear of them. It waits
//! wherever an older ticket wants the same gap the other way. Since tickets are in one order, the
//! oldest never waits, and any number of marches gets through. One that is stuck although it has
//! the right of way, as when those it met have no room to back out, draws a new ticket.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::Tile;
use warband_model::Layer;

use super::narrows::{Gap, Narrows, Stretch};
use crate::beat::beats;
use crate::march::March;

/// A march claims narrows from this many tiles before them.
const NOTICE: f32 = 7.0;
/// Those who wait leave this many tiles free before the narrows, for the others to come out.
const APRON: f32 = 3.0;
const PATIENCE: u16 = beats(3.0);

/// The lower goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Seniority {
    /// In or near narrows, with this ticket.
    Ticket(u32),
    /// The same, but it means to stop in them, so whoever is inside must come out first.
    DeadEnd(u32),
    /// Elsewhere, with this march's or unit's number.
    Underway(u32),
    #[default]
    Idle,
}

/// Where a march must wait, as distances along its route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wait {
    /// Members stop here, and back out to here.
    pub line: f32,
    /// Members beyond this are through.
    pub end: f32,
}

/// A march's standing in the traffic.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turn {
    ticket: Option<Seniority>,
    pub waits: Vec<Wait>,
    /// Beats for which it has been stuck while others waited for it.
    stuck: u16,
    /// The members of older marches that are yet to pass the next gap it wants, for each node of its width.
    queue_ahead: u32,
}

impl Turn {
    pub fn seniority(&self, march: u32) -> Seniority {
        self.ticket.unwrap_or(Seniority::Underway(march))
    }

    /// Distances along the old route mean nothing on a new one.
    pub fn forget_route(&mut self) {
        self.waits.clear();
        self.queue_ahead = 0;
    }

    /// The gate ahead, if so many are before this march that another might be quicker.
    pub fn jammed_gate(&self, narrows: &Narrows, head: f32) -> Option<Tile> {
        const LONG_QUEUE: u32 = 24;
        let next = narrows
            .0
            .iter()
            .find(|stretch| head < stretch.end + 1.0)
            .filter(|stretch| head < stretch.start)?;
        (self.queue_ahead >= LONG_QUEUE).then_some(next.crossings[0].gap.first)
    }

    /// What each node round the jammed gate should cost a search. A path crosses about four of
    /// them, and each unit in the queue is worth about half a tile of walking.
    pub fn jam_penalty(&self) -> u8 {
        (self.queue_ahead / 8).min(100) as u8
    }
}

/// Who wants a gap, among the marches seen so far.
#[derive(Clone, Debug, Default)]
struct Claims {
    /// The oldest march that wants to go each way.
    oldest: [Option<usize>; 2],
    members: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RightOfWay {
    next_ticket: u32,
    /// The places of the marches that have tickets, oldest first, and whether any waits for each.
    #[serde(skip)]
    contenders: Vec<(usize, bool)>,
    #[serde(skip)]
    claims: FxHashMap<(Layer, Gap), Claims>,
}

impl RightOfWay {
    /// Once a beat: tells every march where it must wait.
    pub fn arbitrate(&mut self, marches: &mut [March]) {
        let mut contenders = std::mem::take(&mut self.contenders);
        for (place, march) in marches.iter_mut().enumerate() {
            contenders.extend(self.renew_ticket(march).then_some((place, false)));
        }
        contenders.sort_unstable_by_key(|&(place, _)| marches[place].turn.ticket);
        for rank in 0..contenders.len() {
            let march = &mut marches[contenders[rank].0];
            let Some(layer) = march.lead_body().and_then(|body| body.layer) else { continue };
            let (mut waits, mut queue_ahead) = (std::mem::take(&mut march.turn.waits), 0);
            waits.clear();
            for stretch in claimed(march) {
                let to_pass = march
                    .members
                    .iter()
                    .filter(|member| {
                        member.progress().is_some_and(|progress| progress < stretch.end)
                    })
                    .count() as u32;
                let mut must_wait = false;
                queue_ahead = 0;
                for crossing in &stretch.crossings {
                    let claims = self.claims.entry((layer, crossing.gap)).or_default();
                    if let Some(older) =
                        claims.oldest[usize::from(!crossing.sense)].filter(|&older| older != rank)
                    {
                        (contenders[older].1, must_wait) = (true, true);
                    }
                    claims.oldest[usize::from(crossing.sense)].get_or_insert(rank);
                    queue_ahead = queue_ahead.max(claims.members);
                    claims.members += to_pass;
                }
                waits.extend(
                    must_wait
                        .then_some(Wait { line: stretch.start - APRON, end: stretch.end + 1.0 }),
                );
            }
            (march.turn.waits, march.turn.queue_ahead) = (waits, queue_ahead);
        }
        for (place, is_awaited) in contenders.drain(..) {
            let march = &mut marches[place];
            let mut inside = march.members.iter().filter(|member| {
                member.progress().is_some_and(|progress| {
                    claimed(march).any(|stretch| progress < stretch.end + 1.0)
                })
            });
            let is_stuck = is_awaited
                && march.turn.waits.is_empty()
                && inside.all(|member| member.stall.beats > 1);
            march.turn.stuck = if is_stuck { march.turn.stuck + 1 } else { 0 };
            if march.turn.stuck >= PATIENCE {
                march.turn.ticket = Some(Seniority::DeadEnd(self.draw()));
            }
        }
        self.claims.clear();
        self.contenders = contenders;
    }

    /// Says whether the march has a ticket now.
    fn renew_ticket(&mut self, march: &mut March) -> bool {
        let Some(last) = claimed(march).last() else {
            march.turn = Turn::default();
            return false;
        };
        let stops_inside =
            march.leg.as_ref().is_some_and(|leg| leg.route.end().distance - last.end < 1.5);
        march.turn.ticket.get_or_insert_with(|| {
            if stops_inside {
                Seniority::DeadEnd(self.draw())
            } else {
                Seniority::Ticket(self.draw())
            }
        });
        true
    }

    fn draw(&mut self) -> u32 {
        self.next_ticket = self.next_ticket.wrapping_add(1);
        self.next_ticket
    }
}

/// The narrows that any member is in or about to enter.
fn claimed(march: &March) -> impl Iterator<Item = &Stretch> {
    let stretches = march.leg.iter().flat_map(|leg| &leg.narrows.0);
    stretches.filter(|stretch| {
        march
            .members
            .iter()
            .filter_map(|member| member.progress())
            .any(|progress| (stretch.start - NOTICE..stretch.end + 1.0).contains(&progress))
    })
}
