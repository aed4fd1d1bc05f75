//! Which ways units are heading in each part of the map.
//!
//! Looking around is dear, and finds nothing while everyone near goes about the same way. This
//! tells a mover in a few reads that it need not look.

use glam::Vec2;
use warband_grid::Area;

const CELL_SIDE: f32 = 2.0;

/// A bit for each of eight directions, one for those who stand, and one for each of a few sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Current(u32);

impl Current {
    const STANDING: u32 = 1 << 8;
    const SIDES: u32 = 23;

    /// What a unit adds to its cell. `heading` is zero if it wants to stand.
    #[inline]
    pub fn of(heading: Vec2, side: u8) -> Self {
        // The octant, counted round the circle, from the signs and from which part is the larger.
        let (left, up, steep) = (
            u32::from(heading.x < 0.0),
            u32::from(heading.y < 0.0),
            u32::from(heading.y.abs() > heading.x.abs()),
        );
        let octant = up << 2 | (up ^ left) << 1 | (up ^ left ^ steep);
        let way = if heading == Vec2::ZERO { Self::STANDING } else { 1 << octant };
        // Sides beyond the bits there are count as strangers to everyone, their own too.
        Self(way | if u32::from(side) < Self::SIDES { 1 << (9 + side) } else { Self::STANDING })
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

#[derive(Debug, Default)]
pub(crate) struct Currents {
    columns: usize,
    rows: usize,
    cells: Vec<Current>,
    /// The cells that are not empty.
    marked: Vec<u32>,
}

impl Currents {
    pub fn clear(&mut self, map: Area) {
        self.marked.drain(..).for_each(|cell| self.cells[cell as usize] = Current::default());
        self.columns = (map.width as f32 / CELL_SIDE) as usize + 1;
        self.rows = (map.height as f32 / CELL_SIDE) as usize + 1;
        self.cells.resize(self.columns * self.rows, Current::default());
    }

    #[inline]
    pub fn add(&mut self, position: Vec2, current: Current) {
        let (column, row) = self.cell(position);
        let cell = row * self.columns + column;
        if self.cells[cell] == Current::default() {
            self.marked.push(cell as u32);
        }
        self.cells[cell].0 |= current.0;
    }

    /// Whether everyone centred within `reach` of a point goes along with this current.
    #[inline]
    pub fn goes_along(&self, point: Vec2, reach: f32, current: Current, is_stalled: bool) -> bool {
        let ((first, top), (last, bottom)) = (self.cell(point - reach), self.cell(point + reach));
        let rows = (top..=bottom)
            .flat_map(|row| &self.cells[row * self.columns + first..=row * self.columns + last]);
        rows.fold(0, |all, cell| all | cell.0) & !current.harmless(is_stalled) == 0
    }

    #[inline]
    fn cell(&self, point: Vec2) -> (usize, usize) {
        let index = |coordinate: f32| ((coordinate / CELL_SIDE) as i32).max(0) as usize;
        (index(point.x).min(self.columns - 1), index(point.y).min(self.rows - 1))
    }
}
