//! Flow fields against plain Dijkstra.

mod routes;
mod support;
