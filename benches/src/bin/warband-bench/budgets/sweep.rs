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

/// Sweeps the field budget, then the path budget with the best of those. So the pair that is
/// recommended has been played.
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
    let bar =
        progress_bar((paths.len() + fields.len() + 2) * options.runs as usize * ticks as usize);
    let play = |sweep, path: Option<u32>, field: Option<u32>| {
        bar.set_message(<&str>::from(sweep));
        let samples = best_of(options.runs, subject, Overrides { path, field }, ticks, &bar)?;
        let (path_budget, field_budget) =
            (path.or(written.path_budget), field.or(written.field_budget));
        Ok::<_, Failure>(Row { sweep, path_budget, field_budget, ..summary(samples) })
    };

    let mut rows = vec![play(Sweep::AsWritten, None, None)?];
    let off = play(Sweep::SlicingOff, Some(UNLIMITED), Some(UNLIMITED))?;
    let [has_routes, has_paths] = [&rows[0].routes, &rows[0].paths].map(|it| it.requests > 0);
    for &field in fields.iter().filter(|_| has_routes) {
        rows.push(play(Sweep::Field, None, Some(field))?);
    }
    let samples = rows.iter().chain([&off]).flat_map(|row| &row.samples);
    let costs = options.costs.unwrap_or_else(|| Costs::calibrate(samples));
    let estimate = |row: &mut Row| {
        row.estimate_ms = row.samples.iter().map(|it| costs.estimate(it)).fold(0.0, f64::max);
    };
    rows.iter_mut().for_each(estimate);
    let (base, field_verdict) = choose(&rows, 0, Budget::Field, frame_ms);
    let field = rows[base].field_budget.filter(|_| base > 0);
    for &path in paths.iter().filter(|_| has_paths) {
        rows.push(play(Sweep::Path, Some(path), field)?);
    }
    rows.push(off);
    rows.iter_mut().for_each(estimate);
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

/// Every run does the same work in the same tick, so a tick's best time leaves out only noise.
fn best_of(
    runs: u32,
    subject: &Subject,
    budgets: Overrides,
    ticks: u32,
    bar: &ProgressBar,
) -> Result<Vec<Sample>, Failure> {
    let mut best = subject.play(budgets, ticks, bar)?;
    for _ in 1..runs {
        for (best, again) in best.iter_mut().zip(subject.play(budgets, ticks, bar)?) {
            if again.stats.total_time() < best.stats.total_time() {
                best.stats = again.stats;
            }
            best.ms = best.ms.min(again.ms);
        }
    }
    Ok(best)
}
