//! One byte for each tile of an area, row by row, to work on.

use std::slice::{ChunksExact, ChunksExactMut};

use crate::{Area, Tile};

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub area: Area,
    pub values: Vec<u8>,
}

impl Patch {
    /// All 0. The area is not empty.
    pub fn blank(area: Area) -> Self {
        Self { area, values: vec![0; area.width as usize * area.height as usize] }
    }

    pub fn from_fn(area: Area, mut value: impl FnMut(Tile) -> u8) -> Self {
        let mut patch = Self::blank(area);
        for (y, row) in (area.y..).zip(patch.rows_mut()) {
            (area.x..).zip(row).for_each(|(x, slot)| *slot = value(Tile::new(x, y)));
        }
        patch
    }

    pub fn rows(&self) -> ChunksExact<'_, u8> {
        self.values.chunks_exact(self.area.width as usize)
    }

    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, u8> {
        self.values.chunks_exact_mut(self.area.width as usize)
    }

    /// The rows of a part of its area.
    #[inline]
    pub fn rows_of(&self, part: Area) -> impl Iterator<Item = &[u8]> {
        let (left, top) = ((part.x - self.area.x) as usize, (part.y - self.area.y) as usize);
        let rows = self.rows().skip(top).take(part.height as usize);
        rows.map(move |row| &row[left..][..part.width as usize])
    }

    /// The same, to write to.
    #[inline]
    pub fn rows_of_mut(&mut self, part: Area) -> impl Iterator<Item = &mut [u8]> {
        let (left, top) = ((part.x - self.area.x) as usize, (part.y - self.area.y) as usize);
        let rows = self.rows_mut().skip(top).take(part.height as usize);
        rows.map(move |row| &mut row[left..][..part.width as usize])
    }
}
