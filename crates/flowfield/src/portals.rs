//! The coarse graph of a map: the openings between sectors, and the costs from one to the next.

use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile};

use crate::ground::{Ground, Place, STEPS, STRAIGHT, TileSet};
use crate::route::RouteSearch;
use crate::sweep::costs_within;
use crate::{Field, route};

/// A step from one sector into the next, which stands for a whole opening between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Portal {
    /// The last tile of the sector that is left.
    pub from: Tile,
    /// The first tile of the sector that is entered.
    pub to: Tile,
}

impl Portal {
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// A number that both directions share.
    pub(crate) fn opening(self) -> u32 {
        ((self.from.y + self.to.y) as u32) << 16 | (self.from.x + self.to.x) as u32
    }
}

#[derive(Clone, Debug, Default)]
struct Room {
    pieces: SmallVec<[TileSet; 1]>,
    entrances: SmallVec<[NodeIndex; 4]>,
}

/// The portals of one map. An edge crosses a sector, from a portal into it to a portal out of it.
///
/// All edges that leave a portal are made together, so their order depends on the map alone and
/// not on the edits that led to it.
#[derive(Clone, Debug)]
pub struct PortalGraph {
    graph: StableDiGraph<Portal, u32>,
    bounds: Area,
    rooms_across: usize,
    rooms: Vec<Room>,
}

impl PortalGraph {
    /// Takes time in proportion to the map.
    pub fn new(costs: &CostMap) -> Self {
        let sectors = costs.bounds().coarsened(SECTOR_SIDE);
        let mut graph = Self {
            graph: StableDiGraph::default(),
            bounds: costs.bounds(),
            rooms_across: sectors.width as usize,
            rooms: vec![Room::default(); (sectors.width * sectors.height) as usize],
        };
        graph.update(costs, costs.bounds());
        graph
    }

    /// Rebuilds the sectors that an edit within `area` touches.
    pub fn update(&mut self, costs: &CostMap, area: Area) {
        let touched =
            Place::under(area.intersection(self.bounds).grown(1).intersection(self.bounds));
        touched.clone().for_each(|place| self.find_entrances(costs, place));
        touched.for_each(|place| self.link(costs, place));
    }

    /// One portal for each opening, in no fixed order.
    pub fn portals(&self) -> impl Iterator<Item = Portal> {
        self.graph.node_weights().copied().filter(|portal| portal.from < portal.to)
    }

    /// The portals on a short way between two tiles, in order, or `None` if there is no way.
    pub fn route(&self, costs: &CostMap, start: Tile, goal: Tile) -> Option<Vec<Portal>> {
        costs.connected(start, goal).then_some(())?;
        let world = route::World { costs, graph: self, field: &Field::new(goal) };
        let mut search = RouteSearch::new(&world, start);
        search.advance(&world, u32::MAX);
        search.route()
    }

    /// The piece of its sector that an open tile lies in.
    pub(crate) fn piece(&self, tile: Tile) -> Option<TileSet> {
        self.room_at(tile)?.pieces.iter().find(|piece| piece.contains(tile)).copied()
    }

    /// The portals out of the sector that holds a tile.
    pub(crate) fn exits(&self, tile: Tile) -> impl Iterator<Item = Portal> {
        let entrances = self.room_at(tile).map_or(&[][..], |room| &room.entrances);
        entrances.iter().map(|&node| self.graph[node].reversed())
    }

    /// The portals that can follow one, each with the cost from one's `to` to the other's.
    #[inline]
    pub(crate) fn onwards(&self, portal: Portal, mut visit: impl FnMut(Portal, u32)) {
        if let Some(node) = self.node(portal) {
            for edge in self.graph.edges(node) {
                visit(self.graph[edge.target()], *edge.weight());
            }
        }
    }

    #[inline]
    fn node(&self, portal: Portal) -> Option<NodeIndex> {
        self.room_at(portal.to)?.entrances.iter().copied().find(|&node| self.graph[node] == portal)
    }

    #[inline]
    fn room_at(&self, tile: Tile) -> Option<&Room> {
        self.bounds.contains(tile).then(|| &self.rooms[self.slot(Place::of(tile))])
    }

    #[inline]
    fn slot(&self, place: Place) -> usize {
        place.row as usize * self.rooms_across + place.column as usize
    }

    /// Portals that stay keep their nodes, and so their edges from untouched sectors.
    fn find_entrances(&mut self, costs: &CostMap, place: Place) {
        let mut entrances = SmallVec::new();
        for step in &STEPS[..4] {
            for portal in openings(costs, place.area(), *step) {
                entrances.push(self.node(portal).unwrap_or_else(|| self.graph.add_node(portal)));
            }
        }
        let (slot, pieces) = (self.slot(place), Ground::of(costs, place).pieces());
        let old = std::mem::replace(&mut self.rooms[slot], Room { pieces, entrances });
        for node in old.entrances {
            if self.rooms[slot].entrances.contains(&node) {
                while let Some(edge) = self.graph.edges(node).next().map(|edge| edge.id()) {
                    self.graph.remove_edge(edge);
                }
            } else {
                self.graph.remove_node(node);
            }
        }
    }

    fn link(&mut self, costs: &CostMap, place: Place) {
        let (ground, entrances) =
            (Ground::of(costs, place), &self.rooms[self.slot(place)].entrances);
        for &way_back in entrances {
            let exit = self.graph[way_back].reversed();
            // The neighbour lacks the portal if it has an edit that is still to be reported.
            let Some(exit_node) = self.node(exit) else { continue };
            let cost_to_exit = costs_within(&ground, exit.from);
            let crossing = u32::from(STRAIGHT) * u32::from(costs.weight(exit.from));
            for &entrance in entrances.iter().filter(|&&entrance| entrance != way_back) {
                if let Some(cost) = cost_to_exit(self.graph[entrance].to) {
                    self.graph.add_edge(entrance, exit_node, cost + crossing);
                }
            }
        }
    }
}

/// A portal into `sector` for each opening in one of its sides: the cheapest crossing, and of those
/// the nearest to the opening's middle.
fn openings(
    costs: &CostMap,
    sector: Area,
    (across, down): (i32, i32),
) -> impl Iterator<Item = Portal> {
    let last = SECTOR_SIDE - 1;
    let crossing = move |along: i32| {
        let to = match across {
            0 => sector.first().offset(along, down.max(0) * last),
            _ => sector.first().offset(across.max(0) * last, along),
        };
        Portal { from: to.offset(across, down), to }
    };
    let weights =
        move |along| [crossing(along).from, crossing(along).to].map(|tile| costs.weight(tile));
    let is_open = move |along: &i32| !weights(*along).contains(&0);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..SECTOR_SIDE).find(is_open)?;
        end = (start..SECTOR_SIDE).find(|along| !is_open(along)).unwrap_or(SECTOR_SIDE);
        let rank = |&along: &i32| {
            (weights(along).map(u16::from).iter().sum::<u16>(), (2 * along + 1 - start - end).abs())
        };
        (start..end).min_by_key(rank).map(crossing)
    })
}
