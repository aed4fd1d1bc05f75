//! Maps from and to other formats, told apart by the files' extensions.

mod pixels;
mod tiled;

use std::path::Path;

use warband_scenario::moving_ai;

pub use self::tiled::open_tiled;
use crate::files::{self, extension};
use crate::{Document, Error, Result};

/// Choices that the files do not settle.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Options {
    /// What the names in a Tiled map mean.
    #[command(flatten)]
    pub tiled: warband_tiled::Options,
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

/// A Tiled map or a PNG as a scenario that is yet to be saved, under a name beside it that is not
/// taken, and notes on what was assumed or left out.
pub fn open_foreign(input: &Path, options: &Options) -> Result<(Document, Vec<String>)> {
    let mut notes = Vec::new();
    let document = import(input, options, &mut notes)?;
    let inputs = Vec::from_iter(document.files().map(Into::into));
    Ok((document.started_as(files::free_name(input), &inputs), notes))
}

/// Whether [`open_foreign`] is the way to open a file.
pub fn is_foreign(path: &Path) -> bool {
    warband_tiled::is_tiled(path) || extension(path) == "png"
}

/// A note on all of a document that a file of this name does not hold.
pub(crate) fn left_out(document: &Document, output: &Path) -> Option<String> {
    let (format, parts) = (extension(output), document.beyond_terrain().join(", "));
    (format != "toml" && !parts.is_empty())
        .then(|| format!("a .{format} holds only terrain, and leaves out {parts}"))
}

fn import(input: &Path, options: &Options, notes: &mut Vec<String>) -> Result<Document> {
    if warband_tiled::is_tiled(input) {
        let (document, made) = tiled::import(input, &options.tiled, input.into())?;
        notes.extend(made);
        return Ok(document);
    }
    options.tiled.check_unused(input)?;
    match extension(input).as_str() {
        "png" => {
            let map = pixels::decode(&files::read(input)?, notes);
            Ok(Document::imported(input, map.map_err(|error| Error::in_file(input, error))?))
        }
        _ => Document::open(input, &options.custom_orders),
    }
}
