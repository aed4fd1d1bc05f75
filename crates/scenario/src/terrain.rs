//! Terrain by name, and terrain and levels as rows of symbols.

use warband_grid::{Area, Level, MAX_MAP_SIDE, Terrain, Tile, TileMap};
use warband_model::Rules;

use crate::FileError;
use crate::source::filled_lines;

const BUILT_IN: [(&str, Terrain); 5] = [
    ("ground", Terrain::GROUND),
    ("swamp", Terrain::SWAMP),
    ("water", Terrain::WATER),
    ("trees", Terrain::TREES),
    ("rock", Terrain::ROCK),
];

/// Every terrain that has a name: the built-in ones, then those that the rules add.
pub fn named_terrains(rules: &Rules) -> impl Iterator<Item = (&str, Terrain)> {
    let added = rules.terrains().iter().map(|added| (added.name.as_str(), added.terrain));
    BUILT_IN.into_iter().chain(added)
}

/// The terrain with this name, such as `water`, or this symbol, such as `W`.
pub fn terrain_named(rules: &Rules, name: &str) -> Option<Terrain> {
    let by_symbol = name.parse().ok().and_then(Terrain::from_symbol);
    by_symbol
        .filter(|&terrain| rules.knows_terrain(terrain))
        .or_else(|| named_terrains(rules).find(|named| named.0 == name).map(|named| named.1))
}

/// The built-in symbols that mean the same as a terrain.
pub(crate) fn synonyms(terrain: Terrain) -> impl Iterator<Item = Terrain> {
    let symbols = match terrain {
        Terrain::GROUND => "G",
        Terrain::ROCK => "O#",
        _ => "",
    };
    symbols.chars().filter_map(Terrain::from_symbol)
}

/// A map as text: one line of symbols a row, each ending in a line break.
pub fn rows_of(map: &TileMap) -> String {
    map.rows().flat_map(|row| row.iter().map(|terrain| terrain.symbol()).chain(['\n'])).collect()
}

/// Reads rows of symbols that are all `width` long, or as long as the first.
/// `error` places a fault by its offset in `text`.
pub(crate) fn read_rows(
    text: &str,
    width: Option<usize>,
    rules: &Rules,
    error: impl Fn(usize, String) -> FileError,
) -> Result<TileMap, FileError> {
    let rows = filled_lines(text);
    let Some((start, first)) = rows.clone().next() else {
        return Err(error(0, "the map has no rows".into()));
    };
    let (width, height) = (width.unwrap_or_else(|| first.chars().count()), rows.clone().count());
    let side = |tiles: usize| i32::try_from(tiles).unwrap_or(i32::MAX);
    let mut map = TileMap::filled(side(width), side(height), Terrain::GROUND).map_err(|_| {
        error(start, format!("the map is {width} x {height}; the limit is {MAX_MAP_SIDE} a side"))
    })?;
    let known: Vec<Option<Terrain>> = ('\0'..='~')
        .map(|symbol| Terrain::from_symbol(symbol).filter(|&terrain| rules.knows_terrain(terrain)))
        .collect();
    for (y, (start, row)) in (0..).zip(rows) {
        for (x, symbol) in row.char_indices() {
            let Some(&Some(terrain)) = known.get(symbol as usize) else {
                let symbols: String = known.iter().flatten().map(|known| known.symbol()).collect();
                let cause = format!("unknown terrain {symbol:?} at tile ({x}, {y})");
                return Err(error(start + x, format!("{cause} (known: {symbols})")));
            };
            if terrain != Terrain::GROUND {
                map.fill(Area::new(x as i32, y, 1, 1), terrain);
            }
        }
        if row.len() != width {
            let cause = format!("this row has {} tiles, but the map is {width} wide", row.len());
            return Err(error(start + row.len().min(width), cause));
        }
    }
    Ok(map)
}

/// A map's levels as text, in the same way.
pub fn levels_of(map: &TileMap) -> String {
    let symbol = |x, y| map.level(Tile::new(x, y)).unwrap_or_default().symbol();
    let row = |y| (0..map.width()).map(move |x| symbol(x, y)).chain(['\n']);
    (0..map.height()).flat_map(row).collect()
}

/// Reads a level for each tile of a map. `error` places a fault by its offset in `text`.
pub(crate) fn read_levels(
    text: &str,
    map: &mut TileMap,
    error: impl Fn(usize, String) -> FileError,
) -> Result<(), FileError> {
    let (width, height, rows) = (map.width() as usize, map.height() as usize, filled_lines(text));
    let count = rows.clone().count();
    if count != height {
        let at = rows.clone().nth(height).map_or(0, |(start, _)| start);
        return Err(error(at, format!("`levels` has {count} rows, but the map has {height}")));
    }
    for (y, (start, row)) in (0..).zip(rows) {
        for (x, symbol) in row.char_indices() {
            let cause =
                || format!("unknown level {symbol:?} at tile ({x}, {y}) (known: 0 to 9, and /)");
            let level = Level::from_symbol(symbol).ok_or_else(|| error(start + x, cause()))?;
            map.fill_level(Area::new(x as i32, y, 1, 1), level);
        }
        if row.len() != width {
            let cause = format!("this row has {} levels, but the map is {width} wide", row.len());
            return Err(error(start + row.len().min(width), cause));
        }
    }
    Ok(())
}
