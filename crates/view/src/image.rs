//! Pixels in memory.

use std::io;

use glam::{Vec2, Vec4};
use warband::{Area, Tile};

use crate::Color;

/// A picture, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pixels: Vec<Color>,
}

impl Image {
    /// An image of one colour. Each side is at least 1.
    pub fn filled([width, height]: [usize; 2], color: Color) -> Self {
        Self { width: width.max(1), pixels: vec![color; width.max(1) * height.max(1)] }
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The bytes of a PNG file, without alpha.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let (mut file, [width, height]) = (Vec::new(), self.size());
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let channels: Vec<u8> =
            self.pixels.iter().flat_map(|pixel| &pixel.0[..3]).copied().collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&channels)?;
        writer.finish()?;
        Ok(file)
    }

    pub(crate) fn bounds(&self) -> Area {
        Area::new(0, 0, self.width as i32, self.size()[1] as i32)
    }

    #[inline(always)]
    pub(crate) fn get(&self, pixel: Tile) -> Color {
        self.pixels[pixel.y as usize * self.width + pixel.x as usize]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, pixel: Tile, color: Color) {
        self.pixels[pixel.y as usize * self.width + pixel.x as usize] = color;
    }

    /// The colour at a point in pixels, blended from the four nearest, as a graphics card does it.
    #[inline]
    pub(crate) fn sample(&self, point: Vec2) -> Vec4 {
        let last = self.bounds().last();
        let point = (point - 0.5).clamp(Vec2::ZERO, last.corner());
        let near = Tile::containing(point);
        let (right, below) = ((near.x + 1).min(last.x), (near.y + 1).min(last.y));
        let share = point - near.corner();
        let row = |y| {
            let at = |x| self.get(Tile::new(x, y)).vector();
            at(near.x).lerp(at(right), share.x)
        };
        row(near.y).lerp(row(below), share.y)
    }
}
