//! The tiles on which units stand still. Fields ignore units, but A* and detours ask here.

use std::hint::select_unpredictable;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Layer, Team, TeamSet};
use warband_units::Body;

use crate::tuning::STAMP_MARGIN;

const BLOCK_SIDE: i32 = 8;

/// The mark that one unit has left, kept so that it can be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub centre: Vec2,
    pub radius: f32,
    pub layer: Layer,
    pub team: Team,
    pub anchored: bool,
}

/// Who stands on a tile, as one team sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupancy {
    Free,
    /// They will make way.
    Friends,
    /// Someone anchored, or no ally.
    Immovable,
}

/// Sums, so that stamps can come and go in any order.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    units: u8,
    anchored: u8,
    team_sum: u16,
}

impl Tally {
    const ANCHORED: u8 = 64;
    const NOBODY: u8 = 65;

    /// The number of the team that stands here, or one of the two above.
    fn holder(self) -> u8 {
        match self {
            Self { units: 0, .. } => Self::NOBODY,
            Self { anchored: 1.., .. } => Self::ANCHORED,
            Self { units, team_sum, .. } => (team_sum / u16::from(units) % 64) as u8,
        }
    }
}

#[derive(Clone, Debug)]
struct Block {
    /// What the tallies come to, which is all that searches read.
    holders: [u8; (BLOCK_SIDE * BLOCK_SIDE) as usize],
    tallies: [Tally; (BLOCK_SIDE * BLOCK_SIDE) as usize],
    /// How often its tiles are stamped in all.
    marks: u32,
}

impl Block {
    const BLANK: Self = Self {
        holders: [Tally::NOBODY; _],
        tallies: [Tally { units: 0, anchored: 0, team_sum: 0 }; _],
        marks: 0,
    };
}

/// The sum of all stamps, in blocks that exist only where a unit stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    bounds: Area,
    /// For each layer, the number of the block for each part of the map.
    layers: Vec<Vec<u32>>,
    /// The first stays blank, and serves wherever nobody stands.
    blocks: Vec<Block>,
    spare_blocks: Vec<u32>,
}

impl Standing {
    pub fn new(bounds: Area) -> Self {
        Self { bounds, blocks: vec![Block::BLANK], ..Self::default() }
    }

    /// Makes room for this many units to stand, as thinly spread as armies usually are.
    pub fn reserve(&mut self, units: usize) {
        self.blocks.reserve((units / 4).saturating_sub(self.blocks.len()));
        self.spare_blocks.reserve(self.blocks.capacity() - self.spare_blocks.len());
    }

    #[inline]
    pub fn at(&self, tile: Tile, layer: Layer, allies: TeamSet) -> Occupancy {
        self.on(Some(layer)).at(tile, allies)
    }

    /// The stamps that a body of this layer meets.
    #[inline]
    pub fn on(&self, layer: Option<Layer>) -> Stamps<'_> {
        let numbers = layer.and_then(|layer| self.layers.get(usize::from(layer.0)));
        Stamps {
            bounds: self.bounds,
            numbers: numbers.map_or(&[], Vec::as_slice),
            blocks: &self.blocks,
        }
    }

    /// Puts `new` in the place of a unit's `current` stamp.
    #[inline]
    pub fn restamp(&mut self, current: &mut Option<Stamp>, new: Option<Stamp>) {
        if *current != new {
            if let Some(old) = std::mem::replace(current, new) {
                self.count(old, -1);
            }
            if let Some(new) = new {
                self.count(new, 1);
            }
        }
    }

    fn count(&mut self, stamp: Stamp, sign: i8) {
        let (layer, reach) = (usize::from(stamp.layer.0), stamp.radius + STAMP_MARGIN);
        if self.layers.get(layer).is_none_or(Vec::is_empty) {
            let blocks = self.bounds.coarsened(BLOCK_SIDE);
            self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
            self.layers[layer] = vec![0; (blocks.width * blocks.height) as usize];
        }
        // Only these have their centres in the stamp's square, or hold its centre.
        let area = Area::around(stamp.centre, (reach - 0.5).max(0.0));
        let own = Tile::containing(stamp.centre);
        area.tiles().for_each(|tile| {
            if (tile == own) | (tile.centre().distance_squared(stamp.centre) < reach * reach) {
                self.count_on(tile, stamp, sign);
            }
        });
    }

    #[inline(always)]
    fn count_on(&mut self, tile: Tile, stamp: Stamp, sign: i8) {
        let Some((part, cell)) = address(self.bounds, tile) else { return };
        let number = &mut self.layers[usize::from(stamp.layer.0)][part];
        if *number == 0 {
            *number = self.spare_blocks.pop().unwrap_or_else(|| {
                self.blocks.push(Block::BLANK);
                self.blocks.len() as u32 - 1
            });
        }
        let Block { holders, tallies, marks } = &mut self.blocks[*number as usize];
        let Tally { units, anchored, team_sum } = &mut tallies[cell];
        *units = units.wrapping_add_signed(sign);
        *anchored = anchored.wrapping_add_signed(sign * i8::from(stamp.anchored));
        *team_sum = team_sum.wrapping_add_signed(i16::from(sign) * i16::from(stamp.team.number()));
        holders[cell] = tallies[cell].holder();
        *marks = marks.wrapping_add_signed(sign.into());
        if *marks == 0 {
            self.spare_blocks.push(std::mem::take(number));
        }
    }
}

/// The stamps of one layer.
#[derive(Clone, Copy)]
pub(crate) struct Stamps<'a> {
    bounds: Area,
    numbers: &'a [u32],
    blocks: &'a [Block],
}

impl Stamps<'_> {
    #[inline(always)]
    pub fn at(&self, tile: Tile, allies: TeamSet) -> Occupancy {
        let Some((part, cell)) = address(self.bounds, tile) else { return Occupancy::Free };
        let Some(&number) = self.numbers.get(part) else { return Occupancy::Free };
        let holder = self.blocks[number as usize].holders[cell];
        // With `&`, as in a crowd a branch on either alone would be mispredicted at every other tile.
        let yields = (holder < Tally::ANCHORED) & (allies.bits() >> (holder % 64) & 1 == 1);
        let taken = select_unpredictable(yields, Occupancy::Friends, Occupancy::Immovable);
        select_unpredictable(holder == Tally::NOBODY, Occupancy::Free, taken)
    }
}

/// A tile's block, and its cell in that.
#[inline(always)]
fn address(bounds: Area, tile: Tile) -> Option<(usize, usize)> {
    const SIDE: usize = BLOCK_SIDE as usize;
    let (x, y, width) = (tile.x as usize, tile.y as usize, bounds.width as usize);
    (x < width && y < bounds.height as usize)
        .then(|| (y / SIDE * width.div_ceil(SIDE) + x / SIDE, y % SIDE * SIDE + x % SIDE))
}

/// The layer on which others bump into a body. A structure on the ground is a wall instead.
#[inline]
pub(crate) fn solid_layer(body: &Body) -> Option<Layer> {
    body.layer.filter(|_| !body.structure || body.flying)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Team 1's view of a tile, from the stamps themselves. All of another team are anchored.
    fn by_brute_force(stamps: &[Option<Stamp>], tile: Tile, layer: Layer) -> Occupancy {
        let covers = |stamp: &&Stamp| {
            stamp.layer == layer
                && (Tile::containing(stamp.centre) == tile
                    || tile.centre().distance(stamp.centre) < stamp.radius + STAMP_MARGIN)
        };
        match stamps.iter().flatten().filter(covers).map(|stamp| stamp.anchored).max() {
            None => Occupancy::Free,
            Some(false) => Occupancy::Friends,
            Some(true) => Occupancy::Immovable,
        }
    }

    #[test]
    fn stamps_that_come_and_go_add_up_and_their_blocks_are_reused() {
        let (bounds, home) = (Area::new(0, 0, 45, 37), Team::new(1));
        let (mut standing, mut stamps) = (Standing::new(bounds), [None; 4]);
        let mut random = fastrand::Rng::with_seed(1);
        for turn in 0..300 {
            let team = Team::new(random.u8(1..=2));
            let stamp = Stamp {
                centre: Vec2::new(45.0 * random.f32(), 37.0 * random.f32()),
                radius: 0.1 + 2.5 * random.f32(),
                layer: Layer(random.u8(..2)),
                team,
                anchored: team != home,
            };
            standing.restamp(&mut stamps[random.usize(..4)], (turn % 5 > 0).then_some(stamp));
            for (tile, layer) in bounds.tiles().flat_map(|at| [0, 1].map(|on| (at, Layer(on)))) {
                let found = standing.at(tile, layer, TeamSet::NONE.with(home, true));
                assert_eq!(found, by_brute_force(&stamps, tile, layer), "{tile:?}, turn {turn}");
            }
        }
        // A stamp lies on four blocks at most.
        assert!(standing.blocks.len() <= 1 + 4 * stamps.len());
    }
}
