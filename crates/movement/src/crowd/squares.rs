//! The tiles of a chunk as the bits of a word, with a byte for each row.

use warband_units::CHUNK_SIDE;

/// The tiles of three by three chunks, row by row.
pub(super) struct Squares(pub [[u64; 3]; 3]);

impl Squares {
    /// The tiles of the middle chunk that are at most `reach` king's moves from any of these. That
    /// is no more than the side of a chunk.
    #[inline]
    pub fn spread(&self, reach: i32) -> u64 {
        const FIRST_COLUMN: u64 = u64::MAX / 0xFF;
        let [above, own, below] = self.0.map(|[left, own, right]| {
            (1..=reach).fold(own, |all, by| {
                let (first, last) = (
                    FIRST_COLUMN * (0xFF >> (CHUNK_SIDE - by)),
                    FIRST_COLUMN * (0xFF << (CHUNK_SIDE - by) & 0xFF),
                );
                let rightwards = own << by & !first | left >> (CHUNK_SIDE - by) & first;
                let leftwards = own >> by & !last | right << (CHUNK_SIDE - by) & last;
                all | rightwards | leftwards
            })
        });
        let joined = |low: u64, high: u64| u128::from(low) | u128::from(high) << u64::BITS;
        (1..=reach).fold(own, |all, by| {
            let (down, up) = (
                joined(above, own) >> (CHUNK_SIDE * (CHUNK_SIDE - by)),
                joined(own, below) >> (CHUNK_SIDE * by),
            );
            all | down as u64 | up as u64
        })
    }
}

#[cfg(test)]
mod tests {
    use warband_grid::{Area, Tile};

    use super::*;

    #[test]
    fn a_tile_spreads_to_those_within_reach() {
        let bit = |tile: Tile| 1_u64 << (tile.y % 8 * 8 + tile.x % 8);
        for (seed, reach) in
            Area::new(0, 0, 24, 24).tiles().flat_map(|seed| [1, 2, 5, 8].map(|reach| (seed, reach)))
        {
            let mut squares = Squares([[0; 3]; 3]);
            squares.0[seed.y as usize / 8][seed.x as usize / 8] = bit(seed);
            let reached =
                Area::spanning(seed, seed).grown(reach).intersection(Area::new(8, 8, 8, 8));
            assert_eq!(
                squares.spread(reach),
                reached.tiles().map(bit).sum(),
                "{seed:?} by {reach}"
            );
        }
    }
}
