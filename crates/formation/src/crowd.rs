//! Where a latecomer stands when others have taken its goal.
//!
//! If it stopped wherever it met them, the crowd would grow into a tail along the way they all
//! came. So it first looks round the goal for free ground that is much nearer. It tries a ring of
//! points, which costs the same however large the crowd is.

use std::iter::successors;

use glam::Vec2;

use crate::tuning::{MUCH_NEARER, OUT_OF_THE_WAY, WAY_IN};

/// The cosine and sine of the angle between two points of a ring.
const RING_STEP: Vec2 = Vec2::new(0.965_925_8, 0.258_819_04);
const RING_POINTS: usize = 24;

/// A member that is about to meet the crowd round its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Latecomer {
    /// From the goal to the member.
    pub offset: Vec2,
    /// How far it is from the goal, along the way there.
    pub remaining: f32,
    /// The member's radius.
    pub radius: f32,
    /// If it is in a gate or still behind a wall, the direction in which its way reaches the goal.
    pub way_in: Option<Vec2>,
}

impl Latecomer {
    /// A better place than where it is, if there is one: against the crowd, and as near to the
    /// member as may be. That and the points that `is_free` is asked about are from the goal.
    pub fn vacancy(&self, is_free: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let (distance, towards) = (self.offset.length(), self.offset.normalize_or(Vec2::X));
        let ahead = self.inwards(towards, distance - self.radius, &is_free);
        let closed_up = ahead.map_or(*self, |offset| Self {
            offset,
            remaining: self.remaining - (distance - offset.length()),
            ..*self
        });
        closed_up.round_the_crowd(&is_free).or(ahead)
    }

    /// The last of the free points on a ray, from a distance towards the goal.
    fn inwards(&self, ray: Vec2, from: f32, is_free: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let steps = successors(Some(from), |out| Some(out - self.radius));
        let points = steps.take_while(|&out| out > 0.0).map(|out| ray * out);
        points.take_while(|&point| is_free(point)).last()
    }

    fn round_the_crowd(&self, is_free: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let nearer = MUCH_NEARER[0] * self.remaining - MUCH_NEARER[1] * self.radius;
        let towards = self.offset.normalize_or(Vec2::X);
        let turns = successors(Some(Vec2::X), |turn| Some(RING_STEP.rotate(*turn)));
        let directions = turns
            .take(RING_POINTS / 2 + 1)
            .flat_map(|turn| [turn, Vec2::new(turn.x, -turn.y)])
            .skip(1)
            .take(RING_POINTS)
            .map(|turn| turn.rotate(towards));
        // One that is in the way of others takes any ground on the goal's side.
        let further = self.way_in.iter().flat_map(|_| OUT_OF_THE_WAY.map(|it| it * self.remaining));
        let (direction, ring) = [nearer].into_iter().chain(further).find_map(|ring| {
            let leads_back =
                |to: Vec2| ring > nearer && self.way_in.is_some_and(|it| it.dot(to) < WAY_IN);
            let mut directions = directions.clone().filter(|&to| ring > 0.0 && !leads_back(to));
            Some((directions.find(|&to| is_free(to * ring))?, ring))
        })?;
        self.inwards(direction, ring, is_free)
    }
}
