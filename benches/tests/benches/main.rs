//! The harnesses and `warband-bench`. Nothing here depends on how long anything takes.

mod budgets;
mod fairness;
mod measures;
mod tool;
