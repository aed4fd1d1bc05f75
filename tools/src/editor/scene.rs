//! The camera, and the game's own drawing seen through it.

use egui::{Color32, Key, Painter, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;
use warband_grid::{Area, Terrain, TileMap};
use warband_model::Team;
use warband_view::{Artist, Camera, Canvas, Color};

pub(super) struct Scene {
    artist: Artist,
    camera: Camera,
    /// The view's top left corner in the window.
    origin: Pos2,
    /// Whether the whole map is kept in view, as it is until the user pans or zooms.
    shows_all: bool,
}

impl Default for Scene {
    fn default() -> Self {
        let camera = Camera::new(Vec2::ONE);
        Self { artist: Artist::default(), camera, origin: Pos2::ZERO, shows_all: true }
    }
}

impl Scene {
    /// Follows the view's size, and the user's panning and zooming.
    pub fn navigate(&mut self, ui: &Ui, response: &Response, map: &TileMap) {
        const POINTS_A_SECOND: f32 = 900.0;
        self.origin = response.rect.min;
        self.camera.size = plain(response.rect.size()).max(Vec2::ONE);
        if self.shows_all {
            self.camera.fit(map.bounds().grown(1));
        }
        let before = self.camera;
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.camera.pan(plain(response.drag_delta()));
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 250.0).exp());
            if factor != 1.0 {
                self.camera.zoom_at(plain(pointer - self.origin), factor);
            }
        }
        let axis =
            |low, high| ui.input(|it| f32::from(it.key_down(low)) - f32::from(it.key_down(high)));
        let push =
            Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        if push != Vec2::ZERO && !ui.ctx().text_edit_focused() {
            self.camera.pan(push * POINTS_A_SECOND * ui.input(|input| input.stable_dt.min(0.1)));
            ui.ctx().request_repaint();
        }
        self.shows_all &= self.camera == before;
        self.camera.centre = map.bounds().nearest_point(self.camera.centre);
    }

    pub fn show_all(&mut self) {
        self.shows_all = true;
    }

    /// Centres on a point, near enough to make out its tile.
    pub fn look_at(&mut self, point: Vec2) {
        (self.camera.centre, self.camera.zoom) = (point, self.camera.zoom.max(16.0));
        self.shows_all = false;
    }

    pub fn bring_into_view(&mut self, point: Vec2) {
        if !self.camera.sees(point, 0.0) {
            self.look_at(point);
        }
    }

    /// Points a tile.
    pub fn scale(&self) -> f32 {
        self.camera.zoom
    }

    pub fn visible(&self) -> Area {
        self.camera.visible_area()
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + egui::Vec2::from(self.camera.to_screen(point).to_array())
    }

    pub fn to_map(&self, place: Pos2) -> Vec2 {
        self.camera.to_world(plain(place - self.origin))
    }

    pub fn rect_of(&self, area: Area) -> Rect {
        let corners =
            [area.first(), area.last().offset(1, 1)].map(|it| self.to_screen(it.corner()));
        Rect::from_points(&corners)
    }

    pub fn paint(&mut self, painter: &Painter, draw: impl FnOnce(&mut Canvas)) {
        painter.rect_filled(painter.clip_rect(), 0.0, Color32::from_gray(16));
        let mut canvas = self.artist.live_canvas(self.camera, painter.ctx().pixels_per_point());
        draw(&mut canvas);
        canvas.paint(painter, self.origin);
    }
}

pub(super) fn terrain_colour(terrain: Terrain) -> Color32 {
    Color::of_terrain(terrain).into()
}

pub(super) fn team_colour(team: Team) -> Color32 {
    Color::of_team(team).into()
}

fn plain(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
