//! The panel on the left: the tools, what they put down, and the overlays.

use clap::ValueEnum;
use egui::{Button, Grid, Key, Sense, Ui};
use warband_grid::{Level, Terrain};
use warband_model::limits::MAX_TEAMS;
use warband_scenario::named_terrains;

use super::Editor;
use super::overlay::Overlay;
use super::scene::terrain_colour;
use super::widgets::{choice, heading, number};
use crate::shapes::{Ink, Symmetry};

pub(super) const WIDEST_BRUSH: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Select,
    Paste,
    Squad,
    Spawner,
    Order,
    Route,
}

impl Tool {
    pub const WITH_KEYS: [(Self, Key); 10] = [
        (Self::Brush, Key::B),
        (Self::Line, Key::L),
        (Self::Rectangle, Key::R),
        (Self::Fill, Key::F),
        (Self::Select, Key::S),
        (Self::Paste, Key::V),
        (Self::Squad, Key::U),
        (Self::Spawner, Key::W),
        (Self::Order, Key::O),
        (Self::Route, Key::M),
    ];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint.",
            Self::Line => "Drag from one end of the line to the other.",
            Self::Rectangle => "Drag from corner to corner.",
            Self::Fill => "Click to fill all that is joined and alike.",
            Self::Select => {
                "Drag a squad, a spawner or a goal to move it, or terrain to select it."
            }
            Self::Paste => "Click to put down the terrain that was copied.",
            Self::Squad => "Click to place a squad or a building.",
            Self::Spawner => "Click to place a spawner.",
            Self::Order => "Click a squad or a spawner, and then its goal or an enemy.",
            Self::Route => "Click a start and a goal to see the route and the flow field.",
        }
    }
}

pub(super) struct Toolbox {
    pub tool: Tool,
    pub ink: Ink,
    /// The width of the brush, in tiles.
    pub brush: i32,
    pub symmetry: Symmetry,
    pub kind: String,
    pub count: u32,
    pub team: u8,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            ink: Terrain::TREES.into(),
            brush: 3,
            symmetry: Symmetry::None,
            kind: "footman".into(),
            count: 9,
            team: 1,
        }
    }
}

impl Editor {
    pub(super) fn take_up(&mut self, tool: Tool) {
        (self.toolbox.tool, self.gesture) = (tool, None);
        self.status = Ok(String::new());
        if tool == Tool::Route {
            self.question.overlay = Overlay::Route;
        }
    }

    /// Chooses a terrain or a level, and a tool that paints it if none is in hand.
    pub(super) fn dip_into(&mut self, ink: impl Into<Ink>) {
        self.toolbox.ink = ink.into();
        if !matches!(self.toolbox.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.take_up(Tool::Brush);
        }
    }

    pub(super) fn toolbox(&mut self, ui: &mut Ui) {
        heading(ui, "Tools");
        Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
            for pair in Tool::WITH_KEYS.chunks(2) {
                for &(tool, key) in pair {
                    let button = Button::new(format!("{tool:?}")).shortcut_text(key.name());
                    let button = button.selected(self.toolbox.tool == tool);
                    if ui.add_sized([94.0, 22.0], button).on_hover_text(tool.hint()).clicked() {
                        self.take_up(tool);
                    }
                }
                ui.end_row();
            }
        });
        self.symmetry_choice(ui);
        self.terrain_choices(ui);
        self.unit_choices(ui);
        self.overlay_choices(ui);
    }

    fn symmetry_choice(&mut self, ui: &mut Ui) {
        let name = |it: &Symmetry| Some(it.to_possible_value()?.get_name().to_owned());
        let names: Vec<String> = Symmetry::value_variants().iter().filter_map(name).collect();
        let current = name(&self.toolbox.symmetry).unwrap_or_default();
        if let Some(chosen) = choice(ui, "Symmetry", &current, names.iter().map(String::as_str)) {
            self.toolbox.symmetry = Symmetry::from_str(chosen, false).unwrap_or_default();
        }
    }

    fn terrain_choices(&mut self, ui: &mut Ui) {
        heading(ui, "Terrain");
        let mut chosen = None;
        for (key, (name, terrain)) in (1..).zip(named_terrains(&self.document.scenario().rules)) {
            ui.horizontal(|ui| {
                let (swatch, _) = ui.allocate_exact_size(egui::Vec2::splat(20.0), Sense::hover());
                ui.painter().rect_filled(swatch, 3.0, terrain_colour(terrain));
                let key = if key <= 9 { key.to_string() } else { String::new() };
                let button = Button::new(name).shortcut_text(key);
                let button = button.selected(self.toolbox.ink == terrain.into());
                if ui.add_sized([164.0, 20.0], button).clicked() {
                    chosen = Some(terrain);
                }
            });
        }
        chosen.into_iter().for_each(|terrain| self.dip_into(terrain));
        self.level_choices(ui);
        let brush = &mut self.toolbox.brush;
        *brush = number(ui, "Brush width", *brush, 1..=WIDEST_BRUSH).unwrap_or(*brush);
    }

    fn level_choices(&mut self, ui: &mut Ui) {
        let name = |level: Level| level.number().map_or("ramp".into(), |it| format!("level {it}"));
        let levels: Vec<_> =
            (0..).map_while(Level::new).chain([Level::RAMP]).map(|it| (name(it), it)).collect();
        let current =
            if let Ink::Level(level) = self.toolbox.ink { name(level) } else { "as it is".into() };
        let chosen = choice(ui, "Height", &current, levels.iter().map(|(name, _)| name.as_str()));
        if let Some(&(_, level)) = levels.iter().find(|(name, _)| Some(name.as_str()) == chosen) {
            self.dip_into(level);
        }
    }

    fn unit_choices(&mut self, ui: &mut Ui) {
        heading(ui, "New squads");
        let Toolbox { kind, count, team, tool, .. } = &mut self.toolbox;
        let kinds = self.document.scenario().rules.kinds().iter().map(|kind| kind.name.as_str());
        if let Some(chosen) = choice(ui, "Kind", kind, kinds) {
            *kind = chosen.into();
            *tool = if *tool == Tool::Spawner { Tool::Spawner } else { Tool::Squad };
        }
        *count = number(ui, "Units", *count, 1..=10_000).unwrap_or(*count);
        *team = number(ui, "For team", *team, 0..=MAX_TEAMS - 1).unwrap_or(*team);
    }

    fn overlay_choices(&mut self, ui: &mut Ui) {
        use Overlay::{Chokepoints, Clearance, Regions, Route};
        heading(ui, "Overlay");
        for overlay in [Overlay::None, Regions, Clearance, Chokepoints, Route] {
            let radio = ui.radio_value(&mut self.question.overlay, overlay, format!("{overlay:?}"));
            if radio.clicked() && overlay == Route {
                self.take_up(Tool::Route);
            }
        }
        let question = &mut self.question;
        question.size = number(ui, "Unit width", question.size, 1..=16).unwrap_or(question.size);
        let classes = self.document.scenario().rules.classes().iter().map(|it| it.name.as_str());
        if let Some(class) = choice(ui, "Class", &question.class, classes) {
            question.class = class.into();
        }
        if let Some(analysis) = &self.analyst.latest {
            ui.label(&analysis.answer.summary);
        }
    }
}
