//! Who stands in each chunk of the map, noted once for all who choose a target near it.
//!
//! The notes are scratch. They serve for a whole tick, in which nobody moves more than a step, and
//! are thrown away before anyone dies.

use std::ops::Range;

use warband_grid::{Area, Tile};
use warband_model::{Layer, Stat, Team, TeamSet, UnitId};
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
    /// Of nobody. Spare lanes are too far off to be seen.
    pub const BLANK: Self = Self {
        units: [UnitId::from_number(0); LANES],
        xs: f32x4::splat(f32::MAX),
        ys: f32x4::ZERO,
        radii: f32x4::ZERO,
        are_moving: f32x4::ZERO,
        costs: f32x4::splat(f32::MAX),
        weights: f32x4::splat(f32::INFINITY),
    };

    #[inline(always)]
    pub fn put(&mut self, lane: usize, now: &Situation<'_>, unit: UnitId) {
        let (world, units, kind) = (now.world, now.world.units(), now.world.kind_of(unit));
        let threat = match now.roster.last_blows[unit].until {
            _ if kind.attacks.is_empty() => Threat::Unarmed,
            until if world.tick() < until => Threat::Active,
            _ => Threat::Able,
        };
        let health =
            now.battle.health_left(world, unit) / world.modified(unit, Stat::MaxHealth, kind.hp);
        self.units[lane] = unit;
        self.xs.as_mut_array()[lane] = units.position[unit].x;
        self.ys.as_mut_array()[lane] = units.position[unit].y;
        self.radii.as_mut_array()[lane] = kind.radius;
        self.are_moving.as_mut_array()[lane] =
            matches!(units.move_override[unit], Some(MoveOverride::Go(_))).into();
        self.costs.as_mut_array()[lane] = Prospect::at_best(threat, health, 1.0).score().cost;
        self.weights.as_mut_array()[lane] = kind.target_priority.recip();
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
    pub best: Best,
    pub sightings: Range<usize>,
}

/// What no unit of a band betters, in each of the ways that [`Sightings`] count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Best {
    pub cost: f32,
    pub weight: f32,
    pub radius: f32,
}

impl Best {
    #[inline]
    fn of(band: &[Sightings]) -> Self {
        let least = |values: fn(&Sightings) -> f32x4| {
            let lanes = band.iter().map(values).fold(f32x4::splat(f32::MAX), f32x4::fast_min);
            lanes
                .to_array()
                .into_iter()
                .fold(f32::MAX, |least, lane| if lane < least { lane } else { least })
        };
        Self {
            cost: least(|it| it.costs),
            weight: least(|it| it.weights),
            radius: -least(|it| -it.radii),
        }
    }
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

    /// The units of a band that has been visited.
    #[inline]
    pub fn sightings(&self, band: Range<usize>) -> &[Sightings] {
        &self.sightings[band]
    }

    #[inline(never)]
    fn note(&mut self, now: &Situation<'_>, chunk: usize) -> (u32, u32) {
        let first = self.bands.len() as u32;
        let (world, units) = (now.world, now.world.units());
        let (corner, bodies) = (world.index().tiles_of(chunk).first(), units.body.rows());
        let mut rest = world.index().residents(chunk);
        for &Resident { unit, .. } in rest {
            units.identity.prefetch(unit);
            units.body.prefetch(unit);
            units.position.prefetch(unit);
            units.move_override.prefetch(unit);
            now.roster.prefetch_prospect(world, now.battle, unit);
        }
        // Residents are in the order of their ids, so a squad is mostly one run.
        while let Some(leader) = rest.first() {
            let (team, layer) = (leader.team, bodies[leader.unit.row()].layer);
            let is_alike =
                |other: &&Resident| other.team == team && bodies[other.unit.row()].layer == layer;
            let run;
            (run, rest) = rest.split_at(rest.iter().take_while(is_alike).count());
            let (mut tiles, mut ranks, start) = (0, 0, self.sightings.len());
            self.sightings.resize(start + run.len().div_ceil(LANES), Sightings::BLANK);
            for (index, unit) in run.iter().map(|resident| resident.unit).enumerate() {
                self.sightings[start + index / LANES].put(index % LANES, now, unit);
                let tile = world.index().locate(units.position[unit]).1;
                // Shooters make room when they are asked to, so they are no wall.
                let is_in_rank =
                    matches!(
                        units.move_override[unit],
                        Some(MoveOverride::Wait | MoveOverride::Anchor)
                    ) & world.kind_of(unit).attacks.first().is_some_and(|attack| attack.melee);
                (tiles, ranks) = (tiles | tile, ranks | (tile * u64::from(is_in_rank)));
            }
            let (count, sightings) = (run.len(), start..self.sightings.len());
            let best = Best::of(&self.sightings[start..]);
            self.bands.push(Band { team, layer, corner, tiles, ranks, count, best, sightings });
        }
        self.noted.push(chunk);
        *self.chunks[chunk].insert((first, self.bands.len() as u32))
    }
}
