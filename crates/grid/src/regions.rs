//! Connected regions, kept in two levels so that an edit looks only at the pages it touches.
//!
//! Each page numbers its own connected *pieces*, and a union-find over the pieces makes regions.
//! No step cuts a blocked corner, so four neighbours connect exactly what eight do.

use std::sync::{Arc, OnceLock};

use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use crate::bit_plane::{BitPlane, runs};
use crate::raster::{PAGE_SIDE, tiles_of};
use crate::{Area, Tile};

const SIDE: usize = PAGE_SIDE as usize;

/// Tiles share a region when a path joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(u32);

/// A piece's number within its page.
type Piece = u16;
/// Pairs of own and foreign pieces that touch.
type Joins = SmallVec<[(Piece, Piece); 4]>;

#[derive(Clone, Debug, Default)]
struct Page {
    pieces: Piece,
    /// Where each row's runs of open tiles start in `piece_of_run`.
    first_run: Vec<u16>,
    piece_of_run: Vec<Piece>,
    /// Across the right edge, and across the bottom edge.
    joins: [Joins; 2],
}

#[derive(Debug)]
struct Joined {
    /// Where each page's pieces start in `region_of_piece`, and where the last ones end.
    first_piece: Vec<u32>,
    region_of_piece: Vec<u32>,
}

/// The open tiles of a map, and the regions that they form.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    bounds: Area,
    pub open_by_row: BitPlane,
    pub open_by_column: BitPlane,
    page_bounds: Area,
    pages: Vec<Arc<Page>>,
    /// Worked out when it is first asked for, so once for any number of edits.
    joined: OnceLock<Arc<Joined>>,
}

impl Regions {
    /// Those of a map that is blocked all over.
    pub fn new(bounds: Area) -> Self {
        let (page_bounds, blocked) = (bounds.coarsened(PAGE_SIDE), Arc::default());
        Self {
            bounds,
            open_by_row: BitPlane::new(bounds.width, bounds.height),
            open_by_column: BitPlane::new(bounds.height, bounds.width),
            page_bounds,
            pages: vec![blocked; (page_bounds.width * page_bounds.height) as usize],
            joined: OnceLock::new(),
        }
    }

    #[inline]
    pub fn region(&self, tile: Tile) -> Option<RegionId> {
        (self.bounds.contains(tile) && self.open_by_row.get(tile.x, tile.y)).then(|| {
            let region = match self.regions_in(page_of(tile)) {
                &[only] => only,
                several => several[usize::from(self.piece(tile))],
            };
            RegionId(region)
        })
    }

    /// Opens those of some tiles in one page that are blocked, and blocks the others. They are given
    /// as a word for each of its rows.
    pub fn toggle(&mut self, page: Tile, toggled: &[u64; SIDE]) {
        let area = tiles_of(page).intersection(self.bounds);
        let rows = &mut self.open_by_row.strip_mut(area.x)[area.y as usize..];
        let columns = &mut self.open_by_column.strip_mut(area.y)[area.x as usize..];
        for (y, (row, &toggled)) in rows.iter_mut().zip(toggled).enumerate() {
            *row ^= toggled;
            for [first, last] in runs(toggled) {
                columns[first as usize..=last as usize].iter_mut().for_each(|it| *it ^= 1 << y);
            }
        }
        let (slot, mut labelled) = (self.slot(page), label(&rows_of(&self.open_by_row, area)));
        let mut rejoin = labelled.pieces != self.pages[slot].pieces;
        labelled.joins.clone_from(&self.pages[slot].joins);
        self.pages[slot] = Arc::new(labelled);
        for page in [page, page.offset(-1, 0), page.offset(0, -1)] {
            if self.page_bounds.contains(page) {
                let (slot, joins) = (self.slot(page), self.joins(page));
                if self.pages[slot].joins != joins {
                    (Arc::make_mut(&mut self.pages[slot]).joins, rejoin) = (joins, true);
                }
            }
        }
        if rejoin {
            self.joined = OnceLock::new();
        }
    }

    pub fn share_with(&mut self, other: &Self, page: Tile) {
        self.open_by_row.share_with(&other.open_by_row, tiles_of(page).x);
        self.open_by_column.share_with(&other.open_by_column, tiles_of(page).y);
    }

    /// Searches rings of pages outwards, skipping those that hold nothing of the region.
    pub fn nearest(&self, target: Tile, region: Option<RegionId>) -> Option<Tile> {
        let clamp = |tile: Tile, area: Area| {
            Tile::new(tile.x.min(area.last().x).max(area.x), tile.y.min(area.last().y).max(area.y))
        };
        let target = clamp(target, self.bounds);
        let wanted = |found: RegionId| region.is_none_or(|region| region == found);
        if self.region(target).is_some_and(wanted) {
            return Some(target);
        }
        let home = Area::spanning(page_of(target), page_of(target));
        // Equal distances go to the lowest tile, so that the answer depends on the map alone.
        let mut best = (i64::MAX, target);
        for ring in 0..self.page_bounds.width.max(self.page_bounds.height) {
            if best.0 <= i64::from((ring - 1).max(0) * PAGE_SIDE).pow(2) {
                break;
            }
            for page in home.grown(ring).rim().filter(|&page| self.page_bounds.contains(page)) {
                let area = tiles_of(page).intersection(self.bounds);
                let nearest = clamp(target, area);
                if nearest.distance_squared(target) > best.0
                    || !self.regions_in(page).iter().any(|&found| wanted(RegionId(found)))
                {
                    continue;
                }
                let rows = (area.y..nearest.y).rev().chain(nearest.y..=area.last().y);
                for y in rows {
                    if Tile::new(nearest.x, y).distance_squared(target) > best.0 {
                        continue;
                    }
                    for [first, last] in runs(self.open_by_row.strip(area.x)[y as usize]) {
                        let tile = Tile::new(target.x.clamp(area.x + first, area.x + last), y);
                        let offer = (tile.distance_squared(target), tile);
                        if offer < best && self.region(tile).is_some_and(wanted) {
                            best = offer;
                        }
                    }
                }
            }
        }
        (best.0 < i64::MAX).then_some(best.1)
    }

    #[inline]
    fn slot(&self, page: Tile) -> usize {
        (page.y * self.page_bounds.width + page.x) as usize
    }

    /// The region of each piece of a page.
    #[inline]
    fn regions_in(&self, page: Tile) -> &[u32] {
        let Joined { first_piece, region_of_piece } = &**self.joined.get_or_init(|| self.join());
        let slot = self.slot(page);
        &region_of_piece[first_piece[slot] as usize..first_piece[slot + 1] as usize]
    }

    /// The piece of an open tile.
    #[inline]
    fn piece(&self, tile: Tile) -> Piece {
        let page = &self.pages[self.slot(page_of(tile))];
        let Some(&first) = page.first_run.get(tile.y as usize % SIDE) else { return 0 };
        let row = self.open_by_row.strip(tile.x)[tile.y as usize];
        let starts = (row & !(row << 1)) << (SIDE - 1 - tile.x as usize % SIDE);
        page.piece_of_run[usize::from(first) + starts.count_ones() as usize - 1]
    }

    fn joins(&self, page: Tile) -> [Joins; 2] {
        let (first, last) = (tiles_of(page).first(), tiles_of(page).last());
        let across = |strip: &[u64], line: i32, tiles: &dyn Fn(i32) -> [Tile; 2]| {
            let open = strip.get(line as usize..=line as usize + 1).map_or(0, |it| it[0] & it[1]);
            let pairs = runs(open).map(|[along, _]| tiles(along).map(|it| self.piece(it)).into());
            let mut joins: Joins = pairs.collect();
            joins.dedup();
            joins
        };
        [
            across(self.open_by_column.strip(first.y), last.x, &|y| {
                [0, 1].map(|step| Tile::new(last.x + step, first.y + y))
            }),
            across(self.open_by_row.strip(first.x), last.y, &|x| {
                [0, 1].map(|step| Tile::new(first.x + x, last.y + step))
            }),
        ]
    }

    fn join(&self) -> Arc<Joined> {
        let mut first_piece = vec![0; self.pages.len() + 1];
        for (slot, page) in self.pages.iter().enumerate() {
            first_piece[slot + 1] = first_piece[slot] + u32::from(page.pieces);
        }
        let number = |slot: usize, piece: Piece| first_piece[slot] + u32::from(piece);
        let mut sets = UnionFind::new(first_piece[self.pages.len()] as usize);
        for (slot, page) in self.pages.iter().enumerate() {
            for (joins, step) in page.joins.iter().zip([1, self.page_bounds.width as usize]) {
                for &(own, foreign) in joins {
                    sets.union(number(slot, own), number(slot + step, foreign));
                }
            }
        }
        Arc::new(Joined { region_of_piece: sets.into_labeling(), first_piece })
    }
}

#[inline]
fn page_of(tile: Tile) -> Tile {
    Tile::new(tile.x >> PAGE_SIDE.ilog2(), tile.y >> PAGE_SIDE.ilog2())
}

fn rows_of(plane: &BitPlane, page: Area) -> [u64; SIDE] {
    let mut rows = [0; SIDE];
    plane.read(page.x, page.y, &mut rows);
    rows
}

/// Finds the pieces of a page by joining each run of open tiles to those that it touches above.
fn label(rows: &[u64; SIDE]) -> Page {
    let (mut first_run, mut all) = (Vec::with_capacity(SIDE), Vec::with_capacity(4 * SIDE));
    for &row in rows {
        first_run.push(all.len() as u16);
        all.extend(runs(row));
    }
    let mut sets = UnionFind::<u16>::new(all.len());
    for y in 1..SIDE {
        let end = first_run.get(y + 1).copied().unwrap_or(all.len() as u16);
        let (mut above, mut own) = (first_run[y - 1], first_run[y]);
        while above < first_run[y] && own < end {
            let [one, other] = [above, own].map(|run| all[usize::from(run)]);
            if one[0] <= other[1] && other[0] <= one[1] {
                sets.union(above, own);
            }
            *if one[1] < other[1] { &mut above } else { &mut own } += 1;
        }
    }
    let (mut piece_of_run, mut pieces) = (sets.into_labeling(), 0);
    let mut piece_of_set = vec![None; all.len()];
    for run in &mut piece_of_run {
        *run = *piece_of_set[usize::from(*run)].get_or_insert_with(|| {
            pieces += 1;
            pieces - 1
        });
    }
    let page = Page { pieces, ..Page::default() };
    if pieces > 1 { Page { first_run, piece_of_run, ..page } } else { page }
}
