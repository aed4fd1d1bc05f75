//! What a field stores for a sector.

use serde::{Deserialize, Serialize};
use warband_grid::{Tile, TileSet};

use crate::ground::{SIDE, within_sector};
use crate::lanes::{Lanes, Word};

/// The direction code of the goal. Codes 1 to 8 name the steps, and 0 a tile that is not reached.
const ARRIVED: u16 = 9;
/// The cost of a tile that is not reached.
pub(crate) const UNREACHED: u64 = u64::MAX;
/// No way on the largest map costs this much, and sums of such costs are far from overflowing.
pub(crate) const MOST_COST: u64 = 1 << 48;

/// Sizes decide what the cache keeps, so they are figures that are the same on every platform.
const SECTOR_BYTES: usize = 760;

/// Four bits a tile: a word holds four rows of a column, the first in its top bits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Directions(pub [[u16; SIDE]; SIDE / 4]);

impl Directions {
    #[inline]
    pub fn code(&self, tile: Tile) -> u16 {
        let (x, y) = within_sector(tile);
        self.0[y / 4][x] >> (12 - y % 4 * 4) & 15
    }

    pub fn set_goal(&mut self, goal: Tile) {
        let (x, y) = within_sector(goal);
        let (word, shift) = (&mut self.0[y / 4][x], 12 - y % 4 * 4);
        *word = *word & !(15 << shift) | ARRIVED << shift;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sector {
    /// The lowest cost here, or [`UNREACHED`].
    pub lowest: u64,
    /// The highest cost here, or 0.
    pub highest: u64,
    /// The tiles that the field may use. What lies behind a wall may have a better way of its own.
    pub admitted: TileSet,
    /// The tiles that a route has been sought from, or leads through. The rest are margin.
    pub routed: TileSet,
    pub directions: Directions,
    /// Costs above `lowest`.
    narrow: [[u16; SIDE]; SIDE],
    /// Takes the place of `narrow` where costs lie too far apart for it.
    wide: Option<Box<[[u64; SIDE]; SIDE]>>,
}

impl Sector {
    pub const EMPTY: Self = Self {
        lowest: UNREACHED,
        highest: 0,
        admitted: TileSet([0; SIDE]),
        routed: TileSet([0; SIDE]),
        directions: Directions([[0; SIDE]; SIDE / 4]),
        narrow: [[u16::NONE; SIDE]; SIDE],
        wide: None,
    };

    pub fn bytes(&self) -> usize {
        SECTOR_BYTES + self.wide.as_deref().map_or(0, size_of_val)
    }

    /// Whether its costs span just the range that it says, by which a sweep chooses its lanes.
    pub fn is_sound(&self) -> bool {
        let costs = (0..SIDE * SIDE).map(|cell| self.cost(cell % SIDE, cell / SIDE));
        let reached = costs.filter(|&cost| cost != UNREACHED);
        let range =
            reached.fold((UNREACHED, 0), |(low, high), cost| (cost.min(low), cost.max(high)));
        let is_wide = self.highest.saturating_sub(self.lowest) >= u16::LIMIT;
        range == (self.lowest, self.highest)
            && self.highest < MOST_COST
            && self.wide.is_some() == is_wide
    }

    #[inline]
    pub fn cost(&self, x: usize, y: usize) -> u64 {
        self.lowest.saturating_add(self.offset(x, y))
    }

    /// A cost above `lowest`. Narrow words may be asked for only if all costs here fit them.
    #[inline(always)]
    fn offset<W: Word>(&self, x: usize, y: usize) -> W {
        match (&self.wide, self.narrow[y][x]) {
            (_, narrow) if size_of::<W>() == size_of::<u16>() => narrow.into(),
            (Some(wide), _) => W::saturating_from(wide[y][x]),
            (None, u16::NONE) => W::NONE,
            (None, narrow) => narrow.into(),
        }
    }

    /// A row of costs, counted from a `base` that is at most `lowest`.
    #[inline(always)]
    pub fn row<L: Lanes>(&self, y: usize, base: u64) -> L {
        L::load(std::array::from_fn(|x| self.offset(x, y))).plus(self.above(base))
    }

    /// As [`Self::row`], north to south.
    #[inline(always)]
    pub fn column<L: Lanes>(&self, x: usize, base: u64) -> L {
        L::load(std::array::from_fn(|y| self.offset(x, y))).plus(self.above(base))
    }

    #[inline(always)]
    fn above<L: Lanes>(&self, base: u64) -> L {
        L::splat(L::Word::saturating_from(self.lowest - base))
    }

    /// Stores costs that are counted from `base` and lie in `range`.
    #[inline(always)]
    pub fn store<L: Lanes>(&mut self, rows: &[L], base: u64, (lowest, highest): (L::Word, u64)) {
        (self.lowest, self.highest) = (base + lowest.into(), base + highest);
        self.wide = (self.highest - self.lowest >= u16::LIMIT).then(Box::default);
        for (y, &row) in rows.iter().enumerate() {
            let offsets = row.minus(L::splat(lowest)).or(row.equals(L::none())).words();
            self.narrow[y] = offsets.map(|offset| u16::saturating_from(offset.into()));
            if let Some(wide) = &mut self.wide {
                wide[y] = offsets.map(Into::into);
            }
        }
    }
}
