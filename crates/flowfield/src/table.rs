//! A field's sectors by their places.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warband_digest::Digested;
use warband_grid::{Area, SECTOR_SIDE, Tile};

use crate::ground::Place;
use crate::sector::{Sector, UNREACHED};
use crate::spares::Spares;

/// Sectors to a side of a page.
const PAGE_SIDE: u32 = 8;
const PAGE_LEN: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
const SLOT_BYTES: usize = 24;
/// Stands for a page or a sector that is not there. It lies beyond the end of any list.
const ABSENT: u32 = u32::MAX / 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// The cost at which the sector waits to be swept, or [`UNREACHED`].
    pub due: u64,
    pub place: Place,
    /// Snapshots share it until it changes.
    pub sector: Arc<Digested<Sector>>,
}

/// Pages are added as they are used, so a short route on a vast map is small.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    pages_across: u32,
    /// Where each page starts in `numbers`.
    pages: Vec<u32>,
    /// Where each place of a page is in `slots`.
    numbers: Vec<u32>,
    slots: Vec<Slot>,
}

impl Table {
    /// What it takes, without the sectors.
    pub fn bytes(&self) -> usize {
        size_of::<u32>() * (self.pages.len() + self.numbers.len()) + SLOT_BYTES * self.slots.len()
    }

    /// Whether it has a list of slots, and not a much longer one than it needs.
    pub fn is_snug(&self) -> bool {
        const ALWAYS_SNUG: usize = 128;
        (1..=ALWAYS_SNUG.max(8 * self.slots.len())).contains(&self.slots.capacity())
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    #[inline]
    pub fn get(&self, place: Place) -> Option<&Sector> {
        Some(&self.slots.get(self.number(place)?)?.sector)
    }

    #[inline]
    pub fn get_mut(&mut self, place: Place) -> Option<&mut Sector> {
        Some(&mut **Arc::make_mut(&mut self.slot_mut(place)?.sector))
    }

    #[inline]
    pub fn slot_mut(&mut self, place: Place) -> Option<&mut Slot> {
        let number = self.number(place)?;
        self.slots.get_mut(number)
    }

    /// Adds an empty sector at a place within `bounds` that has none.
    pub fn insert(&mut self, bounds: Area, place: Place, spares: &Spares) {
        if self.pages.is_empty() {
            let pages = bounds.coarsened(SECTOR_SIDE * PAGE_SIDE as i32);
            self.pages_across = pages.width as u32;
            self.pages.resize((pages.width * pages.height) as usize, ABSENT);
        }
        let Some((page, within)) = self.address(place) else { return };
        let Some(first) = self.pages.get_mut(page) else { return };
        if *first == ABSENT {
            *first = self.numbers.len() as u32;
            self.numbers.resize(self.numbers.len() + PAGE_LEN, ABSENT);
        }
        if let Some(number) = self.numbers.get_mut(*first as usize + within) {
            *number = self.slots.len() as u32;
            self.slots.push(Slot { due: UNREACHED, place, sector: spares.empty_sector() });
        }
    }

    pub fn clear(&mut self, spares: &Spares) {
        self.pages_across = 0;
        self.pages.clear();
        self.numbers.clear();
        spares.keep_sectors(self.slots.drain(..).map(|slot| slot.sector));
    }

    /// Whether each slot is found at its own place within `bounds`, and at no other.
    pub fn is_sound(&self, bounds: Area) -> bool {
        let pages = bounds.coarsened(SECTOR_SIDE * PAGE_SIDE as i32);
        let shape = (pages.width as u32, (pages.width * pages.height) as usize);
        let mut starts: Vec<_> = self.pages.iter().filter(|&&start| start != ABSENT).collect();
        starts.sort_unstable();
        let is_found = |(number, &Slot { place, .. }): (usize, &Slot)| {
            let sector = Tile::new(place.column as i32, place.row as i32);
            bounds.coarsened(SECTOR_SIDE).contains(sector) && self.number(place) == Some(number)
        };
        [(0, 0), shape].contains(&(self.pages_across, self.pages.len()))
            && self.numbers.len() == starts.len() * PAGE_LEN
            && starts.iter().enumerate().all(|(page, &&start)| start as usize == page * PAGE_LEN)
            && self.numbers.iter().filter(|&&number| number != ABSENT).count() == self.slots.len()
            && self.slots.iter().enumerate().all(is_found)
    }

    #[inline]
    fn number(&self, place: Place) -> Option<usize> {
        let (page, within) = self.address(place)?;
        Some(*self.numbers.get(*self.pages.get(page)? as usize + within)? as usize)
    }

    #[inline]
    fn address(&self, Place { row, column }: Place) -> Option<(usize, usize)> {
        let (across, down) = (column / PAGE_SIDE, row / PAGE_SIDE);
        let page = u64::from(down) * u64::from(self.pages_across) + u64::from(across);
        let within = row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE;
        (across < self.pages_across).then_some((page.try_into().ok()?, within as usize))
    }
}
