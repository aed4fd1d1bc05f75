//! What an attacker claims, and when it must give that up.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};

use crate::tuning::{OUTBID_MARGIN, OUTBID_SHARE};

/// What a unit holds a tile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TilePurpose {
    /// To strike or work from, next to its target.
    Strike,
    /// To shoot from.
    Shoot,
    /// To wait on, until a tile next to its target is free.
    Wait,
}

/// An attack slot: the tiles that an attacker holds, and where on them it means to stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// A square of tiles.
    pub place: Area,
    /// A point of it.
    pub spot: Vec2,
    /// What it is held for.
    pub purpose: TilePurpose,
}

impl Slot {
    /// Whether an attacker whose centre is at a point stands on it.
    #[inline]
    pub fn holds(&self, point: Vec2) -> bool {
        place_at(point, self.place.width).first() == self.place.first()
    }
}

/// Someone else's slot, as a bidder sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    /// What is held.
    pub slot: Slot,
    /// Where its holder is.
    pub position: Vec2,
    /// Whether its holder is on the bidder's side.
    pub is_friendly: bool,
}

impl Claim {
    /// Whether it yields to one who would strike from there and has `distance` tiles to go, or with
    /// `None` is there already. A friend who only waits always does; one who has arrived, never.
    #[inline]
    pub fn gives_way(&self, distance: Option<f32>) -> bool {
        let is_outbid = |distance| outbids(distance, self.position.distance(self.slot.spot));
        self.slot.purpose == TilePurpose::Wait && self.is_friendly
            || !self.slot.holds(self.position) && distance.is_none_or(is_outbid)
    }
}

/// Whether a bidder takes a place from a holder that is still on its way, given how far each has
/// to go, in tiles. The margin keeps two that are about as near from trading it back and forth.
#[inline]
pub fn outbids(bidder: f32, holder: f32) -> bool {
    bidder + OUTBID_MARGIN < OUTBID_SHARE * holder
}

/// The side of the smallest square of whole tiles that holds a disc.
#[inline]
pub(crate) fn size_for(radius: f32) -> i32 {
    // `f32::ceil` is a library call on baseline x86-64.
    ((2.0 * radius).next_down() as i32).saturating_add(1)
}

/// The square of tiles of a size whose middle is nearest to a point.
#[inline]
pub(crate) fn place_at(point: Vec2, size: i32) -> Area {
    square(Tile::containing(point - (size - 1) as f32 / 2.0), size)
}

#[inline]
pub(crate) fn square(first: Tile, size: i32) -> Area {
    Area::new(first.x, first.y, size, size)
}
