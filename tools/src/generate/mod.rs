//! Seeded maps. The same settings and seed give the same map, and all starts are connected.

mod arena;
mod labyrinth;
mod skirmish;

use std::path::PathBuf;

use glam::{IVec2, Vec2};
use warband_grid::TileMap;

pub use self::arena::arena;
pub use self::labyrinth::{maze, rooms};
pub use self::skirmish::{highlands, skirmish};
use crate::{Document, Error, Fields, List, Result, point_value, units_value};

/// The sorts of map.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// A fair, symmetric map with a base for each team
    Skirmish,
    /// The same, with each base on high ground
    Highlands,
    /// Rooms joined by corridors
    Rooms,
    /// One way between any two places
    Maze,
    /// Trees scattered inside a border of rock
    Arena,
}

impl Style {
    /// A map of this style. Each takes only one of the options, and has a default for it.
    pub fn generate(
        self,
        IVec2 { x: width, y: height }: IVec2,
        seed: u64,
        teams: Option<u8>,
        corridor: Option<u8>,
        objects: Option<u32>,
    ) -> Result<Generated> {
        let (teams, corridor) = (teams.unwrap_or(2), corridor.unwrap_or(3).into());
        let objects = objects.unwrap_or((width * height - 81).max(0) as u32 / 12);
        match self {
            Self::Skirmish => skirmish(width, height, teams, seed),
            Self::Highlands => highlands(width, height, teams, seed),
            Self::Rooms => rooms(width, height, corridor, seed),
            Self::Maze => maze(width, height, corridor, seed),
            Self::Arena => arena(width, height, objects, seed),
        }
    }
}

/// A map, and where each team starts on it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The terrain.
    pub map: TileMap,
    /// For teams 1, 2 and so on.
    pub starts: Vec<Start>,
}

/// Where a team starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// Where its soldiers stand.
    pub army: Vec2,
    /// How many of them there is room for.
    pub soldiers: u32,
    /// The middle of its town hall, on maps that have room for one.
    pub hall: Option<Vec2>,
}

impl Generated {
    /// A scenario with equal forces at each start, to be saved at `path`.
    pub fn into_document(self, path: impl Into<PathBuf>) -> Result<Document> {
        let mut squads: Vec<Fields> = Vec::new();
        for (team, start) in (1_i64..).zip(self.starts) {
            let squad = |name: &str, kind: &str, count, at| {
                vec![
                    ("name", format!("{name}_{team}").into()),
                    ("team", team.into()),
                    ("units", units_value(&[(kind.into(), count)])),
                    ("at", point_value(at)),
                ]
            };
            squads.extend(start.hall.map(|at| squad("hall", "town_hall", 1, at)));
            squads.push(squad("army", "footman", start.soldiers, start.army));
        }
        let mut document = Document::new(path, self.map);
        document.add_all(List::Squads, squads)?;
        Ok(document)
    }
}

fn require_side(map: &TileMap, least: i32, what: &str) -> Result<()> {
    if map.width().min(map.height()) < least {
        return Err(Error::refused(format!("{what} needs at least {least} tiles a side")));
    }
    Ok(())
}
