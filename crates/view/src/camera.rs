//! Between tiles and the screen.

use glam::{Mat2, Vec2};
use warband::{Area, Tile};

/// How the ground is laid on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Projection {
    /// Square tiles, with north up.
    #[default]
    TopDown,
    /// Diamonds twice as wide as they are high.
    Isometric,
}

impl Projection {
    pub(crate) fn ground(self) -> Mat2 {
        match self {
            Self::TopDown => Mat2::IDENTITY,
            Self::Isometric => Mat2::from_cols(Vec2::new(0.8, 0.4), Vec2::new(-0.8, 0.4)),
        }
    }

    /// How far up the screen one tile of height reaches, in tiles.
    pub(crate) fn lift(self) -> f32 {
        match self {
            Self::TopDown => 0.85,
            Self::Isometric => 0.98,
        }
    }
}

/// What part of the world is seen. Screen positions are in points from the view's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub centre: Vec2,
    /// Points a tile, above 0.
    pub zoom: f32,
    /// The size of the view, in points.
    pub size: Vec2,
    /// Top-down or isometric.
    pub projection: Projection,
}

impl Camera {
    /// The closest that [`Self::zoom_at`] goes.
    pub const MAX_ZOOM: f32 = 80.0;
    /// The furthest that [`Self::zoom_at`] goes.
    pub const MIN_ZOOM: f32 = 0.1;

    /// A top-down view of the world's corner.
    pub fn new(size: Vec2) -> Self {
        Self { centre: Vec2::ZERO, zoom: 24.0, size, projection: Projection::default() }
    }

    /// Where a point of the ground is seen.
    #[inline]
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.projection.ground() * (point - self.centre) * self.zoom + self.size / 2.0
    }

    /// Where a point `height` tiles above the ground is seen.
    #[inline]
    pub fn to_screen_above(&self, point: Vec2, height: f32) -> Vec2 {
        self.to_screen(point) - Vec2::Y * height * self.projection.lift() * self.zoom
    }

    /// The point of the ground that is seen there.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.centre + self.projection.ground().inverse() * (screen - self.size / 2.0) / self.zoom
    }

    /// The points of the ground under the view's corners, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        UNIT_SQUARE.map(|corner| self.to_world(corner * self.size))
    }

    /// The smallest area that holds every tile in view. It may reach outside the map.
    pub fn visible_area(&self) -> Area {
        let (low, high) = extent(self.corners());
        let tile = |point: Vec2| Tile::containing(point.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)));
        Area::spanning(tile(low), tile(high))
    }

    /// Whether a point is in view, or within `margin` tiles of it.
    #[inline]
    pub fn sees(&self, point: Vec2, margin: f32) -> bool {
        let half = self.size / 2.0;
        (self.to_screen(point) - half).abs().cmple(half + margin * self.zoom).all()
    }

    /// Drags the ground by so many points.
    pub fn pan(&mut self, drag: Vec2) {
        self.centre = self.to_world(self.size / 2.0 - drag);
    }

    /// Zooms by a factor, and keeps the ground under a point of the screen where it is.
    pub fn zoom_at(&mut self, screen: Vec2, factor: f32) {
        let anchor = self.to_world(screen);
        self.zoom = (self.zoom * factor).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        self.centre += anchor - self.to_world(screen);
    }

    /// Shows all of an area, as large as it can be.
    pub fn fit(&mut self, area: Area) {
        let (low, high) = extent(corners_of(area).map(|corner| self.projection.ground() * corner));
        self.centre = area.centre();
        self.zoom = (self.size / (high - low)).min_element().clamp(1e-3, Self::MAX_ZOOM);
    }
}

pub(crate) const UNIT_SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

pub(crate) fn corners_of(area: Area) -> [Vec2; 4] {
    let size = Vec2::new(area.width as f32, area.height as f32);
    UNIT_SQUARE.map(|corner| area.first().corner() + corner * size)
}

/// The lowest and the highest corner of the box round some points.
pub(crate) fn extent(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    let nothing = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    points.into_iter().fold(nothing, |(low, high), point| (low.min(point), high.max(point)))
}
