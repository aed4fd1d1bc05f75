//! Once a beat, every member of a march is given its course.
//!
//! A member aims a little way along its own lane. If that is out of sight it aims along the route
//! itself, and failing that it is astray and follows the flow field. It never aims backwards.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_flowfield::Field;
use warband_grid::Tile;
use warband_units::prefetch;

use super::keeping_shape::{Tempo, reassign_posts};
use super::{Leg, March, Member, OpenOrder, Scene, Stage};
use crate::beat::{Stall, beats, reach_of_beat};
use crate::mover::Course;
use crate::route::{Place, Route};
use crate::traffic::Wait;
use crate::way::Way;

/// How far ahead a member aims, in tiles, unless it is fast enough to need more.
const LOOK_AHEAD: f32 = 2.5;
const REASSIGN_EVERY: u32 = beats(1.2) as u32;
/// A march of this many holds its shape by its mass, and is guided less often.
const MASS: usize = 48;

/// What a march wants of one member until the next beat.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Guidance {
    /// Nothing new.
    #[default]
    AsBefore,
    Steer(Course),
    /// Stand until it is the march's turn.
    Wait,
    /// Stand for good, but go on to this point once the way there is quiet.
    Settle(Option<Vec2>),
    /// Find the way to this point by A*.
    Walk(Vec2),
    /// Carry on, while the field is extended to this node.
    Cover(Tile),
}

/// Keeps a member that strays again and again on the field for longer each time. Where the field
/// and the route pass a rock on different sides, it would otherwise turn between them for ever.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Straying {
    penalty: u8,
    beats_left: u8,
}

impl Straying {
    fn may_rejoin(&mut self, stage: Stage) -> bool {
        self.beats_left = self.beats_left.saturating_sub(1);
        self.penalty = self.penalty.saturating_sub(u8::from(stage == Stage::InLane));
        stage != Stage::Astray || self.beats_left == 0
    }

    fn stray(&mut self) {
        const LONGEST: u8 = 60;
        self.beats_left = self.penalty;
        self.penalty = (2 * self.penalty + 6).min(LONGEST);
    }
}

/// What all members of one march go by in one beat.
#[derive(Clone, Copy)]
pub(super) struct Guide<'a> {
    pub scene: Scene<'a>,
    pub leg: &'a Leg,
    pub tempo: Tempo,
    /// The field that the route was drawn from, unless the route now differs from it.
    field: Option<(&'a Field, warband_grid::NavLayerId)>,
    waits: &'a [Wait],
    open_order: Option<&'a OpenOrder>,
    /// The offset of the front rank.
    front: f32,
    shift: f32,
    pub extent: f32,
    pub goal: Vec2,
}

impl March {
    pub fn guide(&mut self, scene: Scene<'_>) {
        let world = scene.world;
        self.is_urgent = false;
        self.watch_charge(world);
        self.members.iter().for_each(prefetch);

        for member in self.members.iter_mut().filter(|member| member.stage != Stage::LeftBehind) {
            match (world.units().move_override[member.unit].is_some(), member.stage) {
                (true, _) => {
                    (member.stage, member.place, member.is_cruising) = (Stage::Busy, None, false)
                }
                (false, Stage::Busy) => {
                    (member.stage, member.stall) = (Stage::InLane, Stall::default())
                }
                _ => {}
            }
        }
        let (Some(leg), Some(objective)) = (&self.leg, self.objective) else {
            return self.set_off(scene);
        };

        let field = self
            .field
            .and_then(|field| scene.fields.get(field))
            .filter(|_| !leg.is_detour)
            .map(|field| (field, objective.body.nav_layer));
        // Between full beats, members who are cruising just carry on.
        let (full_every, reassign_every) =
            if self.members.len() < MASS { (2, REASSIGN_EVERY) } else { (3, 2 * REASSIGN_EVERY) };
        let is_steady = self.turn.waits.is_empty() && self.final_facing.is_none();
        let late = if is_steady { self.beats % full_every } else { 0 };
        let is_off_beat = late > 0;
        let needs_guidance = |member: &Member| !(is_off_beat && member.is_cruising);
        for member in
            self.members.iter_mut().filter(|member| member.is_underway() && needs_guidance(member))
        {
            scene.movers.prefetch(member.unit);
            world.units().body.prefetch(member.unit);
            locate(member, &leg.route, field, scene);
        }
        if !is_off_beat {
            if self.beats.is_multiple_of(reassign_every) && self.final_facing.is_none() {
                reassign_posts(&mut self.members, &leg.route, world);
            }
            self.tempo = self.measure_tempo(world);
            if let Some(open_order) = &mut self.open_order {
                *open_order = OpenOrder::of(&self.members);
            }
            self.look_past_leg(world);
            self.muster_platoons(world);
        }
        self.beats += 1;
        self.prepare_arrival(scene);

        let Some(leg) = &self.leg else { return };
        let front = self.members.iter().map(|member| member.post.offset.x).fold(0.0, f32::max);
        let guide = Guide {
            scene,
            leg,
            tempo: if is_off_beat { self.tempo.beats_later(late, world) } else { self.tempo },
            field,
            waits: &self.turn.waits,
            open_order: self.open_order.as_ref(),
            front,
            shift: self.shift,
            extent: self.extent,
            goal: objective.point,
        };
        for member in &mut self.members {
            member.guidance = match (member.stage, member.place) {
                (Stage::LeftBehind, _) => Guidance::Settle(None),
                (Stage::Busy | Stage::Settled, _) | (_, None) => Guidance::AsBefore,
                _ if !needs_guidance(member) => Guidance::AsBefore,
                (_, Some(place)) => guide.member(member, place),
            };
        }
    }

    /// Until its first route is drawn a march heads straight for its goal, so that nobody stands frozen.
    fn set_off(&mut self, scene: Scene<'_>) {
        let (goal, speed) = (self.destination(), self.measure_tempo(scene.world).speed);
        let shift = goal.zip(scene.world.centre_of(self.actor)).map(|(goal, centre)| goal - centre);
        for member in self.members.iter_mut().filter(|member| member.stage != Stage::Busy) {
            member.guidance = match shift {
                _ if member.stage == Stage::LeftBehind => Guidance::Settle(None),
                Some(shift) if self.leg.is_none() => Guidance::Steer(Course::stopping_at(
                    scene.world.units().position[member.unit] + shift,
                    speed,
                )),
                _ => Guidance::AsBefore,
            };
        }
    }
}

/// Finds a member's place along the route. Behind a wall nearness says little, so one that is
/// astray goes by the field: it is as far behind a station as its way to the goal is longer.
fn locate(
    member: &mut Member,
    route: &Route,
    field: Option<(&Field, warband_grid::NavLayerId)>,
    scene: Scene<'_>,
) {
    let position = scene.world.units().position[member.unit];
    let by_field = |last: Place| {
        let (field, nav_layer) = field?;
        let nav_layer = scene.world.grid().nav_layer(nav_layer);
        let cost = |point| {
            Some(
                field.cost(nav_layer.open_node_near(point)?)?
                    / f32::from(nav_layer.nodes().cheapest()),
            )
        };
        let station = route.station(last);
        Some(
            route.place_at(station.distance + cost(station.point)? - cost(position)?, last.station),
        )
    };
    let in_view = || {
        let place = route.locate(position, route.nearest(position));
        Way::new(scene.world, &scene.world.units().body[member.unit])
            .is_clear(position, route.centre(place))
            .then_some(place)
    };
    member.place = Some(match member.place {
        Some(last) if member.stage == Stage::Astray => {
            by_field(last).or_else(in_view).unwrap_or(last)
        }
        Some(last) => route.locate(position, last.station),
        None => route.locate(position, route.nearest(position)),
    });
}

impl Guide<'_> {
    fn member(&self, member: &mut Member, place: Place) -> Guidance {
        let world = self.scene.world;
        let (position, body) =
            (world.units().position[member.unit], &world.units().body[member.unit]);
        let way = March::way(self.leg, world, body, self.scene.standing);
        let reach = reach_of_beat(world, body.speed.min(self.tempo.speed))
            * way.nav_layer.ease_at(position);
        member.is_cruising = false;
        member.queue_rank = self.leg.narrows.queue_rank(position, place.progress);
        if let Some(guidance) =
            self.wait_turn(member, place, &way).or_else(|| self.close_in(member, place, reach))
        {
            return guidance;
        }
        member.stall.observe(-place.progress, reach);
        let look_ahead = LOOK_AHEAD.max(3.0 * reach_of_beat(world, body.speed));
        let onwards =
            |distance: f32| self.leg.route.place_at(place.progress + distance, place.station);

        // Units that cannot be pushed are in no field, so only A* gets a member past them.
        let mover = &self.scene.movers.of[member.unit];
        let is_wedged = mover.outlook.is_obstructed && member.stall.beats >= beats(0.6);
        let is_walking_round = mover.is_walking && {
            let aim = self.leg.route.centre(onwards(look_ahead));
            way.is_clear(position, aim)
                && !Way::avoiding(world, body, self.scene.standing).is_clear(position, aim)
        };
        if is_wedged || is_walking_round {
            member.stage = Stage::Astray;
            return self.walk_to_route(member, place);
        }

        let speed = if self.leg.route.is_squeezed(place)
            || member.queue_rank > 0
            || mover.outlook.is_crowded
        {
            // Slowing down in a bottleneck would hold up the very stragglers it is meant for.
            self.tempo.for_member(member, place.progress).max(self.tempo.speed)
        } else {
            self.tempo.for_member(member, place.progress)
        };
        let may_rejoin = member.straying.may_rejoin(member.stage);
        match may_rejoin
            .then(|| self.aim_along_route(member, position, place, look_ahead, &way))
            .flatten()
        {
            Some((aim, then)) => {
                member.stage = Stage::InLane;
                let is_aim_far =
                    position.distance_squared(aim) > (0.8 * look_ahead) * (0.8 * look_ahead);
                member.is_cruising = is_aim_far
                    && member.queue_rank == 0
                    && member.stall.beats == 0
                    && mover.outlook.is_blank();
                // Inside a sharp corner the aim can seem passed while a wall still hides what follows it.
                let is_snagged = member.stall.beats >= beats(2.0)
                    && position.distance(aim) < 1.0
                    && (aim - position).dot(then - aim) < 0.0
                    && !way.is_clear(position, then);
                Guidance::Steer(Course { aim, then: if is_snagged { aim } else { then }, speed })
            }
            None => {
                if std::mem::replace(&mut member.stage, Stage::Astray) != Stage::Astray {
                    member.straying.stray();
                }
                self.follow_field(member, position, &way)
                    .unwrap_or_else(|| self.walk_to_route(member, place))
            }
        }
    }

    /// A point ahead that is in view, and one to go on to.
    fn aim_along_route(
        &self,
        member: &Member,
        position: Vec2,
        place: Place,
        look_ahead: f32,
        way: &Way<'_>,
    ) -> Option<(Vec2, Vec2)> {
        let route = &self.leg.route;
        let onwards = |distance: f32| route.place_at(place.progress + distance, place.station);
        let offset = self
            .open_order
            .filter(|_| !route.is_squeezed(place))
            .map_or(member.post.offset.y, |order| order.lane(&member.post));
        // From far to one side a member converges gently, rather than turning square to the march.
        let aside = (route.offset_of(position, place) - offset).abs().min(self.extent + 4.0);
        let far = onwards(look_ahead.max(if route.is_squeezed(place) { 0.0 } else { aside }));
        let lane = route.lane(far, offset, self.shift);
        // The route is known to be clear only from its start.
        let leads_on = |aim: Vec2, place: Place| {
            way.is_clear(position, aim)
                && (place.progress >= 0.0 || way.is_clear(aim, route.stations()[0].point))
        };
        if leads_on(lane, far) && position.distance_squared(lane) > 0.25 * look_ahead * look_ahead {
            return Some((lane, lane + route.station(far).tangent));
        }
        [1.0, 0.5, 0.2].into_iter().find_map(|share| {
            let aim = route.centre(onwards(share * look_ahead));
            leads_on(aim, onwards(share * look_ahead))
                .then(|| (aim, route.centre(onwards((share + 1.0) * look_ahead))))
        })
    }

    /// Aims at the furthest of the field's next few nodes that is in view.
    fn follow_field(&self, member: &Member, position: Vec2, way: &Way<'_>) -> Option<Guidance> {
        const NODES_AHEAD: usize = 5;
        let body = &self.scene.world.units().body[member.unit];
        let (field, _) = self.field.filter(|&(_, nav_layer)| nav_layer == body.nav_layer)?;
        let start = way.nav_layer.open_node_near(position)?;
        if !field.is_ready(start) {
            return Some(Guidance::Cover(start));
        }
        let mut nodes =
            std::iter::successors(Some(start), |&node| field.next(way.nav_layer.nodes(), node))
                .map(|node| way.nav_layer.node_centre(node));
        let mut aim = nodes.next()?;
        let then = nodes.take(NODES_AHEAD).find(|&next| {
            let in_view = way.is_clear(position, next);
            aim = if in_view { next } else { aim };
            !in_view
        });
        Some(Guidance::Steer(Course { aim, then: then.unwrap_or(aim), speed: body.speed }))
    }

    /// Sends a member to the first free point of the route that is well ahead of it.
    fn walk_to_route(&self, member: &Member, place: Place) -> Guidance {
        const WELL_AHEAD: f32 = 4.0;
        let world = self.scene.world;
        let way = Way::avoiding(world, &world.units().body[member.unit], self.scene.standing);
        let ahead =
            self.leg.route.place_at(place.progress + WELL_AHEAD, place.station).station as usize;
        let mut points = self.leg.route.stations()[ahead..].iter().map(|station| station.point);
        Guidance::Walk(points.find(|&point| way.fits(point)).unwrap_or(self.goal))
    }

    /// Keeps a member out of narrows in which another march has the right of way: it stops short
    /// of them in its rank, or backs out.
    fn wait_turn(&self, member: &mut Member, place: Place, way: &Way<'_>) -> Option<Guidance> {
        let wait = self.waits.iter().find(|wait| place.progress < wait.end)?;
        let depth = self.front - member.post.offset.x;
        if place.progress < wait.line - depth - 0.5 {
            return (member.stall.beats >= beats(0.4)).then_some(Guidance::Wait);
        }
        member.stall = Stall::default();
        if place.progress <= wait.line + 0.5 {
            return Some(Guidance::Wait);
        }
        let (route, position) = (&self.leg.route, self.scene.world.units().position[member.unit]);
        let back = |distance: f32| route.place_at(place.progress - distance, place.station);
        let aims = [
            route.lane(back(LOOK_AHEAD), member.post.offset.y, self.shift),
            route.centre(back(1.5)),
            route.centre(back(0.7)),
        ];
        let course = |aim| {
            Guidance::Steer(Course {
                aim,
                then: route.centre(back(2.0 * LOOK_AHEAD)),
                speed: f32::MAX,
            })
        };
        Some(
            aims.into_iter()
                .find(|&aim| way.is_clear(position, aim))
                .map_or(Guidance::Wait, course),
        )
    }
}
