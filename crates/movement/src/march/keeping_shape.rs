//! Who has which slot on the march, and how fast each must go to keep it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_formation::{match_slots, pacemaker};
use warband_units::World;

use super::{March, Member, PerMember, Stage};
use crate::beat::reach_of_beat;
use crate::route::Route;

/// The speed of a march and how far it has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tempo {
    /// Its slowest member's, in tiles a second.
    pub speed: f32,
    progress: Option<f32>,
}

impl Tempo {
    pub fn beats_later(self, beats: u32, world: &World) -> Self {
        Self {
            progress: self
                .progress
                .map(|progress| progress + beats as f32 * reach_of_beat(world, self.speed)),
            ..self
        }
    }

    /// The speed at which a member at this progress falls into its slot.
    pub fn for_member(self, member: &Member, progress: f32) -> f32 {
        self.speed
            * self.progress.map_or(1.0, |march| {
                warband_formation::pace(progress - member.post.offset.x - march)
            })
    }
}

impl March {
    pub(super) fn measure_tempo(&self, world: &World) -> Tempo {
        if !self.keeps_shape {
            return Tempo { speed: f32::MAX, progress: None };
        }
        let underway = || self.members.iter().filter(|member| member.is_underway());
        // A rooted member is waited for like any straggler, but does not halt the rest.
        let speed = underway()
            .map(|member| world.units().body[member.unit].speed)
            .filter(|&speed| speed > 0.0)
            .fold(f32::MAX, f32::min);
        let mut progress: PerMember<f32> = underway()
            .filter_map(|member| Some(member.place?.progress - member.post.offset.x))
            .collect();
        Tempo { speed, progress: pacemaker(&mut progress) }
    }
}

/// Gives each member the slot that suits where it is now, so that nobody has to overtake.
pub(super) fn reassign_posts(members: &mut [Member], route: &Route, world: &World) {
    let in_route_terms = |member: &Member| {
        let place = member.place.filter(|_| member.stage != Stage::LeftBehind)?;
        Some(Vec2::new(place.progress, route.offset_of(world.units().position[member.unit], place)))
    };
    reassign_within_grades(members, in_route_terms);
}

/// Matches slots to the members that have a `position` in the formation's frame, grade by grade.
/// The old assignment stays unless the new one is clearly better.
pub(super) fn reassign_within_grades(
    members: &mut [Member],
    position: impl Fn(&Member) -> Option<Vec2>,
) {
    const LEAST_GAIN: f32 = 0.1;
    let mut placed: PerMember<(usize, Vec2)> = members
        .iter()
        .enumerate()
        .filter_map(|(index, member)| Some((index, position(member)?)))
        .collect();
    let grades: PerMember<_> = members.iter().map(|member| member.post.grade).collect();
    placed.sort_by_key(|&(index, _)| grades[index]);
    for grade in placed.chunk_by(|a, b| grades[a.0] == grades[b.0]).filter(|grade| grade.len() > 1)
    {
        let positions: PerMember<Vec2> =
            grade.iter().map(|&(_, position)| position - grade[0].1).collect();
        let mut slots: PerMember<Vec2> =
            grade.iter().map(|&(index, _)| members[index].post.offset).collect();
        let fit = |slots: &[Vec2]| {
            positions.iter().zip(slots).map(|(position, slot)| position.dot(*slot)).sum::<f32>()
        };
        let before = fit(&slots);
        match_slots(&positions, &mut slots);
        if fit(&slots) > before + LEAST_GAIN {
            grade
                .iter()
                .zip(slots)
                .for_each(|(&(index, _), slot)| members[index].post.offset = slot);
        }
    }
}
