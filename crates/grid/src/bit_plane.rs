//! One bit for each tile, so that 64 in a line can be looked at in one go.

use crate::{SECTOR_SIDE, Tile, TileSet};

const WORD: i32 = u64::BITS as i32;

/// Lines of bits, cut into strips one word wide. The lines of a strip lie together, as a search
/// reads many of them at one place.
#[derive(Clone, Debug)]
pub(crate) struct BitPlane {
    lines: i32,
    /// The strips, and one that stays clear at each end.
    words: Vec<u64>,
}

impl BitPlane {
    pub fn new(length: i32, lines: i32) -> Self {
        let strips = (length + WORD - 1) / WORD + 2;
        Self { lines, words: vec![0; strips as usize * lines as usize] }
    }

    #[inline]
    pub fn set(&mut self, place: i32, line: i32, is_set: bool) {
        let word = &mut self.words[((place / WORD + 1) * self.lines + line) as usize];
        *word = *word & !(1 << (place % WORD)) | u64::from(is_set) << (place % WORD);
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
        let (lines, wanted) = (self.lines as usize, words.len());
        let strips = usize::try_from(strip)
            .ok()
            .and_then(|strip| self.words.get(strip * lines..(strip + 2) * lines));
        let Some(strips) = strips else { return words.fill(0) };
        let skipped = (first_line.min(0).unsigned_abs() as usize).min(wanted);
        let first = (first_line.max(0) as usize).min(lines);
        if skipped > 0 || first + wanted > lines {
            words.fill(0);
        }
        let halves = strips[first..lines].iter().zip(&strips[lines + first..]);
        for (word, (low, high)) in words[skipped..].iter_mut().zip(halves) {
            *word = low >> shift | high << 1 << (WORD - 1 - shift);
        }
    }
}
