//! Once an interval, a mover that has strangers near is shown them, and what it makes of them is noted.

use glam::Vec2;
use warband_avoidance::{Conduct, Disc, Gauge, Look, Outlook, Party, Request};
use warband_model::Team;
use warband_separation::{Body, NeighbourGrid, Shortlist};
use warband_units::{Row, World};

use super::heading_grid::HeadingGrid;
use super::stride::Wish;
use crate::interval::Interval;
use crate::mover::Mover;
use crate::movers::Movers;
use crate::state::{Home, State, Task};
use crate::tuning::{ALIKE, BEHIND, HELD_BACK, REQUEST_LASTS, SAME_WAY, SWAP_GAIN};

/// The bodies of this tick, and what else a look needs.
#[derive(Clone, Copy)]
pub(super) struct Lookout<'a> {
    pub world: &'a World,
    pub movers: &'a Movers,
    pub interval: Interval,
    pub units: &'a [Row],
    pub bodies: &'a [Body],
    pub wishes: &'a [Wish],
    pub neighbours: &'a NeighbourGrid,
    pub headings: &'a HeadingGrid,
    pub most_seen: usize,
}

/// What a look means for one unit. All look before any acts on what was seen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    Outlook(Outlook),
    SwapsHomeWith(Row),
    IsPassed,
    MustYield(Request),
}

impl Finding {
    pub fn apply(self, unit: Row, movers: &mut Movers, world: &World, interval: Interval) {
        match self {
            Self::Outlook(outlook) => movers[unit].outlook = outlook,
            Self::IsPassed => movers.send_home(unit, movers.home_of(unit, world), world),
            Self::SwapsHomeWith(other) => {
                let Some(home) = movers[unit].state.home() else { return };
                let point = movers.home_of(other, world);
                movers.attended.set(other, true);
                movers[other].state.set_home(Some(home));
                movers[unit].state.set_home(Some(Home { point, ..home }));
            }
            Self::MustYield(request) => {
                let (state, body) = (&mut movers.wake(unit).state, &world.units().body[unit]);
                if state.yielding().is_none_or(|present| request.overrides(present)) {
                    let (at, ground) =
                        (world.units().position[unit], world.grid().nav_layer(body.nav_layer));
                    let until = world.tick().after(world.settings().ticks(REQUEST_LASTS));
                    state.start_yielding(
                        request.answer(at, body.radius, interval.gauge(body), ground),
                        until,
                    );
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
        let range = Look::range(self.gauge(body), Party::Alone);
        let (point, reach) = (body.to + wish.heading * (range / 2.0), body.radius + range / 4.0);
        let ahead =
            self.headings.around(point, reach + self.world.largest_near(point, reach).radius());
        let is_all_clear = ahead.go_along(self.headings.of(index), wish.manner.is_stalled);
        wish.heading.cmpne(Vec2::ZERO).any()
            & body.layer.is_some()
            & (wish.manner.is_wary | !is_all_clear | self.is_held_up(index))
    }

    /// Whether it is free to spread out, and others have taken much off its step.
    #[inline(always)]
    fn is_held_up(&self, index: usize) -> bool {
        let (body, wish) = (&self.bodies[index], &self.wishes[index]);
        wish.may_spread & ((body.to - body.from).dot(wish.heading) < HELD_BACK * body.max_step)
    }

    /// Has the body with this index look around. `near` is memory to reuse.
    #[inline(never)]
    pub fn look(&self, index: usize, near: &mut Shortlist<u32>, found: &mut Vec<(Row, Finding)>) {
        let (unit, body) = (self.units[index], &self.bodies[index]);
        let mover = &self.movers[unit];
        if let State::Doing(Task::Returning(home, _)) = mover.state {
            let partner = self.partner_for_swap(index, home.point);
            return found.extend(partner.map(|other| (unit, Finding::SwapsHomeWith(other))));
        }
        let Some(course) = mover.state.course() else { return };
        let to_go = if course.stops() { course.aim.distance(body.to) } else { f32::MAX };
        let mut look = Look::new(self.disc(index), mover.agent(unit), self.gauge(body), to_go);
        if mover.bearing.party == Party::Fight && !look.may_ask() {
            return;
        }
        let allies = self.world.relations().allies(Team::new(body.side)).bits();
        let reach = Look::range(self.gauge(body), mover.bearing.party) / 2.0;
        self.neighbours.list_near(
            body.to + self.wishes[index].heading * reach,
            body.radius + reach,
            self.most_seen,
            near,
        );
        if self.is_held_up(index) || self.wishes[index].may_spread && mover.outlook.veer != 0.0 {
            let is_company = |&other: &usize| {
                let (theirs, heading) = (&self.bodies[other], self.wishes[other].heading);
                is_pushed(theirs, allies)
                    && theirs.layer == body.layer
                    && heading.dot(self.wishes[index].heading) > SAME_WAY
            };
            near.iter()
                .map(|&other| other as usize)
                .filter(is_company)
                .for_each(|other| look.at_company(self.disc(other)));
        }
        self.keep_worth_a_look(index, mover, allies, near);
        for other in near.iter().map(|&other| other as usize) {
            if !is_pushed(&self.bodies[other], allies) {
                look.at_obstacle(self.disc(other));
                continue;
            }
            let (friend, is_traffic) = (self.units[other], self.wishes[other].manner.is_traffic);
            let met =
                look.at_friend(self.disc(other), is_traffic, || self.movers[friend].agent(friend));
            found.extend(met.is_passed.then_some((friend, Finding::IsPassed)));
            found.extend(met.request.map(|request| (friend, Finding::MustYield(request))));
        }
        let ground = || self.world.grid().nav_layer(self.world.units().body[unit].nav_layer);
        let outlook = look.outlook(mover.outlook.veer, |point| ground().fits(point, body.radius));
        found.extend((outlook != mover.outlook).then_some((unit, Finding::Outlook(outlook))));
    }

    #[inline(always)]
    fn gauge(&self, body: &Body) -> Gauge {
        self.interval.gauge_by_step(body.radius, body.max_step)
    }

    #[inline(always)]
    fn disc(&self, index: usize) -> Disc {
        let body = &self.bodies[index];
        Disc { centre: body.to, radius: body.radius, heading: self.wishes[index].heading }
    }

    /// Keeps the bodies before a mover, but for friends who go its way.
    #[inline]
    fn keep_worth_a_look(
        &self,
        index: usize,
        mover: &Mover,
        allies: u64,
        near: &mut Shortlist<u32>,
    ) {
        let (bodies, wishes) = (self.bodies, &self.wishes[..self.bodies.len()]);
        let (body, heading) = (&bodies[index], wishes[index].heading);
        let company = if mover.state.yielding().is_none() { allies } else { 0 };
        near.retain(|&mut other| {
            let is_company = company >> (bodies[other as usize].side % 64) & 1 == 1;
            !(is_company & (wishes[other as usize].heading.dot(heading) > SAME_WAY))
        });
        if mover.bearing.party == Party::Fight {
            // Ranks that yielded to each other would churn, so fighters shoulder through.
            near.retain(|&mut other| {
                let (body, wish) = (&bodies[other as usize], &wishes[other as usize]);
                !(is_pushed(body, allies) & wish.is_fighting & wish.heading.cmpeq(Vec2::ZERO).all())
            });
        }
        near.retain(|&mut other_index| {
            let other = &bodies[other_index as usize];
            let is_behind =
                (other.to - body.to).dot(heading) < -BEHIND * (body.radius + other.radius);
            !(is_behind | (other_index as usize == index)) & (other.layer == body.layer)
        });
    }

    /// A like squad mate in the way home. If they swap places, neither has to push past the other.
    fn partner_for_swap(&self, index: usize, home: Vec2) -> Option<Row> {
        let (body, units, mut partner) = (&self.bodies[index], self.world.units(), None);
        let squad = units.identity[self.units[index]].squad;
        self.neighbours.for_each_near(
            body.to.move_towards(home, body.radius),
            body.radius,
            |index| {
                let (unit, other) = (self.units[index], &self.bodies[index]);
                let state = &self.movers[unit].state;
                let other_home = state.home().map_or(other.to, |home| home.point);
                if (units.identity[unit].squad, other.layer) == (squad, body.layer)
                    && (other.radius - body.radius).abs() < ALIKE * body.radius
                    && state.conduct() == Conduct::Idle
                    && !state.is_anchored()
                    && units.move_override[unit].is_none()
                    && (body.to - other.to).dot(other_home - home) > SWAP_GAIN
                {
                    partner = partner.max(Some(unit));
                }
            },
        );
        partner
    }
}

/// Whether a body gives way to one that has these allies.
#[inline(always)]
fn is_pushed(body: &Body, allies: u64) -> bool {
    (allies >> (body.side % 64) & 1 == 1) & (body.precedence != Body::ANCHORED)
}
