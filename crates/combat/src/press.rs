//! The press of bodies round one melee fighter in a pitched battle, as rows of bits.
//!
//! Most free tiles next to an enemy line are behind it. If the rear ranks went for those, they would
//! all search their way round and jostle at its ends. So in an even fight a unit takes only a tile
//! that bodies put no more than a few steps out of its way, and otherwise waits.

use std::array::from_fn;

use warband_grid::{Area, NavLayer, Tile};
use warband_model::{TeamSet, UnitId};
use warband_units::{CHUNK_SIDE, World};

use crate::neighbourhood::Neighbourhood;

/// The window reaches this many tiles to each side of the unit.
const REACH: i32 = 7;
/// The window's rows, and an empty one at the bottom.
const ROWS: usize = 2 * REACH as usize + 2;
/// Tiles up to this many steps away, not counting bodies, are judged.
const JUDGED: usize = 10;
/// The most steps that going round bodies may add.
const DETOUR: usize = 4;
/// A side that has this many times the enemy's numbers goes round it, however far that is.
const ENVELOPS: f32 = 1.5;

/// One bit for each tile of the window, with four rows to a word. The last column is never open, so
/// nothing spreads from one row's end to the next row's start.
#[derive(Clone, Copy, Default)]
struct Bits([u64; ROWS / 4]);

impl Bits {
    #[inline]
    fn from_rows(rows: &[u16; ROWS]) -> Self {
        let word = |rows: [u16; 4]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        Self(from_fn(|index| word(rows.as_chunks().0[index])))
    }

    #[inline]
    fn row(&self, y: usize) -> u16 {
        (self.0[y / 4] >> (y % 4 * 16)) as u16
    }

    /// These tiles and those beside them, as far as they are `open`.
    #[inline(always)]
    fn spread(&self, open: &Self) -> Self {
        let [a, b, c, d] = self.0;
        let (before, after) = ([0, a, b, c], [b, c, d, 0]);
        Self(from_fn(|index| {
            let word = self.0[index];
            let across = word | word << 1 | word >> 1;
            let down = word << 16 | before[index] >> 48 | word >> 16 | after[index] << 48;
            (across | down) & open.0[index]
        }))
    }

    #[inline(always)]
    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

pub(crate) struct Press {
    window: Area,
    /// Walls, enemies, the ranks of friends, and the tiles that those cut off.
    shut: Bits,
}

impl Press {
    /// With fewer enemies in sight, it is no pitched battle.
    pub const CROWD: usize = 8;

    /// The press round a unit one tile wide; `None` if it is in no even fight with its nearest enemy.
    pub fn around(
        world: &World,
        neighbourhood: &mut Neighbourhood,
        unit: UnitId,
        nearest: UnitId,
    ) -> Option<Self> {
        if !is_even_fight(world, neighbourhood, unit, nearest) {
            return None;
        }
        let own = Tile::containing(world.units().position[unit]);
        let window = Area::spanning(own, own).grown(REACH);
        let ground = open_ground(world.nav_layer_of(unit), window);
        let bodies = front_lines(world, neighbourhood, unit, window);
        let start = Bits::from_rows(&from_fn(|y| u16::from(y == REACH as usize) << REACH));
        let bodies = bodies.combined(&start, |bodies, own| bodies & !own);
        let free = ground.combined(&bodies, |ground, bodies| ground & !bodies);

        // Two floods, of which the one that minds bodies has a head start.
        let mut past_bodies = (0..DETOUR).fold(start, |reached, _| reached.spread(&free));
        if past_bodies.spread(&free).0 == past_bodies.0 {
            // Most are hemmed in.
            return Some(Self { window, shut: past_bodies.combined(&free, |reached, _| !reached) });
        }
        let (mut past_walls, mut shut) = (start, free.combined(&free, |free, _| !free));
        for _ in 0..JUDGED {
            (past_walls, past_bodies) = (past_walls.spread(&ground), past_bodies.spread(&free));
            let late = past_walls.combined(&past_bodies, |due, reached| due & !reached);
            shut = shut.combined(&late, |shut, late| shut | late);
        }
        Some(Self { window, shut })
    }

    /// Whether a tile is not worth going for. Of those outside the window, all may be.
    #[inline]
    pub fn shuts(&self, tile: Tile) -> bool {
        self.window.contains(tile)
            && self.shut.row((tile.y - self.window.y) as usize) >> (tile.x - self.window.x) & 1 == 1
    }

    /// Whether it shuts every tile next to a unit.
    #[inline]
    pub fn shields(&self, world: &World, unit: UnitId) -> bool {
        let (body, tile) =
            (&world.units().body[unit], Tile::containing(world.units().position[unit]));
        if body.structure || body.radius > 0.5 || !self.window.grown(-1).contains(tile) {
            return false;
        }
        let (x, y) = (tile.x - self.window.x, (tile.y - self.window.y) as usize);
        (self.shut.row(y - 1) & self.shut.row(y) & self.shut.row(y + 1)) >> (x - 1) & 0b111 == 0b111
    }
}

/// Whether an enemy can hit back, and is not badly outnumbered where it stands.
fn is_even_fight(
    world: &World,
    neighbourhood: &mut Neighbourhood,
    unit: UnitId,
    enemy: UnitId,
) -> bool {
    let team = world.units().body[unit].team;
    let (allies, enemies) = (world.relations().allies(team), world.relations().enemies(team));
    let (mut friends, mut foes) = (0, 0);
    let area = Area::around(world.units().position[enemy], REACH as f32);
    neighbourhood.visit(world, area, allies.union(enemies), |band, _| {
        *if allies.contains(band.team) { &mut friends } else { &mut foes } += band.count;
    });
    !world.kind_of(enemy).attacks.is_empty() && (friends as f32) < ENVELOPS * foes as f32
}

fn open_ground(nav_layer: &NavLayer, window: Area) -> Bits {
    let mut rows = [0; ROWS];
    nav_layer.nodes().open_rows(window.first(), &mut rows[..ROWS - 1]);
    Bits::from_rows(&rows.map(|row| row as u16 & u16::MAX >> 1))
}

/// The tiles of a unit's enemies, and of the ranks of its friends.
fn front_lines(
    world: &World,
    neighbourhood: &mut Neighbourhood,
    unit: UnitId,
    window: Area,
) -> Bits {
    const MARGIN: usize = CHUNK_SIDE as usize;
    let body = &world.units().body[unit];
    let enemies = world.relations().enemies(body.team);
    // Chunks stick out of the window on every side.
    let mut canvas = [0_u32; ROWS + 2 * MARGIN];
    neighbourhood.visit(world, window, TeamSet::ALL, |band, _| {
        let tiles = if enemies.contains(band.team) { band.tiles } else { band.ranks };
        let at = band.corner.offset(CHUNK_SIDE - window.x, CHUNK_SIDE - window.y);
        if band.layer == body.layer {
            for (row, tiles) in
                canvas[at.y as usize..][..MARGIN].iter_mut().zip(tiles.to_le_bytes())
            {
                *row |= u32::from(tiles) << at.x;
            }
        }
    });
    Bits::from_rows(&from_fn(|y| (canvas[y + MARGIN] >> MARGIN) as u16))
}

#[cfg(test)]
mod tests {
    use warband_grid::{Grid, Mobility, Terrain, TerrainCosts, TileMap};

    use super::*;

    fn has(bits: &Bits, tile: Tile) -> bool {
        Area::new(0, 0, 16, 16).contains(tile) && bits.row(tile.y as usize) >> tile.x & 1 == 1
    }

    #[test]
    fn bits_know_the_ground_and_spread_over_it_as_tiles_would() {
        let mut grid = Grid::new(TileMap::filled(40, 40, Terrain::GROUND).unwrap());
        for rock in 0..60 {
            grid.paint(Area::new(rock * rock % 37, rock * 7 % 31, 1, 1), Terrain::ROCK);
        }
        let nav_layer = grid.nav_layer_for(&Mobility::new(TerrainCosts::walking(), 0.4));
        let nav_layer = grid.nav_layer(nav_layer);
        for centre in grid.bounds().tiles().step_by(37) {
            let window = Area::spanning(centre, centre).grown(REACH);
            let ground = open_ground(nav_layer, window);
            let seeds = Bits::from_rows(&from_fn(|y| 1 << ((centre.x as usize + 5 * y) % 15)));
            let spread = seeds.spread(&ground);
            for tile in Area::new(0, 0, 16, 16).tiles() {
                let on_map = tile.offset(window.x, window.y);
                let is_open = window.contains(on_map) && nav_layer.is_open(on_map);
                assert_eq!(has(&ground, tile), is_open, "{on_map:?}");
                let sides = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];
                let is_reached = sides.iter().any(|&(x, y)| has(&seeds, tile.offset(x, y)));
                assert_eq!(has(&spread, tile), is_open && is_reached, "{on_map:?}");
            }
        }
    }
}
