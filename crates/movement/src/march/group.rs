//! Who is on a march, and how each is getting on. Every part of a march works on this.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_flowfield::FlowFields;
use warband_formation::Slot;
use warband_grid::Tile;
use warband_model::{Actor, KindId, UnitId};
use warband_units::{Body, MarchGoal, Squad, World};

use crate::interval::{Interval, Stall};
use crate::movers::Movers;
use crate::route::Place;
use crate::standing::Standing;
use crate::state::Course;
use crate::tuning::STRAYING;

/// What marches read while they decide, each on its own and perhaps on its own thread.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    pub movers: &'a Movers,
    pub standing: &'a Standing,
    pub fields: &'a FlowFields,
    pub interval: Interval,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    pub actor: Actor,
    /// 0 for the main body. Those whom a march leaves behind make the next.
    pub detachment: u8,
    pub goal: MarchGoal,
    pub members: Vec<Member>,
}

/// Whose march it is, and which [detachment](Group::detachment).
pub(crate) type MarchKey = (Actor, u8);

impl Group {
    pub fn key(&self) -> MarchKey {
        (self.actor, self.detachment)
    }

    pub fn squad<'a>(&self, world: &'a World) -> Option<&'a Squad> {
        if let Actor::Squad(squad) = self.actor { world.squads().get(squad) } else { None }
    }

    pub fn left_behind(&self) -> impl Iterator<Item = UnitId> {
        self.members.iter().filter(|member| !member.is_coming()).map(|member| member.unit)
    }

    /// The members that have a way to the goal.
    pub fn coming(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.is_coming())
    }

    pub fn coming_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut().filter(|member| member.is_coming())
    }

    /// The members that are in their lanes, and where.
    pub fn in_lane(&self) -> impl Iterator<Item = (&Member, Place)> {
        let in_lane = self.members.iter().filter(|member| member.stage == Stage::InLane);
        in_lane.filter_map(|member| Some((member, member.place?)))
    }

    /// The least and the most progress among the members underway.
    pub fn span(&self) -> Option<(f32, f32)> {
        let progress = self.members.iter().filter_map(Member::progress);
        progress.map(|progress| (progress, progress)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// In its lane along the route.
    #[default]
    InLane,
    /// Out of sight of the route, and finding its own way.
    Astray,
    /// Making straight for its final spot.
    Closing,
    Settled,
    /// On a move override.
    Busy,
    /// It has no way to the goal, and goes as near as it can with the next detachment.
    LeftBehind,
}

/// What a march wants of one member until it is next guided.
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Member {
    pub unit: UnitId,
    /// What it was, and how fast without passing modifiers, when the formation was drawn up.
    pub kind: KindId,
    pub usual_speed: f32,
    pub slot: Slot,
    pub stage: Stage,
    /// Where it is along the route, once that is known.
    pub place: Option<Place>,
    /// Where it will stand in the end, once the march is near enough to say.
    pub spot: Option<Vec2>,
    pub stall: Stall,
    pub straying: Straying,
    /// It is getting on well in its lane, with an aim that will last until the next full replan.
    pub is_cruising: bool,
    /// It has given up its slot to join the crowd of those who were sent to the same point.
    pub is_crowded_out: bool,
    pub queue_rank: u8,
    #[serde(skip)]
    pub guidance: Guidance,
}

impl Member {
    pub fn is_coming(&self) -> bool {
        self.stage != Stage::LeftBehind
    }

    pub fn is_underway(&self) -> bool {
        matches!(self.stage, Stage::InLane | Stage::Astray | Stage::Closing)
    }

    pub fn progress(&self) -> Option<f32> {
        self.place.filter(|_| self.is_underway()).map(|place| place.progress)
    }

    #[inline]
    pub fn position(&self, world: &World) -> Vec2 {
        world.units().position[self.unit]
    }

    #[inline]
    pub fn body<'a>(&self, world: &'a World) -> &'a Body {
        &world.units().body[self.unit]
    }

    /// Gives it a final spot, for which it gets up again if it had settled on another.
    pub fn send_to(&mut self, spot: Vec2) {
        if self.spot.replace(spot).is_some_and(|old| old != spot) {
            self.stall.retarget();
            self.stage = if self.stage == Stage::Settled { Stage::Closing } else { self.stage };
        }
    }

    /// Starts a stage, in which progress is measured afresh.
    pub fn enter(&mut self, stage: Stage) {
        (self.stage, self.stall) = (stage, Stall::default());
    }
}

/// Keeps a member that strays again and again on the field for longer each time. Where the field
/// and the route pass a rock on different sides, it would otherwise turn between them for ever.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Straying {
    penalty: u8,
    intervals_left: u8,
}

impl Straying {
    pub fn may_rejoin(&mut self, stage: Stage) -> bool {
        self.intervals_left = self.intervals_left.saturating_sub(1);
        self.penalty = self.penalty.saturating_sub(u8::from(stage == Stage::InLane));
        stage != Stage::Astray || self.intervals_left == 0
    }

    pub fn stray(&mut self) {
        self.intervals_left = self.penalty;
        self.penalty = (2 * self.penalty.min(STRAYING[1]) + STRAYING[0]).min(STRAYING[1]);
    }
}
