//! One byte for each tile of a map, in square pages.
//!
//! Clones share their pages until one is written to, and so do equal pages that lie side by side. An
//! edit thus copies only what it touches, and open country takes no memory.

use std::sync::Arc;

use crate::patch::Patch;
use crate::{Area, Tile};

/// The side of a page, in tiles: one word of bits.
pub(crate) const PAGE_SIDE: i32 = u64::BITS as i32;
const SIDE: usize = PAGE_SIDE as usize;
/// A page also holds the ring of tiles round it, so a tile's neighbours are always at hand.
pub(crate) const STRIDE: usize = SIDE + 2;
/// A vector may be read from any place in the last row.
const PADDING: usize = 32;

type Page = [u8; STRIDE * STRIDE + PADDING];

/// All is 0 outside the map.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    width: i32,
    height: i32,
    pages_across: usize,
    pages: Vec<Arc<Page>>,
}

/// The tiles of a page, which is named by its column and row.
#[inline]
pub(crate) fn tiles_of(page: Tile) -> Area {
    Area::new(page.x * PAGE_SIDE, page.y * PAGE_SIDE, PAGE_SIDE, PAGE_SIDE)
}

/// Has one value take the place of another if they are equal, so that only one is kept.
pub(crate) fn share<T: PartialEq + ?Sized>(own: &mut Arc<T>, other: &Arc<T>) {
    if !Arc::ptr_eq(own, other) && **own == **other {
        own.clone_from(other);
    }
}

impl Raster {
    pub fn new(width: i32, height: i32) -> Self {
        let (pages, blank) =
            (Area::new(0, 0, width, height).coarsened(PAGE_SIDE), Arc::new([0; _]));
        let pages_across = pages.width as usize;
        Self {
            width,
            height,
            pages_across,
            pages: vec![blank; pages_across * pages.height as usize],
        }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        (tile.x as u32) < self.width as u32 && (tile.y as u32) < self.height as u32
    }

    #[inline(always)]
    pub fn get(&self, tile: Tile) -> u8 {
        if self.contains(tile) { self.around(tile)[STRIDE + 1] } else { 0 }
    }

    /// The values from the north-west neighbour of a tile of the map on, in rows that are [`STRIDE`]
    /// apart. They reach one tile beyond its page.
    #[inline(always)]
    pub fn around(&self, tile: Tile) -> &[u8] {
        let (x, y) = (tile.x as u32 as usize, tile.y as u32 as usize);
        &self.pages[y / SIDE * self.pages_across + x / SIDE][y % SIDE * STRIDE + x % SIDE..]
    }

    /// The values of an area that is not empty.
    pub fn copy(&self, area: Area) -> Patch {
        let (mut patch, inside) = (Patch::blank(area), area.intersection(self.bounds()));
        for part in self.pages_under(inside).map(|page| tiles_of(page).intersection(inside)) {
            let rows = self.around(part.first())[STRIDE + 1..].chunks(STRIDE);
            for (copy, row) in patch.rows_of_mut(part).zip(rows) {
                copy.copy_from_slice(&row[..copy.len()]);
            }
        }
        patch
    }

    /// Takes over a patch's values within an area of the map.
    pub fn paste(&mut self, patch: &Patch, area: Area) {
        for page in self.pages_under(area.grown(1)) {
            let (number, held) = (self.number(page), tiles_of(page).grown(1));
            let part = held.intersection(area);
            let start = (part.y - held.y) as usize * STRIDE + (part.x - held.x) as usize;
            let old = self.pages[number][start..].chunks(STRIDE);
            if patch.rows_of(part).zip(old).all(|(new, old)| old.starts_with(new)) {
                continue;
            }
            let (before, [own, ..]) = self.pages.split_at_mut(number) else { continue };
            let rows = Arc::make_mut(own)[start..].chunks_mut(STRIDE);
            for (new, row) in patch.rows_of(part).zip(rows) {
                row[..new.len()].copy_from_slice(new);
            }
            let beside = [1, self.pages_across].into_iter().filter_map(|it| number.checked_sub(it));
            beside.for_each(|beside| share(own, &before[beside]));
        }
    }

    /// Keeps one copy of each page near an area that another raster of its size has too.
    pub fn share_with(&mut self, other: &Self, area: Area) {
        for page in self.pages_under(area.grown(1)) {
            let number = self.number(page);
            share(&mut self.pages[number], &other.pages[number]);
        }
    }

    pub fn pages_under(&self, area: Area) -> impl Iterator<Item = Tile> + use<> {
        area.intersection(self.bounds()).coarsened(PAGE_SIDE).tiles()
    }

    fn number(&self, page: Tile) -> usize {
        page.y as usize * self.pages_across + page.x as usize
    }
}
