//! The lowest costs within one sector, found a whole row at a time.

use warband_grid::{Tile, TileSet};

use crate::ground::{DIAGONAL, Ground, SIDE, STRAIGHT, within_sector};
use crate::lanes::{self, Kernel, Lanes, Word};
use crate::sector::Directions;

/// The sector's own rows. An inclusive range would compile to a slower loop.
const INNER: std::ops::Range<usize> = 1..SIDE + 1;

/// Costs to a goal over a sector and the ring around it. Rows 0 and 17 are the ring's.
pub(crate) struct Sweep<L: Lanes> {
    pub rows: [L; SIDE + 2],
    /// The ring's west column, corners included. Like the rest of the ring it never changes.
    pub west: [L::Word; SIDE + 2],
    pub east: [L::Word; SIDE + 2],
    /// The cost of leaving each tile by a straight step.
    straight: [L; SIDE + 2],
    /// The same by a diagonal step to the west, as far as this row allows it.
    westward: [L; SIDE + 2],
    eastward: [L; SIDE + 2],
    blocked: [L; SIDE + 2],
}

impl<L: Lanes> Sweep<L> {
    /// Nothing is reached yet, and tiles that are not `admitted` never will be.
    #[inline(always)]
    pub fn new(ground: &Ground, admitted: &TileSet) -> Self {
        let (rows, column) = ([L::none(); SIDE + 2], [L::Word::NONE; SIDE + 2]);
        let mut sweep = Self {
            rows,
            west: column,
            east: column,
            straight: rows,
            westward: rows,
            eastward: rows,
            blocked: rows,
        };
        for y in [0, SIDE + 1] {
            sweep.blocked[y] = blocked(ground.row(1, y));
        }
        for y in INNER {
            let weights = L::widen(ground.row(1, y));
            sweep.blocked[y] = weights.equals(L::of(0));
            let shut = sweep.blocked[y].or(L::clear_bits(admitted.0[y - 1]));
            let diagonal = weights.times(L::of(DIAGONAL)).or(shut);
            sweep.straight[y] = weights.times(L::of(STRAIGHT)).or(shut);
            sweep.westward[y] = diagonal.or(blocked(ground.row(0, y)));
            sweep.eastward[y] = diagonal.or(blocked(ground.row(2, y)));
        }
        sweep
    }

    #[inline(always)]
    pub fn set_goal(&mut self, goal: Tile) {
        let (x, y) = within_sector(goal);
        self.rows[y + 1] = self.rows[y + 1].and(L::clear_bits(1 << x));
    }

    /// Passes down and up in turn until nothing changes. Returns the number of passes and the
    /// lowest and highest costs, or `None` if a cost came too near the top of the lanes.
    #[inline(always)]
    pub fn settle(&mut self, mut downwards: bool) -> Option<(u32, (L::Word, u64))> {
        for y in INNER {
            let ring = L::none().west::<1>(self.west[y]).min(L::none().east::<1>(self.east[y]));
            self.rows[y] = self.rows[y].min(ring.plus(self.straight[y]));
        }
        let mut passes = 1;
        if downwards {
            self.pass::<true, true>()
        } else {
            self.pass::<true, false>()
        };
        loop {
            (passes, downwards) = (passes + 1, !downwards);
            let changed =
                if downwards { self.pass::<false, true>() } else { self.pass::<false, false>() };
            if !changed {
                break;
            }
        }
        let range = self.range();
        (range.1 < L::Word::LIMIT).then_some((passes, range))
    }

    /// The lowest and highest costs within the sector.
    #[inline(always)]
    fn range(&self) -> (L::Word, u64) {
        let (mut lowest, mut highest) = (L::none(), L::of(0));
        for &row in &self.rows[INNER] {
            lowest = lowest.min(row);
            highest = highest.max(row.unless(row.equals(L::none())));
        }
        (lowest.lowest(), highest.highest_reached())
    }

    /// Lets each row step to the one before it, and says whether any cost fell.
    #[inline(always)]
    fn pass<const FIRST: bool, const DOWNWARDS: bool>(&mut self) -> bool {
        let mut changed = false;
        let mut last = self.rows[if DOWNWARDS { 0 } else { SIDE + 1 }];
        for count in INNER {
            let y = if DOWNWARDS { count } else { SIDE + 1 - count };
            let before = if DOWNWARDS { y - 1 } else { y + 1 };
            let [west, east] = self.diagonally(
                y,
                before,
                [last.west::<1>(self.west[before]), last.east::<1>(self.east[before])],
            );
            let row = self.rows[y].min(last.plus(self.straight[y])).min(west.min(east));
            last = self.rows[y];
            if FIRST || !row.is_same(last) {
                last = along_row(row, self.straight[y]);
                (self.rows[y], changed) = (last, true);
            }
        }
        changed
    }

    /// The costs of row `y` by a step west and a step east into row `other`, given that row shifted.
    #[inline(always)]
    fn diagonally(&self, y: usize, other: usize, [west, east]: [L; 2]) -> [L; 2] {
        [
            west.plus(self.westward[y].or(self.blocked[other])),
            east.plus(self.eastward[y].or(self.blocked[other])),
        ]
    }

    /// The best step from each tile but the goal, once settled. `goal` is counted from the sector's
    /// first tile.
    #[inline(always)]
    pub fn directions(&self, goal: Tile) -> Directions {
        let counting = L::load(std::array::from_fn(|x| (x as u16).into()));
        let (across, downs) = (distances(counting, goal.x), distances(counting, goal.y).words());
        let (mut directions, mut packed) = (Directions::default(), L::of(0));
        let (mut above, mut beside) = (self.shifted(0), self.shifted(1));
        for y in INNER {
            let (row, below) = (self.rows[y], self.shifted(y + 1));
            let straight = equal_code(
                row.minus(self.straight[y]),
                1,
                [self.rows[y - 1], self.rows[y + 1], beside[0], beside[1]],
            );
            let [north_west, north_east] = self.diagonally(y, y - 1, above);
            let [south_west, south_east] = self.diagonally(y, y + 1, below);
            let diagonal = equal_code(row, 5, [north_west, north_east, south_west, south_east]);
            (above, beside) = (beside, below);

            // The codes of diagonals are the higher, so they win unless they are masked off.
            let is_straight =
                straight_is_due(across, L::splat(downs[y - 1])).unless(straight.equals(L::of(0)));
            let code = straight.max(diagonal.unless(is_straight));
            packed = packed.times(L::of(16)).or(code.unless(row.equals(L::none())));
            // The last of four rows leaves the word complete, with all before them shifted out.
            directions.0[(y - 1) / 4] = packed.words().map(|word| word.into() as u16);
        }
        directions
    }

    /// The costs to the west and to the east of each tile of a row.
    #[inline(always)]
    fn shifted(&self, y: usize) -> [L; 2] {
        [self.rows[y].west::<1>(self.west[y]), self.rows[y].east::<1>(self.east[y])]
    }
}

/// The mask of the tiles that weigh nothing.
#[inline(always)]
pub(crate) fn blocked<L: Lanes>(weights: &[u8; SIDE]) -> L {
    L::widen(weights).equals(L::of(0))
}

/// Spreads costs both ways along a row, doubling the reach at each of four steps.
#[inline(always)]
fn along_row<L: Lanes>(row: L, step: L) -> L {
    let first = leap::<L, 1>((row, step, step));
    // Where the wave comes from above or below, nothing spreads sideways at all.
    if first.0.is_same(row) { row } else { leap::<L, 8>(leap::<L, 4>(leap::<L, 2>(first))).0 }
}

/// Takes the costs, and what `N` steps west and east cost; returns the same for `2 * N`.
#[inline(always)]
fn leap<L: Lanes, const N: usize>((row, west, east): (L, L, L)) -> (L, L, L) {
    let none = L::Word::NONE;
    (
        row.min(row.west::<N>(none).plus(west)).min(row.east::<N>(none).plus(east)),
        west.plus(west.west::<N>(none)),
        east.plus(east.east::<N>(none)),
    )
}

/// How far each of `places` is from `target`.
#[inline(always)]
fn distances<L: Lanes>(places: L, target: i32) -> L {
    let (places, target) = (places.plus(L::of(-target.min(0) as u16)), L::of(target.max(0) as u16));
    places.minus(target).or(target.minus(places))
}

/// The code of a candidate that equals the cost, counting from `first_code`; 0 where none does.
#[inline(always)]
fn equal_code<L: Lanes>(costs: L, first_code: u16, candidates: [L; 4]) -> L {
    let mut chosen = L::of(0);
    for (code, candidate) in (first_code..).zip(candidates) {
        chosen = chosen.max(candidate.equals(costs).and(L::of(code)));
    }
    chosen
}

/// Where a straight and a diagonal step are equally good, dithers between them so that the share
/// of diagonals is the slope of the line to the goal. A route then hugs that line.
#[inline(always)]
fn straight_is_due<L: Lanes>(across: L, down: L) -> L {
    let (long, short) = (across.max(down), across.min(down));
    let threshold = long.times(L::of(7)).and(L::of(15));
    short.times(L::of(16)).minus(long.times(threshold)).equals(L::of(0))
}

/// The cost from each tile of a sector to `goal` without leaving it, where there is a way.
pub(crate) fn costs_within(ground: &Ground, goal: Tile) -> impl Fn(Tile) -> Option<u32> + use<> {
    struct Within<'a>(&'a Ground, Tile);

    impl Kernel for Within<'_> {
        type Output = [[u32; SIDE]; SIDE];

        #[inline(always)]
        fn run<L: Lanes>(&mut self) -> Option<Self::Output> {
            let mut sweep = Sweep::<L>::new(self.0, &TileSet::ALL);
            sweep.set_goal(self.1);
            sweep.settle(within_sector(self.1).1 < SIDE / 2)?;
            let mut costs = [[0; SIDE]; SIDE];
            for (costs, row) in costs.iter_mut().zip(&sweep.rows[1..]) {
                let widen = |word: L::Word| {
                    if word == L::Word::NONE { u32::MAX } else { word.into() as u32 }
                };
                *costs = row.words().map(widen);
            }
            Some(costs)
        }
    }

    let costs = lanes::run(Within(ground, goal));
    move |tile| {
        let (x, y) = within_sector(tile);
        Some(costs[y][x]).filter(|&cost| cost != u32::MAX)
    }
}
