//! What the allocator asks of the world.

use glam::Vec2;
use warband_grid::{Area, Tile};

use crate::slot::Claim;
use crate::table::PAGE_SIDE;

/// The ground as one attacker meets it, and who else is on it.
pub trait Ground {
    /// Names another unit.
    type Id: Copy;

    /// Whether neither terrain nor a structure blocks a tile.
    fn is_open(&self, tile: Tile) -> bool;

    /// Who holds a tile, unless that is the attacker itself. A [`Table`](crate::Table) knows.
    fn holder(&self, tile: Tile) -> Option<Self::Id>;

    /// The slot of one who holds a tile. `None` leaves the tile to any bidder.
    fn claim(&self, holder: Self::Id) -> Option<Claim>;

    /// The tiles that have a [holder](Self::holder) among the 8 by 8 from `first`, whose coordinates
    /// are multiples of 8: a byte for each row, from the lowest. A [`Table`](crate::Table) is quicker.
    fn held_from(&self, first: Tile) -> u64 {
        let tiles = Area::new(first.x, first.y, PAGE_SIDE, PAGE_SIDE).tiles();
        tiles.enumerate().map(|(bit, tile)| u64::from(self.holder(tile).is_some()) << bit).sum()
    }

    /// Whether the attacker fits a place and has a way there. By default, wherever it is open.
    fn can_walk_to(&self, place: Area) -> bool {
        place.tiles().all(|tile| self.is_open(tile))
    }

    /// A spot, moved until the attacker's disc is clear of walls. By default it is not moved.
    fn pushed_clear(&self, spot: Vec2) -> Option<Vec2> {
        Some(spot)
    }

    /// Whether a holder would bar the attacker's way. By default none does.
    fn stands_firm(&self, _holder: Self::Id) -> bool {
        false
    }

    /// Whether someone who will not make way stands on a spot. By default nobody does.
    fn is_occupied(&self, _spot: Vec2) -> bool {
        false
    }
}
