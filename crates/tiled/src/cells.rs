//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use warband_grid::{Area, MAX_MAP_SIDE};

use crate::element::Element;

/// The tile numbers of an area, row by row, from a text that is encoded as `data` says.
pub(crate) fn decode(data: &Element, text: &str, area: Area) -> Result<Vec<u32>, String> {
    const FARTHEST: u32 = 1 << 22;
    let Area { x, y, width, height } = area;
    if ![width, height].iter().all(|side| (0..=MAX_MAP_SIDE).contains(side)) {
        return Err(format!("it is {width} x {height}; the limit is {MAX_MAP_SIDE}"));
    } else if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST {
        return Err(format!("its tiles lie more than {FARTHEST} tiles out"));
    }
    let expected = (width * height) as usize;
    let numbers: Vec<u32> = match data.get("encoding") {
        "" | "csv" => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            let no_number = |word| format!("`{word:.20}` is no tile number");
            words.map(|word| word.parse().map_err(|_| no_number(word))).collect::<Result<_, _>>()?
        }
        "base64" => {
            let packed = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""));
            let packed = packed.map_err(|error| format!("bad base64: {error}"))?;
            let bytes = unpack(data.get("compression"), &packed, 4 * (expected as u64 + 1))
                .map_err(|error| format!("it cannot be unpacked: {error}"))?;
            let (numbers, []) = bytes.as_chunks() else {
                return Err("its data ends in the middle of a tile".into());
            };
            numbers.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(format!("the encoding `{other}` is unknown")),
    };
    if numbers.len() != expected {
        let how = if numbers.len() < expected { "fewer" } else { "more" };
        return Err(format!("it has {how} tiles than its {width} x {height}"));
    }
    Ok(numbers)
}

/// Stops after `most` bytes, so that a small file cannot fill the memory.
fn unpack(compression: &str, packed: &[u8], most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("the compression `{other}` is unknown"))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map(|_| bytes)
}
