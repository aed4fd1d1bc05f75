//! The short cut that saves most searches: the best path is straight, or nearly so.
//!
//! Seen along the longer side of the way, two steps waste nothing: ahead, and diagonally ahead
//! towards the goal. Each other step wastes a fixed amount. So the tiles within some waste of the
//! start follow from those within less, and 64 tiles abreast are one word. The first waste that
//! takes in the goal is that of the shortest path.

use warband_grid::{CostMap, Tile};

use crate::step::{DIAGONAL, STRAIGHT, is_free};

/// The longest way that is tried, in steps. This search cannot pause, so it has to be short.
const LONGEST: usize = 63;
/// How many wastes are tried, from none up.
const LEVELS: usize = 32;
/// After this many the search goes on only if it has come [`NEAR`] the goal. Else there is a long
/// wall in the way, and A* is quicker.
const HOPEFUL_LEVELS: usize = 8;
const NEAR: usize = 3;
/// No path within the last of [`WASTES`] goes further than this before the start or past the goal.
const OVERRUN: usize = (WASTES[LEVELS - 1] / (2 * STRAIGHT)) as usize;
/// Nor further than this to either side of the two.
const LEEWAY: i32 = (WASTES[LEVELS - 1] / VEER) as i32;
/// The line of the start. The first and the last line in use stay empty.
const FIRST: usize = OVERRUN + 1;
const LINES: usize = LONGEST + 2 * FIRST + 1;
/// How many lines take as long as an expansion.
const LINES_AN_EXPANSION: usize = 16;

/// What a step sideways towards the goal wastes, and one diagonally ahead but away from it.
const SIDESTEP: u64 = 2 * STRAIGHT - DIAGONAL;
const VEER: u64 = 2 * (DIAGONAL - STRAIGHT);
/// The other six steps, as lines ahead, places towards the goal, and waste.
const WASTEFUL: [(isize, i32, u64); 6] = [
    (0, 1, SIDESTEP),
    (1, -1, VEER),
    (0, -1, SIDESTEP + VEER),
    (-1, 0, 2 * SIDESTEP + VEER),
    (-1, 1, 2 * SIDESTEP + VEER),
    (-1, -1, 2 * SIDESTEP + 2 * VEER),
];

/// The least sums of sidesteps and veers, in rising order.
const WASTES: [u64; LEVELS] = {
    let (mut wastes, mut level, mut with_sidestep, mut with_veer) = ([0; LEVELS], 1, 0, 0);
    while level < LEVELS {
        let (one, other) = (wastes[with_sidestep] + SIDESTEP, wastes[with_veer] + VEER);
        wastes[level] = if one < other { one } else { other };
        with_sidestep += (one <= other) as usize;
        with_veer += (other <= one) as usize;
        level += 1;
    }
    wastes
};

/// For a level and each of the [`WASTEFUL`] steps, how many levels can afford that step within it.
const AFFORDING: [[usize; WASTEFUL.len()]; LEVELS] = {
    let (mut table, mut entry) = ([[0; _]; _], 0);
    while entry < LEVELS * WASTEFUL.len() {
        let (level, step) = (entry / WASTEFUL.len(), entry % WASTEFUL.len());
        while WASTES[table[level][step]] + WASTEFUL[step].2 <= WASTES[level] {
            table[level][step] += 1;
        }
        entry += 1;
    }
    table
};

/// A word for each line of tiles across the way.
type Lines = [u64; LINES];

#[derive(Debug, Default)]
pub(crate) struct Beeline(Option<Box<Sheets>>);

#[derive(Debug)]
struct Sheets {
    open: Lines,
    /// The tiles that are open in a line and in the next.
    passable: Lines,
    /// No tiles, and then the tiles within each of the [`WASTES`].
    within: [Lines; LEVELS + 1],
}

/// The way between two tiles, turned so that it leads ahead from line to line.
#[derive(Clone, Copy)]
struct Frame {
    /// The tile in the lowest bit of line 0.
    corner: Tile,
    /// Whether lines are rows.
    is_upright: bool,
    /// The line of the far end.
    last: usize,
    /// The bits of the near and of the far end.
    places: [i32; 2],
}

impl Beeline {
    /// Fills `path` with a shortest path between two open tiles, if there is one that is nearly
    /// straight. Also returns the work beyond a first look.
    #[inline(always)]
    pub fn find(
        &mut self,
        costs: &CostMap,
        penalty: &impl Fn(Tile) -> u8,
        ends: [Tile; 2],
        path: &mut Vec<Tile>,
    ) -> (Verdict, u32) {
        let (level, work) = self.shortest(costs, ends, path);
        let is_lightest = |&tile: &Tile| costs.weight(tile) == costs.cheapest();
        let verdict = match level {
            None => Verdict::Hindered,
            _ if !costs.is_uniform() && !path.iter().rev().skip(1).all(is_lightest) => {
                Verdict::Hindered
            }
            _ if !path.windows(2).all(|step| is_free(penalty, step[0], step[1])) => {
                Verdict::Penalised
            }
            Some(0) => Verdict::Straight,
            Some(_) => Verdict::Bent,
        };
        (verdict, work)
    }

    /// Returns the level of the path, and the work.
    fn shortest(
        &mut self,
        costs: &CostMap,
        [start, goal]: [Tile; 2],
        path: &mut Vec<Tile>,
    ) -> (Option<usize>, u32) {
        let is_upright = start.y.abs_diff(goal.y) >= start.x.abs_diff(goal.x);
        let turned = |tile: Tile| if is_upright { tile } else { Tile::new(tile.y, tile.x) };
        // A path is as long either way, so the end in the lower line is taken for the start.
        let is_reversed = turned(start).y > turned(goal).y;
        let [near, far] = if is_reversed { [goal, start] } else { [start, goal] }.map(turned);
        let (long, short) = ((far.y - near.y) as usize, (far.x - near.x).abs());
        if long > LONGEST {
            return (None, 0);
        }
        let leeway = if short + 2 * LEEWAY < u64::BITS as i32 { LEEWAY } else { 0 };
        let lowest = near.x.min(far.x) - leeway;
        let frame = Frame {
            corner: turned(Tile::new(lowest, near.y - FIRST as i32)),
            is_upright,
            last: FIRST + long,
            places: [near.x - lowest, far.x - lowest],
        };
        let levels = if leeway == 0 { 1 } else { LEVELS };
        let sheets = self.0.get_or_insert_with(Sheets::blank);
        sheets.survey(costs, frame);
        let level = if far.x >= near.x {
            sheets.solve::<1>(frame, levels, path)
        } else {
            sheets.solve::<-1>(frame, levels, path)
        };
        if level.is_ok() && !is_reversed {
            path.reverse();
        }
        let lines = level.unwrap_or_else(|level| level) * (frame.last + FIRST);
        (level.ok(), (lines / LINES_AN_EXPANSION) as u32)
    }
}

/// What the short cut came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The path is the cheapest, and wastes nothing.
    Straight,
    /// The path is the cheapest.
    Bent,
    /// The path would be the cheapest but for its penalties.
    Penalised,
    /// Walls or heavy ground are in the way.
    Hindered,
}

/// The tiles one place higher if `side` is positive, else one place lower.
#[inline(always)]
fn shifted(tiles: u64, side: i32) -> u64 {
    if side > 0 { tiles << 1 } else { tiles >> 1 }
}

impl Sheets {
    #[cold]
    fn blank() -> Box<Self> {
        Box::new(Self { open: [0; _], passable: [0; _], within: [[0; _]; _] })
    }

    #[inline(always)]
    fn survey(&mut self, costs: &CostMap, frame: Frame) {
        let open = &mut self.open[..=frame.last + FIRST];
        if frame.is_upright {
            costs.open_rows(frame.corner, open);
        } else {
            costs.open_columns(frame.corner, open);
        }
        for (passable, (line, next)) in self.passable.iter_mut().zip(open.iter().zip(&open[1..])) {
            *passable = line & next;
        }
    }

    /// Returns the level that reaches the far end, with the path back from there, or else the last
    /// that was tried. `SIDE` is 1 if that end is in a higher bit than the near one, else -1.
    #[inline(always)]
    fn solve<const SIDE: i32>(
        &mut self,
        frame: Frame,
        levels: usize,
        path: &mut Vec<Tile>,
    ) -> Result<usize, usize> {
        let end = (frame.last + FIRST).min(LINES - 1);
        let straight = &mut self.within[1];
        let mut reached = 1 << frame.places[0];
        straight[FIRST] = reached;
        for (line, &passable) in straight[FIRST + 1..=end].iter_mut().zip(&self.passable[FIRST..]) {
            reached = onwards(reached, passable, SIDE);
            *line = reached;
        }
        let mut level = 0;
        while self.within[level + 1][frame.last] >> frame.places[1] & 1 == 0 {
            level += 1;
            if level == levels || level == HOPEFUL_LEVELS && !self.is_near_goal(frame, level - 1) {
                return Err(level - 1);
            }
            self.widen::<SIDE>(level, end);
        }
        self.trace_back::<SIDE>(frame, level, path);
        Ok(level)
    }

    /// Whether a level has come within [`NEAR`] lines and places of the far end.
    fn is_near_goal(&self, frame: Frame, level: usize) -> bool {
        let lines = &self.within[level + 1][frame.last - NEAR..=frame.last];
        let tiles = lines.iter().fold(0, |tiles, line| tiles | line);
        tiles >> (frame.places[1] as usize - NEAR) & ((2 << (2 * NEAR)) - 1) != 0
    }

    /// Works out a level from those below it, in the lines before `end`.
    #[inline(always)]
    fn widen<const SIDE: i32>(&mut self, level: usize, end: usize) {
        let (below, own) = self.within.split_at_mut(level + 1);
        let [sidestep, veer, aside, back, _, back_aside] =
            AFFORDING[level].map(|count| &below[count]);
        let (own, last) = (&mut own[0], &below[level]);
        for line in 1..end {
            let (behind, ahead) = (self.passable[line - 1], self.passable[line]);
            let sideways = shifted(sidestep[line], SIDE) | shifted(aside[line], -SIDE);
            own[line] = last[line]
                | sideways & self.open[line]
                | shifted(veer[line - 1] & behind, -SIDE) & behind
                | onwards(back[line + 1], ahead, SIDE)
                | shifted(back_aside[line + 1] & ahead, -SIDE) & ahead;
        }
        own[end] = 0;
        let mut reached = 0;
        for (line, &passable) in own[1..end].iter_mut().zip(&self.passable) {
            reached = *line | onwards(reached, passable, SIDE);
            *line = reached;
        }
    }

    /// Among equal paths, it takes the one that keeps nearest to the straight line.
    #[inline(always)]
    fn trace_back<const SIDE: i32>(&self, frame: Frame, mut level: usize, path: &mut Vec<Tile>) {
        let ([first_place, mut place], mut line) = (frame.places, frame.last);
        let long = (line - FIRST) as i32;
        // The share of the steps that are diagonal, in 65,536ths.
        let slope = (((place - first_place) * SIDE) << 16) / long.max(1);
        path.clear();
        path.reserve(long as usize + 1 + (WASTES[level] / SIDESTEP) as usize);
        loop {
            let (x, y) = if frame.is_upright { (place, line as i32) } else { (line as i32, place) };
            path.push(frame.corner.offset(x, y));
            let (here, passable) = (1_u64 << place, self.passable[line - 1]);
            let behind = self.within[level + 1][line - 1] & passable;
            let is_straight = behind & here != 0;
            let is_diagonal = behind & shifted(here & passable, -SIDE) != 0;
            if is_straight | is_diagonal {
                line -= 1;
                let due = ((line as i32 - FIRST as i32) * slope + (1 << 15)) >> 16;
                let is_due = (place - first_place) * SIDE > due;
                place -= SIDE * i32::from(is_diagonal & (is_due | !is_straight));
            } else if let Some(before) = self.wasteful_step_to::<SIDE>(level, line, place) {
                (level, line, place) = before;
            } else {
                return;
            }
        }
    }

    /// The level, line and place from which one of the [`WASTEFUL`] steps led to a tile.
    #[inline(always)]
    fn wasteful_step_to<const SIDE: i32>(
        &self,
        level: usize,
        line: usize,
        place: i32,
    ) -> Option<(usize, usize, i32)> {
        (level > 0).then_some(())?;
        WASTEFUL.into_iter().zip(AFFORDING[level]).find_map(|((ahead, aside, _), count)| {
            let (from_line, from_place) = (line.wrapping_add_signed(-ahead), place - aside * SIDE);
            let from = 1_u64.checked_shl(from_place as u32)?;
            let both = from | 1 << place;
            let is_allowed = self.open[line] & self.open[from_line] & both == both;
            (is_allowed && self.within[count][from_line] & from != 0)
                .then(|| (count - 1, from_line, from_place))
        })
    }
}

/// The tiles of a neighbouring line that a step straight across or diagonally to `side` leads to.
#[inline(always)]
fn onwards(tiles: u64, passable: u64, side: i32) -> u64 {
    let straight = tiles & passable;
    straight | shifted(straight, side) & passable
}
