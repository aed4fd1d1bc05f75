//! Flow fields against plain Dijkstra.

mod edits;
mod pool;
mod routes;
mod support;
