//! Draws a Warband world, in a window or to a file, with no assets: the ground is painted from
//! noise, and every sprite is rendered from a small model the first time that it is needed.
//!
//! An [`Artist`] keeps those textures from frame to frame. For each frame it hands out a
//! [`Canvas`], which collects textured triangles for what is on screen. They become an [`Image`],
//! or, with the feature `egui`, go to a painter.
//!
//! This crate serves the demo and the map tools, and may change in any release.
//!
//! ```
//! use warband::{Terrain, TileMap, Vec2};
//! use warband_view::{Artist, Camera, Color};
//!
//! let map = TileMap::filled(16, 8, Terrain::GROUND).unwrap();
//! let mut camera = Camera::new(Vec2::new(320.0, 160.0));
//! camera.fit(map.bounds());
//! let mut artist = Artist::default();
//! let mut canvas = artist.canvas(camera);
//! canvas.ground(&map);
//! canvas.figures(&map, []);
//! canvas.line([Vec2::new(1.0, 1.0), Vec2::new(15.0, 7.0)], 2.0, Color::WHITE);
//! assert_eq!(canvas.into_image().size(), [320, 160]);
//! ```
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

mod animation;
mod camera;
mod canvas;
mod color;
mod diagram;
mod emblem;
mod figure;
mod image;
mod raster;
mod scene;
#[cfg(feature = "egui")]
mod screen;
mod shapes;
mod sprites;
mod terrain;

pub use animation::Animation;
pub use camera::{Camera, Projection};
pub use canvas::{Artist, Canvas};
pub use color::Color;
pub use diagram::{Diagram, Meaning, Overlay, Shape};
pub use figure::Figure;
pub use image::Image;
pub use scene::{Observer, Scene, Sighting};
pub use sprites::{Look, Pose};
