//! Changes to TOML that keep its comments, whether a list is `[[headed]]` or inline.

use glam::Vec2;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// A point as `[x, y]`, to a thousandth of a tile.
pub fn point_value(point: Vec2) -> Value {
    point.to_array().into_iter().map(|number| number_value(number.into(), 1e3)).collect()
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

pub(super) fn entries_mut<'t>(tree: &'t mut DocumentMut, list: &str) -> Vec<&'t mut dyn TableLike> {
    tables_in(tree.as_table_mut().get_mut(list))
}

/// Visits the names of the kinds files and the tree files.
pub(super) fn visit_file_names(tree: &mut DocumentMut, mut visit: impl FnMut(&mut Value)) {
    let mut visit_key = |table: &mut dyn TableLike, key| match table.get_mut(key) {
        Some(Item::Value(Value::Array(names))) => names.iter_mut().for_each(&mut visit),
        Some(Item::Value(name)) => visit(name),
        _ => {}
    };
    visit_key(tree.as_table_mut(), "include");
    let Some(minds) = tree.as_table_mut().get_mut("minds").and_then(Item::as_table_like_mut) else {
        return;
    };
    for mind in minds.iter_mut().filter_map(|(_, mind)| mind.as_table_like_mut()) {
        visit_key(mind, "file");
        tables_in(mind.get_mut("tasks")).into_iter().for_each(|task| visit_key(task, "file"));
    }
}

fn tables_in(list: Option<&mut Item>) -> Vec<&mut dyn TableLike> {
    match list {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
        Some(Item::Value(Value::Array(values))) => {
            values.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
        }
        _ => Vec::new(),
    }
}

/// Appends an entry, and returns its index.
pub(super) fn push(tree: &mut DocumentMut, list: &str, mut entry: Table) -> usize {
    let item = tree.entry(list).or_insert(ArrayOfTables::new().into());
    if let Some(tables) = item.as_array_of_tables_mut() {
        entry.decor_mut().set_prefix("\n");
        tables.push(entry);
        tables.len() - 1
    } else if let Some(values) = item.as_array_mut() {
        let mut entry = Value::from(entry.into_inline_table());
        entry.decor_mut().set_prefix(indent_of(values));
        values.push_formatted(entry);
        values.len() - 1
    } else {
        0
    }
}

/// The white space before an array's last value, so that a new one lines up with it.
fn indent_of(values: &Array) -> String {
    let Some(last) = values.iter().last() else { return String::new() };
    let prefix = last.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
    prefix.rfind('\n').map_or(" ", |start| &prefix[start..]).into()
}

pub(super) fn remove(tree: &mut DocumentMut, list: &str, index: usize) {
    match tree.as_table_mut().get_mut(list) {
        Some(Item::ArrayOfTables(tables)) => drop(tables.remove(index)),
        Some(Item::Value(Value::Array(values))) => drop(values.remove(index)),
        _ => {}
    }
}

/// Sets a key in its old place, with the comments around it.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: Value) {
    match table.get_mut(key) {
        Some(Item::Value(old)) => overwrite(old, value),
        Some(other) => *other = value.into(),
        None => drop(table.insert(key, value.into())),
    }
}

pub(super) fn overwrite(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Moves the points, areas and lists of points under these keys.
pub(super) fn shift_places(entry: &mut dyn TableLike, keys: &[&str], by: Vec2) {
    for key in keys {
        if let Some(place) = entry.get_mut(key).and_then(Item::as_array_mut) {
            shift(place, by);
        }
    }
}

fn shift(place: &mut Array, by: Vec2) {
    for (index, value) in place.iter_mut().enumerate() {
        let number = value.as_float().or_else(|| Some(value.as_integer()? as f64));
        let step = by.to_array().get(index).copied().filter(|&step| step != 0.0);
        if let Some(point) = value.as_array_mut() {
            shift(point, by);
        } else if let Some((number, step)) = number.zip(step) {
            overwrite(value, number_value(number + f64::from(step), 1e6));
        }
    }
}
