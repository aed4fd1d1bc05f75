//! The end of a march: final spots, who takes which, and when a member has come near enough.

use glam::Vec2;
use warband_formation::trade_slots;
use warband_grid::Tile;
use warband_units::{MarchGoal, Status, fit_to_ground};

use super::guidance::{Guidance, Guide};
use super::keeping_shape::reassign_within_grades;
use super::{March, Member, PerMember, Scene, Stage};
use crate::beat::{Stall, beats};
use crate::mover::Course;
use crate::route::Place;
use crate::way::Way;

/// Members leave their lanes this many tiles before the formation's rear edge.
const RUN_IN: f32 = 2.0;
/// This near its spot, in tiles, a member is on it.
const ON_THE_SPOT: f32 = 0.03;
/// Each beat a member is offered the spots of at most this many others.
const TRADING_PARTNERS: usize = 128;

impl March {
    /// Lays out the final spots once the head of the march is near, and from then on lets members
    /// trade them. Those who come first thus fill the far side, and nobody has to push through.
    pub(super) fn prepare_arrival(&mut self, scene: Scene<'_>) {
        let Some(leg) = self.leg.as_ref().filter(|leg| leg.is_last) else { return };
        if self.final_facing.is_some() {
            self.trade_spots(scene);
        } else if self
            .span()
            .is_some_and(|(_, head)| leg.route.end().distance - head < self.extent + RUN_IN + 1.0)
        {
            self.lay_out_spots(scene);
        }
    }

    fn lay_out_spots(&mut self, scene: Scene<'_>) {
        let (Some(leg), Some(body), world) = (&self.leg, self.lead_body().copied(), scene.world)
        else {
            return;
        };
        let end = leg.route.end();
        let asked =
            if let MarchGoal::Reach(destination) = self.goal { destination.facing } else { None };
        let plugged_goal = self.destination().filter(|_| leg.outcome == Status::Blocked);
        let facing = plugged_goal
            .map(|goal| goal - end.point)
            .or(asked)
            .and_then(Vec2::try_normalize)
            .unwrap_or(end.tangent);
        let into_frame = Vec2::new(facing.x, -facing.y);
        let is_coming = |member: &Member| member.stage != Stage::LeftBehind;
        reassign_within_grades(&mut self.members, |member| {
            is_coming(member)
                .then(|| into_frame.rotate(world.units().position[member.unit] - end.point))
        });

        let way = Way::avoiding(world, &body, scene.standing);
        let mut spots: PerMember<(Vec2, f32)> = self
            .members
            .iter()
            .filter(|member| is_coming(member))
            .map(|member| (end.point + facing.rotate(member.post.offset), member.post.radius))
            .collect();
        // Spots beyond a plug would be as unreachable as the goal.
        let is_this_side = |spot: Vec2| {
            plugged_goal.is_none_or(|goal| {
                way.is_clear(end.point, spot) || spot.distance(goal) > end.point.distance(goal)
            })
        };
        let is_free = |spot: Vec2, _| !way.is_taken(Tile::containing(spot)) && is_this_side(spot);
        fit_to_ground(way.nav_layer, end.point, &mut spots, is_free);
        for (member, (spot, _)) in
            self.members.iter_mut().filter(|member| is_coming(member)).zip(spots)
        {
            member.spot = Some(spot);
        }
        self.final_facing = Some(facing);
        self.trade_spots(scene);
    }

    fn trade_spots(&mut self, scene: Scene<'_>) {
        if self.members.iter().all(|member| !member.is_underway()) {
            return;
        }
        let traders: PerMember<usize> = (0..self.members.len())
            .filter(|&index| {
                self.members[index].spot.is_some()
                    && !matches!(self.members[index].stage, Stage::Busy | Stage::LeftBehind)
            })
            .collect();
        let positions: PerMember<Vec2> = traders
            .iter()
            .map(|&index| scene.world.units().position[self.members[index].unit])
            .collect();
        let mut spots: PerMember<Vec2> =
            traders.iter().filter_map(|&index| self.members[index].spot).collect();
        let may_trade = |one: usize, other: usize| {
            let pair = [one, other].map(|trader| &self.members[traders[trader]]);
            let [first, second] = pair.map(|member| member.post.grade);
            // Standing in the right rank matters less than arriving at all.
            let is_stuck = pair
                .iter()
                .any(|member| member.stage == Stage::Closing && member.stall.beats >= beats(0.6));
            let is_crowded_out = pair.iter().any(|member| member.is_crowded_out);
            !is_crowded_out
                && pair.iter().any(|member| member.is_underway())
                && (first == second || is_stuck && first.size == second.size)
        };
        let first_gap = 1 + self.beats as usize % traders.len().div_ceil(TRADING_PARTNERS).max(1)
            * TRADING_PARTNERS;
        trade_slots(&positions, &mut spots, first_gap..first_gap + TRADING_PARTNERS, may_trade);
        for (index, spot) in traders.into_iter().zip(spots) {
            let member = &mut self.members[index];
            if member.spot.replace(spot) != Some(spot) {
                member.stall.retarget();
                if member.stage == Stage::Settled {
                    member.stage = Stage::Closing;
                }
            }
        }
    }
}

impl Guide<'_> {
    /// Guides a member that is near the end, or that has met the crowd already standing there.
    pub(super) fn close_in(
        &self,
        member: &mut Member,
        place: Place,
        reach: f32,
    ) -> Option<Guidance> {
        let world = self.scene.world;
        let (position, body) =
            (world.units().position[member.unit], &world.units().body[member.unit]);
        let outlook = &self.scene.movers.of[member.unit].outlook;
        let remaining = self.leg.route.end().distance - place.progress;
        // Arrival spreads: where the goal is taken, standing against those who have it is arriving.
        let is_near = self.leg.is_last && remaining < 1.5 * position.distance(self.goal) + 3.0;
        let is_stopped =
            outlook.meets_rival && member.stall.beats >= 1 && remaining < self.extent + RUN_IN;
        if is_near && (outlook.meets_arrived || is_stopped) {
            (member.is_crowded_out, member.spot) = (true, Some(position));
            return Some(settle(member, position));
        }

        let spot = member.spot?;
        let in_view = || Way::avoiding(world, body, self.scene.standing).is_clear(position, spot);
        let distance = position.distance(spot);
        if member.stage != Stage::Closing {
            if remaining > self.extent + RUN_IN || remaining > RUN_IN && !in_view() {
                return None;
            }
            (member.stage, member.stall) = (Stage::Closing, Stall::default());
        } else if distance > 2.0 * self.extent + RUN_IN + 4.0 {
            // It has been pushed or carried far off.
            (member.stage, member.stall, member.place) = (Stage::InLane, Stall::default(), None);
            return Some(Guidance::AsBefore);
        }
        member.stall.observe(distance, reach.min(2.0 * distance));
        let patience = if distance < 0.5 {
            beats(0.6)
        } else if outlook.is_obstructed {
            beats(3.0)
        } else {
            beats(2.0 + 2.0 * distance)
        };
        Some(if distance < ON_THE_SPOT || member.stall.beats >= patience {
            settle(member, position)
        } else if in_view() && !(outlook.is_obstructed && member.stall.beats >= beats(0.6)) {
            Guidance::Steer(Course::stopping_at(
                spot,
                self.tempo.for_member(member, place.progress).max(self.tempo.speed),
            ))
        } else {
            Guidance::Walk(spot)
        })
    }
}

fn settle(member: &mut Member, position: Vec2) -> Guidance {
    (member.stage, member.stall) = (Stage::Settled, Stall::default());
    Guidance::Settle(member.spot.filter(|spot| spot.distance(position) > 0.5))
}
