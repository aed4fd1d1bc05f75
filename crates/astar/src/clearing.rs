//! A page of even ground without penalties, as bits, so that a search can jump across it.
//!
//! On such ground many paths are equally cheap. Following only those that take their diagonal steps
//! first loses nothing, and they turn only at the corners of walls: the *jump points*.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile};
use wide::u8x16;

use crate::nodes::SIDE;
use crate::step::{EAST, NORTH, STEPS, WEST};

/// A page's side with the ring of tiles around it.
const RINGED: usize = SIDE as usize + 2;
/// The rows and columns of a ringed page that are looked at first.
const PROBES: [usize; 5] = [9, 1, 16, 5, 13];
/// Stands for the step that led to the start.
pub(crate) const NO_STEP: usize = STEPS.len();

/// The open tiles of a page and its ring, a row or a column to a word.
type Lines = [u32; RINGED];

/// [`Lines`] within the page's 16 bits, so that many can be worked on at once.
struct Planes {
    /// Whether the tile at the next lower bit is open.
    lower: [u16; RINGED],
    open: [u16; RINGED],
    higher: [u16; RINGED],
}

/// For the step that led to a tile and the open tiles of the 3 by 3 around it, a bit for each of
/// the [`STEPS`] that the tile before cannot match.
static ONWARDS: [[u8; 512]; NO_STEP + 1] = {
    const fn is_open(around: usize, x: i32, y: i32) -> bool {
        around >> (y * 3 + x + 4) & 1 == 1
    }
    let mut table = [[0; 512]; NO_STEP + 1];
    let mut entry = 0;
    while entry < (NO_STEP + 1) * 512 * 8 {
        let (came, around, step) = (entry / 8 / 512, entry / 8 % 512, entry % 8);
        let (x, y) = STEPS[step];
        let is_wanted = came == NO_STEP || {
            let (came_x, came_y) = STEPS[came];
            let is_ahead = (x == 0 || x == came_x) && (y == 0 || y == came_y);
            let rounds_corner = match (came_x, came_y) {
                (_, 0) => x != -came_x && y != 0 && !is_open(around, -came_x, y),
                (0, _) => y != -came_y && x != 0 && !is_open(around, x, -came_y),
                _ => false,
            };
            is_ahead || rounds_corner
        };
        if is_wanted && is_open(around, x, y) && is_open(around, x, 0) && is_open(around, 0, y) {
            table[came][around] |= 1 << step;
        }
        entry += 1;
    }
    table
};

/// Where jumps in one straight direction end, a row or a column to a word.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stops {
    /// The tiles that must become nodes.
    turns: [u16; SIDE as usize],
    /// Those and the walls.
    ends: [u16; SIDE as usize],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Clearing {
    /// What every open tile of the page and its ring weighs.
    pub weight: u8,
    rows: Lines,
    /// The tiles from which no straight step leads nearer to a goal. The goals are among them, and
    /// so is the end of the best path that reaches none.
    landmarks: [u16; SIDE as usize],
    /// In the order of the straight [`STEPS`].
    stops: [Stops; 4],
}

impl Clearing {
    /// `None` unless the page at `first` and its ring are even and free. `goals` are boxes.
    pub fn survey(
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        first: Tile,
        goals: &[(Tile, Tile)],
    ) -> Option<Self> {
        let corner = first.offset(-1, -1);
        let rows = ringed(|rows| costs.open_rows(corner, rows));
        let weight = even_weight(costs, corner, &rows)?;
        let has_penalty = |x: usize, y: usize| {
            rows[y] >> x & 1 == 1 && penalty(first.offset(x as i32 - 1, y as i32 - 1)) != 0
        };
        // Penalties come in crowds, which a few scattered tiles mostly give away.
        if PROBES.iter().any(|&y| PROBES.iter().any(|&x| has_penalty(x, y)))
            || (0..RINGED).any(|y| (0..RINGED).any(|x| has_penalty(x, y)))
        {
            return None;
        }
        let columns = ringed(|columns| costs.open_columns(corner, columns));
        let [by_row, by_column] = [&Planes::of(&rows), &Planes::of(&columns)];
        let (mut landmarks, mut column_landmarks) = ([0; SIDE as usize], [0; SIDE as usize]);
        for &(low, high) in goals {
            let (across, down) =
                ([low.x - first.x, high.x - first.x], [low.y - first.y, high.y - first.y]);
            by_row.add_landmarks(&mut landmarks, across, down);
            by_column.add_landmarks(&mut column_landmarks, down, across);
        }
        let stops = [
            by_column.stops::<false>(&column_landmarks),
            by_column.stops::<true>(&column_landmarks),
            by_row.stops::<false>(&landmarks),
            by_row.stops::<true>(&landmarks),
        ];
        Some(Self { weight, rows, landmarks, stops })
    }

    /// Whether no step is free, and none leads from the page at `first` out of `bounds`.
    pub fn is_sound(&self, first: Tile, bounds: Area) -> bool {
        let is_on_map = |across, down| bounds.contains(first.offset(across, down));
        let bits = |word: u32| (0..u32::BITS as i32).filter(move |bit| word >> bit & 1 == 1);
        let mut open =
            (-1..).zip(self.rows).flat_map(|(y, row)| bits(row).map(move |x| (x - 1, y)));
        let turns = |stops: &Stops| {
            let lines = (0..).zip(stops.turns);
            lines.flat_map(move |(line, turns)| bits(turns.into()).map(move |place| (line, place)))
        };
        let (upright, sideways) = self.stops.split_at(2);
        self.weight > 0
            && open.all(|(x, y)| is_on_map(x, y))
            && upright.iter().flat_map(turns).all(|(x, y)| is_on_map(x, y))
            && sideways.iter().flat_map(turns).all(|(y, x)| is_on_map(x, y))
    }

    /// A bit for each of the [`STEPS`] worth taking from a place that `came` led to.
    #[inline(always)]
    pub fn onwards(&self, (x, y): (i32, i32), came: usize) -> u8 {
        let row = |down: usize| (self.rows[y as usize % 16 + down] >> x & 7) as usize;
        ONWARDS[came][row(0) | row(1) << 3 | row(2) << 6]
    }

    #[inline(always)]
    pub fn is_landmark(&self, (x, y): (i32, i32)) -> bool {
        self.landmarks[y as usize % 16] >> x & 1 == 1
    }

    /// How many more straight steps lead from a place to a node, or `None` if a wall comes first.
    #[inline(always)]
    pub fn run(&self, (x, y): (i32, i32), step: usize) -> Option<i32> {
        let (line, from) = if matches!(step, WEST | EAST) { (y, x) } else { (x, y) };
        let (Stops { turns, ends }, line) = (&self.stops[step % 4], line as usize % 16);
        let ends = u32::from(ends[line]);
        let end = match step {
            NORTH | WEST => (ends & ((2 << from) - 1) | 1).ilog2() as i32,
            _ => (ends & (u32::MAX << from) | 1 << (SIDE - 1)).trailing_zeros() as i32,
        };
        let run = if matches!(step, NORTH | WEST) { from - end } else { end - from };
        (u32::from(turns[line]) >> end & 1 == 1).then_some(run)
    }
}

impl Planes {
    #[inline(always)]
    fn of(lines: &Lines) -> Self {
        let plane = |shift: u32| std::array::from_fn(|line| (lines[line] >> shift) as u16);
        Self { lower: plane(0), open: plane(1), higher: plane(2) }
    }

    /// For jumps towards the higher bits if `RISING`, else the lower.
    #[inline(always)]
    fn stops<const RISING: bool>(&self, landmarks: &[u16; SIDE as usize]) -> Stops {
        let Self { lower, open, higher } = self;
        let (last, behind, ahead) =
            if RISING { (1 << (SIDE - 1), lower, higher) } else { (1, higher, lower) };
        let mut stops = Stops { turns: [0; _], ends: [0; _] };
        for line in 0..SIDE as usize {
            let past_corner = |side: usize| open[side] & !behind[side];
            let turns = past_corner(line) | past_corner(line + 2) | ahead[line + 1] & last;
            stops.turns[line] = (turns | landmarks[line]) & open[line + 1];
            stops.ends[line] = stops.turns[line] | !open[line + 1];
        }
        stops
    }

    /// Adds the landmarks of a box of goals, which spans `along` the lines and `across` them.
    #[inline(always)]
    fn add_landmarks(&self, marks: &mut [u16; SIDE as usize], along: [i32; 2], across: [i32; 2]) {
        let below = |place: i32| ((1_u32 << place.clamp(0, SIDE)) - 1) as u16;
        let (before, after) = (below(along[0]), !below(along[1] + 1));
        let mask = |is_set: bool| u16::from(is_set).wrapping_neg();
        for (line, marks) in marks.iter_mut().enumerate() {
            let leads_nearer = self.higher[line + 1] & before
                | self.lower[line + 1] & after
                | self.open[line + 2] & mask((line as i16) < across[0] as i16)
                | self.open[line] & mask(line as i16 > across[1] as i16);
            *marks |= !leads_nearer;
        }
    }
}

/// The lines that `read` fills in, cut to the width of a ringed page.
#[inline(always)]
fn ringed(read: impl FnOnce(&mut [u64])) -> Lines {
    let mut lines = [0; RINGED];
    read(&mut lines);
    std::array::from_fn(|line| lines[line] as u32 & ((1 << RINGED) - 1))
}

/// The weight of the `open` tiles in the ringed page from `corner`, if they have only one.
#[inline(always)]
fn even_weight(costs: &CostMap, corner: Tile, open: &Lines) -> Option<u8> {
    if costs.is_uniform() {
        return Some(costs.cheapest());
    }
    let y = open.iter().position(|&row| row != 0)?;
    let weight = costs.weight(corner.offset(open[y].trailing_zeros() as i32, y as i32));
    let others = tiles_unlike(costs, corner, weight);
    open.iter().zip(others).all(|(open, others)| open & others == 0).then_some(weight)
}

/// The tiles of the map in the ringed page from `corner` that do not have that weight.
#[inline(always)]
fn tiles_unlike(costs: &CostMap, corner: Tile, weight: u8) -> Lines {
    let area = Area::new(corner.x, corner.y, RINGED as i32, RINGED as i32);
    let mut rows = [0; RINGED];
    for part in costs.parts_of(area) {
        let weights = &costs.weights_around(part.first())[CostMap::STRIDE + 1..];
        let rows = &mut rows[(part.y - area.y) as usize..][..part.height as usize];
        for (y, bits) in rows.iter_mut().enumerate() {
            // What is read past the part's edge is masked off below.
            let row = &weights[y * CostMap::STRIDE..][..RINGED];
            let sixteen = |x: usize| u8x16::from_array(std::array::from_fn(|at| row[x + at]));
            let alike = |x: usize| sixteen(x).simd_eq(u8x16::splat(weight)).to_bitmask() << x;
            *bits |= (!(alike(0) | alike(2)) & ((1 << part.width) - 1)) << (part.x - area.x);
        }
    }
    rows
}
