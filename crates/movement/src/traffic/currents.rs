//! Which ways units are heading in each part of the map.
//!
//! Looking around is dear, and finds nothing while everyone near goes about the same way. This
//! tells a mover in a few reads that it need not look.

use std::hint::select_unpredictable;

use glam::Vec2;
use warband_separation::Body;

use crate::stride::Wish;

const CELL_SIDE: f32 = 2.0;
/// The cells repeat after this many. Far parts of a map that share one at worst cause a needless look.
const CELLS_A_SIDE: usize = 128;

/// A bit for each of eight directions, one for those who stand, and one for each of a few sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Current(u32);

impl Current {
    const STANDING: u32 = 1 << 8;
    /// Sides beyond the bits there are count as strangers to everyone, their own too.
    const OF_SIDE: [u32; 256] = {
        let (mut bits, mut side) = ([Self::STANDING; _], 0);
        while side < Self::STANDING.leading_zeros() as usize {
            bits[side] = Self::STANDING << (1 + side);
            side += 1;
        }
        bits
    };

    /// What a unit adds to its cell.
    #[inline]
    pub fn of(body: &Body, wish: &Wish) -> Self {
        /// The bit of each octant, counted round the circle, by whether it is left, up and steep.
        const WAYS: [u8; 8] = [1, 1 << 3, 1 << 7, 1 << 4, 1 << 1, 1 << 2, 1 << 6, 1 << 5];
        let Vec2 { x, y } = wish.heading;
        let sign = |value: f32| value.to_bits() as usize >> 31;
        let way = WAYS[sign(x) + 2 * sign(y) + 4 * sign(x * x - y * y)].into();
        let way = select_unpredictable(wish.manner.is_traffic, way, Self::STANDING);
        Self(way | Self::OF_SIDE[usize::from(body.side)])
    }

    /// All that a unit of this current can ignore: its own side, up to two octants off its own way,
    /// or only one if it is stalled.
    #[inline]
    fn harmless(self, is_stalled: bool) -> u32 {
        let widened = |way: u8| way | way.rotate_left(1) | way.rotate_right(1);
        let near = if is_stalled { widened(self.0 as u8) } else { widened(widened(self.0 as u8)) };
        self.0 & !Self::STANDING | u32::from(near)
    }
}

#[derive(Debug)]
pub(crate) struct Currents(Box<[[Current; CELLS_A_SIDE]; CELLS_A_SIDE]>);

impl Default for Currents {
    fn default() -> Self {
        Self(Box::new([[Current::default(); _]; _]))
    }
}

impl Currents {
    /// Starts afresh with units at these positions.
    pub fn survey(&mut self, units: impl Iterator<Item = (Vec2, Current)>) {
        self.0.as_flattened_mut().fill(Current::default());
        for (position, current) in units {
            let (column, row) = cell(position);
            self.0[row % CELLS_A_SIDE][column % CELLS_A_SIDE].0 |= current.0;
        }
    }

    /// Whether everyone centred within `reach` of a point goes along with this current.
    #[inline]
    pub fn goes_along(&self, point: Vec2, reach: f32, current: Current, is_stalled: bool) -> bool {
        let ((first, top), (last, bottom)) = (cell(point - reach), cell(point + reach));
        let at = |column: usize, row: usize| self.0[row % CELLS_A_SIDE][column % CELLS_A_SIDE].0;
        let all = if last - first <= 2 && bottom - top <= 2 {
            // Reading some cells twice is quicker than loops whose lengths cannot be predicted.
            let across = |row| at(first, row) | at(first.midpoint(last), row) | at(last, row);
            across(top) | across(top.midpoint(bottom)) | across(bottom)
        } else {
            let across = |row| (first..=last).map(move |column| at(column, row));
            (top..=bottom).flat_map(across).fold(0, |all, current| all | current)
        };
        all & !current.harmless(is_stalled) == 0
    }
}

/// The column and the row of a point, counted from well outside the map.
#[inline]
fn cell(point: Vec2) -> (usize, usize) {
    // Between 2^23 and 2^24 a float's low bits are the whole number it rounds to, which is quicker than a cast.
    const WHOLE: f32 = 12_582_912.0;
    let index = |coordinate: f32| (coordinate / CELL_SIDE + WHOLE).to_bits() as usize;
    (index(point.x), index(point.y))
}
