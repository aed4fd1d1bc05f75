//! Marching, traffic and the `Game` face, judged from outside.

mod any_kind;
mod budgets;
mod criss_cross;
mod field_day;
mod house;
mod marching;
mod plans;
mod referee;
mod snapshots;
mod spikes;
mod squads;
mod traffic;
mod trials;
