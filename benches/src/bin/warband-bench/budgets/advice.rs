//! Which budgets to recommend. It reads counted work and its estimated time, and no clock.

use serde::Serialize;

use super::costs::MARGIN;
use super::row::{Budget, Row};
use crate::table::{count, figure};

/// Waiting that is within this factor of the least counts as no worse.
const AS_GOOD: f64 = 1.1;

/// What a sweep says of one budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Nothing ever waits for it, or draws on it.
    Unused,
    /// Every value that was tried comes out alike.
    Indifferent,
    /// It matters, and no value is better than the one that it has.
    Keep,
    Change,
}

#[derive(Debug, Serialize)]
pub struct Recommendation {
    /// The index of its row.
    pub row: usize,
    /// `None` leaves it as it is.
    pub path_budget: Option<u32>,
    pub field_budget: Option<u32>,
    pub path_verdict: Verdict,
    pub field_verdict: Verdict,
    pub fits_frame: bool,
    pub explanation: String,
}

/// Of the row `base` and then those of a budget's sweep, which rise: the first that fits the frame
/// and waits about as little as any that does. Those within the margin of the calmest are taken to
/// fit, since the estimates cannot tell them apart.
pub fn choose(rows: &[Row], base: usize, budget: Budget, frame_ms: f64) -> (usize, Verdict) {
    let swept = (0..rows.len()).filter(|&index| rows[index].sweep == budget.sweep());
    let tried = Vec::from_iter([base].into_iter().chain(swept));
    let worst = |&index: &usize| rows[index].estimate_ms;
    let waiting = |&index: &usize| budget.queue(&rows[index]).ticks_waited as f64;
    let calmest = least(tried.iter().map(worst));
    let limit = frame_ms.max(calmest * MARGIN);
    let fitting = || tried.iter().filter(|index| worst(index) <= limit);
    let wait_limit = least(fitting().map(waiting)) * AS_GOOD;
    let good = Vec::from_iter(fitting().filter(|index| waiting(index) <= wait_limit));
    let verdict = match good[0] {
        _ if budget.queue(&rows[base]).requests == 0 => return (base, Verdict::Unused),
        _ if good.len() == tried.len() => Verdict::Indifferent,
        &first if first == base => Verdict::Keep,
        _ => Verdict::Change,
    };
    (*good[0], verdict)
}

fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

impl Recommendation {
    pub fn of(rows: &[Row], row: usize, [field, path]: [Verdict; 2], frame_ms: f64) -> Self {
        let chosen = &rows[row];
        let fits_frame = chosen.estimate_ms <= frame_ms;
        let mut sentences = Vec::new();
        if !fits_frame {
            sentences.push(format!(
                "With the margin, the best budgets need {} ms, and no others need much less.",
                figure(chosen.estimate_ms)
            ));
        } else if chosen.tick_ms.worst > frame_ms {
            sentences.push(format!(
                "The counted work fits {frame_ms} ms, but a tick took longer. The worst ticks say why."
            ));
        }
        for (budget, verdict) in [(Budget::Path, path), (Budget::Field, field)] {
            let name = budget.key();
            sentences.push(match verdict {
                Verdict::Unused => format!("{name} does not matter here: nothing draws on it."),
                Verdict::Indifferent => {
                    format!("{name} does not matter here: all values do alike.")
                }
                Verdict::Keep => format!("Keep {name} as it is: no value does better."),
                Verdict::Change => {
                    format!("Set {name} to {}.", count(budget.of(chosen).unwrap_or_default()))
                }
            });
        }
        Self {
            row,
            path_budget: chosen.path_budget.filter(|_| path == Verdict::Change),
            field_budget: chosen.field_budget.filter(|_| field == Verdict::Change),
            path_verdict: path,
            field_verdict: field,
            fits_frame,
            explanation: sentences.join("\n"),
        }
    }

    pub fn matters(&self, budget: Budget) -> bool {
        let verdict = if budget == Budget::Path { self.path_verdict } else { self.field_verdict };
        matches!(verdict, Verdict::Keep | Verdict::Change)
    }

    /// The lines to put in a scenario, if there are any.
    pub fn settings(&self) -> String {
        let changes = [(Budget::Path, self.path_budget), (Budget::Field, self.field_budget)];
        let line =
            |(budget, to): (Budget, Option<u32>)| Some(format!("{} = {}\n", budget.key(), to?));
        let lines = String::from_iter(changes.into_iter().filter_map(line));
        if lines.is_empty() { lines } else { format!("[settings]\n{lines}") }
    }
}

#[cfg(test)]
mod tests {
    use super::super::row::Sweep;
    use super::*;

    /// The first is as written. Each has an estimate and its waiting, and a wild measured time.
    fn rows(measured: &[(f64, u64)]) -> Vec<Row> {
        let rows = measured.iter().enumerate().map(|(index, &(estimate_ms, waited))| {
            let sweep = if index == 0 { Sweep::AsWritten } else { Sweep::Path };
            let mut row = Row { sweep, estimate_ms, ..Row::default() };
            (row.paths.ticks_waited, row.paths.requests) = (waited, 1);
            row.tick_ms.worst = 1e3 / estimate_ms;
            row
        });
        rows.collect()
    }

    #[test]
    fn the_smallest_budget_that_fits_and_waits_least_is_recommended() {
        let rows = rows(&[(7.0, 200), (5.0, 900), (5.2, 400), (9.0, 105), (12.0, 100), (30.0, 0)]);
        for (frame_ms, row) in [(50.0, 5), (16.0, 3), (5.0, 2), (1.0, 2)] {
            assert_eq!(choose(&rows, 0, Budget::Path, frame_ms), (row, Verdict::Change));
        }
        assert_eq!(choose(&rows, 0, Budget::Path, 8.0), (0, Verdict::Keep));
        assert_eq!(choose(&rows, 0, Budget::Field, 8.0), (0, Verdict::Unused));
    }

    #[test]
    fn a_budget_whose_values_all_do_alike_does_not_matter() {
        let rows = rows(&[(5.0, 100), (4.0, 104), (6.0, 98)]);
        assert_eq!(choose(&rows, 0, Budget::Path, 16.0), (0, Verdict::Indifferent));
    }
}
