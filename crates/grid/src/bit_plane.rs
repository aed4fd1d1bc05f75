//! One bit for each tile, so that 64 in a line can be looked at in one go.

use std::sync::Arc;

use crate::raster::share;
use crate::{SECTOR_SIDE, Tile, TileSet};

const WORD: i32 = u64::BITS as i32;

/// Lines of bits, cut into strips one word wide. The lines of a strip lie together, as a search
/// reads many of them at one place. Clones share their strips until one is written to.
#[derive(Clone, Debug)]
pub(crate) struct BitPlane {
    /// The strips, and one that stays clear at each end.
    strips: Vec<Arc<[u64]>>,
}

impl BitPlane {
    pub fn new(length: i32, lines: i32) -> Self {
        let clear: Arc<[u64]> = vec![0; lines as usize].into();
        Self { strips: vec![clear; ((length + WORD - 1) / WORD + 2) as usize] }
    }

    /// A word for each line of the strip that holds a place.
    #[inline(always)]
    pub fn strip(&self, place: i32) -> &[u64] {
        &self.strips[place as usize / WORD as usize + 1]
    }

    /// The same, to write to.
    pub fn strip_mut(&mut self, place: i32) -> &mut [u64] {
        Arc::make_mut(&mut self.strips[place as usize / WORD as usize + 1])
    }

    /// Keeps one copy of the strip that holds a place, if another plane of its size has it too.
    pub fn share_with(&mut self, other: &Self, place: i32) {
        let strip = place as usize / WORD as usize + 1;
        share(&mut self.strips[strip], &other.strips[strip]);
    }

    /// The bit at a place of the plane.
    #[inline(always)]
    pub fn get(&self, place: i32, line: i32) -> bool {
        self.strip(place)[line as usize] >> (place as u32 % u64::BITS) & 1 == 1
    }

    /// Whether no bit is set in the rectangle between two tiles of the plane, where lines are rows.
    #[inline]
    pub fn is_clear(&self, first: Tile, last: Tile) -> bool {
        (first.x / WORD..=last.x / WORD).map(|strip| strip * WORD).all(|left| {
            let mask =
                u64::MAX << (first.x - left).max(0) & u64::MAX >> (left + WORD - 1 - last.x).max(0);
            let rows = &self.strip(left)[first.y as usize..=last.y as usize];
            rows.iter().fold(0, |any, row| any | row) & mask == 0
        })
    }

    /// The bits of the sector that starts at a tile, where lines are rows.
    #[inline]
    pub fn sector(&self, first: Tile) -> TileSet {
        let mut rows = [0; SECTOR_SIDE as usize];
        self.read(first.x, first.y, &mut rows);
        TileSet(std::array::from_fn(|y| rows[y] as u16))
    }

    /// Fills a word for each line from `first_line` on, with `place` in its lowest bit. Whatever
    /// lies outside the plane is clear.
    #[inline(always)]
    pub fn read(&self, place: i32, first_line: i32, words: &mut [u64]) {
        let (strip, shift) = (place.div_euclid(WORD) + 1, place.rem_euclid(WORD));
        let strips = usize::try_from(strip).ok().and_then(|strip| self.strips.get(strip..));
        let Some([low, high, ..]) = strips else { return words.fill(0) };
        let (lines, wanted) = (low.len(), words.len());
        let skipped = (first_line.min(0).unsigned_abs() as usize).min(wanted);
        let first = (first_line.max(0) as usize).min(lines);
        if skipped > 0 || first + wanted > lines {
            words.fill(0);
        }
        let halves = low[first..].iter().zip(&high[first..]);
        for (word, (low, high)) in words[skipped..].iter_mut().zip(halves) {
            *word = low >> shift | high << 1 << (WORD - 1 - shift);
        }
    }
}

/// The first and the last place of each run of set bits, from the lowest.
#[inline]
pub(crate) fn runs(mut bits: u64) -> impl Iterator<Item = [i32; 2]> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let carried = bits.wrapping_add(1 << first);
        bits &= carried;
        Some([first as i32, carried.trailing_zeros() as i32 - 1])
    })
}
