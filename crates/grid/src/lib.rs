//! The ground that units stand on.
//!
//! One tile is 1.0 wide; x grows to the right and y downwards. A [`TileMap`] holds terrain as it
//! is drawn. A [`Grid`] adds structures and sight, and derives a [`NavLayer`] for each way of
//! moving: the same ground as a body of one size and one movement class meets it. Planners need
//! only a nav layer's [`CostMap`].
//!
//! Only what `warband` and the planners' crates re-export is stable. The rest, such as [`Grid`] and
//! [`NavLayer`], may change in any release.
//!
//! ```
//! use warband_grid::{CostMap, Tile};
//!
//! let rows = ["..#..", "..#..", "..#.."];
//! let open = |tile: Tile| rows[tile.y as usize].as_bytes()[tile.x as usize] == b'.';
//! let costs = CostMap::new(5, 3, |tile| u8::from(open(tile)));
//! assert!(costs.connected(Tile::new(0, 0), Tile::new(1, 2)));
//! assert!(!costs.connected(Tile::new(0, 0), Tile::new(4, 0)));
//! ```
#![forbid(unsafe_code)]

mod bit_plane;
mod clearance;
mod collision;
mod cost_map;
mod grid;
mod layers;
mod level;
mod nav_layer;
mod patch;
mod raster;
mod regions;
mod screens;
mod sight;
mod terrain;
mod tile;
mod tile_map;
mod tile_set;
mod view;

pub use cost_map::CostMap;
pub use grid::{Grid, NavLayerId, Occupant, TerrainChange};
pub use level::Level;
pub use nav_layer::{Mobility, NavLayer};
pub use regions::RegionId;
pub use sight::line_passes;
pub use terrain::{Terrain, TerrainCosts};
pub use tile::{Area, MAX_MAP_SIDE, SECTOR_SIDE, Tile};
pub use tile_map::{InvalidMap, TileMap};
pub use tile_set::TileSet;
