//! Sprites: rendered from models when first needed, and packed into pages.

mod look;
mod model;
mod models;
mod render;

use glam::Vec2;
use rustc_hash::FxHashMap;
use warband::{Area, Tile};

use crate::camera::{UNIT_SQUARE, corners_of};
use crate::canvas::{Texture, TextureId};
use crate::emblem::Emblem;
use crate::{Canvas, Color, Image, Projection};
pub use look::{Look, Pose};
pub(crate) use models::Prop;
pub(crate) use render::Layers;

const PAGE_SIDE: i32 = 2048;
/// With more pages than this, the next frame starts afresh.
const PAGES_KEPT: u8 = 6;
const STAMP_SIDE: i32 = 64;
/// How many ways a sprite can face.
pub(crate) const HEADINGS: u8 = 16;

/// White shapes along the top of every page, to be tinted.
#[derive(Clone, Copy)]
pub(crate) enum Stamp {
    Solid,
    Disc,
    Ring,
    Haze,
    Heart,
    /// A disc with few pixels, which does not flicker when it is drawn tiny.
    Dot,
    /// With few pixels too, and a dark outline.
    Emblem(Emblem),
}

impl Stamp {
    fn area(self) -> Area {
        let (place, side) = match self {
            Self::Solid => (0, STAMP_SIDE),
            Self::Disc => (1, STAMP_SIDE),
            Self::Ring => (2, STAMP_SIDE),
            Self::Haze => (3, STAMP_SIDE),
            Self::Heart => (4, STAMP_SIDE),
            Self::Dot => (5, 6),
            Self::Emblem(emblem) => (6 + emblem as i32, 16),
        };
        Area::new(place * (STAMP_SIDE + 1), 0, side, side)
    }

    #[inline]
    pub fn texels(self) -> [Vec2; 4] {
        match self {
            Self::Solid => [Vec2::splat(8.0); 4],
            _ => corners_of(self.area()),
        }
    }

    fn color_at(self, pixel: Tile) -> Color {
        let point = (pixel.centre() - self.area().centre()) * 2.0 / self.area().width as f32;
        let out = point.length();
        Color::WHITE.faded(match self {
            Self::Solid => 1.0,
            Self::Disc => (1.0 - out) * 14.0,
            Self::Ring => (0.12 - (out - 0.87).abs()) * 14.0,
            Self::Haze => (1.0 - out * out).max(0.0).powi(2),
            Self::Heart => {
                // A disc whose halves are sheared upwards.
                (0.78 - Vec2::new(point.x * 0.85, point.y - 0.2 + 0.62 * point.x.abs()).length())
                    * 14.0
            }
            Self::Dot => (1.1 - out) * 3.0,
            Self::Emblem(emblem) => {
                let depth = emblem.depth(point);
                let fill = ((depth - 0.1) * 8.0).clamp(0.0, 1.0);
                return Color::hex(0x14141c).mixed(Color::WHITE, fill).faded(depth * 8.0 + 0.7);
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Unit { look: Look, team: Color, pose: Pose, heading: u8 },
    Prop(Prop, u8),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    subject: Subject,
    layers: Layers,
    projection: Projection,
    pixels_per_tile: u8,
}

#[derive(Clone, Copy)]
struct Sprite {
    page: u8,
    pixels: Area,
    /// From the model's foot to the sprite's top left corner, in pixels.
    offset: Vec2,
}

#[derive(Default)]
pub(crate) struct Atlas {
    sprites: FxHashMap<Key, Sprite>,
    pages: u8,
    /// The part of the last page's last row that is filled.
    shelf: Area,
}

type Textures = FxHashMap<TextureId, Texture>;

impl Atlas {
    pub fn begin_frame(&mut self, textures: &mut Textures) {
        if self.pages == 0 || self.pages > PAGES_KEPT {
            *self = Self::default();
            textures.retain(|id, _| !matches!(id, TextureId::Sprites(_)));
            self.add_page(textures);
        }
    }

    fn add_page(&mut self, textures: &mut Textures) {
        let mut page = Texture::new(Image::filled([PAGE_SIDE as usize; 2], Color::CLEAR));
        let plain = [Stamp::Solid, Stamp::Disc, Stamp::Ring, Stamp::Haze, Stamp::Heart, Stamp::Dot];
        for stamp in plain.into_iter().chain(Emblem::ALL.map(Stamp::Emblem)) {
            page.paint(stamp.area(), |pixel| stamp.color_at(pixel));
        }
        textures.insert(TextureId::Sprites(self.pages), page);
        self.pages = self.pages.saturating_add(1);
        self.shelf = Area::new(0, STAMP_SIDE + 1, 0, 0);
    }

    #[cold]
    fn add(&mut self, key: Key, textures: &mut Textures) -> Sprite {
        let model = models::of(key.subject);
        let (image, offset) =
            render::render(&model, key.projection, key.pixels_per_tile.into(), key.layers);
        let Area { width, height, .. } = image.bounds();
        if self.shelf.width + width > PAGE_SIDE {
            self.shelf = Area::new(0, self.shelf.y + self.shelf.height, 0, 0);
        }
        if self.shelf.y + height > PAGE_SIDE {
            self.add_page(textures);
        }
        let pixels = Area::new(self.shelf.width, self.shelf.y, width, height);
        self.shelf.width += width;
        self.shelf.height = self.shelf.height.max(height);
        let sprite = Sprite { page: self.pages - 1, pixels, offset };
        if let Some(page) = textures.get_mut(&TextureId::Sprites(sprite.page)) {
            page.paint(pixels, |pixel| image.get(pixel.offset(-pixels.x, -pixels.y)));
        }
        self.sprites.insert(key, sprite);
        sprite
    }
}

impl Canvas<'_> {
    /// Draws a model at `scale` times its own size, with its foot at a point of the screen.
    pub(crate) fn sprite(
        &mut self,
        subject: Subject,
        layers: Layers,
        foot: Vec2,
        scale: f32,
        tint: Color,
    ) {
        let points_per_tile = self.camera.zoom * scale;
        let wanted = points_per_tile * self.density * 0.95;
        let pixels_per_tile =
            [8, 14, 24, 40].into_iter().find(|&size| f32::from(size) >= wanted).unwrap_or(64);
        let key = Key { subject, layers, projection: self.camera.projection, pixels_per_tile };
        let atlas = &mut self.artist.atlas;
        let known = atlas.sprites.get(&key).copied();
        let sprite = known.unwrap_or_else(|| atlas.add(key, &mut self.artist.textures));
        let size = Vec2::new(sprite.pixels.width as f32, sprite.pixels.height as f32);
        let stretch = points_per_tile / f32::from(pixels_per_tile);
        let corners = UNIT_SQUARE.map(|corner| foot + (sprite.offset + corner * size) * stretch);
        self.quad(TextureId::Sprites(sprite.page), corners, corners_of(sprite.pixels), tint);
    }
}
