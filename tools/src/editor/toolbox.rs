//! The panel on the left: the tools, what they put down, and the overlays.

use clap::ValueEnum;
use egui::{Button, Grid, Key, Ui};
use warband_grid::Terrain;
use warband_model::limits::MAX_TEAMS;

use super::Editor;
use super::overlay::Overlay;
use super::placing::first_enemy;
use super::widgets::{choice, heading, kind_names, number};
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
    Wall,
    Gate,
    Spawner,
    Random,
    Timed,
    Order,
    Place,
    Route,
}

impl Tool {
    /// Each with what it is used for, and its key.
    pub const ALL: [(Self, &str, Key); 15] = [
        (Self::Brush, "Drag to paint.", Key::B),
        (Self::Line, "Drag from one end of the line to the other.", Key::L),
        (Self::Rectangle, "Drag from corner to corner.", Key::R),
        (Self::Fill, "Click to fill all that is joined and alike.", Key::F),
        (Self::Select, "Drag anything on the map to move it, or terrain to select it.", Key::S),
        (Self::Paste, "Click to put down the terrain that was copied.", Key::V),
        (Self::Squad, "Click to place a squad or a building.", Key::U),
        (Self::Wall, "Drag a wall that can be broken.", Key::K),
        (Self::Gate, "Drag a gate, also across a wall. It lets its own team through.", Key::G),
        (Self::Spawner, "Click where a wave of enemies comes from.", Key::W),
        (Self::Random, "Drag an area in which units come at random.", Key::X),
        (Self::Timed, "Drag an area that turns into the chosen terrain during play.", Key::T),
        (Self::Order, "Click a squad or a spawner, and then its goal or an enemy.", Key::O),
        (Self::Place, "Click to name a point, for behaviour trees.", Key::P),
        (Self::Route, "Click a start and a goal to see the route and the flow field.", Key::M),
    ];

    pub fn hint(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn brings_enemies(self) -> bool {
        matches!(self, Self::Spawner | Self::Random)
    }
}

/// What a new squad or spawner is of.
pub(super) struct Recipe {
    pub kind: String,
    pub count: u32,
    /// Unless one is chosen, squads are the player's and spawners an enemy's.
    pub team: Option<u8>,
}

pub(super) struct Toolbox {
    pub tool: Tool,
    pub ink: Ink,
    /// The width of the brush, in tiles.
    pub brush: i32,
    pub symmetry: Symmetry,
    /// For squads, and for spawners.
    recipes: [Recipe; 2],
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            ink: Terrain::TREES.into(),
            brush: 3,
            symmetry: Symmetry::None,
            recipes: ["footman", "grunt"].map(|kind| Recipe {
                kind: kind.into(),
                count: 9,
                team: None,
            }),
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

    /// That of the tool in hand, and its team.
    pub(super) fn recipe(&self) -> (&Recipe, u8) {
        let (scenario, is_enemy) = (self.document.scenario(), self.toolbox.tool.brings_enemies());
        let recipe = &self.toolbox.recipes[usize::from(is_enemy)];
        let usual = if is_enemy { first_enemy(scenario) } else { scenario.player };
        (recipe, recipe.team.unwrap_or(usual.number()))
    }

    pub(super) fn toolbox(&mut self, ui: &mut Ui) {
        heading(ui, "Tools");
        Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
            for row in Tool::ALL.chunks(3) {
                for &(tool, hint, key) in row {
                    let button =
                        Button::new(format!("{tool:?}")).selected(self.toolbox.tool == tool);
                    let hint = format!("{}: {hint}", key.name());
                    if ui.add_sized([72.0, 24.0], button).on_hover_text(hint).clicked() {
                        self.take_up(tool);
                    }
                }
                ui.end_row();
            }
        });
        self.symmetry_choice(ui);
        self.palette(ui);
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

    fn unit_choices(&mut self, ui: &mut Ui) {
        let (is_enemy, (_, usual_team)) = (self.toolbox.tool.brings_enemies(), self.recipe());
        heading(ui, if is_enemy { "New spawners" } else { "New squads" });
        let Recipe { kind, count, team } = &mut self.toolbox.recipes[usize::from(is_enemy)];
        if let Some(chosen) = choice(ui, "Kind", kind, kind_names(&self.document.scenario().rules))
        {
            *kind = chosen.into();
            self.toolbox.tool = if is_enemy { self.toolbox.tool } else { Tool::Squad };
        }
        *count = number(ui, "Units", *count, 1..=10_000).unwrap_or(*count);
        *team = number(ui, "For team", usual_team, 0..=MAX_TEAMS - 1).or(*team);
    }

    fn overlay_choices(&mut self, ui: &mut Ui) {
        use Overlay::{Chokepoints, Clearance, Regions, Route};
        heading(ui, "Overlay");
        ui.horizontal_wrapped(|ui| {
            for overlay in [Overlay::None, Regions, Clearance, Chokepoints, Route] {
                let radio =
                    ui.radio_value(&mut self.question.overlay, overlay, format!("{overlay:?}"));
                if radio.clicked() && overlay == Route {
                    self.take_up(Tool::Route);
                }
            }
        });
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
