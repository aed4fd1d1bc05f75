//! Connected regions, kept in two levels so that an edit floods only the sectors it touches.
//!
//! Each sector labels its own connected *pieces*, and a union-find over the pieces makes regions.
//! No step cuts a blocked corner, so four neighbours connect exactly what eight do.

use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use crate::bit_plane::BitPlane;
use crate::raster::Raster;
use crate::{Area, SECTOR_SIDE, Tile};

/// Tiles share a region when a path joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(u32);

/// A piece's number within its sector, from 1. Blocked tiles have 0.
type Piece = u8;

#[derive(Clone, Debug, Default, PartialEq)]
struct Sector {
    pieces: Piece,
    /// Pairs of own and foreign pieces that touch: across the right edge, then the bottom edge.
    joins: [SmallVec<[(Piece, Piece); 4]>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pieces: Raster<Piece>,
    sector_bounds: Area,
    sectors: Vec<Sector>,
    /// Where each sector's pieces start in `region_of_piece`.
    first_piece: Vec<u32>,
    region_of_piece: Vec<u32>,
}

impl Regions {
    /// The regions of a map that is blocked all over.
    pub fn new(bounds: Area) -> Self {
        let sector_bounds = bounds.coarsened(SECTOR_SIDE);
        let count = (sector_bounds.width * sector_bounds.height) as usize;
        Self {
            pieces: Raster::new(bounds.width, bounds.height),
            sector_bounds,
            sectors: vec![Sector::default(); count],
            first_piece: vec![0; count + 1],
            region_of_piece: Vec::new(),
        }
    }

    #[inline]
    pub fn region(&self, tile: Tile) -> Option<RegionId> {
        let piece = self.pieces.get(tile).checked_sub(1)?;
        let sector = self.slot(Tile::new(tile.x / SECTOR_SIDE, tile.y / SECTOR_SIDE));
        Some(RegionId(self.region_of_piece[self.first_piece[sector] as usize + usize::from(piece)]))
    }

    pub fn update(&mut self, area: Area, open: &BitPlane) {
        let touched = area.coarsened(SECTOR_SIDE);
        let mut rejoin = false;
        for sector in touched.tiles() {
            let (slot, pieces) = (self.slot(sector), self.label(sector, open));
            rejoin |= std::mem::replace(&mut self.sectors[slot].pieces, pieces) != pieces;
        }
        // A sector keeps the joins across its right and bottom edges.
        let joined = Area::spanning(touched.first().offset(-1, -1), touched.last());
        for sector in joined.intersection(self.sector_bounds).tiles() {
            let (slot, joins) = (self.slot(sector), self.joins(sector));
            rejoin |= self.sectors[slot].joins != joins;
            self.sectors[slot].joins = joins;
        }
        if rejoin {
            self.join_pieces();
        }
    }

    /// Searches rings of sectors outwards, skipping those that hold nothing of the region.
    pub fn nearest(&self, target: Tile, region: Option<RegionId>) -> Option<Tile> {
        let last = self.pieces.bounds().last();
        let target = Tile::new(target.x.min(last.x).max(0), target.y.min(last.y).max(0));
        let wanted = |found: RegionId| region.is_none_or(|region| region == found);
        if self.region(target).is_some_and(wanted) {
            return Some(target);
        }
        let home = Area::spanning(target, target).coarsened(SECTOR_SIDE);
        // Equal distances go to the lowest tile, so that the answer depends on the map alone.
        let mut best: Option<(i64, Tile)> = None;
        for ring in 0..self.sector_bounds.width.max(self.sector_bounds.height) {
            let closest_possible = i64::from((ring - 1).max(0) * SECTOR_SIDE);
            if best.is_some_and(|(distance, _)| distance <= closest_possible.pow(2)) {
                break;
            }
            for sector in
                home.grown(ring).rim().filter(|&sector| self.sector_bounds.contains(sector))
            {
                let slot = self.slot(sector);
                let present = &self.region_of_piece
                    [self.first_piece[slot] as usize..self.first_piece[slot + 1] as usize];
                if present.iter().any(|&found| wanted(RegionId(found))) {
                    let tiles = self
                        .tiles_of(sector)
                        .tiles()
                        .filter(|&tile| self.region(tile).is_some_and(wanted));
                    best =
                        tiles.map(|tile| (tile.distance_squared(target), tile)).chain(best).min();
                }
            }
        }
        best.map(|(_, tile)| tile)
    }

    #[inline]
    fn slot(&self, sector: Tile) -> usize {
        (sector.y * self.sector_bounds.width + sector.x) as usize
    }

    fn tiles_of(&self, sector: Tile) -> Area {
        Area::new(sector.x * SECTOR_SIDE, sector.y * SECTOR_SIDE, SECTOR_SIDE, SECTOR_SIDE)
            .intersection(self.pieces.bounds())
    }

    /// Numbers the pieces of one sector, and returns how many it has.
    fn label(&mut self, sector: Tile, open: &BitPlane) -> Piece {
        let area = self.tiles_of(sector);
        let rows = (0..area.height).map(|y| area.first().offset(0, y));
        rows.clone().for_each(|row| self.pieces.run_mut(row, area.width).fill(0));
        open.sector(area.first()).pieces().fold(0, |count, piece| {
            for (row, bits) in rows.clone().zip(piece.0).filter(|&(_, bits)| bits != 0) {
                for (x, label) in self.pieces.run_mut(row, area.width).iter_mut().enumerate() {
                    *label |= (count + 1) * (bits >> x & 1) as Piece;
                }
            }
            count + 1
        })
    }

    fn joins(&self, sector: Tile) -> [SmallVec<[(Piece, Piece); 4]>; 2] {
        let area = self.tiles_of(sector);
        let right = Area { x: area.last().x, width: 1, ..area };
        let bottom = Area { y: area.last().y, height: 1, ..area };
        [(right, 1, 0), (bottom, 0, 1)].map(|(edge, across, down)| {
            let mut joins = SmallVec::new();
            for tile in edge.tiles() {
                let pair = (self.pieces.get(tile), self.pieces.get(tile.offset(across, down)));
                if pair.0 != 0 && pair.1 != 0 && !joins.contains(&pair) {
                    joins.push(pair);
                }
            }
            joins
        })
    }

    fn join_pieces(&mut self) {
        for (slot, sector) in self.sectors.iter().enumerate() {
            self.first_piece[slot + 1] = self.first_piece[slot] + u32::from(sector.pieces);
        }
        let number = |slot: usize, piece: Piece| self.first_piece[slot] + u32::from(piece) - 1;
        let mut sets = UnionFind::new(self.first_piece[self.sectors.len()] as usize);
        for (slot, sector) in self.sectors.iter().enumerate() {
            for (joins, step) in sector.joins.iter().zip([1, self.sector_bounds.width as usize]) {
                for &(own, foreign) in joins {
                    sets.union(number(slot, own), number(slot + step, foreign));
                }
            }
        }
        self.region_of_piece = sets.into_labeling();
    }
}
