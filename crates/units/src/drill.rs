//! Which sort of unit stands where in a formation.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_formation::{Shape, lay_out_into};
use warband_model::limits::MAX_REACH;
use warband_model::{Formation, InvalidValue, Kind};

/// A list with an entry for each member, which for most squads needs no allocation.
pub type PerMember<T> = smallvec::SmallVec<[T; 128]>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Role {
    Melee,
    Ranged,
    #[default]
    Unarmed,
}

/// Members of one grade can take each other's slots. Lower grades stand further forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grade {
    role: Role,
    /// The diameter, rounded up to whole tiles.
    pub size: u8,
}

/// A place in a formation.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Post {
    /// From the formation's centre, with x forwards and y to the right.
    pub offset: Vec2,
    /// Who may take it.
    pub grade: Grade,
    /// The largest radius among the members of its size, so that any of them fits.
    pub radius: f32,
}

impl Post {
    /// A post for each of these kinds, in their order, with melee in front of ranged.
    pub fn draw_up<'a>(
        kinds: impl Iterator<Item = &'a Kind>,
        formation: &Formation,
        width: Option<f32>,
    ) -> PerMember<Self> {
        let mut posts: PerMember<Self> = kinds
            .map(|kind| Self { offset: Vec2::ZERO, grade: grade(kind), radius: kind.radius })
            .collect();
        let mut largest = [0.0_f32; 256];
        for post in &posts {
            largest[usize::from(post.grade.size)] =
                largest[usize::from(post.grade.size)].max(post.radius);
        }
        posts.iter_mut().for_each(|post| post.radius = largest[usize::from(post.grade.size)]);

        let mut order: PerMember<usize> = (0..posts.len()).collect();
        order.sort_by_key(|&member| posts[member].grade);
        let radii: PerMember<f32> = order.iter().map(|&member| posts[member].radius).collect();
        let mut offsets = PerMember::new();
        lay_out_into(shape(formation, width), &radii, &mut offsets);
        for (member, offset) in order.into_iter().zip(offsets) {
            posts[member].offset = offset;
        }
        posts
    }
}

fn grade(kind: &Kind) -> Grade {
    let role = kind
        .attacks
        .iter()
        .map(|attack| if attack.melee { Role::Melee } else { Role::Ranged })
        .min();
    Grade { role: role.unwrap_or_default(), size: (2.0 * kind.radius).ceil() as u8 }
}

fn shape(formation: &Formation, width: Option<f32>) -> Shape<'_> {
    match (formation, width) {
        (_, Some(width)) => Shape::Width(width),
        (Formation::Line, _) => Shape::Line,
        (Formation::Column, _) => Shape::Column,
        (Formation::Wedge, _) => Shape::Wedge,
        (Formation::Custom(offsets), _) => Shape::Custom(offsets),
        _ => Shape::Box,
    }
}

pub(crate) fn check_formation(formation: &Formation) -> Result<(), InvalidValue> {
    let Formation::Custom(offsets) = formation else { return Ok(()) };
    offsets
        .iter()
        .flat_map(Vec2::to_array)
        .try_for_each(|part| InvalidValue::check("formation", part, -MAX_REACH..=MAX_REACH))
}
