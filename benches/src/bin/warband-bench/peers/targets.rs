//! The targets for whole ticks, and how the runs stand to them.

use warband_benches::crowd::AGENTS;
use warband_benches::loads::Load;

use super::ticks::{Loads, Manner, best};
use super::{Finding, Options, Row, short_unless};
use crate::table::figure;
use crate::trial::{EARLY, Outcome};

const MOST_MEGABYTES: f64 = 300.0;
const LONGEST_WAIT: f64 = 60.0;

pub fn findings(loads: &Loads, options: &Options) -> Vec<Finding> {
    let runs = |load| loads.runs(load, Manner::Plain);
    let best_of = |load| (load, best(runs(load)));
    let two_threads = |load, target| {
        threads(
            load,
            target,
            [options.one_thread(), Manner::TwoThreads].map(|it| loads.runs(load, it)),
        )
    };
    let findings = |row: Row| match (row, row.loads().into_iter()) {
        (Row::March, _) => vec![whole_tick(best_of(Load::March100k), 6.0)],
        (Row::Battle, _) => vec![whole_tick(best_of(Load::Battle45k), 4.0)],
        (Row::Idle, _) => vec![whole_tick(best_of(Load::Idle100k), 40.0)],
        (Row::Crowding, _) => {
            let [large, small] =
                [Load::March100k, Load::March10k].map(|it| best(runs(it)).nanoseconds_a_unit);
            vec![Finding::at_most(
                "cost per unit, `march-100k`",
                "`march-10k`",
                2.0,
                large / small,
                "x",
            )]
        }
        (Row::Threads, each) => each.map(|load| two_threads(load, 1.5)).collect(),
        (Row::WorstTick, each) => each.map(|load| worst_tick(load, runs(load), 1)).collect(),
        (Row::Spikes, each) => {
            each.flat_map(|it| [worst_tick(it, runs(it), 2), median_tick(best_of(it))]).collect()
        }
        (Row::RouteWait, _) => vec![route_wait(best_of(Load::Lone5k))],
        (Row::LongMatch, _) => {
            let [plain, recorded] =
                [Manner::Plain, Manner::Recorded].map(|it| best(loads.runs(Load::LongMatch, it)));
            long_match(&plain, &recorded).into()
        }
        (Row::Million, _) => vec![
            whole_tick(best_of(Load::March1m), 10.0),
            two_threads(Load::March1m, 1.7),
            route_wait(best_of(Load::March1m)),
            memory("peak memory", [best_of(Load::March1m)], 1500.0),
        ],
        (Row::Memory, each) => {
            vec![memory("peak memory, each load", each.map(best_of), MOST_MEGABYTES)]
        }
        (Row::Allocations, each) => vec![allocations(each.map(best_of))],
        _ => Vec::new(),
    };
    options.rows().flat_map(findings).collect()
}

fn of(what: &str, load: Load) -> String {
    format!("{what}, `{}`", load.name())
}

fn orca_nanoseconds(run: &Outcome) -> f64 {
    run.orca_nanoseconds.expect("plain runs are beside ORCA")
}

/// The time that ORCA took for all its agents, in the same run.
fn step_ms(run: &Outcome) -> f64 {
    orca_nanoseconds(run) * AGENTS as f64 / 1e6
}

fn in_steps(steps: u32) -> String {
    format!("{steps} ORCA step{}", if steps == 1 { "" } else { "s" })
}

fn whole_tick((load, run): (Load, Outcome), target: f64) -> Finding {
    let orca = orca_nanoseconds(&run);
    Finding::at_least(
        &of("whole tick per unit", load),
        "ORCA",
        target,
        orca / run.nanoseconds_a_unit,
    )
    .noting(&format!("ORCA {} ns", figure(orca)))
}

fn threads(load: Load, target: f64, [one, two]: [&[Outcome]; 2]) -> Finding {
    let ratio = best(one).nanoseconds_a_unit / best(two).nanoseconds_a_unit;
    let finding = Finding::at_least(&of("2 threads", load), "1 thread", target, ratio);
    if one.iter().chain(two).all(|run| run.hash == one[0].hash) {
        finding.noting("same hash")
    } else {
        Finding { shortfall: short_unless(false), ..finding.noting("the hashes differ") }
    }
}

/// Three medians are allowed, or so many of ORCA's steps if that is more.
fn worst_tick(load: Load, runs: &[Outcome], steps: u32) -> Finding {
    let limit = |run: &Outcome| (f64::from(steps) * step_ms(run)).max(3.0 * run.tick_ms.p50);
    let share = |run: &Outcome| run.tick_ms.worst / limit(run);
    let run = runs.iter().min_by(|a, b| share(a).total_cmp(&share(b))).expect("there is a run");
    let against =
        if limit(run) > 3.0 * run.tick_ms.p50 { in_steps(steps) } else { "3x its median".into() };
    Finding::at_most(&of("worst tick", load), &against, limit(run), run.tick_ms.worst, " ms")
}

fn median_tick((load, run): (Load, Outcome)) -> Finding {
    let (against, limit) = match load {
        Load::Front100k => {
            ("3x ORCA per unit".into(), orca_nanoseconds(&run) * f64::from(run.units) / 3e6)
        }
        Load::Artillery20k => (in_steps(2), 2.0 * step_ms(&run)),
        _ => (in_steps(1), step_ms(&run)),
    };
    Finding::at_most(&of("median tick", load), &against, limit, run.tick_ms.p50, " ms")
}

fn route_wait((load, run): (Load, Outcome)) -> Finding {
    let wait = run.longest_route_wait.into();
    Finding::at_most(&of("longest wait for a route", load), "", LONGEST_WAIT, wait, " ticks")
}

fn long_match(plain: &Outcome, recorded: &Outcome) -> [Finding; 2] {
    let [early, last] = [recorded.save_bytes.first(), recorded.save_bytes.last()]
        .map(|bytes| bytes.map_or(f64::NAN, |&bytes| bytes as f64));
    let (hashing, slowdown) =
        (of("a hash every tick", Load::LongMatch), recorded.tick_ms.mean / plain.tick_ms.mean);
    let (saving, against) = (of("the last save", Load::LongMatch), format!("that at tick {EARLY}"));
    [
        Finding::at_most(&hashing, "a plain run", 5.0, slowdown, "x"),
        Finding::at_most(&saving, &against, 1.5, last / early, "x")
            .noting(&format!("{:.0} kB", last / 1e3)),
    ]
}

fn memory(work: &str, loads: impl IntoIterator<Item = (Load, Outcome)>, most: f64) -> Finding {
    let peaks = loads.into_iter().filter_map(|(load, run)| Some((run.peak_megabytes?, load)));
    match peaks.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((peak, load)) => Finding::at_most(work, "", most, peak.round(), &of(" MB", load))
            .with_target(format!("at most {most} MB")),
        None => Finding {
            measured: "unknown on this system".into(),
            shortfall: Some("not measured".into()),
            ..Finding::at_most(work, "", most, 0.0, " MB")
        },
    }
}

fn allocations(loads: impl Iterator<Item = (Load, Outcome)>) -> Finding {
    let counts = loads.map(|(load, run)| (run.allocations_a_tick, load));
    let (most, load) = counts.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are loads");
    let work = "allocations a tick, second half of each steady load";
    Finding::at_most(work, "", 0.0, most, &of("", load)).with_target("none".into())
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
            orca_nanoseconds: Some(900.0),
            ..Outcome::default()
        }
    }

    #[test]
    fn the_worst_tick_is_held_to_three_medians_or_an_orca_step() {
        let is_met = |runs: &[Outcome]| worst_tick(Load::Storm10k, runs, 1).shortfall.is_none();
        assert!(is_met(&[run(1.0, 9.0, "")]) && !is_met(&[run(1.0, 9.1, "")]));
        assert!(is_met(&[run(10.0, 30.0, "")]) && !is_met(&[run(10.0, 31.0, "")]));
        assert!(is_met(&[run(10.0, 90.0, ""), run(10.0, 20.0, "")]));
    }

    #[test]
    fn threads_count_only_if_they_change_nothing() {
        let is_met = |time, hash| {
            threads(Load::March100k, 1.5, [&[run(2.0, 2.0, "a")], &[run(time, time, hash)]])
                .shortfall
                .is_none()
        };
        assert!(is_met(1.0, "a") && !is_met(1.0, "b") && !is_met(1.5, "a"));
    }
}
