//! How a map's pixels lie on its tiles.

use glam::{DAffine2, DMat2, DVec2};

use crate::Result;
use crate::element::Element;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Isometric,
    Oblique,
    NoSquares,
}

/// Tiled measures objects in the pixels of the map, but turns them and offsets layers on the
/// screen. Only on an orthogonal map are the two the same.
pub(crate) struct Projection {
    /// The size of a cell, in pixels.
    pub grid: DVec2,
    /// If so, a tile's picture stands upright, and only its foot is on the ground.
    pub is_isometric: bool,
    pub screen_from_pixels: DAffine2,
    pub tiles_from_screen: DAffine2,
}

impl Projection {
    /// The size of a cell may be missing from a map that measures nothing in pixels.
    pub fn read(map: &Element, uses_pixels: bool) -> Result<Self> {
        let orientations = [
            ("orthogonal", Orientation::Orthogonal),
            ("isometric", Orientation::Isometric),
            ("oblique", Orientation::Oblique),
            ("hexagonal", Orientation::NoSquares),
            ("staggered", Orientation::NoSquares),
        ];
        let orientation = map.choice("orientation", &orientations)?;
        let grid = map.pair("tilewidth", "tileheight")?;
        if uses_pixels && grid.min_element() < 1.0 {
            return Err(map.error("`tilewidth` and `tileheight` must be at least 1"));
        }
        let grid = grid.max(DVec2::ONE);
        let (axes, pixels) = match orientation {
            Orientation::Orthogonal => ([grid.x, 0.0, 0.0, grid.y], grid),
            Orientation::Oblique => {
                ([grid.x, map.number("skewy")?, map.number("skewx")?, grid.y], grid)
            }
            Orientation::Isometric => {
                ([grid.x, grid.y, -grid.x, grid.y].map(|side| side / 2.0), DVec2::splat(grid.y))
            }
            Orientation::NoSquares => {
                let name = map.get("orientation");
                let cause = format!("{name} maps cannot be converted: their tiles are no squares");
                return Err(map.error(cause));
            }
        };
        let screen_from_tiles = DAffine2::from_mat2(DMat2::from_cols_array(&axes));
        if screen_from_tiles.matrix2.determinant().abs() < 0.5 {
            return Err(map.error("it is skewed so far that its tiles are flat"));
        }
        Ok(Self {
            grid,
            is_isometric: orientation == Orientation::Isometric,
            screen_from_pixels: screen_from_tiles * DAffine2::from_scale(pixels.recip()),
            tiles_from_screen: screen_from_tiles.inverse(),
        })
    }

    /// Pixels of the screen as tiles.
    pub fn in_tiles(&self, offset: DVec2) -> DVec2 {
        self.tiles_from_screen.transform_vector2(offset)
    }
}
