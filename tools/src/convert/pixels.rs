//! PNG with one pixel a tile, for drawing maps in a paint program.

use std::io::Cursor;

use png::{ColorType, Decoder, Encoder, Transformations};
use warband_grid::{Terrain, TileMap};

use crate::shapes::{blank_map, single};
use crate::{Error, Result};

type Colour = [u8; 3];

const PALETTE: [(char, Colour); 8] = [
    ('.', [255, 255, 255]),
    ('@', [0, 0, 0]),
    ('T', [0, 128, 0]),
    ('W', [0, 96, 255]),
    ('S', [160, 128, 64]),
    // These look like their synonyms, and yet come back as themselves.
    ('G', [255, 254, 253]),
    ('O', [0, 1, 2]),
    ('#', [2, 1, 0]),
];

pub(super) fn encode(map: &TileMap) -> Result<Vec<u8>> {
    let mut pixels = Vec::new();
    for terrain in map.rows().flatten() {
        let known = PALETTE.iter().find(|(symbol, _)| *symbol == terrain.symbol());
        let no_colour =
            || Error::refused(format!("a PNG has no colour for the terrain {terrain:?}"));
        pixels.extend(known.ok_or_else(no_colour)?.1);
    }
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, map.width() as u32, map.height() as u32);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(Error::refused)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(Error::refused)?;
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8], notes: &mut Vec<String>) -> Result<TileMap> {
    let unreadable = |error| Error::refused(format!("cannot be read as a PNG: {error}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    let mut map = blank_map(width as i32, height as i32, Terrain::GROUND)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let samples = reader.next_frame(&mut pixels).map_err(unreadable)?.color_type.samples();
    let mut guessed = 0;
    for (tile, pixel) in map.bounds().tiles().zip(pixels.chunks_exact(samples)) {
        let colour = match *pixel {
            [_, ..128] | [_, _, _, ..128] => continue,
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        };
        let exact = PALETTE.iter().find(|(_, known)| *known == colour);
        guessed += usize::from(exact.is_none());
        let terrain = exact.and_then(|&(symbol, _)| Terrain::from_symbol(symbol));
        map.fill(single(tile), terrain.unwrap_or_else(|| guess(colour)));
    }
    if guessed > 0 {
        notes.push(format!("{guessed} pixels are not in the palette, and were read by their hue"));
    }
    Ok(map)
}

/// Greys are ground or rock by their brightness; blue is water, green trees and the rest swamp.
fn guess([red, green, blue]: Colour) -> Terrain {
    let (darkest, brightest) = (red.min(green).min(blue), red.max(green).max(blue));
    match brightest - darkest {
        ..48 if brightest < 128 => Terrain::ROCK,
        ..48 => Terrain::GROUND,
        _ if brightest == blue => Terrain::WATER,
        _ if brightest == red => Terrain::SWAMP,
        _ => Terrain::TREES,
    }
}
