//! Fog of war. It is kept only for the teams that the host asks about.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Error, KindId, Team, UnitId};

use crate::facts::require;
use crate::plot::Plot;
use crate::viewshed::{Eye, Viewshed};
use crate::{Column, Notice, TeamView, World};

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
    /// How many units see each tile.
    #[serde(skip)]
    watchers: Vec<u32>,
}

impl Fog {
    /// Whether a unit sees the tile now. Outside the map, none does.
    #[inline]
    pub fn is_visible(&self, tile: Tile) -> bool {
        self.bounds.contains(tile) && self.watchers[self.index(tile)] > 0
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
        let tiles = (bounds.width * bounds.height) as usize;
        let (explored, watchers) = (vec![0; tiles.div_ceil(64)], vec![0; tiles]);
        Self {
            bounds,
            explored,
            viewsheds: Column::default(),
            landmarks: BTreeMap::new(),
            watchers,
        }
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        (tile.y * self.bounds.width + tile.x) as usize
    }

    /// A unit is looked at again only if it has come to another tile, or the terrain near it changed.
    fn update(&mut self, world: &World, team: Team, painted: &[Area]) {
        let teams = world.relations().sharing_sight(team);
        for unit in world.units().ids() {
            let body = &world.units().body[unit];
            let eye = (body.on_map && teams.contains(body.team)).then(|| Eye {
                tile: Tile::containing(world.units().position[unit]),
                sight: world.sight_of(unit),
                flying: body.flying,
            });
            let eye = eye.filter(|eye| eye.sight > 0.0);
            let known = self.viewsheds.get(unit).and_then(Option::as_ref).map(|known| known.eye);
            let is_repainted =
                |eye: Eye| painted.iter().any(|area| !area.intersection(eye.square()).is_empty());
            if eye != known || eye.is_some_and(is_repainted) {
                self.replace(unit, eye.map(|eye| Viewshed::new(world.grid(), eye)));
            }
        }
        self.remember(world, team);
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
        self.viewsheds[unit].take().inspect(|old| self.count(old, -1));
        self.viewsheds[unit] = viewshed.inspect(|new| self.count(new, 1));
    }

    fn count(&mut self, viewshed: &Viewshed, change: i32) {
        viewshed.for_each_tile(|tile| {
            let index = self.index(tile);
            self.watchers[index] = self.watchers[index].wrapping_add_signed(change);
            self.explored[index / 64] |= 1 << (index % 64);
        });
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
            fog.update(self, team, &[]);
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
    pub fn update_fogs(&mut self, notices: &[Notice]) {
        let mut fogs = std::mem::take(&mut self.fogs);
        for (&team, fog) in &mut fogs.0 {
            let mut painted = Vec::new();
            for &notice in notices.iter().chain(self.notices()) {
                match notice {
                    Notice::Painted(area) => painted.push(area),
                    Notice::Removed(unit) => fog.replace(unit, None),
                    _ => {}
                }
            }
            fog.update(self, team, &painted);
        }
        self.fogs = fogs;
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
            fog.watchers = vec![0; (bounds.width * bounds.height) as usize];
            let viewsheds = std::mem::take(&mut fog.viewsheds);
            viewsheds.rows().iter().flatten().for_each(|viewshed| fog.count(viewshed, 1));
            fog.viewsheds = viewsheds;
        }
        self.fogs = fogs;
        Ok(())
    }
}
