//! The end of a march: final spots on the ground, and members closing in on them.

use std::f32::consts::SQRT_2;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_formation::{
    Approach, Arriver, Closing, Latecomer, PerMember, reassign, trade_on_arrival,
};
use warband_grid::Tile;
use warband_units::{MarchGoal, Status, World, fit_to_ground};

use super::group::{Group, Guidance, Member, Scene, Stage};
use super::objective::Objective;
use super::routing::Leg;
use crate::standing::Occupancy;
use crate::state::Course;
use crate::tuning::{LOOK_AHEAD, SURROUNDED};
use crate::way::{THREAD, Way};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Arrival {
    /// The way the formation will face, once its final spots are laid out.
    pub facing: Option<Vec2>,
    /// If the goal is a waypoint, how far beyond it the spots are, so that nobody brakes for it.
    pub run_on: Option<f32>,
    /// Of the last search for those spots, until it is reported.
    #[serde(skip)]
    pub work: u32,
}

/// The end of the way, as all members of one march see it.
#[derive(Clone, Copy)]
pub(super) struct Finish<'a> {
    pub scene: Scene<'a>,
    pub leg: &'a Leg,
    pub objective: &'a Objective,
    pub extent: f32,
}

impl Arrival {
    /// Lays out the final spots once the head of the march is near, and then has members trade them.
    pub(super) fn prepare(&mut self, group: &mut Group, finish: Finish<'_>, round: u32) {
        let Finish { scene, leg, objective, .. } = finish;
        let is_near = |(_, head)| finish.approach(head, objective.gauge).needs_slots();
        if leg.outcome.is_none() || self.facing.is_none() && !group.span().is_some_and(is_near) {
            return;
        }
        let is_waypoint = leg.outcome == Some(Status::Arrived)
            && group.detachment == 0
            && scene.world.heads_for_waypoint(group.actor);
        if self.facing.is_none() || is_waypoint != self.run_on.is_some() {
            self.run_on = is_waypoint.then(|| finish.room_to_run_on());
            let (facing, work) = finish.lay_out_spots(group, self.run_on);
            (self.facing, self.work) = (Some(facing), work);
        }
        if group.members.iter().any(Member::is_underway) {
            finish.trade_spots(group, round);
        }
    }

    /// Whether the formation's centre crosses a waypoint in this tick, with nobody far behind.
    pub(super) fn is_passing(&self, group: &Group, waypoint: Vec2, world: &World) -> bool {
        let Some((facing, _)) = self.facing.zip(self.run_on) else { return false };
        let beyond = |member: &Member| {
            let next = 2.0 * member.position(world) - world.units().previous[member.unit];
            (next - waypoint).dot(facing) - member.slot.offset.x
        };
        group.coming().all(|member| matches!(member.stage, Stage::Closing | Stage::Settled))
            && group.coming().map(beyond).sum::<f32>() >= 0.0
    }

    /// Guides a member that is near the end, or that has met the crowd already standing there.
    /// It should go at `speed`, and could cover `reach` in an interval.
    #[inline]
    pub(super) fn close_in(
        &self,
        member: &mut Member,
        finish: &Finish<'_>,
        progress: f32,
        speed: f32,
        reach: f32,
    ) -> Option<Guidance> {
        let Scene { world, movers, standing, interval, .. } = finish.scene;
        let (position, body) = (member.position(world), member.body(world));
        let (outlook, gauge) = (&movers[member.unit].outlook, interval.gauge(body));
        let (approach, stalled) = (finish.approach(progress, gauge), member.stall.seconds());
        let is_stopped = outlook.meets_rival && stalled > 0.0 && approach.is_running_in();
        let is_near = || approach.is_direct(position.distance(finish.objective.point));
        if (outlook.meets_arrived || is_stopped) && finish.leg.outcome.is_some() && is_near() {
            let vacancy = finish.vacancy(member, approach).filter(|_| !approach.gives_up(stalled));
            if member.spot != vacancy && member.stage == Stage::Closing {
                member.stall.retarget();
            }
            (member.is_crowded_out, member.spot) = (true, vacancy.or(Some(position)));
            if vacancy.is_none() {
                member.enter(Stage::Settled);
                return Some(Guidance::Settle(None));
            }
        }

        let (spot, way) =
            (member.spot?, Way::avoiding(world, body, standing).skirting(member.is_crowded_out));
        let (distance, is_in_view) = (position.distance(spot), || way.is_clear(position, spot));
        if member.stage != Stage::Closing {
            let joins_crowd = member.is_crowded_out && finish.is_beside_goal(member);
            (joins_crowd || approach.leaves_lane(is_in_view))
                .then(|| member.enter(Stage::Closing))?;
        } else if !member.is_crowded_out
            && approach.is_carried_off(distance - self.run_on.unwrap_or(0.0))
        {
            member.enter(Stage::InLane);
            member.place = None;
            return Some(Guidance::AsBefore);
        }
        member.stall.observe(distance, reach.min(2.0 * distance), gauge, interval);
        let stalled = member.stall.seconds();
        Some(match approach.close_in(distance, stalled, outlook.is_obstructed, is_in_view) {
            Closing::Steer => {
                let run_on = self.facing.zip(self.run_on).map(|(facing, length)| facing * length);
                let is_ahead = |&run: &Vec2| {
                    (spot - run - position).dot(run) > 0.0 && way.is_clear(position, spot - run)
                };
                let aim = spot - run_on.filter(is_ahead).unwrap_or_default();
                Guidance::Steer(Course { aim, then: spot, speed })
            }
            Closing::Search => Guidance::Walk(spot),
            Closing::Settle => {
                member.enter(Stage::Settled);
                Guidance::Settle(approach.is_short(distance).then_some(spot))
            }
        })
    }
}

impl Finish<'_> {
    #[inline]
    fn approach(&self, progress: f32, Gauge { radius, stride }: Gauge) -> Approach {
        let remaining = self.leg.route.end().distance - progress;
        Approach { extent: self.extent, radius, stride, remaining }
    }

    /// How far the march can go straight on from its end, up to where its members would aim.
    fn room_to_run_on(&self) -> f32 {
        let (end, way) = (self.leg.route.end(), Way::new(self.scene.world, &self.objective.body));
        let lengths = [1.0, 0.5, 0.25].map(|share| share * LOOK_AHEAD.of(self.objective.gauge));
        let is_clear = |&length: &f32| way.is_clear(end.point, end.point + end.tangent * length);
        lengths.into_iter().find(is_clear).unwrap_or(0.0)
    }

    /// Whether no wall is left between a member and the end of the route.
    fn is_beside_goal(&self, member: &Member) -> bool {
        let (world, end) = (self.scene.world, self.leg.route.end().point);
        Way::on(world.nav_layer_of(member.unit), THREAD).is_clear(member.position(world), end)
    }

    /// Where a member that has met the crowd should rather stand. At a plug or by its charge,
    /// anywhere will do.
    #[inline(never)]
    fn vacancy(&self, member: &Member, approach: Approach) -> Option<Vec2> {
        let (Scene { world, standing, .. }, Objective { asked, gauge, .. }) =
            (self.scene, *self.objective);
        let (position, end) = (member.position(world), self.leg.route.end());
        if self.leg.outcome == Some(Status::Blocked) || self.objective.is_escort {
            return None;
        }
        let body = member.body(world);
        let way = Way::avoiding(world, body, standing);
        let sight = Way::on(way.nav_layer, THREAD);
        // The crowd gathers round an obstacle on the goal if there is a way all round that.
        let rim = asked.distance(end.point) * SQRT_2;
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X]
            .map(|to| asked + (to + to.perp()) * rim / SQRT_2);
        let is_surrounded = rim < SURROUNDED.of(gauge)
            && corners.array_windows().all(|&[from, to]| sight.is_clear(from, to));
        let (centre, rim) = if is_surrounded { (asked, rim) } else { (end.point, 0.0) };
        // Stamps are quicker to ask, but those who are being jostled have none.
        let is_free = |at: Vec2| {
            way.occupancy(Tile::containing(at)) == Occupancy::Free
                && way.fits(at)
                && world.is_vacant(at, body.radius, body.layer, Some(member.unit))
                && sight.is_clear(at, centre.move_towards(at, rim))
        };

        let remaining = position.distance(centre).max(approach.remaining);
        let is_in_the_way = member.queue_rank > 0 || !self.is_beside_goal(member);
        let is_better =
            |spot: &Vec2| is_in_the_way || spot.distance(centre) < remaining - approach.radius;
        let chosen =
            member.spot.filter(|spot| member.is_crowded_out && is_better(spot) && is_free(*spot));
        let (radius, way_in) = (approach.radius, is_in_the_way.then_some(end.tangent));
        let latecomer = Latecomer { offset: position - centre, remaining, radius, way_in };
        chosen.or_else(|| Some(centre + latecomer.vacancy(|offset| is_free(centre + offset))?))
    }

    /// Returns the way that they face, and the work done.
    fn lay_out_spots(&self, group: &mut Group, run_on: Option<f32>) -> (Vec2, u32) {
        let (Scene { world, standing, .. }, end) = (self.scene, self.leg.route.end());
        let asked = if let MarchGoal::Reach(to) = group.goal { to.facing } else { None };
        let plugged = (self.leg.outcome == Some(Status::Blocked)).then_some(self.objective.asked);
        let facing = plugged.map(|goal| goal - end.point).or(asked).and_then(Vec2::try_normalize);
        let facing = facing.filter(|_| run_on.is_none()).unwrap_or(end.tangent);
        let centre = end.point + facing * run_on.unwrap_or(0.0);
        let in_frame = |at: Vec2| Vec2::new(facing.x, -facing.y).rotate(at - end.point);
        reassign(group.coming_mut().map(|it| (in_frame(it.position(world)), &mut it.slot)));

        let way = Way::avoiding(world, &self.objective.body, standing);
        let spot = |it: &Member| (centre + facing.rotate(it.slot.offset), it.slot.radius);
        let mut spots: PerMember<(Vec2, f32)> = group.coming().map(spot).collect();
        // Spots beyond a plug would be as unreachable as the goal.
        let is_this_side = |spot: Vec2| {
            plugged.is_none_or(|goal| {
                way.is_clear(end.point, spot) || spot.distance(goal) > end.point.distance(goal)
            })
        };
        let is_free = |spot: Vec2, _| !way.is_taken(Tile::containing(spot)) && is_this_side(spot);
        let fit = fit_to_ground(way.nav_layer, centre, &mut spots, u32::MAX, is_free);
        for (member, &(spot, _)) in
            group.coming_mut().zip(&spots).filter(|(it, _)| !it.is_crowded_out)
        {
            member.send_to(spot);
        }
        (facing, fit.work)
    }

    fn trade_spots(&self, group: &mut Group, round: u32) {
        let trades = |member: &Member| member.spot.is_some() && member.stage != Stage::Busy;
        let arriver = |member: &Member| Arriver {
            position: member.position(self.scene.world),
            grade: member.slot.grade,
            stalled: match member.stage {
                Stage::Closing => Some(member.stall.seconds()),
                _ => member.is_underway().then_some(0.0),
            },
            is_fixed: member.is_crowded_out,
        };
        let traders = group.coming().filter(|member| trades(member));
        let arrivers: PerMember<Arriver> = traders.clone().map(arriver).collect();
        let mut spots: PerMember<Vec2> = traders.filter_map(|member| member.spot).collect();
        trade_on_arrival(&arrivers, &mut spots, round as usize);
        for (member, &spot) in group.coming_mut().filter(|member| trades(member)).zip(&spots) {
            member.send_to(spot);
        }
    }
}
