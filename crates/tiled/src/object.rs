//! Objects, with all that they take from their templates and tiles.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DAffine2, DVec2};

use crate::Result;
use crate::element::{Element, coordinate};
use crate::layer::Layer;
use crate::notes::hint;
use crate::shape::Shape;
use crate::tileset::{Gid, Sprite, Tilesets};

const SHAPE_TAGS: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

/// The templates of a map's objects, by the names that the objects have for them.
pub(crate) type Templates = BTreeMap<String, Template>;

pub(crate) struct Template {
    pub root: Element,
    pub tilesets: Tilesets,
}

impl Template {
    pub fn all(layers: &[Layer]) -> Result<Templates> {
        let mut templates = Templates::new();
        for object in layers.iter().flat_map(|layer| layer.element().all("object")) {
            let name = object.get("template");
            if !name.is_empty() && !templates.contains_key(name) {
                let mut root = read_template(&object.path("template"))?;
                templates.insert(name.into(), Self { tilesets: Tilesets::take(&mut root)?, root });
            }
        }
        Ok(templates)
    }
}

pub(crate) fn read_template(path: &Path) -> Result<Element> {
    let root = Element::read(path, "template")?;
    if root.child("object").is_some() { Ok(root) } else { Err(root.error("it has no object")) }
}

pub(crate) struct Object<'a> {
    /// The object, then that of its template.
    elements: Vec<&'a Element>,
    pub sprite: Option<Sprite<'a>>,
}

impl<'a> Object<'a> {
    pub fn new(own: &'a Element, tilesets: &'a Tilesets, templates: &'a Templates) -> Result<Self> {
        let template = templates.get(own.get("template"));
        let mut object = Self::without_tile(own, template.map(|template| &template.root));
        let tilesets = template.filter(|_| !own.has("gid")).map_or(tilesets, |it| &it.tilesets);
        object.sprite = Gid::new(object.with("gid").whole("gid")?).map(|gid| tilesets.tile(gid));
        Ok(object)
    }

    pub fn without_tile(own: &'a Element, template: Option<&'a Element>) -> Self {
        let inherited = template.and_then(|template| template.child("object"));
        Self { elements: [own].into_iter().chain(inherited).collect(), sprite: None }
    }

    pub fn element(&self) -> &'a Element {
        self.elements[0]
    }

    /// The object, then its template, its tile and its tileset, from which it inherits.
    pub fn lineage(&self) -> Vec<&'a Element> {
        self.elements
            .iter()
            .copied()
            .chain(self.sprite.into_iter().flat_map(Sprite::lineage))
            .collect()
    }

    pub fn name(&self) -> &'a str {
        self.with("name").get("name")
    }

    pub fn is_hidden(&self) -> Result<bool> {
        Ok(self.with("visible").flag("visible")? == Some(false))
    }

    pub fn is_text(&self) -> bool {
        self.outline().is_some_and(|outline| outline.tag == "text")
    }

    pub fn size(&self) -> Result<DVec2> {
        Ok(DVec2::new(self.number("width")?, self.number("height")?))
    }

    /// Turns it about its position and puts it there, on a screen that shows pixels so.
    pub fn placement(&self, screen_from_pixels: DAffine2) -> Result<DAffine2> {
        let position = screen_from_pixels.transform_point2(self.element().pair("x", "y")?);
        Ok(DAffine2::from_angle_translation(self.number("rotation")?.to_radians(), position))
    }

    /// Its own shape, in pixels from its position.
    pub fn shape(&self) -> Result<Shape> {
        let size = self.size()?;
        let Some(outline) = self.outline() else { return Ok(Shape::rectangle(size)) };
        match outline.tag.as_str() {
            "point" => Ok(Shape::point(DVec2::ZERO)),
            "text" => Ok(Shape::rectangle(size)),
            "ellipse" => Ok(Shape::ellipse(size)),
            "capsule" => Ok(Shape::capsule(size)),
            tag @ ("polygon" | "polyline") => {
                let corner = |pair: &str| {
                    let (x, y) = pair.split_once(',')?;
                    Some(DVec2::new(coordinate(x)?, coordinate(y)?))
                };
                let corners: Option<_> =
                    outline.get("points").split_whitespace().map(corner).collect();
                let shape = corners.and_then(|corners| Shape::new(corners, tag == "polygon"));
                shape.ok_or_else(|| self.element().error(format!("its {tag} has bad points")))
            }
            tag => {
                let hint = hint(tag, SHAPE_TAGS);
                Err(self.element().error(format!("`{tag}` is no shape{hint}")))
            }
        }
    }

    /// The element that makes it something other than a rectangle.
    fn outline(&self) -> Option<&'a Element> {
        let mut children = self.elements.iter().flat_map(|element| &element.children);
        children.find(|child| !matches!(child.tag.as_str(), "properties" | "image"))
    }

    fn number(&self, name: &str) -> Result<f64> {
        self.with(name).number(name)
    }

    /// The object, or its template if only that has an attribute.
    fn with(&self, attribute: &str) -> &'a Element {
        self.elements.iter().find(|element| element.has(attribute)).unwrap_or(&self.elements[0])
    }
}
