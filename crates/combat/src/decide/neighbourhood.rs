//! Who stands in each chunk of the map, noted once for all who choose a target near it.
//!
//! The notes are scratch. They serve for a whole tick, in which nobody moves more than a step, and
//! are thrown away before anyone dies.

use std::array::from_fn;
use std::ops::Range;

use warband_grid::{Area, Tile};
use warband_model::{Layer, Team, TeamSet, UnitId};
use warband_units::{CHUNK_SIDE, Key, MoveOverride, Resident, World};
use wide::{f32x4, i32x4};

pub(crate) const LANES: usize = 4;

/// What a choice first needs to know of four other units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sightings {
    pub units: [UnitId; LANES],
    pub xs: f32x4,
    pub ys: f32x4,
    pub radii: f32x4,
    /// 1 for those on their way somewhere in a fight, and else 0.
    pub are_moving: f32x4,
}

#[inline]
pub(crate) fn is_moving(move_override: &Option<MoveOverride>) -> bool {
    matches!(move_override, Some(MoveOverride::Go(_)))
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
    /// The same for those who have come to stand in a fight.
    pub ranks: u64,
    pub count: usize,
    sightings: Range<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Neighbourhood {
    /// The bands of each chunk that has been noted.
    chunks: Vec<Option<(u32, u32)>>,
    noted: Vec<usize>,
    bands: Vec<Band>,
    sightings: Vec<Sightings>,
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
        area: Area,
        teams: TeamSet,
        mut visit: impl FnMut(&Band, &[Sightings]),
    ) {
        self.chunks.resize(world.index().chunk_count(), None);
        for chunk in world.index().chunks_in(area) {
            if !world.index().teams(chunk).intersects(teams) {
                continue;
            }
            let (first, end) = self.chunks[chunk].unwrap_or_else(|| self.note(world, chunk));
            for band in &self.bands[first as usize..end as usize] {
                if teams.contains(band.team) {
                    visit(band, &self.sightings[band.sightings.clone()]);
                }
            }
        }
    }

    #[inline(never)]
    fn note(&mut self, world: &World, chunk: usize) -> (u32, u32) {
        let first = self.bands.len() as u32;
        let (corner, bodies) = (world.index().tiles_of(chunk).first(), world.units().body.rows());
        let positions = &world.units().position.rows()[..bodies.len()];
        let move_overrides = &world.units().move_override.rows()[..bodies.len()];
        let mut rest = world.index().residents(chunk);
        // Residents are in the order of their ids, so a squad is mostly one run.
        while let Some(leader) = rest.first() {
            let (team, layer) = (leader.team, bodies[leader.unit.row()].layer);
            let is_alike =
                |other: &&Resident| other.team == team && bodies[other.unit.row()].layer == layer;
            let run;
            (run, rest) = rest.split_at(rest.iter().take_while(is_alike).count());
            let (mut tiles, mut ranks, start) = (0, 0, self.sightings.len());
            for first in (0..run.len()).step_by(LANES) {
                let units: [UnitId; LANES] =
                    from_fn(|lane| run[(first + lane).min(run.len() - 1)].unit);
                let rows: [usize; LANES] = from_fn(|lane| units[lane].row());
                let xs = f32x4::from(from_fn(|lane| positions[rows[lane]].x));
                let ys = f32x4::from(from_fn(|lane| positions[rows[lane]].y));
                let within = |along: f32x4| along.fast_trunc_int() & i32x4::splat(CHUNK_SIDE - 1);
                let places = (within(ys) << CHUNK_SIDE.ilog2() | within(xs)).to_array();
                let mut are_moving = [0; LANES];
                for lane in 0..LANES {
                    let move_override = &move_overrides[rows[lane]];
                    are_moving[lane] = i32::from(is_moving(move_override));
                    tiles |= 1 << places[lane];
                    ranks |= u64::from(move_override.is_some() & !is_moving(move_override))
                        << places[lane];
                }
                // Spare lanes are put too far off to be seen.
                let is_spare = f32x4::from([0.0, 1.0, 2.0, 3.0])
                    .simd_ge(f32x4::splat((run.len() - first) as i32 as f32));
                self.sightings.push(Sightings {
                    units,
                    xs: is_spare.select(f32x4::splat(f32::MAX), xs),
                    ys,
                    radii: f32x4::from(from_fn(|lane| bodies[rows[lane]].radius)),
                    are_moving: i32x4::from(are_moving).round_float(),
                });
            }
            let (count, sightings) = (run.len(), start..self.sightings.len());
            self.bands.push(Band { team, layer, corner, tiles, ranks, count, sightings });
        }
        self.noted.push(chunk);
        *self.chunks[chunk].insert((first, self.bands.len() as u32))
    }
}
