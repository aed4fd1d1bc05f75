//! Buildings and posts: the tiles they occupy, and where they may be built.

use glam::Vec2;
use warband_grid::{Area, Occupant, Tile};
use warband_model::{KindId, Team, TeamSet, UnitId};

use crate::World;
use crate::plot::Plot;

/// What keeps a structure from being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstruction {
    /// This tile is outside the map, a cliff, or of terrain that its class cannot cross.
    Ground(Tile),
    /// Another structure stands there.
    Structure(UnitId),
    /// A unit that is no ally stands there.
    Unit(UnitId),
}

impl World {
    /// Whether a structure of this kind would stand wholly on the map, on ground that its class
    /// can cross, and on no other structure. Units do not count: they are moved aside.
    pub fn can_place(&self, kind: KindId, at: Vec2) -> bool {
        self.obstruction_on_ground(kind, at, None).is_none()
    }

    /// What would keep a team from placing a structure, if those who are no allies count too.
    pub fn obstruction(&self, kind: KindId, team: Team, at: Vec2) -> Option<Obstruction> {
        self.obstruction_on_ground(kind, at, None).or_else(|| {
            let (details, allies) = (self.rules.kind(kind)?, self.relations.allies(team));
            let (plot, layer) = (Plot::new(details, at), self.rules.class(&details.class)?.layer?);
            let stands_there = |&unit: &UnitId| {
                let (at, body) = (self.units.position[unit], &self.units.body[unit]);
                let gap = |tile| Area::spanning(tile, tile).nearest_point(at).distance(at);
                !allies.contains(body.team)
                    && (body.layer, body.structure) == (Some(layer), false)
                    && plot.tiles().any(|tile| gap(tile) < body.radius)
            };
            let largest = self.index.largest_near(|| plot.bounds);
            let area = plot.bounds.grown(largest.radius() as i32 + 1);
            let near = self.index.candidates(area, TeamSet::ALL);
            near.filter(stands_there).min().map(Obstruction::Unit)
        })
    }

    /// The same for terrain and for structures, but one.
    pub(crate) fn obstruction_on_ground(
        &self,
        kind: KindId,
        at: Vec2,
        except: Option<UnitId>,
    ) -> Option<Obstruction> {
        let kind = self.rules.kind(kind).filter(|_| self.check_point(at).is_ok());
        let Some((kind, class)) = kind.and_then(|it| Some((it, self.rules.class(&it.class)?)))
        else {
            return Some(Obstruction::Ground(Tile::containing(at)));
        };
        let map = self.grid.terrain();
        Plot::new(kind, at).tiles().find_map(|tile| {
            let suits = map.get(tile).is_some_and(|terrain| class.costs.get(terrain).is_some());
            if !suits || map.is_cliff(tile) && !class.flying {
                return Some(Obstruction::Ground(tile));
            }
            let here = self
                .grid
                .is_occupied(tile)
                .then(|| self.structures_in(Area::spanning(tile, tile)))?;
            let stands = |&other: &UnitId| Some(other) != except && self.occupant(other).is_some();
            here.into_iter().find(stands).map(Obstruction::Structure)
        })
    }

    /// The teams that have a structure on the map.
    #[inline]
    pub fn structure_owners(&self) -> TeamSet {
        self.structures.owners()
    }

    /// The tiles that a living structure covers.
    pub fn tiles_under(&self, structure: UnitId) -> impl Iterator<Item = Tile> + use<> {
        self.plot_of(structure).tiles()
    }

    /// The structures that cover any tile of an area, in the order of their ids.
    pub fn structures_in(&self, area: Area) -> Vec<UnitId> {
        let nearby = self.structures.meeting(area);
        let mut found: Vec<UnitId> =
            nearby.filter(|&unit| self.tiles_under(unit).any(|tile| area.contains(tile))).collect();
        found.sort_unstable();
        found
    }

    /// The distance from a point to a living unit's edge: its footprint's, or else its disc's.
    #[inline]
    pub fn distance_to_edge(&self, point: Vec2, unit: UnitId) -> f32 {
        match self.footprint_of(unit) {
            Some(footprint) => footprint.nearest_point(point).distance(point),
            None => self.units.position[unit].distance(point) - self.units.body[unit].radius,
        }
    }

    /// The tiles of a living unit, if it is a rectangular structure.
    #[inline]
    pub fn footprint_of(&self, unit: UnitId) -> Option<Area> {
        let has_one = self.units.body[unit].structure && self.kind_of(unit).footprint.is_some();
        has_one.then(|| self.plot_of(unit).bounds)
    }

    pub(crate) fn plot_of(&self, structure: UnitId) -> Plot {
        Plot::new(self.kind_of(structure), self.units.position[structure])
    }

    pub(crate) fn raise(&mut self, structure: UnitId) {
        let (plot, team) = (self.plot_of(structure), self.units.body[structure].team);
        self.structures.insert(plot.bounds, structure, team);
        if let Some(occupant) = self.occupant(structure) {
            self.grid.occupy(plot.tiles(), occupant);
            self.built_over.push(plot.bounds);
            if occupant != Occupant::Solid && !self.gate_owners.contains(team) {
                self.gate_owners = self.gate_owners.with(team, true);
                self.hand_out_keys();
            }
        }
    }

    pub(crate) fn raze(&mut self, structure: UnitId) {
        let plot = self.plot_of(structure);
        self.structures.remove(plot.bounds, structure, self.units.body[structure].team);
        if let Some(occupant) = self.occupant(structure) {
            self.grid.vacate(plot.tiles(), occupant);
        }
    }

    /// A structure that floats, or has no layer, leaves the ground free.
    fn occupant(&self, structure: UnitId) -> Option<Occupant> {
        let body = &self.units.body[structure];
        let occupant = if self.kind_of(structure).gate {
            Occupant::Gate { lock: body.team.number() }
        } else {
            Occupant::Solid
        };
        (!body.flying && body.layer.is_some()).then_some(occupant)
    }
}
