//! The tiles under structures, and finding structures by them.

use std::collections::BTreeMap;

use glam::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use warband_grid::{Area, Tile};
use warband_model::{Kind, Team, TeamSet, UnitId};

/// Taken off a round structure's radius, since touching a tile's edge is not reaching into it.
const MARGIN: f32 = 1e-3;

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

    /// Those whose bounds meet an area.
    pub fn meeting(&self, area: Area) -> impl Iterator<Item = UnitId> {
        self.entries.locate_in_envelope_intersecting(envelope(area)).map(|entry| entry.data)
    }

    #[inline]
    pub fn owners(&self) -> TeamSet {
        self.counts.keys().fold(TeamSet::NONE, |teams, &team| teams.with(team, true))
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.entries.iter().map(|entry| entry.data)
    }

    pub fn remove(&mut self, bounds: Area, unit: UnitId, team: Team) {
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
            let radius = kind.radius - MARGIN;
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
