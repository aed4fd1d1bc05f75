//! Spawning squads and painting terrain during play.

use bevy_app::App;
use bevy_ecs::prelude::*;
use warband::{Area, SquadPlan, Team, Terrain, Tile, Vec2};
use warband_bevy::{Engine, NewSquad};
use warband_view::{Canvas, Color, Figure};

use crate::pointer::Stroke;
use crate::{Report, Tool};

/// What the sandbox's tools put down.
#[derive(Resource)]
pub struct Sandbox {
    /// An index into the rules' kinds.
    pub kind: usize,
    /// How many of it.
    pub count: u32,
    /// Whose they are.
    pub team: Team,
    /// What is painted.
    pub terrain: Terrain,
    /// The side of the brush, in tiles.
    pub brush: i32,
}

impl Sandbox {
    pub(crate) fn new(team: Team) -> Self {
        Self { kind: 0, count: 12, team, terrain: Terrain::ROCK, brush: 1 }
    }

    fn dab(&self, point: Vec2) -> Area {
        let corner = Tile::containing(point - (self.brush - 1) as f32 / 2.0);
        Area::new(corner.x, corner.y, self.brush, self.brush)
    }

    /// Shows what a click at a point would make.
    pub fn preview(&self, canvas: &mut Canvas<'_>, report: &Report, tool: Tool, point: Vec2) {
        match (tool, report.rules.kinds().get(self.kind)) {
            (Tool::Paint, _) => {
                canvas.fill(self.dab(point), Color::of_terrain(self.terrain).faded(0.6));
                canvas.outline(self.dab(point), 1.5, Color::WHITE);
            }
            (Tool::Spawn, Some(kind)) => {
                let at = if kind.is_structure() { point.round() } else { point };
                let mut ghost = Figure::new(&report.rules, kind, self.team, at);
                ghost.tint = Color::WHITE.faded(0.7);
                canvas.figure(&ghost);
            }
            _ => {}
        }
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.add_observer(spawn).add_observer(paint);
}

fn spawn(
    stroke: On<Stroke>,
    (sandbox, report, tool): (Res<Sandbox>, Res<Report>, Res<Tool>),
    mut commands: Commands,
) {
    let kind = report.rules.kinds().get(sandbox.kind);
    if let Some(kind) = kind.filter(|_| *tool == Tool::Spawn && stroke.from.is_none()) {
        let at = report.on_map(stroke.to);
        let (at, count) = if kind.is_structure() { (at.round(), 1) } else { (at, sandbox.count) };
        commands.spawn(NewSquad(SquadPlan::new(sandbox.team, at).with(&kind.name, count)));
    }
}

/// Draws the brush from one point to another, with no gaps.
fn paint(
    stroke: On<Stroke>,
    (sandbox, report, tool): (Res<Sandbox>, Res<Report>, Res<Tool>),
    mut engine: ResMut<Engine>,
) {
    if *tool != Tool::Paint {
        return;
    }
    let (from, to, terrain) = (stroke.from.unwrap_or(stroke.to), stroke.to, sandbox.terrain);
    let (steps, map) = ((from.distance(to) * 3.0).ceil().max(1.0), report.scene.map.bounds());
    let dab = |step: u32| sandbox.dab(from.lerp(to, step as f32 / steps)).intersection(map);
    let mut dabs = Vec::from_iter((0..=steps as u32).map(dab).filter(|dab| !dab.is_empty()));
    dabs.dedup();
    engine.change(move |game| dabs.into_iter().try_for_each(|dab| game.paint(dab, terrain)));
}
