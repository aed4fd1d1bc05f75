//! TOML values that know where they stand, so that every complaint has a line and a column.

use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use warband_grid::{Area, Tile};
use warband_model::InvalidValue;

use crate::{FileError, Source};

pub(crate) type Result<T> = std::result::Result<T, FileError>;

/// Parses a source and hands its top table to `read`.
pub(crate) fn with_root<T>(source: &Source, read: impl FnOnce(Table) -> Result<T>) -> Result<T> {
    let root = DeTable::parse(source.text()).map_err(|error| {
        let span = error.span().unwrap_or_default();
        // Text copied from a web page brings these, and they look just like spaces.
        match source.text().get(span.clone()).and_then(|text| text.find('\u{a0}')) {
            Some(at) => source.error_at(span.start + at, "a no-break space stands in for a space"),
            None => source.error_at(span.start, error.message()),
        }
    })?;
    read(Table { source, offset: 0, entries: root.get_ref() })
}

/// A value, with the key under which it stands.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    source: &'a Source,
    pub key: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn offset(self) -> usize {
        self.value.span().start
    }

    pub fn error(self, cause: impl fmt::Display) -> FileError {
        self.source.error_at(self.offset(), cause)
    }

    pub fn error_at_key(self, cause: impl fmt::Display) -> FileError {
        self.source.error_at(self.key_offset, cause)
    }

    /// A fault that many bytes into this string; at its start if escapes hide the exact place.
    pub fn error_within(self, offset: usize, cause: impl fmt::Display) -> FileError {
        self.source.error_at(self.text_offset().map_or(self.offset(), |at| at + offset), cause)
    }

    /// Where this string's text starts in the file, unless escapes have changed it.
    pub fn text_offset(self) -> Option<usize> {
        Some(self.offset() + self.written().find(self.as_text()?)?)
    }

    /// Says what should have been written here.
    pub fn expected(self, what: impl fmt::Display) -> FileError {
        let written = self.written();
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table",
            _ if written.len() <= 40 && !written.contains('\n') => written,
            DeValue::Array(_) => "this list",
            _ => "this value",
        };
        self.error(format!("`{}` must be {what}, not {found}", self.key))
    }

    fn written(self) -> &'a str {
        self.source.text().get(self.value.span()).unwrap_or_default()
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn string(self) -> Result<String> {
        self.text().map(String::from)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// One of a few words.
    pub fn choice<T: Clone>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| *name == word);
        chosen.map(|(_, value)| value.clone()).ok_or_else(|| {
            self.error(format!("`{}` cannot be `{word}`", self.key))
                .suggesting(word, choices.iter().map(|(name, _)| *name))
        })
    }

    fn as_integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn as_float(self) -> Option<f64> {
        self.value.get_ref().as_float()?.as_str().parse().ok()
    }

    /// A finite number, written `3` or `3.0`.
    pub fn number(self) -> Result<f32> {
        let number = self.as_float().or_else(|| Some(self.as_integer()? as f64));
        let finite = number.map(|number| number as f32).filter(|number| number.is_finite());
        finite.ok_or_else(|| self.expected("a finite number"))
    }

    pub fn number_in(self, range: RangeInclusive<f32>) -> Result<f32> {
        Some(self.number()?)
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.expected(format!("from {} to {}", range.start(), range.end())))
    }

    /// A whole number, written `3` or `3.0`.
    pub fn whole<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + PartialOrd + fmt::Display,
    {
        let float = || self.as_float().filter(|float| float.fract() == 0.0);
        let whole = self.as_integer().or_else(|| Some(float()? as i128));
        let whole = whole.and_then(|whole| T::try_from(whole).ok());
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
            self.expected(format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(array.iter().map(move |value| Self { value, ..self }))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.map(read).collect()
    }

    /// The items of a list, or the value itself where a list of one was not written as a list.
    pub fn one_or_more(self) -> Vec<Self> {
        self.items().map_or_else(|_| vec![self], Iterator::collect)
    }

    /// A list of exactly `N` items, whose `shape` is shown when it is something else.
    pub fn tuple<const N: usize>(self, shape: &str) -> Result<[Self; N]> {
        let items = self.items().ok().filter(|items| items.len() == N);
        let mut items = items.ok_or_else(|| self.expected(shape))?;
        Ok(std::array::from_fn(|_| items.next().unwrap_or(self)))
    }

    pub fn vector(self) -> Result<Vec2> {
        let [x, y] = self.tuple("[x, y]")?;
        Ok(Vec2::new(x.number()?, y.number()?))
    }

    pub fn point(self, map: Area) -> Result<Vec2> {
        let point = self.vector()?;
        if point.min_element() < 0.0 || !map.contains(Tile::containing(point)) {
            return Err(self.outside(format!("the point ({}, {}) is", point.x, point.y), map));
        }
        Ok(point)
    }

    pub fn area(self, map: Area) -> Result<Area> {
        let [x, y, width, height] = self.tuple("[x, y, width, height]")?;
        let whole = |node: Self, least| node.whole(least..=1_000_000);
        let area = Area::new(whole(x, 0)?, whole(y, 0)?, whole(width, 1)?, whole(height, 1)?);
        if area.intersection(map) != area {
            let Tile { x, y } = area.last();
            return Err(self.outside(format!("the area reaches tile ({x}, {y}),"), map));
        }
        Ok(area)
    }

    fn outside(self, what: String, map: Area) -> FileError {
        self.error(format!("{what} outside the map of {} x {} tiles", map.width, map.height))
    }

    pub fn table(self) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { source: self.source, offset: self.offset(), entries })
    }

    pub fn to_value(self) -> Result<toml::Value> {
        toml::Value::deserialize(ValueDeserializer::from(self.value.clone()))
            .map_err(|error| self.error(error.message()))
    }
}

/// Keys and values, in the order written.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    source: &'a Source,
    pub offset: usize,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn error(self, cause: impl fmt::Display) -> FileError {
        self.source.error_at(self.offset, cause)
    }

    /// Puts the model's complaint about a field at that field's value.
    pub fn invalid(self, invalid: InvalidValue) -> FileError {
        self.get(invalid.field).map_or_else(|| self.error(&invalid), |node| node.error(&invalid))
    }

    pub fn entries(self) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().map(move |(key, value)| Node {
            source: self.source,
            key: key.get_ref(),
            key_offset: key.span().start,
            value,
        })
    }

    /// Refuses any other key.
    pub fn allow(self, keys: &[&str]) -> Result<Self> {
        match self.entries().find(|node| !keys.contains(&node.key)) {
            None => Ok(self),
            Some(node) => Err(node
                .error_at_key(format!("unknown key `{}`", node.key))
                .suggesting(node.key, keys.iter().copied())),
        }
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entries().find(|node| node.key == key)
    }

    pub fn require(self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Overwrites `field` if the key is there.
    pub fn set<T>(
        self,
        key: &str,
        field: &mut T,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<()> {
        if let Some(node) = self.get(key) {
            *field = read(node)?;
        }
        Ok(())
    }

    /// The value of the one key of `keys` that is there.
    pub fn one_of(self, keys: &[&str]) -> Result<Node<'a>> {
        let mut present = self.entries().filter(|node| keys.contains(&node.key));
        match (present.next(), present.next()) {
            (Some(node), None) => Ok(node),
            (Some(one), Some(other)) => Err(other
                .error_at_key(format!("give either `{}` or `{}`, not both", one.key, other.key))),
            _ => Err(self.error(format!("one of `{}` is needed", keys.join("`, `")))),
        }
    }

    /// The tables of `[[key]]`; none if the key is absent.
    pub fn tables(self, key: &str) -> Result<Vec<Self>> {
        match self.get(key) {
            None => Ok(Vec::new()),
            Some(node) if node.is_list() => node.list(Node::table),
            Some(node) => Err(node.expected("a list of tables, headed in double brackets")),
        }
    }

    /// The values of `[key.NAME]`; none if the key is absent.
    pub fn named(self, key: &str) -> Result<impl Iterator<Item = Node<'a>>> {
        Ok(self.optional(key, Node::table)?.into_iter().flat_map(Self::entries))
    }
}
