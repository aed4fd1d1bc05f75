//! TOML that is changed by splicing its text, so that all else stays as it was, byte for byte.
//!
//! `toml_edit` finds the places. Its own writer would regroup dotted keys, change line ends, and
//! hand a comment to the next entry.

use std::ops::Range;

use toml_edit::{Item, Key, Table, TableLike, Value};

use super::Fields;
use super::layout::Layout;
use crate::{Error, Result};

/// New text for a range of the old.
pub(super) type Splice = (Range<usize>, String);

/// A step on the way to a table: a key, or after the key of a list a place in that.
#[derive(Clone, Copy, Debug)]
pub enum Step<'k> {
    /// Such as `kinds`.
    Key(&'k str),
    /// Counted from 0.
    Nth(usize),
}

/// Where a table is, or would be, written.
pub(super) struct Site<'t, 'k> {
    /// The nearest table with a header or braces of its own, and the keys from there on.
    section: Section<'t>,
    rest: Vec<&'k str>,
    pub table: Option<&'t dyn TableLike>,
}

#[derive(Clone)]
pub(super) struct Toml(toml_edit::Document<String>);

/// One table of a [`Toml`], whether it is `[headed]`, `{ inline }` or the top of the file.
#[derive(Clone)]
pub(super) struct Section<'t> {
    layout: Layout<'t>,
    pub table: &'t dyn TableLike,
    form: Form<'t>,
}

#[derive(Clone)]
enum Form<'t> {
    Top,
    Headed(&'t Table),
    Inline(Range<usize>),
}

impl Toml {
    pub fn parse(text: String) -> Result<Self> {
        let parsed = toml_edit::Document::parse(text);
        parsed.map(Self).map_err(|error| Error::refused(error.message()))
    }

    pub fn text(&self) -> &str {
        self.0.raw()
    }

    /// Makes splices that were worked out on the text as it stands, and that do not overlap.
    pub fn splice(&mut self, splices: impl IntoIterator<Item = Splice>) -> Result<()> {
        let splices: Vec<Splice> = splices.into_iter().collect();
        if !splices.is_empty() {
            *self = Self::parse(self.spliced(splices))?;
        }
        Ok(())
    }

    /// The text as it would be after those.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in splices {
            text.extend([&self.text()[done..range.start.max(done)], &new]);
            done = done.max(range.end);
        }
        text + &self.text()[done..]
    }

    pub fn top(&self) -> Section<'_> {
        Section { layout: self.layout(), table: self.0.as_table(), form: Form::Top }
    }

    /// The tables of a list at the top of the file, whether it is `[[headed]]` or inline.
    pub fn entries(&self, list: &str) -> Vec<Section<'_>> {
        self.entries_of(self.0.as_table(), list)
    }

    pub fn entries_of<'t>(&'t self, owner: &'t dyn TableLike, list: &str) -> Vec<Section<'t>> {
        let section = |table, form| Section { layout: self.layout(), table, form };
        match owner.get(list) {
            Some(Item::ArrayOfTables(tables)) => tables
                .iter()
                .map(|table| section(table as &dyn TableLike, Form::Headed(table)))
                .collect(),
            Some(Item::Value(Value::Array(values))) => (values.iter())
                .filter_map(Value::as_inline_table)
                .map(|table| section(table, Form::Inline(spanned(table.span()))))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// A key of `[map]`, and its value.
    pub fn in_map(&self, key: &str) -> Option<(&Key, &Value)> {
        let (key, item) = self.0.get("map")?.as_table_like()?.get_key_value(key)?;
        Some((key, item.as_value()?))
    }

    /// Adds a key to `[map]`, in the form that it has.
    pub fn add_to_map(&self, key: &str, value: &Value) -> Vec<Splice> {
        let section = |table, form| Section { layout: self.layout(), table, form };
        match self.0.get("map") {
            Some(Item::Table(map)) if !map.is_dotted() => {
                section(map, Form::Headed(map)).set(key, value)
            }
            Some(Item::Value(Value::InlineTable(map))) if !map.is_dotted() => {
                section(map, Form::Inline(spanned(map.span()))).set(key, value)
            }
            _ => {
                let own = pairs(self.0.as_table()).filter(|(path, _)| path[0] == "map");
                let last = own.last().map(|(_, pair)| self.layout().lines(pair).end);
                let line = format!("map.{}\n", pair(key, value));
                last.map(|end| self.layout().insert_lines(end, &line)).into_iter().collect()
            }
        }
    }

    pub fn layout(&self) -> Layout<'_> {
        Layout(self.text())
    }

    /// `None` if the way leads through an entry that its list does not have.
    pub fn site<'k>(&self, way: &[Step<'k>]) -> Option<Site<'_, 'k>> {
        let mut site =
            Site { section: self.top(), rest: Vec::new(), table: Some(self.top().table) };
        let mut steps = way.iter().peekable();
        while let Some(&Step::Key(key)) = steps.next() {
            let item = site.table.and_then(|table| table.get(key));
            let section = |table, form| Some(Section { layout: self.layout(), table, form });
            let own = match (steps.next_if(|step| matches!(step, Step::Nth(_))), item) {
                (Some(&Step::Nth(nth)), _) => {
                    Some(self.entries_of(site.table?, key).into_iter().nth(nth)?)
                }
                (_, Some(Item::Table(it))) if !it.is_dotted() && !it.is_implicit() => {
                    section(it as &dyn TableLike, Form::Headed(it))
                }
                (_, Some(Item::Value(Value::InlineTable(it)))) if !it.is_dotted() => {
                    section(it, Form::Inline(spanned(it.span())))
                }
                _ => None,
            };
            site.rest.push(key);
            site.table = item.and_then(Item::as_table_like);
            if let Some(section) = own {
                site = Site { table: Some(section.table), section, rest: Vec::new() };
            }
        }
        Some(site)
    }

    /// Adds entries at the end of a list of the table at the end of some `keys`, in the form that the
    /// list has.
    pub fn append(&self, keys: &[&str], list: &str, entries: &[Fields]) -> Vec<Splice> {
        let way = Vec::from_iter(keys.iter().map(|key| Step::Key(key)));
        let Some(owner) = self.site(&way).and_then(|site| site.table) else { return Vec::new() };
        if let Some(values) = owner.get(list).and_then(Item::as_array) {
            let inline = |fields: &Fields| Value::from_iter(fields.iter().cloned()).to_string();
            let last = values.iter().last().map(|last| spanned(last.span()));
            let entries = entries.iter().map(inline).collect();
            return self.layout().append_within(spanned(values.span()), last, entries);
        }
        let last = self.entries_of(owner, list).pop().and_then(|last| last.removal().pop());
        let end = last.map_or(self.text().len(), |(last, _)| self.layout().past_notes(last.end));
        let headed = |fields: &Fields| {
            let pairs: String = fields.iter().map(|(key, value)| pair(key, value) + "\n").collect();
            format!("\n[[{}]]\n{pairs}", dotted(&[keys, &[list]].concat()))
        };
        vec![self.layout().insert_lines(end, &String::from_iter(entries.iter().map(headed)))]
    }
}

impl Site<'_, '_> {
    /// As [`Section::set`]. A table that is new gets a header at the end of the file.
    pub fn set(&self, key: &str, value: &Value) -> Vec<Splice> {
        let Self { section, rest, table } = self;
        if let Some(old) = table.and_then(|table| table.get(key)?.as_value()) {
            return overwrite(old, value).into_iter().collect();
        }
        let is_dotted = table.is_some_and(TableLike::is_dotted);
        if matches!(section.form, Form::Top) && !rest.is_empty() && !is_dotted {
            let table = format!("\n[{}]\n{}\n", dotted(rest), pair(key, value));
            return vec![section.layout.insert_lines(section.layout.0.len(), &table)];
        }
        section.add(format!("{} = {value}", dotted(&[rest, &[key][..]].concat())))
    }

    /// As [`Section::unset`].
    pub fn unset(&self, key: &str) -> Vec<Splice> {
        self.section
            .take_out(&[&self.rest, &[key][..]].concat(), self.table.and_then(|it| it.get(key)))
    }

    /// Whether a key's value is a table with a header or dotted keys, and so has no one place.
    pub fn is_spread_out(&self, key: &str) -> bool {
        let is_dotted = |item: &Item| item.as_inline_table().is_some_and(|it| it.is_dotted());
        self.table
            .and_then(|it| it.get(key))
            .is_some_and(|item| !item.is_value() || is_dotted(item))
    }

    /// As [`Section::removal`], for an entry of a list.
    pub fn removal(&self) -> Vec<Splice> {
        self.section.removal()
    }
}

impl Section<'_> {
    /// Gives a key a new value in its old place, or adds it after the last key. One that
    /// [is spread out](Site::is_spread_out) has to be [unset](Self::unset) first.
    pub fn set(&self, key: &str, value: &Value) -> Vec<Splice> {
        if let Some(old) = self.table.get(key).and_then(Item::as_value) {
            return overwrite(old, value).into_iter().collect();
        }
        self.add(pair(key, value))
    }

    fn add(&self, pair: String) -> Vec<Splice> {
        let last = pairs(self.table).map(|(_, pair)| pair).max_by_key(|pair| pair.end);
        let start = match (&self.form, last) {
            (Form::Inline(braces), last) => {
                return self.layout.append_within(braces.clone(), last, vec![pair]);
            }
            (_, Some(last)) => self.layout.lines(last).end,
            (Form::Headed(table), None) => self.layout.lines(spanned(table.span())).end,
            (Form::Top, None) => self.layout.before_first_table(),
        };
        vec![self.layout.insert_lines(start, &(pair + "\n"))]
    }

    /// Takes a key out, and leaves any comment beside it.
    pub fn unset(&self, key: &str) -> Vec<Splice> {
        self.take_out(&[key], self.table.get(key))
    }

    /// Takes out all that stands under some keys, which is this `item`.
    fn take_out(&self, keys: &[&str], item: Option<&Item>) -> Vec<Splice> {
        let own = pairs(self.table).filter(|(path, _)| path.starts_with(keys));
        let own = own.map(|(_, pair)| self.layout.with_whole_key(pair));
        let mut splices: Vec<Splice> = match self.form {
            Form::Inline(_) => own.flat_map(|pair| self.layout.remove_within(pair)).collect(),
            _ => own.map(|pair| self.layout.remove_pair(pair)).collect(),
        };
        let tables = item.into_iter().flat_map(headed_tables);
        splices.extend(tables.map(|table| (self.layout.lines(table), String::new())));
        splices
    }

    /// Takes this entry out of its list, with the comments on its own lines. Those above it stay,
    /// since they may be about more than this one.
    pub fn removal(&self) -> Vec<Splice> {
        match &self.form {
            Form::Top => Vec::new(),
            Form::Inline(braces) => self.layout.remove_entry_within(braces.clone()),
            Form::Headed(table) => {
                let mut tables = extents(table);
                tables.sort_by_key(|table| table.start);
                tables.into_iter().map(|table| self.layout.remove_table(table)).collect()
            }
        }
    }
}

/// Puts one value in the place of another, unless it is the same in another spelling.
pub(super) fn overwrite(old: &Value, new: &Value) -> Option<Splice> {
    (!is_same(old, new)).then(|| (spanned(old.span()), new.to_string()))
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => one.value() == other.value(),
        (Value::Boolean(one), Value::Boolean(other)) => one.value() == other.value(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        _ => number(one).is_some() && number(one) == number(other),
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| Some(value.as_integer()? as f64))
}

pub(super) fn spanned(span: Option<Range<usize>>) -> Range<usize> {
    span.expect("all that was parsed has a span")
}

fn dotted(keys: &[&str]) -> String {
    Vec::from_iter(keys.iter().map(|&key| Key::new(key).to_string())).join(".")
}

fn pair(key: &str, value: &Value) -> String {
    format!("{} = {value}", Key::new(key))
}

/// Each `key = value` of a table, from the last part of its key on, with all the parts.
fn pairs(table: &dyn TableLike) -> impl Iterator<Item = (Vec<&str>, Range<usize>)> {
    table.get_values().into_iter().filter_map(|(path, value)| {
        Some((
            path.iter().map(|key| key.get()).collect(),
            path.last()?.span()?.start..value.span()?.end,
        ))
    })
}

/// From header to last value, for a table and for each headed table in it.
fn extents(table: &Table) -> Vec<Range<usize>> {
    let header = table.span().filter(|_| !table.is_dotted() && !table.is_implicit());
    let own = header.map(|header| {
        header.start..pairs(table).map(|(_, pair)| pair.end).max().unwrap_or(header.end)
    });
    own.into_iter().chain(table.iter().flat_map(|(_, item)| headed_tables(item))).collect()
}

fn headed_tables(item: &Item) -> Vec<Range<usize>> {
    let tables = item.as_array_of_tables().into_iter().flatten();
    tables.chain(item.as_table()).flat_map(extents).collect()
}
