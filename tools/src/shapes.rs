//! The tiles that a brush, a line or a fill covers, and their symmetric twins.

use glam::Vec2;
use warband_grid::{Area, Level, Terrain, Tile, TileMap};

use crate::{Error, Result};

/// A map of one terrain, if its size is allowed.
pub fn blank_map(width: i32, height: i32, terrain: Terrain) -> Result<TileMap> {
    TileMap::filled(width, height, terrain).map_err(|error| Error::refused(error.to_string()))
}

/// The area of one tile.
pub fn single(tile: Tile) -> Area {
    Area::spanning(tile, tile)
}

/// A round dab that is `width` tiles across.
pub fn brush(centre: Tile, width: i32) -> impl Iterator<Item = Tile> {
    let square = Area::new(centre.x - (width - 1) / 2, centre.y - (width - 1) / 2, width, width);
    let radius = width as f32 / 2.0;
    square.tiles().filter(move |tile| tile.centre().distance(square.centre()) <= radius)
}

/// A brush drawn from one tile to another. Its tiles join along edges, so that even the thinnest
/// line can be walked along, or cannot be seen through.
pub fn line(from: Tile, to: Tile, width: i32) -> Vec<Tile> {
    let (columns, rows) = (i64::from(to.x - from.x).abs(), i64::from(to.y - from.y).abs());
    let (mut at, mut across, mut down) = (from, 0, 0);
    let mut tiles: Vec<Tile> = brush(at, width).collect();
    let dab: Vec<Tile> = brush(Tile::default(), width).collect();
    let leading_edge = |x, y| -> Vec<Tile> {
        let is_new = |tile: &Tile| {
            let ahead = tile.offset(x, y);
            dab.binary_search_by_key(&(ahead.y, ahead.x), |tile| (tile.y, tile.x)).is_err()
        };
        dab.iter().copied().filter(is_new).collect()
    };
    let (x, y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
    let (sideways, upright) = (leading_edge(x, 0), leading_edge(0, y));
    while at != to {
        let edge = if (2 * across + 1) * rows < (2 * down + 1) * columns {
            (at, across) = (at.offset(x, 0), across + 1);
            &sideways
        } else {
            (at, down) = (at.offset(0, y), down + 1);
            &upright
        };
        tiles.extend(edge.iter().map(|tile| at.offset(tile.x, tile.y)));
    }
    tiles
}

/// The tiles of `start`'s terrain and level that join it along edges.
pub fn flood(map: &TileMap, start: Tile) -> Vec<Tile> {
    let Some(terrain) = map.get(start) else { return Vec::new() };
    let index = |tile: Tile| (tile.y * map.width() + tile.x) as usize;
    let mut seen = vec![false; (map.width() * map.height()) as usize];
    seen[index(start)] = true;
    let (mut tiles, mut next) = (vec![start], 0);
    while let Some(&tile) = tiles.get(next) {
        next += 1;
        for side in sides(tile) {
            if (map.get(side), map.level(side)) == (Some(terrain), map.level(start))
                && !std::mem::replace(&mut seen[index(side)], true)
            {
                tiles.push(side);
            }
        }
    }
    tiles
}

/// The four tiles that share an edge with a tile.
pub(crate) fn sides(tile: Tile) -> [Tile; 4] {
    [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| tile.offset(x, y))
}

/// How an edit is repeated about the middle of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Symmetry {
    /// Not at all.
    #[default]
    None,
    /// Mirrored from left to right.
    LeftRight,
    /// Mirrored from top to bottom.
    TopBottom,
    /// Mirrored both ways, four times in all.
    BothWays,
    /// Turned by half a turn.
    HalfTurn,
    /// Turned by each quarter turn; on a map that is not square, by half a turn only.
    QuarterTurn,
}

impl Symmetry {
    /// A point, followed by its twins on a map.
    pub fn points(self, point: Vec2, map: Area) -> impl Iterator<Item = Vec2> + use<> {
        let opposite = map.last().corner() + 1.0 - point;
        let (left_right, top_bottom) = (point.with_x(opposite.x), point.with_y(opposite.y));
        let (clockwise, counter) = (Vec2::new(opposite.y, point.x), Vec2::new(point.y, opposite.x));
        let (points, count) = match self {
            Self::None => ([point; 4], 1),
            Self::LeftRight => ([point, left_right, point, point], 2),
            Self::TopBottom => ([point, top_bottom, point, point], 2),
            Self::BothWays => ([point, opposite, left_right, top_bottom], 4),
            Self::QuarterTurn if map.width == map.height => {
                ([point, opposite, clockwise, counter], 4)
            }
            Self::HalfTurn | Self::QuarterTurn => ([point, opposite, point, point], 2),
        };
        points.into_iter().take(count)
    }

    /// A tile, followed by its twins on a map.
    pub fn tiles(self, tile: Tile, map: Area) -> impl Iterator<Item = Tile> + use<> {
        self.points(tile.centre(), map).map(Tile::containing)
    }
}

/// What a brush puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// A terrain, on whatever level.
    Terrain(Terrain),
    /// A level or a ramp, under whatever terrain.
    Level(Level),
}

impl Ink {
    /// What a tile has of the same sort, if it is on the map.
    pub fn under(self, map: &TileMap, tile: Tile) -> Option<Self> {
        match self {
            Self::Terrain(_) => map.get(tile).map(Self::Terrain),
            Self::Level(_) => map.level(tile).map(Self::Level),
        }
    }

    /// Puts it on a tile.
    pub fn put(self, map: &mut TileMap, tile: Tile) {
        match self {
            Self::Terrain(terrain) => map.fill(single(tile), terrain),
            Self::Level(level) => map.fill_level(single(tile), level),
        }
    }
}

impl From<Terrain> for Ink {
    fn from(terrain: Terrain) -> Self {
        Self::Terrain(terrain)
    }
}

impl From<Level> for Ink {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}
