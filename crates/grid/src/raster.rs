//! One value for each tile, inside a border one tile thick.

use crate::{Area, Tile};

/// The border holds the default value, so a search may look at any tile's neighbours unchecked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Raster<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy + Default> Raster<T> {
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            values: vec![T::default(); (width as usize + 2) * (height as usize + 2)],
        }
    }

    #[inline]
    pub fn bounds(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub fn stride(&self) -> usize {
        self.width as usize + 2
    }

    #[inline]
    pub fn index(&self, tile: Tile) -> usize {
        (tile.y + 1) as usize * self.stride() + (tile.x + 1) as usize
    }

    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// `count` values eastwards from a tile of the map or its border.
    #[inline]
    pub fn run(&self, first: Tile, count: i32) -> &[T] {
        &self.values[self.index(first)..][..count as usize]
    }

    /// As [`Self::run`], to write to.
    #[inline]
    pub fn run_mut(&mut self, first: Tile, count: i32) -> &mut [T] {
        let index = self.index(first);
        &mut self.values[index..][..count as usize]
    }

    /// As [`Self::run_mut`], and the run as long in the row above or below it to read.
    #[inline]
    pub fn run_beside(&mut self, first: Tile, count: i32, is_above: bool) -> (&mut [T], &[T]) {
        let (stride, count) = (self.stride(), count as usize);
        let index = self.index(first);
        if is_above {
            let (above, own) = self.values[index - stride..].split_at_mut(stride);
            (&mut own[..count], &above[..count])
        } else {
            let (own, below) = self.values[index..].split_at_mut(stride);
            (&mut own[..count], &below[..count])
        }
    }

    /// The default value anywhere outside the map.
    #[inline]
    pub fn get(&self, tile: Tile) -> T {
        if self.contains(tile) { self.values[self.index(tile)] } else { T::default() }
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        (tile.x as u32) < self.width as u32 && (tile.y as u32) < self.height as u32
    }

    #[inline]
    pub fn set(&mut self, tile: Tile, value: T) {
        debug_assert!(self.bounds().contains(tile));
        let index = self.index(tile);
        self.values[index] = value;
    }
}
