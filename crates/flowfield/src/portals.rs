//! The coarse graph of a map: the openings between sectors, and the costs from one to the next.

use std::sync::{Arc, OnceLock};

use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile};

use crate::chart::{Chart, Survey};
use crate::ground::Place;
use crate::room::Room;
use crate::route::RouteSearch;
use crate::spares::Spares;
use crate::{Field, Portal};

/// Sectors to a side of a page.
const PAGE_SIDE: usize = 4;

type Page = [OnceLock<Room>; PAGE_SIDE * PAGE_SIDE];

/// The portals of one map. An edge crosses a sector, from a portal into it to a portal out of it.
///
/// It depends on the map alone, and not on the edits that led to it. Clones share all but the parts
/// in which one of them is updated.
#[derive(Clone, Debug)]
pub struct PortalGraph {
    bounds: Area,
    pages_across: usize,
    /// A page, and a room in it, is made when it is first asked for.
    pages: Vec<OnceLock<Arc<Page>>>,
}

impl PortalGraph {
    /// Takes time in proportion to the map.
    pub fn new(costs: &CostMap) -> Self {
        let graph = Self::blank(costs.bounds());
        Place::under(costs.bounds()).for_each(|place| _ = graph.room(costs, place));
        graph
    }

    /// Rebuilds the sectors that an edit within `area` touches.
    pub fn update(&mut self, costs: &CostMap, area: Area) {
        // Portals join pieces, so those of the sectors on all four sides may change too.
        let edited = area.intersection(self.bounds);
        let own = edited.coarsened(SECTOR_SIDE);
        let is_in_line = |place: &Place| {
            own.contains(Tile::new(place.column as i32, own.y))
                || own.contains(Tile::new(own.x, place.row as i32))
        };
        let near = Place::under(edited.grown(SECTOR_SIDE).intersection(self.bounds));
        for place in near.filter(is_in_line) {
            let (page, within) = self.address(place);
            let page = self.pages[page].get_mut().map(Arc::make_mut);
            if let Some(room) = page.and_then(|page| page[within].get_mut()) {
                *room = Room::new(costs, place);
            }
        }
    }

    /// One portal for each two pieces of sectors that touch, in no fixed order.
    pub fn portals(&self) -> impl Iterator<Item = Portal> {
        let pages = self.pages.iter().filter_map(OnceLock::get);
        let rooms = pages.flat_map(|page| page.iter().filter_map(OnceLock::get));
        rooms.flat_map(|room| &room.exits).copied().filter(|portal| portal.from < portal.to)
    }

    /// Every tile of a short way between two tiles, both included, or `None` if there is no way.
    ///
    /// It is the best way through the sectors that the portals lead through. The graph must be up to
    /// date with `costs`.
    pub fn route(&self, costs: &CostMap, start: Tile, goal: Tile) -> Option<Vec<Tile>> {
        costs.connected(start, goal).then_some(())?;
        let (mut field, survey) = (Field::new(goal), Survey::new(costs, self, &Chart::Whole));
        let (mut search, spares) = (RouteSearch::default(), Spares::default());
        search.begin(&survey, &field, start);
        search.advance(&survey, &field, u32::MAX);
        for tile in search.route()? {
            field.admit(self.bounds, tile, survey.piece(tile), &spares);
        }
        while field.sweep_next(costs).is_some() {}
        field.is_ready(start).then(|| field.route(costs, start).collect())
    }

    /// One with no room made yet.
    pub(crate) fn blank(bounds: Area) -> Self {
        let pages = bounds.coarsened(SECTOR_SIDE * PAGE_SIDE as i32);
        let (pages_across, count) = (pages.width as usize, (pages.width * pages.height) as usize);
        Self { bounds, pages_across, pages: vec![OnceLock::new(); count] }
    }

    /// The room at a place of the map.
    #[inline]
    pub(crate) fn room(&self, costs: &CostMap, place: Place) -> &Room {
        let (page, within) = self.address(place);
        self.pages[page].get_or_init(Arc::default)[within].get_or_init(|| Room::new(costs, place))
    }

    #[inline]
    fn address(&self, place: Place) -> (usize, usize) {
        let (x, y) = (place.column as usize, place.row as usize);
        (
            y / PAGE_SIDE * self.pages_across + x / PAGE_SIDE,
            y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE,
        )
    }
}
