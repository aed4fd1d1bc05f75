//! The `.map` and `.scen` formats of the Moving AI pathfinding benchmarks.

use warband_grid::{MAX_MAP_SIDE, Tile, TileMap};
use warband_model::Rules;

use crate::source::filled_lines;
use crate::terrain::read_rows;
use crate::{FileError, Source, rows_of};

const HEADER_KEYS: [&str; 4] = ["type", "height", "width", "map"];

/// One line of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Where the path starts.
    pub start: Tile,
    /// Where it ends.
    pub goal: Tile,
    /// The published length of the shortest path.
    pub length: f64,
}

/// Whether a text starts as a `.map` does, and as no scenario can.
pub fn is_map(text: &str) -> bool {
    filled_lines(text).next().is_some_and(|(_, line)| {
        !line.contains('=') && HEADER_KEYS.contains(&split_header(line).0.as_str())
    })
}

fn split_header(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key.to_lowercase(), value.trim())
}

/// Reads a `.map` whose symbols are terrains that `rules` knows.
pub fn read_map(source: &Source, rules: &Rules) -> Result<TileMap, FileError> {
    let (mut width, mut height) = (None, None);
    for (offset, line) in filled_lines(source.text()) {
        let (key, value) = split_header(line);
        let error = |cause: String| source.error_at(offset, cause);
        let side = || {
            let side = value.parse().ok().filter(|side| (1..=MAX_MAP_SIDE).contains(side));
            let cause = format!("`{key}` must be a whole number from 1 to {MAX_MAP_SIDE}");
            side.map(|side| (offset, side)).ok_or_else(|| error(cause))
        };
        match key.as_str() {
            "type" if value.eq_ignore_ascii_case("octile") => {}
            "type" => return Err(error("only maps of `type octile` can be read".into())),
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" => {
                let missing = |key| error(format!("`{key}` is missing before `map`"));
                let (_, width) = width.ok_or_else(|| missing("width"))?;
                let (height_offset, height) = height.ok_or_else(|| missing("height"))?;
                let start = offset + line.len();
                let error = |offset, cause| source.error_at(start + offset, cause);
                let map = read_rows(&source.text()[start..], Some(width as usize), rules, error)?;
                if map.height() != height {
                    let cause = format!("`height` is {height}, but {} rows follow", map.height());
                    return Err(source.error_at(height_offset, cause));
                }
                return Ok(map);
            }
            _ => {
                let cause = "this line is no part of the header of a Moving AI map";
                return Err(error(cause.into()).suggesting(&key, HEADER_KEYS));
            }
        }
    }
    Err(source.error_at(source.text().trim_end().len(), "the file ends before the line `map`"))
}

/// A map as the text of a `.map` file.
pub fn write_map(map: &TileMap) -> String {
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", map.height(), map.width(), rows_of(map))
}

/// Reads the queries of a `.scen` file that was made for `map`.
pub fn read_queries(source: &Source, map: &TileMap) -> Result<Vec<Query>, FileError> {
    let mut lines = filled_lines(source.text()).peekable();
    if lines.peek().is_none() {
        return Err(FileError::new(source.name(), "is empty"));
    }
    if let Some((offset, line)) = lines.next_if(|(_, line)| split_header(line).0 == "version")
        && split_header(line).1.parse() != Ok(1.0)
    {
        return Err(source.error_at(offset, "only `version 1` can be read"));
    }
    lines
        .map(|(offset, line)| read_query(line, map).map_err(|cause| source.error_at(offset, cause)))
        .collect()
}

fn read_query(line: &str, map: &TileMap) -> Result<Query, String> {
    // The map's path, in the second column, may hold spaces.
    let columns: Vec<&str> = line.split_whitespace().collect();
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, length] = columns[..] else {
        let columns = "bucket, map, width, height, start x and y, goal x and y, length";
        return Err(format!("a query has 9 columns: {columns}"));
    };
    if (width.parse(), height.parse()) != (Ok(map.width()), Ok(map.height())) {
        let size = format!("{} x {}", map.width(), map.height());
        return Err(format!("this query is for a map of {width} x {height} tiles, not {size}"));
    }
    let tile = |x: &str, y: &str| {
        let tile = x.parse().ok().zip(y.parse().ok()).map(|(x, y)| Tile::new(x, y));
        tile.filter(|&tile| map.bounds().contains(tile)).ok_or_else(|| {
            format!("({x}, {y}) is no tile of the map of {} x {} tiles", map.width(), map.height())
        })
    };
    let length = length.parse().map_err(|_| format!("the length `{length}` is not a number"))?;
    Ok(Query { start: tile(start_x, start_y)?, goal: tile(goal_x, goal_y)?, length })
}
