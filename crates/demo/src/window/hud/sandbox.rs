//! Spawning squads and painting terrain during play.

use egui::{Button, ComboBox, RichText, Slider, Ui};
use warband::{Area, Kind, SquadPlan, Team, Terrain, Tile, Vec2};
use warband_view::{Canvas, Color, Figure};

use super::title_of;
use crate::window::session::{Session, Tool};

const TERRAINS: [(&str, char); 6] =
    [("Wall", '#'), ("Rock", '@'), ("Trees", 'T'), ("Water", 'W'), ("Swamp", 'S'), ("Ground", '.')];

pub struct Sandbox {
    /// An index into the rules' kinds.
    kind: usize,
    count: u32,
    team: Team,
    terrain: Terrain,
    /// The side of the brush, in tiles.
    brush: i32,
}

impl Sandbox {
    pub fn new(team: Team) -> Self {
        Self { kind: 0, count: 12, team, terrain: Terrain::ROCK, brush: 1 }
    }

    fn dab(&self, point: Vec2) -> Area {
        let corner = Tile::containing(point - (self.brush - 1) as f32 / 2.0);
        Area::new(corner.x, corner.y, self.brush, self.brush)
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let Session { sandbox, rules, tool, .. } = session;
    ui.horizontal(|ui| {
        if ui.add(Button::new("Spawn").selected(*tool == Tool::Spawn)).clicked() {
            *tool = if *tool == Tool::Spawn { Tool::Select } else { Tool::Spawn };
        }
        let kinds = rules.kinds();
        let list = ComboBox::from_id_salt("kind").width(140.0).height(400.0);
        if list
            .show_index(ui, &mut sandbox.kind, kinds.len(), |kind| title_of(&kinds[kind].name))
            .accessible_name("Kind")
            .changed()
        {
            *tool = Tool::Spawn;
        }
    });
    ui.add(Slider::new(&mut sandbox.count, 1..=2000).logarithmic(true).text("units"));
    pick_team(ui, "For", &mut sandbox.team);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for (name, terrain) in TERRAINS
            .into_iter()
            .filter_map(|(name, symbol)| Some((name, Terrain::from_symbol(symbol)?)))
        {
            let is_on = *tool == Tool::Paint && sandbox.terrain == terrain;
            if ui.add(Button::new(name).selected(is_on)).clicked() {
                (sandbox.terrain, *tool) =
                    (terrain, if is_on { Tool::Select } else { Tool::Paint });
            }
        }
    });
    ui.add(Slider::new(&mut sandbox.brush, 1..=9).text("brush"));
    ui.separator();
    pick_team(ui, "Play", &mut session.billing.player);
    ui.weak("Click or drag on the map. A right-click puts the tool down.");
}

fn pick_team(ui: &mut Ui, label: &str, choice: &mut Team) {
    ui.horizontal(|ui| {
        ui.add_sized([30.0, 20.0], egui::Label::new(label));
        ui.spacing_mut().button_padding.x = 6.0;
        for team in (1..=4).map(Team::new) {
            let name = RichText::new(format!("team {team}"))
                .color(Color::of_team(team).mixed(Color::WHITE, 0.4));
            if ui
                .add(Button::new(name).selected(*choice == team))
                .accessible_name(format!("{label} team {team}"))
                .clicked()
            {
                *choice = team;
            }
        }
    });
}

impl Session {
    fn sandbox_kind(&self) -> Option<&Kind> {
        self.rules.kinds().get(self.sandbox.kind)
    }

    pub fn spawn(&mut self, point: Vec2) {
        let Some(kind) = self.sandbox_kind().cloned() else { return };
        let (at, team, count) = (self.on_map(point), self.sandbox.team, self.sandbox.count);
        self.engine.change(move |game| {
            if kind.is_structure() {
                game.spawn_unit(&kind.name, team, at.round()).map(drop)
            } else {
                game.spawn_squad(&SquadPlan::new(team, at).with(kind.name, count)).map(drop)
            }
        });
    }

    /// Draws the brush from one point to another, with no gaps.
    pub fn paint(&mut self, from: Vec2, to: Vec2) {
        let (steps, map) =
            ((from.distance(to) * 3.0).ceil().max(1.0), self.report.scene.map.bounds());
        let dab =
            |step: u32| self.sandbox.dab(from.lerp(to, step as f32 / steps)).intersection(map);
        let mut dabs: Vec<Area> =
            (0..=steps as u32).map(dab).filter(|dab| !dab.is_empty()).collect();
        dabs.dedup();
        let terrain = self.sandbox.terrain;
        self.engine
            .change(move |game| dabs.into_iter().try_for_each(|dab| game.paint(dab, terrain)));
    }

    /// Shows what a click at a point would make.
    pub fn preview_sandbox(&self, canvas: &mut Canvas<'_>, point: Vec2) {
        match (self.tool, self.sandbox_kind()) {
            (Tool::Paint, _) => {
                canvas.fill(
                    self.sandbox.dab(point),
                    Color::of_terrain(self.sandbox.terrain).faded(0.6),
                );
                canvas.outline(self.sandbox.dab(point), 1.5, Color::WHITE);
            }
            (Tool::Spawn, Some(kind)) => {
                let at = if kind.is_structure() { point.round() } else { point };
                let mut ghost = Figure::new(&self.rules, kind, self.sandbox.team, at);
                ghost.tint = Color::WHITE.faded(0.7);
                canvas.figure(&ghost);
            }
            _ => {}
        }
    }
}
