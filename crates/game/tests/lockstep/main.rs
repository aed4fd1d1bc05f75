//! Saves, recordings and rollbacks that come out the same, and input that breaks nothing.

mod chaos;
mod extremes;
mod forged_plans;
mod forger;
mod memory;
mod mischief;
mod multiplayer;
mod recordings;
mod samples;
mod saves;
mod skirmish;
mod tamper;
mod tampering;
mod unstorable;

/// A number from the environment, with which a test can be made to go on for longer.
fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn on_threads(count: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap()
}
