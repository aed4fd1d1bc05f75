//! Fog of war. It is kept only for the teams that the host asks about.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Error, Team, UnitId};
use warband_units::facts::require;
use warband_units::{Column, Notice, World};

use crate::target::sight_of;
use crate::viewshed::{Eye, Viewshed};

/// What one team sees and has seen, together with those that share their sight with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fog {
    bounds: Area,
    /// One bit a tile.
    explored: Vec<u64>,
    viewsheds: Column<Option<Viewshed>>,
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

    fn new(bounds: Area) -> Self {
        let tiles = (bounds.width * bounds.height) as usize;
        let (explored, watchers) = (vec![0; tiles.div_ceil(64)], vec![0; tiles]);
        Self { bounds, explored, viewsheds: Column::default(), watchers }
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
                sight: sight_of(world, unit),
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

impl Fogs {
    /// Starts or stops keeping a team's fog. Stopping forgets what it had explored.
    pub fn track(&mut self, world: &World, team: Team, is_tracked: bool) {
        if is_tracked {
            self.0.entry(team).or_insert_with(|| Fog::new(world.grid().bounds())).update(
                world,
                team,
                &[],
            );
        } else {
            self.0.remove(&team);
        }
    }

    /// A team's fog, if it is tracked.
    pub fn of(&self, team: Team) -> Option<&Fog> {
        self.0.get(&team)
    }

    /// Brings every fog up to date at the end of a tick, given the notices that the tick began with.
    pub fn update(&mut self, world: &World, notices: &[Notice]) {
        for (&team, fog) in &mut self.0 {
            let mut painted = Vec::new();
            for &notice in notices.iter().chain(world.notices()) {
                match notice {
                    Notice::Painted(area) => painted.push(area),
                    Notice::Removed(unit) => fog.replace(unit, None),
                    _ => {}
                }
            }
            fog.update(world, team, &painted);
        }
    }

    /// Refuses fog that does not fit a world.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        let bounds = world.grid().bounds();
        let fits = |fog: &Fog| {
            fog.bounds == bounds
                && fog.explored.len() == ((bounds.width * bounds.height) as usize).div_ceil(64)
                && fog.viewsheds.rows().iter().flatten().all(|viewshed| viewshed.is_within(bounds))
        };
        require(self.0.values().all(fits), "fogs")
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        for fog in self.0.values_mut() {
            fog.watchers = vec![0; (fog.bounds.width * fog.bounds.height) as usize];
            let viewsheds = std::mem::take(&mut fog.viewsheds);
            viewsheds.rows().iter().flatten().for_each(|viewshed| fog.count(viewshed, 1));
            fog.viewsheds = viewsheds;
        }
    }
}
