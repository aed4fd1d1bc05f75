//! Finds the sleeping units that the awake might touch. All others are left out of the tick.

use warband_model::UnitId;
use warband_units::{RowSet, World};

use crate::mover::Movers;

/// Sleepers this many tiles beyond reach of an awake unit's chunk are left out.
const MARGIN: i32 = 4;

/// Who is in one chunk of the area index in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Chunk {
    awake: u32,
    is_gathered: bool,
}

/// Memory to reuse.
#[derive(Debug, Default)]
pub(super) struct Sleepers {
    chunks: Vec<Chunk>,
    occupied: Vec<usize>,
    gathered: Vec<usize>,
    /// All who are in those.
    residents: RowSet,
}

impl Sleepers {
    /// Adds to a list of the awake the sleepers near them.
    pub fn gather(&mut self, units: &mut Vec<UnitId>, world: &World, movers: &Movers) {
        // To pick out nearly everyone costs more than to take the few others too.
        let most = world.units.count() - world.units.count() / 4;
        let near = if units.len() < most && self.find_chunks(units, world, movers) < most {
            for &chunk in &self.gathered {
                let residents = world.index.residents(chunk).iter();
                residents.for_each(|resident| self.residents.set(resident.unit, true));
            }
            &self.residents
        } else {
            &movers.solid
        };
        let sleepers = near.rows_also_in(&movers.solid, &movers.awake);
        sleepers.filter_map(|row| world.units.in_row(row)).for_each(|unit| units.push(unit));
        self.residents.clear();
        for chunk in self.occupied.drain(..).chain(self.gathered.drain(..)) {
            self.chunks[chunk] = Chunk::default();
        }
    }

    /// Lists the chunks that have sleepers near the awake, and returns how many units they hold.
    fn find_chunks(&mut self, awake: &[UnitId], world: &World, movers: &Movers) -> usize {
        let index = &world.index;
        self.chunks.resize(index.chunk_count(), Chunk::default());
        for chunk in awake.iter().map(|&unit| index.chunk_at(world.units.position[unit])) {
            if self.chunks[chunk].awake == 0 {
                self.occupied.push(chunk);
            }
            self.chunks[chunk].awake += 1;
        }
        let (margin, mut count) = (MARGIN + (2.0 * movers.largest_radius) as i32, 0);
        for &home in &self.occupied {
            index.chunks_in(index.tiles_of(home).grown(margin)).for_each(|chunk| {
                let (tally, residents) = (&mut self.chunks[chunk], index.residents(chunk).len());
                if !tally.is_gathered && residents > tally.awake as usize {
                    tally.is_gathered = true;
                    self.gathered.push(chunk);
                    count += residents;
                }
            });
        }
        count
    }
}
