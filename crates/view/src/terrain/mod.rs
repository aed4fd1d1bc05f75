//! The ground, as square textures at several levels of detail.

mod ground;
mod material;
mod noise;
mod relief;

use warband::{Area, Level, Terrain, Tile, TileMap};
use web_time::Instant;

use crate::camera::corners_of;
use crate::canvas::{Texture, TextureId, union};
use crate::{Artist, Canvas, Color, Image};
pub(crate) use ground::{Ground, INFLUENCE};
pub(crate) use material::Material;
pub(crate) use noise::chance;

/// The side of a chunk in pixels. Its texture has one more all round, for blending at the seams.
const SIDE: i32 = 256;
const FINEST_LEVEL: u8 = 5;
/// Below this level a tile has one colour.
const FIRST_TEXTURED_LEVEL: u8 = 2;
/// About 100 MB of textures.
const CHUNKS_KEPT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChunkId {
    /// A tile is 2 to this power pixels wide.
    level: u8,
    place: Tile,
}

impl ChunkId {
    fn area(self) -> Area {
        let tiles = SIDE >> self.level;
        Area::new(self.place.x * tiles, self.place.y * tiles, tiles, tiles)
    }

    /// The chunk of a coarser level that holds this one.
    fn at_level(self, level: u8) -> Self {
        let shift = self.level - level;
        Self { level, place: Tile::new(self.place.x >> shift, self.place.y >> shift) }
    }
}

pub(crate) struct Chunk {
    /// The tiles that its texture was painted from, and what they were.
    source: Area,
    terrain: Vec<Terrain>,
    /// Empty on a flat map.
    levels: Vec<Level>,
    last_used: u64,
}

impl Artist {
    pub(crate) fn forget_old_chunks(&mut self) {
        if self.chunks.len() > CHUNKS_KEPT {
            let stale = self.chunks.extract_if(|_, chunk| chunk.last_used + 2 < self.frame);
            stale.for_each(|(id, _)| drop(self.textures.remove(&TextureId::Ground(id))));
        }
    }

    /// Paints as much of a chunk as differs from the map.
    fn refresh(&mut self, id: ChunkId, map: &TileMap) {
        let source = id.area().grown(INFLUENCE + 1).intersection(map.bounds());
        let columns = source.x as usize..(source.x + source.width) as usize;
        let rows = || {
            let rows = map.rows().skip(source.y as usize).take(source.height as usize);
            rows.map(|row| &row[columns.clone()])
        };
        let levels =
            || source.tiles().take_while(|_| map.has_levels()).filter_map(|it| map.level(it));
        let changed = match self.chunks.get_mut(&id).filter(|chunk| chunk.source == source) {
            Some(chunk) if chunk.last_used == self.frame => return,
            // One tile can tilt a whole ramp.
            Some(chunk) if !levels().eq(chunk.levels.iter().copied()) => Some(id.area()),
            Some(chunk) => {
                chunk.last_used = self.frame;
                let pairs = rows().zip(chunk.terrain.chunks(columns.len())).zip(source.y..);
                let spans = pairs.filter_map(|((now, then), y)| {
                    let differs = |&x: &usize| now[x] != then[x];
                    let tile = |x: usize| Tile::new(source.x + x as i32, y);
                    let first = (0..now.len()).find(differs)?;
                    Some(Area::spanning(tile(first), tile((0..now.len()).rfind(differs)?)))
                });
                spans.reduce(union)
            }
            None => Some(id.area()),
        };
        let Some(changed) = changed else { return };
        let terrain = rows().flatten().copied().collect();
        self.chunks.insert(
            id,
            Chunk { source, terrain, levels: levels().collect(), last_used: self.frame },
        );

        let blank = || Texture::new(Image::filled([SIDE as usize + 2; 2], Color::CLEAR));
        let texture = self.textures.entry(TextureId::Ground(id)).or_insert_with(blank);
        let tiles = changed.grown(INFLUENCE).intersection(id.area()).intersection(map.bounds());
        if tiles.is_empty() {
            return;
        }
        let (scale, origin) = (1 << id.level, id.area().first());
        let (x, y) = ((tiles.x - origin.x) * scale, (tiles.y - origin.y) * scale);
        let pixels = Area::new(x, y, tiles.width * scale + 2, tiles.height * scale + 2);
        let point = |pixel: Tile| origin.corner() + (pixel.centre() - 1.0) / scale as f32;
        if id.level < FIRST_TEXTURED_LEVEL {
            texture.paint(pixels, |pixel| Ground::plain(map, Tile::containing(point(pixel))));
        } else {
            let ground = Ground::new(map, tiles, scale);
            texture.paint(pixels, |pixel| ground.color_at(point(pixel)));
        }
    }
}

impl Canvas<'_> {
    /// Draws the ground that is in view. Trees, rocks and walls stand on it with [`Self::figures`].
    pub fn ground(&mut self, map: &TileMap) {
        let level =
            ((self.camera.zoom * self.density).log2() + 0.6).clamp(0.0, FINEST_LEVEL.into()) as u8;
        let seen = self.camera.visible_area().intersection(map.bounds());
        for place in seen.coarsened(SIDE >> level).tiles() {
            let wanted = ChunkId { level, place };
            let corners = corners_of(wanted.area().intersection(map.bounds()));
            let on_screen = corners.map(|corner| self.camera.to_screen(corner));
            if !self.is_on_screen(on_screen) {
                continue;
            }
            let id = self.affordable(wanted);
            self.is_rough |= id != wanted;
            self.artist.refresh(id, map);
            let (scale, origin) = ((1 << id.level) as f32, id.area().first().corner());
            let texels = corners.map(|corner| (corner - origin) * scale + 1.0);
            self.quad(TextureId::Ground(id), on_screen, texels, Color::WHITE);
        }
    }

    /// The chunk itself while there is time to paint it; else the finest at hand that holds it.
    fn affordable(&self, wanted: ChunkId) -> ChunkId {
        if self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            return wanted;
        }
        let mut coarser = (1..=wanted.level).rev().map(|level| wanted.at_level(level));
        coarser.find(|id| self.artist.chunks.contains_key(id)).unwrap_or(wanted.at_level(0))
    }
}
