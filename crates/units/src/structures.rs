//! Buildings and posts: the tiles they occupy, and where they may be built.

use std::collections::BTreeMap;

use glam::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use warband_grid::{Area, Occupant, Tile};
use warband_model::{Kind, KindId, Team, TeamSet, UnitId};

use crate::World;

type Entry = GeomWithData<Rectangle<[i32; 2]>, UnitId>;

/// Structures by the tiles they cover, which may lie far from their centres.
#[derive(Clone, Debug, Default)]
pub(crate) struct StructureTree {
    entries: RTree<Entry>,
    /// How many each team has, if any.
    counts: BTreeMap<Team, u32>,
}

impl StructureTree {
    pub fn insert(&mut self, bounds: Area, unit: UnitId, team: Team) {
        self.entries.insert(Entry::new(envelope(bounds).into(), unit));
        *self.counts.entry(team).or_default() += 1;
    }

    fn remove(&mut self, bounds: Area, unit: UnitId, team: Team) {
        self.entries.remove(&Entry::new(envelope(bounds).into(), unit));
        self.counts.entry(team).and_modify(|count| *count -= 1);
        self.counts.retain(|_, count| *count > 0);
    }
}

fn envelope(area: Area) -> AABB<[i32; 2]> {
    AABB::from_corners([area.x, area.y], [area.last().x, area.last().y])
}

/// The ground under a structure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plot {
    pub centre: Vec2,
    pub bounds: Area,
    /// Set for a round structure, which leaves the corners of its bounds free.
    radius: Option<f32>,
}

impl Plot {
    /// A footprint moves to the nearest whole tiles; a disc stays where it is put.
    pub fn new(kind: &Kind, at: Vec2) -> Self {
        let Some([width, height]) = kind.footprint else {
            let radius = kind.radius - World::PLOT_MARGIN;
            return Self { centre: at, bounds: Area::around(at, radius), radius: Some(radius) };
        };
        let first = Tile::containing(at - Vec2::new(width.into(), height.into()) / 2.0 + 0.5);
        let bounds = Area::new(first.x, first.y, width.into(), height.into());
        Self { centre: bounds.centre(), bounds, radius: None }
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let covers = move |tile: &Tile| {
            self.radius
                .is_none_or(|radius| tile.nearest_point(self.centre).distance(self.centre) < radius)
        };
        self.bounds.tiles().filter(covers)
    }
}

impl World {
    /// Taken off a round structure's radius, since touching a tile's edge is not reaching into it.
    const PLOT_MARGIN: f32 = 1e-3;

    /// Whether a structure of this kind would stand wholly on the map, on terrain that its class
    /// can cross, and on no other structure. Units do not count: they are moved aside.
    pub fn can_place(&self, kind: KindId, at: Vec2) -> bool {
        let Some(kind) = self.rules.kind(kind).filter(|_| self.check_point(at).is_ok()) else {
            return false;
        };
        let suits = |terrain| {
            self.rules.class(&kind.class).is_some_and(|class| class.costs.get(terrain).is_some())
        };
        Plot::new(kind, at).tiles().all(|tile| {
            self.grid.terrain().get(tile).is_some_and(suits) && !self.grid.is_occupied(tile)
        })
    }

    /// The teams that have a structure on the map.
    #[inline]
    pub fn structure_owners(&self) -> TeamSet {
        self.structures.counts.keys().fold(TeamSet::NONE, |teams, &team| teams.with(team, true))
    }

    /// The tiles that a living structure covers.
    pub fn tiles_under(&self, structure: UnitId) -> impl Iterator<Item = Tile> + use<> {
        self.plot_of(structure).tiles()
    }

    /// The structures that cover any tile of an area, in the order of their ids.
    pub fn structures_in(&self, area: Area) -> Vec<UnitId> {
        let nearby = self
            .structures
            .entries
            .locate_in_envelope_intersecting(envelope(area))
            .map(|entry| entry.data);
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
