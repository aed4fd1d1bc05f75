//! From a model to a sprite: lit, outlined, and with its shadow.

use glam::{Vec2, Vec3, Vec4};
use warband::{Area, Tile};

use super::model::Model;
use crate::camera::extent;
use crate::raster::scan;
use crate::{Color, Image, Projection};

/// Samples along each side of a pixel.
const SAMPLES: i32 = 2;
/// Towards the sun, which is over the viewer's left shoulder.
const SUN: Vec3 = Vec3::new(-0.48, 0.36, 0.8);
const SHADOW: Color = Color([3, 6, 12, 78]);
const OUTLINE: Color = Color([12, 12, 14, 170]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layers {
    Body,
    Shadow,
    Both,
}

/// The sprite, with a clear rim, and the way from the model's foot to its top left corner.
pub fn render(model: &Model, projection: Projection, scale: f32, layers: Layers) -> (Image, Vec2) {
    let (ground, lift) = (projection.ground(), projection.lift());
    let to_viewer = (ground.inverse() * Vec2::Y * lift).extend(1.0).normalize();
    let seen = |point: Vec3| (ground * point.truncate() - Vec2::Y * point.z * lift) * scale;
    let cast = |point: Vec3| seen((point - SUN * point.z.max(0.0) * 0.8 / SUN.z).with_z(0.0));
    let corners = model.faces.iter().flat_map(|&(corners, _)| corners);
    let (low, high) = extent(corners.flat_map(|corner| [seen(corner), cast(corner)]));
    let (offset, size) = (low.floor() - 2.0, high.ceil() - low.floor() + 4.0);
    let to_samples = |point: Vec2| (point - offset) * SAMPLES as f32;

    let mut image = Image::filled([size.x as usize, size.y as usize], Color::CLEAR);
    let mut samples = Image::filled(image.size().map(|side| side * SAMPLES as usize), Color::CLEAR);
    let bounds = samples.bounds();
    let index = |sample: Tile| (sample.y * bounds.width + sample.x) as usize;
    let mut nearness = vec![f32::NEG_INFINITY; samples.pixels().len()];
    if layers != Layers::Body {
        for (corners, _) in &model.faces {
            let shadow = corners.map(|corner| to_samples(cast(corner)));
            scan(shadow, bounds, |sample, _| samples.set(sample, SHADOW));
        }
    }
    if layers != Layers::Shadow {
        for &(corners, color) in &model.faces {
            let color = lit(corners, color, to_viewer);
            let depths = Vec3::from(corners.map(|corner| corner.dot(to_viewer)));
            scan(corners.map(|corner| to_samples(seen(corner))), bounds, |sample, weights| {
                if weights.dot(depths) > nearness[index(sample)] {
                    nearness[index(sample)] = weights.dot(depths);
                    samples.set(sample, color);
                }
            });
        }
    }

    // A dark line runs behind every edge, which keeps figures apart in a crowd.
    let reach = if scale > 20.0 { 2 } else { 1 };
    let outlined = |sample: Tile| {
        let near = |x, y| nearness[index(sample.offset(x, y))];
        let nearest = near(-reach, 0).max(near(reach, 0)).max(near(0, -reach)).max(near(0, reach));
        let color = samples.get(sample).vector();
        let strength = if color.w < 255.0 { 1.0 } else { 0.45 };
        let line = OUTLINE.vector() * if nearest > near(0, 0) + 0.3 { strength } else { 0.0 };
        line + color * (1.0 - line.w / 255.0)
    };
    for pixel in image.bounds().grown(-1).tiles() {
        let within = Area::new(pixel.x * SAMPLES, pixel.y * SAMPLES, SAMPLES, SAMPLES);
        let sum: Vec4 = within.tiles().map(outlined).sum();
        image.set(pixel, Color::from_vector(sum / (SAMPLES * SAMPLES) as f32));
    }
    (image, offset)
}

/// Warm sunlight and cool shade.
fn lit([a, b, c]: [Vec3; 3], color: Color, to_viewer: Vec3) -> Color {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let sunlight = (normal * normal.dot(to_viewer).signum()).dot(SUN) * 0.5 + 0.5;
    let light = Vec3::new(0.44, 0.48, 0.6).lerp(Vec3::new(1.2, 1.16, 1.06), sunlight * sunlight);
    Color::from_vector(color.vector() * light.extend(1.0))
}
