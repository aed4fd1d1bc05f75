//! A page of even ground without tolls, as bits, so that a search can jump across it.
//!
//! On such ground many paths are equally cheap. Following only those that take their diagonal steps
//! first loses nothing, and they turn only at the corners of walls: the *jump points*.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile};
use wide::u8x16;

use crate::nodes::SIDE;
use crate::step::{EAST, NORTH, SOUTH, STEPS, WEST};

/// A page's side with the ring of tiles around it.
const RINGED: usize = SIDE as usize + 2;
/// The rows and columns of a ringed page that are looked at first.
const PROBES: [usize; 5] = [9, 1, 16, 5, 13];
/// Stands for the step that led to the start.
pub(crate) const NO_STEP: usize = STEPS.len();

/// The open tiles of a page and its ring, a row or a column to a word.
type Lines = [u32; RINGED];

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
    /// Those, the walls and the last tile.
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
        toll: &impl Fn(Tile) -> u8,
        first: Tile,
        goals: &[(Tile, Tile)],
    ) -> Option<Self> {
        let (weight, rows) = even_ground(costs, first.offset(-1, -1))?;
        let has_toll = |x: usize, y: usize| {
            rows[y] >> x & 1 == 1 && toll(first.offset(x as i32 - 1, y as i32 - 1)) != 0
        };
        // Tolls come in crowds, which a few scattered tiles mostly give away.
        if PROBES.iter().any(|&y| PROBES.iter().any(|&x| has_toll(x, y)))
            || (0..RINGED).any(|y| (0..RINGED).any(|x| has_toll(x, y)))
        {
            return None;
        }
        let columns = transposed(&rows);
        let (mut landmarks, mut column_landmarks) = ([0; SIDE as usize], [0; SIDE as usize]);
        for &(low, high) in goals {
            let (across, down) =
                ([low.x - first.x, high.x - first.x], [low.y - first.y, high.y - first.y]);
            add_landmarks(&mut landmarks, &rows, across, down);
            add_landmarks(&mut column_landmarks, &columns, down, across);
        }
        let stops = [
            Stops::along::<false>(&columns, &column_landmarks),
            Stops::along::<true>(&columns, &column_landmarks),
            Stops::along::<false>(&rows, &landmarks),
            Stops::along::<true>(&rows, &landmarks),
        ];
        Some(Self { weight, rows, landmarks, stops })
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
        let (forwards, backwards) =
            ((ends >> from).trailing_zeros() as i32, (ends << (31 - from)).leading_zeros() as i32);
        let (run, end) = match step {
            NORTH | WEST => (backwards, from - backwards),
            _ => (forwards, from + forwards),
        };
        debug_assert!(matches!(step, NORTH | SOUTH | WEST | EAST));
        (u32::from(turns[line]) >> end & 1 == 1).then_some(run)
    }
}

impl Stops {
    /// For jumps towards the higher bits of `lines` if `RISING`, else the lower.
    #[inline(always)]
    fn along<const RISING: bool>(lines: &Lines, landmarks: &[u16; SIDE as usize]) -> Self {
        let (last, behind, ahead) = if RISING { (1 << (SIDE - 1), 0, 2) } else { (1, 2, 0) };
        let mut stops = Self { turns: [0; _], ends: [0; _] };
        for line in 0..SIDE as usize {
            let past_corner = |side: u32| side >> 1 & !(side >> behind);
            let (open, leaves) = (lines[line + 1] >> 1, lines[line + 1] >> ahead & last);
            let turns = past_corner(lines[line]) | past_corner(lines[line + 2]) | leaves;
            let turns = (turns | u32::from(landmarks[line])) & open;
            (stops.turns[line], stops.ends[line]) = (turns as u16, (turns | !open | last) as u16);
        }
        stops
    }
}

/// The one weight of the open tiles in the ringed page from `corner`, and which those are.
#[inline(always)]
fn even_ground(costs: &CostMap, corner: Tile) -> Option<(u8, Lines)> {
    let area = Area::new(corner.x, corner.y, RINGED as i32, RINGED as i32);
    let (shared, mut weights) = (area.intersection(costs.bounds().grown(1)), [[0; RINGED]; RINGED]);
    let (skipped, width) = ((shared.x - area.x) as usize, shared.width as usize);
    for y in shared.y..shared.y + shared.height {
        let source = &costs.bordered_weights()[costs.index(Tile::new(shared.x, y))..];
        let row = &mut weights[(y - area.y) as usize];
        match source.first_chunk() {
            Some(&whole) if width == RINGED => *row = whole,
            _ => row[skipped..][..width].copy_from_slice(&source[..width]),
        }
    }
    let (mut rows, mut weight) = ([0; RINGED], costs.cheapest());
    for (bits, row) in rows.iter_mut().zip(&weights) {
        let blocked = |x: usize| {
            let sixteen = *row[x..].first_chunk().expect("a row has 18 weights");
            u8x16::from_array(sixteen).simd_eq(u8x16::ZERO).to_bitmask() << x
        };
        *bits = (blocked(0) | blocked(2)) ^ ((1 << RINGED) - 1);
    }
    if !costs.is_uniform() {
        let weights = weights.as_flattened();
        weight = weights.iter().fold(0, |most, &weight| most.max(weight));
        let is_even = weights.iter().fold(true, |all, &one| all & (one == 0 || one == weight));
        is_even.then_some(())?;
    }
    Some((weight, rows))
}

#[inline(always)]
fn transposed(rows: &Lines) -> Lines {
    // A byte of each inner row in one vector, whose top bits are then a column.
    let byte =
        |shift: usize| u8x16::from_array(std::array::from_fn(|y| (rows[y + 1] >> shift) as u8));
    let mut columns = [0; RINGED];
    for (eight, columns) in columns.chunks_mut(8).enumerate() {
        let mut bytes = byte(eight * 8 + columns.len() - 8);
        for (x, column) in columns.iter_mut().enumerate().rev() {
            let ring = |y: usize| (rows[y] >> (eight * 8 + x) & 1) << y;
            *column = bytes.to_bitmask() << 1 | ring(0) | ring(RINGED - 1);
            bytes += bytes;
        }
    }
    columns
}

/// Adds the landmarks of a box of goals, which spans `along` the lines and `across` them.
#[inline(always)]
fn add_landmarks(
    marks: &mut [u16; SIDE as usize],
    lines: &Lines,
    along: [i32; 2],
    across: [i32; 2],
) {
    let below = |place: i32| (1_u32 << place.clamp(0, SIDE)) - 1;
    let (before, after) = (below(along[0]), !below(along[1] + 1));
    for (line, marks) in marks.iter_mut().enumerate() {
        let side = |is_nearer: bool, open: u32| if is_nearer { open >> 1 } else { 0 };
        let leads_nearer = lines[line + 1] >> 2 & before
            | lines[line + 1] & after
            | side((line as i32) < across[0], lines[line + 2])
            | side(line as i32 > across[1], lines[line]);
        *marks |= !leads_nearer as u16;
    }
}
