//! The commands that change a file.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use glam::{IVec2, Vec2};
use warband_grid::{Area, Tile};

use super::making::claim_map_file;
use super::{Context, tell, values};
use crate::convert::left_out;
use crate::shapes::{self, Symmetry};
use crate::{Document, Error, Fields, List, Result, point_value, units_value};

#[derive(Args)]
struct Subject {
    /// The scenario or .map to change
    file: PathBuf,
    /// Write the result here, and leave FILE as it is
    #[arg(short, long)]
    output: Option<PathBuf>,
}

impl Subject {
    fn edit(
        &self,
        context: &Context,
        edit: impl FnOnce(&mut Document) -> Result<()>,
    ) -> Result<()> {
        let mut document = context.open(&self.file)?;
        edit(&mut document)?;
        if let Some(output) = &self.output {
            claim_map_file(output, context)?;
            document.save_as(output)?;
            left_out(&document, output).into_iter().for_each(|note| tell(format!("note: {note}")));
            return Ok(());
        }
        match document.terrain_file() {
            Some(terrain) if document.is_terrain_modified() && !context.force => {
                let advice = "add --force to change it, or --output to write a copy";
                Err(Error::in_file(&terrain, format!("holds this scenario's terrain; {advice}")))
            }
            _ => document.save(),
        }
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("shape").required(true).multiple(true)))]
pub(super) struct Paint {
    #[command(flatten)]
    subject: Subject,
    /// ground, swamp, water, trees, rock, or one that the scenario adds; or level-0 to level-9, or ramp
    terrain: String,
    /// A dab of the brush
    #[arg(long, group = "shape", value_name = "X,Y", value_parser = values::tiles::<2>)]
    at: Vec<[i32; 2]>,
    /// The brush drawn from one tile to another
    #[arg(long, group = "shape", value_name = "X,Y,X,Y", value_parser = values::tiles::<4>)]
    line: Vec<[i32; 4]>,
    /// A filled rectangle
    #[arg(long, group = "shape", value_name = "X,Y,WIDTH,HEIGHT", value_parser = values::tiles::<4>)]
    rectangle: Vec<[i32; 4]>,
    /// All that is joined to this tile and of its terrain and level
    #[arg(long, group = "shape", value_name = "X,Y", value_parser = values::tiles::<2>)]
    fill: Vec<[i32; 2]>,
    /// The width of the brush in tiles
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    brush: u8,
    /// Repeat it about the middle of the map
    #[arg(long, value_enum, default_value_t)]
    symmetry: Symmetry,
}

impl Paint {
    pub fn run(self, context: &Context) -> Result<()> {
        self.subject.edit(context, |document| {
            let ink = values::ink(&self.terrain, &document.scenario().rules)?;
            let (map, width) = (document.map().bounds(), self.brush.into());
            check_symmetry(self.symmetry, map)?;
            let tile = |x, y| match Tile::new(x, y) {
                tile if map.contains(tile) => Ok(tile),
                _ => Err(Error::refused(format!(
                    "tile ({x}, {y}) is outside the map of {} x {} tiles",
                    map.width, map.height
                ))),
            };
            let mut tiles = Vec::new();
            for &[x, y] in &self.at {
                tiles.extend(shapes::brush(tile(x, y)?, width));
            }
            for &[x, y, end_x, end_y] in &self.line {
                tiles.extend(shapes::line(tile(x, y)?, tile(end_x, end_y)?, width));
            }
            for &[x, y, width, height] in &self.rectangle {
                if width < 1 || height < 1 {
                    return Err(Error::refused("a rectangle is at least 1 tile wide and high"));
                }
                tiles.extend(
                    Area::spanning(tile(x, y)?, tile(x + width - 1, y + height - 1)?).tiles(),
                );
            }
            document.paint(tiles, ink, self.symmetry);
            for &[x, y] in &self.fill {
                document.paint(shapes::flood(document.map(), tile(x, y)?), ink, self.symmetry);
            }
            Ok(())
        })
    }
}

fn check_symmetry(symmetry: Symmetry, map: Area) -> Result<()> {
    if symmetry == Symmetry::QuarterTurn && map.width != map.height {
        return Err(Error::refused("only a square map can be given quarter turns"));
    }
    Ok(())
}

#[derive(Args)]
pub(super) struct Place {
    #[command(flatten)]
    subject: Subject,
    /// Such as `footman=12 archer=6`, or `tower`
    #[arg(required = true, value_name = "KIND[=COUNT]", value_parser = values::units)]
    units: Vec<(String, u32)>,
    /// Where it stands; the middle of a tile is at .5
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    at: Vec2,
    /// From 0 to 63
    #[arg(long, default_value_t = 1)]
    team: u8,
    /// [default: its first kind]
    #[arg(long)]
    name: Option<String>,
    /// box, line, column, wedge or none
    #[arg(long)]
    formation: Option<String>,
    /// aggressive, stand_ground, return_fire or passive
    #[arg(long)]
    stance: Option<String>,
    /// Its first order, such as move, attack_move, attack, patrol or hold
    #[arg(long)]
    order: Option<String>,
    /// The goal of the order
    #[arg(long, requires = "order", value_name = "X,Y", value_parser = values::point)]
    to: Option<Vec2>,
    /// The squad that the order is aimed at
    #[arg(long, requires = "order")]
    target: Option<String>,
    /// Make it a spawner, whose first squad comes at this tick
    #[arg(long, value_name = "TICK")]
    spawn: Option<u32>,
    /// The spawner's ticks from one squad to the next
    #[arg(long, requires_all = ["spawn", "count"], value_name = "TICKS")]
    every: Option<u32>,
    /// How many squads the spawner makes
    #[arg(long, requires = "every")]
    count: Option<u32>,
}

impl Place {
    pub fn run(self, context: &Context) -> Result<()> {
        let text = |key, text: &Option<String>| Some((key, text.as_deref()?.into()));
        let whole = |key, number: Option<u32>| Some((key, i64::from(number?).into()));
        let to = self.to.map(|to| ("to", point_value(to)));
        let order = [text("order", &self.order), to, text("target", &self.target)];
        let order = order.into_iter().flatten();
        self.subject.edit(context, |document| {
            let name = self.name.clone();
            let name = name.unwrap_or_else(|| document.names().claim(&self.units[0].0));
            let mut fields: Fields = vec![
                ("name", name.as_str().into()),
                ("team", i64::from(self.team).into()),
                ("units", units_value(&self.units)),
                ("at", point_value(self.at)),
            ];
            let options = [
                text("formation", &self.formation),
                text("stance", &self.stance),
                whole("tick", self.spawn),
                whole("every", self.every),
                whole("count", self.count),
            ];
            fields.extend(options.into_iter().flatten());
            if self.spawn.is_some() {
                fields.extend(order);
                return document.add(List::Spawners, fields).map(drop);
            }
            document.add(List::Squads, fields)?;
            if self.order.is_some() {
                let heading = [("tick", 0.into()), ("squad", name.into())];
                document.add(List::Orders, heading.into_iter().chain(order).collect())?;
            }
            Ok(())
        })
    }
}

#[derive(Args)]
pub(super) struct Resize {
    #[command(flatten)]
    subject: Subject,
    /// The new size in tiles, such as 128x96
    #[arg(value_parser = values::size)]
    size: IVec2,
    /// Where the old top left tile goes; negative numbers crop
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::tiles::<2>)]
    shift: Option<[i32; 2]>,
    /// Keep the old map in the middle
    #[arg(long, conflicts_with = "shift")]
    centre: bool,
    /// What covers the new tiles
    #[arg(long, default_value = "ground")]
    terrain: String,
}

impl Resize {
    pub fn run(self, context: &Context) -> Result<()> {
        self.subject.edit(context, |document| {
            let fill = values::terrain(&self.terrain, &document.scenario().rules)?;
            let growth = self.size - IVec2::new(document.map().width(), document.map().height());
            let shift =
                if self.centre { growth / 2 } else { self.shift.unwrap_or_default().into() };
            document.resize(self.size, shift, fill)
        })
    }
}
