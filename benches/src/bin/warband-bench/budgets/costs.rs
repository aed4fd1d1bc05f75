//! What counted work costs on this machine.
//!
//! One tick's time is noisy, and a worst tick is the noisiest of all. The work in it is not. So the
//! clock is read only to fit these few costs, to thousands of ticks at once.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::subject::Sample;

/// What is counted.
pub const WORK: [&str; 8] =
    ["tick", "awake unit", "event", "path asked for", "expansion", "cell", "look", "tile of fog"];
/// Covers work that is not counted, and a machine that is a little slower on another day.
pub const MARGIN: f64 = 1.25;
const FITTING_ROUNDS: usize = 2000;

type Amounts = [f64; WORK.len()];

/// Nanoseconds for one of each kind of [`WORK`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Costs(Amounts);

fn work(sample: &Sample) -> Amounts {
    let stats = &sample.stats;
    [
        1.0,
        stats.awake_units as f64,
        (sample.events + sample.inputs) as f64,
        stats.planning.paths_requested.into(),
        stats.planning.path_work.into(),
        stats.planning.field_work.into(),
        stats.look_work.into(),
        stats.fog_work.into(),
    ]
}

fn dot(one: &Amounts, other: &Amounts) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

impl Costs {
    pub fn calibrate<'a>(samples: impl Iterator<Item = &'a Sample>) -> Self {
        Self::fit(samples.map(|sample| (work(sample), sample.ms * 1e6)))
    }

    /// Least squares with no cost below 0, by coordinate descent.
    fn fit(ticks: impl Iterator<Item = (Amounts, f64)>) -> Self {
        let mut equations = [(Amounts::default(), 0.0); WORK.len()];
        for (work, time) in ticks {
            for ((products, sum), amount) in equations.iter_mut().zip(work) {
                products.iter_mut().zip(work).for_each(|(it, other)| *it += amount * other);
                *sum += amount * time;
            }
        }
        let mut costs = Amounts::default();
        for (kind, (products, sum)) in (0..FITTING_ROUNDS).flat_map(|_| (0..).zip(&equations)) {
            if products[kind] > 0.0 {
                let step = (sum - dot(products, &costs)) / products[kind];
                costs[kind] = (costs[kind] + step).max(0.0);
            }
        }
        // Two digits are all that a clock supports, and are short to type.
        Self(
            costs.map(|cost| {
                format!("{:.1e}", (cost * 100.0).round() / 100.0).parse().unwrap_or(cost)
            }),
        )
    }

    /// The milliseconds to allow for a tick, with the margin.
    pub fn estimate(&self, sample: &Sample) -> f64 {
        MARGIN * dot(&self.0, &work(sample)) / 1e6
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.map(|cost| cost.to_string()).join(","))
    }
}

impl FromStr for Costs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cost = |text: &str| text.parse().ok().filter(|cost| (0.0..1e12).contains(cost));
        let costs = text.split(',').map(cost).collect::<Option<Vec<f64>>>();
        let costs = costs.and_then(|costs| costs.try_into().ok()).map(Self);
        costs.ok_or_else(|| format!("it must be the nanoseconds for each: {}", WORK.join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_costs_are_found_through_noise_and_read_back_as_printed() {
        let known = [0.0, 210.0, 0.0, 0.0, 45.0, 3.5, 0.0, 0.0];
        for seed in 0..10 {
            let mut dice = fastrand::Rng::with_seed(seed);
            let ticks = (0..4000).map(|_| {
                let work = [0.0, 1e4, 0.0, 0.0, 6e4, 1e6, 0.0, 0.0].map(|most| most * dice.f64());
                (work, dot(&known, &work) * (0.95 + 0.1 * dice.f64()))
            });
            let costs = Costs::fit(ticks);
            assert_eq!(costs, Costs(known));
            assert_eq!(costs.to_string().parse(), Ok(costs));
        }
    }

    #[test]
    fn work_that_seems_to_save_time_costs_nothing() {
        let tick = |events, time| ([1.0, 0.0, events, 0.0, 0.0, 0.0, 0.0, 0.0], time);
        let costs = Costs::fit([tick(0.0, 30.0), tick(5.0, 10.0)].into_iter());
        assert_eq!(costs.to_string(), "20,0,0,0,0,0,0,0");
    }
}
