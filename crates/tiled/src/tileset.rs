//! What a map's tilesets say about each tile.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use glam::{DAffine2, DMat2, DVec2};
use warband_scenario::FileError;

use crate::Result;
use crate::element::Element;
use crate::object::{Object, read_template};
use crate::shape::Shape;

/// For each `objectalignment`, the place in a picture that is at its object's position.
const ANCHORS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

/// A tile's number among all of a map's tilesets, with the bits that flip it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gid(u32);

impl Gid {
    /// `None` for an empty cell.
    pub fn new(bits: u32) -> Option<Self> {
        Some(Self(bits)).filter(|gid| gid.number() != 0)
    }

    fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    fn flips(self) -> DMat2 {
        let sign = |bit: u32| if self.0 >> bit & 1 == 1 { -1.0 } else { 1.0 };
        let axes =
            if sign(29) < 0.0 { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        DMat2::from_diagonal(DVec2::new(sign(31), sign(30))) * axes
    }
}

/// The tilesets of a map or a template, by the number of their first tile.
pub(crate) struct Tilesets(BTreeMap<u32, Tileset>);

struct Tileset {
    /// Its own file may be missing, which matters only if one of its tiles is drawn.
    element: Result<Element>,
    /// The tiles that have anything to say, by id.
    tiles: BTreeMap<u32, Element>,
    /// The templates of its tiles' collision shapes, by the names that those have for them.
    templates: BTreeMap<String, Result<Element>>,
    file: Option<PathBuf>,
    is_drawn: Cell<bool>,
}

impl Tilesets {
    /// Takes the tilesets out of a map or a template.
    pub fn take(owner: &mut Element) -> Result<Self> {
        let mut tilesets = BTreeMap::new();
        for reference in owner.children.extract_if(.., |child| child.tag == "tileset") {
            let first = reference.whole("firstgid")?;
            if first == 0 || tilesets.contains_key(&first) {
                return Err(reference.error("it needs a `firstgid` of its own, from 1"));
            }
            let file = reference.has("source").then(|| reference.path("source"));
            let mut element =
                file.as_ref().map_or(Ok(reference), |it| Element::read(it, "tileset"));
            let tiles = element.as_mut().map_or(Ok(BTreeMap::new()), take_tiles)?;
            let mut templates = BTreeMap::new();
            for shape in tiles.values().flat_map(collision_shapes).filter(|it| it.has("template")) {
                let read = || read_template(&shape.path("template"));
                templates.entry(shape.get("template").into()).or_insert_with(read);
            }
            tilesets
                .insert(first, Tileset { element, tiles, templates, file, is_drawn: false.into() });
        }
        Ok(Self(tilesets))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A tile that is drawn on the map.
    pub fn tile(&self, gid: Gid) -> Sprite<'_> {
        let found = self.0.range(..=gid.number()).next_back();
        found.inspect(|(_, tileset)| tileset.is_drawn.set(true));
        Sprite {
            gid,
            is_first_of_its_set: self.0.contains_key(&gid.number()),
            tile: found.and_then(|(first, tileset)| tileset.tiles.get(&(gid.number() - first))),
            templates: found.map(|(_, tileset)| &tileset.templates),
            tileset: found.and_then(|(_, tileset)| tileset.element.as_ref().ok()),
        }
    }

    /// Every tile that has anything to say, drawn or not.
    pub fn tiles(&self) -> impl Iterator<Item = &Element> {
        self.0.values().flat_map(|tileset| tileset.tiles.values())
    }

    /// Why some that were drawn from could not be read.
    pub fn unread(&self) -> impl Iterator<Item = &FileError> {
        self.0.values().filter(|it| it.is_drawn.get()).filter_map(|it| it.element.as_ref().err())
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let templates = self.0.values().flat_map(|tileset| tileset.templates.values().flatten());
        let templates = templates.map(|template| template.file.path.clone());
        self.0.values().filter_map(|tileset| tileset.file.clone()).chain(templates)
    }
}

/// The objects that were drawn on a tile in Tiled's collision editor.
fn collision_shapes(tile: &Element) -> impl Iterator<Item = &Element> {
    tile.all("objectgroup").flat_map(|group| group.all("object"))
}

fn take_tiles(tileset: &mut Element) -> Result<BTreeMap<u32, Element>> {
    let mut tiles = BTreeMap::new();
    for tile in tileset.children.extract_if(.., |child| child.tag == "tile") {
        if !tile.has("id") {
            return Err(tile.error("it has no `id`"));
        }
        match tiles.entry(tile.whole("id")?) {
            Entry::Vacant(place) => drop(place.insert(tile)),
            // The older JSON has a tile's properties apart from the rest of it.
            Entry::Occupied(mut earlier) => {
                earlier.get_mut().attributes.extend(tile.attributes);
                earlier.get_mut().children.extend(tile.children);
            }
        }
    }
    Ok(tiles)
}

/// One tile of a tileset, flipped as it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Sprite<'a> {
    gid: Gid,
    pub is_first_of_its_set: bool,
    tile: Option<&'a Element>,
    tileset: Option<&'a Element>,
    templates: Option<&'a BTreeMap<String, Result<Element>>>,
}

/// A tile's picture, drawn in a frame whose top left corner is the origin.
pub(crate) struct Picture {
    /// The size of its image.
    pub image: DVec2,
    pub frame: DVec2,
    /// How far its tileset moves it from the frame.
    pub offset: DVec2,
    /// The same offset is part of this.
    pub frame_from_image: DAffine2,
}

impl<'a> Sprite<'a> {
    /// The tile, then its tileset.
    pub fn lineage(self) -> impl Iterator<Item = &'a Element> {
        self.tile.into_iter().chain(self.tileset)
    }

    /// Its collision shapes, in the pixels of its image. Points and texts there are only marks.
    pub fn collisions(self) -> Result<Vec<(Object<'a>, Shape)>> {
        let mut shapes = Vec::new();
        for own in self.tile.into_iter().flat_map(collision_shapes) {
            let template = self.templates.and_then(|templates| templates.get(own.get("template")));
            let template = template.map(Result::as_ref).transpose().map_err(FileError::clone)?;
            let object = Object::without_tile(own, template);
            let shape = object.shape()?.transformed(object.placement(DAffine2::IDENTITY)?);
            if !object.is_text() && !shape.is_point() {
                shapes.push((object, shape));
            }
        }
        Ok(shapes)
    }

    /// From (0, 0) to (1, 1), the place in its frame that is at an object's position.
    pub fn anchor(self) -> Result<Option<DVec2>> {
        Ok(self.setting("objectalignment", &ANCHORS)?.map(DVec2::from))
    }

    /// Its picture on a layer of tiles.
    pub fn in_cell(self, grid: DVec2) -> Result<Picture> {
        let fills_cell = self.setting("tilerendersize", &[("tile", false), ("grid", true)])?;
        self.picture(if fills_cell { grid } else { DVec2::ZERO }, grid)
    }

    /// Its picture at a size, of which a side that is 0 stands for the image's own.
    pub fn picture(self, size: DVec2, grid: DVec2) -> Result<Picture> {
        let image = self.image_size()?.unwrap_or(grid);
        let size = DVec2::select(size.cmpeq(DVec2::ZERO), image, size);
        let fits =
            self.setting("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?;
        let scale = if fits { DVec2::splat((size / image).min_element()) } else { size / image };
        let offset = self.tileset.and_then(|tileset| tileset.child("tileoffset"));
        let offset = offset.map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y"))? * scale;
        let frame = (self.gid.flips() * size).abs();
        let about_centre = self.gid.flips() * DMat2::from_diagonal(scale);
        let frame_from_image = DAffine2::from_mat2_translation(about_centre, frame / 2.0 + offset)
            * DAffine2::from_translation(-image / 2.0);
        Ok(Picture { image, frame, offset, frame_from_image })
    }

    /// In a collection of images each tile has a size of its own.
    fn image_size(self) -> Result<Option<DVec2>> {
        let sizes = [
            (self.tile, "width", "height"),
            (self.tile, "imagewidth", "imageheight"),
            (self.tile.and_then(|tile| tile.child("image")), "width", "height"),
            (self.tileset, "tilewidth", "tileheight"),
        ];
        for (element, width, height) in sizes {
            let size = element.map(|element| element.pair(width, height)).transpose()?;
            if size.is_some_and(|size| size.min_element() >= 1.0) {
                return Ok(size);
            }
        }
        Ok(None)
    }

    fn setting<T: Copy>(self, name: &str, words: &[(&str, T)]) -> Result<T> {
        self.tileset.map_or(Ok(words[0].1), |tileset| tileset.choice(name, words))
    }
}
