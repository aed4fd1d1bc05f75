//! What a patch has worked out, to be applied once every patch has.

use std::hint::select_unpredictable;

use glam::Vec2;
use rayon::prelude::*;
use warband_model::UnitId;
use warband_separation::Shortlist;
use warband_units::{AreaIndex, Key, LOOK_AHEAD, Poses, Row, prefetch};

use super::lookout::Finding;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Step {
    pub unit: Row,
    pub to: Vec2,
    /// Zero if as before.
    pub facing: Vec2,
}

#[derive(Debug, Default)]
pub(super) struct Results {
    /// Those of the awake, in the order of their rows.
    pub steps: Vec<Step>,
    /// The same for the sleepers who were pushed.
    pub shoves: Vec<Step>,
    /// Those who do more than walk on, and whether each neither moved nor wants to.
    pub unsettled: Shortlist<(Row, bool)>,
    /// Those who step into another chunk of the area index, from where and to where.
    pub crossings: Vec<(UnitId, Vec2, Vec2)>,
    pub findings: Vec<(Row, Finding)>,
}

/// Moves and turns the units of all patches. Each thread takes a range of rows.
pub(super) fn take_steps(results: &[Results], poses: Poses<'_>) {
    let Poses { positions, previous, facings, index } = poses;
    let threads = if results.len() == 1 { 1 } else { rayon::current_num_threads() };
    if threads == 1 {
        Places { first: 0, positions, previous, facings }.take_all(results);
        return relocate(results, index);
    }
    let rows = positions.len().div_ceil(threads);
    let parts = (
        positions.par_chunks_mut(rows),
        previous.par_chunks_mut(rows),
        facings.par_chunks_mut(rows),
    );
    let step = || {
        parts.into_par_iter().enumerate().for_each(|(part, (positions, previous, facings))| {
            Places { first: part * rows, positions, previous, facings }.take_all(results);
        })
    };
    rayon::join(step, || relocate(results, index));
}

fn relocate(results: &[Results], index: &mut AreaIndex) {
    for crossings in results.iter().map(|results| &results.crossings) {
        for (place, &(unit, from, to)) in crossings.iter().enumerate() {
            if let Some(&(_, from, to)) = crossings.get(place + LOOK_AHEAD / 2) {
                [from, to].into_iter().for_each(|point| index.prefetch(point));
            }
            index.relocate(unit, from, to);
        }
    }
}

/// The rows of the units' columns from `first` on.
struct Places<'a> {
    first: usize,
    positions: &'a mut [Vec2],
    previous: &'a mut [Vec2],
    facings: &'a mut [Vec2],
}

impl Places<'_> {
    fn take_all(&mut self, results: &[Results]) {
        for steps in results.iter().flat_map(|results| [&results.steps, &results.shoves]) {
            let [start, end] = [self.first, self.first + self.positions.len()]
                .map(|row| steps.partition_point(|step| step.unit.row() < row));
            self.take(&steps[start..end]);
        }
    }

    #[inline(never)]
    fn take(&mut self, steps: &[Step]) {
        let (first, positions) = (self.first, &mut *self.positions);
        let previous = &mut self.previous[..positions.len()];
        let facings = &mut self.facings[..positions.len()];
        for (place, &Step { unit, to, facing }) in steps.iter().enumerate() {
            if let Some(later) = steps
                .get(place + 8 * LOOK_AHEAD)
                .map(|step| step.unit.row() - first)
                .filter(|&row| row < positions.len())
            {
                [&positions[later], &previous[later], &facings[later]]
                    .into_iter()
                    .for_each(prefetch);
            }
            let (row, mut unused) = (unit.row() - first, Vec2::ZERO);
            previous[row] = std::mem::replace(&mut positions[row], to);
            let turns = (facing.x.to_bits() | facing.y.to_bits()) << 1 != 0;
            *select_unpredictable(turns, &mut facings[row], &mut unused) = facing;
        }
    }
}
