//! The course of one member of a march.
//!
//! A member aims a little way along its own lane. If that is out of sight it aims along the route
//! itself, and failing that it is astray and follows the flow field. It never aims backwards.

use std::iter::successors;

use glam::Vec2;
use warband_avoidance::Gauge;
use warband_flowfield::Field;
use warband_formation::{OpenOrder, Pace};
use warband_grid::NavLayerId;
use warband_units::Body;

use super::arrival::{Arrival, Finish};
use super::group::{Guidance, Member, Scene, Stage};
use super::traffic::Traffic;
use crate::route::{Place, Route};
use crate::state::{Course, Task};
use crate::tuning::*;
use crate::way::Way;

/// The field that a route was drawn from, unless the route now differs from it.
pub(super) type Source<'a> = Option<(&'a Field, NavLayerId)>;

/// Finds a member's place along the route. Behind a wall nearness says little, so one that is
/// astray goes by the field: it is as far behind a station as its way to the goal is longer.
pub(super) fn locate(member: &Member, route: &Route, field: Source<'_>, scene: Scene<'_>) -> Place {
    let (world, position) = (scene.world, member.position(scene.world));
    let by_field = |last: Place| {
        let (field, ground) = field.map(|(field, id)| (field, world.grid().nav_layer(id)))?;
        let cheapest = f32::from(ground.nodes().cheapest());
        let cost = |point| Some(field.cost(ground.open_node_near(point)?)? / cheapest);
        let station = route.station(last);
        Some(
            route.place_at(station.distance + cost(station.point)? - cost(position)?, last.station),
        )
    };
    let nearest = || route.locate(position, route.nearest(position));
    let is_in_view = |&place: &Place| {
        Way::new(world, member.body(world)).is_clear(position, route.centre(place))
    };
    match member.place {
        Some(last) if member.stage == Stage::Astray => {
            by_field(last).or_else(|| Some(nearest()).filter(is_in_view)).unwrap_or(last)
        }
        // Beside a hairpin it may be well past the place that it was last known to be at.
        Some(last) if member.stall.seconds() >= STALLED => {
            let known = route.locate(position, last.station);
            let is_further = |place: &Place| place.progress > known.progress;
            Some(nearest()).filter(is_further).filter(is_in_view).unwrap_or(known)
        }
        Some(last) => route.locate(position, last.station),
        None => nearest(),
    }
}

/// What all members of one march go by in one interval.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub finish: Finish<'a>,
    pub arrival: &'a Arrival,
    pub route: &'a Route,
    pub field: Source<'a>,
    pub traffic: &'a Traffic,
    pub pace: Pace,
    pub open_order: Option<&'a OpenOrder>,
    /// The offset of the front rank.
    pub front: f32,
    /// How far along the route the first member is, if any may need to know.
    pub head: f32,
}

/// Where one member stands.
struct Standpoint<'a> {
    position: Vec2,
    place: Place,
    body: &'a Body,
    gauge: Gauge,
    /// How far it goes in a tick.
    step: f32,
    way: Way<'a>,
}

impl Guide<'_> {
    pub fn member(&self, member: &mut Member, place: Place) -> Guidance {
        let scene @ Scene { world, movers, standing, interval, .. } = self.finish.scene;
        let (position, body) = (member.position(world), member.body(world));
        let (way, gauge) = (self.finish.leg.way(body, scene), interval.gauge(body));
        let at = Standpoint { position, place, body, gauge, step: interval.step(body.speed), way };
        let (mover, stride) =
            (&movers[member.unit], interval.stride(body.speed.min(self.pace.speed)));
        let reach =
            mover.reach(member.unit, stride * way.nav_layer.ease_at(position), world, interval);
        let reckoning = place.progress - member.slot.offset.x;
        let speed = self.pace.speed_for(reckoning, gauge.radius, gauge.stride);
        let brisk = speed.max(self.pace.speed);
        member.is_cruising = false;
        member.queue_rank = self.traffic.turn.queue_rank(position, place.progress);
        let waiting = self.wait_turn(member, &at);
        if let Some(guidance) = waiting
            .or_else(|| self.arrival.close_in(member, &self.finish, place.progress, brisk, reach))
        {
            return guidance;
        }
        member.stall.observe(-place.progress, reach, gauge, interval);
        let look_ahead = LOOK_AHEAD.of(gauge);
        let stalled = member.stall.seconds();

        // Units that cannot be pushed are in no field, so only A* gets a member past them.
        let is_walking_round = matches!(mover.state.task(), Task::Walking(_)) && {
            let aim = self.route.centre(self.route.onwards(place, look_ahead));
            way.is_clear(position, aim)
                && !Way::avoiding(world, body, standing).is_clear(position, aim)
        };
        if is_walking_round || mover.outlook.is_obstructed && stalled >= STALLED {
            member.stage = Stage::Astray;
            return self.walk_to_route(&at);
        }

        let may_rejoin = member.straying.may_rejoin(member.stage);
        let Some((aim, then)) = may_rejoin.then(|| self.aim(member, &at, look_ahead)).flatten()
        else {
            if std::mem::replace(&mut member.stage, Stage::Astray) != Stage::Astray {
                member.straying.stray();
            }
            return self.follow_field(&at).unwrap_or_else(|| self.walk_to_route(&at));
        };
        member.stage = Stage::InLane;
        member.is_cruising = position.distance_squared(aim)
            > (CRUISING * look_ahead) * (CRUISING * look_ahead)
            && member.queue_rank == 0
            && stalled == 0.0
            && mover.outlook.is_blank();
        // Slowing down in a bottleneck would hold up the very stragglers it is meant for.
        let is_tight =
            self.route.is_squeezed(place) || member.queue_rank > 0 || mover.outlook.is_crowded;
        let speed = if is_tight { brisk } else { speed };
        Guidance::Steer(way.course(position, [aim, then], speed, at.step))
    }

    /// A point ahead that is in view, and one to go on to.
    fn aim(&self, member: &Member, at: &Standpoint<'_>, look_ahead: f32) -> Option<(Vec2, Vec2)> {
        let (&Standpoint { position, place, way, gauge, .. }, route) = (at, self.route);
        let is_squeezed = route.is_squeezed(place);
        let open_order = self.open_order.filter(|_| !is_squeezed);
        let offset = open_order.map_or(member.slot.offset.y, |order| order.offset(&member.slot));
        // From far to one side a member converges gently, rather than turning square to the march.
        let aside = (route.offset_of(position, place) - offset).abs();
        let aside =
            if is_squeezed { 0.0 } else { aside.min(self.finish.extent + WELL_AHEAD.of(gauge)) };
        let far = route.onwards(place, look_ahead.max(aside));
        let lane = route.lane(far, offset, self.traffic.shift);
        // The route is known to be clear only from its start.
        let leads_on = |aim: Vec2, place: Place| {
            way.is_clear(position, aim)
                && (place.progress >= 0.0 || way.is_clear(aim, route.start().point))
        };
        if leads_on(lane, far) && position.distance_squared(lane) > 0.25 * look_ahead * look_ahead {
            return Some((lane, lane + route.station(far).tangent));
        }
        // Failing that, the furthest point of the route that is in view, and then the same from there.
        let shortest = NEAREST_AIM.of(gauge);
        let distances =
            successors(Some(look_ahead), |far| Some(far / 2.0).filter(|&it| it > shortest));
        let beyond =
            |from: Place| distances.clone().map(move |distance| route.onwards(from, distance));
        let aim = beyond(place).find(|&aim| leads_on(route.centre(aim), aim))?;
        let (aim, mut further) = (route.centre(aim), beyond(aim).map(|then| route.centre(then)));
        Some((aim, further.find(|&then| way.is_clear(aim, then)).unwrap_or(aim)))
    }

    /// Aims at the furthest of the field's next few nodes that is in view.
    fn follow_field(&self, at: &Standpoint<'_>) -> Option<Guidance> {
        let (field, _) = self.field.filter(|&(_, id)| id == at.body.nav_layer)?;
        let ground = at.way.nav_layer;
        let start = ground.open_node_near(at.position)?;
        if !field.is_ready(start) {
            return Some(Guidance::Cover(start));
        }
        let nodes = successors(Some(start), |&node| field.next(ground.nodes(), node));
        let mut aim = ground.node_centre(start);
        let then =
            nodes.skip(1).take(NODES_AHEAD).map(|node| ground.node_centre(node)).find(|&next| {
                let is_in_view = at.way.is_clear(at.position, next);
                aim = if is_in_view { next } else { aim };
                !is_in_view
            });
        let points = [aim, then.unwrap_or(aim)];
        Some(Guidance::Steer(at.way.course(at.position, points, at.body.speed, at.step)))
    }

    /// Sends a member to the first free point of the route that is well ahead of it. Where others have
    /// got further it goes after them, since a nearer point may be shut in by units.
    fn walk_to_route(&self, at: &Standpoint<'_>) -> Guidance {
        let way = Way::avoiding(self.finish.scene.world, at.body, self.finish.scene.standing);
        let [least, most] = [WELL_AHEAD, FAR_AHEAD].map(|length| length.of(at.gauge));
        let ahead = (self.head - at.place.progress).clamp(least, most);
        let ahead = self.route.onwards(at.place, ahead).station as usize;
        let mut points = self.route.stations().iter().skip(ahead).map(|station| station.point);
        Guidance::Walk(points.find(|&point| way.fits(point)).unwrap_or(self.finish.objective.point))
    }

    /// Keeps a member out of narrows in which another march has the right of way: it stops short
    /// of them in its rank, or backs out.
    fn wait_turn(&self, member: &mut Member, at: &Standpoint<'_>) -> Option<Guidance> {
        let (&Standpoint { position, place, way, gauge, .. }, route) = (at, self.route);
        let line = self.traffic.turn.wait(place.progress)?.line;
        if place.progress < line - (self.front - member.slot.offset.x) - ON_THE_LINE.of(gauge) {
            return (member.stall.seconds() >= HELD_UP).then_some(Guidance::Wait);
        }
        member.enter(member.stage);
        if place.progress <= line + ON_THE_LINE.of(gauge) {
            return Some(Guidance::Wait);
        }
        let back = |share: f32| route.onwards(place, -share * LOOK_AHEAD.of(gauge));
        let in_lane = route.lane(back(1.0), member.slot.offset.y, self.traffic.shift);
        let mut aims = [in_lane, route.centre(back(0.6)), route.centre(back(0.28))].into_iter();
        let course =
            |aim| Guidance::Steer(Course { aim, then: route.centre(back(2.0)), speed: f32::MAX });
        Some(aims.find(|&aim| way.is_clear(position, aim)).map_or(Guidance::Wait, course))
    }
}
