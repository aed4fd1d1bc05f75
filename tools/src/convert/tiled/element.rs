//! One tree for both of Tiled's syntaxes, in the terms of TMX.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;
use warband_scenario::Source;

use crate::{Error, Result};

const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    /// Tile numbers are always here, separated by commas or encoded.
    pub text: String,
}

impl Element {
    /// Reads a map, a tileset or a template, as XML or as JSON.
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        if source.text().trim_start().starts_with('<') {
            return from_xml(&source);
        }
        let json: Value = serde_json::from_str(source.text())
            .map_err(|error| Error::in_file(path, format!("is neither XML nor JSON: {error}")))?;
        let guess = if json.get("layers").is_some() { "map" } else { "tileset" };
        Ok(from_json(json["type"].as_str().unwrap_or(guess), &json))
    }

    /// An attribute; empty if it is absent.
    pub fn get(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    /// A numeric attribute; 0 if it is absent.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        match self.get(name).trim() {
            "" => Ok(T::default()),
            text => text.parse().map_err(|_| {
                Error::refused(format!("`{name}` of a <{}> cannot be `{text}`", self.tag))
            }),
        }
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// A custom property, whatever the case of its name.
    pub fn property(&self, name: &str) -> Option<&str> {
        let mut properties = self.all("properties").flat_map(|list| list.all("property"));
        let property = properties.find(|property| property.get("name").eq_ignore_ascii_case(name));
        property.map(|property| property.get("value"))
    }

    fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    fn adopt(&mut self, child: Self) {
        if child.tag == "tile" && matches!(self.tag.as_str(), "data" | "chunk") {
            self.text += child.attributes.get("gid").map_or("0", String::as_str);
            self.text.push(',');
        } else {
            self.children.push(child);
        }
    }
}

fn from_xml(source: &Source) -> Result<Element> {
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |cause: &dyn std::fmt::Display| Error::from(source.error_at(offset, cause));
        match reader.read_event().map_err(|error| fault(&error))? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(fault(&format!("elements are nested more than {MAX_DEPTH} deep")));
            }
            Event::Start(start) => open.push(opened(&start).map_err(|error| fault(&error))?),
            Event::End(_) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (element, Some(parent)) => parent.adopt(element),
                (root, None) => return Ok(root),
            },
            Event::Text(text) => append(&mut open, &text),
            Event::CData(text) => append(&mut open, &text),
            Event::Eof => return Err(fault(&"the file is cut short")),
            _ => {}
        }
    }
}

fn opened(start: &BytesStart) -> quick_xml::Result<Element> {
    let mut element = Element::new(start.name().as_ref());
    for attribute in start.attributes() {
        let attribute = attribute?;
        let value = quick_xml::escape::unescape(&attribute.value)?;
        element.attributes.insert(attribute.key.as_ref().into(), value.into());
    }
    Ok(element)
}

fn append(open: &mut [Element], text: &str) {
    if let Some(element) = open.last_mut() {
        element.text += text.trim();
    }
}

fn from_json(tag: &str, json: &Value) -> Element {
    let plain = |value: &Value| match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.into(),
        // This turns `8.0` into `8`.
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    };
    let mut element = Element::new(if tag == "tilelayer" { "layer" } else { tag });
    for (key, value) in json.as_object().into_iter().flatten() {
        let items = value.as_array().into_iter().flatten();
        let children = &mut element.children;
        match (key.as_str(), value) {
            ("data", Value::Array(_)) => element.text = items.map(|gid| plain(gid) + ",").collect(),
            ("data", _) => element.text = plain(value),
            ("layers", _) => {
                let layer = |json: &Value| from_json(json["type"].as_str().unwrap_or(""), json);
                children.extend(items.map(layer));
            }
            ("tilesets" | "tiles" | "objects" | "chunks", Value::Array(_)) => {
                children.extend(items.map(|item| from_json(key.trim_end_matches('s'), item)));
            }
            ("properties", _) => children.push(properties(value)),
            ("polygon" | "polyline", _) => {
                let points = items.map(|point| format!("{},{} ", point["x"], point["y"]));
                let attributes = [("points".into(), points.collect())].into();
                children.push(Element { attributes, ..Element::new(key) });
            }
            ("ellipse", Value::Bool(true)) => children.push(Element::new(key)),
            (_, Value::Object(_)) => children.push(from_json(key, value)),
            (_, Value::Array(_) | Value::Null) => {}
            _ => drop(element.attributes.insert(key.clone(), plain(value))),
        }
    }
    if element.tag == "layer" {
        // TMX has the tiles, and how they are encoded, one level further down.
        let chunks = element.children.extract_if(.., |child| child.tag == "chunk").collect();
        let (attributes, text) = (element.attributes.clone(), std::mem::take(&mut element.text));
        element.children.push(Element { tag: "data".into(), attributes, children: chunks, text });
    }
    element
}

/// Properties are a list of names and values, or before Tiled 1.2 an object.
fn properties(json: &Value) -> Element {
    let pairs = json.as_object().into_iter().flatten();
    let pairs = pairs.map(|(name, value)| serde_json::json!({ "name": name, "value": value }));
    let all = json.as_array().into_iter().flatten().cloned().chain(pairs);
    let children = all.map(|property| from_json("property", &property)).collect();
    Element { children, ..Element::new("properties") }
}
