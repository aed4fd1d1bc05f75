//! Once a beat, a mover that has strangers near looks at who is in its way.

use glam::Vec2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use warband_model::UnitId;
use warband_separation::{Body, NeighbourGrid};
use warband_units::World;

use super::Seniority;
use super::courtesy::{self, Request};
use crate::mover::{Mover, Movers};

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
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

/// The bodies of this tick, and what else a look needs.
#[derive(Clone, Copy)]
pub(crate) struct Lookout<'a> {
    pub world: &'a World,
    pub units: &'a [UnitId],
    pub bodies: &'a [Body],
    /// The way each body wanted to go, of length 1; zero if it wanted to stand.
    pub headings: &'a [Vec2],
    pub neighbours: &'a NeighbourGrid,
}

#[derive(Clone, Copy)]
enum Finding {
    Outlook(Outlook),
    HomeIsVacant(bool),
    IsPassed,
    MustMakeWay(Request),
}

/// Has the bodies with these indices look around. All look before any acts on what was seen.
pub(crate) fn look_around(lookout: Lookout<'_>, lookers: &[u32], movers: &mut Movers) {
    const BATCH: usize = 512;
    let look = |lookers: &[u32]| {
        let mut findings = Vec::with_capacity(lookers.len());
        lookers.iter().for_each(|&looker| lookout.look(looker as usize, movers, &mut findings));
        findings
    };
    let batches: Vec<_> = if lookers.len() > BATCH {
        lookers.par_chunks(BATCH).map(look).collect()
    } else {
        vec![look(lookers)]
    };
    for (unit, finding) in batches.into_iter().flatten() {
        match finding {
            Finding::Outlook(outlook) => movers.of[unit].outlook = outlook,
            Finding::HomeIsVacant(is_vacant) => movers.of[unit].courtesy.set_home_vacant(is_vacant),
            Finding::IsPassed => courtesy::alert(
                movers.wake(unit),
                lookout.world.units.position[unit],
                lookout.world,
            ),
            Finding::MustMakeWay(request) => {
                courtesy::make_way(movers.wake(unit), unit, &request, lookout.world)
            }
        }
    }
}

impl Lookout<'_> {
    fn look(&self, index: usize, movers: &Movers, findings: &mut Vec<(UnitId, Finding)>) {
        let (unit, body, heading) = (self.units[index], &self.bodies[index], self.headings[index]);
        let mover = &movers.of[unit];
        if let Some(home) =
            mover.courtesy.home(self.world.tick).filter(|_| mover.courtesy.yielding.is_none())
        {
            return findings.push((unit, Finding::HomeIsVacant(self.can_return(index, home))));
        }
        let Some(course) =
            mover.courtesy.course().or(mover.course).filter(|_| heading != Vec2::ZERO)
        else {
            return;
        };
        let seniority =
            mover.courtesy.yielding.map_or(mover.bearing.seniority, |yielding| yielding.seniority);
        let is_yielding = mover.courtesy.yielding.is_some();
        let request = Finding::MustMakeWay(Request {
            from: body.to,
            heading,
            radius: body.radius,
            seniority,
        });
        let may_ask = is_yielding || !mover.bearing.meek;
        let limit = if course.stops() { course.aim.distance(body.to) } else { f32::MAX };
        let allies = self.world.relations.allies(self.world.units.body[unit].team);

        let mut outlook = Outlook::default();
        let (mut oncoming, mut obstacle): (f32, Option<(f32, f32)>) = (0.0, None);
        self.neighbours.for_each_near(
            body.to + heading * (ONCOMING_GAP / 2.0),
            body.radius + ONCOMING_GAP / 2.0,
            |other_index| {
                let (other_body, other_heading) =
                    (&self.bodies[other_index], self.headings[other_index]);
                let (offset, width) = (other_body.to - body.to, body.radius + other_body.radius);
                let (ahead, aside) = (offset.dot(heading), heading.perp_dot(offset));
                if other_body.layer != body.layer || other_index == index || ahead < -0.2 * width {
                    return;
                }
                let gap = offset.length() - width;
                let in_path = ahead > 0.0
                    && aside.abs() < width
                    && ahead - (width * width - aside * aside).sqrt() < limit;
                let touches = in_path && gap < TOUCHING_GAP;
                if other_body.precedence == Body::ANCHORED
                    || allies.bits() >> other_body.side & 1 == 0
                {
                    outlook.is_obstructed |= gap < TOUCHING_GAP;
                    if in_path
                        && gap < STANDING_GAP
                        && obstacle.is_none_or(|(nearest, _)| gap < nearest)
                    {
                        obstacle = Some((gap, round_obstacle(ahead, aside, width)));
                    }
                    return;
                }
                let facing = other_heading.dot(heading);
                if facing > 0.5 && !is_yielding {
                    return;
                }

                let other_unit = self.units[other_index];
                let other = &movers.of[other_unit];
                let is_mate =
                    other.bearing.march.is_some() && other.bearing.march == mover.bearing.march;
                let shared = mover.bearing.destination.filter(|point| {
                    !is_mate
                        && other
                            .bearing
                            .destination
                            .is_some_and(|other| other.distance(*point) < SAME_POINT)
                });
                outlook.is_crowded |= !is_mate && gap < TOUCHING_GAP;
                let is_standing = other.course.is_none() || other_heading == Vec2::ZERO;
                if let Some(point) = shared.filter(|_| !is_yielding && !other.bearing.meek) {
                    let has_arrived = other.course.is_none()
                        && other_body.to.distance_squared(point) < body.to.distance_squared(point);
                    outlook.meets_arrived |= gap < TOUCHING_GAP && has_arrived;
                    outlook.meets_rival |= touches;
                    if has_arrived || !is_standing {
                        return;
                    }
                }
                if is_standing || other.bearing.meek {
                    if other.course.is_none()
                        && !other.bearing.meek
                        && gap < STANDING_GAP
                        && may_ask
                    {
                        findings.push((other_unit, Finding::IsPassed));
                    }
                    if in_path
                        && may_ask
                        && gap < if is_yielding { TOUCHING_GAP } else { STANDING_GAP }
                    {
                        findings.push((other_unit, request));
                    }
                } else if touches
                    && may_ask
                    && outranks(seniority, unit, other, other_unit)
                    && (is_yielding || mover.bearing.stalled && facing < 0.0)
                {
                    findings.push((other_unit, request));
                } else if facing < -0.5
                    && !is_mate
                    && ahead > 0.0
                    && aside.abs() < 1.2 * width
                    && ahead < limit + width
                {
                    oncoming = oncoming.max(1.0 - 0.5 * gap / ONCOMING_GAP);
                }
            },
        );

        let wanted = obstacle.map_or(KEEP_RIGHT * oncoming, |(_, veer)| veer);
        let veer = if obstacle.is_some() { wanted } else { (mover.outlook.veer + wanted) / 2.0 };
        outlook.veer = if veer.abs() > 0.05 && !is_yielding && self.has_room_to_veer(index, veer) {
            veer
        } else {
            0.0
        };
        findings.push((unit, Finding::Outlook(outlook)));
    }

    fn has_room_to_veer(&self, index: usize, veer: f32) -> bool {
        let (body, footing) =
            (&self.bodies[index], self.world.units.body[self.units[index]].footing);
        let direction = Vec2::new((1.0 - veer * veer).sqrt(), veer).rotate(self.headings[index]);
        self.world.grid.footing(footing).fits(body.to + direction * body.radius, body.radius)
    }

    fn can_return(&self, index: usize, home: Vec2) -> bool {
        let (body, footing) =
            (&self.bodies[index], self.world.units.body[self.units[index]].footing);
        let mut is_vacant = self.world.grid.footing(footing).is_clear(body.to, home, body.radius);
        self.neighbours.for_each_near(home, body.radius, |other| {
            let (is_self, other) = (other == index, &self.bodies[other]);
            is_vacant &= is_self
                || other.layer != body.layer
                || other.to.distance(home) > 0.98 * (body.radius + other.radius);
        });
        is_vacant
    }
}

/// Two of one march are ranked by their ids, so that even they cannot block each other for good.
fn outranks(seniority: Seniority, unit: UnitId, other: &Mover, other_unit: UnitId) -> bool {
    match other.courtesy.yielding {
        Some(yielding) => seniority < yielding.seniority,
        None => (seniority, unit) < (other.bearing.seniority, other_unit),
    }
}

/// The sine of the turn that just clears a disc, on whichever side is nearer; dead ahead, the right.
fn round_obstacle(ahead: f32, aside: f32, width: f32) -> f32 {
    let towards = Vec2::new(ahead, aside.abs());
    let sine = (1.05 * width / towards.length()).min(1.0);
    let tangent = Vec2::new((1.0 - sine * sine).sqrt(), -sine).rotate(towards.normalize());
    tangent.y.abs().min(0.95) * if aside > 0.0 { -1.0 } else { 1.0 }
}
