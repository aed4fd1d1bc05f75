//! What a search knows of each tile, in pages that are added as it explores.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};

use crate::step::STEPS;

pub(crate) const SIDE: i32 = 16;
const PAGE_LEN: u32 = (SIDE * SIDE) as u32;
/// The first page stands in for all that are not there yet. Nothing on it is ever reached.
const BLANK: NodeId = 0;
/// Among this many pages, looking at each is quicker than a hash map.
const FEW_PAGES: usize = 32;
/// No way on the largest map costs this much, and a node has room for far more.
pub(crate) const MOST_COST: u64 = 1 << 54;
const OPPOSITE: [usize; 8] = [3, 2, 1, 0, 5, 4, 7, 6];
/// The start lies in the middle of its page, so that most searches need few others.
pub(crate) const START: NodeId = PAGE_LEN + (SIDE / 2 * SIDE + SIDE / 2) as u32;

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

/// A node's column and row within its page.
#[inline(always)]
pub(crate) fn place_of(id: NodeId) -> (i32, i32) {
    ((id % SIDE as u32) as i32, (id % PAGE_LEN / SIDE as u32) as i32)
}

#[inline(always)]
pub(crate) fn page_of(id: NodeId) -> usize {
    (id / PAGE_LEN) as usize
}

/// From the top: the cost so far, inverted so that 0 means unreached; in four bits how many equal
/// steps led here, less one; whether it waits to be expanded; and in three bits which step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Node(u64);

impl Node {
    const OPEN: u64 = 8;

    #[inline]
    pub fn opened(cost: u64, step: usize, run: i32) -> Self {
        Self(!cost << 8 | (run as u64 - 1) << 4 | Self::OPEN | step as u64)
    }

    #[inline]
    pub fn cost(self) -> u64 {
        !self.0 >> 8
    }

    #[inline]
    pub fn is_dearer_than(self, cost: u64) -> bool {
        self.0 < !cost << 8
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }

    #[inline]
    pub fn close(&mut self) {
        self.0 &= !Self::OPEN;
    }

    #[inline]
    pub fn step(self) -> usize {
        self.0 as usize % 8
    }

    fn run(self) -> i32 {
        (self.0 >> 4 & 15) as i32 + 1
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
    /// Filled in from `pages` once there are more than a few.
    #[serde(skip)]
    page_at: FxHashMap<Tile, NodeId>,
}

impl Nodes {
    /// Forgets all, and lays the first page so that `start` is the node [`START`].
    pub fn reset(&mut self, start: Tile) {
        self.pages.resize(1, Page::default());
        self.nodes.resize(PAGE_LEN as usize, Node::default());
        self.page_at.clear();
        self.add_page(start.offset(-SIDE / 2, -SIDE / 2));
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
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
        let (x, y) = place_of(id);
        self.page(id).first.offset(x, y)
    }

    /// The first tile of a page, if there is one of that number.
    #[inline(always)]
    pub fn first_tile(&self, page: usize) -> Option<Tile> {
        self.pages.get(page).map(|page| page.first)
    }

    /// A bit for each of the [`STEPS`] that would better the node it leads to, given the cost after it.
    #[inline(always)]
    pub fn bettered(&self, id: NodeId, offers: &[u64; 8]) -> u8 {
        const REACH: usize = SIDE as usize + 1;
        let (mut bits, (x, y)) = (0, place_of(id));
        if (1..SIDE - 1).contains(&x) & (1..SIDE - 1).contains(&y) {
            let around = &self.nodes[id as usize - REACH..][..=2 * REACH];
            for (step, (across, down)) in STEPS.iter().enumerate() {
                let node = around[REACH.wrapping_add_signed((down * SIDE + across) as isize)];
                bits |= u8::from(node.is_dearer_than(offers[step])) << step;
            }
        } else {
            let page = self.page(id);
            for (step, &offer) in offers.iter().enumerate() {
                bits |= u8::from(self.get(page.neighbour(id, step)).is_dearer_than(offer)) << step;
            }
        }
        bits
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

    /// The tiles from the start to a node, in the memory of the empty `path`.
    pub fn path_to(&self, end: NodeId, mut path: Vec<Tile>) -> Vec<Tile> {
        let (start, mut tile) = (self.tile(START), self.tile(end));
        // Most paths are not much longer than the straight line.
        let apart = tile.x.abs_diff(start.x).max(tile.y.abs_diff(start.y)) as usize;
        path.reserve((2 * apart + 8).next_power_of_two());
        let mut id = end;
        while id != START {
            let node = self.get(id);
            let (back, run) = (OPPOSITE[node.step()], node.run());
            let (across, down) = STEPS[back];
            path.extend((0..run).map(|count| tile.offset(across * count, down * count)));
            tile = tile.offset(across * run, down * run);
            // Only the first step of a run can cross from one page to another.
            id = id.wrapping_add_signed((down * SIDE + across) * (run - 1));
            id = self.page(id).neighbour(id, back);
        }
        path.push(start);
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

    pub fn is_reached(&self, id: NodeId) -> bool {
        self.nodes.get(id as usize).is_some_and(|node| node.0 != 0)
    }

    /// Whether every node that was reached is within `bounds`, and leads back to the start.
    pub fn is_sound(&self, bounds: Area) -> bool {
        let is_sound = |id: NodeId| {
            let cost = self.get(id).cost();
            let is_cheaper = |parent| self.get(parent).cost() < cost;
            id >= PAGE_LEN
                && cost < MOST_COST
                && bounds.contains(self.tile(id))
                && if id == START { cost == 0 } else { self.parent(id).is_some_and(is_cheaper) }
        };
        self.nodes.len() == self.pages.len() * PAGE_LEN as usize
            && self.is_reached(START)
            && self.are_pages_linked(bounds)
            && (0..self.nodes.len() as NodeId).filter(|&id| self.is_reached(id)).all(is_sound)
    }

    /// Whether the pages lie side by side about the map, each linked to just those around it.
    fn are_pages_linked(&self, bounds: Area) -> bool {
        let [blank, pages @ ..] = &self.pages[..] else { return false };
        let ids = (PAGE_LEN..).step_by(PAGE_LEN as usize);
        let page_at: FxHashMap<_, _> = pages.iter().map(|page| page.first).zip(ids).collect();
        let is_linked = |&Page { first, links }: &Page| {
            let beside = |link| page_at.get(&page_beside(first, link)).copied().unwrap_or(BLANK);
            bounds.grown(SIDE).contains(first)
                && (first.x - pages[0].first.x) % SIDE == 0
                && (first.y - pages[0].first.y) % SIDE == 0
                && (0..9).all(|link| links[link] == beside(link))
        };
        blank.first == Tile::default()
            && page_at.len() == pages.len()
            && pages.iter().all(is_linked)
    }

    /// Where the run of steps to a node began, unless it leaves the page before its first step.
    fn parent(&self, id: NodeId) -> Option<NodeId> {
        let (node, (x, y)) = (self.get(id), place_of(id));
        let (back, rest) = (OPPOSITE[node.step()], node.run() - 1);
        let (across, down) = (STEPS[back].0 * rest, STEPS[back].1 * rest);
        let is_within = Area::new(0, 0, SIDE, SIDE).contains(Tile::new(x + across, y + down));
        is_within
            .then(|| self.page(id).neighbour(id.wrapping_add_signed(down * SIDE + across), back))
    }

    #[inline(always)]
    fn page(&self, id: NodeId) -> &Page {
        &self.pages[page_of(id)]
    }

    #[cold]
    fn add_page(&mut self, first: Tile) -> NodeId {
        let (id, mut links) = (self.nodes.len() as NodeId, [BLANK; 16]);
        self.nodes.resize((id + PAGE_LEN) as usize, Node::default());
        self.pages.push(Page { first, links });
        if self.pages.len() <= FEW_PAGES {
            for (other, page) in (0..).step_by(PAGE_LEN as usize).zip(&mut self.pages).skip(1) {
                let (x, y) = (page.first.x - first.x + SIDE, page.first.y - first.y + SIDE);
                if (x as u32).max(y as u32) <= 2 * SIDE as u32 {
                    let link = (y / SIDE * 3 + x / SIDE) as usize;
                    (links[link], page.links[8 - link]) = (other, id);
                }
            }
        } else {
            for (number, page) in self.pages.iter().enumerate().skip(1 + self.page_at.len()) {
                self.page_at.insert(page.first, number as u32 * PAGE_LEN);
            }
            for (link, target) in links[..9].iter_mut().enumerate() {
                if let Some(&other) = self.page_at.get(&page_beside(first, link)) {
                    *target = other;
                    self.pages[page_of(other)].links[8 - link] = id;
                }
            }
        }
        self.pages[page_of(id)].links = links;
        id
    }
}

/// The first tile of the page that a link leads to.
fn page_beside(first: Tile, link: usize) -> Tile {
    first.offset((link as i32 % 3 - 1) * SIDE, (link as i32 / 3 - 1) * SIDE)
}
