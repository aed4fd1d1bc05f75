//! Points, units and file names as TOML values.

use glam::Vec2;
use toml_edit::{Array, InlineTable, Item, TableLike, Value};
use warband_grid::Area;

use super::toml::{Splice, Toml, number, overwrite};

/// A point as `[x, y]`, to a thousandth of a tile.
pub fn point_value(point: Vec2) -> Value {
    point.to_array().into_iter().map(|number| number_value(number.into(), 1e3)).collect()
}

/// A number, to a thousandth.
pub fn real_value(number: f32) -> Value {
    number_value(number.into(), 1e3)
}

/// An area as `[x, y, width, height]`.
pub fn area_value(Area { x, y, width, height }: Area) -> Value {
    [x, y, width, height].into_iter().map(i64::from).collect()
}

/// Kinds and their counts as `{ footman = 12 }`.
pub fn units_value(units: &[(String, u32)]) -> Value {
    let mut table = InlineTable::new();
    for (kind, count) in units {
        let earlier = table.get(kind).and_then(Value::as_integer).unwrap_or(0);
        table.insert(kind, (earlier + i64::from(*count)).into());
    }
    table.into()
}

/// A number rounded to one part in `parts`, and written as a whole one if it is.
fn number_value(number: f64, parts: f64) -> Value {
    let number = (number * parts).round() / parts;
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// The names of the kinds files and the tree files.
pub(super) fn file_names(toml: &Toml) -> Vec<&Value> {
    let top = toml.top().table;
    let minds = top.get("minds").and_then(Item::as_table_like).into_iter().flat_map(|it| it.iter());
    let mut names: Vec<&Value> = match top.get("include").and_then(Item::as_value) {
        Some(Value::Array(names)) => names.iter().collect(),
        name => name.into_iter().collect(),
    };
    for mind in minds.filter_map(|(_, mind)| mind.as_table_like()) {
        let tasks = toml.entries_of(mind, "tasks").into_iter().map(|task| task.table);
        names.extend(tasks.chain([mind]).filter_map(|table| table.get("file")?.as_value()));
    }
    names
}

/// Moves the points, areas and lists of points under these keys.
pub(super) fn shift_places(entry: &dyn TableLike, keys: &[&str], by: Vec2) -> Vec<Splice> {
    keys.iter().filter_map(|key| entry.get(key)?.as_array()).flat_map(|it| shift(it, by)).collect()
}

fn shift(place: &Array, by: Vec2) -> Vec<Splice> {
    let points = place.iter().filter_map(Value::as_array).flat_map(|point| shift(point, by));
    let steps = place.iter().zip(by.to_array()).filter(|&(_, step)| step != 0.0);
    let coordinates = steps.filter_map(|(value, step)| {
        overwrite(value, &number_value(number(value)? + f64::from(step), 1e6))
    });
    points.chain(coordinates).collect()
}
