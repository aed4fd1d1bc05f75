//! Maps made in [Tiled](https://www.mapeditor.org), as TMX or JSON, read as scenarios.
//!
//! [`import`] gives the walls that the author sees in Tiled, and notes on all that it could not
//! use. This crate is internal to Warband's programs, and may change in any release.
//!
//! The `tiled` crate reads neither JSON nor tiles written as XML elements, so both syntaxes are
//! read here, into one tree.
#![forbid(unsafe_code)]

mod cells;
mod element;
mod footprint;
mod json;
mod layer;
mod legend;
mod map;
mod notes;
mod object;
mod options;
mod projection;
mod shape;
mod squads;
mod terrain;
mod tileset;
mod xml;

use std::path::Path;

use warband_scenario::{FileError, Scenario};

use crate::element::Element;
use crate::legend::Legend;
use crate::map::Map;
use crate::notes::{Notes, listed};
pub use crate::options::{Options, assignment};
use crate::squads::Spawns;
use crate::terrain::Painter;

type Result<T> = std::result::Result<T, FileError>;

/// What came of a Tiled map.
#[derive(Debug)]
#[non_exhaustive]
pub struct Import {
    /// The terrain, and a squad for each object that names a kind.
    pub scenario: Scenario,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// Whether a file is named as Tiled names its maps, tilesets and templates.
pub fn is_tiled(path: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["tmx", "tmj", "json", "xml", "tsx", "tsj", "tx", "tj"];
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Reads a Tiled map, with the tilesets and templates that it names.
pub fn import(path: &Path, options: &Options) -> Result<Import> {
    let mut root = Element::read(path, "map")?;
    let mut notes = Notes::default();
    let map = Map::read(&mut root, &mut notes)?;
    let mut legend = Legend::new(&map, options)?;
    let (mut painter, mut spawns) = (Painter::new(&map)?, Spawns::new(&map));
    for layer in &map.layers {
        painter.paint_tiles(layer, &mut legend, &mut notes)?;
        for object in map.objects(layer) {
            let object = object?;
            legend.take_names_of(&object.lineage());
            if !spawns.enlist(&object, layer, &mut legend, &mut notes)? {
                painter.paint_object(&object, layer, &mut legend, &mut notes)?;
            }
        }
        painter.finish_layer(layer, &mut notes);
    }

    for error in map.unread_tilesets() {
        if !legend.is_settled_by_options() {
            let cause = "a tileset is needed unless --blocked-layer or --terrain says what blocks";
            return Err(FileError::new(path.display(), format!("{cause}: {error}")));
        }
        notes.add(format!("went without a tileset's properties and shapes: {error}"));
    }
    if painter.is_in_doubt() && !legend.knows_what_blocks() {
        let cause = "it is unclear what blocks; \
            choose with --blocked-layer NAME or --terrain NAME=TERRAIN";
        let names = listed(legend.unused_names());
        let names = names.map(|names| format!("its properties and classes are {names}; "));
        let (names, layers) = (names.unwrap_or_default(), map.listed_layers());
        return Err(FileError::new(path.display(), format!("{cause}; {names}{layers}")));
    }
    let mut scenario = Scenario::new(painter.finish(&mut notes)).imported_from(map.files());
    scenario.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    scenario.squads = spawns.squads;
    legend.report(&mut notes);
    Ok(Import { scenario, notes: notes.into_lines() })
}
