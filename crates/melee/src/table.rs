//! Who holds which tiles.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use warband_grid::{Area, Tile};

/// Tiles are kept in square pages of this side, so that neighbours are near in memory too.
const PAGE_SIDE: i32 = 8;

type Page<Id> = [Option<Id>; (PAGE_SIDE * PAGE_SIDE) as usize];

/// Whether a bidder takes a place from a holder that is still on its way, given how far each has
/// to go, in tiles. The margin keeps two that are about as near from trading it back and forth.
#[inline]
pub fn outbids(bidder: f32, holder: f32) -> bool {
    const MARGIN: f32 = 0.5;
    const SHARE: f32 = 0.8;
    bidder + MARGIN < SHARE * holder
}

/// Reservations: a tile has at most one holder, and a holder at most one place.
///
/// Its memory grows with the ground that has been fought over, not with the map. To save one, save
/// the [`place`](Self::place) of each holder, and [`take`](Self::take) them again in any order.
#[derive(Clone, Debug)]
pub struct Table<Id> {
    pages: FxHashMap<Tile, Box<Page<Id>>>,
    places: FxHashMap<Id, Area>,
}

impl<Id> Default for Table<Id> {
    fn default() -> Self {
        Self { pages: FxHashMap::default(), places: FxHashMap::default() }
    }
}

impl<Id: Copy + Eq + Hash> Table<Id> {
    /// Who holds a tile.
    #[inline]
    pub fn holder(&self, tile: Tile) -> Option<Id> {
        let (page, cell) = address(tile);
        self.pages.get(&page)?[cell]
    }

    /// The place that someone holds.
    pub fn place(&self, holder: Id) -> Option<Area> {
        self.places.get(&holder).copied()
    }

    /// Whether everyone else who holds a part of a place `gives_way`.
    #[inline]
    pub fn can_take(&self, bidder: Id, place: Area, mut gives_way: impl FnMut(Id) -> bool) -> bool {
        let mut is_for_sale =
            |tile| self.holder(tile).is_none_or(|holder| holder == bidder || gives_way(holder));
        match place {
            Area { width: 1, height: 1, .. } => is_for_sale(place.first()),
            _ => place.tiles().all(is_for_sale),
        }
    }

    /// Gives a bidder a place instead of its last. Whoever held a part of it loses all of theirs,
    /// and is named to `outbid`.
    pub fn take(&mut self, bidder: Id, place: Area, mut outbid: impl FnMut(Id)) {
        self.release(bidder);
        place.tiles().for_each(|tile| {
            if let Some(holder) = self.holder(tile) {
                self.release(holder);
                outbid(holder);
            }
            self.set(tile, Some(bidder));
        });
        self.places.insert(bidder, place);
    }

    /// Frees someone's place, if it has one.
    pub fn release(&mut self, holder: Id) {
        if let Some(place) = self.places.remove(&holder) {
            place.tiles().for_each(|tile| self.set(tile, None));
        }
    }

    fn set(&mut self, tile: Tile, holder: Option<Id>) {
        let (page, cell) = address(tile);
        self.pages.entry(page).or_insert_with(|| Box::new([None; _]))[cell] = holder;
    }
}

#[inline]
fn address(tile: Tile) -> (Tile, usize) {
    let page = Tile::new(tile.x.div_euclid(PAGE_SIDE), tile.y.div_euclid(PAGE_SIDE));
    (page, (tile.y.rem_euclid(PAGE_SIDE) * PAGE_SIDE + tile.x.rem_euclid(PAGE_SIDE)) as usize)
}
