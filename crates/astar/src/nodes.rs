//! What a search knows of each tile, in pages that are added as it explores.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};

use crate::step::STEPS;

const SIDE: i32 = 16;
const PAGE_LEN: u32 = (SIDE * SIDE) as u32;
const UNLINKED: u32 = u32::MAX;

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

    fn step(self) -> (i32, i32) {
        STEPS[self.0 as usize % 8]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Page {
    first: Tile,
    /// The first ids of the 3 by 3 pages around, as far as they have been looked up.
    links: [NodeId; 9],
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
        self.pages.clear();
        self.nodes.clear();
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
        let (x, y) = within_page(id);
        self.pages[(id / PAGE_LEN) as usize].first.offset(x, y)
    }

    /// The ids and nodes at each of the [`STEPS`] from a node.
    #[inline(always)]
    pub fn neighbours(&mut self, id: NodeId) -> ([NodeId; 8], [Node; 8]) {
        let (x, y) = within_page(id);
        let (mut ids, mut nodes) = ([0; 8], [Node::default(); 8]);
        if (1..SIDE - 1).contains(&x) && (1..SIDE - 1).contains(&y) {
            let around = &self.nodes[(id - SIDE as u32 - 1) as usize..][..2 * SIDE as usize + 3];
            for (step, (across, down)) in STEPS.into_iter().enumerate() {
                ids[step] = id.wrapping_add_signed(down * SIDE + across);
                nodes[step] = around[((down + 1) * SIDE + across + 1) as usize];
            }
        } else {
            for (step, offset) in STEPS.into_iter().enumerate() {
                ids[step] = self.beside(id, offset);
                nodes[step] = self.get(ids[step]);
            }
        }
        (ids, nodes)
    }

    /// The tiles from the start to a node.
    pub fn path_to(&self, end: NodeId) -> Vec<Tile> {
        // Every step was taken through a link, and links go both ways.
        let back = std::iter::successors(Some(end), |&id| {
            let (across, down) = self.get(id).step();
            let (link, place) = link_and_place(id, (-across, -down));
            (self.get(id).cost() > 0)
                .then(|| self.pages[(id / PAGE_LEN) as usize].links[link] + place)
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
    fn beside(&mut self, id: NodeId, offset: (i32, i32)) -> NodeId {
        let (page, (link, place)) = ((id / PAGE_LEN) as usize, link_and_place(id, offset));
        match self.pages[page].links[link] {
            UNLINKED => self.link(page, link) + place,
            first => first + place,
        }
    }

    #[cold]
    fn link(&mut self, page: usize, link: usize) -> NodeId {
        for (number, page) in self.pages.iter().enumerate().skip(self.page_at.len()) {
            self.page_at.insert(page.first, number as u32 * PAGE_LEN);
        }
        let (across, down) = (link as i32 % 3 - 1, link as i32 / 3 - 1);
        let first = self.pages[page].first.offset(across * SIDE, down * SIDE);
        let other = self.page_at.get(&first).copied().unwrap_or_else(|| self.add_page(first));
        self.pages[page].links[link] = other;
        self.pages[(other / PAGE_LEN) as usize].links[8 - link] = page as u32 * PAGE_LEN;
        other
    }

    fn add_page(&mut self, first: Tile) -> NodeId {
        let (id, mut links) = (self.nodes.len() as NodeId, [UNLINKED; 9]);
        links[4] = id;
        self.pages.push(Page { first, links });
        self.nodes.resize((id + PAGE_LEN) as usize, Node::default());
        id
    }
}

#[inline(always)]
fn within_page(id: NodeId) -> (i32, i32) {
    ((id % SIDE as u32) as i32, (id % PAGE_LEN / SIDE as u32) as i32)
}

/// Which of its page's links leads to a node's neighbour, and the neighbour's place in that page.
#[inline(always)]
fn link_and_place(id: NodeId, (across, down): (i32, i32)) -> (usize, u32) {
    let (x, y) = within_page(id);
    let (x, y, side) = ((x + across + SIDE) as u32, (y + down + SIDE) as u32, SIDE as u32);
    ((y / side * 3 + x / side) as usize, y % side * side + x % side)
}
