//! Building what a scenario's `[meta.demo]` offers, a tile at a time.

use bevy_app::App;
use bevy_ecs::prelude::*;
use warband::{Area, Game, KindId, Team, Tile, Vec2};
use warband_bevy::Engine;
use warband_view::{Canvas, Color, Figure};

use crate::pointer::Stroke;
use crate::{Blueprint, Outlook, Tell, Tool};

pub(crate) fn plug_in(app: &mut App) {
    app.add_observer(build);
}

fn build(
    stroke: On<Stroke>,
    (outlook, tool): (Outlook, Res<Tool>),
    mut engine: ResMut<Engine>,
    mut commands: Commands,
) {
    let Tool::Build(index) = *tool else { return };
    let tile = |point| Tile::containing(outlook.report.on_map(point));
    let (from, to) = (stroke.from.map(tile), tile(stroke.to));
    if from == Some(to) {
        return;
    } else if outlook.stock(index).is_none_or(|(_, left)| left == 0) {
        return commands.trigger(Tell("No more of those may stand until tomorrow.".into()));
    }
    let (blueprint, team) = (outlook.billing.builds[index].clone(), outlook.billing.player);
    engine.change(move |game| {
        blueprint.build(game, team, &line(from.unwrap_or(to), to));
        Ok(())
    });
}

impl Blueprint {
    /// How many may stand at once, after so many days.
    fn allowance(&self, days: u32) -> usize {
        self.first.saturating_add(self.daily.saturating_mul(days)) as usize
    }

    /// Builds on those of the tiles that are free, for as long as the allowance lasts.
    fn build(&self, game: &mut Game, team: Team, tiles: &[Tile]) {
        let allowance = self.allowance(game.hour().map_or(0, |hour| hour.days));
        for tile in tiles {
            let (world, at) = (game.world(), tile.centre());
            let standing =
                world.units_of(team).filter(|unit| unit.kind().name == self.kind).count();
            let is_taken = world
                .units_near(at, 3.0)
                .any(|unit| covers(*tile, unit.position(), unit.kind().radius));
            if standing < allowance && !is_taken {
                // A drag passes over water and rocks without complaint.
                game.spawn_unit(&self.kind, team, at).ok();
            }
        }
    }
}

fn covers(tile: Tile, centre: Vec2, radius: f32) -> bool {
    tile.nearest_point(centre).distance(centre) < radius
}

impl Outlook<'_> {
    /// The kind of a blueprint, and how many more of it may be built.
    pub fn stock(&self, blueprint: usize) -> Option<(KindId, usize)> {
        let blueprint = self.billing.builds.get(blueprint)?;
        let (kind, scene) = (self.report.rules.kind_id(&blueprint.kind)?, &self.report.scene);
        let own = scene.units.iter().filter(|unit| unit.figure.team == self.billing.player);
        let allowance = blueprint.allowance(scene.hour.map_or(0, |hour| hour.days));
        Some((kind, allowance.saturating_sub(own.filter(|unit| unit.kind == kind).count())))
    }

    /// Shows what a click at a point would build, in red if it would not.
    pub fn preview_building(&self, canvas: &mut Canvas<'_>, index: usize, point: Vec2) {
        let Some((kind, left)) = self.stock(index) else { return };
        let Some(kind) = self.report.rules.kind(kind) else { return };
        let (tile, scene) = (Tile::containing(point), &self.report.scene);
        let ground = scene.map.get(tile).zip(self.report.rules.class(&kind.class));
        let is_free = ground.is_some_and(|(terrain, class)| class.costs.get(terrain).is_some())
            && !scene
                .units
                .iter()
                .any(|unit| covers(tile, unit.figure.position, unit.figure.radius));
        let color = if is_free && left > 0 { Color::WHITE } else { Color::hex(0xff5040) };
        for attack in &kind.attacks {
            canvas.circle(tile.centre(), attack.range + kind.radius, 1.5, color.faded(0.5));
        }
        canvas.outline(Area::spanning(tile, tile), 1.5, color);
        let mut ghost = Figure::new(&self.report.rules, kind, self.billing.player, tile.centre());
        ghost.tint = color.faded(0.7);
        canvas.figure(&ghost);
    }
}

/// The tiles from one to another. Nothing passes between two that touch at a corner.
fn line(from: Tile, to: Tile) -> Vec<Tile> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let at = |step: i32| from.centre().lerp(to.centre(), step as f32 / steps as f32);
    (0..=steps).map(|step| Tile::containing(at(step))).collect()
}
