//! How far bodies reach from their centres, which is how much wider a search for them must be.

use std::collections::BTreeMap;

/// Steps to a tile. The radii that people choose are mostly whole numbers of these.
const FINENESS: f32 = 20.0;

/// The size of a unit, or the greatest of several, rounded up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bulk([u8; 2]);

impl Bulk {
    pub(crate) fn new(radius: f32, extent: f32) -> Self {
        Self([radius, extent].map(|tiles| (tiles * FINENESS).ceil() as u8))
    }

    /// That of a disc that others can bump into. A structure on the ground has none.
    #[inline]
    pub fn radius(self) -> f32 {
        f32::from(self.0[0]) / FINENESS
    }

    /// From the centre to the furthest point, which may be the corner of a footprint.
    #[inline]
    pub fn extent(self) -> f32 {
        f32::from(self.0[1]) / FINENESS
    }

    /// Whether it fits a tile, and so widens a search too little for it to matter where it is.
    #[inline]
    pub(crate) fn is_ordinary(self) -> bool {
        self.0[1] <= FINENESS as u8 / 2
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}

/// How many units there are of each bulk, so that the largest is known as they come and go.
#[derive(Clone, Debug, Default)]
pub(crate) struct BulkCensus {
    counts: BTreeMap<Bulk, u32>,
    largest: Bulk,
    largest_ordinary: Bulk,
}

impl BulkCensus {
    #[inline]
    pub fn largest(&self) -> Bulk {
        self.largest
    }

    #[inline]
    pub fn largest_ordinary(&self) -> Bulk {
        self.largest_ordinary
    }

    pub fn add(&mut self, bulk: Bulk) {
        *self.counts.entry(bulk).or_default() += 1;
        self.note(bulk);
    }

    pub fn remove(&mut self, bulk: Bulk) {
        let Some(count) = self.counts.get_mut(&bulk) else { return };
        *count -= 1;
        if *count == 0 {
            self.counts.remove(&bulk);
            let counts = std::mem::take(self).counts;
            counts.keys().for_each(|&bulk| self.note(bulk));
            self.counts = counts;
        }
    }

    fn note(&mut self, bulk: Bulk) {
        self.largest = self.largest.union(bulk);
        if bulk.is_ordinary() {
            self.largest_ordinary = self.largest_ordinary.union(bulk);
        }
    }
}
