//! Once a beat, a mover that has strangers near looks at who is in its way.

use glam::Vec2;

use serde::{Deserialize, Serialize};
use warband_model::{Team, TeamSet};
use warband_separation::{Body, NeighbourGrid, Shortlist};
use warband_units::{Row, World};

use super::courtesy::{self, Authority, Request};
use super::{Current, Currents, homecoming};
use crate::mover::{Mover, Movers};
use crate::stride::Wish;

/// Oncoming friends are heeded from this gap, in tiles.
const ONCOMING_GAP: f32 = 2.5;
/// Standing units are asked to step aside, or are steered round, from this gap.
const STANDING_GAP: f32 = 1.0;
const TOUCHING_GAP: f32 = 0.2;
/// The sine of the sharpest turn to the right for oncoming friends, about 50 degrees.
const KEEP_RIGHT: f32 = 0.75;
/// Marches to points this near each other are marches to the same point.
const SAME_POINT: f32 = 1.5;

/// What a mover saw when it last looked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outlook {
    /// The sine of the angle by which it turns right of its course.
    pub veer: f32,
    /// It is up against a unit that it cannot push.
    pub is_obstructed: bool,
    /// It touches a unit of another march.
    pub is_crowded: bool,
    /// It is up against a unit that was sent to the same point and stands nearer to it.
    pub meets_arrived: bool,
    /// It is up against a unit of another march that is making for the same point.
    pub meets_rival: bool,
}

impl Outlook {
    #[inline]
    pub fn is_blank(&self) -> bool {
        (self.veer == 0.0)
            & !(self.is_obstructed | self.is_crowded | self.meets_arrived | self.meets_rival)
    }
}

/// The bodies of this tick, and what else a look needs.
#[derive(Clone, Copy)]
pub(crate) struct Lookout<'a> {
    pub world: &'a World,
    pub movers: &'a Movers,
    pub units: &'a [Row],
    pub bodies: &'a [Body],
    pub wishes: &'a [Wish],
    pub neighbours: &'a NeighbourGrid,
    pub currents: &'a Currents,
}

#[derive(Clone, Copy, Debug)]
enum Finding {
    Outlook(Outlook),

    SwapsHomeWith(Row),
    IsPassed,
    MustMakeWay(Request),
}

/// What lookers have found. All look before any acts on what was seen.
#[derive(Debug, Default)]
pub(crate) struct Findings(Vec<(Row, Finding)>);

impl Findings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn apply(&self, movers: &mut Movers, world: &World) {
        for &(unit, finding) in &self.0 {
            match finding {
                Finding::Outlook(outlook) => movers.of[unit].outlook = outlook,
                Finding::SwapsHomeWith(other) => homecoming::swap_homes(movers, unit, other, world),
                Finding::IsPassed => homecoming::alert(movers, unit, world),
                Finding::MustMakeWay(request) => {
                    courtesy::make_way(movers.wake(unit), unit, &request, world)
                }
            }
        }
    }
}

impl Lookout<'_> {
    /// Whether the body with this index is on the move, and might find anything if it looked.
    #[inline(always)]
    pub fn has_cause_to_look(&self, index: usize) -> bool {
        let (body, wish) = (&self.bodies[index], &self.wishes[index]);
        let is_all_clear =
            self.currents_ahead(index).go_along(self.currents.of(index), wish.manner.is_stalled);
        wish.heading.cmpne(Vec2::ZERO).any()
            & body.layer.is_some()
            & (wish.manner.is_wary | !is_all_clear)
    }

    #[inline(always)]
    fn currents_ahead(&self, index: usize) -> Current {
        let body = &self.bodies[index];
        let ahead = body.to + self.wishes[index].heading * (ONCOMING_GAP / 2.0);
        self.currents.around(ahead, body.radius + self.movers.largest_radius + ONCOMING_GAP / 4.0)
    }

    /// Has the body with this index look around. `near` is memory to reuse.
    #[inline(never)]
    pub fn look(&self, index: usize, near: &mut Shortlist<u32>, Findings(findings): &mut Findings) {
        let (unit, body, heading) =
            (self.units[index], &self.bodies[index], self.wishes[index].heading);
        let mover = &self.movers.of[unit];
        if let Some(home) = mover.home.filter(|_| mover.is_walking && mover.yielding.is_none()) {
            return findings.extend(
                self.partner_for_swap(index, home)
                    .map(|other| (unit, Finding::SwapsHomeWith(other))),
            );
        }
        let Some(course) = mover.present_course() else { return };
        let is_yielding = mover.yielding.is_some();
        let request = Authority::of(mover).map(|authority| Request {
            from: body.to,
            heading,
            radius: body.radius,
            authority,
        });
        if is_yielding && mover.is_fighting && request.is_none() {
            return;
        }
        let limit = if course.stops() { course.aim.distance(body.to) } else { f32::MAX };
        let allies = self.world.relations().allies(Team::new(body.side));

        let mut outlook = Outlook::default();
        let (mut oncoming, mut obstacle): (f32, Option<(f32, f32)>) = (0.0, None);
        self.list_worth_a_look(index, mover, allies, near);
        for other_index in near.iter().map(|&other| other as usize) {
            let (other_body, other_heading) =
                (&self.bodies[other_index], self.wishes[other_index].heading);
            let (facing, is_ally) =
                (other_heading.dot(heading), allies.bits() >> other_body.side & 1 == 1);
            let (offset, width) = (other_body.to - body.to, body.radius + other_body.radius);
            let (ahead, aside) = (offset.dot(heading), heading.perp_dot(offset));
            let gap = offset.length() - width;
            let in_path = ahead > 0.0
                && aside.abs() < width
                && ahead - (width * width - aside * aside).sqrt() < limit;
            let touches = in_path && gap < TOUCHING_GAP;
            if other_body.precedence == Body::ANCHORED || !is_ally {
                outlook.is_obstructed |= gap < TOUCHING_GAP;
                if in_path
                    && gap < STANDING_GAP
                    && obstacle.is_none_or(|(nearest, _)| gap < nearest)
                {
                    obstacle = Some((gap, round_obstacle(ahead, aside, width)));
                }
                continue;
            }

            // Most friends are of no concern whatever they are doing, which spares reading their movers.
            let near = if self.wishes[other_index].manner.is_traffic {
                TOUCHING_GAP
            } else {
                STANDING_GAP
            };
            if gap >= near && facing >= -0.5 {
                continue;
            }
            let other_unit = self.units[other_index];
            let other = &self.movers.of[other_unit];
            let is_mate =
                other.bearing.march.is_some() && other.bearing.march == mover.bearing.march;
            let is_rival = !is_mate || other.bearing.is_crowded_out;
            let shared = mover.bearing.destination.filter(|_| {
                is_rival && is_same_point(mover.bearing.destination, other.bearing.destination)
            });
            outlook.is_crowded |= !is_mate && gap < TOUCHING_GAP;
            let is_standing =
                other.is_idle() || other.course.is_none() || other_heading == Vec2::ZERO;
            if let Some(point) =
                shared.filter(|_| !is_yielding && (other.is_idle() || !other.bearing.meek))
            {
                let has_arrived = other.is_idle()
                    && other_body.to.distance_squared(point) < body.to.distance_squared(point);
                outlook.meets_arrived |= touches && has_arrived;
                outlook.meets_rival |= touches;
                if has_arrived || !is_standing {
                    continue;
                }
            }
            if is_standing || other.bearing.meek {
                if request.is_some() && other.is_idle() && !other.is_fighting && gap < STANDING_GAP
                {
                    findings.push((other_unit, Finding::IsPassed));
                }
                let is_due = in_path && gap < if is_yielding { TOUCHING_GAP } else { STANDING_GAP };
                findings.extend(
                    request
                        .filter(|_| is_due)
                        .map(|request| (other_unit, Finding::MustMakeWay(request))),
                );
            } else if let Some(request) = request.filter(|request| {
                touches
                    && is_jammed(mover, facing)
                    && outranks(request, unit, mover, other_unit, other)
            }) {
                findings.push((other_unit, Finding::MustMakeWay(request)));
            } else if facing < -0.5
                && !is_mate
                && ahead > 0.0
                && aside.abs() < 1.2 * width
                && ahead < limit + width
            {
                oncoming = oncoming.max(1.0 - 0.5 * gap / ONCOMING_GAP);
            }
        }

        let wanted = obstacle.map_or(KEEP_RIGHT * oncoming, |(_, veer)| veer);
        let veer = if obstacle.is_some() { wanted } else { (mover.outlook.veer + wanted) / 2.0 };
        outlook.veer = if veer.abs() > 0.05 && !is_yielding && self.has_room_to_veer(index, veer) {
            veer
        } else {
            0.0
        };
        findings.extend((outlook != mover.outlook).then_some((unit, Finding::Outlook(outlook))));
    }

    /// The bodies before a mover, but for friends who go its way.
    #[inline]
    fn list_worth_a_look(
        &self,
        index: usize,
        mover: &Mover,
        allies: TeamSet,
        near: &mut Shortlist<u32>,
    ) {
        let (body, heading) = (&self.bodies[index], self.wishes[index].heading);
        // In a fight nobody goes far, so only those near matter.
        let reach = if mover.is_fighting { STANDING_GAP } else { ONCOMING_GAP } / 2.0;
        self.neighbours.list_near(body.to + heading * reach, body.radius + reach, near);
        let (bodies, wishes) = (self.bodies, &self.wishes[..self.bodies.len()]);
        let company = if mover.yielding.is_none() { allies.bits() } else { 0 };
        near.retain(|&mut other| {
            let other = other as usize;
            let is_company = company >> (bodies[other].side % 64) & 1 == 1;
            !(is_company & (wishes[other].heading.dot(heading) > 0.5))
        });
        if mover.is_fighting {
            // Ranks that made way for each other would churn, so fighters shoulder through.
            near.retain(|&mut other| {
                let (body, wish) = (&bodies[other as usize], &wishes[other as usize]);
                let is_pushed = (allies.bits() >> (body.side % 64) & 1 == 1)
                    & (body.precedence != Body::ANCHORED);
                !(is_pushed & wish.is_fighting & wish.heading.cmpeq(Vec2::ZERO).all())
            });
        }
        near.retain(|&mut other_index| {
            let other = &bodies[other_index as usize];
            let is_behind = (other.to - body.to).dot(heading) < -0.2 * (body.radius + other.radius);
            !(is_behind | (other_index as usize == index)) & (other.layer == body.layer)
        });
    }

    fn has_room_to_veer(&self, index: usize, veer: f32) -> bool {
        let (body, nav_layer) =
            (&self.bodies[index], self.world.units().body[self.units[index]].nav_layer);
        let direction =
            Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(self.wishes[index].heading);
        self.world.grid().nav_layer(nav_layer).fits(body.to + direction * body.radius, body.radius)
    }
}

pub(super) fn is_same_point(one: Option<Vec2>, other: Option<Vec2>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one.distance_squared(other) < SAME_POINT * SAME_POINT)
}

/// Whether a mover has cause to ask another that is underway, and heads `facing` its own way.
fn is_jammed(mover: &Mover, facing: f32) -> bool {
    mover.yielding.is_some() || mover.bearing.stalled && facing < 0.0
}

/// Two of one march go by the queue and then by id, so that even they cannot block each other for good.
fn outranks(request: &Request, unit: Row, mover: &Mover, other_unit: Row, other: &Mover) -> bool {
    let seniority = request.authority.seniority;
    match other.yielding {
        Some(yielding) => seniority < yielding.authority.seniority,
        None if mover.yielding.is_some() => seniority < other.bearing.seniority,
        None => {
            (seniority, other.bearing.queue_rank, unit)
                < (other.bearing.seniority, mover.bearing.queue_rank, other_unit)
        }
    }
}

/// The sine of the turn that just clears a disc, on whichever side is nearer; dead ahead, the right.
fn round_obstacle(ahead: f32, aside: f32, width: f32) -> f32 {
    let towards = Vec2::new(ahead, aside.abs());
    let sine = (1.05 * width / towards.length()).min(1.0);
    let tangent = Vec2::new((1.0 - sine * sine).sqrt(), -sine).rotate(towards.normalize());
    tangent.y.abs().min(0.95) * if aside > 0.0 { -1.0 } else { 1.0 }
}
