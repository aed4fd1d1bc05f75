//! The graph that planners search.

use crate::patch::Patch;
use crate::raster::{self, PAGE_SIDE, Raster, tiles_of};
use crate::regions::{RegionId, Regions};
use crate::{Area, Tile, TileSet};

/// A weight for each tile, and the connected regions that follow from them.
///
/// Weight 0 is blocked. A step goes to one of the 8 neighbours, never past a blocked corner, and
/// costs its length times the weight of the tile it leaves. Clones share all that they have in common.
#[derive(Clone, Debug)]
pub struct CostMap {
    weights: Raster,
    /// How many tiles have each weight, so that an edit keeps the extremes right without a scan.
    census: Box<[u32; 256]>,
    cheapest: u8,
    dearest: u8,
    regions: Regions,
}

impl CostMap {
    /// How far apart the rows of [`Self::weights_around`] are.
    #[doc(hidden)]
    pub const STRIDE: usize = raster::STRIDE;

    /// Asks `weight` about every tile. A side below 0 counts as 0.
    pub fn new(width: i32, height: i32, weight: impl FnMut(Tile) -> u8) -> Self {
        let mut map = Self::blocked(width.max(0), height.max(0));
        map.update(map.bounds(), weight);
        map
    }

    /// Asks `weight` again about the tiles of `area`, and says whether any changed.
    pub fn update(&mut self, area: Area, weight: impl FnMut(Tile) -> u8) -> bool {
        let area = area.intersection(self.bounds());
        !area.is_empty() && self.paste(&Patch::from_fn(area, weight), area)
    }

    pub(crate) fn blocked(width: i32, height: i32) -> Self {
        let (weights, mut census) = (Raster::new(width, height), Box::new([0; 256]));
        census[0] = (width * height) as u32;
        Self { regions: Regions::new(weights.bounds()), weights, census, cheapest: 1, dearest: 1 }
    }

    /// Takes over a patch's weights within an area of the map, and says whether any changed.
    pub(crate) fn paste(&mut self, patch: &Patch, area: Area) -> bool {
        let mut changed = false;
        for page in self.weights.pages_under(area) {
            let (part, mut toggled) = (tiles_of(page).intersection(area), [0; PAGE_SIDE as usize]);
            let old = self.weights.around(part.first())[Self::STRIDE + 1..].chunks(Self::STRIDE);
            let rows =
                patch.rows_of(part).zip(old).zip(&mut toggled[(part.y % PAGE_SIDE) as usize..]);
            for ((new, old), toggled) in rows.filter(|((new, old), _)| !old.starts_with(new)) {
                for (x, (&new, &old)) in (part.x % PAGE_SIDE..).zip(new.iter().zip(old)) {
                    self.census[usize::from(old)] -= 1;
                    self.census[usize::from(new)] += 1;
                    *toggled |= u64::from((old == 0) != (new == 0)) << x;
                }
                changed = true;
            }
            if toggled != [0; _] {
                self.regions.toggle(page, &toggled);
            }
        }
        if changed {
            self.weights.paste(patch, area);
            let mut present = (1..=u8::MAX).filter(|&weight| self.census[usize::from(weight)] > 0);
            self.cheapest = present.next().unwrap_or(1);
            self.dearest = present.next_back().unwrap_or(self.cheapest);
        }
        changed
    }

    /// Keeps one copy of what it and another map of its size have in common near an area.
    pub(crate) fn share_with(&mut self, other: &Self, area: Area) {
        self.weights.share_with(&other.weights, area);
        self.weights.pages_under(area).for_each(|it| self.regions.share_with(&other.regions, it));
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

    /// The parts of an area that are on the map and within one page each.
    #[inline]
    #[doc(hidden)]
    pub fn parts_of(&self, area: Area) -> impl Iterator<Item = Area> + use<> {
        let inside = area.intersection(self.bounds());
        self.weights.pages_under(inside).map(move |page| tiles_of(page).intersection(inside))
    }

    /// The weights from the north-west neighbour of a tile of the map on, for inner loops. They reach
    /// one tile beyond its page, which holds whole sectors, and 32 bytes may be read from any of them.
    #[inline(always)]
    #[doc(hidden)]
    pub fn weights_around(&self, tile: Tile) -> &[u8] {
        self.weights.around(tile)
    }

    /// Fills a word for each row from `first` down, with a bit for each open tile. The lowest bit
    /// is the column of `first`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn open_rows(&self, first: Tile, rows: &mut [u64]) {
        self.regions.open_by_row.read(first.x, first.y, rows);
    }

    /// As [`Self::open_rows`], with a word for each column from `first` to the right.
    #[doc(hidden)]
    #[inline(always)]
    pub fn open_columns(&self, first: Tile, columns: &mut [u64]) {
        self.regions.open_by_column.read(first.y, first.x, columns);
    }

    /// The open tiles of the sector that starts at `first`.
    #[doc(hidden)]
    #[inline]
    pub fn open_in_sector(&self, first: Tile) -> TileSet {
        self.regions.open_by_row.sector(first)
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
