//! All the tiles that are seen from one, found by casting shadows.
//!
//! The result is that of [`Grid::sees`] from centre to centre, in whole numbers: a line meets a tile
//! if it passes strictly between two of its corners, or through one that it shares with another.

use crate::bit_plane::{BitPlane, runs};
use crate::{Area, Grid, Tile};

const WORD: i32 = u64::BITS as i32;

/// One bit for each tile of the square round an eye, row by row. Tiles count from the eye.
struct Square<'a> {
    reach: i32,
    bits: &'a mut [u64],
}

impl Square<'_> {
    /// Sets or clears the tiles of a row from one column to another, as far as they are in the square.
    #[inline(always)]
    fn write(&mut self, y: i32, [first, last]: [i32; 2], is_seen: bool) {
        let start = (y + self.reach) * (2 * self.reach + 1) + self.reach;
        let (mut bit, last) = (start + first.max(-self.reach), start + last.min(self.reach));
        while bit <= last {
            let (word, shift) = (bit as u32 / u64::BITS, bit as u32 % u64::BITS);
            let mask = u64::MAX >> (WORD - 1 - (last - bit).min(WORD - 1)) << shift;
            let bits = &mut self.bits[word as usize];
            *bits = if is_seen { *bits | mask } else { *bits & !mask };
            bit += WORD - shift as i32;
        }
    }

    /// Hides what lies behind a run of tiles in a row.
    #[inline(always)]
    fn cast_shadow(&mut self, y: i32, [first, last]: [i32; 2]) {
        let (depth, side, reach) = (y.abs(), y.signum(), self.reach);
        if depth == 0 {
            // Neither the eye's own tile counts, nor the one that is looked at.
            if last > 0 {
                self.write(0, [first.max(1) + 1, reach], false);
                self.cast_beside(first.max(1), 1);
            }
            if first < 0 {
                self.write(0, [-reach, last.min(-1) - 1], false);
                self.cast_beside(-last.min(-1), -1);
            }
            return;
        }
        let (left, right) = (edge(1 - 2 * first, depth), edge(2 * last + 1, depth));
        // Within its own row, only lines that are flatter than the diagonal pass a tile before their end.
        self.write(y, [first.max(depth) + 1, right.last_column(depth)], false);
        self.write(y, [-left.last_column(depth), last.min(-depth) - 1], false);
        for row in depth + 1..=reach {
            let span = [-left.last_column(row), right.last_column(row)];
            if span[0] > reach || span[1] < -reach {
                break;
            }
            self.write(side * row, span, false);
        }
    }

    /// The shadow that a tile in the eye's own row throws on the other rows.
    fn cast_beside(&mut self, column: i32, side: i32) {
        for row in 1..=(self.reach - 1) / (2 * column - 1) {
            let first = row * (2 * column - 1) + 1;
            let span = if side > 0 { [first, self.reach] } else { [-self.reach, -first] };
            self.write(row, span, false);
            self.write(-row, span, false);
        }
    }

    /// Hides the tiles on the line through a corner, which is given in halves of a tile.
    fn cast_through(&mut self, x: i32, y: i32) {
        let (mut divisor, mut rest) = (x.abs(), y.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let (across, down) = (x / divisor, y / divisor);
        for step in divisor / 2 + 1..=self.reach / across.abs().max(down.abs()) {
            self.write(step * down, [step * across; 2], false);
        }
    }
}

/// The right edge of a shadow: the columns that it gains in a row, in fixed point.
#[derive(Clone, Copy)]
struct Edge(i64);

/// The edge past the corner at `halves` of a tile to the right, of a tile that is `depth` rows away.
#[inline(always)]
fn edge(halves: i32, depth: i32) -> Edge {
    let rows = if halves > 0 { 2 * depth - 1 } else { 2 * depth + 1 };
    // Just under the true slope, so that a centre on the edge itself stays outside.
    Edge(((i64::from(halves) << u32::BITS) - 1).div_euclid(rows.into()))
}

impl Edge {
    #[inline(always)]
    fn last_column(self, row: i32) -> i32 {
        ((self.0 * i64::from(row)) >> u32::BITS) as i32
    }
}

impl Grid {
    /// Marks the tiles whose centres are seen from the centre of `eye`, within `sight`. An opaque tile
    /// is itself seen, and higher ground is not. `seen` starts clear, with a bit for each tile of the
    /// square that reaches `sight` tiles round the eye, row by row.
    pub fn view_from(&self, eye: Tile, sight: f32, is_aloft: bool, seen: &mut [u64]) {
        let (reach, bounds) = (sight as i32, self.bounds());
        let mut square = Square { reach, bits: seen };
        let inside = Area { x: -eye.x, y: -eye.y, ..bounds };
        let mut half = reach;
        for depth in 0..=reach {
            while (half * half + depth * depth) as f32 > sight * sight {
                half -= 1;
            }
            for y in [-depth, depth].into_iter().filter(|&y| inside.y <= y && y <= inside.last().y)
            {
                square.write(y, [inside.x.max(-half), inside.last().x.min(half)], true);
            }
        }
        let Some(screen) = self.screen(self.eye_level(eye)).filter(|_| !is_aloft) else { return };
        if self.terrain().has_levels() {
            for_each_word(&screen.above, eye, reach, |left, y, [row, _]| {
                runs(row)
                    .for_each(|[first, last]| square.write(y, [left + first, left + last], false));
            });
        }
        for_each_word(&screen.obstructing, eye, reach, |left, y, [row, below]| {
            runs(row).for_each(|[first, last]| square.cast_shadow(y, [left + first, left + last]));
            // Two that touch only at a corner stop the lines that cross between them there.
            for (way, corners) in [(-1, row & below >> 1), (1, row >> 1 & below)] {
                for x in runs(corners).flat_map(|[first, last]| first..=last) {
                    let (x, y) = (2 * (left + x) + 1, 2 * y + 1);
                    if (x * y).signum() == way {
                        square.cast_through(x, y);
                    }
                }
            }
        });
    }
}

/// Visits the words of the square round an eye that have a bit set, each with its first column, its
/// row, and the word below it. Words side by side overlap by one tile.
#[inline(always)]
fn for_each_word(
    plane: &BitPlane,
    eye: Tile,
    reach: i32,
    mut visit: impl FnMut(i32, i32, [u64; 2]),
) {
    const ROWS: i32 = 32;
    let mut words = [0; ROWS as usize + 1];
    for left in (-reach..=reach).step_by(WORD as usize - 1) {
        let mask = u64::MAX >> (WORD - 1 - (reach - left).min(WORD - 1));
        for top in (-reach..=reach).step_by(ROWS as usize) {
            let words = &mut words[..=ROWS.min(reach - top + 1) as usize];
            plane.read(eye.x + left, eye.y + top, words);
            for (y, &[row, below]) in (top..).zip(words.array_windows()) {
                if row & mask != 0 {
                    visit(left, y, [row & mask, below & mask]);
                }
            }
        }
    }
}
