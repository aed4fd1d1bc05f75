//! The tiles on which units stand still. Fields ignore units, but A* and detours ask here.

use std::hint::select_unpredictable;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Layer, Team, TeamSet};
use warband_units::{Key, World};

use crate::gait::collides;
use crate::mover::Mover;

const BLOCK_SIDE: i32 = 16;
/// A unit marks the tiles whose centres are this near its edge, since no other could stand there.
const MARGIN: f32 = 0.35;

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

type Block = [Tally; (BLOCK_SIDE * BLOCK_SIDE) as usize];

/// The sum of all stamps, in blocks that exist only where a unit has stood.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    bounds: Area,
    layers: Vec<Vec<Option<Arc<Block>>>>,
}

impl Standing {
    pub fn new(bounds: Area) -> Self {
        Self { bounds, layers: Vec::new() }
    }

    #[inline]
    pub fn at(&self, tile: Tile, layer: Layer, allies: TeamSet) -> Occupancy {
        self.on(Some(layer)).at(tile, allies)
    }

    /// The stamps that a body of this layer meets.
    #[inline]
    pub fn on(&self, layer: Option<Layer>) -> Stamps<'_> {
        let blocks = layer.and_then(|layer| self.layers.get(usize::from(layer.0)));
        Stamps { bounds: self.bounds, blocks: blocks.map_or(&[], Vec::as_slice) }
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
        let (layer, reach) = (usize::from(stamp.layer.0), stamp.radius + MARGIN);
        let blocks = self.bounds.coarsened(BLOCK_SIDE);
        self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
        self.layers[layer].resize((blocks.width * blocks.height) as usize, None);
        for tile in Area::around(stamp.centre, reach).tiles() {
            let covered = tile == Tile::containing(stamp.centre)
                || tile.centre().distance_squared(stamp.centre) < reach * reach;
            if let Some((block, cell)) = address(self.bounds, tile).filter(|_| covered) {
                let block = self.layers[layer][block]
                    .get_or_insert_with(|| Arc::new([Tally::default(); _]));
                let tally = &mut Arc::make_mut(block)[cell];
                tally.units = tally.units.wrapping_add_signed(sign);
                tally.anchored =
                    tally.anchored.wrapping_add_signed(sign * i8::from(stamp.anchored));
                tally.team_sum = tally
                    .team_sum
                    .wrapping_add_signed(i16::from(sign) * i16::from(stamp.team.number()));
            }
        }
    }
}

/// The stamps of one layer.
#[derive(Clone, Copy)]
pub(crate) struct Stamps<'a> {
    bounds: Area,
    blocks: &'a [Option<Arc<Block>>],
}

impl Stamps<'_> {
    #[inline(always)]
    pub fn at(&self, tile: Tile, allies: TeamSet) -> Occupancy {
        let tally = address(self.bounds, tile)
            .and_then(|(block, cell)| Some(self.blocks.get(block)?.as_ref()?[cell]));
        let Some(Tally { units, anchored, team_sum }) = tally else { return Occupancy::Free };
        // With `&`, as in a crowd a branch on either alone would be mispredicted at every other tile.
        let team =
            if (units > 1) & (anchored == 0) { team_sum / u16::from(units) } else { team_sum };
        let yields = (anchored == 0) & (allies.bits() >> (team % 64) & 1 == 1);
        let taken = select_unpredictable(yields, Occupancy::Friends, Occupancy::Immovable);
        select_unpredictable(units == 0, Occupancy::Free, taken)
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

/// Brings the mark that a unit leaves for path searches up to date.
pub(crate) fn restamp(
    unit: impl Key,
    mover: &mut Mover,
    stands: bool,
    world: &World,
    standing: &mut Standing,
) {
    let (position, body) = (world.units.position[unit], &world.units.body[unit]);
    let stamp =
        body.layer.filter(|_| stands && body.on_map && collides(world, unit)).map(|layer| {
            // A unit that is only being jostled keeps its mark.
            let centre = mover
                .stamp
                .map(|stamp| stamp.centre)
                .filter(|centre| centre.distance_squared(position) < 0.04)
                .unwrap_or(position);
            Stamp {
                centre,
                radius: body.radius,
                layer,
                team: body.team,
                anchored: mover.anchored || body.speed == 0.0,
            }
        });
    standing.restamp(&mut mover.stamp, stamp);
}
