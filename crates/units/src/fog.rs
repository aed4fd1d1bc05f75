//! Fog of war. It is kept only for the teams that the host asks about.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Error, KindId, Team, UnitId};

use crate::facts::require;
use crate::plot::Plot;
use crate::viewshed::{Eye, Viewshed};
use crate::watchers::Watchers;
use crate::{Column, Key, Notice, TeamView, World};

/// The tiles that are looked at for one fog in a tick: this many, and so many more for each unit. At
/// a sight of 8 that is a seventh of a large army, which is as many as come to a new tile.
const BUDGET: [u32; 2] = [1_200_000, 45];

/// Another team's structure, as it was when it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landmark {
    /// Which unit. It may have gone since.
    pub unit: UnitId,
    /// Its kind.
    pub kind: KindId,
    /// Its team.
    pub team: Team,
    /// Its centre.
    pub position: Vec2,
    /// Its health.
    pub health: f32,
}

/// What one team sees and has seen, together with those that share their sight with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fog {
    bounds: Area,
    /// One bit a tile.
    explored: Vec<u64>,
    viewsheds: Column<Option<Viewshed>>,
    #[serde(default)]
    landmarks: BTreeMap<UnitId, Landmark>,
    /// The row of the first unit for which the last tick's budget did not reach.
    #[serde(default)]
    first_in_line: u32,
    #[serde(skip)]
    watchers: Watchers,
}

impl Fog {
    /// Whether a unit sees the tile now. Outside the map, none does.
    #[inline]
    pub fn is_visible(&self, tile: Tile) -> bool {
        self.watchers.any_at(tile)
    }

    /// Whether the tile has been visible at any time since the fog was first tracked.
    #[inline]
    pub fn is_explored(&self, tile: Tile) -> bool {
        self.bounds.contains(tile)
            && self.explored[self.index(tile) / 64] >> (self.index(tile) % 64) & 1 == 1
    }

    pub(crate) fn landmarks(&self) -> impl Iterator<Item = &Landmark> {
        self.landmarks.values()
    }

    fn new(bounds: Area) -> Self {
        let explored = vec![0; ((bounds.width * bounds.height) as usize).div_ceil(64)];
        let (viewsheds, landmarks, first_in_line) = Default::default();
        Self {
            bounds,
            explored,
            viewsheds,
            landmarks,
            first_in_line,
            watchers: Watchers::new(bounds),
        }
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        (tile.y * self.bounds.width + tile.x) as usize
    }

    /// A unit looks again only if it has come to another tile, or the terrain near it changed. Once
    /// `budget` tiles are looked at, the rest keep their old views and go first next time. Returns
    /// how many were.
    fn update(&mut self, world: &World, team: Team, painted: &[Area], budget: u32) -> u32 {
        let (teams, units) = (world.relations().sharing_sight(team), world.units());
        let (first, mut work, mut late) = (self.first_in_line as usize, 0_u32, None);
        let rows = units.body.rows().len();
        for unit in (first..rows).chain(0..first.min(rows)).filter_map(|row| units.in_row(row)) {
            let body = &units.body[unit];
            let eye = (body.on_map && teams.contains(body.team)).then(|| Eye {
                tile: Tile::containing(units.position[unit]),
                sight: world.sight_of(unit),
                flying: body.flying,
            });
            let mut known = self.viewsheds.rows_mut().get_mut(unit.row()).and_then(Option::as_mut);
            if let Some(known) = &mut known {
                let is_touched = |area: &Area| !area.intersection(known.eye.square()).is_empty();
                known.is_stale |= painted.iter().any(is_touched);
            }
            match (eye.filter(|eye| eye.sight > 0.0), known) {
                (None, None) => {}
                (None, Some(_)) => self.replace(unit, None),
                (Some(eye), Some(known)) if eye == known.eye && !known.is_stale => {}
                (Some(_), _) if work >= budget => late = late.or(Some(unit.row() as u32)),
                (Some(eye), _) => {
                    work = work.saturating_add(eye.square().width.pow(2) as u32);
                    self.replace(unit, Some(Viewshed::new(world.grid(), eye)));
                }
            }
        }
        self.first_in_line = late.unwrap_or(0);
        self.remember(world, team);
        work
    }

    fn remember(&mut self, world: &World, team: Team) {
        let mut landmarks = std::mem::take(&mut self.landmarks);
        let (view, units) = (TeamView::new(world, team, Some(self)), world.units());
        let is_foreign =
            |unit| !world.relations().sharing_sight(team).contains(units.body[unit].team);
        let is_noted = |unit| units.body[unit].structure && is_foreign(unit) && view.sees(unit);
        landmarks.retain(|&unit, landmark| {
            let is_seen = units.contains(unit) && view.sees(unit);
            if is_seen {
                is_noted(unit)
            } else {
                let kind = world.rules().kind(landmark.kind);
                kind.is_some_and(|kind| {
                    !Plot::new(kind, landmark.position).tiles().any(|it| self.is_visible(it))
                })
            }
        });
        for unit in world.structures.units().filter(|&unit| is_noted(unit)) {
            let (kind, team) = (units.identity[unit].kind, units.body[unit].team);
            let (position, health) = (units.position[unit], units.health[unit]);
            landmarks.insert(unit, Landmark { unit, kind, team, position, health });
        }
        self.landmarks = landmarks;
    }

    fn replace(&mut self, unit: UnitId, viewshed: Option<Viewshed>) {
        if self.viewsheds.get(unit).is_none() {
            self.viewsheds.put(unit, None);
        }
        let (explored, width) = (&mut self.explored, self.bounds.width);
        self.watchers.replace(
            [self.viewsheds[unit].as_ref(), viewshed.as_ref()],
            &mut |first, tiles| {
                let bit = (first.y * width + first.x) as usize;
                let halves = [tiles << (bit % 64), tiles >> 1 >> (63 - bit % 64)];
                explored[bit / 64..].iter_mut().zip(halves).for_each(|(word, half)| *word |= half);
            },
        );
        self.viewsheds[unit] = viewshed;
    }
}

/// The fog of every team that is tracked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fogs(BTreeMap<Team, Fog>);

impl World {
    /// Starts or stops keeping a team's fog. Stopping forgets what it had explored.
    pub fn track_fog(&mut self, team: Team, is_tracked: bool) {
        let known = self.fogs.0.remove(&team);
        if is_tracked {
            let mut fog = known.unwrap_or_else(|| Fog::new(self.grid.bounds()));
            fog.update(self, team, &[], u32::MAX);
            self.fogs.0.insert(team, fog);
        }
    }

    /// A team's fog, if it is tracked.
    pub fn fog_of(&self, team: Team) -> Option<&Fog> {
        self.fogs.0.get(&team)
    }

    /// All of them. They are saved beside the world, and not in it.
    pub fn fogs(&self) -> &Fogs {
        &self.fogs
    }

    /// Brings every fog up to date at the end of a tick, given the notices that the tick began with.
    /// Returns how many tiles were looked at.
    pub fn update_fogs(&mut self, notices: &[Notice]) -> u32 {
        let (mut fogs, mut work) = (std::mem::take(&mut self.fogs), 0_u32);
        let budget = BUDGET[0] + BUDGET[1] * self.units.count() as u32;
        for (&team, fog) in &mut fogs.0 {
            let mut painted = Vec::new();
            for &notice in notices.iter().chain(self.notices()) {
                match notice {
                    Notice::Painted(area) => painted.push(area),
                    Notice::Removed(unit) => fog.replace(unit, None),
                    _ => {}
                }
            }
            work = work.saturating_add(fog.update(self, team, &painted, budget));
        }
        self.fogs = fogs;
        work
    }

    /// Takes over fogs that were read from a file, unless they do not fit.
    pub fn restore_fogs(&mut self, mut fogs: Fogs) -> Result<(), Error> {
        let bounds = self.grid.bounds();
        let is_sound =
            |it: &Landmark| self.rules.kind(it.kind).is_some() && self.is_near_map(it.position);
        let fits = |fog: &Fog| {
            fog.bounds == bounds
                && fog.explored.len() == ((bounds.width * bounds.height) as usize).div_ceil(64)
                && fog.viewsheds.rows().iter().flatten().all(|viewshed| viewshed.is_within(bounds))
                && fog.landmarks().all(is_sound)
        };
        require(fogs.0.values().all(fits), "fogs")?;
        for fog in fogs.0.values_mut() {
            fog.watchers = Watchers::new(bounds);
            for viewshed in fog.viewsheds.rows().iter().flatten() {
                fog.watchers.replace([None, Some(viewshed)], &mut |_, _| {});
            }
        }
        self.fogs = fogs;
        Ok(())
    }
}
