//! A unit on the move looks at who is in its way.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::agent::{Agent, Conduct, Disc, Party, is_same_point};
use crate::gauge::Gauge;
use crate::tuning::*;
use crate::yielding::{Request, Seniority};

/// What a unit saw when it last looked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The sine of the angle by which it turns right of its course.
    pub veer: f32,
    /// It is up against a unit that it cannot push.
    pub is_obstructed: bool,
    /// It touches a unit of another march.
    pub is_crowded: bool,
    /// It is about to meet a unit that was sent to the same point and stands nearer to it.
    pub meets_arrived: bool,
    /// It is up against a unit of another march that is making for the same point.
    pub meets_rival: bool,
}

impl Outlook {
    /// Whether it saw nothing of note.
    #[inline]
    pub fn is_blank(&self) -> bool {
        (self.veer == 0.0)
            & !(self.is_obstructed | self.is_crowded | self.meets_arrived | self.meets_rival)
    }
}

/// What a look means for the friend that was looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// It is idle and may be shoved, so it should note where it stands.
    pub is_passed: bool,
    /// It should yield.
    pub request: Option<Request>,
}

/// One unit's look at those near it, one after another.
#[derive(Clone, Debug)]
pub struct Look<'a> {
    disc: Disc,
    agent: Agent<'a>,
    gauge: Gauge,
    to_go: f32,
    request: Option<Request>,
    outlook: Outlook,
    /// How pressing the nearest oncoming friend is, from 0 to 1.
    oncoming: f32,
    /// The gap to the nearest obstacle, and the veer that clears it.
    obstacle: Option<(f32, f32)>,
    /// How many more of those who go its way press on it from the left than from the right.
    pressure: f32,
}

/// Where another body is, as the looker sees it.
struct Sighting {
    ahead: f32,
    aside: f32,
    /// Both radii.
    width: f32,
    gap: f32,
    is_in_path: bool,
}

impl<'a> Look<'a> {
    /// For a unit that will stop after `to_go` tiles.
    #[inline]
    pub fn new(disc: Disc, agent: Agent<'a>, gauge: Gauge, to_go: f32) -> Self {
        let authority = match agent.yielding {
            Some(yielding) => yielding.relay,
            None => (agent.conduct != Conduct::Waiting).then_some((agent.bearing.seniority, 0)),
        };
        let Disc { centre: from, radius, heading } = disc;
        let request = authority.map(|authority| Request { from, heading, radius, authority });
        let outlook = Outlook::default();
        Self {
            disc,
            agent,
            gauge,
            to_go,
            request,
            outlook,
            oncoming: 0.0,
            obstacle: None,
            pressure: 0.0,
        }
    }

    /// The greatest gap at which anyone matters. In a fight nobody goes far, so it is less.
    #[inline]
    pub fn range(gauge: Gauge, party: Party) -> f32 {
        if party == Party::Fight { STANDING_GAP.of(gauge) } else { ONCOMING_GAP.of(gauge) }
    }

    /// Whether it may ask anyone to yield.
    #[inline]
    pub fn may_ask(&self) -> bool {
        self.request.is_some()
    }

    /// Looks at a body that cannot be pushed.
    #[inline]
    pub fn at_obstacle(&mut self, other: Disc) {
        let seen @ Sighting { gap, .. } = self.sight(other);
        self.outlook.is_obstructed |= gap < TOUCHING_GAP.of(self.gauge);
        let is_nearest = self.obstacle.is_none_or(|(nearest, _)| gap < nearest);
        if seen.is_in_path && gap < STANDING_GAP.of(self.gauge) && is_nearest {
            self.obstacle = Some((gap, seen.veer_round()));
        }
    }

    /// Looks at a friend who goes its way, for a unit that has no lane and is held up. All of those
    /// make for the same corners, and would pass them in single file if none gave the others room.
    #[inline]
    pub fn at_company(&mut self, other: Disc) {
        let Sighting { aside, width, gap, .. } = self.sight(other);
        let closeness = 1.0 - gap / ELBOW_ROOM.of(self.gauge);
        self.outlook.is_crowded |=
            gap < TOUCHING_GAP.of(self.gauge) && other.centre != self.disc.centre;
        self.pressure -= closeness.clamp(0.0, 1.0) * (aside / width).clamp(-1.0, 1.0);
    }

    /// Looks at a friend, who `is_traffic` if it is known to be on its way. Most are of no concern
    /// whatever they have in mind, and then `agent` is not called.
    #[inline]
    pub fn at_friend<'b>(
        &mut self,
        disc: Disc,
        is_traffic: bool,
        agent: impl FnOnce() -> Agent<'b>,
    ) -> Encounter {
        let Sighting { ahead, aside, width, gap, is_in_path } = self.sight(disc);
        let [touching, standing] = [TOUCHING_GAP.of(self.gauge), STANDING_GAP.of(self.gauge)];
        let facing = disc.heading.dot(self.disc.heading);
        if gap >= if is_traffic { touching } else { standing } && facing >= ONCOMING {
            return Encounter::default();
        }
        let (own, other, touches) = (self.agent, agent(), is_in_path && gap < touching);
        let party = other.bearing.party;
        let is_mate = matches!(party, Party::March(_)) && party == own.bearing.party;
        let is_idle = other.conduct == Conduct::Idle;
        let is_on_its_way = matches!(other.conduct, Conduct::Moving | Conduct::Stalled)
            && disc.heading != Vec2::ZERO;
        self.outlook.is_crowded |= !is_mate && gap < touching;

        if let Some(point) = self.contested_point(other, is_mate) {
            let distance = |disc: Disc| disc.centre.distance_squared(point);
            let has_arrived = is_idle && distance(disc) < distance(self.disc);
            self.outlook.meets_arrived |= is_in_path && gap < standing && has_arrived;
            self.outlook.meets_rival |= touches;
            if has_arrived || is_on_its_way {
                return Encounter::default();
            }
        }
        if !is_on_its_way {
            let is_due =
                is_in_path && gap < if own.yielding.is_some() { touching } else { standing };
            let is_passed = self.may_ask() && is_idle && party != Party::Fight && gap < standing;
            return Encounter { is_passed, request: self.request.filter(|_| is_due) };
        }
        let is_jammed = own.yielding.is_some() || own.conduct == Conduct::Stalled && facing < 0.0;
        let prevails = |request: &Request| outranks(request.authority.0, own, other);
        let request = self.request.filter(|request| touches && is_jammed && prevails(request));
        let is_in_lane =
            ahead > 0.0 && aside.abs() < ONCOMING_LANE * width && ahead < self.to_go + width;
        if request.is_none() && facing < ONCOMING && !is_mate && is_in_lane {
            self.oncoming = self.oncoming.max(1.0 - 0.5 * gap / ONCOMING_GAP.of(self.gauge));
        }
        Encounter { is_passed: false, request }
    }

    /// What it comes to, given the last look's veer and where the unit's body `fits`.
    #[inline]
    pub fn outlook(&self, last_veer: f32, fits: impl Fn(Vec2) -> bool) -> Outlook {
        let Disc { centre, radius, heading } = self.disc;
        let aside = heading.perp() * SPREAD_ROOM.of(self.gauge).copysign(self.pressure);
        let spreads = self.pressure != 0.0 && fits(centre + aside);
        let spreading =
            if spreads { (SPREAD * self.pressure).clamp(-VEER[1], VEER[1]) } else { 0.0 };
        let wish = if self.oncoming > 0.0 { KEEP_RIGHT * self.oncoming } else { spreading };
        let eased = (last_veer + wish) / 2.0;
        let veer = self.obstacle.map_or(eased, |(_, veer)| veer);
        let veers = veer.abs() > VEER[0]
            && self.agent.yielding.is_none()
            && fits(centre + Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(heading) * radius);
        Outlook { veer: if veers { veer } else { 0.0 }, ..self.outlook }
    }

    #[inline(always)]
    fn sight(&self, other: Disc) -> Sighting {
        let (offset, width) = (other.centre - self.disc.centre, self.disc.radius + other.radius);
        let (ahead, aside) = (offset.dot(self.disc.heading), self.disc.heading.perp_dot(offset));
        let is_in_path = ahead > 0.0
            && aside.abs() < width
            && ahead - (width * width - aside * aside).sqrt() < self.to_go;
        Sighting { ahead, aside, width, gap: offset.length() - width, is_in_path }
    }

    /// The point that both were sent to, if they have no slots there that keep them apart.
    #[inline]
    fn contested_point(&self, other: Agent<'_>, is_mate: bool) -> Option<Vec2> {
        self.agent.bearing.destination.filter(|&point| {
            (!is_mate || other.bearing.is_crowded_out)
                && is_same_point(Some(point), other.bearing.destination)
                && self.agent.yielding.is_none()
                && other.conduct != Conduct::Waiting
        })
    }
}

impl Sighting {
    /// The sine of the turn that just clears it, on whichever side is nearer; dead ahead, the right.
    fn veer_round(&self) -> f32 {
        let towards = Vec2::new(self.ahead, self.aside.abs());
        let sine = (OBSTACLE_LANE * self.width / towards.length()).min(1.0);
        let tangent = Vec2::new((1.0 - sine * sine).sqrt(), -sine).rotate(towards.normalize());
        tangent.y.abs().min(VEER[1]) * if self.aside > 0.0 { -1.0 } else { 1.0 }
    }
}

/// Two of one march go by the queue and then by id, so that even they cannot block each other for good.
fn outranks(seniority: Seniority, own: Agent<'_>, other: Agent<'_>) -> bool {
    match other.yielding {
        Some(yielding) => seniority < yielding.authority.0,
        None if own.yielding.is_some() => seniority < other.bearing.seniority,
        None => {
            (seniority, other.bearing.queue_rank, own.id)
                < (other.bearing.seniority, own.bearing.queue_rank, other.id)
        }
    }
}
