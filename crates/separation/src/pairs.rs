//! Every pair of sorted discs that overlap.
//!
//! Each disc tests the four that follow it, and the eight from its left in the row below. That is
//! the same work for every disc and needs no branch. Only in a crush are there more to test.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::{f32x4, i32x4};

use crate::Shortlist;
use crate::discs::{Columns, Discs};
use crate::neighbours::{Sorted, set_bits};
use crate::points::{LANES, Points};

const BESIDE: u32 = 4;
const BELOW: u32 = 8;
/// A run of more places than this may be a pile.
const LONG_RUN: u32 = 2 * BELOW;
/// So many of a pile are met.
const SAMPLE: u32 = 4;

/// Some of the discs that one overlaps.
#[derive(Clone, Copy, Debug, Default)]
struct Meeting {
    place: u32,
    start: u32,
    /// A bit for each of the places beside its own, and then for each from `start` on.
    hits: u32,
}

/// Places that a disc has yet to test.
#[derive(Clone, Copy, Debug, Default)]
struct Leftover {
    place: u32,
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    /// As the discs were given, not by their places.
    pub found: Shortlist<[u32; 2]>,
    meetings: Shortlist<Meeting>,
    leftovers: Shortlist<Leftover>,
    /// For each disc, the first that it tests in the row below.
    starts_below: Vec<[u32; LANES]>,
}

impl Pairs {
    /// `is_pile` is asked about long runs of discs, with the area that they lie in. Of a pile, each disc
    /// meets only a sample.
    pub fn find(&mut self, sorted: &Sorted, is_pile: impl FnMut(&[u32], f32) -> bool) {
        self.aim(sorted);
        self.meet_nearest(sorted);
        self.meet_leftovers(sorted, is_pile);
        if sorted.largest_radius > sorted.common_radius {
            self.meet_large(sorted);
        }
        self.pair_off(&sorted.indices);
    }

    /// Works out where each disc starts in the row below, and what its usual tests leave over.
    #[inline(never)]
    fn aim(&mut self, sorted: &Sorted) {
        let (columns, cells) = (Columns::new(&sorted.columns), sorted.cells);
        let starts_below = &sorted.starts[cells.columns..];
        let starts = &sorted.starts[..starts_below.len()];
        self.starts_below.resize(sorted.indices.len().div_ceil(LANES), [0; LANES]);
        let mut leftovers = self.leftovers.refill(2 * LANES * self.starts_below.len());
        for (block, aims) in self.starts_below.iter_mut().enumerate() {
            let place = (block * LANES) as u32;
            let Discs { centres, radii } = columns.four(place);
            let windows = radii + f32x4::splat(sorted.common_radius);
            let firsts = cells.at(Points { x: centres.x - windows, ..centres });
            let lasts = cells.at(Points { x: centres.x + windows, ..centres });
            let look_up = |starts: &[u32], cells: [u32; LANES], onwards: usize| {
                i32x4::from(from_fn(|lane| starts[cells[lane] as usize + onwards].cast_signed()))
            };
            let next = i32x4::splat((place + 1 + BESIDE).cast_signed()) + i32x4::from([0, 1, 2, 3]);
            // Where a row is short, those beside a disc are already the ones below it.
            let below = look_up(starts_below, firsts, 0).max(next);
            *aims = below.cast_unsigned().to_array();
            let rests = [
                (next, look_up(starts, lasts, 1)),
                (below + i32x4::splat(BELOW.cast_signed()), look_up(starts_below, lasts, 1)),
            ];
            if (rests[0].0.simd_lt(rests[0].1) | rests[1].0.simd_lt(rests[1].1)).any() {
                for (starts, ends) in rests {
                    let (starts, ends) =
                        (starts.cast_unsigned().to_array(), ends.cast_unsigned().to_array());
                    for lane in 0..LANES {
                        let (place, start, end) = (place + lane as u32, starts[lane], ends[lane]);
                        leftovers.push_if(start < end, Leftover { place, start, end });
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn meet_nearest(&mut self, sorted: &Sorted) {
        let columns = Columns::new(&sorted.columns);
        let mut meetings = self.meetings.refill(LANES * self.starts_below.len());
        for (block, starts) in self.starts_below.iter().enumerate() {
            let first = (block * LANES) as u32;
            let run = columns.part::<{ 2 * LANES }>(first);
            for (lane, &start) in (0..LANES as u32).zip(starts) {
                let disc = Discs::splat(run.get(lane));
                let hits = run.four(lane + 1).overlaps(disc)
                    | columns.overlaps_of_eight(start, disc) << BESIDE;
                meetings.push_if(hits != 0, Meeting { place: first + lane, start, hits });
            }
        }
    }

    fn meet_leftovers(&mut self, sorted: &Sorted, mut is_pile: impl FnMut(&[u32], f32) -> bool) {
        let columns = Columns::new(&sorted.columns);
        for &Leftover { place, mut start, mut end } in self.leftovers.iter() {
            if end - start > LONG_RUN {
                let area = sorted.cells.area_of_run(columns.get(place).1 + sorted.common_radius);
                if is_pile(&sorted.indices[start as usize..end as usize], area) {
                    start += place.wrapping_mul(0x9E37_79B9) % (end - start - SAMPLE);
                    end = start + SAMPLE;
                }
            }
            let disc = Discs::splat(columns.get(place));
            let mut meetings = self.meetings.append((end - start) as usize);
            for start in (start..end).step_by(BELOW as usize) {
                let in_row = (1 << (end - start).min(BELOW)) - 1;
                let hits = (columns.overlaps_of_eight(start, disc) & in_row) << BESIDE;
                meetings.push_if(hits != 0, Meeting { place, start, hits });
            }
        }
    }

    /// A large disc reaches further than the next row, so the larger of such a pair finds it anew.
    fn meet_large(&mut self, sorted: &Sorted) {
        let columns = Columns::new(&sorted.columns);
        let rank = |place: u32| (columns.get(place).1, place);
        let is_large = |place: u32| rank(place).0 > sorted.common_radius;
        for meeting in self.meetings.iter_mut() {
            for bit in set_bits(meeting.hits) {
                if is_large(meeting.place) || is_large(meeting.other(bit)) {
                    meeting.hits ^= 1 << bit;
                }
            }
        }
        self.meetings.retain(|meeting| meeting.hits != 0);
        for place in (0..sorted.indices.len() as u32).filter(|&place| is_large(place)) {
            sorted.search(columns.get(place), rank(place).0, |start, hits| {
                let smaller = set_bits(hits).filter(|bit| rank(start + bit) < rank(place));
                let hits = smaller.map(|bit| 1 << (BESIDE + bit)).sum();
                self.meetings.append(1).push_if(hits != 0, Meeting { place, start, hits });
                true
            });
        }
    }

    /// Takes one pair from every meeting, round after round, since how many each has is unpredictable.
    #[inline(never)]
    fn pair_off(&mut self, indices: &[u32]) {
        self.found.refill(0);
        while !self.meetings.is_empty() {
            let mut found = self.found.append(self.meetings.len());
            self.meetings.retain(|meeting| {
                let other = meeting.other(meeting.hits.trailing_zeros());
                found.push_if(true, [indices[meeting.place as usize], indices[other as usize]]);
                meeting.hits &= meeting.hits - 1;
                meeting.hits != 0
            });
        }
    }
}

impl Meeting {
    /// The place that a bit of the hits stands for.
    #[inline(always)]
    fn other(self, bit: u32) -> u32 {
        bit + select_unpredictable(bit < BESIDE, self.place + 1 + BESIDE, self.start) - BESIDE
    }
}
