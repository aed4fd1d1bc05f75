//! Flow fields against plain Dijkstra.

mod edits;
mod pool;
mod routes;
mod soundness;
#[path = "../../../astar/tests/astar/spoil.rs"]
mod spoil;
mod support;
