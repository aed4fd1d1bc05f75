//! How a squad is made up, placed and drawn up.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Area;

use crate::Team;

/// The shape in which a squad marches and stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Formation {
    /// As square as it can be.
    #[default]
    Box,
    /// Broadside on, in ranks of up to 16.
    Line,
    /// Two abreast.
    Column,
    /// A triangle, point first.
    Wedge,
    /// No shape: each goes at its own speed, and they gather round the goal.
    None,
    /// Offsets in tiles, with x forwards and y to the right. Further members form ranks behind.
    Custom(Vec<Vec2>),
}

/// When a unit fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stance {
    /// When idle, it attacks what it sees and helps allies nearby.
    #[default]
    Aggressive,
    /// It fights only when ordered to.
    Passive,
    /// When idle, it attacks only those who hit its squad.
    ReturnFire,
    /// When idle, it strikes what is in reach and never chases. Unlike one on hold, it makes way.
    StandGround,
}

/// Where a new squad's members stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Placement {
    /// In formation, facing +x, on the nearest free ground; a lone unit exactly here.
    At(Vec2),
    /// One a tile, at its centre, row by row, skipping blocked tiles.
    Area(Area),
    /// Exactly here, one point for each unit.
    Positions(Vec<Vec2>),
}

impl Placement {
    /// Its middle.
    pub fn centre(&self) -> Vec2 {
        match self {
            Self::At(point) => *point,
            Self::Area(area) => area.centre(),
            Self::Positions(points) => points.iter().sum::<Vec2>() / points.len().max(1) as f32,
        }
    }
}

/// A squad to be spawned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SquadPlan {
    /// Names it in scenarios and traces; it may be empty.
    pub name: String,
    /// Whose it is.
    pub team: Team,
    /// The names of kinds and how many of each, in the order in which they are placed.
    pub units: Vec<(String, u32)>,
    /// Its shape.
    pub formation: Formation,
    /// When its members fight.
    pub stance: Stance,
    /// Where it stands.
    pub placement: Placement,
}

impl SquadPlan {
    /// An aggressive box around a point, as yet without members.
    pub fn new(team: Team, at: Vec2) -> Self {
        Self {
            name: String::new(),
            team,
            units: Vec::new(),
            formation: Formation::default(),
            stance: Stance::default(),
            placement: Placement::At(at),
        }
    }

    /// This plan with `count` more units of a kind.
    #[must_use]
    pub fn with(mut self, kind: impl Into<String>, count: u32) -> Self {
        self.units.push((kind.into(), count));
        self
    }
}
