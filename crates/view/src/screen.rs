//! The way to the screen, through egui.

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, ColorImage, Context, Painter, Pos2, TextureOptions, pos2, vec2};
use warband::Area;

use crate::canvas::Texture;
use crate::{Canvas, Color};

impl From<Color> for Color32 {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Self::from_rgba_premultiplied(red, green, blue, alpha)
    }
}

impl Canvas<'_> {
    /// Hands what has been drawn to a painter, with the view's top left corner at `origin`: one
    /// mesh for each run of quads that share a texture. A rough frame asks for another.
    pub fn paint(self, painter: &Painter, origin: Pos2) {
        if self.is_rough {
            painter.ctx().request_repaint();
        }
        for batch in &self.batches {
            let Some(texture) = self.artist.textures.get_mut(&batch.texture) else { continue };
            let [width, height] = texture.image.size().map(|side| side as f32);
            let mut mesh = Mesh::with_texture(texture.send(painter.ctx()));
            mesh.vertices.extend(batch.vertices.iter().map(|vertex| Vertex {
                pos: origin + vec2(vertex.screen.x, vertex.screen.y),
                uv: pos2(vertex.texel.x / width, vertex.texel.y / height),
                color: vertex.color.into(),
            }));
            for first in (0..batch.vertices.len() as u32).step_by(4) {
                mesh.indices.extend([first, first + 1, first + 2, first, first + 2, first + 3]);
            }
            painter.add(mesh);
        }
    }
}

impl Texture {
    fn send(&mut self, context: &Context) -> egui::TextureId {
        let part = |area: Area| {
            let pixels = area.tiles().map(|pixel| self.image.get(pixel).into()).collect();
            ColorImage::new([area.width as usize, area.height as usize], pixels)
        };
        if let (Some(area), Some(handle)) = (self.unsent.take(), &mut self.handle) {
            let corner = [area.x as usize, area.y as usize];
            handle.set_partial(corner, part(area), TextureOptions::LINEAR);
        }
        let load =
            || context.load_texture("warband", part(self.image.bounds()), TextureOptions::LINEAR);
        self.handle.get_or_insert_with(load).id()
    }
}
