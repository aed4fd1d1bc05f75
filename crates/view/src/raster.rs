//! Triangles to pixels, without a graphics card.

use glam::{Vec2, Vec3};
use warband::{Area, Tile};

use crate::camera::extent;
use crate::{Canvas, Color, Image};

/// Corners snap to this many steps a pixel, so that triangles which share an edge agree on it.
const STEPS: i64 = 256;

/// Visits each pixel of `clip` whose centre is in a triangle, with the weights of the corners there.
/// A centre on an edge that two triangles share belongs to exactly one of them.
#[inline]
pub(crate) fn scan(corners: [Vec2; 3], clip: Area, mut visit: impl FnMut(Tile, Vec3)) {
    let corners = corners.map(|corner| corner.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)));
    let (low, high) = extent(corners);
    let [a, b, c] = corners.map(|corner| (corner * STEPS as f32).as_i64vec2());
    let doubled_area = (b - a).perp_dot(c - a);
    if doubled_area == 0 {
        return;
    }
    let pixels = Area::spanning(Tile::containing(low), Tile::containing(high)).intersection(clip);
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| {
        let along = (to - from) * doubled_area.signum();
        (from, along, i64::from(along.y > 0 || (along.y == 0 && along.x > 0)))
    });
    let scale = 1.0 / doubled_area.abs() as f32;
    for y in pixels.y..pixels.y + pixels.height {
        let first = glam::I64Vec2::new(pixels.x.into(), y.into()) * STEPS + STEPS / 2;
        let mut sides = edges.map(|(from, along, bias)| along.perp_dot(first - from) - bias);
        for x in pixels.x..pixels.x + pixels.width {
            if sides[0] | sides[1] | sides[2] >= 0 {
                let weights = Vec3::new(sides[0] as f32, sides[1] as f32, sides[2] as f32);
                visit(Tile::new(x, y), weights * scale);
            }
            sides[0] -= edges[0].1.y * STEPS;
            sides[1] -= edges[1].1.y * STEPS;
            sides[2] -= edges[2].1.y * STEPS;
        }
    }
}

impl Canvas<'_> {
    /// What has been drawn, at one pixel a point.
    pub fn into_image(self) -> Image {
        let size = self.camera.size.round();
        let mut image = Image::filled([size.x as usize, size.y as usize], Color::VOID);
        for batch in &self.batches {
            let texture = &self.artist.textures[&batch.texture].image;
            for quad in batch.vertices.as_chunks::<4>().0 {
                for [a, b, c] in [[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]] {
                    let tints = [a, b, c].map(|vertex| vertex.color.vector() / 255.0);
                    scan([a.screen, b.screen, c.screen], image.bounds(), |pixel, weights| {
                        let texel = a.texel * weights.x + b.texel * weights.y + c.texel * weights.z;
                        let tint =
                            tints[0] * weights.x + tints[1] * weights.y + tints[2] * weights.z;
                        let over = texture.sample(texel) * tint;
                        let under = image.get(pixel).vector() * (1.0 - over.w / 255.0);
                        image.set(pixel, Color::from_vector(over + under));
                    });
                }
            }
        }
        image
    }
}
