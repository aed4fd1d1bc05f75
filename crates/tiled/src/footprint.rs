//! The ground that a tile or an object stands on, in tiles.

use glam::{DAffine2, DVec2};
use warband_grid::Tile;

use crate::Result;
use crate::object::Object;
use crate::projection::Projection;
use crate::shape::Shape;
use crate::tileset::{Picture, Sprite};

pub(crate) struct Footprint<'a> {
    /// An object's shape, or the edge of a tile's picture.
    pub outline: Shape,
    /// A tile's own collision shapes, each with the object that it was drawn as.
    pub collisions: Vec<(Object<'a>, Shape)>,
    /// Whether it is an isometric picture that spreads beyond the one tile it is taken for.
    pub is_narrowed: bool,
}

impl<'a> Footprint<'a> {
    /// Of a tile in the cell (0, 0) of a layer that is drawn `offset` from its place.
    pub fn in_cell(sprite: Sprite<'a>, offset: DVec2, projection: &Projection) -> Result<Self> {
        let picture = sprite.in_cell(projection.grid)?;
        let shift = projection.in_tiles(offset);
        if projection.is_isometric {
            return Self::upright(sprite, &picture, shift + 0.5, projection);
        }
        // A picture of another size than the cell shares its bottom left corner.
        let corner = DVec2::new(0.0, projection.grid.y - picture.frame.y);
        let tiles_from_frame = DAffine2::from_translation(shift)
            * DAffine2::from_scale(projection.grid.recip())
            * DAffine2::from_translation(corner);
        let mut flat = Self::flat(sprite, &picture, tiles_from_frame)?;
        flat.keep_to_one_tile();
        Ok(flat)
    }

    /// Of an object, which is then moved by `shift`.
    pub fn of_object(
        object: &Object<'a>,
        shift: DAffine2,
        projection: &Projection,
    ) -> Result<Self> {
        let Projection { screen_from_pixels, tiles_from_screen, grid, .. } = *projection;
        let placed = shift * tiles_from_screen * object.placement(screen_from_pixels)?;
        let Some(sprite) = object.sprite else {
            let outline = object.shape()?.transformed(placed * screen_from_pixels);
            return Ok(Self { outline, collisions: Vec::new(), is_narrowed: false });
        };
        let picture = sprite.picture(object.size()?, grid)?;
        let usual_anchor = DVec2::new(if projection.is_isometric { 0.5 } else { 0.0 }, 1.0);
        let corner = -sprite.anchor()?.unwrap_or(usual_anchor) * picture.frame;
        if projection.is_isometric {
            let foot = corner + picture.frame * DVec2::new(0.5, 1.0) - DVec2::Y * grid.y / 2.0;
            return Self::upright(sprite, &picture, placed.transform_point2(foot), projection);
        }
        let tiles_from_frame = placed * screen_from_pixels * DAffine2::from_translation(corner);
        Self::flat(sprite, &picture, tiles_from_frame)
    }

    /// The tile under its middle.
    pub fn home(&self) -> Tile {
        Tile::containing(self.outline.centre().as_vec2())
    }

    fn flat(sprite: Sprite<'a>, picture: &Picture, tiles_from_frame: DAffine2) -> Result<Self> {
        let tiles_from_image = tiles_from_frame * picture.frame_from_image;
        let outline = Shape::rectangle(picture.image).transformed(tiles_from_image);
        let mut collisions = sprite.collisions()?;
        collisions.iter_mut().for_each(|(_, shape)| *shape = shape.transformed(tiles_from_image));
        Ok(Self { outline, collisions, is_narrowed: false })
    }

    fn upright(
        sprite: Sprite<'a>,
        picture: &Picture,
        foot: DVec2,
        projection: &Projection,
    ) -> Result<Self> {
        // An offset of less than a tile only seats a tall picture on its cell.
        let shift = (projection.in_tiles(picture.offset) * 1.001).trunc();
        let outline = Shape::point(foot + shift);
        let mut collisions = sprite.collisions()?;
        collisions.iter_mut().for_each(|(_, shape)| *shape = outline.clone());
        Ok(Self { outline, collisions, is_narrowed: picture.frame.x >= 2.0 * projection.grid.x })
    }

    /// A fence along the edge of a tile of the grid's size belongs to it, and not to its neighbour.
    fn keep_to_one_tile(&mut self) {
        let centre = self.outline.centre();
        if self.outline.is_within(0.501, centre) {
            let near = self.collisions.iter_mut().filter(|(_, shape)| shape.is_within(1.0, centre));
            near.for_each(|(_, shape)| *shape = self.outline.clone());
        }
    }
}
