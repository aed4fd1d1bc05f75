//! Playing the subject under each budget.

use std::collections::BTreeSet;

use indicatif::ProgressBar;

use super::advice::{Recommendation, choose};
use super::costs::Costs;
use super::report::Report;
use super::row::{Budget, Row, Sweep, UNLIMITED, summary};
use super::subject::{Overrides, Sample, Subject};
use super::{Options, causes};
use crate::trial::phase_names;
use crate::{Failure, progress_bar};

/// Every tick of every row is kept in memory. This is nearly three hours of play.
const MOST_TICKS: u32 = 200_000;

/// Sweeps both budgets, and calibrates on all of that. If the field budget is to change, it sweeps the
/// path budget again under the new one, so that the pair that is recommended has been played.
pub fn sweep(options: &Options, subject: &Subject) -> Result<Report, Failure> {
    let [paths, fields] = [&options.path_budgets, &options.field_budgets]
        .map(|budgets| BTreeSet::from_iter(budgets.iter().copied()));
    let (ticks, frame_ms) = (options.ticks.unwrap_or(subject.ticks()), options.frame_ms);
    if ticks > MOST_TICKS {
        return Err(Failure::Other(format!(
            "{ticks} ticks are too many: give --ticks up to {MOST_TICKS}"
        )));
    }
    let written = *subject.start()?.world().settings();
    let bar = progress_bar(ticks as usize);
    let play = |trials: Vec<(Sweep, Overrides)>| {
        let best = best_of(options.runs, subject, &trials, ticks, &bar)?;
        let row = |((sweep, Overrides { path, field }), samples)| Row {
            sweep,
            path_budget: path.or(written.path_budget),
            field_budget: field.or(written.field_budget),
            ..summary(samples)
        };
        Ok::<_, Failure>(Vec::from_iter(trials.into_iter().zip(best).map(row)))
    };
    let trial = |sweep, path, field| (sweep, Overrides { path, field });

    let path_trials = |field| paths.iter().map(move |&path| trial(Sweep::Path, Some(path), field));

    let first = summary(subject.play(Overrides::default(), ticks, &bar)?);
    let [has_routes, has_paths] = [&first.routes, &first.paths].map(|it| it.requests > 0);
    let mut trials = vec![trial(Sweep::AsWritten, None, None)];
    trials.extend(
        fields.iter().filter(|_| has_routes).map(|&it| trial(Sweep::Field, None, Some(it))),
    );
    trials.extend(path_trials(None).filter(|_| has_paths));
    trials.push(trial(Sweep::SlicingOff, Some(UNLIMITED), Some(UNLIMITED)));
    let mut rows = play(trials)?;

    let samples = rows.iter().flat_map(|row| &row.samples);
    let costs = options.costs.unwrap_or_else(|| Costs::calibrate(samples));
    let estimate = |row: &mut Row| {
        row.estimate_ms = row.samples.iter().map(|it| costs.estimate(it)).fold(0.0, f64::max);
    };
    rows.iter_mut().for_each(estimate);
    let (base, field_verdict) = choose(&rows, 0, Budget::Field, frame_ms);
    if base > 0 && has_paths {
        let (again, off) = (play(path_trials(rows[base].field_budget).collect())?, rows.len() - 1);
        rows.splice(off - again.len()..off, again);
        rows.iter_mut().for_each(estimate);
    }
    let (row, path_verdict) = choose(&rows, base, Budget::Path, frame_ms);

    let file = options.subject.file_name().unwrap_or_default().to_string_lossy();
    Ok(Report {
        scenario: subject.name().unwrap_or(&file).into(),
        ticks,
        frame_ms,
        costs_ns: costs,
        phases: phase_names().collect(),
        recommendation: Recommendation::of(&rows, row, [field_verdict, path_verdict], frame_ms),
        worst_ticks: causes::worst_ticks(&rows[0].samples),
        rows,
    })
}

/// Every run does the same work in the same tick, so a tick's best time leaves out only noise. The
/// trials take turns, so that a busy moment of the machine does not fall on all runs of one.
fn best_of(
    runs: u32,
    subject: &Subject,
    trials: &[(Sweep, Overrides)],
    ticks: u32,
    bar: &ProgressBar,
) -> Result<Vec<Vec<Sample>>, Failure> {
    let play = |&(sweep, budgets): &(Sweep, Overrides)| {
        bar.set_message(<&str>::from(sweep));
        subject.play(budgets, ticks, bar)
    };
    bar.inc_length(u64::from(runs) * u64::from(ticks) * trials.len() as u64);
    let mut all = trials.iter().map(play).collect::<Result<Vec<_>, _>>()?;
    for _ in 1..runs {
        for (samples, trial) in all.iter_mut().zip(trials) {
            for (best, again) in samples.iter_mut().zip(play(trial)?) {
                if again.stats.total_time() < best.stats.total_time() {
                    best.stats = again.stats;
                }
                best.ms = best.ms.min(again.ms);
            }
        }
    }
    Ok(all)
}
