//! What stops sight, as bits, for each level that can be seen from.

use crate::bit_plane::BitPlane;
use crate::raster::{PAGE_SIDE, tiles_of};
use crate::{Area, Tile, TileMap};

/// The tiles that matter to one who stands on some level.
#[derive(Clone, Debug)]
pub(crate) struct Screen {
    /// Those that lie too high to be seen. A ramp is seen from its foot.
    pub above: BitPlane,
    /// Those that stop sight and shots: they are higher, or as high and opaque.
    pub obstructing: BitPlane,
}

/// A screen for each level up to the highest of a map.
#[derive(Clone, Debug)]
pub(crate) struct Screens(Vec<Screen>);

impl Screens {
    /// `opaque` has a bit for each terrain.
    pub fn new(map: &TileMap, opaque: u128) -> Self {
        let clear = BitPlane::new(map.width(), map.height());
        let blank = Screen { above: clear.clone(), obstructing: clear };
        let mut screens = Self(vec![blank; usize::from(map.highest_level()) + 1]);
        screens.update(map, opaque, map.bounds());
        screens
    }

    /// `None` above the highest level, where nothing is in the way.
    #[inline(always)]
    pub fn at(&self, level: u8) -> Option<&Screen> {
        self.0.get(usize::from(level))
    }

    pub fn update(&mut self, map: &TileMap, opaque: u128, area: Area) {
        let area = area.intersection(map.bounds());
        for part in area.coarsened(PAGE_SIDE).tiles().map(|it| tiles_of(it).intersection(area)) {
            for (level, Screen { above, obstructing }) in (0..).zip(&mut self.0) {
                let is_above = |tile| map.slope(tile).foot > level;
                let is_opaque =
                    |tile| map.get(tile).is_some_and(|it| opaque >> it.index() & 1 == 1);
                if map.has_levels() {
                    write(above, part, is_above);
                    write(obstructing, part, |tile| {
                        is_above(tile) || is_opaque(tile) && map.slope(tile).eye_level() >= level
                    });
                } else {
                    write(obstructing, part, is_opaque);
                }
            }
        }
    }
}

/// Sets the bits of a part of one page.
fn write(plane: &mut BitPlane, part: Area, is_set: impl Fn(Tile) -> bool) {
    let (rows, shift) = (plane.strip_mut(part.x), part.x % PAGE_SIDE);
    let mask = u64::MAX >> (PAGE_SIDE - part.width) << shift;
    for y in part.y..=part.last().y {
        let tiles = (part.x..=part.last().x).rev().map(|x| is_set(Tile::new(x, y)));
        let bits = tiles.fold(0, |bits, is_set| bits << 1 | u64::from(is_set));
        rows[y as usize] = rows[y as usize] & !mask | bits << shift;
    }
}
