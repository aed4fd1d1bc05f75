//! Layers, taken out of their groups, and the tile numbers on them.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::Vec2;
use ruzstd::decoding::StreamingDecoder;
use warband_grid::{Area, MAX_MAP_SIDE, Tile};

use super::element::Element;
use crate::{Error, Result};

/// The bits of a tile number that are left without those that flip and turn it.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// A layer of tiles or of objects.
pub(super) struct Layer<'a> {
    pub element: &'a Element,
    /// The names of its groups from the outermost, and then its own.
    pub names: Vec<&'a str>,
    /// How far it is drawn from its place, in pixels.
    pub offset: Vec2,
}

impl<'a> Layer<'a> {
    /// Every layer of a map, from the bottom.
    pub fn all(map: &'a Element) -> Result<Vec<Self>> {
        Self { element: map, names: Vec::new(), offset: Vec2::ZERO }.descendants()
    }

    fn descendants(&self) -> Result<Vec<Self>> {
        let mut layers = Vec::new();
        for element in &self.element.children {
            let shift = Vec2::new(element.number("offsetx")?, element.number("offsety")?);
            let names = [&self.names[..], &[element.get("name")]].concat();
            let layer = Self { element, names, offset: self.offset + shift };
            match element.tag.as_str() {
                "group" => layers.extend(layer.descendants()?),
                "layer" | "objectgroup" => layers.push(layer),
                _ => {}
            }
        }
        Ok(layers)
    }

    pub fn has_tiles(&self) -> bool {
        self.element.tag == "layer"
    }

    /// Its name after those of its groups, as in `Ground/Cliffs`.
    pub fn path(&self) -> String {
        self.names.join("/")
    }

    /// Whether `name` is its own, one of its groups' or its whole path.
    pub fn answers_to(&self, name: &str) -> bool {
        let path = self.path();
        let mut names = self.names.iter().copied().chain([path.as_str()]);
        names.any(|own| own.to_lowercase() == name.to_lowercase())
    }

    /// Calls `visit` with each tile that is not empty, and its number.
    pub fn visit_tiles(&self, mut visit: impl FnMut(Tile, u32) -> Result<()>) -> Result<()> {
        let Some(data) = self.element.child("data") else { return Ok(()) };
        let mut visit_block = |size: &Element, text: &str, corner: Tile| {
            let area = Area::new(corner.x, corner.y, size.number("width")?, size.number("height")?);
            let tiles = area.tiles().zip(decode(data, text, area)?);
            let mut filled = tiles.filter(|(_, number)| number & TILE_BITS != 0);
            filled.try_for_each(|(tile, number)| visit(tile, number & TILE_BITS))
        };
        let whole =
            (!data.text.is_empty()).then(|| visit_block(self.element, &data.text, Tile::default()));
        let outcome = whole.unwrap_or_else(|| {
            data.all("chunk").try_for_each(|chunk| {
                visit_block(chunk, &chunk.text, Tile::new(chunk.number("x")?, chunk.number("y")?))
            })
        });
        outcome.map_err(|error| Error::refused(format!("layer `{}`: {error}", self.path())))
    }
}

/// The tile numbers of an area, row by row.
fn decode(data: &Element, text: &str, area: Area) -> Result<Vec<u32>> {
    const FARTHEST: u32 = 1 << 22;
    let Area { x, y, width, height } = area;
    if ![width, height].iter().all(|side| (0..=MAX_MAP_SIDE).contains(side)) {
        return Err(Error::refused(format!(
            "it is {width} x {height}; the limit is {MAX_MAP_SIDE}"
        )));
    } else if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST {
        return Err(Error::refused(format!("a chunk lies more than {FARTHEST} tiles out")));
    }
    let expected = (width * height) as usize;
    let numbers: Vec<u32> = match data.get("encoding") {
        "" | "csv" => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            let no_number = |word| Error::refused(format!("`{word:.20}` is no tile number"));
            words.map(|word| word.parse().map_err(|_| no_number(word))).collect::<Result<_>>()?
        }
        "base64" => {
            let packed = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""));
            let packed = packed.map_err(|error| Error::refused(format!("bad base64: {error}")))?;
            let bytes = unpack(data.get("compression"), &packed, 4 * (expected as u64 + 1))
                .map_err(|error| Error::refused(format!("it cannot be unpacked: {error}")))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(Error::refused(format!("the encoding `{other}` is unknown"))),
    };
    if numbers.len() != expected {
        let how = if numbers.len() < expected { "fewer" } else { "more" };
        return Err(Error::refused(format!("it has {how} tiles than its {width} x {height}")));
    }
    Ok(numbers)
}

/// Stops after `most` bytes, so that a small file cannot fill the memory.
fn unpack(compression: &str, packed: &[u8], most: u64) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(std::io::Error::other)?),
        other => {
            return Err(std::io::Error::other(format!("the compression `{other}` is unknown")));
        }
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map(|_| bytes)
}
