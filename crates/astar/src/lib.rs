//! A* searches that share one budget a tick, and pause when it is spent.
//!
//! A step goes to one of 8 neighbours, never past a blocked corner, and costs its length times the
//! weight of the tile it leaves. However a search is sliced, it finds the same cheapest path.
//!
//! ```
//! use warband_astar::{CostMap, PathPool, PathRequest, PathStatus, Tile};
//!
//! let costs = CostMap::new(20, 20, |tile| u8::from(tile.x != 10 || tile.y > 15));
//! let (start, goal) = (Tile::new(2, 2), Tile::new(18, 2));
//!
//! let mut pool = PathPool::default();
//! let ticket = pool.request(PathRequest::new(0, start, [goal]));
//! let path = loop {
//!     pool.work(50, &|_map| &costs, &|_context, _tile| 0); // A game does this once a tick.
//!     match pool.poll(ticket) {
//!         PathStatus::Pending => {}
//!         PathStatus::Found(path) => break path,
//!         other => panic!("{other:?}"),
//!     }
//! };
//! assert!(path.contains(&Tile::new(10, 16)) && path.ends_with(&[goal]));
//! ```
//!
//! A short way that is nearly straight is found 64 tiles at a time, without a search.
//!
//! Budgets count *expansions*: the work of looking at one tile's neighbours. Where a page of 16 by
//! 16 tiles is even and free of penalties, a search jumps from corner to corner of its walls, and is
//! charged by what that takes. Its memory grows with what it explores, not with the map.
//!
//! [`PathFinder`] runs the same search at once, with no pool. The example `millisecond_budget`
//! gives the pool a time instead of a count.
#![forbid(unsafe_code)]

mod beeline;
mod clearing;
mod finder;
mod frontier;
mod goals;
mod nodes;
mod open_list;
mod pool;
mod request;
mod scratch;
mod search;
mod step;

pub use finder::{PathFinder, path_length};
pub use pool::PathPool;
pub use request::{PathRequest, PathStatus, Ticket};
pub use step::IMPASSABLE;
pub use warband_grid::{Area, CostMap, RegionId, Tile};
