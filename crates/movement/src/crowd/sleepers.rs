//! Finds the sleeping units that the awake might touch. All others are left out of the tick.

use warband_units::{AreaIndex, CHUNK_SIDE, RowSet, World};

use super::squares::Squares;
use crate::movers::Movers;

/// The sleepers that take part in a step.
#[derive(Debug, Default)]
pub(super) struct Sleepers {
    pub near: RowSet,
    /// The outermost of those. They are not pushed, as there may be others behind them.
    pub fringe: RowSet,
    /// For each chunk of the area index.
    chunks: Vec<Chunk>,
    /// The chunks that have anyone awake,
    stirred: RowSet,
    /// and those with the chunks round them.
    reached: RowSet,
}

/// Tiles, as in [`Squares`].
#[derive(Clone, Copy, Debug, Default)]
struct Chunk {
    /// Those with someone awake on them.
    awake: u64,
    /// The greatest speed among those.
    speed: f32,
    /// How many tiles off anyone near may touch another.
    reach: i32,
    /// Those on which a sleeper may be touched,
    inner: u64,
    /// and those on which it may be touched by one who is.
    outer: u64,
}

impl Sleepers {
    pub fn gather(&mut self, awake: &RowSet, world: &World, movers: &Movers) {
        let (index, positions, count) =
            (world.index(), world.units().position.rows(), world.units().count());
        self.fringe.clear();
        self.near.copy(&movers.solid);
        // To pick out a few costs more than to take them all.
        if awake.count() >= count - count / 4 {
            return self.near.subtract(awake);
        }
        self.chunks.resize(index.chunk_count(), Chunk::default());
        for row in awake.rows() {
            let (chunk, tile) = index.locate(positions[row]);
            if self.chunks[chunk].awake == 0 {
                self.stirred.set(chunk, true);
            }
            let Chunk { awake, speed, .. } = &mut self.chunks[chunk];
            (*awake, *speed) = (*awake | tile, speed.max(world.units().body[row].speed));
        }
        if self.spread(index, world.settings().tick_seconds()) < count / 2 {
            self.near.clear();
            let chunks = self.reached.rows().filter(|&chunk| self.chunks[chunk].outer != 0);
            chunks
                .flat_map(|chunk| index.residents(chunk))
                .for_each(|resident| self.near.set(resident.unit, true));
            self.near.keep_those_in(&movers.solid);
        }
        self.near.subtract(awake);
        self.near.sort_out(&mut self.fringe, |row| {
            let (chunk, tile) = index.locate(positions[row]);
            [self.chunks[chunk].outer & tile != 0, self.chunks[chunk].inner & tile == 0]
        });
        self.reached.rows().for_each(|chunk| self.chunks[chunk] = Chunk::default());
        self.stirred.clear();
        self.reached.clear();
    }

    /// Marks the tiles round the awake. Returns how many units the chunks of those tiles hold.
    fn spread(&mut self, index: &AreaIndex, tick_seconds: f32) -> usize {
        for chunk in self.stirred.rows() {
            let (tiles, step) = (index.tiles_of(chunk), self.chunks[chunk].speed * tick_seconds);
            let largest = index.largest_near(|| tiles.grown(step as i32 + 2)).radius();
            let reach = (2.0 * largest + step) as i32 + 1;
            for near in index.chunks_in(tiles.grown(2 * reach)) {
                self.reached.set(near, true);
                self.chunks[near].reach = self.chunks[near].reach.max(reach);
            }
        }
        let mut residents = 0;
        for chunk in self.reached.rows() {
            let (count, reach) = (index.residents(chunk).len(), self.chunks[chunk].reach);
            if count == 0 || count <= self.chunks[chunk].awake.count_ones() as usize {
                continue;
            }
            let [inner, outer] = if 2 * reach <= CHUNK_SIDE {
                let awake =
                    |chunk: Option<usize>| chunk.map_or(0, |chunk| self.chunks[chunk].awake);
                let awake = Squares(index.chunks_around(chunk).map(|row| row.map(awake)));
                [awake.spread(reach), awake.spread(2 * reach)]
            } else {
                [u64::MAX; 2]
            };
            (self.chunks[chunk].inner, self.chunks[chunk].outer) = (inner, outer);
            residents += if outer == 0 { 0 } else { count };
        }
        residents
    }
}
