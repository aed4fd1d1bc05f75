//! Narrow places between wide ones.
//!
//! Basins grow from the tiles farthest from any wall. Where two meet in a place much narrower
//! than either, that is a chokepoint; otherwise they merge.

use std::collections::VecDeque;

use glam::Vec2;
use warband_grid::{NavLayer, Tile};

use crate::shapes::{sides, single};

/// How much more clearance than at a chokepoint there must be on both its sides.
const WIDENING: u8 = 2;
/// A place with more clearance than this is never narrow.
const ROOMY: u8 = 5;

/// A narrow way between two wider places.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chokepoint {
    /// The shortest line across it, from wall to wall.
    pub ends: [Vec2; 2],
}

impl Chokepoint {
    /// In tiles.
    pub fn width(self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// The middle of the gap.
    pub fn centre(self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    fn through(nav_layer: &NavLayer, tile: Tile) -> Self {
        let wall = |x: i32, y: i32| {
            let open = (1..).take_while(|step| nav_layer.is_open(tile.offset(step * x, step * y)));
            tile.centre() + Vec2::new(x as f32, y as f32) * (open.count() as f32 + 0.5)
        };
        let lines = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| [wall(x, y), wall(-x, -y)]);
        let shorter =
            |best: Self, next: Self| if next.width() < best.width() { next } else { best };
        lines.map(|ends| Self { ends }).into_iter().fold(Self { ends: lines[0] }, shorter)
    }
}

/// The gaps of up to 10 tiles that join wider places.
pub fn chokepoints(nav_layer: &NavLayer) -> Vec<Chokepoint> {
    let mut levels = vec![Vec::new(); usize::from(u8::MAX) + 1];
    for tile in nav_layer.nodes().bounds().tiles().filter(|&tile| nav_layer.is_open(tile)) {
        levels[usize::from(nav_layer.clearance(tile))].push(tile);
    }
    let bordered = nav_layer.nodes().bounds().grown(1);
    let cells = vec![Cell::default(); (bordered.width * bordered.height) as usize];
    let mut flood = Flood { nav_layer, cells, basins: Vec::new(), found: Vec::new() };
    for level in levels.iter().rev() {
        // Growing outwards from the shores makes basins meet in the middle of a corridor.
        let is_on_shore =
            |tile: &Tile| sides(*tile).iter().any(|&side| flood.cell(side).basin.is_some());
        let shore = level.iter().copied().filter(is_on_shore).collect();
        flood.spread(shore);
        level.iter().for_each(|&tile| flood.spread([tile].into()));
    }
    flood.found
}

#[derive(Clone, Copy, Default)]
struct Cell {
    basin: Option<u32>,
    /// Whether it is on or near the border between two basins that has its chokepoint already.
    claimed: bool,
}

struct Basin {
    merged_into: u32,
    widest: u8,
}

struct Flood<'a> {
    nav_layer: &'a NavLayer,
    cells: Vec<Cell>,
    basins: Vec<Basin>,
    found: Vec<Chokepoint>,
}

impl Flood<'_> {
    fn cell(&mut self, tile: Tile) -> &mut Cell {
        let stride = self.nav_layer.nodes().bounds().width + 2;
        &mut self.cells[((tile.y + 1) * stride + tile.x + 1) as usize]
    }

    fn root(&mut self, mut basin: u32) -> u32 {
        while let parent = self.basins[basin as usize].merged_into
            && parent != basin
        {
            self.basins[basin as usize].merged_into = self.basins[parent as usize].merged_into;
            basin = parent;
        }
        basin
    }

    /// Floods these tiles, and those of the same clearance that join them.
    fn spread(&mut self, mut queue: VecDeque<Tile>) {
        let nav_layer = self.nav_layer;
        while let Some(tile) = queue.pop_front() {
            if self.cell(tile).basin.is_none() {
                self.join(tile);
                let is_level =
                    |&side: &Tile| nav_layer.clearance(side) == nav_layer.clearance(tile);
                queue.extend(sides(tile).into_iter().filter(is_level));
            }
        }
    }

    fn join(&mut self, tile: Tile) {
        let clearance = self.nav_layer.clearance(tile);
        let mut own: Option<u32> = None;
        for side in sides(tile) {
            let Some(other) = self.cell(side).basin.map(|basin| self.root(basin)) else { continue };
            let mut pair = [*own.get_or_insert(other), other];
            pair.sort_by_key(|&basin| self.basins[basin as usize].widest);
            let [lesser, greater] = pair;
            if lesser == greater {
                continue;
            }
            if clearance > ROOMY || self.basins[lesser as usize].widest < clearance + WIDENING {
                self.basins[lesser as usize].merged_into = greater;
                own = Some(greater);
            } else {
                self.mark_border(tile, clearance);
            }
        }
        let own = own.unwrap_or_else(|| {
            self.basins.push(Basin { merged_into: self.basins.len() as u32, widest: clearance });
            self.basins.len() as u32 - 1
        });
        self.cell(tile).basin = Some(own);
    }

    fn mark_border(&mut self, tile: Tile, clearance: u8) {
        if !self.cell(tile).claimed {
            self.found.push(Chokepoint::through(self.nav_layer, tile));
        }
        let near =
            single(tile).grown(clearance.into()).intersection(self.nav_layer.nodes().bounds());
        near.tiles().for_each(|tile| self.cell(tile).claimed = true);
    }
}
