//! Which rooms of a portal graph have been paid for.
//!
//! A room is made when a search first comes to it, and that search is charged for it. The rooms are
//! a cache, but the chart is state: the work counted is then the same after a load or a rollback.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile, TileSet};

use crate::PortalGraph;
use crate::ground::Place;
use crate::room::Room;

/// The work of making a room, and more for each of its portals.
const ROOM_WORK: [u32; 2] = [200, 250];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Chart {
    /// A bit for each sector, row by row. Those beyond its end are clear.
    Part(Vec<u64>),
    Whole,
}

impl Default for Chart {
    fn default() -> Self {
        Self::Part(Vec::new())
    }
}

impl Chart {
    pub fn holds(&self, bounds: Area, place: Place) -> bool {
        let (word, bit) = address(bounds, place);
        match self {
            Self::Part(words) => words.get(word).is_some_and(|word| word & bit != 0),
            Self::Whole => true,
        }
    }

    pub fn add(&mut self, bounds: Area, place: Place) {
        if let Self::Part(words) = self {
            let (word, bit) = address(bounds, place);
            words.resize(words.len().max(word + 1), 0);
            words[word] |= bit;
        }
    }
}

#[inline]
fn address(bounds: Area, place: Place) -> (usize, u64) {
    let number = place.row * (bounds.width as u32).div_ceil(SECTOR_SIDE as u32) + place.column;
    ((number / u64::BITS) as usize, 1 << (number % u64::BITS))
}

/// One job's way to the rooms. Jobs run side by side, so each pays for all that were new as they began.
pub(crate) struct Survey<'a> {
    pub costs: &'a CostMap,
    graph: &'a PortalGraph,
    chart: &'a Chart,
    found: RefCell<(Chart, Vec<Place>)>,
    unpaid: Cell<u32>,
}

impl<'a> Survey<'a> {
    pub fn new(costs: &'a CostMap, graph: &'a PortalGraph, chart: &'a Chart) -> Self {
        Self { costs, graph, chart, found: RefCell::default(), unpaid: Cell::new(0) }
    }

    /// The room that holds a tile of the map.
    #[inline]
    pub fn room(&self, tile: Tile) -> &'a Room {
        let (bounds, place) = (self.costs.bounds(), Place::of(tile));
        let room = self.graph.room(self.costs, place);
        if !self.chart.holds(bounds, place) {
            let (chart, places) = &mut *self.found.borrow_mut();
            if !chart.holds(bounds, place) {
                chart.add(bounds, place);
                places.push(place);
                self.unpaid.update(|it| it + ROOM_WORK[0] + ROOM_WORK[1] * room.exits.len() as u32);
            }
        }
        room
    }

    /// The piece that a tile of the map lies in. No room is made for that alone.
    pub fn piece(&self, tile: Tile) -> TileSet {
        let place = Place::of(tile);
        if self.chart.holds(self.costs.bounds(), place) {
            return self.graph.room(self.costs, place).piece(tile);
        }
        let mut pieces = self.costs.open_in_sector(place.area().first()).pieces();
        pieces.find(|piece| piece.contains(tile)).unwrap_or_default()
    }

    /// The work on new rooms since this was last called.
    #[inline]
    pub fn take_work(&self) -> u32 {
        self.unpaid.take()
    }

    /// Where it found new rooms.
    pub fn into_found(self) -> Vec<Place> {
        self.found.into_inner().1
    }
}
