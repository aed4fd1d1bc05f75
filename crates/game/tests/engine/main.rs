//! Marching, traffic and the `Game` face, judged from outside.

mod budgets;
mod criss_cross;
mod field_day;
mod house;
mod plans;
mod referee;
mod snapshots;
mod squads;
mod traffic;
mod trials;
