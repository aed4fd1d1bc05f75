//! Who stands in each chunk of the map, noted once for all who choose a target near it.
//!
//! The notes are scratch, and are thrown away before anyone moves or dies.

use std::ops::Range;

use glam::Vec2;
use warband_grid::{Area, Tile};
use warband_model::{Layer, Team, TeamSet, UnitId};
use warband_units::{CHUNK_SIDE, Errand, World};

use crate::berths::Berths;

/// What a choice first needs to know of another unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub unit: UnitId,
    pub position: Vec2,
    pub radius: f32,
    /// Whether it is on its way somewhere in a fight.
    pub is_moving: bool,
}

impl Sighting {
    #[inline]
    pub fn of(world: &World, unit: UnitId) -> Self {
        let (position, radius) = (world.units.position[unit], world.units.body[unit].radius);
        let is_moving = matches!(world.units.errand[unit], Some(Errand::Go(_)));
        Self { unit, position, radius, is_moving }
    }
}

/// Some units of one team and layer in one chunk.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub team: Team,
    pub layer: Option<Layer>,
    /// The chunk's first tile.
    pub corner: Tile,
    /// A bit for each tile that one of them is on, with a byte for each row.
    pub tiles: u64,
    /// The same for those who have come to stand on tiles that they hold.
    pub ranks: u64,
    sightings: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Neighbourhood {
    /// The bands of each chunk that has been noted.
    chunks: Vec<Option<(u32, u32)>>,
    noted: Vec<usize>,
    bands: Vec<Band>,
    sightings: Vec<Sighting>,
}

impl Neighbourhood {
    pub fn clear(&mut self) {
        self.noted.drain(..).for_each(|chunk| self.chunks[chunk] = None);
        self.bands.clear();
        self.sightings.clear();
    }

    /// Visits the bands of some teams in the chunks that an area touches, each with its units.
    #[inline]
    pub fn visit(
        &mut self,
        world: &World,
        berths: &Berths,
        area: Area,
        teams: TeamSet,
        mut visit: impl FnMut(&Band, &[Sighting]),
    ) {
        self.chunks.resize(world.index.chunk_count(), None);
        world.index.chunks_in(area).for_each(|chunk| {
            if !world.index.teams(chunk).intersects(teams) {
                return;
            }
            let (first, end) =
                self.chunks[chunk].unwrap_or_else(|| self.note(world, berths, chunk));
            for band in &self.bands[first as usize..end as usize] {
                if teams.contains(band.team) {
                    visit(band, &self.sightings[band.sightings.clone()]);
                }
            }
        });
    }

    #[inline(never)]
    fn note(&mut self, world: &World, berths: &Berths, chunk: usize) -> (u32, u32) {
        let (first, start) = (self.bands.len() as u32, self.sightings.len());
        let (corner, units) = (world.index.tiles_of(chunk).first(), &world.units);
        let residents = world.index.residents(chunk);
        self.sightings.extend(residents.iter().map(|resident| Sighting::of(world, resident.unit)));
        let mut next = start;
        // Residents are in the order of their ids, so a squad is mostly one run.
        let sort = |unit: UnitId| (units.body[unit].team, units.body[unit].layer);
        for run in residents.chunk_by(|one, other| sort(one.unit) == sort(other.unit)) {
            let ((team, layer), sightings) = (sort(run[0].unit), next..next + run.len());
            let (mut tiles, mut ranks) = (0, 0);
            for &Sighting { unit, position, is_moving, .. } in &self.sightings[sightings.clone()] {
                let [x, y] = position.to_array().map(|along| along as u32 % CHUNK_SIDE as u32);
                let tile = 1 << (y * CHUNK_SIDE as u32 + x);
                let is_in_ranks = !is_moving & berths.purpose_of(unit).is_some();
                (tiles, ranks) = (tiles | tile, ranks | (tile * u64::from(is_in_ranks)));
            }
            next = sightings.end;
            self.bands.push(Band { team, layer, corner, tiles, ranks, sightings });
        }
        self.noted.push(chunk);
        *self.chunks[chunk].insert((first, self.bands.len() as u32))
    }
}
