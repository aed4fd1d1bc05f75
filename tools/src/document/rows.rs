//! Terrain as text, laid out as its author had it.

use toml_edit::Value;
use warband_grid::TileMap;
use warband_scenario::{moving_ai, rows_of};

use super::layout::Layout;

/// Text that holds a terrain, and the size of that terrain.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub map: &'a TileMap,
}

impl Written<'_> {
    /// The same text with other symbols, if `map` is of the same size. The last symbol is the last
    /// letter before `end` that is no blank.
    fn repainted(self, end: usize, map: &TileMap) -> Option<String> {
        if self.map.bounds() != map.bounds() {
            return None;
        }
        let mut symbols: Vec<char> = map.rows().flatten().map(|it| it.symbol()).collect();
        let repaint =
            |old: char| if old.is_whitespace() { old } else { symbols.pop().unwrap_or(old) };
        let backwards: String = self.text[..end].chars().rev().map(repaint).collect();
        Some(backwards.chars().rev().chain(self.text[end..].chars()).collect())
    }
}

/// The text of a `.map` file, in the place of an `old` one.
pub(super) fn map_file(old: Option<Written>, map: &TileMap) -> String {
    old.and_then(|old| old.repainted(old.text.len(), map)).unwrap_or_else(|| {
        Layout(old.map_or("", |old| old.text)).with_line_ends(&moving_ai::write_map(map))
    })
}

/// The value of `rows` with its quotes, in the place of an `old` one, for a file of this `layout`.
pub(super) fn inline(old: Option<Written>, map: &TileMap, layout: Layout) -> String {
    // An escape, or a quote among the symbols, can make the same layout mean something else.
    let is_true = |text: &String| {
        let value = text.parse::<Value>().ok();
        value.and_then(|rows| TileMap::from_rows(rows.as_str()?).ok()).as_ref() == Some(map)
    };
    let kept = old.and_then(|old| match old.map == map {
        true => Some(old.text.into()),
        false => old.repainted(old.text.trim_end_matches(['"', '\'']).len(), map).filter(is_true),
    });
    kept.unwrap_or_else(|| layout.with_line_ends(&Value::from(rows_of(map)).to_string()))
}
