//! The camera, and the game's own drawing seen through it.

use egui::{Color32, Key, Painter, PointerButton, Pos2, Response, Shape, Stroke, Ui};
use glam::Vec2;
use warband_client::hud::minimap;
use warband_client::hud::theme::from_egui as plain;
use warband_grid::{Area, Terrain, TileMap};
use warband_model::Team;
use warband_view::{Artist, Camera, Canvas, Color, Projection};

pub(super) struct Scene {
    artist: Artist,
    panel_artist: Artist,
    camera: Camera,
    /// The view's top left corner in the window.
    origin: Pos2,
    /// Whether the whole map is kept in view, as it is until the user pans or zooms.
    shows_all: bool,
}

impl Default for Scene {
    fn default() -> Self {
        let camera = Camera::new(Vec2::ONE);
        Self {
            artist: Artist::default(),
            panel_artist: Artist::default(),
            camera,
            origin: Pos2::ZERO,
            shows_all: true,
        }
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

    /// The area that would fill the view, if it were seen from above.
    pub fn framed(&self) -> Area {
        Camera { projection: Projection::TopDown, ..self.camera }.visible_area()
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

    /// An area of the ground, which need be no rectangle in the window.
    pub fn patch(&self, area: Area, fill: Color32, stroke: impl Into<Stroke>) -> Shape {
        let (low, high) = (area.first().corner(), area.last().corner() + 1.0);
        let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
        Shape::convex_polygon(corners.map(|it| self.to_screen(it)).into(), fill, stroke.into())
    }

    /// For the minimap and for portraits.
    pub fn panel_artist(&mut self) -> &mut Artist {
        &mut self.panel_artist
    }

    pub fn is_isometric(&self) -> bool {
        self.camera.projection == Projection::Isometric
    }

    pub fn toggle_projection(&mut self) {
        self.camera.projection =
            if self.is_isometric() { Projection::TopDown } else { Projection::Isometric };
    }

    /// A press on it moves the view there.
    pub fn minimap(&mut self, ui: &mut Ui, map: &TileMap, marks: impl FnOnce(&mut Canvas)) {
        let (artist, views) = (&mut self.panel_artist, (map, self.camera));
        if let (_, Some(point)) = minimap::draw(ui, artist, views, |_| Color::CLEAR, marks) {
            (self.camera.centre, self.shows_all) = (point, false);
        }
    }

    pub fn paint(&mut self, painter: &Painter, draw: impl FnOnce(&mut Canvas)) {
        painter.rect_filled(painter.clip_rect(), 0.0, Color::VOID);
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
