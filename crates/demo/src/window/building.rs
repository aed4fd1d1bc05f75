//! Building what a scenario's `[meta.demo]` offers, a tile at a time.

use egui::{Event, Response};
use warband::{Area, Game, KindId, Team, Tile, Vec2};
use warband_view::{Canvas, Color, Figure};

use super::hero::ACTION_KEYS;
use super::session::{Session, Tool};
use crate::opening::Blueprint;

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

impl Session {
    /// The kind of a blueprint, and how many more of it may be built.
    pub fn stock(&self, blueprint: usize) -> Option<(KindId, usize)> {
        let blueprint = self.billing.builds.get(blueprint)?;
        let (kind, scene) = (self.rules.kind_id(&blueprint.kind)?, &self.report.scene);
        let own = scene.units.iter().filter(|unit| unit.figure.team == self.billing.player);
        let allowance = blueprint.allowance(scene.hour.map_or(0, |hour| hour.days));
        Some((kind, allowance.saturating_sub(own.filter(|unit| unit.kind == kind).count())))
    }

    pub fn toggle_building(&mut self, blueprint: usize) {
        let tool = Tool::Build(blueprint);
        self.tool = if self.tool == tool { Tool::Select } else { tool };
    }

    /// Builds under the pointer, and along its way, while the left button is down.
    pub fn build(&mut self, field: &Response, pointer: Option<Vec2>) {
        for (index, key) in ACTION_KEYS.into_iter().enumerate().take(self.billing.builds.len()) {
            let is_it = |event: &Event| match *event {
                Event::Key { key: other, pressed, repeat, .. } => {
                    other == key && pressed && !repeat
                }
                _ => false,
            };
            if field.ctx.input(|input| input.events.iter().any(is_it))
                && !field.ctx.text_edit_focused()
            {
                self.toggle_building(index);
            }
        }
        let (is_new, is_down) = field.ctx.input(|input| {
            (input.pointer.primary_pressed() && !input.modifiers.alt, input.pointer.primary_down())
        });
        let last = self.last_built.take().filter(|_| !is_new);
        let (Tool::Build(index), Some(at)) = (self.tool, pointer) else { return };
        let to = Tile::containing(self.on_map(self.camera.to_world(at)));
        self.last_built = (is_down && (is_new || last.is_some())).then_some(to);
        if !is_new && last.is_none_or(|last| last == to) {
            return;
        }
        if self.stock(index).is_none_or(|(_, left)| left == 0) {
            return self.tell("No more of those may stand until tomorrow.");
        }
        let (blueprint, team) = (self.billing.builds[index].clone(), self.billing.player);
        let tiles = line(last.unwrap_or(to), to);
        self.engine.change(move |game| {
            blueprint.build(game, team, &tiles);
            Ok(())
        });
    }

    /// Shows what a click at a point would build, in red if it would not.
    pub fn preview_building(&self, canvas: &mut Canvas<'_>, point: Vec2) {
        let Tool::Build(index) = self.tool else { return };
        let Some((kind, left)) = self.stock(index) else { return };
        let Some(kind) = self.rules.kind(kind) else { return };
        let (tile, scene) = (Tile::containing(point), &self.report.scene);
        let ground = scene.map.get(tile).zip(self.rules.class(&kind.class));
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
        let mut ghost = Figure::new(&self.rules, kind, self.billing.player, tile.centre());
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
