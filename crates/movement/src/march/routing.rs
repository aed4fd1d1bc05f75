//! Drawing a march's route from its flow field, one leg at a time.

use glam::Vec2;
use warband_flowfield::FlowFields;
use warband_units::{MarchGoal, Status, World};

use super::{Leg, March, Stage};
use crate::beat::Stall;
use crate::route::{Draft, Route};
use crate::standing::Standing;
use crate::traffic::Narrows;
use crate::way::Way;

/// A leg reaches about this many tiles past the head of the march. That bounds the cost of one,
/// however far the goal is.
const LEG: f32 = 96.0;
/// The next leg is asked for this many tiles before the end, so that the seam is never walked.
const LEG_OVERLAP: f32 = 32.0;
/// A formation that reaches less far than this, in tiles, needs no field beside its route.
const COMPACT: f32 = 3.0;
/// The cost of trying for a leg, of each member in that, and of drawing a tile of route, in the
/// field budget's unit.
const WORK_AN_ATTEMPT: u32 = 300;
const WORK_A_MEMBER: u32 = 50;
const WORK_A_TILE: u32 = 100;

impl March {
    /// Draws the next leg if the field is ready for it, and otherwise asks the field for what is
    /// missing. Returns the work done.
    pub fn try_route(&mut self, world: &World, fields: &mut FlowFields, draft: &mut Draft) -> u32 {
        let work = WORK_AN_ATTEMPT + WORK_A_MEMBER * self.members.len() as u32;
        if self.objective.is_none() {
            self.take_objective(world, fields);
        }
        let Some(objective) = self.objective else {
            (self.leg, self.wants_route) = (None, None);
            self.members.iter_mut().for_each(|member| member.stage = Stage::LeftBehind);
            return work;
        };
        let way = Way::new(world, &objective.body);
        let origin = self.origin(world, &way);
        let length = LEG + self.span().map_or(self.extent, |(tail, head)| head - tail);
        let is_last = if way.is_direct(origin, objective.point) {
            draft.lay([origin, origin.move_towards(objective.point, length)]);
            origin.distance(objective.point) <= length
        } else {
            let Some(is_last) = self.trace(&way, fields, origin, length, draft) else {
                return work;
            };
            is_last
        };
        let outcome = if objective.is_reachable { Status::Arrived } else { Status::Unreachable };
        work + self.adopt(world, &way, draft, is_last, false, outcome)
    }

    /// Whether the march is waiting for its field, so that trying again now would be in vain.
    pub fn awaits_field(&self, fields: &FlowFields) -> bool {
        self.objective.is_some()
            && self.field.zip(self.awaited).is_some_and(|(field, node)| {
                fields.is_pending(field, node)
                    && fields.get(field).is_some_and(|field| !field.is_covered(node))
            })
    }

    /// Asks for the next leg in good time.
    pub(super) fn look_past_leg(&mut self, world: &World) {
        if let (Some(leg), Some((_, head))) = (&self.leg, self.span())
            && !leg.is_last
            && leg.route.end().distance - head < LEG_OVERLAP
        {
            self.wants_route.get_or_insert(world.tick());
        }
    }

    /// Makes a draft the march's route, and returns the work done.
    pub(super) fn adopt(
        &mut self,
        world: &World,
        way: &Way<'_>,
        draft: &mut Draft,
        is_last: bool,
        is_detour: bool,
        outcome: Status,
    ) -> u32 {
        if is_last {
            draft.stop_short(self.stand_off(world));
        }
        let offsets = self.members.iter().map(|member| member.post.offset.y);
        let flanks = [offsets.clone().fold(0.0, f32::min), offsets.fold(0.0, f32::max)];
        let facing =
            self.members.first().map_or(Vec2::X, |member| world.units().facing[member.unit]);
        let old_end = self.leg.as_ref().filter(|leg| leg.is_last).map(|leg| leg.route.end().point);
        let old = self.leg.take().or_else(|| self.spare_leg.take());
        let (old_route, old_narrows) = old.map(|leg| (leg.route, leg.narrows)).unzip();
        let route = Route::new(way, &draft.points, flanks, facing, old_route);
        let narrows = Narrows::along(&route, way.nav_layer, old_narrows);
        let work = WORK_A_TILE * route.stations().len() as u32;
        let same_end = old_end == Some(route.end().point);
        self.leg = Some(Leg { route, narrows, is_last, is_detour, outcome });
        for member in &mut self.members {
            member.place = None;
            let keeps_spot = same_end
                && member.spot.is_some_and(|spot| {
                    way.nav_layer.fits(spot, world.units().body[member.unit].radius)
                });
            if !keeps_spot && member.stage != Stage::LeftBehind {
                (member.stage, member.stall, self.final_facing) =
                    (Stage::InLane, Stall::default(), None);
            }
        }
        self.turn.forget_route();
        (self.wants_route, self.awaited, self.is_urgent, self.beats) = (None, None, true, 0);
        work
    }

    /// The ground as the route was drawn on it.
    pub(super) fn way<'a>(
        leg: &Leg,
        world: &'a World,
        body: &warband_units::Body,
        standing: &'a Standing,
    ) -> Way<'a> {
        if leg.is_detour { Way::avoiding(world, body, standing) } else { Way::new(world, body) }
    }

    fn take_objective(&mut self, world: &World, fields: &mut FlowFields) {
        let asked = match self.goal {
            MarchGoal::Reach(destination) => Some(destination.point),
            MarchGoal::Follow(target) => world.centre_of(target),
        };
        self.objective = asked.and_then(|asked| self.choose_objective(world, asked));
        self.awaited = None;
        // The new field is taken first, so that one which stays the same is never let go.
        let field = self
            .objective
            .map(|objective| fields.acquire(objective.body.nav_layer.index(), objective.node));
        std::mem::replace(&mut self.field, field).into_iter().for_each(|old| fields.release(old));
    }

    /// Where a leg starts: at the tail of the last, so that nobody is left off it, or else in the
    /// middle of the squad.
    fn origin(&self, world: &World, way: &Way<'_>) -> Vec2 {
        let Some(objective) = self.objective else { return Vec2::ZERO };
        let goal = way.nav_layer.nodes().region(objective.node);
        let is_usable =
            |point: &Vec2| way.fits(*point) && way.nav_layer.region_near(*point) == goal;
        let in_lane = self
            .members
            .iter()
            .filter(|member| member.stage == Stage::InLane)
            .filter_map(|member| member.place);
        let tail = in_lane
            .min_by(|a, b| a.progress.total_cmp(&b.progress))
            .filter(|_| matches!(self.goal, MarchGoal::Reach(_)));
        if let Some(point) =
            self.leg.as_ref().zip(tail).map(|(leg, tail)| leg.route.centre(tail)).filter(is_usable)
        {
            return point;
        }
        let mut coming = self
            .members
            .iter()
            .filter(|member| member.stage != Stage::LeftBehind)
            .map(|member| member.unit);
        let leader =
            coming.clone().find(|&unit| unit == objective.leader).or_else(|| coming.next());
        let leader = leader.map_or(objective.point, |unit| world.units().position[unit]);
        let (sum, count) = self
            .members
            .iter()
            .filter(|member| member.stage != Stage::LeftBehind)
            .fold((Vec2::ZERO, 0.0_f32), |(sum, count), member| {
                (sum + (world.units().position[member.unit] - leader), count + 1.0)
            });
        Some(leader + sum / count.max(1.0))
            .filter(|centre| is_usable(centre) && way.is_clear(leader, *centre))
            .unwrap_or(leader)
    }

    /// Drafts a taut line down the field for `length` steps, and says if it reached the goal.
    fn trace(
        &mut self,
        way: &Way<'_>,
        fields: &mut FlowFields,
        origin: Vec2,
        length: f32,
        draft: &mut Draft,
    ) -> Option<bool> {
        let (id, objective) = self.field.zip(self.objective)?;
        let start = way
            .nav_layer
            .open_node_near(origin)
            .filter(|&start| way.nav_layer.nodes().connected(start, objective.node));
        let Some(start) = start else {
            // The leader has been carried off, or the ground has changed under it.
            self.objective = None;
            return None;
        };
        let Some(field) = fields.get(id).filter(|field| field.is_covered(start)) else {
            if self.extent < COMPACT {
                fields.cover_narrowly(id, start);
            } else {
                fields.cover(id, start);
            }
            self.awaited = Some(start);
            return None;
        };
        let nodes = field.route(way.nav_layer.nodes(), start).take(length as usize + 2);
        draft.lay(std::iter::once(origin).chain(nodes.map(|node| way.nav_layer.node_centre(node))));
        let is_last = draft.points.last() == Some(&way.nav_layer.node_centre(objective.node));
        draft.points.extend(is_last.then_some(objective.point));
        draft.pull_taut(way);
        Some(is_last)
    }
}
