//! What the tools paint with: terrains, roads and bridges, levels and ramps.

use egui::{Button, Color32, Grid, Ui};
use warband_grid::{Level, Terrain, Tile};
use warband_scenario::named_terrains;

use super::Editor;
use super::scene::terrain_colour;
use super::toolbox::{Tool, WIDEST_BRUSH};
use super::widgets::{heading, number};
use crate::shapes::Ink;
use crate::{Result, Step, real_value};

/// Terrains that a scenario gains when they are first painted: each with its symbol and its cost.
const WAYS: [(&str, char, f32); 2] = [("road", '=', 0.75), ("bridge", 'B', 1.0)];

impl Editor {
    /// The scenario's terrains, and the ways that it has yet to gain.
    pub(super) fn terrains(&self) -> Vec<(String, Terrain)> {
        let rules = &self.document.scenario().rules;
        let mut terrains =
            Vec::from_iter(named_terrains(rules).map(|(name, it)| (name.to_owned(), it)));
        for (name, symbol, _) in WAYS {
            let is_free =
                terrains.iter().all(|(other, terrain)| other != name && terrain.symbol() != symbol);
            terrains.extend(
                Terrain::from_symbol(symbol).filter(|_| is_free).map(|it| (name.into(), it)),
            );
        }
        terrains
    }

    /// Chooses a terrain or a level, and a tool that paints it if none is in hand. Ways are drawn as lines.
    pub(super) fn dip_into(&mut self, ink: impl Into<Ink>) {
        self.toolbox.ink = ink.into();
        let is_way = matches!(self.toolbox.ink, Ink::Terrain(it) if WAYS.iter().any(|way| way.1 == it.symbol()));
        match self.toolbox.tool {
            Tool::Timed => {}
            _ if is_way => self.take_up(Tool::Line),
            Tool::Line | Tool::Rectangle | Tool::Fill => {}
            _ => self.take_up(Tool::Brush),
        }
    }

    /// Has the scenario know the terrain in hand.
    pub(super) fn define_ink(&mut self) -> Result<()> {
        let Ink::Terrain(terrain) = self.toolbox.ink else { return Ok(()) };
        if self.document.scenario().rules.knows_terrain(terrain) {
            return Ok(());
        }
        let way = WAYS.into_iter().find(|way| way.1 == terrain.symbol());
        let (name, symbol, cost) =
            way.ok_or_else(|| crate::Error::refused("choose a terrain of this map"))?;
        let costs = ["classes", "ground", "costs"].map(Step::Key);
        self.document.change_table(
            &["terrains", name].map(Step::Key),
            &[],
            &[("symbol", symbol.to_string().into())],
        )?;
        self.document.change_table(&costs, &[], &[(name, real_value(cost))])
    }

    /// Paints tiles, and their twins, with what is in hand.
    pub(super) fn paint(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        let defined = self.define_ink();
        if self.report(defined).is_some() {
            self.document.paint(tiles, self.toolbox.ink, self.toolbox.symmetry);
        }
    }

    pub(super) fn palette(&mut self, ui: &mut Ui) {
        heading(ui, "Terrain");
        Grid::new("terrains").spacing([4.0, 4.0]).show(ui, |ui| {
            for (place, (name, terrain)) in self.terrains().into_iter().enumerate() {
                let edge = if self.toolbox.ink == terrain.into() { 2.0 } else { 0.0 };
                let colour = terrain_colour(terrain).lerp_to_gamma(Color32::BLACK, 0.2);
                let button =
                    Button::new(egui::RichText::new(name).color(Color32::WHITE)).fill(colour);
                let button =
                    ui.add_sized([72.0, 26.0], button.stroke((edge, Color32::WHITE)).truncate());
                if button
                    .on_hover_text(if place < 9 { (place + 1).to_string() } else { String::new() })
                    .clicked()
                {
                    self.dip_into(terrain);
                }
                if place % 3 == 2 {
                    ui.end_row();
                }
            }
        });
        heading(ui, "Height");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for level in (0..).map_while(Level::new).chain([Level::RAMP]) {
                let name = level.number().map_or("ramp".into(), |number| number.to_string());
                let button = ui.add(Button::new(name).selected(self.toolbox.ink == level.into()));
                if button.on_hover_text("Paints this level, or a ramp between two").clicked() {
                    self.dip_into(level);
                }
            }
        });
        let brush = &mut self.toolbox.brush;
        *brush = number(ui, "Brush width", *brush, 1..=WIDEST_BRUSH).unwrap_or(*brush);
    }
}
