//! Who holds which tiles.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use warband_grid::{Area, Tile};

/// Tiles are kept in square pages of this side, so that neighbours are near in memory too.
pub(crate) const PAGE_SIDE: i32 = 8;

#[derive(Clone, Debug)]
struct Page<Id> {
    holders: [Option<Id>; (PAGE_SIDE * PAGE_SIDE) as usize],
    /// A bit for each tile that has a holder.
    held: u64,
}

/// Reservations: a tile has at most one holder, and a holder at most one place.
///
/// Its memory grows with the ground that is held at once, not with the map. To save one, save
/// the [`place`](Self::place) of each holder, and [`take`](Self::take) them again in any order.
#[derive(Clone, Debug)]
pub struct Table<Id> {
    /// The number of each page on which any tile is held.
    numbers: FxHashMap<Tile, u32>,
    pages: Vec<Page<Id>>,
    blank_pages: Vec<u32>,
    places: FxHashMap<Id, Area>,
}

impl<Id> Default for Table<Id> {
    fn default() -> Self {
        Self {
            numbers: FxHashMap::default(),
            pages: Vec::new(),
            blank_pages: Vec::new(),
            places: FxHashMap::default(),
        }
    }
}

impl<Id: Copy + Eq + Hash> Table<Id> {
    /// Who holds a tile.
    #[inline]
    pub fn holder(&self, tile: Tile) -> Option<Id> {
        let (page, cell) = address(tile);
        self.pages[*self.numbers.get(&page)? as usize].holders[cell]
    }

    /// The answer to [`Ground::held_from`](crate::Ground::held_from) for an attacker.
    #[inline]
    pub fn held_from(&self, first: Tile, attacker: Id) -> u64 {
        let (page, _) = address(first);
        let held = self.numbers.get(&page).map_or(0, |&number| self.pages[number as usize].held);
        let own = self
            .places
            .get(&attacker)
            .filter(|_| held != 0)
            .into_iter()
            .flat_map(|place| place.tiles());
        own.map(address)
            .filter(|&(on, _)| on == page)
            .fold(held, |held, (_, cell)| held & !(1 << cell))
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
        if let Some(last) = self.places.insert(bidder, place) {
            last.tiles().for_each(|tile| self.set(tile, None));
        }
        place.tiles().for_each(|tile| {
            if let Some(holder) = self.holder(tile) {
                self.release(holder);
                outbid(holder);
            }
            self.set(tile, Some(bidder));
        });
    }

    /// Frees someone's place, if it has one.
    pub fn release(&mut self, holder: Id) {
        if let Some(place) = self.places.remove(&holder) {
            place.tiles().for_each(|tile| self.set(tile, None));
        }
    }

    fn set(&mut self, tile: Tile, holder: Option<Id>) {
        let (page, cell) = address(tile);
        let number = *self.numbers.entry(page).or_insert_with(|| {
            self.blank_pages.pop().unwrap_or_else(|| {
                self.pages.push(Page { holders: [None; _], held: 0 });
                self.blank_pages.reserve(self.pages.capacity());
                self.pages.len() as u32 - 1
            })
        });
        let Page { holders, held } = &mut self.pages[number as usize];
        (holders[cell], *held) =
            (holder, *held & !(1 << cell) | u64::from(holder.is_some()) << cell);
        if *held == 0 {
            self.numbers.remove(&page);
            self.blank_pages.push(number);
        }
    }
}

#[inline]
fn address(tile: Tile) -> (Tile, usize) {
    let page = Tile::new(tile.x.div_euclid(PAGE_SIDE), tile.y.div_euclid(PAGE_SIDE));
    (page, (tile.y.rem_euclid(PAGE_SIDE) * PAGE_SIDE + tile.x.rem_euclid(PAGE_SIDE)) as usize)
}
