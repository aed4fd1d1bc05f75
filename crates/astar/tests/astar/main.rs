//! The pool against plain Dijkstra.

mod paths;
mod scheduling;
mod support;
