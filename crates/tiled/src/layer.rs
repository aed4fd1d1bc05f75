//! Layers, taken out of their groups.

use glam::DVec2;
use warband_grid::{Area, Tile};

use crate::element::{Element, truth};
use crate::notes::{Notes, hint};
use crate::tileset::Gid;
use crate::{Result, cells};

const LAYER_TAGS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];
const OTHER_TAGS: [&str; 3] = ["properties", "tileset", "editorsettings"];

/// A layer of tiles, of objects or with an image.
pub(crate) struct Layer<'a> {
    /// The layer, then its groups from the innermost, from which it inherits.
    pub lineage: Vec<&'a Element>,
    /// Its name after those of its groups, as in `Ground/Cliffs`.
    pub path: String,
    /// How far it is drawn from its place, in pixels of the screen.
    pub offset: DVec2,
    pub is_hidden: bool,
}

impl<'a> Layer<'a> {
    /// Every layer of a map, from the bottom.
    pub fn all(map: &'a Element, notes: &mut Notes) -> Result<Vec<Self>> {
        let (lineage, path, offset, is_hidden) = Default::default();
        Self { lineage, path, offset, is_hidden }.descendants(map, notes)
    }

    fn descendants(&self, parent: &'a Element, notes: &mut Notes) -> Result<Vec<Self>> {
        let mut layers = Vec::new();
        for element in &parent.children {
            match element.tag.as_str() {
                "group" => layers.extend(self.child(element)?.descendants(element, notes)?),
                tag if LAYER_TAGS.contains(&tag) => layers.push(self.child(element)?),
                tag if OTHER_TAGS.contains(&tag) => {}
                tag => {
                    let hint = hint(tag, LAYER_TAGS.into_iter().chain(OTHER_TAGS));
                    notes.add(format!("left out the unknown element `{tag}`{hint}"));
                }
            }
        }
        Ok(layers)
    }

    fn child(&self, element: &'a Element) -> Result<Self> {
        let slash = if self.lineage.is_empty() { "" } else { "/" };
        Ok(Self {
            lineage: [&[element], &self.lineage[..]].concat(),
            path: format!("{}{slash}{}", self.path, element.get("name")),
            offset: self.offset + element.pair("offsetx", "offsety")?,
            is_hidden: self.is_hidden || element.flag("visible")? == Some(false),
        })
    }

    pub fn element(&self) -> &'a Element {
        self.lineage[0]
    }

    pub fn has_tiles(&self) -> bool {
        self.element().tag == "layer"
    }

    /// Its whole path, its own name and those of its groups.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.path.as_str()].into_iter().chain(self.lineage.iter().map(|it| it.get("name")))
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// Whether it is a mask of the whole map, on which a tileset's first tile marks open ground.
    pub fn is_navigation(&self) -> bool {
        let value = self.lineage.iter().find_map(|element| element.property("navigation"));
        value.is_some_and(|value| truth(value) != Some(false))
    }

    /// Calls `visit` with each cell that is not empty. An infinite map has them in chunks.
    pub fn visit_tiles(
        &self,
        is_infinite: bool,
        mut visit: impl FnMut(Tile, Gid) -> Result<()>,
    ) -> Result<()> {
        let layer = self.element();
        if !self.has_tiles() {
            return Ok(());
        }
        let data = layer.child("data").ok_or_else(|| layer.error("it has no `data`"))?;
        let mut blocks: Vec<_> = data.all("chunk").map(|chunk| (chunk, &chunk.text)).collect();
        if !data.text.trim().is_empty() || (blocks.is_empty() && !is_infinite) {
            blocks.push((layer, &data.text));
        }
        for (block, text) in blocks {
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| block.whole(name));
            let area = Area::new(x?, y?, width?, height?);
            let numbers = cells::decode(data, text, area).map_err(|cause| layer.error(cause))?;
            for (cell, number) in area.tiles().zip(numbers) {
                Gid::new(number).map_or(Ok(()), |gid| visit(cell, gid))?;
            }
        }
        Ok(())
    }
}
