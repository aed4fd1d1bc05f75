//! Discs against blocked tiles.

use glam::Vec2;

use crate::{Area, NavLayer, Tile};

/// A disc that rests against a wall may overlap it by rounding error, and still counts as clear.
const TOLERANCE: f32 = 0.004;
/// An inner corner takes two pushes. More than this many means that the disc does not fit.
const MAX_PUSHES: usize = 4;

impl NavLayer {
    /// A distance from `point` within which nothing is blocked: quick, and never too large.
    #[inline]
    pub fn free_radius(&self, point: Vec2) -> f32 {
        f32::from(self.clearance(Tile::containing(point))) - 1.0
    }

    /// At most the [`Self::clearance`] of a tile of the map, from a table that stays in the cache.
    #[doc(hidden)]
    #[inline(always)]
    pub fn rough_clearance(&self, tile: Tile) -> u8 {
        self.clearance.roughly_at(tile)
    }

    /// Whether [`Self::free_radius`] is at least `reach`, answered faster in open country.
    #[inline(always)]
    pub fn is_open_around(&self, point: Vec2, reach: f32) -> bool {
        let (tile, least) = (Tile::containing(point), reach + 1.0);
        f32::from(self.rough_clearance(tile)) >= least || f32::from(self.clearance(tile)) >= least
    }

    /// Whether a disc is clear of blocked tiles.
    #[inline]
    pub fn fits(&self, centre: Vec2, radius: f32) -> bool {
        self.free_radius(centre) >= radius
            || self.nearest_wall(centre, radius - TOLERANCE).is_none()
    }

    /// Moves a disc towards `to`, sliding along the walls it meets, and returns where it ends.
    #[inline]
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let is_short = from.distance_squared(to) < radius * radius / 2.0;
        if is_short && self.is_plainly_clear(to, radius) {
            to
        } else {
            self.slide_by_walls(from, to, radius)
        }
    }

    /// Whether a disc is less than a tile wide, and all tiles under its square are open.
    #[inline(always)]
    fn is_plainly_clear(&self, centre: Vec2, radius: f32) -> bool {
        let [first, last] = Tile::containing_both(centre - radius, centre + radius);
        radius < 0.5 && self.are_corners_open(first, last)
    }

    fn slide_by_walls(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let length = from.distance(to);
        if self.free_radius(to) >= radius + length {
            return to;
        }
        // In steps shorter than the radius the centre cannot enter a wall or cross a seam.
        let steps = (length / (0.9 * radius)) as u32 + 1;
        let step = (to - from) / steps as f32;
        (1..=steps).fold(from, |at, taken| {
            let wanted = if taken == 1 && steps == 1 { to } else { at + step };
            self.pushed_clear(wanted, radius).unwrap_or(at)
        })
    }

    /// The nearby place to which the walls push a disc, or `None` if its centre is inside one or
    /// there is no room.
    pub fn pushed_clear(&self, mut centre: Vec2, radius: f32) -> Option<Vec2> {
        for _ in 0..MAX_PUSHES {
            // The nearest wall goes first, so that the joints of a flat wall never catch a disc.
            let Some(wall) = self.nearest_wall(centre, radius - TOLERANCE / 2.0) else {
                return Some(centre);
            };
            centre = wall + (centre - wall).try_normalize()? * radius;
        }
        self.fits(centre, radius).then_some(centre)
    }

    /// Whether a disc can travel straight from one point to another.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        const PIECE: f32 = 2.0;
        let length = from.distance(to);
        if self.is_open_around((from + to) / 2.0, radius + length / 2.0) {
            return true;
        }
        let direction = (to - from).normalize_or_zero();
        let mut travelled = 0.0;
        loop {
            let start = from + direction * travelled;
            let free = self.free_radius(start) - radius;
            if free >= (length - travelled).min(1.0) {
                travelled += free;
            } else {
                travelled += PIECE;
                if self.sweep_hits(
                    start,
                    from + direction * travelled.min(length),
                    radius - TOLERANCE,
                ) {
                    return false;
                }
            }
            if travelled >= length || !length.is_finite() {
                return length.is_finite();
            }
        }
    }

    /// The nearest blocked point that is less than `within` away.
    pub fn nearest_wall(&self, centre: Vec2, within: f32) -> Option<Vec2> {
        if self.is_plainly_clear(centre, within) {
            return None;
        }
        let [first, last] = Tile::containing_both(centre - within, centre + within);
        let (mut nearest, mut least) = (None, within * within);

        for y in first.y..=last.y {
            for x in first.x..=last.x {
                if !self.is_open(Tile::new(x, y)) {
                    let point = Tile::new(x, y).nearest_point(centre);
                    if point.distance_squared(centre) < least {
                        (nearest, least) = (Some(point), point.distance_squared(centre));
                    }
                }
            }
        }
        nearest
    }

    fn sweep_hits(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let [first, last] = Tile::containing_both(from.min(to) - radius, from.max(to) + radius);
        Area::spanning(first, last).tiles().any(|tile| {
            !self.is_open(tile) && distance_squared_to_segment(tile, from, to) < radius * radius
        })
    }
}

fn distance_squared_to_segment(tile: Tile, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    let offset = tile.centre() - (from + to) / 2.0;
    let spans_tile = offset.abs().cmple(along.abs() / 2.0 + 0.5).all();
    if spans_tile && along.perp_dot(offset).abs() <= (along.x.abs() + along.y.abs()) / 2.0 {
        return 0.0;
    }
    let to_end = |end: Vec2| tile.nearest_point(end).distance_squared(end);
    let to_corner = |corner: Vec2| {
        let corner = tile.corner() + corner - from;
        corner.distance_squared(
            along * (corner.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
        )
    };
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(to_corner)
        .into_iter()
        .fold(to_end(from).min(to_end(to)), f32::min)
}
