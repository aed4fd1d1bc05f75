//! One tree for both of Tiled's syntaxes, in the terms of TMX.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use glam::DVec2;
use warband_scenario::{FileError, Source};

use crate::{Result, json, xml};

/// The most pixels that a coordinate may have. Anything within it can be computed with.
const FARTHEST: f64 = 1e9;

/// A file that elements were read from.
pub(crate) struct File {
    pub path: PathBuf,
    pub source: Source,
}

pub(crate) struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    /// Tile numbers are always here, separated by commas or encoded.
    pub text: String,
    pub file: Rc<File>,
    /// Where it starts in the file's text. JSON does not tell.
    pub offset: Option<usize>,
}

impl Element {
    pub fn new(tag: &str, file: &Rc<File>, offset: Option<usize>) -> Self {
        let (attributes, children, text) = Default::default();
        Self { tag: tag.into(), attributes, children, text, file: file.clone(), offset }
    }

    /// Reads a `map`, a `tileset` or a `template`, as XML or as JSON.
    pub fn read(path: &Path, expected: &str) -> Result<Self> {
        let file = Rc::new(File { path: path.into(), source: Source::read(path)? });
        let is_xml = file.source.text().trim_start().starts_with('<');
        let root = if is_xml { xml::read(&file)? } else { json::read(&file)? };
        let found = match root.tag.as_str() {
            tag if tag == expected => return Ok(root),
            tag @ ("map" | "tileset" | "template" | "world") => format!("a {tag}"),
            _ if is_xml => "XML of a format that Warband does not read".into(),
            _ => "JSON of a format that Warband does not read".into(),
        };
        Err(FileError::new(path.display(), format!("is no Tiled {expected}, but {found}")))
    }

    /// A fault in this element, at its line or else by its name.
    pub fn error(&self, cause: impl Display) -> FileError {
        let cause = format!("{}: {cause}", self.title());
        match self.offset {
            Some(offset) => self.file.source.error_at(offset, cause),
            None => FileError::new(self.file.source.name(), cause),
        }
    }

    /// How to find it in Tiled, as in ``object 7 `gate` ``.
    pub fn title(&self) -> String {
        let mut title = self.tag.clone();
        if matches!(self.tag.as_str(), "object" | "tile") && self.has("id") {
            title += &format!(" {}", self.get("id"));
        }
        if self.has("name") {
            title += &format!(" `{}`", self.get("name"));
        }
        title
    }

    /// An attribute; empty if it is absent.
    pub fn get(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", |value| value.trim())
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).is_empty()
    }

    /// An attribute that is a whole number; 0 if it is absent.
    pub fn whole<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        self.parsed(name, |text| text.parse().ok())
    }

    /// An attribute that is any number; 0 if it is absent.
    pub fn number(&self, name: &str) -> Result<f64> {
        self.parsed(name, coordinate)
    }

    /// Two attributes that are any numbers.
    pub fn pair(&self, x: &str, y: &str) -> Result<DVec2> {
        Ok(DVec2::new(self.number(x)?, self.number(y)?))
    }

    /// An attribute that is true or false, if it is there.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, |text| truth(text).map(Some))
    }

    /// The meaning of an attribute that is one of some words; the first word's if it is absent.
    pub fn choice<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<T> {
        let word = self.get(name);
        let found = words.iter().find(|(known, _)| word.is_empty() || *known == word);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            self.error(format!("`{name}` cannot be `{word}`"))
                .suggesting(word, words.iter().map(|&(known, _)| known))
        })
    }

    /// The file that an attribute names, with either sort of slash.
    pub fn path(&self, name: &str) -> PathBuf {
        self.file.path.parent().unwrap_or(Path::new("")).join(self.get(name).replace('\\', "/"))
    }

    /// Its class, which some versions of Tiled call its type.
    pub fn class(&self) -> &str {
        self.get(if self.has("class") { "class" } else { "type" })
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// Its custom properties. Those that are of a class have properties in turn.
    pub fn properties(&self) -> impl Iterator<Item = &Self> {
        self.all("properties").flat_map(|list| list.all("property"))
    }

    /// The value of a custom property, whatever the case of its name.
    pub fn property(&self, name: &str) -> Option<&str> {
        let is_it = |property: &&Self| property.get("name").eq_ignore_ascii_case(name);
        self.properties().find(is_it).map(Self::value)
    }

    /// A property's value, which may also be written as its text.
    pub fn value(&self) -> &str {
        if self.has("value") { self.get("value") } else { self.text.trim() }
    }

    fn parsed<T: Default>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        match self.get(name) {
            "" => Ok(T::default()),
            text => {
                parse(text).ok_or_else(|| self.error(format!("`{name}` cannot be `{text:.40}`")))
            }
        }
    }
}

pub(crate) fn coordinate(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= FARTHEST)
}

/// Yes or no, as people write it in a property of any type.
pub(crate) fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        number => coordinate(number).map(|number| number != 0.0),
    }
}
