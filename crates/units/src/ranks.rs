//! Kinds and formations, in the terms of the `formation` crate.

use glam::Vec2;
use warband_formation::{PerMember, Role, Shape, Slot, draw_up};
use warband_model::limits::MAX_REACH;
use warband_model::{Formation, InvalidValue, Kind};

/// A slot for each of these kinds, in their order.
pub fn slots_for<'a>(
    kinds: impl Iterator<Item = &'a Kind>,
    formation: &Formation,
    width: Option<f32>,
) -> PerMember<Slot> {
    let shape = match (formation, width) {
        (_, Some(width)) => Shape::Width(width),
        (Formation::Line, _) => Shape::Line,
        (Formation::Column, _) => Shape::Column,
        (Formation::Wedge, _) => Shape::Wedge,
        (Formation::Custom(offsets), _) => Shape::Custom(offsets),
        _ => Shape::Box,
    };
    let role = |is_melee| if is_melee { Role::Melee } else { Role::Ranged };
    let first_role = |kind: &Kind| kind.attacks.iter().map(|attack| role(attack.melee)).min();
    draw_up(shape, kinds.map(|kind| (first_role(kind).unwrap_or_default(), kind.radius)))
}

pub(crate) fn check_formation(formation: &Formation) -> Result<(), InvalidValue> {
    let Formation::Custom(offsets) = formation else { return Ok(()) };
    offsets
        .iter()
        .flat_map(Vec2::to_array)
        .try_for_each(|part| InvalidValue::check("formation", part, -MAX_REACH..=MAX_REACH))
}
