//! Which units are in which part of the map.
//!
//! It changes only when a unit crosses into another chunk, so units at rest cost nothing.

use glam::Vec2;
use warband_grid::{Area, Tile};
use warband_model::{Team, TeamSet, UnitId};
use wide::f32x4;

use crate::bulk::{Bulk, BulkCensus};
use crate::shelves::Shelves;

/// The side of a chunk, in tiles.
pub const CHUNK_SIDE: i32 = 8;

/// A unit whose centre is in a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resident {
    /// Who.
    pub unit: UnitId,
    /// Its team, so that a search can skip it unread.
    pub team: Team,
    pub(crate) bulk: Bulk,
}

/// Every unit on the map, structures too, by the chunk of its centre. Chunks list their units in
/// the order of their ids, so the index follows from the positions and need not be saved.
#[derive(Clone, Debug, Default)]
pub struct AreaIndex {
    bounds: Area,
    residents: Shelves<Resident>,
    teams: Vec<TeamSet>,
    /// The largest in each chunk, of those who are larger than ordinary.
    bulks: Vec<Bulk>,
    census: BulkCensus,
}

impl AreaIndex {
    pub(crate) fn new(map: Area) -> Self {
        let bounds = map.coarsened(CHUNK_SIDE);
        let count = (bounds.width * bounds.height) as usize;
        let (teams, bulks) = (vec![TeamSet::NONE; count], vec![Bulk::default(); count]);
        Self { bounds, residents: Shelves::new(count), teams, bulks, census: BulkCensus::default() }
    }

    /// The number of chunks. They are numbered row by row.
    #[inline]
    pub fn chunk_count(&self) -> usize {
        self.teams.len()
    }

    /// The chunk that holds a point of the map.
    #[inline]
    pub fn chunk_at(&self, point: Vec2) -> usize {
        let Tile { x, y } = Tile::containing(point);
        let along = |tiles: i32, chunks: i32| (tiles >> CHUNK_SIDE.ilog2()).min(chunks - 1).max(0);
        (along(y, self.bounds.height) * self.bounds.width + along(x, self.bounds.width)) as usize
    }

    /// The chunk of a point that is on the map, and its tile there as one bit of a word that has a
    /// byte for each row.
    #[inline(always)]
    pub fn locate(&self, point: Vec2) -> (usize, u64) {
        const SIDE: usize = CHUNK_SIDE as usize;
        let [x, y, ..] = f32x4::from([point.x, point.y, 0.0, 0.0]).fast_trunc_int().to_array();
        let (x, y) = (x.cast_unsigned() as usize, y.cast_unsigned() as usize);
        let chunk = y / SIDE * self.bounds.width as usize + x / SIDE;
        (chunk.min(self.chunk_count() - 1), 1 << (y % SIDE * SIDE + x % SIDE))
    }

    /// A chunk amid the eight round it, row by row; `None` beyond the map.
    #[inline]
    pub fn chunks_around(&self, chunk: usize) -> [[Option<usize>; 3]; 3] {
        let (bounds, chunk) = (self.bounds, chunk as i32);
        let middle = Tile::new(chunk % bounds.width, chunk / bounds.width);
        std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let (x, y) = (column as i32 - 1, row as i32 - 1);
                bounds
                    .contains(middle.offset(x, y))
                    .then_some((chunk + y * bounds.width + x) as usize)
            })
        })
    }

    /// The tiles of a chunk.
    #[inline]
    pub fn tiles_of(&self, chunk: usize) -> Area {
        let chunk = Tile::new(chunk as i32 % self.bounds.width, chunk as i32 / self.bounds.width);
        Area::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE)
    }

    /// The chunks that an area touches.
    #[inline]
    pub fn chunks_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let width = self.bounds.width;
        area.coarsened(CHUNK_SIDE)
            .intersection(self.bounds)
            .tiles()
            .map(move |chunk| (chunk.y * width + chunk.x) as usize)
    }

    /// The units in a chunk.
    #[inline]
    pub fn residents(&self, chunk: usize) -> &[Resident] {
        self.residents.get(chunk)
    }

    /// The teams that have units in a chunk.
    #[inline]
    pub fn teams(&self, chunk: usize) -> TeamSet {
        self.teams[chunk]
    }

    /// The teams that have units in the chunks that an area touches.
    #[inline]
    pub fn teams_in(&self, area: Area) -> TeamSet {
        self.chunks_in(area).fold(TeamSet::NONE, |teams, chunk| teams.union(self.teams[chunk]))
    }

    /// The units of these teams in the chunks that an area touches: some may be outside it.
    #[inline]
    pub fn candidates(&self, area: Area, teams: TeamSet) -> impl Iterator<Item = UnitId> + '_ {
        let chunks = self.chunks_in(area).filter(move |&chunk| self.teams[chunk].intersects(teams));
        chunks
            .flat_map(|chunk| self.residents(chunk))
            .filter(move |resident| teams.contains(resident.team))
            .map(|resident| resident.unit)
    }

    /// No unit on the map is larger.
    #[inline]
    pub fn largest(&self) -> Bulk {
        self.census.largest()
    }

    /// No unit that reaches into an area is larger. A giant thus widens only the searches near it.
    #[inline]
    pub fn largest_near(&self, area: impl FnOnce() -> Area) -> Bulk {
        let largest = self.largest();
        if largest.is_ordinary() {
            return largest;
        }
        let chunks = self.chunks_in(area().grown(largest.extent() as i32 + 1));
        chunks.fold(self.census.largest_ordinary(), |bulk, chunk| bulk.union(self.bulks[chunk]))
    }

    /// Follows a unit from one point of the map to another.
    pub fn relocate(&mut self, unit: UnitId, from: Vec2, to: Vec2) {
        let (from, to) = (self.chunk_at(from), self.chunk_at(to));
        if from != to
            && let Some(resident) = self.take_out(from, unit)
        {
            self.put_in(to, resident);
        }
    }

    /// [Prefetches](crate::Column::prefetch) the residents of the chunk that holds a point.
    #[inline]
    pub fn prefetch(&self, point: Vec2) {
        self.residents.prefetch(self.locate(point).0);
    }

    pub(crate) fn reserve(&mut self, units: usize) {
        self.residents.reserve(units);
    }

    pub(crate) fn insert(&mut self, resident: Resident, position: Vec2) {
        self.census.add(resident.bulk);
        self.put_in(self.chunk_at(position), resident);
    }

    pub(crate) fn remove(&mut self, unit: UnitId, position: Vec2) {
        if let Some(resident) = self.take_out(self.chunk_at(position), unit) {
            self.census.remove(resident.bulk);
        }
    }

    #[inline]
    fn put_in(&mut self, chunk: usize, resident: Resident) {
        self.residents.insert(chunk, resident, |other| other.unit < resident.unit);
        self.teams[chunk] = self.teams[chunk].with(resident.team, true);
        if !resident.bulk.is_ordinary() {
            self.bulks[chunk] = self.bulks[chunk].union(resident.bulk);
        }
    }

    #[inline]
    fn take_out(&mut self, chunk: usize, unit: UnitId) -> Option<Resident> {
        let place = self.residents(chunk).binary_search_by_key(&unit, |it| it.unit).ok()?;
        let resident = self.residents.remove(chunk, place);
        let others = self.residents.get(chunk).iter();
        let is_represented = others.clone().any(|other| other.team == resident.team);
        self.teams[chunk] = self.teams[chunk].with(resident.team, is_represented);
        if !resident.bulk.is_ordinary() {
            let large = others.map(|other| other.bulk).filter(|bulk| !bulk.is_ordinary());
            self.bulks[chunk] = large.fold(Bulk::default(), Bulk::union);
        }
        Some(resident)
    }
}
