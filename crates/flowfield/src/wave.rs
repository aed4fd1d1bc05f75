//! One step of a field's growth: sweep a sector, and find the neighbours that gain by it.

use warband_grid::{CostMap, Tile};

use crate::ground::{DIAGONAL, Ground, Place, SIDE, STEPS, STRAIGHT};
use crate::lanes::{Kernel, Lanes, Word};
use crate::sector::{Sector, UNREACHED};
use crate::sweep::{Sweep, blocked};
use crate::table::Table;

const LAST: usize = SIDE - 1;
/// The work of loading and storing a sector, and of each pass over it.
const SECTOR_WORK: u32 = 160;
const PASS_WORK: u32 = 24;
/// How many times slower a sweep is on wide lanes.
const WIDE_SLOWDOWN: u32 = 8;

pub(crate) struct Wave<'a> {
    pub costs: &'a CostMap,
    pub sectors: &'a mut Table,
    pub place: Place,
    pub goal: Tile,
}

pub(crate) struct Swept {
    /// For the neighbour in each of the [`STEPS`], the lowest cost that it can now better, or
    /// [`UNREACHED`].
    pub gains: [u64; 8],
    pub work: u32,
}

impl Kernel for Wave<'_> {
    type Output = Swept;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> Option<Swept> {
        let empty = &const { Sector::EMPTY };
        let own = self.sectors.get(self.place).unwrap_or(empty);
        let mut around = [empty; 8];
        let has_goal = Place::of(self.goal) == self.place;
        let (mut base, mut top) = (if has_goal { 0 } else { own.lowest }, own.highest);
        for (sector, step) in around.iter_mut().zip(STEPS) {
            *sector = self.sectors.get(self.place.beside(step)).unwrap_or(empty);
            (base, top) = (base.min(sector.lowest), top.max(sector.highest));
        }
        if top.saturating_sub(base) >= L::Word::LIMIT {
            return None;
        }

        let ground = Ground::of(self.costs, self.place);
        let mut sweep = Sweep::<L>::new(&ground, &own.admitted);
        load(&mut sweep, own, &around, base);
        let has_goal = has_goal && self.costs.is_open(self.goal);
        if has_goal {
            sweep.set_goal(self.goal);
        }
        let (passes, range) = sweep.settle(around[0].lowest <= around[1].lowest)?;
        let slowdown = if size_of::<L::Word>() > size_of::<u16>() { WIDE_SLOWDOWN } else { 1 };
        let swept = Swept {
            gains: gains(&sweep, &ground, &around, base),
            work: (SECTOR_WORK + passes * PASS_WORK) * slowdown,
        };

        let first = self.place.area().first();
        if let Some(own) = self.sectors.get_mut(self.place).filter(|_| range.0 != L::Word::NONE) {
            own.store(&sweep.rows[1..=SIDE], base, range);
            own.directions = sweep.directions(self.goal.offset(-first.x, -first.y));
            if has_goal {
                own.directions.set_goal(self.goal);
            }
        }
        Some(swept)
    }
}

/// Fills in the costs known so far, counted from `base`.
#[inline(always)]
fn load<L: Lanes>(sweep: &mut Sweep<L>, own: &Sector, around: &[&Sector; 8], base: u64) {
    let [north, south, west, east, north_west, north_east, south_west, south_east] = *around;
    if own.lowest != UNREACHED {
        for y in 0..SIDE {
            sweep.rows[y + 1] = own.row(y, base);
        }
    }
    sweep.rows[0] = north.row(LAST, base);
    sweep.rows[SIDE + 1] = south.row(0, base);
    sweep.west[1..=SIDE].copy_from_slice(&west.column::<L>(LAST, base).words());
    sweep.east[1..=SIDE].copy_from_slice(&east.column::<L>(0, base).words());
    let corner = |sector: &Sector, x, y| match sector.cost(x, y) {
        UNREACHED => L::Word::NONE,
        cost => L::Word::saturating_from(cost - base),
    };
    sweep.west[0] = corner(north_west, LAST, LAST);
    sweep.east[0] = corner(north_east, 0, LAST);
    sweep.west[SIDE + 1] = corner(south_west, LAST, 0);
    sweep.east[SIDE + 1] = corner(south_east, 0, 0);
}

/// See [`Swept::gains`].
#[inline(always)]
fn gains<L: Lanes>(
    sweep: &Sweep<L>,
    ground: &Ground,
    around: &[&Sector; 8],
    base: u64,
) -> [u64; 8] {
    let mut rims = [[L::Word::NONE; SIDE]; 2];
    for (y, row) in sweep.rows[1..=SIDE].iter().enumerate() {
        let row = row.words();
        (rims[0][y], rims[1][y]) = (row[0], row[LAST]);
    }
    let ring = |column: &[L::Word; SIDE + 2]| std::array::from_fn(|y| column[y + 1]);
    let admitted_column =
        |sector: &Sector, x: usize| sector.admitted.0.map(|row| (row >> x & 1).into());
    let borders = [
        Border {
            inside: sweep.rows[1],
            outside: sweep.rows[0],
            inside_weights: *ground.row(1, 1),
            outside_weights: *ground.row(1, 0),
            shut: L::clear_bits(around[0].admitted.0[LAST]),
        },
        Border {
            inside: sweep.rows[SIDE],
            outside: sweep.rows[SIDE + 1],
            inside_weights: *ground.row(1, SIDE),
            outside_weights: *ground.row(1, SIDE + 1),
            shut: L::clear_bits(around[1].admitted.0[0]),
        },
        Border {
            inside: L::load(rims[0]),
            outside: L::load(ring(&sweep.west)),
            inside_weights: ground.column(1),
            outside_weights: ground.column(0),
            shut: L::load(admitted_column(around[2], LAST)).equals(L::of(0)),
        },
        Border {
            inside: L::load(rims[1]),
            outside: L::load(ring(&sweep.east)),
            inside_weights: ground.column(SIDE),
            outside_weights: ground.column(SIDE + 1),
            shut: L::load(admitted_column(around[3], 0)).equals(L::of(0)),
        },
    ];
    let absolute =
        |cost: L::Word| if cost == L::Word::NONE { UNREACHED } else { base + cost.into() };
    let mut gains = [UNREACHED; 8];
    for (gain, border) in gains.iter_mut().zip(&borders) {
        *gain = absolute(border.lowest_gain());
    }
    for corner in 0..4 {
        let (east, south) = (corner % 2, corner / 2);
        let (x, y) = (east * (SIDE + 1), south * (SIDE + 1));
        let (inner_x, inner_y) = (1 + east * LAST, 1 + south * LAST);
        let (weight, sector) = (ground.0[y][x], around[4 + corner]);
        let passable = weight != 0 && ground.0[y][inner_x] != 0 && ground.0[inner_y][x] != 0;
        let admitted = sector.admitted.0[SIDE - inner_y] >> (SIDE - inner_x) & 1 == 1;
        let offer = rims[east][inner_y - 1].plus((u16::from(weight) * DIAGONAL).into());
        if passable && admitted && offer < [&sweep.west, &sweep.east][east][y] {
            gains[4 + corner] = absolute(offer);
        }
    }
    gains
}

/// The tiles on both sides of one edge of a sector.
struct Border<L> {
    inside: L,
    outside: L,
    inside_weights: [u8; SIDE],
    outside_weights: [u8; SIDE],
    /// The mask of the outside tiles that are not admitted.
    shut: L,
}

impl<L: Lanes> Border<L> {
    /// The lowest cost to which an outside tile falls by stepping inside.
    #[inline(always)]
    fn lowest_gain(&self) -> L::Word {
        let (weights, wall) = (L::widen(&self.outside_weights), blocked(&self.outside_weights));
        let (past_corner, none) = (self.inside.or(wall), L::Word::NONE);
        let diagonal = past_corner.west::<1>(none).min(past_corner.east::<1>(none));
        let diagonal =
            diagonal.plus(weights.times(L::of(DIAGONAL))).or(blocked(&self.inside_weights));
        let offer = self.inside.plus(weights.times(L::of(STRAIGHT))).min(diagonal);
        let offer = offer.or(wall).or(self.shut).min(self.outside);
        offer.or(offer.equals(self.outside)).lowest()
    }
}
