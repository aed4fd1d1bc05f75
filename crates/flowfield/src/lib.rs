//! Flow fields: one field leads every unit with the same goal, from wherever it stands.
//!
//! The map is cut into sectors of 16 by 16 tiles. A search over the *portals* between sectors finds
//! those on the way, and only they and a margin are swept for costs and directions. [`FlowFields`]
//! shares the fields, caches them, and builds them a little at a time.
//!
//! ```
//! use warband_flowfield::{CostMap, FlowFields, Tile};
//!
//! let costs = CostMap::new(100, 100, |tile| u8::from(tile.x != 50 || tile.y > 90));
//! let (start, goal) = (Tile::new(5, 5), Tile::new(95, 5));
//!
//! let mut fields = FlowFields::new(16 << 20);
//! let id = fields.acquire(0, goal);
//! fields.cover(id, start);
//! while fields.pending() > 0 {
//!     fields.work(2_000, &|_| &costs); // A game does this once a tick.
//! }
//!
//! let field = fields.get(id).unwrap();
//! assert_eq!(field.route(&costs, start).last(), Some(goal));
//! fields.release(id);
//! ```
//!
//! [`Field::whole`] builds one field over all the map, and [`PortalGraph::route`] finds one long
//! route. The example `shared_field` walks three units down a field.
//!
//! Results are the same bits at any thread count and SIMD width, and across serialization. AVX2 is
//! chosen at run time, unless the environment has `WARBAND_SIMD=baseline`.

mod builder;
mod chart;
mod field;
mod ground;
mod indexes;
mod lanes;
mod pool;
mod portals;
mod room;
mod route;
mod sector;
mod spares;
mod sweep;
mod table;
mod wave;

#[doc(hidden)]
pub use builder::Breadth;
pub use field::Field;
pub use lanes::simd_name;
pub use pool::{FieldId, FlowFields};
pub use portals::PortalGraph;
pub use room::{Portal, portals_of};
pub use warband_grid::{Area, CostMap, RegionId, Tile};
