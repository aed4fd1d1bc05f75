//! Keeps moving discs apart.
//!
//! Each tick, describe every [`Body`] with where it is and where it wants to be, and let a
//! [`Solver`] correct the wishes. All pushes of a pass are computed before any is applied, and the
//! result has the same bits at any SIMD width. To use threads, give each a solver and a part of the map.
//!
//! ```
//! use warband_separation::{Body, OpenGround, Solver, Vec2};
//!
//! let mut bodies = [Body::new(Vec2::new(5.0, 5.0), 0.5, 0.2), Body::new(Vec2::new(5.8, 5.0), 0.5, 0.2)];
//! Solver::default().separate(&mut bodies, &OpenGround);
//! assert!(bodies[0].to.distance(bodies[1].to) > 0.98);
//! ```
#![forbid(unsafe_code)]

mod bodies;
mod body;
mod cells;
mod contacts;
mod discs;
mod neighbours;
mod pairs;
mod points;
mod shares;
mod shortlist;
mod solver;

pub use body::{Body, OpenGround, Surroundings};
#[doc(no_inline)]
pub use glam::Vec2;
pub use neighbours::NeighbourGrid;
pub use solver::Solver;
#[doc(hidden)]
pub use {
    bodies::{Limits, ways},
    points::{LANES, Points},
    shortlist::Shortlist,
};
