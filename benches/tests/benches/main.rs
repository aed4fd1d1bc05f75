//! The harnesses and `warband-bench`. Nothing here depends on how long anything takes.

mod fairness;
mod measures;
mod tool;
