//! One sector as the portal graph knows it: its pieces, its portals, and the costs between those.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{CostMap, SECTOR_SIDE, Tile, TileSet};

use crate::ground::{Ground, Place, STEPS, STRAIGHT, within_sector};
use crate::sweep::costs_within;

const NO_WAY: u32 = u32::MAX;

/// A step from one sector into the next, which stands for all ways between two of their pieces.
///
/// A *piece* is a set of tiles that are joined without leaving their sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Portal {
    /// The last tile of the sector that is left.
    pub from: Tile,
    /// The first tile of the sector that is entered.
    pub to: Tile,
}

impl Portal {
    /// A number that both directions share.
    pub(crate) fn opening(self) -> u32 {
        ((self.from.y + self.to.y) as u32) << 16 | (self.from.x + self.to.x) as u32
    }
}

/// It follows from the tiles of its sector and of the four beside it.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub exits: SmallVec<[Portal; 6]>,
    /// For one who has come in by each exit, the cost to beyond each.
    costs: SmallVec<[u32; 36]>,
    pieces: SmallVec<[TileSet; 2]>,
}

impl Room {
    pub fn new(costs: &CostMap, place: Place) -> Self {
        let (pieces, ground) = (pieces_at(costs, place.area().first()), Ground::of(costs, place));
        let exits = exits_from(costs, place, &pieces);
        let mut table = SmallVec::from_elem(NO_WAY, exits.len() * exits.len());
        for (out, exit) in exits.iter().enumerate() {
            let cost_to_exit = costs_within(&ground, exit.from);
            let crossing = u32::from(STRAIGHT) * u32::from(costs.weight(exit.from));
            for (back, entrance) in exits.iter().enumerate().filter(|&(back, _)| back != out) {
                let cost = cost_to_exit(entrance.from);
                table[back * exits.len() + out] = cost.map_or(NO_WAY, |cost| cost + crossing);
            }
        }
        Self { exits, costs: table, pieces }
    }

    /// The piece that a tile of the sector lies in. It is empty if that is blocked.
    pub fn piece(&self, tile: Tile) -> TileSet {
        self.pieces.iter().find(|piece| piece.contains(tile)).copied().unwrap_or_default()
    }

    /// A tile of each piece that a tile's own piece opens on.
    pub fn pieces_beside(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let own = self.piece(tile);
        self.exits.iter().filter(move |exit| own.contains(exit.from)).map(|exit| exit.to)
    }

    /// The portals that can follow one into it, each with the cost from one's `to` to the other's.
    #[inline]
    pub fn onwards(&self, entrance: Portal, mut visit: impl FnMut(Portal, u32)) {
        let way_back = Portal { from: entrance.to, to: entrance.from };
        let Some(back) = self.exits.iter().position(|&exit| exit == way_back) else { return };
        for (&exit, &cost) in self.exits.iter().zip(&self.costs[back * self.exits.len()..]) {
            if cost != NO_WAY {
                visit(exit, cost);
            }
        }
    }
}

/// One portal for each two pieces of sectors that touch, straight from a map.
#[doc(hidden)]
pub fn portals_of(costs: &CostMap) -> impl Iterator<Item = Portal> {
    let exits = |place: Place| exits_from(costs, place, &pieces_at(costs, place.area().first()));
    Place::under(costs.bounds()).flat_map(exits).filter(|portal| portal.from < portal.to)
}

fn pieces_at(costs: &CostMap, first: Tile) -> SmallVec<[TileSet; 2]> {
    costs.open_in_sector(first).pieces().collect()
}

/// A portal for each two pieces that touch across a side of a sector: their cheapest crossing, and
/// of those the nearest to the middle of all.
fn exits_from(costs: &CostMap, place: Place, pieces: &[TileSet]) -> SmallVec<[Portal; 6]> {
    let (first, last, mut exits) = (place.area().first(), SECTOR_SIDE - 1, SmallVec::new());
    for &(across, down) in STEPS[..4].iter().filter(|_| !pieces.is_empty()) {
        let crossing = |along: i32| {
            let from = match across {
                0 => first.offset(along, down.max(0) * last),
                _ => first.offset(across.max(0) * last, along),
            };
            Portal { from, to: from.offset(across, down) }
        };
        let best = |crossings: u16| {
            let twice_middle = (crossings.checked_ilog2()? + crossings.trailing_zeros()) as i32;
            let rank = |&along: &i32| {
                let Portal { from, to } = crossing(along);
                let weight = u16::from(costs.weight(from)) + u16::from(costs.weight(to));
                (weight, (2 * along).abs_diff(twice_middle))
            };
            let open = (0..SECTOR_SIDE).filter(|along| crossings >> along & 1 == 1);
            open.min_by_key(rank).map(crossing)
        };
        // The tiles that a piece has on the border, given with a tile of that.
        let border = |piece: &TileSet, tile: Tile| {
            let (x, y) = within_sector(tile);
            if across == 0 { piece.0[y] } else { piece.column(x) }
        };
        let Portal { from, to } = crossing(0);
        let beyond = pieces_at(costs, first.offset(across * SECTOR_SIDE, down * SECTOR_SIDE));
        for own in pieces.iter().map(|piece| border(piece, from)) {
            exits.extend(beyond.iter().filter_map(|other| best(own & border(other, to))));
        }
    }
    exits
}
