//! Who holds which tiles.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use warband_grid::{Area, Tile};

/// Whether a bidder takes a place from a holder that is still on its way, given how far each has
/// to go, in tiles. The margin keeps two that are about as near from trading it back and forth.
#[inline]
pub fn outbids(bidder: f32, holder: f32) -> bool {
    const MARGIN: f32 = 0.6;
    bidder + MARGIN < holder
}

/// Reservations: a tile has at most one holder, and a holder at most one place.
#[derive(Clone, Debug)]
pub struct Table<Id> {
    holders: FxHashMap<Tile, Id>,
    places: FxHashMap<Id, Area>,
}

impl<Id> Default for Table<Id> {
    fn default() -> Self {
        Self { holders: FxHashMap::default(), places: FxHashMap::default() }
    }
}

impl<Id: Copy + Eq + Hash> Table<Id> {
    /// Who holds a tile.
    #[inline]
    pub fn holder(&self, tile: Tile) -> Option<Id> {
        self.holders.get(&tile).copied()
    }

    /// The place that someone holds.
    pub fn place(&self, holder: Id) -> Option<Area> {
        self.places.get(&holder).copied()
    }

    /// Whether everyone else who holds a part of a place `gives_way`.
    #[inline]
    pub fn can_take(&self, bidder: Id, place: Area, mut gives_way: impl FnMut(Id) -> bool) -> bool {
        let mut holders = place.tiles().filter_map(|tile| self.holder(tile));
        holders.all(|holder| holder == bidder || gives_way(holder))
    }

    /// Gives a bidder a place instead of its last. Whoever held a part of it loses all of theirs,
    /// and is named to `outbid`.
    pub fn take(&mut self, bidder: Id, place: Area, mut outbid: impl FnMut(Id)) {
        self.release(bidder);
        for tile in place.tiles() {
            if let Some(holder) = self.holder(tile) {
                self.release(holder);
                outbid(holder);
            }
            self.holders.insert(tile, bidder);
        }
        self.places.insert(bidder, place);
    }

    /// Frees someone's place, if it has one.
    pub fn release(&mut self, holder: Id) {
        for tile in self.places.remove(&holder).into_iter().flat_map(Area::tiles) {
            self.holders.remove(&tile);
        }
    }
}
