//! Which sort of member stands where.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::layout::{PerMember, Shape, offsets};

/// What a member does in a fight, from the front of a formation to its rear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// It strikes what it stands next to.
    Melee,
    /// It shoots.
    Ranged,
    /// It keeps out of it.
    #[default]
    Unarmed,
}

/// Members of one grade can take each other's slots. Lower grades stand further forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grade {
    /// What they do.
    pub role: Role,
    /// Their diameter, rounded up to whole tiles.
    pub size: u8,
}

/// A place in a formation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// From the formation's centre.
    pub offset: Vec2,
    /// Who may take it.
    pub grade: Grade,
    /// The largest radius among the members of its size, so that any of them fits.
    pub radius: f32,
}

/// A slot for each of these roles and radii, in their order. Up to 128 allocate nothing.
pub fn draw_up(shape: Shape<'_>, members: impl Iterator<Item = (Role, f32)>) -> PerMember<Slot> {
    let mut largest = [0.0_f32; 256];
    let slot = |(role, radius): (Role, f32)| {
        let size = (2.0 * radius).ceil() as u8;
        largest[usize::from(size)] = largest[usize::from(size)].max(radius);
        Slot { offset: Vec2::ZERO, grade: Grade { role, size }, radius }
    };
    let mut slots: PerMember<Slot> = members.map(slot).collect();
    slots.iter_mut().for_each(|slot| slot.radius = largest[usize::from(slot.grade.size)]);
    let mut ranked: PerMember<&mut Slot> = slots.iter_mut().collect();
    ranked.sort_by_key(|slot| slot.grade);
    let radii: PerMember<f32> = ranked.iter().map(|slot| slot.radius).collect();
    ranked.into_iter().zip(offsets(shape, &radii)).for_each(|(slot, offset)| slot.offset = offset);
    slots
}
