//! The memory that searches share.

use warband_grid::Tile;

use crate::beeline::Beeline;

/// The most paths that are kept for their memory.
const MOST_PATHS: usize = 4096;
/// A path with room for more tiles than this is not kept.
const LONGEST_PATH: usize = 1024;

/// Nothing in it is read by a later search, so a copy starts without it.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub beeline: Beeline,
    paths: Vec<Vec<Tile>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    #[inline]
    pub fn empty_path(&mut self) -> Vec<Tile> {
        self.paths.pop().unwrap_or_default()
    }

    #[inline]
    pub fn keep(&mut self, mut path: Vec<Tile>) {
        if (1..=LONGEST_PATH).contains(&path.capacity()) && self.paths.len() < MOST_PATHS {
            path.clear();
            self.paths.push(path);
        }
    }
}
