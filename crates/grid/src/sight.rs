//! Thin lines across tiles.

use glam::Vec2;

use crate::Tile;

/// Whether the line between two points stays out of the tiles that `blocks`.
///
/// The tiles of the two ends do not count. A line may graze one blocking corner, but not pass
/// between two. Both directions give the same answer.
pub fn line_passes(from: Vec2, to: Vec2, mut blocks: impl FnMut(Tile) -> bool) -> bool {
    /// Nearer to a corner than this, in tiles, a line goes through the corner itself.
    const GRAZE: f32 = 1e-4;
    let (from, to) = if (from.x, from.y) <= (to.x, to.y) { (from, to) } else { (to, from) };
    let (mut tile, end) = (Tile::containing(from), Tile::containing(to));
    let down = if to.y < from.y { -1 } else { 1 };
    let along = (to - from).normalize_or_zero();
    while tile != end {
        let corner = tile.offset(1, down.max(0)).corner();
        // Positive where the line leaves by the side, negative by the top or bottom.
        let side = along.perp_dot(corner - from) * down as f32;
        tile = if tile.y == end.y || (tile.x != end.x && side > GRAZE) {
            tile.offset(1, 0)
        } else if tile.x == end.x || side < -GRAZE {
            tile.offset(0, down)
        } else if blocks(tile.offset(1, 0)) && blocks(tile.offset(0, down)) {
            return false;
        } else {
            tile.offset(1, down)
        };
        if tile != end && blocks(tile) {
            return false;
        }
    }
    true
}
