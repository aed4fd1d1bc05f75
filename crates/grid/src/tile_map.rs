//! A map as it is drawn.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Area, Level, MAX_MAP_SIDE, Terrain, Tile};

/// Why a [`TileMap`] could not be made. It prints as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidMap(String);

impl fmt::Display for InvalidMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for InvalidMap {}

/// The terrain and the level of every tile of a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Symbols", into = "Symbols")]
pub struct TileMap {
    width: i32,
    height: i32,
    tiles: Vec<Terrain>,
    /// Empty while all is level 0.
    levels: Vec<Level>,
    /// How many tiles are not.
    raised: usize,
}

impl TileMap {
    /// A map of one terrain. Each side is from 1 to [`MAX_MAP_SIDE`] tiles.
    pub fn filled(width: i32, height: i32, terrain: Terrain) -> Result<Self, InvalidMap> {
        if ![width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)) {
            return Err(InvalidMap(format!(
                "a map has from 1 to {MAX_MAP_SIDE} tiles a side, not {width} x {height}"
            )));
        }
        let tiles = vec![terrain; (width * height) as usize];
        Ok(Self { width, height, tiles, levels: Vec::new(), raised: 0 })
    }

    /// A map from equally long rows of terrain symbols, with white space between the rows.
    pub fn from_rows(text: &str) -> Result<Self, InvalidMap> {
        let rows: Vec<&str> = text.split_ascii_whitespace().collect();
        let width = rows.first().map_or(0, |row| row.chars().count());
        let side = |tiles: usize| tiles.try_into().unwrap_or(i32::MAX);
        let mut map = Self::filled(side(width), side(rows.len()), Terrain::GROUND)?;
        for (number, (row, tiles)) in (1..).zip(rows.iter().zip(map.tiles.chunks_mut(width))) {
            let fault = |cause| InvalidMap(format!("row {number}: {cause}"));
            let length = row.chars().count();
            if length != width {
                return Err(fault(format!("it has {length} tiles, and the first has {width}")));
            }
            for (tile, symbol) in tiles.iter_mut().zip(row.chars()) {
                *tile = symbol.try_into().map_err(fault)?;
            }
        }
        Ok(map)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// All of the map.
    #[inline]
    pub fn bounds(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// A tile's terrain, or `None` outside the map.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<Terrain> {
        self.bounds().contains(tile).then(|| self.tiles[(tile.y * self.width + tile.x) as usize])
    }

    /// Paints the part of `area` that is on the map.
    pub fn fill(&mut self, area: Area, terrain: Terrain) {
        for tile in area.intersection(self.bounds()).tiles() {
            self.tiles[(tile.y * self.width + tile.x) as usize] = terrain;
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Terrain]> {
        self.tiles.chunks(self.width as usize)
    }

    /// Whether any tile is not of level 0.
    #[inline]
    pub fn has_levels(&self) -> bool {
        self.raised > 0
    }

    /// A tile's level, or `None` outside the map.
    #[inline]
    pub fn level(&self, tile: Tile) -> Option<Level> {
        let level = || self.levels.get((tile.y * self.width + tile.x) as usize).copied();
        self.bounds().contains(tile).then(|| level().unwrap_or_default())
    }

    /// Raises or lowers the part of `area` that is on the map.
    pub fn fill_level(&mut self, area: Area, level: Level) {
        if level == Level::LOWEST && !self.has_levels() {
            return;
        }
        self.levels.resize(self.tiles.len(), Level::LOWEST);
        for tile in area.intersection(self.bounds()).tiles() {
            let index = (tile.y * self.width + tile.x) as usize;
            let old = std::mem::replace(&mut self.levels[index], level);
            self.raised += usize::from(level != Level::LOWEST);
            self.raised -= usize::from(old != Level::LOWEST);
        }
        if !self.has_levels() {
            self.levels.clear();
        }
    }
}

/// The stored form of a map, checked on the way in.
#[derive(Serialize, Deserialize)]
struct Symbols {
    width: i32,
    symbols: String,
    #[serde(default)]
    levels: String,
}

impl From<TileMap> for Symbols {
    fn from(map: TileMap) -> Self {
        let bytes = map.tiles.into_iter().map(|terrain| terrain.symbol() as u8).collect();
        let symbols = String::from_utf8(bytes).expect("terrains are ASCII");
        Self {
            width: map.width,
            symbols,
            levels: map.levels.into_iter().map(Level::symbol).collect(),
        }
    }
}

impl TryFrom<Symbols> for TileMap {
    type Error = String;

    fn try_from(Symbols { width, symbols, levels }: Symbols) -> Result<Self, String> {
        let height = symbols
            .len()
            .checked_div(width as usize)
            .and_then(|rows| rows.try_into().ok())
            .unwrap_or(0);
        let mut map = Self::filled(width, height, Terrain::GROUND)
            .ok()
            .filter(|map| map.tiles.len() == symbols.len())
            .ok_or_else(|| format!("{} tiles make no map {width} wide", symbols.len()))?;
        for (tile, symbol) in map.tiles.iter_mut().zip(symbols.chars()) {
            *tile = symbol.try_into()?;
        }
        if !levels.is_empty() && levels.len() != symbols.len() {
            return Err(format!("{} levels do not fit {} tiles", levels.len(), symbols.len()));
        }
        for (tile, symbol) in map.bounds().tiles().zip(levels.chars()) {
            let level =
                Level::from_symbol(symbol).ok_or_else(|| format!("{symbol:?} is no level"))?;
            map.fill_level(Area::spanning(tile, tile), level);
        }
        Ok(map)
    }
}
