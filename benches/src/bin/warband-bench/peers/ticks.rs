//! The runs that the rows for whole ticks need.

use std::collections::BTreeMap;

use clap::ValueEnum;
use indicatif::ProgressBar;
use warband_benches::clock::Clock;
use warband_benches::loads::Load;

use super::{Options, Row};
use crate::Failure;
use crate::table::{Table, figure};
use crate::trial::{Outcome, Trial, phase_names};

/// How a load is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    Plain,
    /// By elapsed time, to compare with two threads, where the other rows go by processor time.
    Elapsed,
    TwoThreads,
    Recorded,
}

type Setup = (Load, Manner);

impl Options {
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        Row::value_variants().iter().copied().filter(|&row| self.wants(row))
    }

    /// The manner that two threads are compared with.
    pub(super) fn one_thread(&self) -> Manner {
        if self.clock == Clock::Wall { Manner::Plain } else { Manner::Elapsed }
    }
}

impl Row {
    pub(super) fn loads(self) -> Vec<Load> {
        match self {
            Self::March => vec![Load::March100k],
            Self::Battle => vec![Load::Battle45k],
            Self::Idle => vec![Load::Idle100k],
            Self::Crowding => vec![Load::March100k, Load::March10k],
            Self::Threads => vec![Load::March100k, Load::Battle45k],
            Self::WorstTick => vec![Load::March100k, Load::Battle45k, Load::Storm10k],
            Self::Spikes => Load::ACTS.into(),
            Self::RouteWait => vec![Load::Lone5k],
            Self::LongMatch => vec![Load::LongMatch],
            Self::Million => vec![Load::March1m],
            Self::Memory => [Load::STEADY, Load::ACTS].concat(),
            Self::Allocations => Load::STEADY.into(),
            _ => Vec::new(),
        }
    }

    fn manners(self, options: &Options) -> Vec<Manner> {
        match self {
            Self::Threads => vec![options.one_thread(), Manner::TwoThreads],
            Self::Million => vec![Manner::Plain, options.one_thread(), Manner::TwoThreads],
            Self::LongMatch => vec![Manner::Plain, Manner::Recorded],
            _ => vec![Manner::Plain],
        }
    }
}

/// The runs that the wanted rows need. Every load has one before any has its next, so that a slow
/// spell of the machine does not take all the runs of one.
pub fn trials(options: &Options) -> Result<Vec<(Setup, Trial)>, Failure> {
    let mut setups = Vec::new();
    for row in options.rows() {
        for manner in row.manners(options) {
            setups.extend(row.loads().into_iter().map(|load| (load, manner)));
        }
    }
    setups.sort();
    setups.dedup();
    if let Some(folder) = &options.loads {
        // A fault in a file is better found now than minutes from now.
        setups.iter().try_for_each(|(load, ..)| load.scenario(Some(folder)).map(drop))?;
    }
    let trial = |(load, manner): Setup, run| Trial {
        load: load.name().into(),
        folder: options.loads.clone(),
        ticks: options.ticks,
        threads: if manner == Manner::TwoThreads { 2 } else { 1 },
        clock: match manner {
            Manner::Plain | Manner::Recorded => options.clock,
            Manner::Elapsed | Manner::TwoThreads => Clock::Wall,
        },
        watch: run == 0,
        orca: manner == Manner::Plain,
        record: manner == Manner::Recorded,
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

    pub fn runs(&self, load: Load, manner: Manner) -> &[Outcome] {
        &self.0[&(load, manner)]
    }

    fn named(&self) -> impl Iterator<Item = (String, Outcome)> {
        self.0.iter().map(|(&(load, manner), runs)| {
            let note = match manner {
                Manner::Plain => "",
                Manner::Elapsed => ", elapsed",
                Manner::TwoThreads => ", 2 threads",
                Manner::Recorded => ", recorded",
            };
            (format!("`{}`{note}", load.name()), best(runs))
        })
    }
}

/// The times of the fastest run, what was watched in the first, and the most memory of any.
pub fn best(runs: &[Outcome]) -> Outcome {
    let fastest = runs.iter().min_by(|a, b| a.nanoseconds_a_unit.total_cmp(&b.nanoseconds_a_unit));
    Outcome {
        pace: runs[0].pace,
        worst_overlap: runs[0].worst_overlap,
        peak_megabytes: runs.iter().filter_map(|run| run.peak_megabytes).reduce(f64::max),
        ..fastest.unwrap_or(&runs[0]).clone()
    }
}
