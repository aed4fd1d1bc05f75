//! The tiles that a target covers, and the places next to them.

use glam::Vec2;
use warband_grid::{Area, Tile};

/// The tiles that a target covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    bounds: Area,
    /// The centre and radius of a round target, which may leave the corners of its bounds free.
    disc: Option<(Vec2, f32)>,
}

impl Outline {
    /// A target that fills an area.
    #[inline]
    pub fn rectangle(bounds: Area) -> Self {
        Self { bounds, disc: None }
    }

    /// A target that covers the tiles its disc reaches into. The radius is in tiles, over 0.
    pub fn disc(centre: Vec2, radius: f32) -> Self {
        let bounds = Area::around(centre, radius);
        Self { bounds, disc: (bounds.width * bounds.height > 1).then_some((centre, radius)) }
    }

    /// The smallest area that holds it.
    #[inline]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// Whether it covers a tile.
    #[inline]
    pub fn covers(&self, tile: Tile) -> bool {
        self.bounds.contains(tile)
            && self.disc.is_none_or(|(centre, radius)| {
                tile.nearest_point(centre).distance_squared(centre) < radius * radius
            })
    }

    /// Whether a place is next to the target and not on it. Meeting at a corner counts, unless that
    /// corner is a seam between two blocked tiles.
    #[inline]
    pub fn touches(&self, place: Area, is_open: impl Fn(Tile) -> bool) -> bool {
        let (first, last) = (place.first(), place.last());
        let is_reached = |tile: Tile| {
            let (x, y) = (tile.x.clamp(first.x, last.x), tile.y.clamp(first.y, last.y));
            x == tile.x
                || y == tile.y
                || is_open(Tile::new(x, tile.y))
                || is_open(Tile::new(tile.x, y))
        };
        let rim = place.grown(1).intersection(self.bounds);
        if self.disc.is_none() {
            // A rectangle meets the rim in a single corner, or else beside the place too.
            return !rim.is_empty()
                && place.intersection(self.bounds).is_empty()
                && (rim.width * rim.height > 1 || is_reached(rim.first()));
        }
        let mut covered = rim.tiles().filter(|&tile| self.covers(tile));
        !covered.clone().any(|tile| place.contains(tile)) && covered.any(is_reached)
    }

    /// Every square of `size` by `size` open tiles that touches the target, row by row. The size
    /// is the attacker's, from 1. Above 1 the squares overlap, and a [`Table`](crate::Table) gives
    /// out only those that do not.
    #[inline]
    pub fn places(
        self,
        size: i32,
        is_open: impl Fn(Tile) -> bool + Copy,
    ) -> impl Iterator<Item = Area> {
        self.surroundings(size)
            .tiles()
            .map(move |corner| Area::new(corner.x, corner.y, size, size))
            .filter(move |&place| self.touches(place, is_open) && place.tiles().all(is_open))
    }

    /// The top left tiles of all squares of a size that could touch the target. With
    /// [`Self::touches`], it serves a caller that can rule places out more cheaply itself.
    #[inline]
    pub fn surroundings(&self, size: i32) -> Area {
        Area::spanning(self.bounds.first().offset(-size, -size), self.bounds.last().offset(1, 1))
    }
}
