//! What a search knows of each tile, in pages that are added as it explores.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};

use crate::step::STEPS;

const SIDE: i32 = 16;
const PAGE_LEN: u32 = (SIDE * SIDE) as u32;
/// The first page stands in for all that are not there yet. Nothing on it is ever reached.
const BLANK: NodeId = 0;

/// For each place in a page and each of the [`STEPS`]: which of the page's links leads to the
/// neighbour, and the neighbour's place there. With this a page's edge needs no branch.
static NEIGHBOURS: [[(u8, u8); 8]; PAGE_LEN as usize] = {
    let mut table = [[(0, 0); 8]; PAGE_LEN as usize];
    let mut entry = 0;
    while entry < PAGE_LEN as usize * 8 {
        let (place, (across, down)) = ((entry / 8) as i32, STEPS[entry % 8]);
        let (x, y) = (place % SIDE + across + SIDE, place / SIDE + down + SIDE);
        let link = y / SIDE * 3 + x / SIDE;
        table[entry / 8][entry % 8] = (link as u8, (y % SIDE * SIDE + x % SIDE) as u8);
        entry += 1;
    }
    table
};

/// A page's number times [`PAGE_LEN`], plus the tile's place in it.
pub(crate) type NodeId = u32;

/// From the top: the cost so far, inverted so that 0 means unreached; whether it waits to be
/// expanded; and in three bits the step that led here.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Node(u64);

impl Node {
    const OPEN: u64 = 8;

    #[inline]
    pub fn opened(cost: u64, step: usize) -> Self {
        Self(!cost << 4 | Self::OPEN | step as u64)
    }

    #[inline]
    pub fn cost(self) -> u64 {
        !self.0 >> 4
    }

    #[inline]
    pub fn is_dearer_than(self, cost: u64) -> bool {
        self.0 < !cost << 4
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }

    #[inline]
    pub fn close(&mut self) {
        self.0 &= !Self::OPEN;
    }

    fn step_back(self) -> usize {
        const OPPOSITE: [usize; 8] = [3, 2, 1, 0, 5, 4, 7, 6];
        OPPOSITE[self.0 as usize % 8]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Page {
    first: Tile,
    /// The first ids of the 3 by 3 pages around, and padding that spares a bounds check.
    links: [NodeId; 16],
}

impl Page {
    #[inline(always)]
    fn neighbour(&self, id: NodeId, step: usize) -> NodeId {
        let (link, place) = NEIGHBOURS[(id % PAGE_LEN) as usize][step];
        self.links[usize::from(link % 16)] + NodeId::from(place)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Nodes {
    pages: Vec<Page>,
    nodes: Vec<Node>,
    /// Filled in from `pages` when it is needed.
    #[serde(skip)]
    page_at: FxHashMap<Tile, NodeId>,
}

impl Nodes {
    /// Forgets all but the page of `start`, which is put in its middle: most searches then need
    /// few others.
    pub fn reset(&mut self, start: Tile) -> NodeId {
        self.pages.resize(1, Page::default());
        self.nodes.resize(PAGE_LEN as usize, Node::default());
        self.page_at.clear();
        self.add_page(start.offset(-SIDE / 2, -SIDE / 2)) + (SIDE / 2 * SIDE + SIDE / 2) as u32
    }

    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline(always)]
    pub fn tile(&self, id: NodeId) -> Tile {
        let place = (id % PAGE_LEN) as i32;
        self.page(id).first.offset(place % SIDE, place / SIDE)
    }

    /// A bit for each of the [`STEPS`] that would better the node it leads to, given the cost
    /// after a diagonal and after a straight step.
    #[inline(always)]
    pub fn bettered(&self, id: NodeId, offers: [u64; 2]) -> u8 {
        let page = self.page(id);
        let betters = |step| self.get(page.neighbour(id, step)).is_dearer_than(offers[step / 4]);
        (0..8).rev().fold(0, |bits, step| bits + bits + u8::from(betters(step)))
    }

    /// The node at one of the [`STEPS`] from another. Its page is added if need be.
    #[inline(always)]
    pub fn neighbour(&mut self, id: NodeId, step: usize) -> NodeId {
        let neighbour = self.page(id).neighbour(id, step);
        if neighbour >= PAGE_LEN {
            return neighbour;
        }
        let (link, place) = NEIGHBOURS[(id % PAGE_LEN) as usize][step];
        self.add_page(page_beside(self.page(id).first, link.into())) + NodeId::from(place)
    }

    /// The tiles from the start to a node.
    pub fn path_to(&self, end: NodeId) -> Vec<Tile> {
        let back = std::iter::successors(Some(end), |&id| {
            let node = self.get(id);
            (node.cost() > 0).then(|| self.page(id).neighbour(id, node.step_back()))
        });
        let mut path = Vec::with_capacity(back.clone().count());
        path.extend(back.map(|id| self.tile(id)));
        path.reverse();
        path
    }

    /// Whether any tile of an area has been reached.
    pub fn any_reached(&self, area: Area) -> bool {
        self.pages.iter().zip(self.nodes.chunks(PAGE_LEN as usize)).any(|(page, nodes)| {
            let Tile { x, y } = page.first;
            let mut shared = Area::new(x, y, SIDE, SIDE).intersection(area).tiles();
            shared.any(|tile| nodes[((tile.y - y) * SIDE + tile.x - x) as usize].0 != 0)
        })
    }

    /// The tiles that wait to be expanded.
    pub fn frontier(&self) -> impl Iterator<Item = Tile> {
        (0..).zip(&self.nodes).filter(|(_, node)| node.is_open()).map(|(id, _)| self.tile(id))
    }

    #[inline(always)]
    fn page(&self, id: NodeId) -> &Page {
        &self.pages[(id / PAGE_LEN) as usize]
    }

    #[cold]
    fn add_page(&mut self, first: Tile) -> NodeId {
        let (id, mut links) = (self.nodes.len() as NodeId, [BLANK; 16]);
        self.nodes.resize((id + PAGE_LEN) as usize, Node::default());
        self.pages.push(Page { first, links });
        for (number, page) in self.pages.iter().enumerate().skip(1 + self.page_at.len()) {
            self.page_at.insert(page.first, number as u32 * PAGE_LEN);
        }
        for (link, target) in links[..9].iter_mut().enumerate() {
            if let Some(&other) = self.page_at.get(&page_beside(first, link)) {
                *target = other;
                self.pages[(other / PAGE_LEN) as usize].links[8 - link] = id;
            }
        }
        self.pages[(id / PAGE_LEN) as usize].links = links;
        id
    }
}

/// The first tile of the page that a link leads to.
fn page_beside(first: Tile, link: usize) -> Tile {
    first.offset((link as i32 % 3 - 1) * SIDE, (link as i32 / 3 - 1) * SIDE)
}
