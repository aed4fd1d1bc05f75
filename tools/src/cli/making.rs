//! The commands that make a new file.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::IVec2;
use warband_model::Rules;
use warband_save::OverwriteGuard;

use super::{Context, tell_notes, values};
use crate::files::{self, extension};
use crate::generate::Style;
use crate::shapes::blank_map;
use crate::{Document, Error, Result, convert, render};

#[cfg(feature = "window")]
#[derive(Args)]
pub(super) struct Edit {
    /// A scenario (.toml), bare terrain (.map), or a Tiled map, which is saved to a new .toml
    file: PathBuf,
    #[command(flatten)]
    tiled: warband_tiled::Options,
}

#[cfg(feature = "window")]
impl Edit {
    pub fn run(self, context: &Context) -> Result<()> {
        if warband_tiled::is_tiled(&self.file) {
            let (document, mut notes) = convert::open_tiled(&self.file, &self.tiled)?;
            notes.push(format!("saving writes {}", document.path().display()));
            tell_notes(notes);
            return crate::editor::run(document);
        }
        self.tiled.check_unused(&self.file)?;
        if self.file.exists() {
            return crate::editor::run(context.open(&self.file)?);
        }
        claim_map_file(&self.file, context)?;
        let map = blank_map(64, 64, warband_grid::Terrain::GROUND)?;
        crate::editor::run(Document::new(self.file, map))
    }
}

#[derive(Args)]
pub(super) struct New {
    /// A scenario (.toml), or bare terrain (.map)
    file: PathBuf,
    /// In tiles
    #[arg(long, default_value = "64x64", value_parser = values::size)]
    size: IVec2,
    /// What covers the map: ground, swamp, water, trees or rock
    #[arg(long, default_value = "ground")]
    terrain: String,
}

impl New {
    pub fn run(self, context: &Context) -> Result<()> {
        claim_map_file(&self.file, context)?;
        let terrain = values::terrain(&self.terrain, &Rules::default())?;
        Document::new(self.file, blank_map(self.size.x, self.size.y, terrain)?).save()
    }
}

#[derive(Args)]
pub(super) struct Generate {
    style: Style,
    /// A scenario with a squad at each start (.toml), or bare terrain (.map)
    file: PathBuf,
    /// In tiles
    #[arg(long, default_value = "96x96", value_parser = values::size)]
    size: IVec2,
    /// The same seed gives the same map
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Skirmish and highlands: 2 or 4 [default: 2]
    #[arg(long)]
    teams: Option<u8>,
    /// Rooms and maze: the width of the passages in tiles [default: 3]
    #[arg(long)]
    corridor: Option<u8>,
    /// Arena: how many trees [default: one tile in twelve]
    #[arg(long)]
    objects: Option<u32>,
}

impl Generate {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { style, file, seed, .. } = self;
        for (option, given, styles) in [
            ("teams", self.teams.is_some(), &[Style::Skirmish, Style::Highlands][..]),
            ("corridor", self.corridor.is_some(), &[Style::Rooms, Style::Maze]),
            ("objects", self.objects.is_some(), &[Style::Arena]),
        ] {
            if given && !styles.contains(&style) {
                return Err(Error::refused(format!("this style of map takes no --{option}")));
            }
        }
        claim_map_file(&file, context)?;
        let generated = style.generate(self.size, seed, self.teams, self.corridor, self.objects)?;
        match extension(&file).as_str() {
            "map" => Document::new(file, generated.map).save(),
            _ => generated.into_document(file)?.save(),
        }
    }
}

#[derive(Args)]
pub(super) struct Convert {
    /// A .toml, a Moving AI .map, a .png with one pixel a tile, or a Tiled .tmx, .tmj or .json
    input: PathBuf,
    /// A .toml, .map or .png
    output: PathBuf,
    #[command(flatten)]
    options: convert::Options,
}

impl Convert {
    pub fn run(mut self, context: &Context) -> Result<()> {
        context.claim(&self.output)?;
        self.options.custom_orders.clone_from(&context.custom_orders);
        convert::convert(&self.input, &self.output, &self.options).map(tell_notes)
    }
}

#[derive(Args)]
pub(super) struct Render {
    /// A scenario, a .map or a Tiled map
    file: PathBuf,
    /// A .png
    output: PathBuf,
    /// Pixels a tile [default: what makes the picture about 1,600 across]
    #[arg(long)]
    scale: Option<f32>,
    #[command(flatten)]
    tiled: warband_tiled::Options,
}

impl Render {
    pub fn run(self, context: &Context) -> Result<()> {
        if extension(&self.output) != "png" {
            return Err(Error::in_file(&self.output, "the name must end in .png"));
        }
        context.claim(&self.output)?;
        let scenario = context.load_any(&self.file, &self.tiled)?;
        files::claim(&mut OverwriteGuard::new(scenario.files()), &self.output)?;
        let picture = render(&scenario, self.scale)?;
        files::write(&self.output, &picture.to_png().map_err(Error::refused)?)
    }
}

pub(super) fn claim_map_file(path: &Path, context: &Context) -> Result<()> {
    if !matches!(extension(path).as_str(), "toml" | "map") {
        return Err(Error::in_file(path, "the name must end in .toml or .map"));
    }
    context.claim(path)
}
