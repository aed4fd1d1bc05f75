//! Which budgets to recommend.

use serde::Serialize;

use super::sweep::{Row, Sweep};
use crate::table::{count, figure};
use crate::trial::phase_names;

/// Waiting, or a worst tick, that is within this factor of the least counts as no worse.
const AS_GOOD: f64 = 1.1;

#[derive(Debug, Serialize)]
pub struct Recommendation {
    /// The index of its row.
    pub row: usize,
    /// `None` if the scenario never draws on that budget, and so says nothing about it.
    pub path_budget: Option<u32>,
    pub field_budget: Option<u32>,
    pub fits_frame: bool,
    pub explanation: String,
}

/// Of a sweep's rows, whose budgets rise: the first that fits the frame and waits about as little
/// as any that does. If none fits, those that come nearest are taken to.
pub fn choose(rows: &[Row], sweep: Sweep, frame_ms: f64) -> usize {
    let swept = || rows.iter().enumerate().filter(|(_, row)| row.sweep == sweep);
    let calmest = swept().map(|(_, row)| row.tick_ms.worst).fold(f64::INFINITY, f64::min);
    let limit = if calmest <= frame_ms { frame_ms } else { calmest * AS_GOOD };
    let fitting = || swept().filter(|(_, row)| row.tick_ms.worst <= limit);
    let waiting = |row: &Row| match sweep {
        Sweep::Path => row.paths.ticks_waited as f64,
        _ => row.routes.ticks_waited as f64,
    };
    let least = fitting().map(|(_, row)| waiting(row)).fold(f64::INFINITY, f64::min);
    fitting().find(|(_, row)| waiting(row) <= least * AS_GOOD).map_or(0, |(index, _)| index)
}

pub fn recommend(rows: &[Row], frame_ms: f64) -> Recommendation {
    let index = choose(rows, Sweep::Path, frame_ms);
    let row = &rows[index];
    let fits_frame = row.tick_ms.worst <= frame_ms;
    let (worst, waiting) = (figure(row.tick_ms.worst), count(row.unit_ticks_waiting));
    let mut explanation = if fits_frame {
        format!("These budgets fit {frame_ms} ms: the worst tick takes {worst} ms")
    } else {
        format!(
            "No budgets that were tried fit {frame_ms} ms. With the nearest, the worst tick takes {worst} ms"
        )
    };
    explanation += &format!(", and units wait for {waiting} unit-ticks.");
    if let Some(off) = rows.iter().find(|row| row.sweep == Sweep::SlicingOff) {
        explanation += &format!(" With slicing off it takes {} ms.", figure(off.tick_ms.worst));
    }
    let heaviest = row.phase_ms.iter().zip(phase_names()).max_by(|a, b| a.0.total_cmp(b.0));
    if let Some((&time, name)) = heaviest.filter(|_| !fits_frame) {
        explanation += &format!(" The heaviest phase is {name}, at {} ms a tick.", figure(time));
    }
    let path_budget = row.path_budget.filter(|_| row.paths.requests > 0);
    let field_budget = row.field_budget.filter(|_| row.routes.requests > 0);
    for (budget, name) in [(path_budget, "path_budget"), (field_budget, "field_budget")] {
        if budget.is_none() {
            explanation += &format!(" The scenario never draws on {name}, so leave that as it is.");
        }
    }
    Recommendation { row: index, path_budget, field_budget, fits_frame, explanation }
}

impl Recommendation {
    /// The lines to put in a scenario, if there are any.
    pub fn settings(&self) -> String {
        let line = |name, budget: Option<u32>| budget.map(|budget| format!("{name} = {budget}\n"));
        let lines =
            [line("path_budget", self.path_budget), line("field_budget", self.field_budget)];
        let lines: String = lines.into_iter().flatten().collect();
        if lines.is_empty() { lines } else { format!("[settings]\n{lines}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_budget_that_fits_and_waits_least_is_recommended() {
        let measured =
            [(10, 5.0, 900), (20, 5.2, 400), (40, 9.0, 105), (80, 12.0, 100), (160, 30.0, 0)];
        let rows = measured.map(|(budget, worst, waited)| {
            let mut row = Row { sweep: Sweep::Path, path_budget: Some(budget), ..Row::default() };
            (row.tick_ms.worst, row.paths.ticks_waited, row.paths.requests) = (worst, waited, 1);
            row
        });
        for (frame_ms, budget, fits) in
            [(50.0, 160, true), (16.0, 40, true), (5.0, 10, true), (1.0, 20, false)]
        {
            let advice = recommend(&rows, frame_ms);
            assert_eq!((advice.path_budget, advice.fits_frame), (Some(budget), fits));
            assert_eq!(advice.settings(), format!("[settings]\npath_budget = {budget}\n"));
        }
    }
}
