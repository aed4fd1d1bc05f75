//! The map in the middle of the window.

use egui::{Color32, Event, Painter, PointerButton, Response, Sense, Stroke, Ui};
use warband_grid::{Area, Tile};
use warband_view::Color;

use super::overlay::Overlay;
use super::pointer::Gesture;
use super::scene::terrain_colour;
use super::toolbox::{Tool, Toolbox};
use super::{Editor, marks};
use crate::render::figures;
use crate::shapes::{Ink, brush, line, single};

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        self.scene.navigate(ui, &response, self.document.map());
        self.follow_pointer(ui, &response);

        let analysis = self.analyst.latest.as_ref();
        self.scene.paint(&painter, |canvas| {
            canvas.ground(self.document.map());
            analysis.inspect(|analysis| analysis.answer.wash(canvas));
            canvas.figures(self.document.map(), analysis.iter().flat_map(|it| figures(&it.survey)));
        });
        marks::paint_grid(&painter, &self.scene, self.document.map().bounds());
        analysis.inspect(|analysis| analysis.answer.paint(&painter, &self.scene));
        marks::paint_entries(&painter, &self.scene, self.document.scenario(), self.selected);
        for problem in analysis.iter().flat_map(|analysis| analysis.survey.problems()).rev() {
            marks::paint_problem(&painter, &self.scene, problem);
        }
        for &end in self.question.ends.iter().filter(|_| self.question.overlay == Overlay::Route) {
            painter.circle(self.scene.to_screen(end), 5.0, Color32::WHITE, (1.5, Color32::BLACK));
        }
        self.marked.inspect(|&area| self.outline(&painter, area));
        let pointer = ui.ctx().pointer_latest_pos();
        if let Some(pointer) = pointer.filter(|_| response.hovered() || self.gesture.is_some()) {
            self.preview(&painter, Tile::containing(self.scene.to_map(pointer)));
        }
    }

    /// Goes through the events one by one, so that a stroke is the same at any frame rate.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response) {
        let is_free =
            self.dialog.is_none() && self.playtest.is_none() && !ui.ctx().any_popup_open();
        let is_on_top =
            |at| ui.ctx().layer_id_at(at).is_none_or(|layer| layer == response.layer_id);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(at) => self.drag(self.scene.to_map(at)),
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    if !pressed && self.gesture.is_some() {
                        self.release(self.scene.to_map(pos));
                    } else if pressed && is_free && response.rect.contains(pos) && is_on_top(pos) {
                        self.document.end_step();
                        self.press(self.scene.to_map(pos));
                    }
                }
                _ => {}
            }
        }
    }

    fn outline(&self, painter: &Painter, area: Area) {
        for stroke in [(3.5, Color32::from_black_alpha(160)), (1.5, Color32::WHITE)] {
            painter.add(self.scene.patch(area, Color32::TRANSPARENT, stroke));
        }
    }

    pub(super) fn minimap(&mut self, ui: &mut Ui) {
        let (survey, scenario) =
            (self.analyst.latest.as_ref().map(|it| &it.survey), self.document.scenario());
        self.scene.minimap(ui, &scenario.map, |canvas| {
            let dot = 1.6 / canvas.camera().zoom;
            for figure in survey.into_iter().flat_map(figures) {
                canvas.disc(figure.position, figure.radius.max(dot), Color::of_team(figure.team));
            }
            for squad in scenario.spawners.iter().map(|spawner| &spawner.squad) {
                canvas.circle(squad.placement.centre(), 3.0 * dot, 1.5, Color::of_team(squad.team));
            }
        });
    }

    /// Shows what the tool would do at a tile, and at its twins.
    fn preview(&self, painter: &Painter, tile: Tile) {
        let Toolbox { tool, ink, symmetry, brush: width, .. } = self.toolbox;
        let bounds = self.document.map().bounds();
        let colour = match ink {
            Ink::Terrain(terrain) => terrain_colour(terrain).gamma_multiply(0.75),
            Ink::Level(_) => Color32::WHITE.gamma_multiply(0.35),
        };
        let twins = |area: Area| {
            let corners =
                symmetry.tiles(area.first(), bounds).zip(symmetry.tiles(area.last(), bounds));
            corners.map(|(one, other)| Area::spanning(one, other))
        };
        let tint = |area, colour| {
            for twin in twins(area) {
                painter.add(self.scene.patch(twin, colour, Stroke::NONE));
            }
        };
        let outline = |area| twins(area).for_each(|twin| self.outline(painter, twin));
        match (tool, self.gesture) {
            (Tool::Line, Some(Gesture::Span(from))) => {
                for (from, to) in symmetry.tiles(from, bounds).zip(symmetry.tiles(tile, bounds)) {
                    let ends = [from, to].map(|end| self.scene.to_screen(end.centre()));
                    painter.line_segment(ends, (width as f32 * self.scene.scale(), colour));
                }
            }
            (Tool::Wall | Tool::Gate, Some(Gesture::Span(from))) => {
                line(from, tile, 1).into_iter().for_each(|tile| outline(single(tile)));
            }
            (Tool::Rectangle | Tool::Timed, Some(Gesture::Span(from))) => {
                tint(Area::spanning(from, tile), colour);
                outline(Area::spanning(from, tile));
            }
            (_, Some(Gesture::Span(from))) => self.outline(painter, Area::spanning(from, tile)),
            (Tool::Brush | Tool::Line, _) if self.scene.scale() < 6.0 => {
                for twin in symmetry.tiles(tile, bounds) {
                    let (centre, radius) =
                        (self.scene.to_screen(twin.centre()), width as f32 / 2.0);
                    painter.circle(
                        centre,
                        radius * self.scene.scale(),
                        colour,
                        (1.0, Color32::WHITE),
                    );
                }
            }
            (Tool::Brush | Tool::Line, _) => {
                brush(tile, width).for_each(|tile| tint(single(tile), colour));
                outline(single(tile));
            }
            (Tool::Paste, _) => {
                const MOST_SHOWN: i32 = 96 * 96;
                let Some((piece, area)) = self.clipping.as_ref().zip(self.paste_area(tile)) else {
                    return;
                };
                let terrains = area.tiles().zip(piece.rows().flatten());
                for (tile, &terrain) in terrains.filter(|_| area.width * area.height <= MOST_SHOWN)
                {
                    tint(single(tile), terrain_colour(terrain).gamma_multiply(0.75));
                }
                outline(area);
            }
            (Tool::Select | Tool::Order | Tool::Route, _) => {}
            _ => outline(single(tile)),
        }
    }
}
