//! The graph that planners search.

use crate::bit_plane::BitPlane;
use crate::raster::Raster;
use crate::regions::{RegionId, Regions};
use crate::{Area, Tile, TileSet};

/// A weight for each tile, and the connected regions that follow from them.
///
/// Weight 0 is blocked. A step goes to one of the 8 neighbours, never past a blocked corner, and
/// costs its length times the weight of the tile it leaves.
#[derive(Clone, Debug)]
pub struct CostMap {
    weights: Raster<u8>,
    open_by_row: BitPlane,
    open_by_column: BitPlane,
    /// How many tiles have each weight, so that an edit keeps the extremes right without a scan.
    census: Box<[u32; 256]>,
    cheapest: u8,
    dearest: u8,
    regions: Regions,
}

impl CostMap {
    /// Asks `weight` about every tile. A side below 0 counts as 0.
    pub fn new(width: i32, height: i32, weight: impl FnMut(Tile) -> u8) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        let weights = Raster::new(width, height);
        let mut census = Box::new([0; 256]);
        census[0] = (width * height) as u32;
        let mut map = Self {
            regions: Regions::new(weights.bounds()),
            open_by_row: BitPlane::new(width, height),
            open_by_column: BitPlane::new(height, width),
            weights,
            census,
            cheapest: 1,
            dearest: 1,
        };
        map.update(map.bounds(), weight);
        map
    }

    /// Asks `weight` again about the tiles of `area`, and says whether any changed.
    pub fn update(&mut self, area: Area, mut weight: impl FnMut(Tile) -> u8) -> bool {
        let area = area.intersection(self.bounds());
        let mut changed = false;
        area.tiles().for_each(|tile| {
            let (old, new) = (self.weights.get(tile), weight(tile));
            if old != new {
                self.census[usize::from(old)] -= 1;
                self.census[usize::from(new)] += 1;
                self.weights.set(tile, new);
                self.open_by_row.set(tile.x, tile.y, new != 0);
                self.open_by_column.set(tile.y, tile.x, new != 0);
                changed = true;
            }
        });
        if changed {
            let mut present = (1..=u8::MAX).filter(|&weight| self.census[usize::from(weight)] > 0);
            self.cheapest = present.next().unwrap_or(1);
            self.dearest = present.next_back().unwrap_or(self.cheapest);
            self.regions.update(area, &self.open_by_row);
        }
        changed
    }

    /// All of the map.
    #[inline]
    pub fn bounds(&self) -> Area {
        self.weights.bounds()
    }

    /// A tile's weight; 0 where it is blocked or outside the map.
    #[inline]
    pub fn weight(&self, tile: Tile) -> u8 {
        self.weights.get(tile)
    }

    /// Whether a tile can be stood on.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.weight(tile) != 0
    }

    /// The lowest weight of any open tile, which keeps a heuristic admissible.
    #[inline]
    pub fn cheapest(&self) -> u8 {
        self.cheapest
    }

    /// Whether all open tiles weigh the same.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.cheapest == self.dearest
    }

    /// The weights row by row, inside a blocked border one tile thick, for inner loops.
    #[inline]
    #[doc(hidden)]
    pub fn bordered_weights(&self) -> &[u8] {
        self.weights.values()
    }

    /// The length of a row of [`Self::bordered_weights`].
    #[inline]
    #[doc(hidden)]
    pub fn stride(&self) -> usize {
        self.weights.stride()
    }

    /// Where a tile of the map or its border stands in [`Self::bordered_weights`].
    #[inline]
    #[doc(hidden)]
    pub fn index(&self, tile: Tile) -> usize {
        self.weights.index(tile)
    }

    /// Fills a word for each row from `first` down, with a bit for each open tile. The lowest bit
    /// is the column of `first`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn open_rows(&self, first: Tile, rows: &mut [u64]) {
        self.open_by_row.read(first.x, first.y, rows);
    }

    /// As [`Self::open_rows`], with a word for each column from `first` to the right.
    #[doc(hidden)]
    #[inline(always)]
    pub fn open_columns(&self, first: Tile, columns: &mut [u64]) {
        self.open_by_column.read(first.y, first.x, columns);
    }

    /// The open tiles of the sector that starts at `first`.
    #[doc(hidden)]
    #[inline]
    pub fn open_in_sector(&self, first: Tile) -> TileSet {
        self.open_by_row.sector(first)
    }

    /// The region of an open tile. Ids hold until the next edit and mean nothing but equality.
    #[inline]
    pub fn region(&self, tile: Tile) -> Option<RegionId> {
        self.regions.region(tile)
    }

    /// Whether both tiles are open and a path joins them.
    pub fn connected(&self, one: Tile, other: Tile) -> bool {
        self.region(one).is_some_and(|region| self.region(other) == Some(region))
    }

    /// The open tile nearest to `target` as the crow flies, within `region` if one is given.
    pub fn nearest_open(&self, target: Tile, region: Option<RegionId>) -> Option<Tile> {
        self.regions.nearest(target, region)
    }
}
