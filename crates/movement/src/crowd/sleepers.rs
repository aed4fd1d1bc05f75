//! Finds the sleeping units that the awake might touch. All others are left out of the tick.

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
    asleep: RowSet,
}

impl Sleepers {
    /// The sleepers near the awake.
    pub fn near(&mut self, awake: &RowSet, world: &World, movers: &Movers) -> &RowSet {
        // To pick out nearly everyone costs more than to take the few others too.
        let most = world.units.count() - world.units.count() / 4;
        let near = if awake.count() < most && self.find_chunks(awake, world, movers) < most {
            for &chunk in &self.gathered {
                let residents = world.index.residents(chunk).iter();
                residents.for_each(|resident| self.residents.set(resident.unit, true));
            }
            &self.residents
        } else {
            &movers.solid
        };
        self.asleep.set_to_both(near, &movers.solid);
        self.asleep.subtract(awake);
        self.residents.clear();
        for chunk in self.occupied.drain(..).chain(self.gathered.drain(..)) {
            self.chunks[chunk] = Chunk::default();
        }
        &self.asleep
    }

    /// Lists the chunks that have sleepers near the awake, and returns how many units they hold.
    fn find_chunks(&mut self, awake: &RowSet, world: &World, movers: &Movers) -> usize {
        let index = &world.index;
        self.chunks.resize(index.chunk_count(), Chunk::default());
        awake.rows().for_each(|row| {
            let chunk = index.chunk_at(world.units.position[row]);
            if self.chunks[chunk].awake == 0 {
                self.occupied.push(chunk);
            }
            self.chunks[chunk].awake += 1;
        });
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
