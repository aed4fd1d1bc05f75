//! Finds the sleeping units that the awake might touch. All others are left out of the tick.

use glam::Vec2;
use warband_grid::Area;
use warband_model::UnitId;
use warband_units::{RowSet, World};

use crate::mover::Movers;

/// A sleeper matters up to this gap from one who is awake, in tiles, besides that one's step.
const GAP: f32 = 1.0;
/// Where one in this many is awake, trying every sleeper is quicker than asking the area index.
const BUSY: usize = 16;

/// Memory to reuse.
#[derive(Debug, Default)]
pub(super) struct Sleepers {
    stirred: Stirred,
    /// The chunks near the awake, and all who are in them.
    chunks: RowSet,
    residents: RowSet,
}

impl Sleepers {
    /// Adds to a list of the awake the sleepers near them.
    pub fn gather(&mut self, units: &mut Vec<UnitId>, world: &World, movers: &Movers) {
        let (count, seconds) = (world.units.count(), world.settings.tick_seconds());
        let (is_busy, takes_all) = (BUSY * units.len() >= count, 8 * units.len() >= 7 * count);
        for &unit in units.iter().filter(|_| !takes_all) {
            let (position, body) = (world.units.position[unit], &world.units.body[unit]);
            let last_step = (position - world.units.previous[unit]).abs().element_sum();
            // One that is driven may outrun its speed.
            let step = if last_step > 1.0 { last_step } else { body.speed * seconds };
            let reach = body.radius + movers.largest_radius + GAP + step;
            self.stirred.mark(position, reach);
            if !is_busy {
                let chunks = world.index.chunks_in(Area::around(position, reach));
                chunks.for_each(|chunk| self.chunks.set(chunk, true));
            }
        }
        self.chunks.rows().for_each(|chunk| {
            let residents = world.index.residents(chunk).iter();
            residents.for_each(|resident| self.residents.set(resident.unit, true));
        });
        let candidates = if is_busy { &movers.solid } else { &self.residents };
        let sleepers = candidates.rows_also_in(&movers.solid, &movers.awake);
        sleepers
            .filter(|&row| takes_all || self.stirred.contains(world.units.position[row]))
            .for_each(|row| units.extend(world.units.in_row(row)));
        self.stirred.clear();
        self.chunks.clear();
        self.residents.clear();
    }
}

/// The tiles near the awake, as bits. They repeat after [`Self::SIDE`], and far parts of a map that
/// share one at worst take a needless sleeper along.
#[derive(Debug)]
struct Stirred(Box<[[u64; Self::WORDS]; Self::SIDE]>);

impl Default for Stirred {
    fn default() -> Self {
        Self(vec![[0; _]; Self::SIDE].try_into().expect("the length is right"))
    }
}

impl Stirred {
    const SIDE: usize = 1024;
    const WORDS: usize = Self::SIDE / 64;
    const LONGEST_REACH: usize = 31;

    #[inline]
    fn mark(&mut self, point: Vec2, reach: f32) {
        let reach = (reach as u32 as usize + 1).min(Self::LONGEST_REACH);
        let [left, top] = point.to_array().map(|along| along as u32 as usize + Self::SIDE - reach);
        let span = u128::from((1_u64 << (2 * reach + 1)) - 1) << (left % 64);
        for y in top..top + 2 * reach + 1 {
            let row = &mut self.0[y % Self::SIDE];
            row[left / 64 % Self::WORDS] |= span as u64;
            row[(left / 64 + 1) % Self::WORDS] |= (span >> 64) as u64;
        }
    }

    #[inline]
    fn contains(&self, point: Vec2) -> bool {
        let [x, y] = point.to_array().map(|along| along as u32 as usize % Self::SIDE);
        self.0[y][x / 64] >> (x % 64) & 1 == 1
    }

    fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_within_reach_is_stirred_and_none_far_beyond() {
        for (step, reach) in (0..300).zip([1.9, 4.0, 30.5].into_iter().cycle()) {
            let (mut stirred, centre) = (Stirred::default(), Vec2::new(13.7, 7.1) * step as f32);
            stirred.mark(centre, reach);
            for tile in Area::around(centre, 40.0).tiles().filter(|tile| tile.x.min(tile.y) >= 0) {
                let distance = (tile.centre() - centre).abs().max_element();
                let is_stirred = stirred.contains(tile.centre());
                assert!(if is_stirred { distance < reach + 2.0 } else { distance > reach });
            }
        }
    }
}
