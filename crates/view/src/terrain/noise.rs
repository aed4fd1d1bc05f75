//! Randomness that depends on place alone, so that neighbouring textures meet without a seam.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use warband::Tile;

const SIDE: i32 = 128;

static LATTICE: LazyLock<Vec<Vec4>> = LazyLock::new(|| {
    let cell = |index| Vec4::from_array([0, 1, 2, 3].map(|lane| chance(Tile::new(index, lane))));
    (0..SIDE * SIDE).map(|index| cell(index) * 2.0 - 1.0).collect()
});

/// A tile's own number, from 0 up to 1.
#[inline]
pub fn chance(tile: Tile) -> f32 {
    let mixed =
        (tile.x as u32).wrapping_mul(0x9e37_79b1) ^ (tile.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// Four unrelated smooth values from -1 to 1, with features about 1 apart.
#[inline]
pub fn noise(point: Vec2) -> Vec4 {
    let (lattice, cell) = (LATTICE.as_slice(), Tile::containing(point));
    let share = point - cell.corner();
    let eased = share * share * (3.0 - 2.0 * share);
    let at = |x: i32, y: i32| lattice[((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize];
    let row = |y| at(cell.x, y).lerp(at(cell.x + 1, y), eased.x);
    row(cell.y).lerp(row(cell.y + 1), eased.y)
}
