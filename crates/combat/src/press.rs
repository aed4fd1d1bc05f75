//! The press of bodies round one melee fighter in a pitched battle, as rows of bits.
//!
//! Most free tiles next to an enemy line are behind it. If the rear ranks went for those, they would
//! all search their way round and jostle at its ends. So in an even fight a unit takes only a tile
//! that bodies put no more than a few steps out of its way, and otherwise waits.

use warband_grid::{Area, Footing, Tile};
use warband_model::UnitId;
use warband_units::{Errand, World};

use crate::berths::Berths;
use crate::fighter::TilePurpose;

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

/// One bit for each tile of the window.
#[derive(Clone, Copy, Default)]
struct Bits([u16; ROWS]);

impl Bits {
    /// These tiles and those beside them, as far as they are `open`.
    #[inline]
    fn spread(&self, open: &Self) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.0);
        Self(std::array::from_fn(|y| {
            let (above, row, below) = (padded[y], padded[y + 1], padded[y + 2]);
            (above | below | row | row << 1 | row >> 1) & open.0[y]
        }))
    }

    #[inline]
    fn combined(&self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|y| combine(self.0[y], other.0[y])))
    }
}

pub(crate) struct Press {
    window: Area,
    /// Walls, enemies, strikers, and the tiles that those cut off.
    shut: Bits,
}

impl Press {
    /// With fewer enemies in sight, it is no pitched battle.
    pub const CROWD: usize = 8;

    /// The press round a unit one tile wide; `None` if it is in no even fight with its nearest enemy.
    pub fn around(world: &World, berths: &Berths, unit: UnitId, nearest: UnitId) -> Option<Self> {
        if !is_even_fight(world, unit, nearest) {
            return None;
        }
        let own = Tile::containing(world.units.position[unit]);
        let window = Area::spanning(own, own).grown(REACH);
        let ground = open_ground(world.grid.footing(world.units.body[unit].footing), window);
        let bodies = front_lines(world, berths, unit, window);
        let mut start = Bits::default();
        start.0[REACH as usize] = 1 << REACH;
        let bodies = bodies.combined(&start, |bodies, own| bodies & !own);
        let free = ground.combined(&bodies, |ground, bodies| ground & !bodies);

        // Two floods, of which the one that minds bodies has a head start.
        let mut past_bodies = (0..DETOUR).fold(start, |reached, _| reached.spread(&free));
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
            && self.shut.0[(tile.y - self.window.y) as usize] >> (tile.x - self.window.x) & 1 == 1
    }

    /// Whether it shuts every tile next to a unit.
    #[inline]
    pub fn shields(&self, world: &World, unit: UnitId) -> bool {
        let (body, tile) = (&world.units.body[unit], Tile::containing(world.units.position[unit]));
        if body.structure || body.radius > 0.5 || !self.window.grown(-1).contains(tile) {
            return false;
        }
        let (x, y) = (tile.x - self.window.x, (tile.y - self.window.y) as usize);
        (self.shut.0[y - 1] & self.shut.0[y] & self.shut.0[y + 1]) >> (x - 1) & 0b111 == 0b111
    }
}

/// Whether an enemy can hit back, and is not badly outnumbered where it stands.
fn is_even_fight(world: &World, unit: UnitId, enemy: UnitId) -> bool {
    let team = world.units.body[unit].team;
    let (allies, enemies) = (world.relations.allies(team), world.relations.enemies(team));
    let (mut friends, mut foes) = (0, 0);
    world.index.chunks_in(Area::around(world.units.position[enemy], REACH as f32)).for_each(
        |chunk| {
            for resident in world.index.residents(chunk) {
                friends += u32::from(allies.contains(resident.team));
                foes += u32::from(enemies.contains(resident.team));
            }
        },
    );
    !world.kind_of(enemy).attacks.is_empty() && (friends as f32) < ENVELOPS * foes as f32
}

fn open_ground(footing: &Footing, window: Area) -> Bits {
    let mut ground = Bits::default();
    for (row, y) in ground.0.iter_mut().zip(window.y..=window.last().y) {
        let mut x = 0;
        while x < window.width {
            // As many tiles as its clearance are open from a tile on.
            let run =
                i32::from(footing.clearance(Tile::new(window.x + x, y))).min(window.width - x);
            *row |= ((1 << run) - 1) << x;
            x += run.max(1);
        }
    }
    ground
}

/// The tiles of a unit's enemies, and of its friends who strike. Friends who shoot are no front
/// line, and are gone round as ever.
fn front_lines(world: &World, berths: &Berths, unit: UnitId, window: Area) -> Bits {
    let (units, body) = (&world.units, &world.units.body[unit]);
    let (enemies, mut bodies) = (world.relations.enemies(body.team), Bits::default());
    let is_striking = |other: UnitId| {
        units.errand[other] == Some(Errand::Anchor)
            && berths.of(other).is_some_and(|berth| berth.purpose == TilePurpose::Strike)
    };
    world.index.chunks_in(window).for_each(|chunk| {
        for resident in world.index.residents(chunk) {
            if enemies.contains(resident.team) || is_striking(resident.unit) {
                // What is outside the window goes to a row or a column that is never open.
                let at = units.position[resident.unit];
                let (x, y) = ((at.x as i32 - window.x) as u32, (at.y as i32 - window.y) as usize);
                let is_in_way = units.body[resident.unit].layer == body.layer;
                bodies.0[y.min(ROWS - 1)] |= u16::from(is_in_way) << x.min(u16::BITS - 1);
            }
        }
    });
    bodies
}
