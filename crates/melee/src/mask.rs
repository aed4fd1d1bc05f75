//! The bodies round one small attacker in a pitched battle, as rows of bits.

use std::array::from_fn;

use warband_grid::{Area, Tile};

use crate::target::Target;
use crate::tuning::{DETOUR_STEPS, JUDGED_STEPS};

/// The window reaches this many tiles to each side, so that a row fits 16 bits with one to spare.
const REACH: i32 = 7;
/// The window's rows, and an empty one at the bottom.
const ROWS: usize = 2 * REACH as usize + 2;

/// One bit for each tile of the window, with four rows to a word. The last column is never open, so
/// nothing spreads from one row's end to the next row's start.
#[derive(Clone, Copy, Debug)]
struct Bits([u64; ROWS / 4]);

impl Bits {
    #[inline]
    fn from_rows(rows: &[u16; ROWS]) -> Self {
        let word = |rows: [u16; 4]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        Self(from_fn(|index| word(rows.as_chunks().0[index])))
    }

    #[inline]
    fn row(&self, y: usize) -> u16 {
        (self.0[y / 4] >> (y % 4 * 16)) as u16
    }

    /// These tiles and those beside them, as far as they are `open`.
    #[inline(always)]
    fn spread(&self, open: &Self) -> Self {
        let [a, b, c, d] = self.0;
        let (before, after) = ([0, a, b, c], [b, c, d, 0]);
        Self(from_fn(|index| {
            let word = self.0[index];
            let across = word | word << 1 | word >> 1;
            let down = word << 16 | before[index] >> 48 | word >> 16 | after[index] << 48;
            (across | down) & open.0[index]
        }))
    }

    #[inline(always)]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

/// Which tiles near an attacker one tile wide are not worth going for.
///
/// Most free tiles next to an enemy line are behind it. If the rear ranks went for those, they would
/// all search their way round and jostle at its ends. So the mask shuts walls, bodies, and the tiles
/// that bodies put more than a few steps out of the attacker's way.
#[derive(Clone, Copy, Debug)]
pub struct OccupancyMask {
    window: Area,
    shut: Bits,
}

impl OccupancyMask {
    /// The 15 by 15 tiles that are judged for an attacker on a tile.
    #[inline]
    pub fn window(attacker: Tile) -> Area {
        Area::spanning(attacker, attacker).grown(REACH)
    }

    /// The mask round a tile. `open` and `bodies` have a word for each row of its
    /// [window](Self::window), with the lowest bit for the first column. Further bits are ignored.
    pub fn new(attacker: Tile, open: &[u16; ROWS], bodies: &[u16; ROWS]) -> Self {
        let (window, bodies) = (Self::window(attacker), Bits::from_rows(bodies));
        let ground =
            Bits::from_rows(&from_fn(|y| if y < ROWS - 1 { open[y] & u16::MAX >> 1 } else { 0 }));
        let start = Bits::from_rows(&from_fn(|y| u16::from(y == REACH as usize) << REACH));
        let bodies = bodies.combined(&start, |bodies, own| bodies & !own);
        let free = ground.combined(&bodies, |ground, bodies| ground & !bodies);

        // Two floods, of which the one that minds bodies has a head start.
        let mut past_bodies = (0..DETOUR_STEPS).fold(start, |reached, _| reached.spread(&free));
        if past_bodies.spread(&free).0 == past_bodies.0 {
            // Most are hemmed in.
            return Self { window, shut: past_bodies.combined(&free, |reached, _| !reached) };
        }
        let (mut past_walls, mut shut) = (start, free.combined(&free, |free, _| !free));
        for _ in 0..JUDGED_STEPS {
            (past_walls, past_bodies) = (past_walls.spread(&ground), past_bodies.spread(&free));
            let late = past_walls.combined(&past_bodies, |due, reached| due & !reached);
            shut = shut.combined(&late, |shut, late| shut | late);
        }
        Self { window, shut }
    }

    /// Whether a tile is not worth going for. Of those outside the window, all may be.
    #[inline]
    pub fn shuts(&self, tile: Tile) -> bool {
        self.window.contains(tile)
            && self.shut.row((tile.y - self.window.y) as usize) >> (tile.x - self.window.x) & 1 == 1
    }

    /// Whether it shuts every tile next to a target one tile wide. Of a larger one it says no.
    #[inline]
    pub fn shields(&self, target: &Target) -> bool {
        let bounds = target.outline().bounds();
        if bounds.width * bounds.height > 1 || !self.window.grown(-1).contains(bounds.first()) {
            return false;
        }
        let (x, y) = (bounds.x - self.window.x, (bounds.y - self.window.y) as usize);
        (self.shut.row(y - 1) & self.shut.row(y) & self.shut.row(y + 1)) >> (x - 1) & 0b111 == 0b111
    }
}
