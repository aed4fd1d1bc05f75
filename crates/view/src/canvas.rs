//! One frame's triangles, and the textures that outlast it.

use std::time::Duration;

use glam::Vec2;
use rustc_hash::FxHashMap;
use warband::{Area, Tile};
use web_time::Instant;

use crate::camera::corners_of;
use crate::sprites::Atlas;
use crate::terrain::{Chunk, ChunkId};
use crate::{Camera, Color, Image};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureId {
    Sprites(u8),
    Ground(ChunkId),
    /// The n-th wash of a frame.
    Wash(u8),
}

pub(crate) struct Texture {
    pub image: Image,
    /// The pixels that the graphics card has yet to be sent.
    pub unsent: Option<Area>,
    #[cfg(feature = "egui")]
    pub handle: Option<egui::TextureHandle>,
}

impl Texture {
    pub fn new(image: Image) -> Self {
        Self {
            image,
            unsent: None,
            #[cfg(feature = "egui")]
            handle: None,
        }
    }

    pub fn paint(&mut self, pixels: Area, mut color_of: impl FnMut(Tile) -> Color) {
        pixels.tiles().for_each(|pixel| self.image.set(pixel, color_of(pixel)));
        self.unsent = Some(self.unsent.map_or(pixels, |unsent| union(unsent, pixels)));
    }
}

/// The smallest area that holds two that are not empty.
pub(crate) fn union(one: Area, other: Area) -> Area {
    let (last, other_last) = (one.last(), other.last());
    Area::spanning(
        Tile::new(one.x.min(other.x), one.y.min(other.y)),
        Tile::new(last.x.max(other_last.x), last.y.max(other_last.y)),
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub screen: Vec2,
    /// In pixels of the texture.
    pub texel: Vec2,
    pub color: Color,
}

/// Quads of one texture, four vertices each.
pub(crate) struct Batch {
    pub texture: TextureId,
    pub vertices: Vec<Vertex>,
}

/// Keeps textures between frames. Use one for each view. It notices by itself which tiles of a map
/// have changed, and paints only those again.
#[derive(Default)]
pub struct Artist {
    pub(crate) textures: FxHashMap<TextureId, Texture>,
    pub(crate) atlas: Atlas,
    pub(crate) chunks: FxHashMap<ChunkId, Chunk>,
    pub(crate) frame: u64,
    frame_began: Option<Instant>,
}

impl Artist {
    /// Starts a frame that is drawn in full, however long that takes.
    pub fn canvas(&mut self, camera: Camera) -> Canvas<'_> {
        self.frame += 1;
        self.forget_old_chunks();
        self.atlas.begin_frame(&mut self.textures);
        Canvas {
            artist: self,
            camera,
            batches: Vec::new(),
            density: 1.0,
            deadline: None,
            is_rough: false,
            washes: 0,
        }
    }

    /// Starts a frame of a window with so many pixels a point. Painting the ground may take half as
    /// long as the last frame did. What is left is shown coarser, and finished in later frames.
    pub fn live_canvas(&mut self, camera: Camera, pixels_per_point: f32) -> Canvas<'_> {
        let now = Instant::now();
        let last_frame = self.frame_began.replace(now).map_or(Duration::MAX, |began| now - began);
        let allowance =
            (last_frame / 2).clamp(Duration::from_millis(8), Duration::from_millis(300));
        let deadline = Some(now + allowance);
        Canvas { density: pixels_per_point, deadline, ..self.canvas(camera) }
    }
}

/// One frame. What is drawn later covers what was drawn earlier. Points are in tiles, and the
/// widths of lines in points of the screen.
pub struct Canvas<'a> {
    pub(crate) artist: &'a mut Artist,
    pub(crate) camera: Camera,
    pub(crate) batches: Vec<Batch>,
    pub(crate) density: f32,
    pub(crate) deadline: Option<Instant>,
    pub(crate) is_rough: bool,
    washes: u8,
}

impl Canvas<'_> {
    /// What it looks through.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Whether some ground was left for a later frame.
    pub fn is_rough(&self) -> bool {
        self.is_rough
    }

    /// How many quads have been drawn.
    pub fn quad_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.vertices.len() / 4).sum()
    }

    /// Tints the part of an area that is in view, tile by tile and blended between tiles. Where
    /// tiles are smaller than a point, only some of them are asked for.
    pub fn wash(&mut self, area: Area, mut color_of: impl FnMut(Tile) -> Color) {
        const SIDE: i32 = 512;
        let area = area.intersection(self.camera.visible_area().grown(1));
        if area.is_empty() {
            return;
        }
        let step =
            (area.width.max(area.height) / (SIDE - 2) + 1).max((1.0 / self.camera.zoom) as i32);
        let id = TextureId::Wash(self.washes);
        self.washes = self.washes.saturating_add(1);
        let blank = || Texture::new(Image::filled([SIDE as usize; 2], Color::CLEAR));
        let (coarse, last) = (area.coarsened(step), area.last());
        let pixels = Area::new(0, 0, coarse.width + 1, coarse.height + 1);
        let texture = self.artist.textures.entry(id).or_insert_with(blank);
        texture.paint(pixels.intersection(texture.image.bounds()), |pixel| {
            let middle = |index: i32| index * step + step / 2;
            let (x, y) = (middle(coarse.x + pixel.x), middle(coarse.y + pixel.y));
            color_of(Tile::new(x.clamp(area.x, last.x), y.clamp(area.y, last.y)))
        });
        let corners = corners_of(area);
        let texels = corners.map(|corner| corner / step as f32 - coarse.first().corner());
        self.quad(id, corners.map(|corner| self.camera.to_screen(corner)), texels, Color::WHITE);
    }

    #[inline]
    pub(crate) fn quad(&mut self, id: TextureId, at: [Vec2; 4], texels: [Vec2; 4], color: Color) {
        let vertex = |corner: usize| Vertex { screen: at[corner], texel: texels[corner], color };
        self.push(id, [vertex(0), vertex(1), vertex(2), vertex(3)]);
    }

    #[inline]
    pub(crate) fn push(&mut self, texture: TextureId, quad: [Vertex; 4]) {
        match self.batches.last_mut() {
            Some(batch) if batch.texture == texture => batch.vertices.extend_from_slice(&quad),
            _ => self.batches.push(Batch { texture, vertices: quad.into() }),
        }
    }
}
