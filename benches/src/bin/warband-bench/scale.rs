//! `warband-bench scale`.

use warband_benches::clock::Clock;

use crate::table::{count, figure};
use crate::trial::{Outcome, Trial};
use crate::{Failure, positive, progress_bar};

const FEWEST_UNITS: u32 = 1000;
pub const MOST_UNITS: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// The largest army, from 1,000 to 1,000,000.
    #[arg(default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(FEWEST_UNITS)..=MOST_UNITS.into()))]
    units: u32,
    /// How many ticks each army marches.
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = positive())]
    ticks: u32,
    /// What time is read from.
    #[arg(long, value_enum, default_value_t)]
    clock: Clock,
}

pub fn run(options: &Options) -> Result<String, Failure> {
    let sizes = sizes(options.units);
    let bar = progress_bar(sizes.iter().sum::<u32>() as usize);
    let (mut table, mut smallest) = (Outcome::table("cost a unit"), None);
    for units in sizes {
        bar.set_message(format!("{} units", count(units)));
        let (load, ticks, clock) = (units.to_string(), Some(options.ticks), options.clock);
        let outcome = Trial {
            load,
            folder: None,
            ticks,
            threads: 1,
            clock,
            watch: true,
            orca: false,
            record: false,
        }
        .spawn()?;
        let cost = outcome.nanoseconds_a_unit;
        table.push(outcome.cells(format!("{}x", figure(cost / *smallest.get_or_insert(cost)))));
        bar.inc(units.into());
    }
    Ok(format!(
        "Squads of 100 march to 16 goals for {} ticks, on one thread.\n\n{table}",
        options.ticks
    ))
}

/// 1,000, 2,000, 5,000, 10,000 and so on, ending with `most`.
fn sizes(most: u32) -> Vec<u32> {
    let decades = std::iter::successors(Some(FEWEST_UNITS), |size| size.checked_mul(10));
    let steps = decades.flat_map(|decade| [decade, 2 * decade, 5 * decade]);
    steps.take_while(|&size| size < most).chain([most]).collect()
}
