//! Who stands in each chunk of the map, noted once for all who choose a target near it.
//!
//! The notes are scratch. They serve for a whole tick, in which nobody moves more than a step, and
//! are thrown away before anyone dies.

use std::array::from_fn;
use std::ops::Range;

use warband_grid::{Area, Tile};
use warband_model::{Layer, Team, TeamSet, UnitId};
use warband_units::{Key, MoveOverride, Resident};
use wide::f32x4;

use super::situation::Situation;
use crate::score::{Prospect, Threat};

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
    /// The least that each could score, were it in reach and of priority 1.
    pub costs: f32x4,
    /// One over their priorities.
    pub weights: f32x4,
}

impl Sightings {
    /// Of up to four units. Spare lanes are put too far off to be seen.
    #[inline(always)]
    pub fn of(now: &Situation<'_>, some: &[UnitId]) -> Self {
        let (world, units) = (now.world, from_fn(|lane| some[lane.min(some.len() - 1)]));
        let lanes = |value: &dyn Fn(UnitId) -> f32| f32x4::from(units.map(value));
        let cost = |unit| {
            let kind = world.kind_of(unit);
            let threat = match now.roster.last_blows[unit].until {
                _ if kind.attacks.is_empty() => Threat::Unarmed,
                until if world.tick() < until => Threat::Active,
                _ => Threat::Able,
            };
            Prospect::at_best(threat, now.battle.health_left(world, unit) / kind.hp, 1.0)
                .score()
                .cost
        };
        let is_spare =
            f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_ge(f32x4::splat(some.len() as i32 as f32));
        Self {
            units,
            xs: is_spare
                .select(f32x4::splat(f32::MAX), lanes(&|unit| world.units().position[unit].x)),
            ys: lanes(&|unit| world.units().position[unit].y),
            radii: lanes(&|unit| world.units().body[unit].radius),
            are_moving: lanes(&|unit| {
                matches!(world.units().move_override[unit], Some(MoveOverride::Go(_))).into()
            }),
            costs: lanes(&cost),
            weights: f32x4::ONE / lanes(&|unit| world.kind_of(unit).target_priority),
        }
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
    /// The same for the melee fighters who have come to stand in a fight.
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
        now: &Situation<'_>,
        area: Area,
        teams: TeamSet,
        mut visit: impl FnMut(&Band, &[Sightings]),
    ) {
        let world = now.world;
        self.chunks.resize(world.index().chunk_count(), None);
        for chunk in world.index().chunks_in(area) {
            if !world.index().teams(chunk).intersects(teams) {
                continue;
            }
            let (first, end) = self.chunks[chunk].unwrap_or_else(|| self.note(now, chunk));
            for band in &self.bands[first as usize..end as usize] {
                if teams.contains(band.team) {
                    visit(band, &self.sightings[band.sightings.clone()]);
                }
            }
        }
    }

    #[inline(never)]
    fn note(&mut self, now: &Situation<'_>, chunk: usize) -> (u32, u32) {
        let first = self.bands.len() as u32;
        let (world, units) = (now.world, now.world.units());
        let (corner, bodies) = (world.index().tiles_of(chunk).first(), units.body.rows());
        let mut rest = world.index().residents(chunk);
        // Residents are in the order of their ids, so a squad is mostly one run.
        while let Some(leader) = rest.first() {
            let (team, layer) = (leader.team, bodies[leader.unit.row()].layer);
            let is_alike =
                |other: &&Resident| other.team == team && bodies[other.unit.row()].layer == layer;
            let run;
            (run, rest) = rest.split_at(rest.iter().take_while(is_alike).count());
            let (mut tiles, mut ranks, start) = (0, 0, self.sightings.len());
            for unit in run.iter().map(|resident| resident.unit) {
                let tile = world.index().locate(units.position[unit]).1;
                // Shooters make room when they are asked to, so they are no wall.
                let is_in_rank =
                    matches!(
                        units.move_override[unit],
                        Some(MoveOverride::Wait | MoveOverride::Anchor)
                    ) && world.kind_of(unit).attacks.first().is_some_and(|attack| attack.melee);
                (tiles, ranks) = (tiles | tile, ranks | if is_in_rank { tile } else { 0 });
            }
            self.sightings.extend(run.chunks(LANES).map(|four| {
                let units: [UnitId; LANES] = from_fn(|lane| four[lane.min(four.len() - 1)].unit);
                Sightings::of(now, &units[..four.len()])
            }));
            let (count, sightings) = (run.len(), start..self.sightings.len());
            self.bands.push(Band { team, layer, corner, tiles, ranks, count, sightings });
        }
        self.noted.push(chunk);
        *self.chunks[chunk].insert((first, self.bands.len() as u32))
    }
}
