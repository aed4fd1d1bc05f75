//! A map as it is drawn.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use warband_digest::{Digested, is_digesting};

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

/// The terrain and the level of every tile of a map. Clones share the rows that they have in common.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Symbols")]
pub struct TileMap {
    width: i32,
    height: i32,
    rows: Vec<Arc<Digested<Vec<Terrain>>>>,
    /// Empty while all is level 0.
    levels: Arc<Digested<Vec<u8>>>,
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
        let row = Arc::new(Digested::new(vec![terrain; width as usize]));
        Ok(Self {
            width,
            height,
            rows: vec![row; height as usize],
            levels: Arc::default(),
            raised: 0,
        })
    }

    /// A map from equally long rows of terrain symbols, with white space between the rows.
    pub fn from_rows(text: &str) -> Result<Self, InvalidMap> {
        let rows: Vec<&str> = text.split_ascii_whitespace().collect();
        let width = rows.first().map_or(0, |row| row.chars().count());
        let side = |tiles: usize| tiles.try_into().unwrap_or(i32::MAX);
        let mut map = Self::filled(side(width), side(rows.len()), Terrain::GROUND)?;
        for (number, (row, tiles)) in (1..).zip(rows.iter().zip(map.rows_mut())) {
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
        self.rows.get(tile.y as usize)?.get(tile.x as usize).copied()
    }

    /// Paints the part of `area` that is on the map.
    pub fn fill(&mut self, area: Area, terrain: Terrain) {
        let area = area.intersection(self.bounds());
        if !area.is_empty() {
            for row in &mut self.rows[area.y as usize..][..area.height as usize] {
                Arc::make_mut(row)[area.x as usize..][..area.width as usize].fill(terrain);
            }
        }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Terrain]> {
        (0..self.rows.len()).map(|y| &self.rows[y][..])
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Terrain]> {
        self.rows.iter_mut().map(|row| &mut Arc::make_mut(row)[..])
    }

    pub(crate) fn highest_level(&self) -> u8 {
        self.levels.iter().filter_map(|&level| Level(level).number()).max().unwrap_or(0)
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
        self.bounds().contains(tile).then(|| Level(level().unwrap_or(0)))
    }

    /// Raises or lowers the part of `area` that is on the map.
    pub fn fill_level(&mut self, area: Area, level: Level) {
        if level == Level::LOWEST && !self.has_levels() {
            return;
        }
        let (area, levels) =
            (area.intersection(self.bounds()), &mut **Arc::make_mut(&mut self.levels));
        levels.resize((self.width * self.height) as usize, Level::LOWEST.0);
        for tile in area.tiles() {
            let index = (tile.y * self.width + tile.x) as usize;
            let old = Level(std::mem::replace(&mut levels[index], level.0));
            self.raised += usize::from(level != Level::LOWEST);
            self.raised -= usize::from(old != Level::LOWEST);
        }
        if self.raised == 0 {
            levels.clear();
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

impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_digesting::<S>() {
            return (&self.rows, &self.levels).serialize(serializer);
        }
        let bytes = self.rows().flatten().map(|terrain| terrain.symbol() as u8).collect();
        let symbols = String::from_utf8(bytes).expect("terrains are ASCII");
        let levels = self.levels.iter().map(|&level| Level(level).symbol()).collect();
        Symbols { width: self.width, symbols, levels }.serialize(serializer)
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
            .filter(|map| (map.width * map.height) as usize == symbols.len())
            .ok_or_else(|| format!("{} tiles make no map {width} wide", symbols.len()))?;
        for (tile, symbol) in map.rows_mut().flatten().zip(symbols.chars()) {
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
