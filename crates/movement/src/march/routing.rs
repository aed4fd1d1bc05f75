//! Drawing a march's route from its flow field, one leg at a time.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_digest::Digested;
use warband_flowfield::{Breadth, Field, FieldId, FlowFields};
use warband_formation::Flanks;
use warband_grid::{NavLayer, Tile};
use warband_model::Tick;
use warband_units::{Body, MarchGoal, Status, World};

use super::group::{Group, Scene, Stage};
use super::objective::Objective;
use super::trail::Trail;
use crate::route::{Draft, Route};
use crate::tuning::{COMPACT, FIRST_LONE_LEG, LEG, LEG_OVERLAP};
use crate::way::Way;

/// A route, and what was learned in drawing it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub route: Digested<Route>,
    /// What the march will report at its end; `None` if another leg follows.
    pub outcome: Option<Status>,
    /// Whether it leads round units, and so differs from the field.
    pub is_detour: bool,
}

impl Leg {
    /// The ground as the route was drawn on it.
    #[inline]
    pub fn way<'a>(&self, body: &Body, Scene { world, standing, .. }: Scene<'a>) -> Way<'a> {
        if self.is_detour { Way::avoiding(world, body, standing) } else { Way::new(world, body) }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Routing {
    pub objective: Option<Objective>,
    /// A lone unit holds one only until it has read its trail off.
    pub field: Option<FieldId>,
    pub trail: Digested<Trail>,
    /// The node that the field must reach before the next leg can be drawn.
    awaited: Option<Tile>,
    pub leg: Option<Leg>,
    /// Memory for the first leg.
    #[serde(skip)]
    spare: Option<Route>,
    /// Since when it has needed a new leg. Meanwhile it keeps to the old one.
    pub wanted_since: Option<Tick>,
}

impl Routing {
    /// A blank one, in the same memory.
    pub(super) fn recycled(mut self) -> Self {
        self.trail.clear();
        let spare = self.leg.map(|leg| leg.route.into_inner()).or(self.spare);
        Self { spare, trail: self.trail, ..Self::default() }
    }

    /// Has the goal and the route worked out again.
    pub fn reconsider(&mut self, now: Tick) {
        self.objective = None;
        self.wanted_since.get_or_insert(now);
    }

    /// Whether it wants a leg, and is not waiting for its field.
    pub fn is_worth_a_try(&self, fields: &FlowFields) -> bool {
        let awaits_field = |(field, node)| {
            fields.is_pending(field, node)
                && fields.get(field).is_some_and(|field| !field.is_covered(node))
        };
        self.wanted_since.is_some()
            && !(self.objective.is_some() && self.field.zip(self.awaited).is_some_and(awaits_field))
    }

    /// Asks for the next leg in good time.
    pub(super) fn look_past_leg(&mut self, head: f32, now: Tick) {
        let ends_soon = |leg: &Leg| leg.route.end().distance - head < LEG_OVERLAP;
        if self.leg.as_ref().is_some_and(|leg| leg.outcome.is_none() && ends_soon(leg)) {
            self.wanted_since.get_or_insert(now);
        }
    }

    /// Drafts the next leg if the field is ready for it, and returns its [outcome](Leg::outcome).
    /// Otherwise it asks the field for what is missing.
    pub(super) fn draft(
        &mut self,
        group: &mut Group,
        extent: f32,
        world: &World,
        fields: &mut FlowFields,
        draft: &mut Draft,
    ) -> Option<Option<Status>> {
        if self.objective.is_none() {
            (self.objective, self.awaited) = (Objective::choose(group, world), None);
            self.trail.clear();
            // The new field is taken first, so that one which stays the same is never let go.
            let field = self.objective.map(|it| fields.acquire(it.body.nav_layer.index(), it.node));
            std::mem::replace(&mut self.field, field)
                .into_iter()
                .for_each(|old| fields.release(old));
        }
        let Some(objective) = self.objective else {
            (self.leg, self.wanted_since) = (None, None);
            group.members.iter_mut().for_each(|member| member.stage = Stage::LeftBehind);
            return None;
        };
        let way @ Way { nav_layer: ground, .. } = Way::new(world, &objective.body);
        let origin = self.origin(group, &objective, world, &way);
        let is_lone = group.members.len() == 1;
        let leg = if is_lone && self.leg.is_none() { FIRST_LONE_LEG } else { LEG };
        let length = leg + group.span().map_or(extent, |(tail, head)| head - tail);
        let nodes = length as usize + 2;
        let outcome = if way.is_direct(origin, objective.point) {
            draft.lay([origin, origin.move_towards(objective.point, length)]);
            (origin.distance(objective.point) <= length).then_some(objective.outcome)
        } else {
            if !is_lone {
                let breadth = if extent < COMPACT { Breadth::Narrow } else { Breadth::Broad };
                let (field, start) = self.field_from(origin, ground, breadth, fields)?;
                draft.lay_along(origin, field.route(ground.nodes(), start).take(nodes), ground);
            } else {
                if !self.trail.catch_up(origin, nodes, &way) {
                    let (field, start) = self.field_from(origin, ground, Breadth::Bare, fields)?;
                    self.trail.lay(ground.nodes(), field.route(ground.nodes(), start));
                }
                draft.lay_along(origin, self.trail.nodes().take(nodes), ground);
            }
            let is_last = draft.points.last() == Some(&ground.node_centre(objective.node));
            draft.points.extend(is_last.then_some(objective.point));
            draft.pull_string(&way);
            is_last.then_some(objective.outcome)
        };
        self.field.take_if(|_| is_lone).into_iter().for_each(|field| fields.discard(field));
        Some(outcome)
    }

    /// The field and the node in it for a point, if that is covered. Otherwise it is asked for.
    fn field_from<'a>(
        &mut self,
        origin: Vec2,
        ground: &NavLayer,
        breadth: Breadth,
        fields: &'a mut FlowFields,
    ) -> Option<(&'a Field, Tile)> {
        let Objective { body, node: goal, .. } = self.objective?;
        let is_connected = |&start: &Tile| ground.nodes().connected(start, goal);
        let Some(start) = ground.open_node_near(origin).filter(is_connected) else {
            // The leader has been carried off, or the ground has changed under it.
            self.objective = None;
            return None;
        };
        let id = *self.field.get_or_insert_with(|| fields.acquire(body.nav_layer.index(), goal));
        if fields.get(id).is_some_and(|field| field.is_covered(start)) {
            return Some((fields.get(id)?, start));
        }
        fields.cover_with(id, start, breadth);
        self.awaited = Some(start);
        None
    }

    /// Makes a draft the leg, and says whether the march still ends where it did.
    pub(super) fn adopt(
        &mut self,
        group: &Group,
        world: &World,
        (way, draft): (&Way<'_>, &mut Draft),
        outcome: Option<Status>,
        is_detour: bool,
    ) -> bool {
        let Some(objective) = &self.objective else { return false };
        draft.stop_short(outcome.map_or(0.0, |_| objective.stand_off(group, world)));
        let offsets = group.coming().map(|member| member.slot.offset.y);
        let flanks = Flanks::of(offsets, objective.gauge.radius);
        let facing = group.members.first().map_or(Vec2::X, |it| world.units().facing[it.unit]);
        let old_end = self.leg.as_ref().and_then(|leg| leg.outcome.map(|_| leg.route.end().point));
        let old = self.leg.take().map(|leg| leg.route.into_inner()).or_else(|| self.spare.take());
        let route = Digested::new(Route::new(way, &draft.points, flanks, facing, old));
        (self.wanted_since, self.awaited) = (None, None);
        old_end == Some(self.leg.insert(Leg { route, outcome, is_detour }).route.end().point)
    }

    /// Where a leg starts: at the tail of the last, so that nobody is left off it, or else in the
    /// middle of the squad.
    fn origin(&self, group: &Group, objective: &Objective, world: &World, way: &Way<'_>) -> Vec2 {
        let region = way.nav_layer.nodes().region(objective.node);
        let is_usable = |at: &Vec2| way.fits(*at) && way.nav_layer.region_near(*at) == region;
        let places = group.in_lane().map(|(_, place)| place);
        if let (MarchGoal::Reach(_), Some(leg)) = (group.goal, &self.leg)
            && let Some(tail) = places.min_by(|a, b| a.progress.total_cmp(&b.progress))
            && is_usable(&leg.route.centre(tail))
        {
            return leg.route.centre(tail);
        }
        let leader =
            group.coming().find(|it| it.unit == objective.leader).or(group.coming().next());
        let leader = leader.map_or(objective.point, |leader| leader.position(world));
        let sum: Vec2 = group.coming().map(|member| member.position(world) - leader).sum();
        let centre = leader + sum / group.coming().count().max(1) as f32;
        if is_usable(&centre) && way.is_clear(leader, centre) { centre } else { leader }
    }
}
