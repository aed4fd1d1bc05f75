//! The pool against plain Dijkstra.

mod paths;
mod scheduling;
mod soundness;
mod spoil;
mod support;
