//! The step itself: every awake unit's wish, corrected by the contact solver.

mod patches;
mod sleepers;
mod workbench;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use warband_flight::Handling;
use warband_model::{Kind, UnitId};
use warband_units::World;

use self::patches::Patches;
use self::sleepers::Sleepers;
use self::workbench::{Step, Workbench};
use crate::mover::Movers;
use crate::standing::{Standing, restamp};
use crate::stride::Strider;

/// A patch sees this many tiles further than two bodies can touch. Pushes from beyond that fade.
const HALO: f32 = 1.5;

/// Working memory for the step. Nothing in it outlasts a tick.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// For each kind that does not turn and start at once.
    handlings: Vec<Option<Handling>>,
    /// The awake, then the sleepers near them.
    units: Vec<UnitId>,
    sleepers: Sleepers,
    patches: Patches,
    /// One for each thread.
    workbenches: Vec<Mutex<Workbench>>,
}

impl Crowd {
    /// How many units took part in the last step.
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Works out every step, with bodies kept apart, and what those whose turn it is see around them.
    pub fn steer(&mut self, world: &World, movers: &Movers) {
        self.units.clear();
        movers.awake(world).for_each(|unit| self.units.push(unit));
        if self.units.is_empty() {
            return;
        }
        if self.units.len() < world.units.count() {
            self.sleepers.gather(&mut self.units, world, movers);
        }
        if self.handlings.len() != world.rules.kinds().len() {
            let seconds = world.settings.tick_seconds();
            let handling = |kind: &Kind| {
                kind.turn_rate
                    .or(kind.acceleration)
                    .map(|_| Handling::new(kind.turn_rate, kind.acceleration, seconds))
            };
            self.handlings = world.rules.kinds().iter().map(handling).collect();
        }
        let halo = HALO + 2.0 * movers.largest_radius;
        let patches = self.patches.deal(&self.units, &world.units.position, halo);
        let threads = if patches.len() == 1 { 1 } else { rayon::current_num_threads() };
        self.workbenches.resize_with(self.workbenches.len().max(threads), Mutex::default);
        let work = |patch| {
            let workbench = &self.workbenches[rayon::current_thread_index().unwrap_or(0) % threads];
            let mut workbench = workbench.lock().unwrap_or_else(PoisonError::into_inner);
            workbench.work(patch, world, movers, Strider::new(world, &self.handlings));
        };
        if threads == 1 {
            patches.iter_mut().for_each(work);
        } else {
            patches.par_iter_mut().with_max_len(1).for_each(work);
        }
    }

    /// Takes those steps, and acts on what was seen.
    pub fn advance(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        for results in self.patches.iter_mut().map(|patch| &mut patch.results) {
            for Step { unit, to, facing } in results.steps.drain(..) {
                world.step_to(unit, to);
                world.units.facing[unit] = facing;
            }
            for (unit, is_still) in results.unsettled.drain(..) {
                after_step(unit, is_still, world, movers, standing);
            }
        }
        self.patches.iter_mut().for_each(|patch| patch.results.findings.apply(movers, world));
    }
}

/// Lets lapse what is over, and puts a unit to sleep if it neither moved nor wants to.
fn after_step(
    unit: UnitId,
    is_still: bool,
    world: &World,
    movers: &mut Movers,
    standing: &mut Standing,
) {
    let mover = movers.wake(unit);
    mover.yielding.take_if(|yielding| yielding.until <= world.tick);
    mover.face.take_if(|face| is_still && *face == world.units.facing[unit]);
    restamp(unit, mover, is_still || mover.anchored || mover.bearing.stalled, world, standing);
    if is_still && mover.yielding.is_none() && mover.face.is_none() {
        movers.put_to_sleep(unit);
    }
}
