//! Flat shapes, of which overlays are made.

use std::f32::consts::TAU;

use glam::Vec2;
use warband::Area;

use crate::camera::{UNIT_SQUARE, corners_of, extent};
use crate::canvas::{TextureId, Vertex};
use crate::sprites::Stamp;
use crate::{Canvas, Color};

impl Canvas<'_> {
    /// Fills an area of the ground.
    pub fn fill(&mut self, area: Area, color: Color) {
        self.patch(corners_of(area), color);
    }

    /// Fills a convex quadrilateral of the ground.
    pub fn patch(&mut self, corners: [Vec2; 4], color: Color) {
        self.stamp(Stamp::Solid, corners.map(|corner| self.camera.to_screen(corner)), color);
    }

    /// Draws the edge of an area.
    pub fn outline(&mut self, area: Area, width: f32, color: Color) {
        let [a, b, c, d] = corners_of(area);
        self.line([a, b, c, d, a], width, color);
    }

    /// Draws a line through points of the ground.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
        let camera = self.camera;
        let mut points = points.into_iter().map(|point| camera.to_screen(point));
        let Some(mut from) = points.next() else { return };
        for to in points {
            self.stroke(from, to, width, color);
            from = to;
        }
    }

    /// Draws a line with a head at its second end.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let back = (from - to).clamp_length_max(1.2) * 0.4;
        self.line([from, to], width, color);
        self.line([to + back + back.perp() * 0.7, to, to + back - back.perp() * 0.7], width, color);
    }

    /// Draws a circle on the ground.
    pub fn circle(&mut self, centre: Vec2, radius: f32, width: f32, color: Color) {
        let sides = ((radius * self.camera.zoom).sqrt() * 4.0).clamp(8.0, 96.0) as u32;
        let point = |side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radius;
        self.line((0..=sides).map(point), width, color);
    }

    /// Fills a disc of the ground.
    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.stamp_ground(Stamp::Disc, centre, radius, color);
    }

    /// Draws a small circle in one quad. Its line grows with its radius.
    pub fn ring(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.stamp_ground(Stamp::Ring, centre, radius, color);
    }

    /// Stains the ground with a disc that fades towards its edge.
    pub fn stain(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.stamp_ground(Stamp::Haze, centre, radius, color);
    }

    /// Draws a soft ball, of smoke or of light, `height` tiles above the ground.
    pub fn puff(&mut self, centre: Vec2, height: f32, radius: f32, color: Color) {
        let middle = self.camera.to_screen_above(centre, height);
        self.stamp_upright(Stamp::Haze, middle, Vec2::splat(radius * self.camera.zoom), color);
    }

    /// Draws a line between two points of the screen.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let across = (to - from).normalize_or_zero().perp();
        if !self.is_on_screen([from + width, from - width, to + width, to - width]) {
            return;
        }
        // Opaque in the middle, and fading over one pixel to each side.
        let feather = 1.0 / self.density;
        let (core, color) = ((width - feather).max(0.0) / 2.0, color.faded(width / feather));
        let edge = core + feather;
        let bands = [(-edge, Color::CLEAR), (-core, color), (core, color), (edge, Color::CLEAR)];
        let (page, texel) = (self.stamp_page(), Stamp::Solid.texels()[0]);
        for pair in bands.windows(2).filter(|pair| pair[0].0 < pair[1].0) {
            let vertex = |end: Vec2, (offset, color): (f32, Color)| Vertex {
                screen: end + across * offset,
                texel,
                color,
            };
            let (near, far) = (pair[0], pair[1]);
            self.push(
                page,
                [vertex(from, near), vertex(to, near), vertex(to, far), vertex(from, far)],
            );
        }
    }

    pub(crate) fn stamp_upright(&mut self, stamp: Stamp, middle: Vec2, half: Vec2, color: Color) {
        self.stamp(stamp, UNIT_SQUARE.map(|corner| middle + (corner * 2.0 - 1.0) * half), color);
    }

    fn stamp_ground(&mut self, stamp: Stamp, centre: Vec2, radius: f32, color: Color) {
        let corner = |corner: Vec2| self.camera.to_screen(centre + (corner * 2.0 - 1.0) * radius);
        self.stamp(stamp, UNIT_SQUARE.map(corner), color);
    }

    pub(crate) fn stamp(&mut self, stamp: Stamp, corners: [Vec2; 4], color: Color) {
        if self.is_on_screen(corners) {
            self.quad(self.stamp_page(), corners, stamp.texels(), color);
        }
    }

    /// Every page of sprites has the stamps, so that a shape never ends a batch of sprites.
    fn stamp_page(&self) -> TextureId {
        match self.batches.last().map(|batch| batch.texture) {
            Some(page @ TextureId::Sprites(_)) => page,
            _ => TextureId::Sprites(0),
        }
    }

    pub(crate) fn is_on_screen(&self, corners: [Vec2; 4]) -> bool {
        let (low, high) = extent(corners);
        high.cmpge(Vec2::ZERO).all() && low.cmple(self.camera.size).all()
    }
}
