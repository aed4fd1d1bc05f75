//! The coarse graph of a map: the openings between sectors, and the costs from one to the next.

use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::{Area, CostMap, SECTOR_SIDE, Tile, TileSet};

use crate::ground::{Ground, Place, STEPS, STRAIGHT, within_sector};
use crate::route::RouteSearch;
use crate::spares::Spares;
use crate::sweep::costs_within;
use crate::{Field, route};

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
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// A number that both directions share.
    pub(crate) fn opening(self) -> u32 {
        ((self.from.y + self.to.y) as u32) << 16 | (self.from.x + self.to.x) as u32
    }
}

/// Where a portal stood in the graph. It saves a look-up if it is right, and does no harm if not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint(NodeIndex);

#[derive(Clone, Debug, Default)]
struct Room {
    pieces: SmallVec<[TileSet; 2]>,
    entrances: SmallVec<[NodeIndex; 6]>,
    /// Whether the edges from its entrances are up to date.
    is_linked: bool,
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
        let edited = area.intersection(self.bounds);
        for place in Place::under(edited) {
            let slot = self.slot(place);
            let room = &mut self.rooms[slot];
            (room.pieces, room.is_linked) =
                (costs.open_in_sector(place.area().first()).pieces().collect(), false);
        }
        // Portals join pieces, so those of the sectors on all four sides may change too.
        let own = edited.coarsened(SECTOR_SIDE);
        let touched =
            Place::under(edited.grown(SECTOR_SIDE).intersection(self.bounds)).filter(|place| {
                own.contains(Tile::new(place.column as i32, own.y))
                    || own.contains(Tile::new(own.x, place.row as i32))
            });
        touched.clone().for_each(|place| self.find_entrances(costs, place));
        touched.for_each(|place| self.link(costs, place));
    }

    /// One portal for each two pieces of sectors that touch, in no fixed order.
    pub fn portals(&self) -> impl Iterator<Item = Portal> {
        self.graph.node_weights().copied().filter(|portal| portal.from < portal.to)
    }

    /// Every tile of a short way between two tiles, both included, or `None` if there is no way.
    ///
    /// It is the best way through the sectors that the portals lead through. The graph must be up to
    /// date with `costs`.
    pub fn route(&self, costs: &CostMap, start: Tile, goal: Tile) -> Option<Vec<Tile>> {
        costs.connected(start, goal).then_some(())?;
        let mut field = Field::new(goal);
        let world = route::World { costs, graph: self, field: &field };
        let (mut search, spares) = (RouteSearch::default(), Spares::default());
        search.begin(&world, start);
        search.advance(&world, u32::MAX);
        for tile in search.route()? {
            field.admit(self.bounds, tile, self.piece(tile)?, &spares);
        }
        while field.sweep_next(costs).is_some() {}
        field.is_ready(start).then(|| field.route(costs, start).collect())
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

    /// A tile of each piece that a tile's own piece opens on.
    pub(crate) fn pieces_beside(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let own = self.piece(tile).unwrap_or_default();
        self.exits(tile).filter(move |exit| own.contains(exit.from)).map(|exit| exit.to)
    }

    /// The portals that can follow one, each with the cost from one's `to` to the other's.
    #[inline]
    pub(crate) fn onwards(
        &self,
        portal: Portal,
        Hint(hint): Hint,
        mut visit: impl FnMut(Portal, Hint, u32),
    ) {
        let is_right = self.graph.node_weight(hint) == Some(&portal);
        if let Some(node) = if is_right { Some(hint) } else { self.node(portal) } {
            for edge in self.graph.edges(node) {
                visit(self.graph[edge.target()], Hint(edge.target()), *edge.weight());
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
            for portal in self.portals_into(costs, place.area(), *step) {
                entrances.push(self.node(portal).unwrap_or_else(|| {
                    self.unlink(portal);
                    self.graph.add_node(portal)
                }));
            }
        }
        let slot = self.slot(place);
        for node in std::mem::replace(&mut self.rooms[slot].entrances, entrances) {
            if !self.rooms[slot].entrances.contains(&node) {
                self.unlink(self.graph[node]);
                self.graph.remove_node(node);
            }
        }
    }

    /// Notes that a portal comes or goes, so that the sectors on both its sides need new edges.
    fn unlink(&mut self, portal: Portal) {
        for slot in [portal.from, portal.to].map(|tile| self.slot(Place::of(tile))) {
            self.rooms[slot].is_linked = false;
        }
    }

    fn link(&mut self, costs: &CostMap, place: Place) {
        let slot = self.slot(place);
        if std::mem::replace(&mut self.rooms[slot].is_linked, true) {
            return;
        }
        for &node in &self.rooms[slot].entrances {
            while let Some(edge) = self.graph.edges(node).next().map(|edge| edge.id()) {
                self.graph.remove_edge(edge);
            }
        }
        let (ground, entrances) = (Ground::of(costs, place), &self.rooms[slot].entrances);
        let mut edges = SmallVec::<[_; 32]>::new();
        for &way_back in entrances {
            let exit = self.graph[way_back].reversed();
            // The neighbour lacks the portal if it has an edit that is still to be reported.
            let Some(exit_node) = self.node(exit) else { continue };
            let cost_to_exit = costs_within(&ground, exit.from);
            let crossing = u32::from(STRAIGHT) * u32::from(costs.weight(exit.from));
            for &entrance in entrances.iter().filter(|&&entrance| entrance != way_back) {
                let cost = cost_to_exit(self.graph[entrance].to);
                edges.extend(cost.map(|cost| (entrance, exit_node, cost + crossing)));
            }
        }
        // A search reads one portal's edges together, so they should lie together.
        edges.sort_by_key(|&(entrance, ..)| entrance);
        for (entrance, exit, cost) in edges {
            self.graph.add_edge(entrance, exit, cost);
        }
    }

    /// A portal for each two pieces that touch across one side of a sector: their cheapest
    /// crossing, and of those the nearest to the middle of all.
    fn portals_into(
        &self,
        costs: &CostMap,
        sector: Area,
        (across, down): (i32, i32),
    ) -> SmallVec<[Portal; 4]> {
        let last = SECTOR_SIDE - 1;
        let crossing = |along: i32| {
            let to = match across {
                0 => sector.first().offset(along, down.max(0) * last),
                _ => sector.first().offset(across.max(0) * last, along),
            };
            Portal { from: to.offset(across, down), to }
        };
        let best = |crossings: u16| {
            let twice_middle = (crossings.checked_ilog2()? + crossings.trailing_zeros()) as i32;
            let rank = |&along: &i32| {
                let Portal { from, to } = crossing(along);
                let weight = u16::from(costs.weight(from)) + u16::from(costs.weight(to));
                (weight, (2 * along).abs_diff(twice_middle))
            };
            (0..SECTOR_SIDE)
                .filter(|along| crossings >> along & 1 == 1)
                .min_by_key(rank)
                .map(crossing)
        };
        // The tiles that each piece of a sector has on the border, given with a tile of that.
        let borders = |tile: Tile| {
            let (x, y) = within_sector(tile);
            let pieces = self.room_at(tile).map_or(&[][..], |room| &room.pieces);
            pieces.iter().map(move |piece| if across == 0 { piece.0[y] } else { piece.column(x) })
        };
        let Portal { from, to } = crossing(0);
        let touching = borders(to).flat_map(|own| borders(from).map(move |other| own & other));
        touching.filter_map(best).collect()
    }
}
