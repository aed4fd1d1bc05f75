//! A unit or squad on its way to one place.

mod arrival;
mod detour;
mod edits;
mod follow;
mod guidance;
mod keeping_shape;
mod objective;
mod open_order;
mod roster;
mod routing;
mod spares;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::PathPool;
use warband_flowfield::{FieldId, FlowFields};
use warband_grid::Tile;
use warband_model::{Actor, Formation, Tick, UnitId};
use warband_units::{Body, MarchGoal, PerMember, Post, Status, World};

use self::detour::Detour;
pub(crate) use self::edits::Edit;
pub(crate) use self::guidance::Guidance;
use self::guidance::Straying;
use self::keeping_shape::Tempo;
use self::objective::Objective;
use self::open_order::OpenOrder;
pub(crate) use self::roster::Marches;
pub(crate) use self::spares::SpareMarches;
use crate::beat::Stall;
use crate::mover::Movers;
use crate::route::{Place, Route};
use crate::standing::Standing;
use crate::traffic::{Narrows, Platoon, Turn};

/// What marches read while they decide, each on its own and perhaps on its own thread.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    pub movers: &'a Movers,
    pub standing: &'a Standing,
    pub fields: &'a FlowFields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// In its lane along the route.
    InLane,
    /// Out of sight of the route, and finding its own way.
    Astray,
    /// Making straight for its final spot.
    Closing,
    Settled,
    /// On a move override.
    Busy,
    /// It has no way to the goal.
    LeftBehind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub unit: UnitId,
    pub post: Post,
    pub stage: Stage,
    /// Where it is along the route, once that is known.
    pub place: Option<Place>,
    /// Where it will stand in the end, once the march is near enough to say.
    pub spot: Option<Vec2>,
    pub stall: Stall,
    straying: Straying,
    /// It is getting on well in its lane, with an aim that will last until the next full beat.
    is_cruising: bool,
    /// It settled short of its spot, against others who were sent to the same point.
    pub is_crowded_out: bool,
    /// See [`Narrows::queue_rank`].
    pub queue_rank: u8,
    #[serde(skip)]
    pub guidance: Guidance,
}

impl Member {
    pub fn is_underway(&self) -> bool {
        matches!(self.stage, Stage::InLane | Stage::Astray | Stage::Closing)
    }

    pub fn progress(&self) -> Option<f32> {
        self.place.filter(|_| self.is_underway()).map(|place| place.progress)
    }
}

/// A route, and what was learned in drawing it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub route: Route,
    pub narrows: Narrows,
    /// Whether it ends where the march does. Long marches are drawn a leg at a time.
    is_last: bool,
    /// Whether it leads round units, and so differs from the field.
    is_detour: bool,
    /// What the march will report on reaching the end of its last leg.
    outcome: Status,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct March {
    /// Counts the marches of a game. It breaks ties and spreads their turns over the beat.
    pub number: u32,
    pub actor: Actor,
    pub goal: MarchGoal,
    pub members: Vec<Member>,
    /// How far the slots reach from the formation's centre.
    extent: f32,
    keeps_shape: bool,
    tempo: Tempo,
    /// Only a formation of several grades has one.
    open_order: Option<OpenOrder>,
    objective: Option<Objective>,
    pub field: Option<FieldId>,
    /// The node that the field must reach before the next leg can be drawn.
    awaited: Option<Tile>,
    pub leg: Option<Leg>,
    /// Memory for the first leg.
    #[serde(skip)]
    spare_leg: Option<Leg>,
    /// Since when it has needed a new leg. Meanwhile it keeps to the old one.
    pub wants_route: Option<Tick>,
    detour: Detour,
    pub turn: Turn,
    pub platoons: Vec<Platoon>,
    /// How far its lanes are moved to the right to pass another march.
    pub shift: f32,
    /// The way the formation will face, once its final spots are laid out.
    pub final_facing: Option<Vec2>,
    beats: u32,
    /// Whether it must not wait for its next beat.
    pub is_urgent: bool,
}

impl March {
    pub fn new(number: u32, actor: Actor, goal: MarchGoal) -> Self {
        Self {
            number,
            actor,
            goal,
            members: Vec::new(),
            extent: 0.0,
            keeps_shape: true,
            tempo: Tempo::default(),
            open_order: None,
            objective: None,
            field: None,
            awaited: None,
            leg: None,
            spare_leg: None,
            wants_route: None,
            detour: Detour::default(),
            turn: Turn::default(),
            platoons: Vec::new(),
            shift: 0.0,
            final_facing: None,
            beats: 0,
            is_urgent: true,
        }
    }

    /// Draws the formation up anew for whoever carries out the intent now. Those who were members
    /// before keep their progress.
    pub fn muster(&mut self, world: &World) {
        let units: PerMember<UnitId> = world
            .followers(&self.actor)
            .filter(|&unit| !world.units().body[unit].structure)
            .collect();
        let formation = match self.actor {
            Actor::Squad(squad) => {
                world.squads().get(squad).map_or(&Formation::Box, |squad| &squad.formation)
            }
            Actor::Unit(_) => &Formation::Box,
        };
        let width =
            if let MarchGoal::Reach(destination) = self.goal { destination.width } else { None };
        let posts = Post::draw_up(units.iter().map(|&unit| world.kind_of(unit)), formation, width);
        let extent = posts.iter().map(|post| post.offset.length()).fold(0.0, f32::max);
        let keeps_shape = *formation != Formation::None;
        if (extent, keeps_shape) == (self.extent, self.keeps_shape)
            && units.iter().eq(self.members.iter().map(|member| &member.unit))
        {
            return;
        }

        let is_mixed = posts.iter().any(|post| post.grade != posts[0].grade);
        self.open_order = (keeps_shape && is_mixed).then(OpenOrder::default);
        let mut veterans: PerMember<_> = self
            .members
            .drain(..)
            .map(|member| (member.unit, member.stage, member.place))
            .collect();
        veterans.sort_unstable_by_key(|&(unit, ..)| unit);
        self.members.reserve_exact(units.len());
        let has_grown = extent > self.extent + 0.5;
        let mut has_recruits = false;
        for (unit, post) in units.iter().copied().zip(posts) {
            let veteran = veterans.binary_search_by_key(&unit, |&(unit, ..)| unit);
            has_recruits |= veteran.is_err();
            let (_, stage, place) =
                veteran.map_or((unit, Stage::InLane, None), |index| veterans[index]);
            let stage = if stage == Stage::LeftBehind { stage } else { Stage::InLane };
            self.members.push(Member {
                unit,
                post,
                stage,
                place,
                spot: None,
                stall: Stall::default(),
                straying: Straying::default(),
                is_cruising: false,
                is_crowded_out: false,
                queue_rank: 0,
                guidance: Guidance::default(),
            });
        }
        (self.extent, self.keeps_shape, self.final_facing, self.beats) =
            (extent, keeps_shape, None, 0);
        if has_recruits || has_grown {
            self.reconsider(world.tick());
        }
    }

    /// Has the goal and the route worked out again.
    pub fn reconsider(&mut self, now: Tick) {
        self.objective = None;
        self.wants_route.get_or_insert(now);
    }

    /// Gives back what it holds of the planners.
    pub fn release(&mut self, fields: &mut FlowFields, paths: &mut PathPool) {
        self.field.take().into_iter().for_each(|field| fields.release(field));
        self.detour.cancel(paths);
    }

    /// How the march has ended, if it has. Following ends only with its target.
    pub fn outcome(&self, world: &World) -> Option<Status> {
        if let MarchGoal::Follow(target) = self.goal {
            return world.centre_of(target).is_none().then_some(Status::TargetGone);
        }
        if self.members.is_empty() {
            // Structures never arrive, but passengers take the order up when they are back.
            return world.followers(&self.actor).next().map(|_| Status::Unreachable);
        }
        let all_there = self
            .members
            .iter()
            .all(|member| matches!(member.stage, Stage::Settled | Stage::LeftBehind));
        (all_there && self.wants_route.is_none() && !self.detour.is_searching())
            .then(|| self.leg.as_ref().map_or(Status::Unreachable, |leg| leg.outcome))
    }

    /// The point it was sent to, or where its target last was.
    pub fn destination(&self) -> Option<Vec2> {
        match self.goal {
            MarchGoal::Reach(destination) => Some(destination.point),
            MarchGoal::Follow(_) => self.objective.map(|objective| objective.asked),
        }
    }

    /// The body for which the route is drawn: the one that fits the fewest places.
    pub fn lead_body(&self) -> Option<&Body> {
        self.objective.as_ref().map(|objective| &objective.body)
    }

    /// The least and the most progress among the members underway.
    pub fn span(&self) -> Option<(f32, f32)> {
        self.members
            .iter()
            .filter_map(Member::progress)
            .map(|progress| (progress, progress))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
