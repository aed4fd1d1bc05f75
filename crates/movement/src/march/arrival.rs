//! The end of a march: final spots on the ground, and members closing in on them.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_formation::{Approach, Arriver, Closing, PerMember, reassign, trade_on_arrival};
use warband_grid::Tile;
use warband_units::{MarchGoal, Status, fit_to_ground};

use super::group::{Group, Guidance, Member, Scene, Stage};
use super::objective::Objective;
use super::routing::Leg;
use crate::state::Course;
use crate::way::Way;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Arrival {
    /// The way the formation will face, once its final spots are laid out.
    pub facing: Option<Vec2>,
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
        let is_near = |(_, head)| finish.approach(head, finish.objective.gauge).needs_slots();
        if finish.leg.outcome.is_none() {
            return;
        } else if self.facing.is_none() && group.span().is_some_and(is_near) {
            self.facing = Some(finish.lay_out_spots(group));
        }
        if self.facing.is_some() && group.members.iter().any(Member::is_underway) {
            finish.trade_spots(group, round);
        }
    }
}

impl Finish<'_> {
    #[inline]
    fn approach(&self, progress: f32, Gauge { radius, stride }: Gauge) -> Approach {
        let remaining = self.leg.route.end().distance - progress;
        Approach { extent: self.extent, radius, stride, remaining }
    }

    /// Returns the way that they face.
    fn lay_out_spots(&self, group: &mut Group) -> Vec2 {
        let (Scene { world, standing, .. }, end) = (self.scene, self.leg.route.end());
        let asked = if let MarchGoal::Reach(to) = group.goal { to.facing } else { None };
        let plugged = (self.leg.outcome == Some(Status::Blocked)).then_some(self.objective.asked);
        let facing = plugged.map(|goal| goal - end.point).or(asked).and_then(Vec2::try_normalize);
        let facing = facing.unwrap_or(end.tangent);
        let in_frame = |at: Vec2| Vec2::new(facing.x, -facing.y).rotate(at - end.point);
        reassign(group.coming_mut().map(|it| (in_frame(it.position(world)), &mut it.slot)));

        let way = Way::avoiding(world, &self.objective.body, standing);
        let spot = |it: &Member| (end.point + facing.rotate(it.slot.offset), it.slot.radius);
        let mut spots: PerMember<(Vec2, f32)> = group.coming().map(spot).collect();
        // Spots beyond a plug would be as unreachable as the goal.
        let is_this_side = |spot: Vec2| {
            plugged.is_none_or(|goal| {
                way.is_clear(end.point, spot) || spot.distance(goal) > end.point.distance(goal)
            })
        };
        let is_free = |spot: Vec2, _| !way.is_taken(Tile::containing(spot)) && is_this_side(spot);
        fit_to_ground(way.nav_layer, end.point, &mut spots, is_free);
        group.coming_mut().zip(spots).for_each(|(member, (spot, _))| member.spot = Some(spot));
        facing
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
            if member.spot.replace(spot) != Some(spot) {
                member.stall.retarget();
                member.stage = if member.is_underway() { member.stage } else { Stage::Closing };
            }
        }
    }

    /// Guides a member that is near the end, or that has met the crowd already standing there.
    /// It should go at `speed`, and could cover `reach` in an interval.
    #[inline]
    pub fn close_in(
        &self,
        member: &mut Member,
        progress: f32,
        speed: f32,
        reach: f32,
    ) -> Option<Guidance> {
        let Scene { world, movers, standing, interval, .. } = self.scene;
        let (position, body) = (member.position(world), member.body(world));
        let (outlook, gauge) = (&movers[member.unit].outlook, interval.gauge(body));
        let approach = self.approach(progress, gauge);
        // Arrival spreads: where the goal is taken, standing against those who have it is arriving.
        let is_stopped =
            outlook.meets_rival && member.stall.seconds() > 0.0 && approach.is_running_in();
        if (outlook.meets_arrived || is_stopped)
            && self.leg.outcome.is_some()
            && approach.is_direct(position.distance(self.objective.point))
        {
            (member.is_crowded_out, member.spot) = (true, Some(position));
            member.enter(Stage::Settled);
            return Some(Guidance::Settle(None));
        }

        let spot = member.spot?;
        let is_in_view = || Way::avoiding(world, body, standing).is_clear(position, spot);
        let distance = position.distance(spot);
        if member.stage != Stage::Closing {
            approach.leaves_lane(is_in_view).then(|| member.enter(Stage::Closing))?;
        } else if approach.is_carried_off(distance) {
            member.enter(Stage::InLane);
            member.place = None;
            return Some(Guidance::AsBefore);
        }
        member.stall.observe(distance, reach.min(2.0 * distance), gauge, interval);
        let stalled = member.stall.seconds();
        Some(match approach.close_in(distance, stalled, outlook.is_obstructed, is_in_view) {
            Closing::Steer => Guidance::Steer(Course::stopping_at(spot, speed)),
            Closing::Search => Guidance::Walk(spot),
            Closing::Settle => {
                member.enter(Stage::Settled);
                Guidance::Settle(approach.is_short(distance).then_some(spot))
            }
        })
    }
}
