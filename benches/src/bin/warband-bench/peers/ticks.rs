//! The rows that time whole ticks.

use std::collections::BTreeMap;

use clap::ValueEnum;
use indicatif::ProgressBar;
use warband_benches::clock::Clock;
use warband_benches::loads::Load;

use super::kernels::Crowds;
use super::{Finding, Options, Row, short_unless};
use crate::Failure;
use crate::table::{Table, figure};
use crate::trial::{Outcome, Trial, phase_names};

const MOST_MEGABYTES: f64 = 300.0;

/// A load, a number of threads, and whether it is timed by the wall clock.
type Setup = (Load, usize, bool);

impl Row {
    fn loads(self) -> &'static [Load] {
        match self {
            Self::March | Self::Threads => &[Load::March100k],
            Self::Battle => &[Load::Battle45k],
            Self::Idle => &[Load::Idle100k],
            Self::Crowding => &[Load::March100k, Load::March10k],
            Self::WorstTick => &[Load::March100k, Load::Battle45k, Load::Storm10k],
            Self::Memory | Self::Allocations => &Load::ALL,
            _ => &[],
        }
    }
}

fn rows(options: &Options) -> impl Iterator<Item = Row> {
    Row::value_variants().iter().copied().filter(|&row| options.wants(row))
}

/// The runs that the wanted rows need. Every load has one before any has its next, so that a slow
/// spell of the machine does not take all the runs of one.
pub fn trials(options: &Options) -> Result<Vec<(Setup, Trial)>, Failure> {
    let mut setups = Vec::new();
    for row in rows(options) {
        let is_wall = row == Row::Threads || options.clock == Clock::Wall;
        setups.extend(row.loads().iter().map(|&load| (load, 1, is_wall)));
        setups.extend((row == Row::Threads).then_some((Load::March100k, 2, true)));
    }
    setups.sort();
    setups.dedup();
    if let Some(folder) = &options.loads {
        // A fault in a file is better found now than minutes from now.
        setups.iter().try_for_each(|(load, ..)| load.scenario(Some(folder)).map(drop))?;
    }
    let trial = |(load, threads, is_wall): Setup, run| Trial {
        load: load.name().into(),
        folder: options.loads.clone(),
        ticks: options.ticks,
        threads,
        clock: if is_wall { Clock::Wall } else { Clock::Cpu },
        watch: run == 0,
        orca: threads == 1 && matches!(load, Load::March100k | Load::Battle45k | Load::Idle100k),
    };
    let round = |run| setups.iter().map(move |&setup| (setup, trial(setup, run)));
    Ok((0..options.runs).flat_map(round).collect())
}

/// The runs of each setup, of which the first was watched.
pub struct Loads(BTreeMap<Setup, Vec<Outcome>>);

impl Loads {
    pub fn measure(trials: &[(Setup, Trial)], bar: &ProgressBar) -> Result<Self, Failure> {
        let mut runs = BTreeMap::<_, Vec<_>>::new();
        for (setup, trial) in trials {
            bar.set_message(trial.load.clone());
            runs.entry(*setup).or_default().push(trial.spawn()?);
            bar.inc(1);
        }
        Ok(Self(runs))
    }

    pub fn table(&self) -> Table {
        let mut table = Outcome::table("load");
        self.named().for_each(|(name, run)| table.push(run.cells(name)));
        table
    }

    pub fn phase_table(&self) -> Table {
        let mut table = Table::new(["mean elapsed ms".into()].into_iter().chain(phase_names()));
        for (name, run) in self.named() {
            table.push([name].into_iter().chain(run.phase_ms.into_iter().map(figure)));
        }
        table
    }

    fn named(&self) -> impl Iterator<Item = (String, Outcome)> {
        self.0.iter().map(|(&(load, threads, is_wall), runs)| {
            let note = match threads {
                1 if is_wall && self.0.contains_key(&(load, 1, false)) => ", elapsed",
                1 => "",
                _ => ", 2 threads",
            };
            (format!("`{}`{note}", load.name()), best(runs))
        })
    }

    pub fn findings(&self, options: &Options, crowds: &Crowds) -> Vec<Finding> {
        let runs = |load| &self.0[&(load, 1, options.clock == Clock::Wall)];
        let cost = |load| best(runs(load)).nanoseconds_a_unit;
        let whole_tick = |load: Load, target| {
            let work = format!("whole tick per unit, `{}`", load.name());
            let orca = best(runs(load)).orca_nanoseconds.expect("these loads are run beside ORCA");
            let finding = Finding::at_least(&work, "ORCA", target, orca / cost(load));
            vec![finding.noting(&format!("ORCA {} ns", figure(orca)))]
        };
        let findings = |row: Row| match row {
            Row::March => whole_tick(Load::March100k, 4.0),
            Row::Battle => whole_tick(Load::Battle45k, 2.0),
            Row::Idle => whole_tick(Load::Idle100k, 40.0),
            Row::Crowding => vec![crowding(cost(Load::March100k) / cost(Load::March10k))],
            Row::Threads => {
                let [one, two] = [1, 2].map(|threads| &self.0[&(Load::March100k, threads, true)]);
                vec![threads(one, two)]
            }
            Row::WorstTick => {
                let spike = |&load: &Load| worst_tick(load, runs(load), crowds.orca_step_ms());
                row.loads().iter().map(spike).collect()
            }
            Row::Memory => vec![memory(Load::ALL.map(|load| (load, best(runs(load)))))],
            Row::Allocations => vec![allocations(Load::ALL.map(|load| (load, best(runs(load)))))],
            _ => Vec::new(),
        };
        rows(options).flat_map(findings).collect()
    }
}

/// The times of the fastest run, what was watched in the first, and the most memory of any.
fn best(runs: &[Outcome]) -> Outcome {
    let fastest = runs.iter().min_by(|a, b| a.nanoseconds_a_unit.total_cmp(&b.nanoseconds_a_unit));
    Outcome {
        pace: runs[0].pace,
        worst_overlap: runs[0].worst_overlap,
        peak_megabytes: runs.iter().filter_map(|run| run.peak_megabytes).reduce(f64::max),
        ..fastest.unwrap_or(&runs[0]).clone()
    }
}

fn crowding(ratio: f64) -> Finding {
    Finding {
        target: Some("at most 2x".into()),
        shortfall: short_unless(ratio <= 2.0),
        ..Finding::at_least("cost per unit, `march-100k`", "`march-10k`", 0.0, ratio)
    }
}

fn threads(one: &[Outcome], two: &[Outcome]) -> Finding {
    let ratio = best(one).nanoseconds_a_unit / best(two).nanoseconds_a_unit;
    let finding = Finding::at_least("2 threads, `march-100k`", "1 thread", 1.5, ratio);
    if one.iter().chain(two).all(|run| run.hash == one[0].hash) {
        finding.noting("same hash")
    } else {
        Finding { shortfall: short_unless(false), ..finding.noting("the hashes differ") }
    }
}

fn worst_tick(load: Load, runs: &[Outcome], orca_step_ms: f64) -> Finding {
    let with_limit = |run: &Outcome| (run.tick_ms.worst, orca_step_ms.max(3.0 * run.tick_ms.p50));
    let calmest = runs.iter().map(with_limit).min_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (worst, limit) = calmest.expect("there is at least one run");
    Finding {
        work: format!("worst tick, `{}`", load.name()),
        against: if limit > orca_step_ms { "3x its median" } else { "one ORCA step" }.into(),
        target: Some(format!("at most {} ms", figure(limit))),
        measured: format!("{} ms", figure(worst)),
        shortfall: short_unless(worst <= limit),
    }
}

fn memory(loads: [(Load, Outcome); Load::ALL.len()]) -> Finding {
    let peaks = loads.iter().filter_map(|(load, run)| Some((run.peak_megabytes?, load.name())));
    let (measured, shortfall) = match peaks.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((peak, name)) => {
            (format!("{peak:.0} MB, `{name}`"), short_unless(peak <= MOST_MEGABYTES))
        }
        None => ("unknown on this system".into(), Some("not measured".into())),
    };
    let (work, target) = ("peak memory, each load".into(), format!("at most {MOST_MEGABYTES} MB"));
    Finding { work, against: String::new(), target: Some(target), measured, shortfall }
}

fn allocations(loads: [(Load, Outcome); Load::ALL.len()]) -> Finding {
    let counts = loads.iter().map(|(load, run)| (run.allocations_a_tick, load.name()));
    let (most, name) = counts.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are loads");
    Finding {
        work: "allocations a tick, second half of each load".into(),
        against: String::new(),
        target: Some("none".into()),
        measured: format!("{}, `{name}`", figure(most)),
        shortfall: short_unless(most == 0.0),
    }
}

#[cfg(test)]
mod tests {
    use warband_benches::play::Spread;

    use super::*;

    fn run(p50: f64, worst: f64, hash: &str) -> Outcome {
        Outcome {
            units: 1,
            tick_ms: Spread { p50, worst, ..Spread::default() },
            nanoseconds_a_unit: p50,
            hash: hash.into(),
            ..Outcome::default()
        }
    }

    #[test]
    fn the_worst_tick_is_held_to_three_medians_or_an_orca_step() {
        let is_met = |runs: &[Outcome]| worst_tick(Load::Storm10k, runs, 9.0).shortfall.is_none();
        assert!(is_met(&[run(1.0, 9.0, "")]) && !is_met(&[run(1.0, 9.1, "")]));
        assert!(is_met(&[run(10.0, 30.0, "")]) && !is_met(&[run(10.0, 31.0, "")]));
        assert!(is_met(&[run(10.0, 90.0, ""), run(10.0, 20.0, "")]));
    }

    #[test]
    fn threads_count_only_if_they_change_nothing() {
        let is_met = |time, hash| {
            threads(&[run(2.0, 2.0, "a")], &[run(time, time, hash)]).shortfall.is_none()
        };
        assert!(is_met(1.0, "a") && !is_met(1.0, "b") && !is_met(1.5, "a"));
    }
}
