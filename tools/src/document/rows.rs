//! Terrain and levels as text, laid out as their author had them.

use toml_edit::Value;
use warband_grid::TileMap;
use warband_scenario::{moving_ai, rows_of};

use super::layout::Layout;

/// Text that holds rows of symbols, and the map that those are of.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub map: &'a TileMap,
}

impl Written<'_> {
    /// The same text with the symbols of other `rows`, if their `map` is of the same size. The last
    /// symbol is the last letter before `end` that is no blank.
    fn repainted(self, end: usize, map: &TileMap, rows: &str) -> Option<String> {
        if self.map.bounds() != map.bounds() {
            return None;
        }
        let mut symbols = rows.chars().rev().filter(|symbol| !symbol.is_whitespace());
        let repaint =
            |old: char| if old.is_whitespace() { old } else { symbols.next().unwrap_or(old) };
        let backwards: String = self.text[..end].chars().rev().map(repaint).collect();
        Some(backwards.chars().rev().chain(self.text[end..].chars()).collect())
    }
}

/// The text of a `.map` file, in the place of an `old` one.
pub(super) fn map_file(old: Option<Written>, map: &TileMap) -> String {
    old.and_then(|old| old.repainted(old.text.len(), map, &rows_of(map))).unwrap_or_else(|| {
        Layout(old.map_or("", |old| old.text)).with_line_ends(&moving_ai::write_map(map))
    })
}

/// A map's `rows` as a value with its quotes, in the place of an `old` one, for a file of this `layout`.
pub(super) fn inline(old: Option<Written>, map: &TileMap, rows: &str, layout: Layout) -> String {
    // An escape, or a quote among the symbols, can make the same layout mean something else.
    let is_true = |text: &String| {
        let value = text.parse::<Value>().ok();
        let text = value.as_ref().and_then(Value::as_str);
        text.is_some_and(|text| text.split_whitespace().eq(rows.split_whitespace()))
    };
    let kept = old.and_then(|old| {
        let repainted = || old.repainted(old.text.trim_end_matches(['"', '\'']).len(), map, rows);
        Some(old.text.into()).filter(is_true).or_else(|| repainted().filter(is_true))
    });
    kept.unwrap_or_else(|| layout.with_line_ends(&Value::from(rows).to_string()))
}
