//! Maps from and to other formats, told apart by the files' extensions.

mod pixels;
mod tiled;

use std::path::Path;

use warband_scenario::moving_ai;

use crate::files::{self, extension};
use crate::{Document, Error, List, Result};

/// Choices that the files do not settle.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Options {
    /// The Tiled layer, or group of layers, on which any tile or object blocks; may be repeated
    #[arg(long = "blocked-layer", value_name = "NAME")]
    pub blocked_layers: Vec<String>,
    /// The names of a game's own orders that a scenario may use.
    #[arg(skip)]
    pub custom_orders: Vec<String>,
}

/// Reads a `.toml`, `.map`, `.png` or Tiled map, and writes a `.toml`, `.map` or `.png`.
/// Returns notes on what was assumed or left out.
pub fn convert(input: &Path, output: &Path, options: &Options) -> Result<Vec<String>> {
    let format = extension(output);
    if !["toml", "map", "png"].contains(&format.as_str()) {
        return Err(Error::in_file(output, "the name must end in .toml, .map or .png"));
    }
    let mut notes = Vec::new();
    let document = import(input, options, &mut notes)?;
    files::claim(&mut document.guard(), output)?;
    match format.as_str() {
        "map" => files::write(output, moving_ai::write_map(document.map()).as_bytes())?,
        "png" => files::write(output, &pixels::encode(document.map())?)?,
        _ => drop(document.save_as(output)?),
    }
    notes.extend(left_out(&document, output));
    Ok(notes)
}

/// A note on all of a document that a file of this name does not hold.
pub(crate) fn left_out(document: &Document, output: &Path) -> Option<String> {
    let (format, parts) = (extension(output), document.beyond_terrain().join(", "));
    (format != "toml" && !parts.is_empty())
        .then(|| format!("a .{format} holds only terrain, and leaves out {parts}"))
}

fn import(input: &Path, options: &Options, notes: &mut Vec<String>) -> Result<Document> {
    match extension(input).as_str() {
        "tmx" | "tmj" | "json" | "xml" | "tsx" | "tsj" | "tx" | "tj" => {
            let (map, squads) = tiled::import(input, &options.blocked_layers, notes)?;
            let mut document = Document::imported(input, map);
            document.add_all(List::Squads, squads).map_err(|error| Error::in_file(input, error))?;
            Ok(document)
        }
        _ if !options.blocked_layers.is_empty() => {
            Err(Error::in_file(input, "is no Tiled map, so it has no layers for --blocked-layer"))
        }
        "png" => {
            let map = pixels::decode(&files::read(input)?, notes);
            Ok(Document::imported(input, map.map_err(|error| Error::in_file(input, error))?))
        }
        _ => Document::open(input, &options.custom_orders),
    }
}
