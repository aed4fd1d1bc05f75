//! TOML values that know where they stand, so that every complaint has a line and a column.

use std::collections::BTreeMap;
use std::fmt;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use warband_model::InvalidValue;

use crate::{FileError, Source};

pub(crate) type Result<T> = std::result::Result<T, FileError>;

pub(crate) const BACKSLASH_ADVICE: &str =
    "in double quotes a backslash starts an escape; write a path with `/`, or in single quotes";

/// Parses a source and hands its top table to `read`.
pub(crate) fn with_root<T>(source: &Source, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let root = DeTable::parse(source.text()).map_err(|error| syntax_error(source, &error))?;
    let value = &Spanned::new(0..0, DeValue::Table(root.into_inner()));
    read(Node { source, key: "", key_offset: 0, value })
}

/// TOML's own complaint, or a plainer one for the slips that cannot be seen or look right.
fn syntax_error(source: &Source, error: &toml::de::Error) -> FileError {
    let (span, message) = (error.span().unwrap_or_default(), error.message());
    // Text copied from a web page brings these.
    if let Some(at) = source.text().get(span.clone()).and_then(|text| text.find('\u{a0}')) {
        return source.error_at(span.start + at, "a no-break space stands in for a space");
    }
    let before = source.text().get(..span.start).unwrap_or_default();
    if before.ends_with('\r') {
        let cause = "this line ends in CR alone; save the file with LF or CRLF line ends";
        return source.error_at(span.start - 1, cause);
    }
    if before.trim_end_matches(char::is_alphanumeric).ends_with('\\') {
        return source.error_at(span.start, BACKSLASH_ADVICE);
    }
    source.error_at(span.start, message)
}

/// A value, with the key under which it stands.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    source: &'a Source,
    pub key: &'a str,
    key_offset: usize,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn offset(self) -> usize {
        self.value.span().start
    }

    /// The value as the file has it.
    pub fn written(self) -> &'a str {
        self.source.text().get(self.value.span()).unwrap_or_default()
    }

    /// Where this string's text starts in the file, unless escapes have changed it.
    pub fn text_offset(self) -> Option<usize> {
        Some(self.offset() + self.written().find(self.value.get_ref().as_str()?)?)
    }

    /// The values of a table, in the order written.
    pub fn entries(self) -> impl Iterator<Item = Self> {
        self.value.get_ref().as_table().into_iter().flatten().map(move |(key, value)| Self {
            key: key.get_ref(),
            key_offset: key.span().start,
            value,
            ..self
        })
    }

    /// The items of a list.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = self.value.get_ref().as_array().into_iter().flatten();
        items.map(move |value| Self { value, ..self })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|node| node.key == key)
    }

    /// Where to complain about a key: at its value, or at the table if it is absent.
    pub fn at(self, key: &str) -> Self {
        self.get(key).unwrap_or(self)
    }

    /// What was read from this list, each with its place. A value that stands alone is its own.
    pub fn with_each<T>(self, read: &[T]) -> impl Iterator<Item = (Self, &T)> {
        self.items().chain([self]).zip(read)
    }

    /// What was read from this table, each with its place, in the order written.
    pub fn with_named<'t, T>(
        self,
        read: &'t BTreeMap<&str, T>,
    ) -> impl Iterator<Item = (Self, &'t T)> {
        self.entries().filter_map(|node| Some((node, read.get(node.key)?)))
    }

    /// The value of the one key of `keys` that is there.
    pub fn one_of(self, keys: &[&str]) -> Result<Self> {
        let mut present = self.entries().filter(|node| keys.contains(&node.key));
        match (present.next(), present.next()) {
            (Some(node), None) => Ok(node),
            (Some(one), Some(other)) => Err(other
                .error_at_key(format!("give either `{}` or `{}`, not both", one.key, other.key))),
            _ => Err(self.error(format!("one of `{}` is needed", keys.join("`, `")))),
        }
    }

    /// Insists on a key that only some tables of this type need.
    pub fn require<T>(self, key: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.missing(key))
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

    pub fn missing(self, key: &str) -> FileError {
        self.error(format!("`{key}` is missing"))
    }

    pub fn unknown_key<'k>(self, known: impl IntoIterator<Item = &'k str>) -> FileError {
        self.error_at_key(format!("unknown key `{}`", self.key)).suggesting(self.key, known)
    }

    /// Puts the model's complaint about a field at that field's value.
    pub fn invalid(self, invalid: InvalidValue) -> FileError {
        self.at(invalid.field).error(&invalid)
    }
}
