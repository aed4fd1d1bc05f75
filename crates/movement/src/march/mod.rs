//! A unit or squad on its way to one place. Its parts do the work, and this has them take turns.

mod arrival;
mod detour;
mod edits;
mod group;
mod guide;
mod objective;
mod patience;
mod reserve;
mod routing;
mod shape;
mod traffic;
mod trail;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::PathPool;
use warband_avoidance::Turn;
use warband_flowfield::FlowFields;
use warband_model::UnitId;
use warband_units::{MarchGoal, Status, World, prefetch};

use self::arrival::{Arrival, Finish};
use self::detour::Detour;
pub(crate) use self::edits::Edit;
use self::group::{Group, Member};
pub(crate) use self::group::{Guidance, MarchKey, Scene, Stage};
use self::guide::{Guide, locate};
use self::patience::Patience;
use self::routing::Routing;
use self::shape::{Change, Shape};
use self::traffic::Traffic;
use crate::route::Draft;
use crate::standing::Standing;
use crate::state::Course;
use crate::tuning::{FULL_REPLAN, LEG_WORK, MASS, REASSIGN};
use crate::way::Way;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct March {
    /// Counts the marches of a game. It breaks ties and spreads their turns over the interval.
    pub number: u32,
    pub group: Group,
    pub shape: Shape,
    pub routing: Routing,
    pub traffic: Traffic,
    pub detour: Detour,
    pub arrival: Arrival,
    patience: Patience,
    /// How often it has been guided since its route or its members changed.
    round: u32,
    /// In which line of [reserves](reserve) it waits, or 0.
    pub reserve_line: u8,
    /// Whether it must not wait for its turn.
    pub is_urgent: bool,
}

impl AsMut<Turn> for March {
    fn as_mut(&mut self) -> &mut Turn {
        &mut self.traffic.turn
    }
}

impl March {
    /// One with no members yet, in the memory of an `old` one.
    pub fn new(
        number: u32,
        (actor, detachment): MarchKey,
        goal: MarchGoal,
        old: Option<Self>,
    ) -> Self {
        let old =
            old.map(|old| (old.group.members, old.routing.recycled(), old.traffic.recycled()));
        let ((mut members, routing, traffic), (shape, detour, arrival, patience)) =
            (old.unwrap_or_default(), Default::default());
        members.clear();
        let group = Group { actor, detachment, goal, members };
        Self {
            number,
            group,
            shape,
            routing,
            traffic,
            detour,
            arrival,
            patience,
            round: 0,
            reserve_line: 0,
            is_urgent: true,
        }
    }

    /// Takes up a change of members or of formation.
    pub fn form_up(&mut self, units: &[UnitId], world: &World) {
        match self.shape.form_up(&mut self.group, units, world) {
            Change::Nothing => return,
            Change::Slots => {}
            Change::Route => self.routing.reconsider(world.tick()),
        }
        (self.arrival, self.round) = (Arrival::default(), 0);
        self.patience.retarget();
    }

    /// Gives back what it holds of the planners.
    pub fn release(&mut self, fields: &mut FlowFields, paths: &mut PathPool) {
        self.routing.field.take().into_iter().for_each(|field| fields.release(field));
        self.detour.cancel(paths);
    }

    /// How the march has ended, if it has. Following ends only with its target.
    pub fn outcome(&self, world: &World) -> Option<Status> {
        if let MarchGoal::Follow(target) = self.group.goal {
            return world.centre_of(target).is_none().then_some(Status::TargetGone);
        } else if self.group.members.is_empty() {
            // Structures never arrive, but passengers take the order up when they are back.
            return world.followers(&self.group.actor).next().map(|_| Status::Unreachable);
        }
        if self.is_passing_waypoint(world) {
            return Some(Status::Arrived);
        } else if self.patience.is_spent() {
            return Some(Status::Blocked);
        }
        let is_over = self.group.coming().all(|member| member.stage == Stage::Settled)
            && self.routing.wanted_since.is_none()
            && !self.detour.is_searching();
        let outcome = self.routing.leg.as_ref().and_then(|leg| leg.outcome);
        is_over.then_some(outcome.unwrap_or(Status::Unreachable))
    }

    pub fn is_passing_waypoint(&self, world: &World) -> bool {
        let end = self.routing.leg.as_ref().map(|leg| leg.route.end().point);
        end.is_some_and(|end| self.arrival.is_passing(&self.group, end, world))
    }

    /// The point it was sent to, or where its target last was.
    pub fn destination(&self) -> Option<Vec2> {
        match self.group.goal {
            MarchGoal::Reach(destination) => Some(destination.point),
            MarchGoal::Follow(_) => self.routing.objective.map(|objective| objective.asked),
        }
    }

    /// Draws the next leg if it can, and returns the work done.
    pub fn try_route(&mut self, world: &World, fields: &mut FlowFields, draft: &mut Draft) -> u32 {
        let work = LEG_WORK[0] + LEG_WORK[1] * self.group.members.len() as u32;
        let drafted = self.routing.draft(&mut self.group, self.shape.extent, world, fields, draft);
        let Some((outcome, objective)) = drafted.zip(self.routing.objective) else { return work };
        self.shape.close_ranks(&mut self.group, world);
        self.patience.retarget();
        let way = Way::new(world, &objective.body);
        work + LEG_WORK[2] * self.adopt(world, (&way, draft), outcome, false)
    }

    pub fn consider_detour(&mut self, scene: Scene<'_>, paths: &mut PathPool) {
        let finish = finish(&self.routing, &self.shape, scene);
        let finish = finish.filter(|_| self.routing.wanted_since.is_none());
        self.detour.consider(&self.group, &self.traffic.turn, finish, paths);
    }

    /// Takes up the route that a search has found, and returns the work of drawing it.
    pub fn collect_detour(
        &mut self,
        world: &World,
        standing: &Standing,
        paths: &mut PathPool,
        draft: &mut Draft,
    ) -> u32 {
        let objective = self.routing.objective.as_ref();
        let way = objective.map(|objective| Way::avoiding(world, &objective.body, standing));
        let drafted = self.detour.collect(objective.zip(way.as_ref()), paths, draft);
        let Some((outcome, way)) = drafted.zip(way) else { return 0 };
        LEG_WORK[2] * self.adopt(world, (&way, draft), outcome, true)
    }

    /// Makes a draft the route, and returns how many stations that has.
    fn adopt(
        &mut self,
        world: &World,
        draft: (&Way<'_>, &mut Draft),
        outcome: Option<Status>,
        is_detour: bool,
    ) -> u32 {
        let ground = draft.0.nav_layer;
        let is_same_end = self.routing.adopt(&self.group, world, draft, outcome, is_detour);
        let (Some(leg), Some(objective)) = (&self.routing.leg, &self.routing.objective) else {
            return 0;
        };
        let stations = leg.route.stations().iter().map(|it| (it.point, it.tangent, it.distance));
        self.traffic.turn.set_route(stations, ground, objective.gauge);
        for member in &mut self.group.members {
            let fits = |spot| ground.fits(spot, member.body(world).radius);
            if member.is_coming() && !(is_same_end && member.spot.is_some_and(fits)) {
                member.enter(Stage::InLane);
                (member.spot, member.is_crowded_out) = (None, false);
                self.arrival = Arrival::default();
            }
            member.place = None;
        }
        (self.is_urgent, self.round) = (true, 0);
        leg.route.stations().len() as u32
    }

    /// Works out every member's [`Guidance`]. It changes nothing outside the march.
    pub fn guide(&mut self, scene: Scene<'_>) {
        self.is_urgent = false;
        self.call_roll(scene.world);
        let Self { group, shape, routing, traffic, arrival, patience, .. } = self;
        let Some(finish @ Finish { leg, objective, .. }) = finish(routing, shape, scene) else {
            return self.set_off(scene.world);
        };
        let (world, route) = (scene.world, &leg.route);
        let line = reserve::line_of(group, route, objective.gauge, scene);
        let last_line = std::mem::replace(&mut self.reserve_line, line);
        if line > 0 {
            for member in group.members.iter_mut().filter(|member| member.is_underway()) {
                if line != last_line || member.place.is_none() {
                    member.place = Some(locate(member, route, None, scene));
                    (member.guidance, member.is_cruising) = (Guidance::Wait, false);
                    member.enter(member.stage);
                }
            }
            return;
        }
        let field = routing.field.and_then(|field| scene.fields.get(field));
        let field = field.filter(|_| !leg.is_detour).map(|field| (field, objective.body.nav_layer));

        // Between full replans, members who are cruising just carry on.
        let mass = usize::from(group.members.len() >= MASS);
        let is_steady = traffic.turn.wait(f32::MIN).is_none() && arrival.facing.is_none();
        let late = if is_steady { self.round % FULL_REPLAN[mass] } else { 0 };
        let needs_guidance = |it: &Member| it.is_underway() && !(late > 0 && it.is_cruising);
        for member in group.members.iter_mut().filter(|member| needs_guidance(member)) {
            scene.movers.prefetch(member.unit);
            world.units().body.prefetch(member.unit);
            member.place = Some(locate(member, route, field, scene));
        }
        let span = if late == 0 { group.span() } else { None };
        if late == 0 {
            if self.round.is_multiple_of(REASSIGN[mass]) && arrival.facing.is_none() {
                Shape::reassign_slots(group, route, world);
            }
            shape.review(group, objective.gauge, world);
            let waited =
                if is_steady { FULL_REPLAN[mass] as f32 } else { 1.0 } * scene.interval.seconds();
            patience.take_stock(group, finish, waited);
            traffic.platoons.clear();
            span.inspect(|&(tail, _)| {
                traffic.gather_platoons(group, tail, route, objective, world)
            });
        }
        self.round = self.round.wrapping_add(1);
        arrival.prepare(group, finish, self.round);

        let gone =
            if late > 0 { late as f32 * scene.interval.stride(shape.pace.speed) } else { 0.0 };
        let (pace, open_order) = (shape.pace.after(gone), shape.open_order.as_ref());
        let is_troubled = group.members.iter().any(|member| member.stage == Stage::Astray);
        let guide = Guide {
            finish,
            arrival,
            route,
            field,
            traffic,
            pace,
            open_order,
            front: Shape::front(group),
            head: span
                .or_else(|| if is_troubled { group.span() } else { None })
                .map_or(f32::MIN, |(_, head)| head),
        };
        for member in &mut group.members {
            member.guidance = match member.place {
                Some(place) if needs_guidance(member) => guide.member(member, place),
                _ => Guidance::AsBefore,
            };
        }
        span.inspect(|&(_, head)| routing.look_past_leg(head, world.tick()));
    }

    /// Notes who is away on a move override, and whether an escort's charge has moved on.
    fn call_roll(&mut self, world: &World) {
        let is_stale =
            self.routing.objective.as_ref().is_some_and(|it| it.is_stale(&self.group, world));
        if is_stale && self.routing.wanted_since.is_none() {
            self.routing.reconsider(world.tick());
        }
        self.group.members.iter().for_each(prefetch);
        for member in self.group.coming_mut() {
            if world.units().move_override[member.unit].is_some() {
                (member.stage, member.place, member.is_cruising) = (Stage::Busy, None, false);
            } else if member.stage == Stage::Busy {
                member.enter(Stage::InLane);
            }
        }
    }

    /// Until its first route is drawn a march heads straight for its goal, so that nobody stands frozen.
    fn set_off(&mut self, world: &World) {
        let speed = self.shape.measure_pace(&self.group, world).speed;
        let ends = self.destination().zip(world.centre_of(self.group.actor));
        let shift = ends.filter(|_| self.routing.leg.is_none()).map(|(goal, centre)| goal - centre);
        for member in &mut self.group.members {
            member.guidance = match (member.stage, shift) {
                (Stage::Busy | Stage::LeftBehind, _) | (_, None) => Guidance::AsBefore,
                (_, Some(shift)) => {
                    Guidance::Steer(Course::stopping_at(member.position(world) + shift, speed))
                }
            };
        }
    }
}

fn finish<'a>(routing: &'a Routing, shape: &Shape, scene: Scene<'a>) -> Option<Finish<'a>> {
    let (leg, objective) = routing.leg.as_ref().zip(routing.objective.as_ref())?;
    Some(Finish { scene, leg, objective, extent: shape.extent })
}
