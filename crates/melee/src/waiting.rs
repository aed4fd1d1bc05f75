//! Where the surplus stands.

use glam::Vec2;

/// The points at which an attacker without a place might wait, best first.
///
/// They start `distance` tiles from the target and go back towards the attacker in rows of three,
/// `spacing` tiles apart, so that it never has to pass those who wait already. There are none if it
/// is that near now, and should stay where it is, or if `spacing` is not over 0.
pub fn waiting_line(
    target: Vec2,
    attacker: Vec2,
    distance: f32,
    spacing: f32,
) -> impl Iterator<Item = Vec2> {
    let back = (attacker - target).normalize_or_zero();
    let length = attacker.distance(target) - distance;
    let rows = if spacing > 0.0 { (length / spacing) as u32 } else { 0 };
    (0..rows).flat_map(move |row| {
        let middle = target + back * (distance + row as f32 * spacing);
        [0.0, spacing, -spacing].map(|aside| middle + back.perp() * aside)
    })
}
