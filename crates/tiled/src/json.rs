//! Tiled's JSON, of any version, as the elements that TMX would have.

use std::rc::Rc;

use serde_json::{Map, Value, json};
use warband_scenario::FileError;

use crate::Result;
use crate::element::{Element, File};

const LAYER_TAGS: [(&str, &str); 4] = [
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

pub(crate) fn read(file: &Rc<File>) -> Result<Element> {
    let json: Value = serde_json::from_str(file.source.text()).map_err(|error| {
        FileError::new(file.source.name(), format!("is neither XML nor JSON: {error}"))
    })?;
    // Before Tiled 1.0 a file did not say what it was.
    let has = |key: &str| json.get(key).is_some();
    let tag = match json["type"].as_str() {
        Some(tag) => tag,
        None if has("layers") && has("width") => "map",
        None if ["tiles", "tileproperties", "tilewidth"].into_iter().any(has) => "tileset",
        None => return Ok(Element::new("", file, None)),
    };
    element(tag, &json, file)
}

fn element(tag: &str, json: &Value, file: &Rc<File>) -> Result<Element> {
    let mut this = Element::new(tag, file, None);
    let Some(fields) = json.as_object() else {
        return Err(this.error(format!("expected {{...}}, not `{:.40}`", json.to_string())));
    };
    // These come first, so that a fault further in can name the element.
    let is_attribute = |(key, value): &(&String, &Value)| {
        *key != "data" && !matches!(value, Value::Array(_) | Value::Object(_) | Value::Null)
    };
    let attributes = fields.iter().filter(is_attribute);
    this.attributes = attributes.map(|(key, value)| (key.clone(), plain(value))).collect();
    if tag == "tileset" || LAYER_TAGS.iter().any(|&(_, layer)| layer == tag) {
        // Here it only repeats the tag, and is no class.
        this.attributes.remove("type");
    }
    for (key, value) in fields {
        let children = children(&this, key, value)?;
        this.children.extend(children);
    }
    this.text = match &json["data"] {
        Value::Array(numbers) => numbers.iter().map(|number| plain(number) + ",").collect(),
        Value::Null => String::new(),
        encoded => plain(encoded),
    };
    if tag == "layer" {
        lower_tiles(&mut this);
    }
    Ok(this)
}

/// The elements that one of a parent's fields stands for.
fn children(parent: &Element, key: &str, value: &Value) -> Result<Vec<Element>> {
    let file = &parent.file;
    let items = || value.as_array().ok_or_else(|| parent.error(format!("`{key}` must be a list")));
    let each = |tag, items: &[Value]| items.iter().map(|item| element(tag, item, file)).collect();
    match (key, value) {
        ("properties" | "polygon" | "polyline" | "chunks" | "tiles", Value::Null) => Ok(Vec::new()),
        ("layers", _) => items()?.iter().map(|json| layer(json, file)).collect(),
        // Before Tiled 1.2, lists were tables by id or by name.
        ("tiles", Value::Object(tiles)) => each("tile", &by_id(tiles, Value::clone)),
        ("tileproperties", Value::Object(tiles)) => {
            each("tile", &by_id(tiles, |properties| json!({ "properties": properties })))
        }
        ("properties" | "value", Value::Object(values)) => {
            let pair = |(name, value)| json!({ "name": name, "value": value });
            children(parent, "properties", &values.iter().map(pair).collect())
        }
        ("properties", _) => {
            let children = each("property", items()?)?;
            Ok(vec![Element { children, ..Element::new(key, file, None) }])
        }
        ("tilesets" | "tiles" | "objects" | "chunks", _) => {
            each(key.trim_end_matches('s'), items()?)
        }
        ("polygon" | "polyline", _) => {
            let point = |point: &Value| format!("{},{} ", plain(&point["x"]), plain(&point["y"]));
            let attributes = [("points".into(), items()?.iter().map(point).collect())].into();
            Ok(vec![Element { attributes, ..Element::new(key, file, None) }])
        }
        ("ellipse" | "capsule" | "point", Value::Bool(true)) | ("text", Value::Object(_)) => {
            Ok(vec![Element::new(key, file, None)])
        }
        ("object" | "objectgroup" | "tileset" | "tileoffset", _) => {
            Ok(vec![element(key, value, file)?])
        }
        _ => Ok(Vec::new()),
    }
}

fn layer(json: &Value, file: &Rc<File>) -> Result<Element> {
    let heading = json!({ "name": json["name"], "sort": json["type"] });
    let heading = element("layer", &heading, file)?;
    let sort = heading.get("sort");
    match LAYER_TAGS.iter().find(|&&(known, _)| known == sort) {
        Some((_, tag)) => element(tag, json, file),
        None => Err(heading
            .error(format!("`type` cannot be `{sort}`"))
            .suggesting(sort, LAYER_TAGS.map(|(known, _)| known))),
    }
}

fn by_id(tiles: &Map<String, Value>, fields: impl Fn(&Value) -> Value) -> Vec<Value> {
    let with_id = |(id, tile): (&String, &Value)| {
        let mut tile = fields(tile);
        tile.as_object_mut().map(|fields| fields.insert("id".into(), id.as_str().into()));
        tile
    };
    tiles.iter().map(with_id).collect()
}

/// TMX has a layer's tiles, and how they are encoded, one level further down.
fn lower_tiles(layer: &mut Element) {
    let mut data = Element::new("data", &layer.file, None);
    data.attributes = layer.attributes.clone();
    data.children = layer.children.extract_if(.., |child| child.tag == "chunk").collect();
    data.text = std::mem::take(&mut layer.text);
    layer.children.push(data);
}

fn plain(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.into(),
        // This turns `8.0` into `8`.
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    }
}
